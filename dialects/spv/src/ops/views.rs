//! A typed view for each opcode, which can be the root of a pattern.

use super::{definition, located};
use crate::grammar::Opcode;
use crate::{Instruction, Operand, Operands};
use shale_define::{Builder, Op, OpDef, OpView, Symbol, Type, Value};

include!(concat!(env!("OUT_DIR"), "/views.rs"));

/// An [`Instruction`] whose opcode is known. Use it through an alias, such as [`crate::FAdd`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Typed<'c, const INDEX: u16>(Instruction<'c>);

impl<'c, const INDEX: u16> Typed<'c, INDEX> {
    pub const OPCODE: Opcode = Opcode(INDEX);

    /// [`crate::emit`] with this opcode.
    pub fn build(
        builder: &Builder<'c>,
        result: impl Into<Option<Type<'c>>>,
        operands: impl IntoIterator<Item: Into<Operand<'c>>>,
    ) -> Self {
        Self(crate::emit(builder, Self::OPCODE, result, operands))
    }
}

impl<'c, const INDEX: u16> OpView<'c> for Typed<'c, INDEX> {
    fn definition() -> &'static OpDef {
        definition(Self::OPCODE)
    }

    fn of(op: Op<'c>) -> Option<Self> {
        Instruction::of(op).filter(|it| it.opcode() == Self::OPCODE).map(Self)
    }
}

impl<'c, const INDEX: u16> std::ops::Deref for Typed<'c, INDEX> {
    type Target = Instruction<'c>;

    fn deref(&self) -> &Instruction<'c> {
        &self.0
    }
}

impl<'c, const INDEX: u16> From<Typed<'c, INDEX>> for Op<'c> {
    fn from(view: Typed<'c, INDEX>) -> Self {
        view.0.into()
    }
}

located!(Typed<'_, INDEX>, const INDEX: u16);

/// Names the leading SSA operands of some views. rspirv's grammar has no names for them.
macro_rules! name_operands {
    ($($($view:ident)+: $names:tt;)*) => {$($(name_operands!(@one $view $names);)+)*};
    (@one $view:ident { $($name:ident = $index:literal),+ }) => {
        impl<'c> core::$view<'c> {
            $(pub fn $name(self) -> Value<'c> {
                self.operand($index)
            })+
        }
    };
}

name_operands! {
    IAdd ISub IMul UDiv SDiv UMod SRem SMod FAdd FSub FMul FDiv FRem FMod Dot
    BitwiseAnd BitwiseOr BitwiseXor LogicalAnd LogicalOr LogicalEqual LogicalNotEqual
    IEqual INotEqual ULessThan SLessThan ULessThanEqual SLessThanEqual
    UGreaterThan SGreaterThan UGreaterThanEqual SGreaterThanEqual
    FOrdEqual FOrdNotEqual FOrdLessThan FOrdLessThanEqual FOrdGreaterThan FOrdGreaterThanEqual
    FUnordEqual FUnordNotEqual FUnordLessThan FUnordLessThanEqual FUnordGreaterThan
    FUnordGreaterThanEqual: { lhs = 0, rhs = 1 };
    ShiftLeftLogical ShiftRightLogical ShiftRightArithmetic: { base = 0, shift = 1 };
    Select: { condition = 0, if_true = 1, if_false = 2 };
    Load: { pointer = 0 };
    Store: { pointer = 0, object = 1 };
    AccessChain InBoundsAccessChain PtrAccessChain InBoundsPtrAccessChain: { base = 0 };
    CompositeExtract: { composite = 0 };
    CompositeInsert: { object = 0, composite = 1 };
    SampledImage: { image = 0, sampler = 1 };
    ImageRead ImageFetch ImageTexelPointer: { image = 0, coordinate = 1 };
    ImageWrite: { image = 0, coordinate = 1, texel = 2 };
}

impl<'c> core::FunctionCall<'c> {
    pub fn callee(self) -> Symbol<'c> {
        self.operands().first().and_then(|it| it.as_symbol()).expect("the op is verified")
    }
}

impl<'c> core::EntryPoint<'c> {
    /// `None` for a stage that [`spirv`] does not know.
    pub fn model(self) -> Option<spirv::ExecutionModel> {
        spirv::ExecutionModel::from_u32(self.operands().first()?.as_literal()?)
    }

    pub fn function(self) -> Symbol<'c> {
        self.operands().get(1).and_then(|it| it.as_symbol()).expect("the op is verified")
    }

    pub fn entry_name(self) -> &'c [u8] {
        self.operands().get(2).and_then(|it| it.as_string()).expect("the op is verified")
    }

    pub fn interface(self) -> Vec<Symbol<'c>> {
        self.operands().iter().skip(3).filter_map(|it| it.as_symbol()).collect()
    }

    pub fn set_interface(self, variables: &[Symbol<'c>]) {
        let fixed = self.operands().into_iter().take(3);
        self.set_operands(&Operands::from_iter(fixed.chain(variables.iter().map(|&it| it.into()))));
    }
}
