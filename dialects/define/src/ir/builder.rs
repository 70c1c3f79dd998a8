//! Creating ops.

use std::cell::Cell;

use crate::{
    Attribute, Block, Context, Dialect, Edge, Float, List, Location, Named, Op, OpDef, Param, Type,
    Value,
    ffi::{self, call},
    rewrite::NO_LISTENER,
};

/// The attribute that counts the operands of each edge of a declared op.
pub(crate) const EDGE_SIZES: &str = "successorOperandSizes";

/// What an op is made of.
#[derive(Clone, Debug, Default)]
pub struct OpParts<'c> {
    pub operands: List<Value<'c>>,
    pub results: List<Type<'c>>,
    pub attributes: List<Named<'c>>,
    pub successors: List<Block<'c>>,
    /// How many empty regions to make.
    pub regions: usize,
}

impl<'c> OpParts<'c> {
    pub fn new(
        operands: impl IntoIterator<Item = Value<'c>>,
        results: impl IntoIterator<Item = Type<'c>>,
    ) -> Self {
        Self {
            operands: operands.into_iter().collect(),
            results: results.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn with(mut self, name: &str, value: Attribute<'c>) -> Self {
        self.set(name, value);
        self
    }

    pub fn set(&mut self, name: &str, value: Attribute<'c>) {
        self.attributes.push(Named::new(name, value));
    }

    /// Adds an attribute from a Rust value, unless that is `None` or `false`.
    pub fn set_param(&mut self, context: Context<'c>, name: &str, value: impl Param<'c>) {
        self.attributes.extend(value.to_attribute(context).map(|value| Named::new(name, value)));
    }

    /// Adds all the edges of a declared op. Their operands must come last.
    pub fn set_edges(&mut self, edges: &[Edge<'c>]) {
        self.successors.extend(edges.iter().map(|edge| edge.block));
        let before = self.operands.len();
        self.operands.extend(edges.iter().flat_map(|edge| edge.arguments.iter().copied()));
        if let Some(first) = self.operands.get(before) {
            let sizes: List<i32> = edges.iter().map(|edge| edge.arguments.len() as i32).collect();
            self.set(EDGE_SIZES, Attribute::i32s(first.ty().context(), &sizes));
        }
    }

    pub(crate) fn raw(&self) -> ffi::ShaleOpParts {
        ffi::ShaleOpParts {
            operands: ffi::slice(&self.operands),
            results: ffi::slice(&self.results),
            attributes: ffi::slice(&self.attributes),
            successors: ffi::slice(&self.successors),
            regions: self.regions,
        }
    }
}

/// Creates ops at an insertion point. Its methods take `&self`, so that calls can nest.
pub struct Builder<'c> {
    context: Context<'c>,
    location: Cell<Location<'c>>,
    /// A block, and the op to insert before unless it is the block's end.
    point: Cell<Option<(Block<'c>, Option<Op<'c>>)>>,
    pub(crate) listener: Cell<ffi::MlirRewriterBase>,
}

impl<'c> Builder<'c> {
    /// A builder that has no insertion point yet.
    pub fn new(location: Location<'c>) -> Self {
        Self {
            context: location.context(),
            location: location.into(),
            point: None.into(),
            listener: NO_LISTENER.into(),
        }
    }

    pub fn at_end(block: Block<'c>, location: Location<'c>) -> Self {
        let builder = Self::new(location);
        builder.move_to_end(block);
        builder
    }

    pub fn at_start(block: Block<'c>, location: Location<'c>) -> Self {
        let builder = Self::new(location);
        builder.point.set(Some((block, block.first())));
        builder
    }

    /// A builder just before `op`, with its location.
    pub fn before(op: Op<'c>) -> Self {
        let builder = Self::new(op.location());
        builder.move_before(op);
        builder
    }

    /// A builder just after `op`, with its location.
    pub fn after(op: Op<'c>) -> Self {
        let builder = Self::new(op.location());
        builder.point.set(op.block().map(|block| (block, op.next())));
        builder
    }

    pub fn move_to_end(&self, block: Block<'c>) {
        self.point.set(Some((block, None)));
    }

    pub fn move_before(&self, op: Op<'c>) {
        self.point.set(op.block().map(|block| (block, Some(op))));
    }

    pub fn context(&self) -> Context<'c> {
        self.context
    }

    pub fn block(&self) -> Option<Block<'c>> {
        self.point.get().map(|(block, _)| block)
    }

    pub fn location(&self) -> Location<'c> {
        self.location.get()
    }

    pub fn set_location(&self, location: Location<'c>) {
        self.location.set(location);
    }

    pub fn int(&self, width: u32) -> Type<'c> {
        Type::int(self.context, width)
    }

    pub fn float(&self, format: Float) -> Type<'c> {
        Type::float(self.context, format)
    }

    /// Creates an op from its definition, and registers it on first use.
    pub fn create(&self, definition: &'static OpDef, parts: &OpParts<'c>) -> Op<'c> {
        self.create_registered(definition.register(self.context), parts)
    }

    /// Creates an op of any known dialect by its name.
    #[track_caller]
    pub fn create_named(&self, name: &str, parts: &OpParts<'c>) -> Op<'c> {
        let registered = Dialect::find_op(self.context, name);
        self.create_registered(
            registered.unwrap_or_else(|| panic!("no dialect has the op {name}")),
            parts,
        )
    }

    fn create_registered(
        &self,
        name: std::ptr::NonNull<ffi::ShaleOpName>,
        parts: &OpParts<'c>,
    ) -> Op<'c> {
        self.insert(Op::wrap(call!(shaleOpCreate(
            name.as_ptr(),
            self.location().raw(),
            &parts.raw()
        ))))
    }

    /// Inserts a deep copy of `op`, which has the same operands and successors.
    pub fn copy(&self, op: Op<'c>) -> Op<'c> {
        self.insert(Op::wrap(call!(mlirOperationClone(op.raw()))))
    }

    /// Moves `op` to the insertion point.
    pub fn insert(&self, op: Op<'c>) -> Op<'c> {
        if let Some((block, before)) = self.point.get().filter(|&(_, before)| before != Some(op)) {
            assert!(
                before.is_none_or(|before| before.block() == Some(block)),
                "the insertion point has moved"
            );
            call!(shaleOpInsert(
                op.raw(),
                block.raw(),
                Op::raw_or_null(before),
                self.listener.get()
            ));
        }
        op
    }
}

impl crate::Located for Builder<'_> {
    fn position(&self) -> Option<crate::Position> {
        self.location().position().or_else(|| self.block()?.parent()?.position())
    }
}
