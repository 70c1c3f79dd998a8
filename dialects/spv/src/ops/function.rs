//! `spv.func`.

use super::{SYM_NAME, label, symbol_op};
use crate::grammar::Enum;
use crate::parts::annotations::NAME;
use crate::text::annotations::{self, implied_by_symbol, implied_by_value};
use crate::text::operands::parse_enum;
use crate::{Annotations, Phi, verify};
use shale_define::{
    Attribute, Behavior, Block, Builder, Context, List, Located, Namer, Op, OpParser, OpParts,
    OpPrinter, OpView, Parsed, Reference, Result, Symbol, SymbolName, Traits, Type, Value, ensure,
};

const FUNCTION_TYPE: &str = "function_type";
const PARAMETERS: &str = "parameters";
const CONTROL: &str = "control";
const VISIBILITY: &str = "sym_visibility";
const PRIVATE: &str = "private";

/// Debug instructions may stand outside blocks. These attributes mark one in the entry block that
/// belongs before the parameter with the given index, and one that follows its block's terminator.
pub(crate) const BEFORE_PARAMETER: &str = "before_parameter";
pub(crate) const AFTER_TERMINATOR: &str = "after_terminator";

symbol_op! {
    /// A function. One without blocks is imported from another module.
    Function = "spv.func", Traits::ISOLATED | Traits::NAMES, FunctionBehavior
}

/// Everything about a function but its body.
#[derive(Clone, Debug, Default)]
pub(crate) struct Header<'c> {
    pub parameters: Vec<(Type<'c>, Annotations<'c>)>,
    pub result: Option<Type<'c>>,
    pub control: u32,
    pub is_private: bool,
    pub annotations: Annotations<'c>,
}

impl<'c> Header<'c> {
    fn fill(&self, symbol: Symbol<'c>, parts: &mut OpParts<'c>) {
        let context = symbol.attribute().context();
        let (types, annotations): (List<_>, Vec<_>) = self.parameters.iter().cloned().unzip();
        parts.attributes.extend(self.annotations.entries(context));
        parts.set_param(context, CONTROL, Some(self.control).filter(|&it| it != 0));
        parts.set_param(
            context,
            FUNCTION_TYPE,
            Type::function(context, &types, self.result.as_slice()),
        );
        parts.set_param(context, PARAMETERS, pack(context, &annotations));
        parts.set_param(context, SYM_NAME, SymbolName(symbol));
        parts.set_param(context, VISIBILITY, self.is_private.then_some(PRIVATE));
    }
}

fn pack<'c>(context: Context<'c>, parameters: &[Annotations<'c>]) -> Option<Attribute<'c>> {
    let dictionaries = parameters.iter().map(|it| it.to_dictionary(context));
    parameters
        .iter()
        .any(|it| !it.is_empty())
        .then(|| Attribute::array(context, &List::from_iter(dictionaries)))
}

impl<'c> Function<'c> {
    /// Builds a function whose entry block, [`Op::body`], has the parameters and no ops yet.
    pub fn build(
        builder: &Builder<'c>,
        symbol: Symbol<'c>,
        parameters: &[Type<'c>],
        result: Option<Type<'c>>,
    ) -> Self {
        let annotated = parameters.iter().map(|&ty| (ty, Annotations::default())).collect();
        let function = Self::declare(
            builder,
            symbol,
            &Header { parameters: annotated, result, ..Header::default() },
        );
        function.add_entry();
        function
    }

    pub(crate) fn declare(builder: &Builder<'c>, symbol: Symbol<'c>, header: &Header<'c>) -> Self {
        let mut parts = OpParts { regions: 1, ..OpParts::default() };
        header.fill(symbol, &mut parts);
        Self(builder.create(Self::definition(), &parts))
    }

    pub(crate) fn add_entry(self) -> Block<'c> {
        let entry = self.region(0).add_block();
        self.parameter_types()
            .into_iter()
            .for_each(|ty| _ = entry.add_argument(ty, self.location()));
        entry
    }

    pub fn function_type(self) -> Type<'c> {
        self.get(FUNCTION_TYPE).expect("the op is verified")
    }

    /// The entry block's arguments and the calls are the caller's to update.
    pub fn set_function_type(self, ty: Type<'c>) {
        self.set(FUNCTION_TYPE, ty);
    }

    pub fn parameter_types(self) -> List<Type<'c>> {
        self.function_type().as_function().unwrap_or_default().0
    }

    /// `None` for void.
    pub fn result_type(self) -> Option<Type<'c>> {
        self.function_type().as_function()?.1.first().copied()
    }

    pub fn control(self) -> spirv::FunctionControl {
        spirv::FunctionControl::from_bits_retain(self.get(CONTROL).unwrap_or(0))
    }

    pub fn set_control(self, control: spirv::FunctionControl) {
        self.set(CONTROL, Some(control.bits()).filter(|&bits| bits != 0));
    }

    fn packed_parameters(self) -> &'c [Attribute<'c>] {
        self.attribute(PARAMETERS).and_then(Attribute::as_array).unwrap_or_default()
    }

    pub fn parameter_annotations(self, index: usize) -> Annotations<'c> {
        self.packed_parameters()
            .get(index)
            .and_then(|&it| Annotations::from_dictionary(it))
            .unwrap_or_default()
    }

    pub fn set_parameter_annotations(self, index: usize, annotations: &Annotations<'c>) {
        let count = self.parameter_types().len();
        let mut all: Vec<_> = (0..count).map(|index| self.parameter_annotations(index)).collect();
        all[index] = annotations.clone();
        self.set(PARAMETERS, pack(self.context(), &all));
    }
}

struct FunctionBehavior;

impl Behavior for FunctionBehavior {
    fn parse(&self, parser: &mut OpParser) -> Parsed<()> {
        let is_private = parser.eat(PRIVATE);
        let (symbol, mut arguments) = (parser.symbol()?, Vec::new());
        let parameters = parser.delimited("(", ")", || {
            if parser.peek() != b'%' {
                return Ok((parser.ty()?, annotations::parse(parser, None)?));
            }
            let argument = parser.argument()?;
            arguments.push(argument);
            Ok((argument.ty(), annotations::parse(parser, implied_by_value(argument.name()))?))
        })?;
        let result = parser.eat("->").then(|| parser.ty()).transpose()?;
        let control =
            if parser.eat(CONTROL) { parse_enum(parser, Enum::FunctionControl)? } else { 0 };
        let annotations = annotations::parse(parser, implied_by_symbol(symbol.bytes()))?;
        Header { parameters: parameters.into_vec(), result, control, is_private, annotations }
            .fill(symbol, &mut parser.parts);
        if parser.eat("attributes") {
            parser.dictionary()?;
        }
        if parser.peek() == b'{' {
            return parser.region(&arguments);
        }
        parser.empty_region();
        Ok(())
    }

    fn print(&self, op: Op, printer: &OpPrinter) {
        let function = Function(op);
        let (symbol, entry) = (function.symbol(), op.region(0).entry());
        let is_private = op.get(VISIBILITY) == Some(PRIVATE);
        printer.text(if is_private { " private " } else { " " });
        printer.symbol(symbol.bytes());
        printer.text("(");
        printer.list(function.parameter_types().into_iter().enumerate(), |(index, ty)| {
            let found = function.parameter_annotations(index);
            if let Some(entry) = entry {
                printer.argument(entry.argument(index));
                annotations::print_for_value(&found, entry.argument(index), printer);
            } else {
                printer.ty(ty);
                annotations::print(&found, None, printer);
            }
        });
        printer.text(")");
        if let Some(result) = function.result_type() {
            printer.text(" -> ");
            printer.ty(result);
        }
        if !function.control().is_empty() {
            write!(
                printer,
                " {CONTROL} {}",
                Enum::FunctionControl.spell(function.control().bits())
            );
        }
        annotations::print(&Annotations::of(op), implied_by_symbol(symbol.bytes()), printer);
        let shown = [
            SYM_NAME,
            FUNCTION_TYPE,
            PARAMETERS,
            CONTROL,
            if is_private { VISIBILITY } else { SYM_NAME },
        ];
        annotations::print_other_attributes(op, " attributes", &shown, printer);
        if entry.is_some() {
            printer.text(" ");
            printer.region(op.region(0), false);
        }
    }

    fn verify(&self, op: Op) -> Result<()> {
        verify::counts(op, 0, 0, 1)?;
        let signature =
            op.get(FUNCTION_TYPE).and_then(Type::as_function).filter(|it| it.1.len() <= 1);
        let (parameters, _) =
            signature.ok_or_else(|| op.error("needs a function type with one result at most"))?;
        ensure!(op.get::<Option<u32>>(CONTROL).is_some(), op, "has a malformed function control");
        if let Some(entry) = op.region(0).entry() {
            let matches = entry.arguments().map(Value::ty).eq(parameters.iter().copied());
            ensure!(matches, op, "has an entry block whose arguments are not its parameters");
        }
        if let Some(packed) = op.attribute(PARAMETERS) {
            let each = packed.as_array().filter(|it| it.len() == parameters.len());
            for (index, &item) in each
                .ok_or_else(|| op.error("needs annotations for each parameter, or none"))?
                .iter()
                .enumerate()
            {
                let found = Annotations::from_dictionary(item)
                    .ok_or_else(|| op.error("has malformed parameters"))?;
                verify::annotations(&found)
                    .map_err(|why| op.error(format!("parameter {index} {why}")))?;
            }
        }
        verify::annotations_of(op)
    }

    fn name_arguments<'c>(&self, op: Op<'c>, namer: &Namer<Value<'c>>) {
        let mut blocks = op.region(0).blocks();
        for (index, parameter) in blocks.next().into_iter().flat_map(Block::arguments).enumerate() {
            Function(op)
                .parameter_annotations(index)
                .name
                .inspect(|name| namer.name(parameter, name));
        }
        let mut named = rustc_hash::FxHashSet::default();
        for block in blocks.filter(|block| block.argument_count() > 0) {
            for phi in block.ops().filter_map(Phi::of) {
                let argument = phi
                    .values()
                    .next()
                    .filter(|it| it.as_argument().is_some_and(|it| it.0 == block));
                if let (Some(argument), Some(name)) =
                    (argument, phi.attribute(NAME).and_then(Attribute::as_bytes))
                    && named.insert(argument)
                {
                    namer.name(argument, name);
                }
            }
        }
    }

    fn name_blocks<'c>(&self, op: Op<'c>, namer: &Namer<Block<'c>>) {
        // MLIR does not make these unique, so leave out any that it would alter or also make up.
        let is_safe = |name: &&[u8]| {
            let is_word =
                name.iter().all(|&byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte));
            let is_made_up =
                name.strip_prefix(b"bb").is_some_and(|rest| rest.iter().all(u8::is_ascii_digit));
            is_word && !is_made_up && name.first().is_some_and(|first| !first.is_ascii_digit())
        };
        for block in op.region(0).blocks().skip(1) {
            label::of(block)
                .and_then(label::text)
                .filter(is_safe)
                .inspect(|name| namer.name(block, name));
        }
    }

    fn reference(&self) -> Reference {
        let docs = "A function. One without a body is imported from another module.";
        let syntax = "`private`? @symbol `(` parameters `)` (`->` type)? (`control` mask)? annotations body?";
        Reference { docs: docs.to_owned(), syntax: syntax.to_owned(), fields: Vec::new() }
    }
}
