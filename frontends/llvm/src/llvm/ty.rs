//! LLVM's types.

use std::{fmt, marker::PhantomData};

use llvm_sys::prelude::{LLVMContextRef, LLVMTypeRef};

use super::{TypeKind, c_text, call, take_message};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ty<'m>(LLVMTypeRef, PhantomData<&'m ()>);

impl<'m> Ty<'m> {
    pub(super) fn new(raw: LLVMTypeRef) -> Self {
        Self(raw, PhantomData)
    }

    pub(super) fn raw(self) -> LLVMTypeRef {
        self.0
    }

    pub fn kind(self) -> TypeKind {
        call!(core::LLVMGetTypeKind(self.0))
    }

    fn when<T>(self, kind: TypeKind, get: impl FnOnce() -> T) -> Option<T> {
        (self.kind() == kind).then(get)
    }

    pub(super) fn context(self) -> LLVMContextRef {
        call!(core::LLVMGetTypeContext(self.0))
    }

    pub(super) fn is_sized(self) -> bool {
        call!(core::LLVMTypeIsSized(self.0)) != 0
    }

    pub fn is_void(self) -> bool {
        self.kind() == TypeKind::LLVMVoidTypeKind
    }

    pub fn is_scalar(self) -> bool {
        self.int_width().or(self.float_width()).is_some()
    }

    /// Of the floats that shaders have.
    pub fn float_width(self) -> Option<u32> {
        match self.kind() {
            TypeKind::LLVMHalfTypeKind => Some(16),
            TypeKind::LLVMFloatTypeKind => Some(32),
            TypeKind::LLVMDoubleTypeKind => Some(64),
            _ => None,
        }
    }

    pub fn int_width(self) -> Option<u32> {
        self.when(TypeKind::LLVMIntegerTypeKind, || call!(core::LLVMGetIntTypeWidth(self.0)))
    }

    pub fn address_space(self) -> Option<u32> {
        self.when(TypeKind::LLVMPointerTypeKind, || call!(core::LLVMGetPointerAddressSpace(self.0)))
    }

    pub fn as_vector(self) -> Option<(u64, Self)> {
        self.when(TypeKind::LLVMVectorTypeKind, || {
            (call!(core::LLVMGetVectorSize(self.0)).into(), self.element())
        })
    }

    pub fn as_array(self) -> Option<(u64, Self)> {
        self.when(TypeKind::LLVMArrayTypeKind, || {
            (call!(core::LLVMGetArrayLength2(self.0)), self.element())
        })
    }

    fn element(self) -> Self {
        Self::new(call!(core::LLVMGetElementType(self.0)))
    }

    pub fn fields(self) -> Option<Vec<Self>> {
        let field = |index| Self::new(call!(core::LLVMStructGetTypeAtIndex(self.0, index)));
        self.when(TypeKind::LLVMStructTypeKind, || {
            (0..call!(core::LLVMCountStructElementTypes(self.0))).map(field).collect()
        })
    }

    pub fn is_packed(self) -> bool {
        self.when(TypeKind::LLVMStructTypeKind, || call!(core::LLVMIsPackedStruct(self.0)) != 0)
            == Some(true)
    }

    /// The name of a struct, unless it is literal.
    pub fn struct_name(self) -> Option<&'m str> {
        let is_literal = self
            .when(TypeKind::LLVMStructTypeKind, || call!(core::LLVMIsLiteralStruct(self.0)) != 0)?;
        (!is_literal).then(|| c_text(call!(core::LLVMGetStructName(self.0))))
    }

    /// The name, the types and the numbers of `target("name", types.., numbers..)`.
    pub fn as_target(self) -> Option<(&'m str, Vec<Self>, Vec<u32>)> {
        self.when(TypeKind::LLVMTargetExtTypeKind, || {
            let types = 0..call!(core::LLVMGetTargetExtTypeNumTypeParams(self.0));
            let numbers = 0..call!(core::LLVMGetTargetExtTypeNumIntParams(self.0));
            (
                c_text(call!(core::LLVMGetTargetExtTypeName(self.0))),
                types
                    .map(|index| {
                        Self::new(call!(core::LLVMGetTargetExtTypeTypeParam(self.0, index)))
                    })
                    .collect(),
                numbers
                    .map(|index| call!(core::LLVMGetTargetExtTypeIntParam(self.0, index)))
                    .collect(),
            )
        })
    }
}

impl fmt::Display for Ty<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = take_message(call!(core::LLVMPrintTypeToString(self.raw())));
        out.write_str(text.split(" = type").next().unwrap_or(&text))
    }
}
