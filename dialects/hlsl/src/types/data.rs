//! Types of data. Scalars and vectors are MLIR's own.
//!
//! A type in memory may say what a value of it does not: that an integer is signed (`si32`, `ui32`)
//! or that a matrix is stored by rows. [`value_type`] drops both.

use shale_define::{List, Name, Symbol, Type, attribute, constraints, data_type};

use crate::{DevicePtr, is_reference};

attribute! {
    /// A member of a struct.
    pub struct Member = "hlsl.member" {
        parameters {
            name: Name<'c>,
            ty: Type<'c>,
            /// In bytes, from `packoffset` or `vk::offset`.
            offset: Option<u32>,
        }
        syntax "$name `:` $ty (`at` $offset)?"
    }
}

data_type! {
    /// An array of a fixed length.
    pub struct Array = "hlsl.array" {
        parameters { length: u32, element: Type<'c> }
        syntax "`<` $length `x` $element `>`"
    }

    fn verify() -> Result<(), String> {
        if length == 0 { Err("needs at least one element".into()) } else { Ok(()) }
    }

    /// A matrix, whose parts are its rows. In memory its columns are contiguous unless it is
    /// `row_major`.
    pub struct Matrix = "hlsl.matrix" {
        parameters { rows: u32, columns: u32, scalar: Type<'c>, row_major: bool }
        syntax "`<` $rows `x` $columns `x` $scalar $row_major `>`"
    }

    fn verify() -> Result<(), String> {
        let fits = [rows, columns].iter().all(|count| (1..=4).contains(count)) && scalar.width().is_some();
        if fits { Ok(()) } else { Err("needs 1 to 4 rows and columns of scalars".into()) }
    }

    /// Whether SPIR-V has a matrix type for it. Any other is an array of rows.
    pub fn is_native(self) -> bool {
        self.scalar().is_float() && self.rows().min(self.columns()) > 1
    }

    pub fn row(self) -> Type<'c> {
        vector_or_scalar(self.columns() as usize, self.scalar())
    }

    /// A struct. Its members get their offsets from the buffer that holds it.
    pub struct Struct = "hlsl.struct" {
        parameters { name: Name<'c>, members: Vec<Member<'c>> }
        syntax "`<` $name `(` $members `)` `>`"
    }

    fn verify() -> Result<(), String> {
        verify_extent(&members)
    }

    fn alias() -> Option<String> {
        Some(name.0.to_owned()).filter(|name| !name.is_empty())
    }

    pub fn member_count(self) -> usize {
        self.member_list().len()
    }

    pub fn member(self, index: usize) -> Option<Member<'c>> {
        self.member_list().get(index)?.cast()
    }

    fn member_list(self) -> &'c [shale_define::Attribute<'c>] {
        self.parameters()[1].and_then(|list| list.as_array()).unwrap_or_default()
    }

    /// The type that an `hlsl.declare` names. Only a device pointer can point to it, which is how a
    /// struct refers to itself.
    pub struct Declared = "hlsl.declared" {
        parameters { symbol: Symbol<'c> }
        syntax "`<` $symbol `>`"
    }
}

/// A few lines of aliases can spell a struct that no walk would finish.
fn verify_extent(members: &[Member]) -> Result<(), String> {
    const DEEPEST: u32 = 255;
    const MOST_MEMBERS: usize = 1 << 20;
    let (mut work, mut count) =
        (Vec::from_iter(members.iter().map(|it| (it.ty(), 1))), members.len());
    while let Some((ty, depth)) = work.pop() {
        if depth > DEEPEST || count > MOST_MEMBERS {
            return Err(format!(
                "is more than {DEEPEST} deep, or has more than {MOST_MEMBERS} members in all"
            ));
        } else if let Some(array) = ty.cast::<Array>() {
            work.push((array.element(), depth + 1));
        } else if let Some(inner) = ty.cast::<Struct>() {
            count += inner.member_count();
            work.extend(parts(*inner).map(|part| (part, depth + 1)));
        }
    }
    Ok(())
}

constraints! {
    Aggregate "an array, a matrix or a struct" where |ty| ty.is::<Array>() || ty.is::<Matrix>() || ty.is::<Struct>();
}

pub fn vector_or_scalar(lanes: usize, scalar: Type) -> Type {
    if lanes == 1 { scalar } else { Type::vector(lanes, scalar) }
}

/// The type of the value that memory of type `ty` holds.
pub fn value_type(ty: Type) -> Type {
    let signless = |scalar: Type<'_>| {
        scalar.signedness().is_none_or(|it| it == shale_define::Signedness::Signless)
    };
    if let Some(matrix) = ty.cast::<Matrix>() {
        return *Matrix::new(
            ty.context(),
            matrix.rows(),
            matrix.columns(),
            value_type(matrix.scalar()),
            false,
        );
    }
    match ty.scalar() {
        scalar if signless(scalar) => ty,
        scalar => ty.with_scalar(Type::int(ty.context(), scalar.width().unwrap_or(32))),
    }
}

/// The length and the element of a vector, an array or a matrix.
pub fn as_sequence(ty: Type) -> Option<(usize, Type)> {
    ty.as_vector()
        .or_else(|| ty.cast::<Array>().map(|array| (array.length() as usize, array.element())))
        .or_else(|| ty.cast::<Matrix>().map(|matrix| (matrix.rows() as usize, matrix.row())))
}

/// How many lanes, elements, rows or members `ty` has.
pub fn part_count(ty: Type) -> usize {
    as_sequence(ty).map_or_else(|| ty.cast().map_or(0, Struct::member_count), |(length, _)| length)
}

/// The type in memory of one lane, element, row or member.
pub fn part(ty: Type, index: usize) -> Option<Type> {
    match as_sequence(ty) {
        Some((length, element)) => (index < length).then_some(element),
        None => Some(ty.cast::<Struct>()?.member(index)?.ty()),
    }
}

pub fn parts<'c>(ty: Type<'c>) -> impl Iterator<Item = Type<'c>> {
    (0..part_count(ty)).filter_map(move |index| part(ty, index))
}

/// Whether `ty`, or a part of it at any depth, is `wanted`.
pub fn contains<'c>(ty: Type<'c>, wanted: fn(Type<'c>) -> bool) -> bool {
    let inner: List<_> =
        as_sequence(ty).map_or_else(|| parts(ty).collect(), |(_, element)| List::from([element]));
    wanted(ty) || inner.into_iter().any(|part| contains(part, wanted))
}

/// Whether `ty` is or holds something that cannot be a value at run time: see [`is_reference`].
pub fn holds_reference(ty: Type) -> bool {
    contains(ty, is_reference)
}

pub fn holds_device_pointer(ty: Type) -> bool {
    contains(ty, |ty| ty.is::<DevicePtr>())
}
