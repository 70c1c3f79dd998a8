//! What each kind of instruction has besides its operands.

use llvm_sys::{LLVMAttributeReturnIndex, LLVMFastMathAllowContract, LLVMFastMathAllowReassoc};

use super::{AtomicOp, Kind, Opcode, Ty, Val, attribute_kind, bytes, call, present};

impl<'m> Val<'m> {
    fn when_instruction<T>(self, opcode: Opcode, get: impl FnOnce() -> T) -> Option<T> {
        (self.kind() == Kind::LLVMInstructionValueKind && self.opcode() == Some(opcode)).then(get)
    }

    pub fn successors(self) -> impl Iterator<Item = Self> {
        let is_terminator = self.kind() == Kind::LLVMInstructionValueKind
            && !call!(core::LLVMIsATerminatorInst(self.raw())).is_null();
        let blocks =
            (0..if is_terminator { call!(core::LLVMGetNumSuccessors(self.raw())) } else { 0 })
                .map(move |index| call!(core::LLVMGetSuccessor(self.raw(), index)));
        blocks.filter_map(Self::block)
    }

    /// The value of each case of a switch.
    pub fn cases(self) -> impl Iterator<Item = Self> {
        let count = self
            .when_instruction(Opcode::LLVMSwitch, || call!(core::LLVMGetNumSuccessors(self.raw())));
        (1..count.unwrap_or(0)).filter_map(move |index| {
            Self::new(call!(core::LLVMGetSwitchCaseValue(self.raw(), index)))
        })
    }

    /// The predecessors of a phi, in the order of its operands.
    pub fn incoming(self) -> impl Iterator<Item = Self> {
        let count =
            self.when_instruction(Opcode::LLVMPHI, || call!(core::LLVMCountIncoming(self.raw())));
        let blocks = (0..count.unwrap_or(0))
            .map(move |index| call!(core::LLVMGetIncomingBlock(self.raw(), index)));
        blocks.filter_map(Self::block)
    }

    /// The type that an alloca holds, or that a GEP steps through.
    pub fn source_type(self) -> Option<Ty<'m>> {
        match self.opcode()? {
            Opcode::LLVMAlloca => Some(Ty::new(call!(core::LLVMGetAllocatedType(self.raw())))),
            Opcode::LLVMGetElementPtr => {
                Some(Ty::new(call!(core::LLVMGetGEPSourceElementType(self.raw()))))
            }
            _ => None,
        }
    }

    /// A comparison's predicate, by LLVM's numbers.
    pub fn predicate(self) -> Option<u32> {
        (self.when_instruction(Opcode::LLVMICmp, || {
            call!(core::LLVMGetICmpPredicate(self.raw())) as u32
        }))
        .or_else(|| {
            self.when_instruction(Opcode::LLVMFCmp, || {
                call!(core::LLVMGetFCmpPredicate(self.raw())) as u32
            })
        })
    }

    pub fn atomic_op(self) -> Option<AtomicOp> {
        self.when_instruction(Opcode::LLVMAtomicRMW, || {
            call!(core::LLVMGetAtomicRMWBinOp(self.raw()))
        })
    }

    /// A shuffle's lanes, with -1 for poison.
    pub fn mask(self) -> Vec<i64> {
        let count = self.when_instruction(Opcode::LLVMShuffleVector, || {
            call!(core::LLVMGetNumMaskElements(self.raw()))
        });
        (0..count.unwrap_or(0))
            .map(|lane| call!(core::LLVMGetMaskValue(self.raw(), lane)).into())
            .collect()
    }

    /// The path of an extractvalue or an insertvalue.
    pub fn indices(self) -> &'m [u32] {
        if !matches!(self.opcode(), Some(Opcode::LLVMExtractValue | Opcode::LLVMInsertValue)) {
            return &[];
        }
        let (indices, count) =
            (call!(core::LLVMGetIndices(self.raw())), call!(core::LLVMGetNumIndices(self.raw())));
        // SAFETY: the instruction owns this many indices.
        unsafe { std::slice::from_raw_parts(indices, count as usize) }
    }

    /// Whether a float instruction may be fused with its neighbours.
    pub fn may_fuse(self) -> bool {
        let has_flags = self.kind() == Kind::LLVMInstructionValueKind
            && call!(core::LLVMCanValueUseFastMathFlags(self.raw())) != 0;
        !has_flags
            || call!(core::LLVMGetFastMathFlags(self.raw()))
                & (LLVMFastMathAllowContract | LLVMFastMathAllowReassoc)
                != 0
    }

    /// Whether this is a `getelementptr inbounds`.
    pub fn is_in_bounds(self) -> bool {
        let flag = || call!(core::LLVMIsInBounds(self.raw())) != 0;
        self.opcode() == Some(Opcode::LLVMGetElementPtr) && flag()
    }

    /// Whether a trunc drops only zeros.
    pub fn drops_only_zeros(self) -> bool {
        self.when_instruction(Opcode::LLVMTrunc, || call!(core::LLVMGetNUW(self.raw())) != 0)
            == Some(true)
    }

    /// The callee and the arguments of a call.
    pub fn as_call(self) -> Option<(Self, Vec<Self>)> {
        let count = self.when_instruction(Opcode::LLVMCall, || {
            call!(core::LLVMGetNumArgOperands(self.raw()))
        })?;
        Some((
            self.operand(self.operand_count() - 1),
            self.operands().take(count as usize).collect(),
        ))
    }

    /// Whether a call has the type of the function that it calls. The verifier asks that only of
    /// intrinsics.
    pub fn fits_callee(self) -> bool {
        let signature = self.when_instruction(Opcode::LLVMCall, || {
            call!(core::LLVMGetCalledFunctionType(self.raw()))
        });
        signature.is_some_and(|called| {
            self.operand(self.operand_count() - 1).signature() == Some(called)
        })
    }

    /// The bytes that a call's result is known to point to.
    pub fn dereferenceable(self) -> Option<u64> {
        let kind = attribute_kind("dereferenceable");
        let get = || {
            call!(core::LLVMGetCallSiteEnumAttribute(self.raw(), LLVMAttributeReturnIndex, kind))
        };
        present(self.when_instruction(Opcode::LLVMCall, get)?)
            .map(|it| call!(core::LLVMGetEnumAttributeValue(it)))
    }

    /// The file, line and column from debug information.
    pub fn source_position(self) -> Option<(&'m [u8], u32, u32)> {
        let line = self
            .when(Kind::LLVMInstructionValueKind, || call!(core::LLVMGetDebugLocLine(self.raw())))
            .filter(|&line| line != 0)?;
        Some((
            bytes(|length| call!(core::LLVMGetDebugLocFilename(self.raw(), length))),
            line,
            call!(core::LLVMGetDebugLocColumn(self.raw())),
        ))
    }
}
