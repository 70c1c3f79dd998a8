//! Constants and global variables.

use super::{Kind, Ty, TypeKind, Val, bytes, call};

impl<'m> Val<'m> {
    pub fn is_constant(self) -> bool {
        call!(core::LLVMIsConstant(self.raw())) != 0
    }

    /// Undef or poison.
    pub fn is_undefined(self) -> bool {
        call!(core::LLVMIsUndef(self.raw())) != 0
    }

    pub fn is_zero(self) -> bool {
        call!(core::LLVMIsNull(self.raw())) != 0
    }

    /// A scalar integer of up to 64 bits, sign-extended.
    pub fn as_int(self) -> Option<i64> {
        self.ty().int_width().filter(|&width| width <= 64)?;
        self.when(Kind::LLVMConstantIntValueKind, || {
            call!(core::LLVMConstIntGetSExtValue(self.raw()))
        })
    }

    /// The bits of a scalar float, which a conversion to double could change for a NaN.
    pub fn float_bits(self) -> Option<i64> {
        let width =
            self.ty().float_width().filter(|_| self.kind() == Kind::LLVMConstantFPValueKind)?;
        let int = call!(core::LLVMIntTypeInContext(self.ty().context(), width));
        Self::new(call!(core::LLVMConstBitCast(self.raw(), int)))?.as_int()
    }

    /// A part of a constant aggregate or vector.
    pub fn part(self, index: usize) -> Option<Self> {
        use TypeKind::*;
        let has_parts =
            matches!(self.ty().kind(), LLVMStructTypeKind | LLVMArrayTypeKind | LLVMVectorTypeKind);
        let index = u32::try_from(index).ok().filter(|_| has_parts && self.is_constant())?;
        Self::new(call!(core::LLVMGetAggregateElement(self.raw(), index)))
    }

    /// The text of `c"...\00"`.
    pub fn as_c_string(self) -> Option<&'m str> {
        let is_string = self.kind() == Kind::LLVMConstantDataArrayValueKind
            && call!(core::LLVMIsConstantString(self.raw())) != 0;
        let bytes =
            is_string.then(|| bytes(|length| call!(core::LLVMGetAsString(self.raw(), length))))?;
        str::from_utf8(bytes.strip_suffix(b"\0")?).ok()
    }

    /// The type that a global variable holds.
    pub fn held_type(self) -> Option<Ty<'m>> {
        self.when(Kind::LLVMGlobalVariableValueKind, || {
            Ty::new(call!(core::LLVMGlobalGetValueType(self.raw())))
        })
    }

    pub fn initializer(self) -> Option<Self> {
        self.when(Kind::LLVMGlobalVariableValueKind, || {
            Self::new(call!(core::LLVMGetInitializer(self.raw())))
        })?
    }

    pub fn is_read_only(self) -> bool {
        self.when(Kind::LLVMGlobalVariableValueKind, || {
            call!(core::LLVMIsGlobalConstant(self.raw())) != 0
        }) == Some(true)
    }
}
