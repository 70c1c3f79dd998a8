//! An op as [`crate::op!`] describes it: how it is built, taken apart and verified.

use std::{ops::Range, sync::OnceLock};

use super::{format::Format, signature::Slot};
use crate::{
    Arity, Attribute, Behavior, Builder, Context, Edge, FieldDef, Folded, List, Located, Named, Op,
    OpDef, OpParser, OpParts, OpPrinter, ParamDef, Parsed, Reference, Result, Signature, Symbols,
    Traits, Type, Value, ensure,
};

/// Counts the values of each operand field, if more than one field can vary.
pub(super) const SEGMENTS: &str = "operandSegmentSizes";

type Fold = for<'c> fn(Op<'c>, &[Option<Attribute<'c>>]) -> Option<Folded<'c>>;

/// The methods of a declaration that MLIR calls.
#[doc(hidden)]
#[derive(Default)]
pub struct Hooks {
    pub verify: Option<fn(Op) -> Result<()>>,
    pub verify_regions: Option<fn(Op) -> Result<()>>,
    pub verify_symbols: Option<for<'c> fn(Op<'c>, &Symbols<'c>) -> Result<()>>,
    pub fold: Option<Fold>,
    pub effects: Option<fn(Op) -> Option<Traits>>,
}

#[doc(hidden)]
pub struct Schema {
    pub docs: &'static str,
    pub operands: Vec<FieldDef>,
    pub results: Vec<FieldDef>,
    pub attributes: Vec<ParamDef>,
    pub regions: Vec<&'static str>,
    /// Only the last may be [`Arity::Many`].
    pub successors: Vec<(&'static str, Arity)>,
    pub syntax: &'static str,
    pub format: OnceLock<Format>,
    pub derive: fn(&mut Signature) -> Result<(), String>,
    pub hooks: Hooks,
}

/// Shares `total` values out among `fields`, of which at most one varies.
fn share(fields: &[FieldDef], total: usize) -> Option<List<usize>> {
    let fixed = fields.iter().filter(|field| field.arity == Arity::One).count();
    let spare = total.checked_sub(fixed).filter(|&spare| spare == 0 || fixed < fields.len())?;
    Some(fields.iter().map(|field| if field.arity == Arity::One { 1 } else { spare }).collect())
}

fn range(sizes: Option<List<usize>>, field: usize) -> Range<usize> {
    let sizes = sizes.expect("the op has the values that it declares");
    let start = sizes[..field].iter().sum();
    start..start + sizes[field]
}

impl Schema {
    pub fn into_definition(self, name: &'static str, traits: Traits) -> OpDef {
        let implied = [
            (!self.successors.is_empty(), Traits::BRANCH | Traits::TERMINATOR),
            (self.hooks.fold.is_some(), Traits::FOLDS),
            (self.hooks.verify_symbols.is_some(), Traits::SYMBOL_USER),
            (self.attributes.iter().any(|it| it.name == "sym_name"), Traits::SYMBOL),
        ];
        let implied = implied.into_iter().filter_map(|(holds, traits)| holds.then_some(traits));
        OpDef { name, traits: traits | implied.collect(), behavior: Box::new(self) }
    }

    pub fn of(definition: &'static OpDef) -> &'static Self {
        definition.behavior_as().expect("the op is declared with op!")
    }

    pub(super) fn is_segmented(&self) -> bool {
        self.operands.iter().filter(|field| field.arity != Arity::One).count() > 1
    }

    fn operand_sizes(&self, op: Op) -> Option<List<usize>> {
        let passed: usize =
            (0..op.successor_count()).map(|edge| op.edge_operands(edge).len()).sum();
        let total = op.operand_count() - passed;
        if !self.is_segmented() {
            return share(&self.operands, total);
        }
        let sizes = op.attribute(SEGMENTS)?.as_i32s()?.iter().map(|&size| size.try_into().ok());
        let sizes: List<usize> = sizes.collect::<Option<_>>()?;
        (sizes.len() == self.operands.len() && sizes.iter().sum::<usize>() == total)
            .then_some(sizes)
    }

    pub fn operand_values<'c>(
        &self,
        op: Op<'c>,
        field: usize,
    ) -> impl Iterator<Item = Value<'c>> + use<'c> {
        range(self.operand_sizes(op), field).map(move |index| op.operand(index))
    }

    pub fn result_values<'c>(
        &self,
        op: Op<'c>,
        field: usize,
    ) -> impl Iterator<Item = Value<'c>> + use<'c> {
        range(share(&self.results, op.result_count()), field).map(move |index| op.result(index))
    }

    pub(super) fn complete<'c>(
        &self,
        context: Context<'c>,
        attributes: &[Named<'c>],
        slots: &mut [Slot<'c>],
    ) -> Result<(), String> {
        (self.derive)(&mut Signature { context, attributes, slots: slots.iter_mut() })
    }

    /// Adds what the slots say to `parts`: the result types, and the sizes of the operand fields.
    pub(super) fn record<'c>(
        &self,
        context: Context<'c>,
        slots: &[Slot<'c>],
        parts: &mut OpParts<'c>,
    ) {
        let (operands, results) = slots.split_at(self.operands.len());
        parts.results.extend(results.iter().flat_map(|slot| slot.types.iter().flatten().copied()));
        if self.is_segmented() {
            let sizes: List<i32> = operands.iter().map(|slot| slot.count as i32).collect();
            parts.set(SEGMENTS, Attribute::i32s(context, &sizes));
        }
    }

    fn verify_fields(&self, op: Op) -> Result<()> {
        let wrong = |count: usize, what: &str| op.error(format!("cannot have {count} {what}"));
        let operands =
            self.operand_sizes(op).ok_or_else(|| wrong(op.operand_count(), "operands"))?;
        let results = share(&self.results, op.result_count())
            .ok_or_else(|| wrong(op.result_count(), "results"))?;
        ensure!(
            op.region_count() == self.regions.len(),
            op,
            "must have {} regions",
            self.regions.len()
        );
        let fixed = self.successors.iter().filter(|(_, arity)| *arity == Arity::One).count();
        let most = if fixed < self.successors.len() { usize::MAX } else { fixed };
        ensure!(
            (fixed..=most).contains(&op.successor_count()),
            op,
            "cannot have {} successors",
            op.successor_count()
        );

        let (mut inputs, mut outputs) = (op.operands(), op.results());
        let mut slots: List<_> =
            operands.iter().map(|&size| Slot::of_values(inputs.by_ref().take(size))).collect();
        slots.extend(results.iter().map(|&size| Slot::of_values(outputs.by_ref().take(size))));
        self.complete(op.context(), op.attributes(), &mut slots).map_err(|why| op.error(why))
    }

    /// Builds an op whose attributes are in `parts`. A result without types has a derived one.
    #[track_caller]
    pub fn build<'c>(
        definition: &'static OpDef,
        builder: &Builder<'c>,
        mut parts: OpParts<'c>,
        operands: &[&[Value<'c>]],
        results: &[Option<&[Type<'c>]>],
        edges: &[Edge<'c>],
    ) -> Op<'c> {
        let schema = Self::of(definition);
        let result = |types: &Option<&[Type<'c>]>| {
            types.map_or(Slot { count: 1, types: None }, |it| Slot::of_types(it.iter().copied()))
        };
        let operand = |values: &&[Value<'c>]| Slot::of_values(values.iter().copied());
        let mut slots: List<_> =
            operands.iter().map(operand).chain(results.iter().map(result)).collect();
        if results.contains(&None)
            && let Err(why) = schema.complete(builder.context(), &parts.attributes, &mut slots)
        {
            panic!("{} {why}", definition.name);
        }
        parts.operands.extend(operands.iter().copied().flatten().copied());
        schema.record(builder.context(), &slots, &mut parts);
        parts.set_edges(edges);
        parts.regions = schema.regions.len();
        builder.create(definition, &parts)
    }
}

impl Behavior for Schema {
    fn parse(&self, parser: &mut OpParser) -> Parsed<()> {
        super::syntax::parse(self, parser)
    }

    fn print(&self, op: Op, printer: &OpPrinter) {
        super::syntax::print(self, op, printer);
    }

    fn verify(&self, op: Op) -> Result<()> {
        op.check_shape(|op| Self::of(op.definition().expect("it is declared")).verify_fields(op))?;
        self.hooks.verify.map_or(Ok(()), |verify| verify(op))
    }

    fn verify_regions(&self, op: Op) -> Result<()> {
        self.hooks.verify_regions.map_or(Ok(()), |verify| verify(op))
    }

    fn verify_symbols<'c>(&self, op: Op<'c>, symbols: &Symbols<'c>) -> Result<()> {
        self.hooks.verify_symbols.map_or(Ok(()), |verify| verify(op, symbols))
    }

    fn fold<'c>(&self, op: Op<'c>, constants: &[Option<Attribute<'c>>]) -> Option<Folded<'c>> {
        self.hooks.fold?(op, constants)
    }

    fn effects(&self, op: Op) -> Option<Traits> {
        self.hooks.effects?(op)
    }

    fn reference(&self) -> Reference {
        let plain =
            |name: &str, kind: &str| [name.into(), kind.into(), String::new(), String::new()];
        let fields = (self.operands.iter().map(|it| it.row("operand")))
            .chain(self.attributes.iter().map(|it| it.row("attribute")))
            .chain(self.results.iter().map(|it| it.row("result")))
            .chain(self.regions.iter().map(|name| plain(name, "region")))
            .chain(self.successors.iter().map(|(name, _)| plain(name, "successor")));
        Reference {
            docs: self.docs.to_owned(),
            syntax: self.syntax.to_owned(),
            fields: fields.collect(),
        }
    }
}
