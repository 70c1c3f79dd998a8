//! `spv.module`.

use crate::Instruction;
use crate::grammar::{Opcode, Version};
use shale_define::{Attribute, Builder, OpView, Result, Type, bail, op, param};

param! {
    Version, "a version of SPIR-V",
    store(value, context) Attribute::string(context, &value.to_string()),
    load(attribute) Version::parse(attribute.as_str()?),
    parse(parser) {
        let version = parser.peek_word().strip_prefix('v').and_then(Version::parse);
        let expected = || parser.fail(format!("expected a version from v1.0 to v{}", Version::LATEST));
        version.map_or_else(expected, |version| parser.keyword().map(|_| version))
    },
    print(printer) write!(printer, "v{value}"),
}

op! {
    /// A SPIR-V module. Its ops may come in any order; the writer sorts them into sections.
    pub struct Module = "spv.module" {
        attributes { version: Version }
        regions { contents }
        traits { SYMBOL_TABLE, CHECKS_SYMBOLS, ISOLATED, NO_TERMINATOR }
        syntax "$version $contents"
    }

    fn verify(self) -> Result<()> {
        let mut blocks = self.contents().blocks();
        let is_one_block = blocks.next().is_some_and(|it| it.argument_count() == 0) && blocks.next().is_none();
        shale_define::ensure!(is_one_block, self, "must have one block, without arguments");
        Ok(())
    }

    fn verify_regions(self) -> Result<()> {
        crate::verify::module(self)
    }
}

impl<'c> Module<'c> {
    /// Builds an empty module.
    pub fn create(builder: &Builder<'c>, version: Version) -> Self {
        let module = Self::build(builder, version);
        module.contents().add_block();
        module
    }

    /// The `spv.module`s directly inside `root`.
    pub fn all_in(root: &shale_define::Module<'c>) -> impl Iterator<Item = Self> + use<'c> {
        root.body().ops().filter_map(Self::of)
    }

    /// The one `spv.module` directly inside `root`.
    pub fn only_in(root: &shale_define::Module<'c>) -> Result<Self> {
        let mut all = Self::all_in(root);
        match (all.next(), all.next()) {
            (Some(only), None) => Ok(only),
            (_, Some(second)) => bail!(second, "is the second in its file, and a binary holds one"),
            (None, _) => bail!(
                root.op().location(),
                "there is no spv.module here; run --convert-hlsl-to-spv first"
            ),
        }
    }

    /// A builder that appends to the module.
    pub fn builder(self) -> Builder<'c> {
        Builder::at_end(self.body(), self.location())
    }

    /// The module's own ops of one kind: `module.all::<spv::EntryPoint>()`.
    pub fn all<T: OpView<'c>>(self) -> impl Iterator<Item = T> {
        self.body().ops().filter_map(T::of)
    }

    /// Declares a capability, an extension, an entry point or the like, unless the very same one
    /// is there. It goes where a reader would look for it.
    pub fn declare(
        self,
        opcode: impl Into<Opcode>,
        operands: &[crate::Operand<'c>],
    ) -> Instruction<'c> {
        let (opcode, builder) = (opcode.into(), self.builder());
        for op in self.body().ops() {
            match Instruction::of(op) {
                Some(it) if it.opcode() == opcode && *it.operands() == *operands => return it,
                Some(it) if it.opcode().section() <= opcode.section() => {}
                _ => {
                    builder.move_before(op);
                    break;
                }
            }
        }
        crate::emit(&builder, opcode, None::<Type>, operands.iter().copied())
    }

    /// The capabilities that the module declares, as numbers since some may be unknown.
    pub fn capabilities(self) -> impl Iterator<Item = u32> {
        self.all::<crate::Capability>().filter_map(|it| it.operands().first()?.as_literal())
    }

    pub fn extensions(self) -> impl Iterator<Item = &'c [u8]> {
        self.all::<crate::Extension>().filter_map(|it| it.operands().first()?.as_string())
    }
}
