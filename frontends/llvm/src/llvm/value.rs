//! LLVM's values: functions, blocks, instructions, constants and metadata.

use std::{marker::PhantomData, ptr};

use llvm_sys::{
    LLVMAttributeFunctionIndex, LLVMAttributeReturnIndex, LLVMFastMathAllowContract,
    LLVMFastMathAllowReassoc, LLVMValueKind as Kind,
    prelude::{LLVMAttributeRef, LLVMValueRef},
};

use super::{AtomicOp, Opcode, Ty, bytes, call};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Val<'m>(LLVMValueRef, PhantomData<&'m ()>);

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

fn attribute_kind(name: &str) -> u32 {
    call!(core::LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()))
}

fn present(attribute: LLVMAttributeRef) -> Option<LLVMAttributeRef> {
    (!attribute.is_null()).then_some(attribute)
}

impl<'m> Val<'m> {
    pub(super) fn new(raw: LLVMValueRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw, PhantomData))
    }

    pub(super) fn raw(self) -> LLVMValueRef {
        self.0
    }

    fn kind(self) -> Kind {
        call!(core::LLVMGetValueKind(self.0))
    }

    fn when<T>(self, kind: Kind, get: impl FnOnce() -> T) -> Option<T> {
        (self.kind() == kind).then(get)
    }

    fn when_instruction<T>(self, opcode: Opcode, get: impl FnOnce() -> T) -> Option<T> {
        (self.kind() == Kind::LLVMInstructionValueKind && self.opcode() == Some(opcode)).then(get)
    }

    pub fn ty(self) -> Ty<'m> {
        Ty::new(call!(core::LLVMTypeOf(self.0)))
    }

    /// The name, which is empty if it is not UTF-8.
    pub fn name(self) -> &'m str {
        text(bytes(|length| call!(core::LLVMGetValueName2(self.0, length))))
    }

    pub fn users(self) -> impl Iterator<Item = Self> {
        let present = |at: llvm_sys::prelude::LLVMUseRef| (!at.is_null()).then_some(at);
        let uses =
            std::iter::successors(present(call!(core::LLVMGetFirstUse(self.0))), move |&at| {
                present(call!(core::LLVMGetNextUse(at)))
            });
        uses.filter_map(|at| Self::new(call!(core::LLVMGetUser(at))))
    }

    pub fn operand_count(self) -> usize {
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

/// Constants and globals.
impl<'m> Val<'m> {
    pub fn is_constant(self) -> bool {
        call!(core::LLVMIsConstant(self.0)) != 0
    }

    /// Undef or poison.
    pub fn is_undefined(self) -> bool {
        call!(core::LLVMIsUndef(self.0)) != 0
    }

    pub fn is_zero(self) -> bool {
        call!(core::LLVMIsNull(self.0)) != 0
    }

    /// A scalar integer of up to 64 bits, sign-extended.
    pub fn as_int(self) -> Option<i64> {
        self.ty().int_width().filter(|&width| width <= 64)?;
        self.when(Kind::LLVMConstantIntValueKind, || call!(core::LLVMConstIntGetSExtValue(self.0)))
    }

    /// The bits of a scalar float, which a conversion to double could change for a NaN.
    pub fn float_bits(self, width: u32) -> Option<i64> {
        let context = call!(core::LLVMGetTypeContext(self.ty().raw()));
        let int = call!(core::LLVMIntTypeInContext(context, width));
        let is_scalar = self.ty().as_vector().is_none();
        Self::new(self.when(Kind::LLVMConstantFPValueKind, || {
            is_scalar.then(|| call!(core::LLVMConstBitCast(self.0, int)))
        })??)?
        .as_int()
    }

    /// A part of a constant aggregate or vector.
    pub fn part(self, index: usize) -> Option<Self> {
        self.is_constant()
            .then(|| Self::new(call!(core::LLVMGetAggregateElement(self.0, index as u32))))?
    }

    /// The text of `c"...\00"`.
    pub fn as_c_string(self) -> Option<&'m str> {
        self.when(Kind::LLVMConstantDataArrayValueKind, || {
            call!(core::LLVMIsConstantString(self.0)) != 0
        })?
        .then_some(())?;
        str::from_utf8(
            bytes(|length| call!(core::LLVMGetAsString(self.0, length))).strip_suffix(b"\0")?,
        )
        .ok()
    }

    /// The type that a global variable holds.
    pub fn held_type(self) -> Option<Ty<'m>> {
        self.when(Kind::LLVMGlobalVariableValueKind, || {
            Ty::new(call!(core::LLVMGlobalGetValueType(self.0)))
        })
    }

    pub fn initializer(self) -> Option<Self> {
        self.when(Kind::LLVMGlobalVariableValueKind, || {
            Self::new(call!(core::LLVMGetInitializer(self.0)))
        })?
    }

    pub fn is_read_only(self) -> bool {
        self.when(Kind::LLVMGlobalVariableValueKind, || {
            call!(core::LLVMIsGlobalConstant(self.0)) != 0
        }) == Some(true)
    }
}

/// Functions and blocks.
impl<'m> Val<'m> {
    pub fn is_function(self) -> bool {
        self.kind() == Kind::LLVMFunctionValueKind
    }

    /// Whether LLVM knows this function, and has verified the calls to it.
    pub fn is_intrinsic(self) -> bool {
        self.is_function() && call!(core::LLVMGetIntrinsicID(self.0)) != 0
    }

    pub fn blocks(self) -> impl Iterator<Item = Self> {
        let present =
            |block: llvm_sys::prelude::LLVMBasicBlockRef| (!block.is_null()).then_some(block);
        let first = self
            .when(Kind::LLVMFunctionValueKind, || call!(core::LLVMGetFirstBasicBlock(self.0)))
            .and_then(present);
        let blocks = std::iter::successors(first, move |&block| {
            present(call!(core::LLVMGetNextBasicBlock(block)))
        });
        blocks.filter_map(|block| Self::new(call!(core::LLVMBasicBlockAsValue(block))))
    }

    pub fn instructions(self) -> impl Iterator<Item = Self> {
        let block =
            self.when(Kind::LLVMBasicBlockValueKind, || call!(core::LLVMValueAsBasicBlock(self.0)));
        let first = block.and_then(|block| Self::new(call!(core::LLVMGetFirstInstruction(block))));
        std::iter::successors(first, |it| Self::new(call!(core::LLVMGetNextInstruction(it.0))))
    }

    pub fn parameters(self) -> impl Iterator<Item = Self> {
        let first = self
            .when(Kind::LLVMFunctionValueKind, || Self::new(call!(core::LLVMGetFirstParam(self.0))))
            .flatten();
        std::iter::successors(first, |it| Self::new(call!(core::LLVMGetNextParam(it.0))))
    }

    pub fn return_type(self) -> Option<Ty<'m>> {
        let signature =
            self.when(Kind::LLVMFunctionValueKind, || call!(core::LLVMGlobalGetValueType(self.0)))?;
        Some(Ty::new(call!(core::LLVMGetReturnType(signature))))
    }

    /// The value of a function's `"name"="value"`.
    pub fn attribute(self, name: &str) -> Option<&'m str> {
        let (key, length) = (name.as_ptr().cast(), name.len() as u32);
        let get = || {
            call!(core::LLVMGetStringAttributeAtIndex(
                self.0,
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
        let get =
            || call!(core::LLVMGetEnumAttributeAtIndex(self.0, LLVMAttributeFunctionIndex, kind));
        self.when(Kind::LLVMFunctionValueKind, get).and_then(present).is_some()
    }

    /// The type in a parameter's `byval`.
    pub fn by_value(self, parameter: usize) -> Option<Ty<'m>> {
        let kind = attribute_kind("byval");
        let get = || call!(core::LLVMGetEnumAttributeAtIndex(self.0, parameter as u32 + 1, kind));
        let attribute = present(self.when(Kind::LLVMFunctionValueKind, get)?)?;
        Some(Ty::new(call!(core::LLVMGetTypeAttributeValue(attribute))))
    }
}

/// Instructions.
impl<'m> Val<'m> {
    pub fn successors(self) -> impl Iterator<Item = Self> {
        let is_terminator = self.kind() == Kind::LLVMInstructionValueKind
            && !call!(core::LLVMIsATerminatorInst(self.0)).is_null();
        let blocks = (0..if is_terminator { call!(core::LLVMGetNumSuccessors(self.0)) } else { 0 })
            .map(move |index| call!(core::LLVMGetSuccessor(self.0, index)));
        blocks.filter_map(|block| Self::new(call!(core::LLVMBasicBlockAsValue(block))))
    }

    /// The value of each case of a switch.
    pub fn cases(self) -> impl Iterator<Item = Self> {
        let count =
            self.when_instruction(Opcode::LLVMSwitch, || call!(core::LLVMGetNumSuccessors(self.0)));
        (1..count.unwrap_or(0))
            .filter_map(move |index| Self::new(call!(core::LLVMGetSwitchCaseValue(self.0, index))))
    }

    /// The predecessors of a phi, in the order of its operands.
    pub fn incoming(self) -> impl Iterator<Item = Self> {
        let count =
            self.when_instruction(Opcode::LLVMPHI, || call!(core::LLVMCountIncoming(self.0)));
        let blocks = (0..count.unwrap_or(0))
            .map(move |index| call!(core::LLVMGetIncomingBlock(self.0, index)));
        blocks.filter_map(|block| Self::new(call!(core::LLVMBasicBlockAsValue(block))))
    }

    /// The type that an alloca holds, or that a GEP steps through.
    pub fn source_type(self) -> Option<Ty<'m>> {
        match self.opcode()? {
            Opcode::LLVMAlloca => Some(Ty::new(call!(core::LLVMGetAllocatedType(self.0)))),
            Opcode::LLVMGetElementPtr => {
                Some(Ty::new(call!(core::LLVMGetGEPSourceElementType(self.0))))
            }
            _ => None,
        }
    }

    /// A comparison's predicate, by LLVM's numbers.
    pub fn predicate(self) -> Option<u32> {
        (self.when_instruction(Opcode::LLVMICmp, || {
            call!(core::LLVMGetICmpPredicate(self.0)) as u32
        }))
        .or_else(|| {
            self.when_instruction(Opcode::LLVMFCmp, || {
                call!(core::LLVMGetFCmpPredicate(self.0)) as u32
            })
        })
    }

    pub fn atomic_op(self) -> Option<AtomicOp> {
        self.when_instruction(Opcode::LLVMAtomicRMW, || call!(core::LLVMGetAtomicRMWBinOp(self.0)))
    }

    /// A shuffle's lanes, with -1 for poison.
    pub fn mask(self) -> Vec<i64> {
        let count = self.when_instruction(Opcode::LLVMShuffleVector, || {
            call!(core::LLVMGetNumMaskElements(self.0))
        });
        (0..count.unwrap_or(0))
            .map(|lane| call!(core::LLVMGetMaskValue(self.0, lane)).into())
            .collect()
    }

    /// The path of an extractvalue or an insertvalue.
    pub fn indices(self) -> &'m [u32] {
        if !matches!(self.opcode(), Some(Opcode::LLVMExtractValue | Opcode::LLVMInsertValue)) {
            return &[];
        }
        let (indices, count) =
            (call!(core::LLVMGetIndices(self.0)), call!(core::LLVMGetNumIndices(self.0)));
        // SAFETY: the instruction owns this many indices.
        unsafe { std::slice::from_raw_parts(indices, count as usize) }
    }

    /// Whether a float instruction may be fused with its neighbours.
    pub fn may_fuse(self) -> bool {
        let has_flags = call!(core::LLVMCanValueUseFastMathFlags(self.0)) != 0;
        !has_flags
            || call!(core::LLVMGetFastMathFlags(self.0))
                & (LLVMFastMathAllowContract | LLVMFastMathAllowReassoc)
                != 0
    }

    /// Whether this is a `getelementptr inbounds`.
    pub fn is_in_bounds(self) -> bool {
        let flag = || call!(core::LLVMIsInBounds(self.0)) != 0;
        self.opcode() == Some(Opcode::LLVMGetElementPtr) && flag()
    }

    /// Whether a trunc drops only zeros.
    pub fn drops_only_zeros(self) -> bool {
        self.when_instruction(Opcode::LLVMTrunc, || call!(core::LLVMGetNUW(self.0)) != 0)
            == Some(true)
    }

    /// The callee and the arguments of a call.
    pub fn as_call(self) -> Option<(Self, Vec<Self>)> {
        let count =
            self.when_instruction(Opcode::LLVMCall, || call!(core::LLVMGetNumArgOperands(self.0)))?;
        Some((
            self.operand(self.operand_count() - 1),
            self.operands().take(count as usize).collect(),
        ))
    }

    /// The bytes that a call's result is known to point to.
    pub fn dereferenceable(self) -> Option<u64> {
        let kind = attribute_kind("dereferenceable");
        let get =
            || call!(core::LLVMGetCallSiteEnumAttribute(self.0, LLVMAttributeReturnIndex, kind));
        present(self.when_instruction(Opcode::LLVMCall, get)?)
            .map(|it| call!(core::LLVMGetEnumAttributeValue(it)))
    }

    /// The file, line and column from debug information.
    pub fn source_position(self) -> Option<(&'m [u8], u32, u32)> {
        let line = self
            .when(Kind::LLVMInstructionValueKind, || call!(core::LLVMGetDebugLocLine(self.0)))
            .filter(|&line| line != 0)?;
        Some((
            bytes(|length| call!(core::LLVMGetDebugLocFilename(self.0, length))),
            line,
            call!(core::LLVMGetDebugLocColumn(self.0)),
        ))
    }
}

/// Metadata.
impl<'m> Val<'m> {
    /// The node `!name` of an instruction or a global variable.
    pub fn metadata(self, name: &str) -> Option<Self> {
        let context = call!(core::LLVMGetTypeContext(self.ty().raw()));
        let kind =
            call!(core::LLVMGetMDKindIDInContext(context, name.as_ptr().cast(), name.len() as u32));
        if self.held_type().is_none() {
            return self.when(Kind::LLVMInstructionValueKind, || {
                Self::new(call!(core::LLVMGetMetadata(self.0, kind)))
            })?;
        }
        let mut count = 0;
        let entries = call!(core::LLVMGlobalCopyAllMetadata(self.0, &mut count));
        let index = (0..count as u32)
            .find(|&index| call!(core::LLVMValueMetadataEntriesGetKind(entries, index)) == kind);
        let node =
            index.map(|index| call!(core::LLVMValueMetadataEntriesGetMetadata(entries, index)));
        call!(core::LLVMDisposeValueMetadataEntries(entries));
        Self::new(call!(core::LLVMMetadataAsValue(context, node?)))
    }

    /// The operands of a node, with `None` for `null`.
    pub fn items(self) -> Vec<Option<Self>> {
        if call!(core::LLVMIsAMDNode(self.0)).is_null() {
            return Vec::new();
        }
        let mut items =
            vec![ptr::null_mut(); call!(core::LLVMGetMDNodeNumOperands(self.0)) as usize];
        call!(core::LLVMGetMDNodeOperands(self.0, items.as_mut_ptr()));
        items.into_iter().map(Self::new).collect()
    }

    pub fn item(self, index: usize) -> Option<Self> {
        *self.items().get(index)?
    }

    pub fn as_metadata_text(self) -> &'m str {
        text(bytes(|length| call!(core::LLVMGetMDString(self.0, length))))
    }
}
