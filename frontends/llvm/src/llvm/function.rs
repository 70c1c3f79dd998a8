//! Functions, with their blocks and attributes.

use std::iter::successors;

use llvm_sys::{
    LLVMAttributeFunctionIndex,
    prelude::{LLVMBasicBlockRef, LLVMTypeRef},
};

use super::{Kind, Ty, Val, attribute_kind, bytes, call, present, text};

impl<'m> Val<'m> {
    pub(super) fn block(raw: LLVMBasicBlockRef) -> Option<Self> {
        Self::new(call!(core::LLVMBasicBlockAsValue(raw)))
    }

    fn as_block(self) -> Option<LLVMBasicBlockRef> {
        self.when(Kind::LLVMBasicBlockValueKind, || call!(core::LLVMValueAsBasicBlock(self.raw())))
    }

    pub fn has_body(self) -> bool {
        self.blocks().next().is_some()
    }

    pub fn is_function(self) -> bool {
        self.kind() == Kind::LLVMFunctionValueKind
    }

    /// Whether LLVM knows this function, and has verified the calls to it.
    pub fn is_intrinsic(self) -> bool {
        self.is_function() && call!(core::LLVMGetIntrinsicID(self.raw())) != 0
    }

    pub fn blocks(self) -> impl Iterator<Item = Self> {
        let first = self
            .when(Kind::LLVMFunctionValueKind, || call!(core::LLVMGetFirstBasicBlock(self.raw())))
            .and_then(present);
        let blocks = successors(first, |&block| present(call!(core::LLVMGetNextBasicBlock(block))));
        blocks.filter_map(Self::block)
    }

    pub fn instructions(self) -> impl Iterator<Item = Self> {
        let first = self
            .as_block()
            .and_then(|block| Self::new(call!(core::LLVMGetFirstInstruction(block))));
        successors(first, |it| Self::new(call!(core::LLVMGetNextInstruction(it.raw()))))
    }

    pub fn terminator(self) -> Option<Self> {
        Self::new(call!(core::LLVMGetBasicBlockTerminator(self.as_block()?)))
    }

    pub fn parameters(self) -> impl Iterator<Item = Self> {
        let first = self
            .when(Kind::LLVMFunctionValueKind, || {
                Self::new(call!(core::LLVMGetFirstParam(self.raw())))
            })
            .flatten();
        successors(first, |it| Self::new(call!(core::LLVMGetNextParam(it.raw()))))
    }

    pub(super) fn signature(self) -> Option<LLVMTypeRef> {
        self.when(Kind::LLVMFunctionValueKind, || call!(core::LLVMGlobalGetValueType(self.raw())))
    }

    pub fn return_type(self) -> Option<Ty<'m>> {
        self.signature().map(|signature| Ty::new(call!(core::LLVMGetReturnType(signature))))
    }

    /// The value of a function's `"name"="value"`.
    pub fn attribute(self, name: &str) -> Option<&'m str> {
        let (key, length) = (name.as_ptr().cast(), name.len() as u32);
        let get = || {
            call!(core::LLVMGetStringAttributeAtIndex(
                self.raw(),
                LLVMAttributeFunctionIndex,
                key,
                length
            ))
        };
        let attribute = present(self.when(Kind::LLVMFunctionValueKind, get)?)?;
        Some(text(bytes(|length| call!(core::LLVMGetStringAttributeValue(attribute, length)))))
    }

    pub fn is_unoptimized(self) -> bool {
        let kind = attribute_kind("optnone");
        let get = || {
            call!(core::LLVMGetEnumAttributeAtIndex(self.raw(), LLVMAttributeFunctionIndex, kind))
        };
        self.when(Kind::LLVMFunctionValueKind, get).and_then(present).is_some()
    }

    /// The type in a parameter's `byval`.
    pub fn by_value(self, parameter: usize) -> Option<Ty<'m>> {
        let kind = attribute_kind("byval");
        let get =
            || call!(core::LLVMGetEnumAttributeAtIndex(self.raw(), parameter as u32 + 1, kind));
        let attribute = present(self.when(Kind::LLVMFunctionValueKind, get)?)?;
        Some(Ty::new(call!(core::LLVMGetTypeAttributeValue(attribute))))
    }
}
