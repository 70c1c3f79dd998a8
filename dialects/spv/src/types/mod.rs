//! Types. Bools, integers, floats, vectors of them and functions are MLIR's own. Every other
//! `OpTypeX` is `!spv.X`, with the operands that the grammar gives it.

mod alias;
mod views;

pub use views::{
    ArrayType, ImageShape, ImageType, MatrixType, PointerType, SampledImageType, StructType,
    element_type, sampler_type, void_type,
};

use crate::grammar::{Count, Cursor, Kind, Opcode, Slot};
use crate::{Annotations, Operand, Operands, text, verify};
use rustc_hash::FxHashMap;
use shale_define::{
    Attribute, Context, DataBehavior, DataDef, Float, List, Parameters, Parsed, Parser, Printer,
    Reference, Signedness, Type,
};
use std::sync::LazyLock;

/// The floats that are builtin, each with its width and its encoding.
const FLOATS: [(Float, u32, Option<spirv::FPEncoding>); 6] = [
    (Float::F32, 32, None),
    (Float::F16, 16, None),
    (Float::F64, 64, None),
    (Float::BF16, 16, Some(spirv::FPEncoding::BFloat16KHR)),
    (Float::F8E4M3FN, 8, Some(spirv::FPEncoding::Float8E4M3EXT)),
    (Float::F8E5M2, 8, Some(spirv::FPEncoding::Float8E5M2EXT)),
];

/// Any type, as the instruction that declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeForm<'c> {
    pub opcode: Opcode,
    /// A struct has one: the symbol of its `spv.struct`.
    pub operands: Operands<'c>,
    /// Only a type that [may repeat](Self::may_repeat) has any.
    pub annotations: Annotations<'c>,
    /// Tells equal arrays apart where OpCopyLogical, which needs two types, may rely on that.
    pub twin: u32,
}

impl<'c> TypeForm<'c> {
    pub fn new(
        opcode: impl Into<Opcode>,
        operands: impl IntoIterator<Item: Into<Operand<'c>>>,
    ) -> Self {
        let operands = operands.into_iter().map(Into::into).collect();
        Self { opcode: opcode.into(), operands, annotations: Annotations::default(), twin: 0 }
    }

    /// Whether a module may declare this kind of type twice with equal operands. If so, its
    /// annotations are part of it. Those of other types are `spv.Name` and `spv.Decorate` ops, so
    /// that there is one way to spell `f32`.
    pub fn may_repeat(opcode: Opcode) -> bool {
        matches!(
            opcode,
            Opcode::TypeArray
                | Opcode::TypeRuntimeArray
                | Opcode::TypePointer
                | Opcode::TypeUntypedPointerKHR
                | Opcode::TypeNodePayloadArrayAMDX
        )
    }

    /// Takes `ty` apart, if SPIR-V has such a type.
    pub fn of(ty: Type<'c>) -> Option<Self> {
        if let Some((opcode, parameters)) = declared(ty) {
            return Self::from_parameters(opcode, parameters);
        }
        if let Some((lanes, scalar)) = ty.as_vector() {
            return Some(Self::new(
                Opcode::TypeVector,
                crate::operands![scalar, u32::try_from(lanes).ok()?],
            ));
        }
        if let Some((inputs, results)) = ty.as_function() {
            let result = results.first().copied().unwrap_or_else(|| void_type(ty.context()));
            let types = [result].into_iter().chain(inputs);
            return (results.len() <= 1).then(|| Self::new(Opcode::TypeFunction, types));
        }
        match (ty.signedness(), ty.width()?) {
            (Some(Signedness::Signless), 1) => Some(Self::new(Opcode::TypeBool, [0; 0])),
            (Some(Signedness::Signless), width @ 2..=64) => {
                Some(Self::new(Opcode::TypeInt, [width, 0]))
            }
            (Some(Signedness::Signed), width @ 2..=64) => {
                Some(Self::new(Opcode::TypeInt, [width, 1]))
            }
            (Some(_), _) => None,
            (None, _) => {
                let &(_, width, encoding) = FLOATS.iter().find(|it| Some(it.0) == ty.as_float())?;
                Some(Self::new(
                    Opcode::TypeFloat,
                    [width].into_iter().chain(encoding.map(|it| it as u32)),
                ))
            }
        }
    }

    /// # Panics
    /// If the opcode does not declare a type.
    pub fn build(&self, context: Context<'c>) -> Type<'c> {
        self.builtin(context)
            .unwrap_or_else(|| DEFINITIONS[&self.opcode].ty(context, &self.parameters(context)))
    }

    fn builtin(&self, context: Context<'c>) -> Option<Type<'c>> {
        use Operand::Literal;
        match (self.opcode, &self.operands[..]) {
            (Opcode::TypeBool, []) => Some(Type::int(context, 1)),
            (Opcode::TypeInt, &[Literal(width @ 2..=64), Literal(signed @ 0..=1)]) => {
                Some(Type::integer(
                    context,
                    width,
                    [Signedness::Signless, Signedness::Signed][signed as usize],
                ))
            }
            (Opcode::TypeFloat, [Literal(width), rest @ ..]) => {
                let fits = |it: &&(_, u32, Option<_>)| {
                    it.1 == *width && it.2.map(Operand::from).as_slice() == rest
                };
                Some(Type::float(context, FLOATS.iter().find(fits)?.0))
            }
            (Opcode::TypeVector, &[Operand::Type(scalar), Literal(lanes @ 1..)]) => {
                scalar.width().map(|_| Type::vector(lanes as usize, scalar))
            }
            (Opcode::TypeFunction, [Operand::Type(result), inputs @ ..]) => {
                let inputs: List<_> =
                    inputs.iter().map(|it| it.as_type()).collect::<Option<_>>()?;
                let result = Some(*result).filter(|&it| it != void_type(context));
                Some(Type::function(context, &inputs, result.as_slice()))
            }
            _ => None,
        }
    }

    pub(crate) fn cursor(opcode: Opcode) -> Cursor {
        match opcode {
            Opcode::TypeStruct => {
                opcode.cursor().over(&[Slot { kind: Kind::Id, count: Count::One }])
            }
            _ => opcode.cursor(),
        }
    }

    fn parameters(&self, context: Context<'c>) -> List<Option<Attribute<'c>>> {
        let annotations =
            (!self.annotations.is_empty()).then(|| self.annotations.to_dictionary(context));
        let twin = (self.twin != 0).then(|| Operand::Literal(self.twin).to_attribute(context));
        let operands = self.operands.iter().map(|it| Some(it.to_attribute(context)));
        [annotations, twin].into_iter().chain(operands).collect()
    }

    fn from_parameters(opcode: Opcode, parameters: &Parameters<'c>) -> Option<Self> {
        let [annotations, twin, operands @ ..] = parameters else { return None };
        Some(Self {
            opcode,
            operands: operands
                .iter()
                .map(|&it| Operand::from_attribute(it?))
                .collect::<Option<_>>()?,
            annotations: annotations
                .map_or(Some(Annotations::default()), Annotations::from_dictionary)?,
            twin: twin.and_then(Attribute::as_bits).unwrap_or(0) as u32,
        })
    }
}

#[inline]
fn declared<'c>(ty: Type<'c>) -> Option<(Opcode, &'c Parameters<'c>)> {
    let (definition, parameters) = ty.declared()?;
    Some((definition.behavior_as::<FromGrammar>()?.0, parameters))
}

/// The instruction that declares `ty`, unless it is builtin.
#[inline]
pub(crate) fn opcode_of(ty: Type) -> Option<Opcode> {
    Some(declared(ty)?.0)
}

/// What a typed pointer points to, whatever its storage class.
#[inline]
pub(crate) fn pointee(ty: Type) -> Option<Type> {
    match declared(ty)? {
        (Opcode::TypePointer, &[.., pointee]) => pointee?.as_type(),
        _ => None,
    }
}

/// One operand of a type that is not builtin, without the cost of taking all of it apart.
#[inline]
fn parameter<'c>(ty: Type<'c>, index: usize) -> Option<Attribute<'c>> {
    *ty.declared()?.1.get(2 + index)?
}

static DEFINITIONS: LazyLock<FxHashMap<Opcode, DataDef>> = LazyLock::new(|| {
    let define = |opcode: Opcode| {
        let name = ["spv.", &opcode.name()["Type".len()..]].concat().leak();
        (opcode, DataDef { name, behavior: Box::new(FromGrammar(opcode)) })
    };
    Opcode::all().filter(|opcode| opcode.is_type()).map(define).collect()
});

pub(crate) fn definitions() -> Vec<&'static DataDef> {
    let mut all: Vec<_> = DEFINITIONS.iter().collect();
    all.sort_unstable_by_key(|&(&opcode, _)| opcode);
    all.into_iter().map(|(_, definition)| definition).collect()
}

struct FromGrammar(Opcode);

impl DataBehavior for FromGrammar {
    fn parse<'c>(&self, parser: &Parser<'c>) -> Parsed<List<Option<Attribute<'c>>>> {
        let mark = parser.mark();
        let mut form = TypeForm::new(self.0, [0; 0]);
        if !self.0.slots().is_empty() {
            parser.expect("<")?;
            form.operands = text::operands::parse(parser, TypeForm::cursor(self.0))?;
            form.annotations = text::annotations::parse(parser, None)?;
            form.twin = if parser.eat("twin") { parser.integer()? } else { 0 };
            parser.expect(">")?;
        }
        if let Some(builtin) = form.builtin(parser.context()) {
            return parser.fail_at(mark, format!("write this type as {builtin}"));
        }
        verify::type_form(&form).or_else(|why| parser.fail_at(mark, format!("this type {why}")))?;
        Ok(form.parameters(parser.context()))
    }

    fn print(&self, parameters: &Parameters, printer: &Printer) {
        let Some(form) = TypeForm::from_parameters(self.0, parameters) else { return };
        if !self.0.slots().is_empty() {
            printer.text("<");
            text::operands::print(&form.operands, TypeForm::cursor(self.0), printer, "");
            text::annotations::print(&form.annotations, None, printer);
            if form.twin != 0 {
                write!(printer, " twin {}", form.twin);
            }
            printer.text(">");
        }
    }

    fn alias(&self, parameters: &Parameters) -> Option<String> {
        alias::of(&TypeForm::from_parameters(self.0, parameters)?)
    }

    fn reference(&self) -> Reference {
        crate::ops::describe(self.0)
    }
}
