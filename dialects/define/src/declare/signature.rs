//! The operands and results of a declared op, and the types that follow from one another.

use std::marker::PhantomData;

use crate::{Context, List, Named, Param, Type, TypeView, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Maybe,
    Many,
}

/// A field of zero or one value.
pub struct Maybe<T>(PhantomData<T>);

/// A field of any number of values.
pub struct Many<T>(PhantomData<T>);

/// An operand or result field: a [`TypeView`], or a [`Maybe`] or [`Many`] of one.
pub trait Field<'c> {
    const ARITY: Arity;
    type Constraint: TypeView<'c>;
    /// `T`, `Option<T>` or a list of `T`.
    type Of<T>;

    /// `None` if the count is wrong.
    fn gather<T>(items: impl Iterator<Item = T>) -> Option<Self::Of<T>>;
}

impl<'c, V: TypeView<'c>> Field<'c> for V {
    const ARITY: Arity = Arity::One;
    type Constraint = V;
    type Of<T> = T;

    fn gather<T>(items: impl Iterator<Item = T>) -> Option<T> {
        Maybe::<V>::gather(items)?
    }
}

impl<'c, V: TypeView<'c>> Field<'c> for Maybe<V> {
    const ARITY: Arity = Arity::Maybe;
    type Constraint = V;
    type Of<T> = Option<T>;

    fn gather<T>(mut items: impl Iterator<Item = T>) -> Option<Option<T>> {
        let first = items.next();
        items.next().is_none().then_some(first)
    }
}

impl<'c, V: TypeView<'c>> Field<'c> for Many<V> {
    const ARITY: Arity = Arity::Many;
    type Constraint = V;
    type Of<T> = List<T>;

    fn gather<T>(items: impl Iterator<Item = T>) -> Option<List<T>> {
        Some(items.collect())
    }
}

/// A [`Field`] with its type erased.
#[doc(hidden)]
pub struct FieldDef {
    pub name: &'static str,
    pub docs: &'static str,
    pub arity: Arity,
    pub summary: &'static str,
}

impl FieldDef {
    pub fn new<'c, F: Field<'c>>(name: &'static str, docs: &'static str) -> Self {
        Self { name, docs, arity: F::ARITY, summary: F::Constraint::SUMMARY }
    }

    pub(crate) fn row(&self, kind: &str) -> [String; 4] {
        let count = ["", "optional: ", "any number, each "][self.arity as usize];
        [self.name.into(), kind.into(), format!("{count}{}", self.summary), self.docs.into()]
    }
}

/// The types of one field, as far as they are known.
#[derive(Clone, Default)]
pub(crate) struct Slot<'c> {
    pub count: usize,
    pub types: Option<List<Type<'c>>>,
}

impl<'c> Slot<'c> {
    pub fn of_types(types: impl IntoIterator<Item = Type<'c>>) -> Self {
        let types = List::from_iter(types);
        Self { count: types.len(), types: Some(types) }
    }

    pub fn of_values(values: impl IntoIterator<Item = Value<'c>>) -> Self {
        Self::of_types(values.into_iter().map(Value::ty))
    }
}

/// Checks the types that are known and fills in the others, one field after another. The same run
/// serves the builder, the parser and the verifier.
#[doc(hidden)]
pub struct Signature<'a, 'c> {
    pub context: Context<'c>,
    pub(crate) attributes: &'a [Named<'c>],
    pub(crate) slots: std::slice::IterMut<'a, Slot<'c>>,
}

impl<'c> Signature<'_, 'c> {
    pub fn attribute<T: Param<'c>>(&self, name: &str) -> Result<T, String> {
        let found = self.attributes.iter().find(|named| named.name() == name);
        T::from_attribute(found.map(|named| named.value))
            .ok_or_else(|| format!("needs `{name}` to be {}", T::summary()))
    }

    pub fn field<F: Field<'c>>(
        &mut self,
        name: &str,
        derived: Option<Type<'c>>,
    ) -> Result<F::Of<F::Constraint>, String> {
        let slot = self.slots.next().expect("each field has a slot");
        let types = match &mut slot.types {
            Some(types) => types,
            unknown => {
                let each =
                    (0..slot.count).map(|_| derived.or_else(|| F::Constraint::only(self.context)));
                unknown.insert(
                    each.collect::<Option<_>>()
                        .ok_or_else(|| format!("needs the type of `{name}`"))?,
                )
            }
        };
        let mut views = List::new();
        for &ty in &*types {
            if let Some(derived) = derived.filter(|&derived| derived != ty) {
                return Err(format!("needs `{name}` to be {derived}, not {ty}"));
            }
            views.push(ty.cast().ok_or_else(|| {
                format!("needs `{name}` to be {}, not {ty}", F::Constraint::SUMMARY)
            })?);
        }
        let count = views.len();
        F::gather(views.into_iter())
            .filter(|_| count == slot.count)
            .ok_or_else(|| format!("has the wrong number of values or types for `{name}`"))
    }
}
