//! `spv.global`, which gives a symbol to an instruction outside functions.

use super::{SYM_NAME, symbol_op};
use crate::grammar::{Opcode, Yields};
use crate::parts::operand::{OPERANDS, pack, unpack};
use crate::text::{annotations, constant, operands};
use crate::{
    Annotations, ConstantKind, ConstantValue, Operand, Operands, PointerType, Ref, verify,
};
use shale_define::{
    Behavior, Builder, List, Op, OpParser, OpParts, OpPrinter, OpView, Parsed, Reference, Result,
    Symbol, SymbolName, Traits, Type, Value, ensure,
};

const OPCODE: &str = "opcode";
const TYPE: &str = "type";

symbol_op! {
    /// A global variable, a specialization constant, debug information, or a constant or a string
    /// that needs an identity.
    Global = "spv.global", Traits::empty(), GlobalBehavior
}

impl<'c> Global<'c> {
    /// Builds any global. One that returns void has no type.
    pub fn build(
        builder: &Builder<'c>,
        symbol: Symbol<'c>,
        opcode: impl Into<Opcode>,
        ty: impl Into<Option<Type<'c>>>,
        operands: impl IntoIterator<Item: Into<Operand<'c>>>,
    ) -> Self {
        let operands: Operands = operands.into_iter().map(Into::into).collect();
        Self::create(builder, symbol, opcode.into(), ty.into(), &operands, &Annotations::default())
    }

    pub(crate) fn create(
        builder: &Builder<'c>,
        symbol: Symbol<'c>,
        opcode: Opcode,
        ty: Option<Type<'c>>,
        operands: &[Operand<'c>],
        annotations: &Annotations<'c>,
    ) -> Self {
        let mut parts = OpParts::default();
        fill(&mut parts, symbol, opcode, ty, operands, annotations);
        Self(builder.create(Self::definition(), &parts))
    }

    /// `initializer` is a constant or a symbol.
    pub fn variable(
        builder: &Builder<'c>,
        symbol: Symbol<'c>,
        ty: PointerType<'c>,
        initializer: Option<Operand<'c>>,
    ) -> Self {
        let operands = [ty.storage_class().into()].into_iter().chain(initializer);
        Self::build(builder, symbol, Opcode::Variable, ty, operands)
    }

    /// A scalar specialization constant. It still needs its SpecId decoration.
    pub fn spec_constant(
        builder: &Builder<'c>,
        symbol: Symbol<'c>,
        default: ConstantValue<'c>,
    ) -> Self {
        let (ty, bits) = (default.ty(), default.attribute().as_bits().unwrap_or_default());
        match (ty.is_bool(), bits) {
            (true, 0) => Self::build(builder, symbol, Opcode::SpecConstantFalse, ty, [0; 0]),
            (true, _) => Self::build(builder, symbol, Opcode::SpecConstantTrue, ty, [0; 0]),
            (false, _) => Self::build(
                builder,
                symbol,
                Opcode::SpecConstant,
                ty,
                ConstantValue::words(ty, bits),
            ),
        }
    }

    pub fn opcode(self) -> Opcode {
        self.try_opcode().expect("the op is verified")
    }

    fn try_opcode(self) -> Option<Opcode> {
        Opcode::from_name(self.get(OPCODE)?)
    }

    /// The type of its value, which for a variable is a pointer.
    pub fn ty(self) -> Option<Type<'c>> {
        self.get(TYPE)
    }

    pub fn set_type(self, ty: impl Into<Type<'c>>) {
        self.set(TYPE, ty.into());
    }

    pub fn operands(self) -> Operands<'c> {
        unpack(self.attribute(OPERANDS), []).unwrap_or_default()
    }

    pub fn set_operands(self, operands: &[Operand<'c>]) {
        self.set(OPERANDS, pack(self.context(), operands));
    }

    /// Where it lives, if it is a variable in a class that [`spirv`] knows.
    pub fn storage_class(self) -> Option<spirv::StorageClass> {
        let class =
            self.opcode().is_variable().then(|| self.operands().first()?.as_literal())??;
        spirv::StorageClass::from_u32(class)
    }

    /// The value of a scalar constant, or the default of a scalar specialization constant.
    pub fn number(self) -> Option<ConstantValue<'c>> {
        let words: List<_> =
            self.operands().iter().map(|it| it.as_literal()).collect::<Option<_>>()?;
        match self.opcode() {
            Opcode::Constant | Opcode::SpecConstant => {
                ConstantValue::from_words(self.ty()?, &words)
            }
            Opcode::ConstantTrue | Opcode::SpecConstantTrue => {
                Some(ConstantValue::bool(self.context(), true))
            }
            Opcode::ConstantFalse | Opcode::SpecConstantFalse => {
                Some(ConstantValue::bool(self.context(), false))
            }
            _ => None,
        }
    }

    /// Builds a `spv.ref` to it.
    pub fn value(self, builder: &Builder<'c>) -> Value<'c> {
        Ref::build(builder, self.symbol(), self.ty().expect("the global has a value")).value()
    }
}

fn fill<'c>(
    parts: &mut OpParts<'c>,
    symbol: Symbol<'c>,
    opcode: Opcode,
    ty: Option<Type<'c>>,
    operands: &[Operand<'c>],
    annotations: &Annotations<'c>,
) {
    let context = symbol.attribute().context();
    parts.attributes.extend(annotations.entries(context));
    parts.set_param(context, OPCODE, opcode.name());
    parts.set_param(context, OPERANDS, pack(context, operands));
    parts.set_param(context, SYM_NAME, SymbolName(symbol));
    parts.set_param(context, TYPE, ty);
}

fn holds_number(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::Constant | Opcode::SpecConstant)
}

struct GlobalBehavior;

impl Behavior for GlobalBehavior {
    fn parse(&self, parser: &mut OpParser) -> Parsed<()> {
        let symbol = parser.symbol()?;
        parser.expect("=")?;
        let (mark, name) = (parser.mark(), parser.keyword()?);
        let Some(opcode) = Opcode::from_name(name) else {
            return parser.fail_at(mark, format!("there is no instruction '{name}'"));
        };
        // A number of a type that is not builtin is given as its words, after `words`.
        let number = (holds_number(opcode) && !parser.eat("words"))
            .then(|| constant::Untyped::parse(parser))
            .transpose()?;
        let mut found = if number.is_some() {
            Operands::new()
        } else {
            operands::parse(parser, opcode.cursor())?
        };
        let annotations =
            annotations::parse(parser, annotations::implied_by_symbol(symbol.bytes()))?;
        parser.dictionary()?;
        let ty = parser.eat(":").then(|| parser.ty()).transpose()?;
        if let (Some(number), Some(ty)) = (number, ty) {
            let ConstantKind::Number(bits) = number.with_type(parser, ty)?.kind() else {
                return parser.fail_at(mark, "expected a number");
            };
            found.extend(ConstantValue::words(ty, bits).into_iter().map(Operand::Literal));
        }
        fill(&mut parser.parts, symbol, opcode, ty, &found, &annotations);
        Ok(())
    }

    fn print(&self, op: Op, printer: &OpPrinter) {
        let global = Global(op);
        let (symbol, opcode) = (global.symbol(), global.opcode());
        printer.text(" ");
        printer.symbol(symbol.bytes());
        write!(printer, " = {opcode}");
        match holds_number(opcode).then(|| global.number()) {
            Some(Some(number)) => write!(printer, " {}", constant::number(number)),
            Some(None) => operands::print(&global.operands(), opcode.cursor(), printer, " words "),
            None => operands::print(&global.operands(), opcode.cursor(), printer, " "),
        }
        annotations::print(
            &Annotations::of(op),
            annotations::implied_by_symbol(symbol.bytes()),
            printer,
        );
        annotations::print_other_attributes(op, "", &[SYM_NAME, OPCODE, OPERANDS, TYPE], printer);
        if let Some(ty) = global.ty() {
            printer.text(" : ");
            printer.ty(ty);
        }
    }

    fn verify(&self, op: Op) -> Result<()> {
        verify::counts(op, 0, 0, 0)?;
        let can_be_global = |it: &Opcode| {
            let is_local = matches!(
                *it,
                Opcode::Label | Opcode::Phi | Opcode::Function | Opcode::FunctionParameter
            );
            let has_other_form =
                it.is_type() || matches!(*it, Opcode::ExtInstImport | Opcode::DecorationGroup);
            it.yields() != Yields::Nothing && !is_local && !has_other_form
        };
        let Some(opcode) = Global(op).try_opcode().filter(can_be_global) else {
            shale_define::bail!(
                op,
                "must name an instruction that defines a value outside functions"
            );
        };
        ensure!(
            op.attribute(TYPE).is_none_or(|it| it.as_type().is_some()),
            op,
            "has a malformed type"
        );
        verify::global(Global(op), opcode, unpack(op.attribute(OPERANDS), []))
    }

    fn reference(&self) -> Reference {
        let docs = "A global variable, a specialization constant, or another instruction outside functions.";
        let syntax = "@symbol `=` opcode operands annotations (`:` type)?";
        Reference { docs: docs.to_owned(), syntax: syntax.to_owned(), fields: Vec::new() }
    }
}
