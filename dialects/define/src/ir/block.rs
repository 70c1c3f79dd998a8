//! Blocks and regions.

use melior::ir::{BlockLike, ValueLike};

use crate::{
    Location, Op, Type, Value,
    ffi::{call, handle},
};

handle! {
    /// A list of ops, with arguments.
    #[derive(Debug)]
    Block(MlirBlock) as melior::ir::BlockRef<'c, 'c>
}

handle! {
    /// A list of blocks that an op owns.
    #[derive(Debug)]
    Region(MlirRegion) as melior::ir::RegionRef<'c, 'c>
}

/// Walks a linked list, and looks ahead so that the current item can be erased or moved.
pub(super) fn chain<T: Copy>(
    first: Option<T>,
    next: fn(T) -> Option<T>,
) -> impl Iterator<Item = T> {
    std::iter::successors(first, move |&item| next(item))
}

impl<'c> Block<'c> {
    pub fn argument_count(self) -> usize {
        self.melior().argument_count()
    }

    #[track_caller]
    pub fn argument(self, index: usize) -> Value<'c> {
        assert!(index < self.argument_count(), "the block has no argument {index}");
        Value::wrap(call!(mlirBlockGetArgument(self.raw(), index as isize)))
    }

    pub fn arguments(self) -> impl ExactSizeIterator<Item = Value<'c>> + DoubleEndedIterator {
        (0..self.argument_count()).map(move |index| self.argument(index))
    }

    pub fn add_argument(self, ty: Type<'c>, location: Location<'c>) -> Value<'c> {
        Value::wrap(self.melior().add_argument(ty.melior(), location.melior()).to_raw())
    }

    /// Frees an unused argument. The branches to this block are the caller's to update.
    #[track_caller]
    pub fn remove_argument(self, index: usize) {
        assert!(!self.argument(index).is_used(), "argument {index} is still used");
        call!(mlirBlockEraseArgument(self.raw(), index as u32));
    }

    pub fn first(self) -> Option<Op<'c>> {
        Op::maybe(call!(mlirBlockGetFirstOperation(self.raw())))
    }

    /// The last op, which is the terminator if there is one.
    pub fn last(self) -> Option<Op<'c>> {
        Op::maybe(call!(shaleBlockLast(self.raw())))
    }

    /// The ops in order. The current one may be erased or moved.
    pub fn ops(self) -> impl Iterator<Item = Op<'c>> {
        chain(self.first(), Op::next)
    }

    pub fn successors(self) -> impl Iterator<Item = Self> {
        self.last().into_iter().flat_map(Op::successors)
    }

    pub fn next(self) -> Option<Self> {
        Self::maybe(call!(mlirBlockGetNextInRegion(self.raw())))
    }

    pub fn region(self) -> Region<'c> {
        Region::wrap(call!(mlirBlockGetParentRegion(self.raw())))
    }

    pub fn parent(self) -> Option<Op<'c>> {
        Op::maybe(call!(mlirBlockGetParentOperation(self.raw())))
    }

    /// Adds an empty block after this one.
    pub fn add_next(self) -> Self {
        let block = detached();
        call!(mlirRegionInsertOwnedBlockAfter(self.region().raw(), self.raw(), block.raw()));
        block
    }

    /// Moves `first` and the ops that follow it to the end of this block.
    pub fn take_from(self, first: Op<'c>) {
        assert!(
            first.block().is_some_and(|block| block != self),
            "the ops must come from another block"
        );
        call!(shaleBlockSplice(self.raw(), first.raw()));
    }

    pub fn move_to_end(self, region: Region<'c>) {
        call!(mlirBlockDetach(self.raw()));
        call!(mlirRegionAppendOwnedBlock(region.raw(), self.raw()));
    }

    /// Removes the block and its ops, which are freed like [`Op::erase`]'s.
    pub fn erase(self) {
        let Some(parent) = self.parent() else { return };
        call!(shaleBlockUnlink(self.raw()));
        self.move_to_end(super::erased::region(parent.location()));
    }
}

fn detached<'c>() -> Block<'c> {
    Block::wrap(call!(mlirBlockCreate(0, std::ptr::null(), std::ptr::null())))
}

impl<'c> Region<'c> {
    pub fn entry(self) -> Option<Block<'c>> {
        Block::maybe(call!(mlirRegionGetFirstBlock(self.raw())))
    }

    /// The blocks in order. The current one may be erased.
    pub fn blocks(self) -> impl Iterator<Item = Block<'c>> {
        chain(self.entry(), Block::next)
    }

    /// The ops of all blocks, without those nested in them.
    pub fn ops(self) -> impl Iterator<Item = Op<'c>> {
        self.blocks().flat_map(Block::ops)
    }

    /// Adds an empty block at the end.
    pub fn add_block(self) -> Block<'c> {
        let block = detached();
        call!(mlirRegionAppendOwnedBlock(self.raw(), block.raw()));
        block
    }
}
