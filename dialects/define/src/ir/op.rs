//! Ops of any dialect.

use std::ops::Range;

use melior::ir::operation::OperationLike;

use crate::{
    Attribute, Block, Context, Diagnostic, List, Located, Location, Named, OpDef, OpView, Param,
    Position, Region, Result, Severity, Value,
    ffi::{self, call, display_through_melior, handle},
};

handle! {
    /// Any op. [`Op::cast`] gives a typed view.
    Op(MlirOperation) as melior::ir::OperationRef<'c, 'c>
}
display_through_melior!(Op);

/// A successor, with the values for its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge<'c> {
    pub block: Block<'c>,
    pub arguments: List<Value<'c>>,
}

impl<'c> Edge<'c> {
    pub fn new(block: Block<'c>, arguments: impl IntoIterator<Item = Value<'c>>) -> Self {
        Self { block, arguments: arguments.into_iter().collect() }
    }
}

impl<'c> From<Block<'c>> for Edge<'c> {
    fn from(block: Block<'c>) -> Self {
        Self::new(block, [])
    }
}

/// Declares the count, the item and the iterator of one of an op's lists.
macro_rules! list {
    ($item:ident: $count:ident, $one:ident, $all:ident, $get:ident) => {
        pub fn $count(self) -> usize {
            self.melior().$count()
        }

        #[track_caller]
        pub fn $one(self, index: usize) -> $item<'c> {
            assert!(index < self.$count(), "{} has no {} {index}", self.name(), stringify!($one));
            $item::wrap(call!($get(self.raw(), index as isize)))
        }

        pub fn $all(
            self,
        ) -> impl ExactSizeIterator<Item = $item<'c>> + DoubleEndedIterator + Clone {
            (0..self.$count()).map(move |index| self.$one(index))
        }
    };
}

impl<'c> Op<'c> {
    list!(Value: operand_count, operand, operands, mlirOperationGetOperand);
    list!(Value: result_count, result, results, mlirOperationGetResult);
    list!(Region: region_count, region, regions, mlirOperationGetRegion);
    list!(Block: successor_count, successor, successors, mlirOperationGetSuccessor);

    /// The name with its dialect, which is empty if it is not UTF-8.
    pub fn name(self) -> &'c str {
        str::from_utf8(self.name_bytes()).unwrap_or_default()
    }

    #[inline]
    pub fn is_named(self, name: &str) -> bool {
        self.name_bytes() == name.as_bytes()
    }

    pub fn name_bytes(self) -> &'c [u8] {
        // SAFETY: identifiers live as long as their context.
        unsafe { ffi::bytes(ffi::shaleOpText(self.raw())) }
    }

    /// The definition, if the op's dialect is declared in Rust.
    pub fn definition(self) -> Option<&'static OpDef> {
        // SAFETY: the binding gives back the `&'static OpDef` that was registered, or null.
        unsafe { ffi::shaleOpDef(self.raw()).cast::<OpDef>().as_ref() }
    }

    pub fn cast<T: OpView<'c>>(self) -> Option<T> {
        T::of(self)
    }

    pub fn is<T: OpView<'c>>(self) -> bool {
        T::of(self).is_some()
    }

    pub fn context(self) -> Context<'c> {
        Context::wrap(call!(mlirOperationGetContext(self.raw())))
    }

    pub fn location(self) -> Location<'c> {
        Location::wrap(self.melior().location().to_raw())
    }

    pub fn set_location(self, location: Location<'c>) {
        call!(mlirOperationSetLocation(self.raw(), location.raw()));
    }

    #[track_caller]
    pub fn set_operand(self, index: usize, value: Value<'c>) {
        assert!(index < self.operand_count(), "{} has no operand {index}", self.name());
        call!(mlirOperationSetOperand(self.raw(), index as isize, value.raw()));
    }

    pub fn set_operands(self, values: &[Value<'c>]) {
        call!(mlirOperationSetOperands(self.raw(), values.len() as isize, values.as_ptr().cast()));
    }

    /// The first block of the first region.
    #[track_caller]
    pub fn body(self) -> Block<'c> {
        self.region(0).entry().expect("the op has an empty region")
    }

    pub fn attribute(self, name: &str) -> Option<Attribute<'c>> {
        Attribute::maybe(call!(mlirOperationGetAttributeByName(self.raw(), ffi::text(name))))
    }

    /// An attribute as a Rust value.
    pub fn get<T: Param<'c>>(self, name: &str) -> Option<T> {
        T::from_attribute(self.attribute(name))
    }

    /// Sets an attribute from a Rust value. `None` and `false` remove it.
    pub fn set(self, name: &str, value: impl Param<'c>) {
        match value.to_attribute(self.context()) {
            Some(value) => {
                call!(mlirOperationSetAttributeByName(self.raw(), ffi::text(name), value.raw()))
            }
            // MLIR would copy the others to find that out.
            None if self.attribute(name).is_none() => {}
            None => _ = call!(mlirOperationRemoveAttributeByName(self.raw(), ffi::text(name))),
        }
    }

    /// The attributes by name, with a stock op's properties among them.
    pub fn attributes(self) -> &'c [Named<'c>] {
        // SAFETY: these are the entries of a dictionary, which lives as long as its context.
        unsafe { ffi::items(ffi::shaleOpAttributes(self.raw())) }
    }

    /// Whether both ops have the same name and attributes.
    pub fn is_alike(self, other: Self) -> bool {
        call!(shaleOpIsAlike(self.raw(), other.raw()))
    }

    /// The same for ops that are alike. Unlike [`Self::attributes`], it builds nothing for a stock op.
    pub fn attributes_hash(self) -> usize {
        call!(shaleOpAttributesHash(self.raw()))
    }

    /// Which operands go to the arguments of a successor.
    #[track_caller]
    pub fn edge_operands(self, edge: usize) -> Range<usize> {
        let (_, mut start, mut length) = (self.successor(edge), 0, 0);
        // Most branches pass nothing, and asking the interface would build an attribute to say so.
        if self.definition().is_some() && self.attribute(crate::EDGE_SIZES).is_none() {
            return 0..0;
        }
        call!(shaleEdgeOperands(self.raw(), edge as u32, &mut start, &mut length));
        start as usize..(start + length) as usize
    }

    pub fn edge(self, edge: usize) -> Edge<'c> {
        Edge::new(self.successor(edge), self.edge_operands(edge).map(|index| self.operand(index)))
    }

    pub fn edges(self) -> impl ExactSizeIterator<Item = Edge<'c>> {
        (0..self.successor_count()).map(move |edge| self.edge(edge))
    }

    #[track_caller]
    pub fn set_edge(self, index: usize, edge: &Edge<'c>) {
        if self.successor(index) != edge.block {
            call!(mlirOperationSetSuccessor(self.raw(), index as isize, edge.block.raw()));
        }
        if !(edge.arguments.is_empty() && self.edge_operands(index).is_empty()) {
            call!(shaleEdgeSetOperands(self.raw(), index as u32, ffi::slice(&edge.arguments)));
        }
    }

    /// The block that holds the op, unless it was erased.
    pub fn block(self) -> Option<Block<'c>> {
        Block::maybe(call!(mlirOperationGetBlock(self.raw())))
    }

    pub fn parent(self) -> Option<Self> {
        Self::maybe(call!(mlirOperationGetParentOperation(self.raw())))
    }

    pub fn next(self) -> Option<Self> {
        Self::maybe(call!(shaleOpNext(self.read_ahead().raw())))
    }

    /// Ops of one size are allocated in a row, so a walk will soon want what lies a little further on.
    pub(crate) fn read_ahead(self) -> Self {
        #[cfg(target_arch = "x86_64")]
        for distance in [1024, 1088, 1152] {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: this is only a hint, and never faults.
            unsafe {
                _mm_prefetch::<_MM_HINT_T0>(self.raw().ptr.cast::<i8>().wrapping_add(distance))
            };
        }
        self
    }

    pub fn previous(self) -> Option<Self> {
        self.block().and_then(|_| Self::maybe(call!(shaleOpPrevious(self.raw()))))
    }

    fn walk(self, visit: &mut impl FnMut(Self)) {
        for inner in self.regions().flat_map(Region::ops) {
            visit(inner);
            if inner.region_count() > 0 {
                inner.walk(visit);
            }
        }
    }

    /// The ops nested in this one, at any depth, each before its own.
    pub fn descendants(self) -> Vec<Self> {
        self.descendants_where(|_| true)
    }

    /// Some of [`Self::descendants`]. In a large module, that is faster than a second look at each.
    pub fn descendants_where(self, mut is_wanted: impl FnMut(Self) -> bool) -> Vec<Self> {
        let mut found = Vec::new();
        self.walk(&mut |op| found.extend(is_wanted(op).then_some(op)));
        found
    }

    /// Whether the op neither reads nor writes anything.
    pub fn is_pure(self) -> bool {
        call!(shaleOpIsPure(self.raw()))
    }

    /// Whether erasing the op would change nothing.
    pub fn is_dead(self) -> bool {
        !self.results().any(Value::is_used) && self.is_removable()
    }

    /// Whether the op would be dead if nothing used its results.
    pub fn is_removable(self) -> bool {
        call!(shaleOpIsDead(self.raw()))
    }

    pub fn verify(self) -> Result<()> {
        self.context().capture(|| self.melior().verify())
    }

    pub fn move_before(self, other: Self) {
        let block = other.block().expect("the other op is in a block");
        if self != other {
            call!(shaleOpInsert(self.raw(), block.raw(), other.raw(), crate::rewrite::NO_LISTENER));
        }
    }

    pub fn move_to_end(self, block: Block<'c>) {
        call!(shaleOpInsert(
            self.raw(),
            block.raw(),
            Self::raw_or_null(None),
            crate::rewrite::NO_LISTENER
        ));
    }

    /// Takes the op out of the IR. It is freed when the pass ends. In a pattern, use the rewriter.
    pub fn erase(self) {
        if self.block().is_some() {
            call!(shaleOpUnlink(self.raw()));
            super::erased::keep(self);
        }
    }

    /// Hands the uses of the op's only result to `value`, and erases the op.
    pub fn replace_with(self, value: Value<'c>) {
        self.result(0).replace_uses(value);
        self.erase();
    }
}

impl Located for Op<'_> {
    fn position(&self) -> Option<Position> {
        std::iter::successors(Some(*self), |op| op.parent()).find_map(|op| op.location().position())
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(
            Severity::Error,
            self.position(),
            format!("'{}' op {}", self.name(), message.into()),
        )
    }
}
