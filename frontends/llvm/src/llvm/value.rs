//! What all of LLVM's values have: a kind, a type, a name, operands and users.

use std::{fmt, iter::successors, marker::PhantomData};

use llvm_sys::prelude::LLVMValueRef;

use super::{Kind, Opcode, Ty, bytes, call, present, take_message, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Val<'m>(LLVMValueRef, PhantomData<&'m ()>);

impl<'m> Val<'m> {
    pub(super) fn new(raw: LLVMValueRef) -> Option<Self> {
        present(raw).map(|raw| Self(raw, PhantomData))
    }

    pub(super) fn raw(self) -> LLVMValueRef {
        self.0
    }

    pub(super) fn kind(self) -> Kind {
        call!(core::LLVMGetValueKind(self.0))
    }

    pub(super) fn when<T>(self, kind: Kind, get: impl FnOnce() -> T) -> Option<T> {
        (self.kind() == kind).then(get)
    }

    pub fn ty(self) -> Ty<'m> {
        Ty::new(call!(core::LLVMTypeOf(self.0)))
    }

    /// The name, which is empty if it is not UTF-8.
    pub fn name(self) -> &'m str {
        text(bytes(|length| call!(core::LLVMGetValueName2(self.0, length))))
    }

    /// LLVM keeps no list of the uses of a plain constant, so that has none.
    pub fn users(self) -> impl Iterator<Item = Self> {
        let has_list = !self.is_constant() || !call!(core::LLVMIsAGlobalValue(self.0)).is_null();
        let first = has_list.then(|| call!(core::LLVMGetFirstUse(self.0))).and_then(present);
        let uses = successors(first, |&at| present(call!(core::LLVMGetNextUse(at))));
        uses.filter_map(|at| Self::new(call!(core::LLVMGetUser(at))))
    }

    pub(super) fn operand_count(self) -> usize {
        let is_user = !call!(core::LLVMIsAUser(self.0)).is_null();
        if is_user { call!(core::LLVMGetNumOperands(self.0)) as usize } else { 0 }
    }

    #[track_caller]
    pub fn operand(self, index: usize) -> Self {
        assert!(index < self.operand_count(), "there is no operand {index}");
        Self::new(call!(core::LLVMGetOperand(self.0, index as u32)))
            .expect("an operand is not null")
    }

    pub fn operands(self) -> impl Iterator<Item = Self> {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    /// The opcode of an instruction or a constant expression.
    pub fn opcode(self) -> Option<Opcode> {
        match self.kind() {
            Kind::LLVMInstructionValueKind => Some(call!(core::LLVMGetInstructionOpcode(self.0))),
            Kind::LLVMConstantExprValueKind => Some(call!(core::LLVMGetConstOpcode(self.0))),
            _ => None,
        }
    }
}

impl fmt::Display for Val<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(take_message(call!(core::LLVMPrintValueToString(self.raw()))).trim())
    }
}
