//! Locals, statics and groupshared variables.
//!
//! DXIL has only flat arrays of scalars. So a variable is split into one array for each scalar
//! member, and its arrays, matrices and vectors become one index into each of those.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shale_define::{
    Attribute, Builder, Result, Rewrite, SymbolName, Type, Value, bail, decline, ensure,
};
use shale_dxil as dxil;
use shale_hlsl::{self as hlsl, Space};

use super::{
    Lowering, Rules, Scalars,
    emit::Emit,
    places::Place,
    values::{numbers, scalar_count},
};

/// Where something lies in a variable.
#[derive(Clone)]
pub struct Cells<'c> {
    ty: Type<'c>,
    /// One for each of `ty`'s [`columns`].
    arrays: Rc<[Value<'c>]>,
    /// Which `ty` this is of all those in the arrays: the sum of each index times its factor.
    terms: Vec<(Value<'c>, u32)>,
}

/// For a struct, the first column of each member, and then the number of columns.
pub type MemberStarts<'c> = FxHashMap<Type<'c>, Vec<usize>>;

pub fn add(rules: &mut Rules) {
    rules.add(local).add(variable);
}

/// The arrays that a `ty` is split into: the scalar of each, and how many of them one `ty` has.
fn columns(ty: Type) -> Vec<(Type, u32)> {
    match hlsl::as_sequence(ty) {
        Some((length, element)) => columns(element)
            .into_iter()
            .map(|(scalar, count)| (scalar, count * length as u32))
            .collect(),
        None if ty.is::<hlsl::Struct>() => hlsl::parts(ty).flat_map(columns).collect(),
        None => vec![(ty, 1)],
    }
}

/// For each scalar of a `ty` in order, its column and its place in that.
fn cells(ty: Type) -> Vec<(usize, u32)> {
    if let Some((length, element)) = hlsl::as_sequence(ty) {
        let (inner, columns) = (cells(element), columns(element));
        let of_element = |index| inner.iter().map(move |&(column, at)| (column, index, at));
        let all = (0..length as u32).flat_map(of_element);
        return all.map(|(column, index, at)| (column, index * columns[column].1 + at)).collect();
    } else if !ty.is::<hlsl::Struct>() {
        return vec![(0, 0)];
    }
    let (mut all, mut first) = (Vec::new(), 0);
    for member in hlsl::parts(ty) {
        all.extend(cells(member).into_iter().map(|(column, at)| (first + column, at)));
        first += columns(member).len();
    }
    all
}

fn memories<'c>(ty: Type<'c>, groupshared: bool, cx: &Lowering<'c>) -> Result<Vec<Type<'c>>> {
    ensure!(scalar_count(ty) <= 1 << 28, cx, "{ty} is too large for a variable");
    let memory = |(scalar, count): (Type<'c>, u32)| {
        ensure!(scalar.width().is_some(), cx, "a DXIL variable cannot hold {scalar}");
        Ok(*dxil::Memory::new(
            cx.context(),
            cx.stored_type(scalar),
            (count > 1).then_some(count),
            groupshared,
        ))
    };
    columns(ty).into_iter().map(memory).collect()
}

fn local<'c>(op: hlsl::Local<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    if hlsl::holds_reference(op.ty()) {
        return cx.point(op, Place::Nowhere);
    }
    // Anywhere but in the first block, an alloca would take more memory each time that it runs.
    let entry = cx.block().and_then(|it| it.region().entry()).filter(|&it| Some(it) != cx.block());
    let hoisted = entry.map(|entry| Builder::at_start(entry, cx.location()));
    let builder = hoisted.as_ref().unwrap_or(cx);
    let arrays = memories(op.ty(), false, cx)?
        .into_iter()
        .map(|ty| dxil::Alloca::build(builder, ty).memory())
        .collect();
    cx.point(op, Place::Variable(Cells { ty: op.ty(), arrays, terms: Vec::new() }))
}

fn variable<'c>(op: hlsl::Variable<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let Some(global) = cx.source.get::<hlsl::Global>(op.global()) else {
        return decline("its global is not declared");
    };
    if hlsl::holds_reference(global.ty()) {
        return cx.point(op, Place::Nowhere);
    }
    if !cx.globals.contains_key(&op.global()) {
        let declared = declare(global, cx)?;
        cx.globals.insert(op.global(), declared);
    }
    let address =
        |it: &dxil::Global<'c>| dxil::Variable::build(cx, it.sym_name().0, it.ty()).memory();
    let arrays = cx.globals[&op.global()].iter().map(address).collect();
    cx.point(op, Place::Variable(Cells { ty: global.ty(), arrays, terms: Vec::new() }))
}

fn declare<'c>(global: hlsl::Global<'c>, cx: &mut Lowering<'c>) -> Result<Vec<dxil::Global<'c>>> {
    let (context, space, ty) = (cx.context(), global.space(), global.ty());
    if !matches!(space, Space::Static | Space::Constant | Space::GroupShared) {
        bail!(
            global.location(),
            "{} is a stage's {space}, which has no DXIL lowering",
            global.symbol()
        );
    }
    let memories = memories(ty, space == Space::GroupShared, cx)?;
    let mut initial = vec![global.initial(); memories.len()];
    if let Some(value) = global.initial().filter(|it| !it.is_unit()) {
        let mut lists = vec![Vec::new(); memories.len()];
        for (number, (column, _)) in numbers(value, ty, cx)?.into_iter().zip(cells(ty)) {
            let stored = number.ty().map(|ty| cx.stored_type(ty)).zip(number.as_bits());
            lists[column].extend(stored.map(|(ty, bits)| Attribute::number(ty, bits)));
        }
        initial = lists.iter().map(|list| Some(Attribute::array(context, list))).collect();
    }
    let builder = Builder::before(*cx.target);
    builder.set_location(global.location());
    let declare = |(index, (ty, initial))| {
        let symbol = match index {
            0 => global.symbol(),
            _ => cx.source.fresh(context, &format!("{}.{index}", global.symbol().name())),
        };
        dxil::Global::build(&builder, SymbolName(symbol), ty, space == Space::Constant, initial)
    };
    Ok(memories.into_iter().zip(initial).enumerate().map(declare).collect())
}

impl<'c> Cells<'c> {
    pub fn member(self, index: usize, starts: &mut MemberStarts<'c>) -> Self {
        let starts = starts.entry(self.ty).or_insert_with(|| {
            let ends = hlsl::parts(self.ty).scan(0, |end, member| {
                *end += columns(member).len();
                Some(*end)
            });
            [0].into_iter().chain(ends).collect()
        });
        let ty = hlsl::part(self.ty, index).expect("the op is verified");
        Self { ty, arrays: self.arrays[starts[index]..starts[index + 1]].into(), ..self }
    }

    pub fn element(self, index: Value<'c>) -> Self {
        let (length, ty) = hlsl::as_sequence(self.ty).expect("the op is verified");
        let outer = self.terms.into_iter().map(|(value, factor)| (value, factor * length as u32));
        Self { ty, arrays: self.arrays, terms: outer.chain([(index, 1)]).collect() }
    }

    /// The array of each scalar, and its index unless that array is a lone scalar.
    fn addresses(&self, e: &Emit<'c>) -> Vec<(Value<'c>, Option<Value<'c>>)> {
        let starts = columns(self.ty).into_iter().map(|(_, count)| {
            e.sum(
                &Vec::from_iter(self.terms.iter().map(|&(value, factor)| (value, factor * count))),
                0,
            )
        });
        let starts = Vec::from_iter(starts);
        let address = |(column, at): (usize, u32)| {
            let array = self.arrays[column];
            let length = array.ty().cast().and_then(dxil::Memory::length);
            (array, length.map(|_| e.sum(&[(starts[column], 1)], at)))
        };
        cells(self.ty).into_iter().map(address).collect()
    }

    pub fn read(&self, e: &Emit<'c>) -> Scalars<'c> {
        let each = self.addresses(e).into_iter();
        each.map(|(array, index)| dxil::Load::build(e, array, index).value()).collect()
    }

    pub fn write(&self, e: &Emit<'c>, scalars: &[Value<'c>]) {
        for ((array, index), &value) in self.addresses(e).into_iter().zip(scalars) {
            dxil::Store::build(e, array, value, index);
        }
    }

    /// Without a kind it is a compare-exchange.
    pub fn atomic(
        &self,
        e: &Emit<'c>,
        kind: Option<dxil::AtomicKind>,
        values: &[Value<'c>],
    ) -> Value<'c> {
        let (array, index) = self.addresses(e)[0];
        match kind {
            Some(kind) => dxil::Atomic::build(e, array, values[0], index, kind).before(),
            None => dxil::CompareExchange::build(e, array, values[0], values[1], index).before(),
        }
    }
}
