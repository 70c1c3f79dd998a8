//! Metadata, which the C API hands out as values.

use std::ptr;

use super::{Kind, Val, bytes, call, text};

impl<'m> Val<'m> {
    /// The node `!name` of an instruction or a global variable.
    pub fn metadata(self, name: &str) -> Option<Self> {
        let context = self.ty().context();
        let kind =
            call!(core::LLVMGetMDKindIDInContext(context, name.as_ptr().cast(), name.len() as u32));
        if self.held_type().is_none() {
            return self.when(Kind::LLVMInstructionValueKind, || {
                Self::new(call!(core::LLVMGetMetadata(self.raw(), kind)))
            })?;
        }
        let mut count = 0;
        let entries = call!(core::LLVMGlobalCopyAllMetadata(self.raw(), &mut count));
        let index = (0..count as u32)
            .find(|&index| call!(core::LLVMValueMetadataEntriesGetKind(entries, index)) == kind);
        let node =
            index.map(|index| call!(core::LLVMValueMetadataEntriesGetMetadata(entries, index)));
        call!(core::LLVMDisposeValueMetadataEntries(entries));
        Self::new(call!(core::LLVMMetadataAsValue(context, node?)))
    }

    /// The operands of a node, with `None` for `null`.
    pub fn items(self) -> Vec<Option<Self>> {
        if call!(core::LLVMIsAMDNode(self.raw())).is_null() {
            return Vec::new();
        }
        let mut items =
            vec![ptr::null_mut(); call!(core::LLVMGetMDNodeNumOperands(self.raw())) as usize];
        call!(core::LLVMGetMDNodeOperands(self.raw(), items.as_mut_ptr()));
        items.into_iter().map(Self::new).collect()
    }

    pub fn item(self, index: usize) -> Option<Self> {
        *self.items().get(index)?
    }

    pub fn as_metadata_text(self) -> &'m str {
        text(bytes(|length| call!(core::LLVMGetMDString(self.raw(), length))))
    }
}
