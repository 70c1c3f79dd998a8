//! `spv.ref`, which brings a global into a function.

use crate::verify;
use shale_define::{
    Attribute, Behavior, Builder, Namer, Op, OpDef, OpParser, OpParts, OpPrinter, OpView, Parsed,
    Reference, Result, Symbol, Traits, Type, Value, ensure,
};
use std::sync::LazyLock;

const GLOBAL: &str = "global";

shale_define::view! {
    /// The value of a [`crate::Global`] inside a function: a variable's address, or a constant.
    pub Ref(Op)
}
super::located!(Ref<'_>);

impl<'c> Ref<'c> {
    pub fn build(builder: &Builder<'c>, global: Symbol<'c>, ty: impl Into<Type<'c>>) -> Self {
        Self(builder.create(
            Self::definition(),
            &OpParts::new([], [ty.into()]).with(GLOBAL, global.attribute()),
        ))
    }

    pub fn global(self) -> Symbol<'c> {
        self.get(GLOBAL).expect("the op is verified")
    }

    pub fn value(self) -> Value<'c> {
        self.result(0)
    }
}

impl<'c> OpView<'c> for Ref<'c> {
    fn definition() -> &'static OpDef {
        static DEFINITION: LazyLock<OpDef> = LazyLock::new(|| OpDef {
            name: "spv.ref",
            traits: Traits::PURE | Traits::NAMES,
            behavior: Box::new(RefBehavior),
        });
        &DEFINITION
    }

    fn of(op: Op<'c>) -> Option<Self> {
        std::ptr::eq(op.definition()?, Self::definition()).then_some(Self(op))
    }
}

struct RefBehavior;

impl Behavior for RefBehavior {
    fn parse(&self, parser: &mut OpParser) -> Parsed<()> {
        let global = parser.symbol()?;
        parser.parts.set(GLOBAL, global.attribute());
        parser.dictionary()?;
        let ty = parser.expect(":").and_then(|()| parser.ty())?;
        parser.parts.results.push(ty);
        Ok(())
    }

    fn print(&self, op: Op, printer: &OpPrinter) {
        printer.text(" ");
        printer.symbol(Ref(op).global().bytes());
        printer.dictionary(op, "", |name| name == GLOBAL);
        printer.text(" : ");
        printer.ty(op.result(0).ty());
    }

    fn verify(&self, op: Op) -> Result<()> {
        verify::counts(op, 0, 1, 0)?;
        ensure!(
            op.attribute(GLOBAL).and_then(Attribute::cast::<Symbol>).is_some(),
            op,
            "must name a global"
        );
        Ok(())
    }

    fn name_results<'c>(&self, op: Op<'c>, namer: &Namer<Value<'c>>) {
        if let (Some(result), Some(global)) = (op.results().next(), op.get::<Symbol>(GLOBAL)) {
            namer.name(result, global.name().trim_start_matches('_'));
        }
    }

    fn reference(&self) -> Reference {
        let docs =
            "The value of a `spv.global` inside a function: a variable's address, or a constant.";
        Reference {
            docs: docs.to_owned(),
            syntax: "@symbol `:` type".to_owned(),
            fields: Vec::new(),
        }
    }
}
