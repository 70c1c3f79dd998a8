//! Attributes, and the builtin ones that shaders use.

use std::hash::BuildHasher;

use melior::ir::AttributeLike;
use rustc_hash::FxBuildHasher;

use super::recent::{Key, recall};
use crate::{
    Context, List, Param, Signedness, Type,
    ffi::{self, call, display_through_melior, handle},
};

handle! {
    /// Any attribute.
    Attribute(MlirAttribute) as melior::ir::Attribute<'c>
}
display_through_melior!(Attribute);

/// An entry of a dictionary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Named<'c> {
    key: Attribute<'c>,
    pub value: Attribute<'c>,
}

impl<'c> Named<'c> {
    pub fn new(name: &str, value: Attribute<'c>) -> Self {
        Self { key: Attribute::string(value.context(), name), value }
    }

    /// The same name with another value, which saves looking the name up.
    pub fn with(self, value: Attribute<'c>) -> Self {
        Self { value, ..self }
    }

    #[inline]
    pub fn is(self, name: &str) -> bool {
        self.key.string_bytes() == name.as_bytes()
    }

    /// The name, which is empty if it is not UTF-8.
    pub fn name(self) -> &'c str {
        self.key.as_str().unwrap_or_default()
    }
}

impl<'c> Attribute<'c> {
    pub fn unit(context: Context<'c>) -> Self {
        Self::wrap(call!(mlirUnitAttrGet(context.raw())))
    }

    /// The integer or float of type `ty` that has the low bits of `bits`.
    pub fn number(ty: Type<'c>, bits: u64) -> Self {
        let ptr = recall(ty.context(), Key::Number(ty.raw().ptr, bits), || {
            assert!(ty.width().is_some() || ty.is_index(), "{ty} is not a number");
            call!(shaleNumberGet(ty.raw(), bits)).ptr
        });
        Self::wrap(ffi::MlirAttribute { ptr })
    }

    /// The float of type `ty` that is nearest to `value`.
    pub fn float(ty: Type<'c>, value: f64) -> Self {
        assert!(ty.is_float(), "{ty} is not a float");
        Self::wrap(call!(mlirFloatAttrDoubleGet(ty.context().raw(), ty.raw(), value)))
    }

    /// A vector constant. One element stands for all.
    pub fn elements(ty: Type<'c>, elements: &[Self]) -> Self {
        let fits = ty.as_vector().is_some_and(|(lanes, scalar)| {
            [1, lanes].contains(&elements.len())
                && elements.iter().all(|it| it.ty() == Some(scalar))
        });
        assert!(fits, "{elements:?} is not a {ty}");
        Self::wrap(call!(mlirDenseElementsAttrGet(
            ty.raw(),
            elements.len() as isize,
            elements.as_ptr().cast()
        )))
    }

    /// `scalar` in each lane of `ty`, which is a scalar or a vector.
    pub fn splat(ty: Type<'c>, scalar: Self) -> Self {
        if ty.as_vector().is_some() { Self::elements(ty, &[scalar]) } else { scalar }
    }

    pub fn string(context: Context<'c>, text: &(impl AsRef<[u8]> + ?Sized)) -> Self {
        Self::string_of_bytes(context, text.as_ref())
    }

    fn string_of_bytes(context: Context<'c>, text: &[u8]) -> Self {
        let ask = || call!(mlirStringAttrGet(context.raw(), ffi::text(text)));
        let ptr = recall(context, Key::String(FxBuildHasher.hash_one(text)), || ask().ptr);
        let recent = Self::wrap(ffi::MlirAttribute { ptr });
        if recent.string_bytes() == text { recent } else { Self::wrap(ask()) }
    }

    fn string_bytes(self) -> &'c [u8] {
        // SAFETY: the callers know that it is a string, and those live as long as their context.
        unsafe { ffi::bytes(ffi::mlirStringAttrGetValue(self.raw())) }
    }

    pub fn of_type(ty: Type<'c>) -> Self {
        Self::wrap(call!(mlirTypeAttrGet(ty.raw())))
    }

    pub fn array(context: Context<'c>, items: &[Self]) -> Self {
        Self::wrap(call!(mlirArrayAttrGet(
            context.raw(),
            items.len() as isize,
            items.as_ptr().cast()
        )))
    }

    pub fn dictionary(context: Context<'c>, entries: &[Named<'c>]) -> Self {
        Self::wrap(call!(shaleDictionaryGet(context.raw(), ffi::slice(entries))))
    }

    pub fn i32s(context: Context<'c>, items: &[i32]) -> Self {
        Self::wrap(call!(mlirDenseI32ArrayGet(context.raw(), items.len() as isize, items.as_ptr())))
    }

    pub fn i64s(context: Context<'c>, items: &[i64]) -> Self {
        Self::wrap(call!(mlirDenseI64ArrayGet(context.raw(), items.len() as isize, items.as_ptr())))
    }

    pub fn context(self) -> Context<'c> {
        Context::wrap(call!(mlirAttributeGetContext(self.raw())))
    }

    pub fn cast<T: Param<'c>>(self) -> Option<T> {
        T::from_attribute(Some(self))
    }

    /// The type of a number or a vector constant.
    pub fn ty(self) -> Option<Type<'c>> {
        Some(Type::from(self.melior().r#type())).filter(|ty| !ty.is_none())
    }

    pub fn is_unit(self) -> bool {
        self.melior().is_unit()
    }

    /// The bits of an integer or a float, if they fit.
    pub fn as_bits(self) -> Option<u64> {
        let mut bits = 0;
        call!(shaleNumberBits(self.raw(), &mut bits)).then_some(bits)
    }

    /// An integer's value, which is sign-extended unless it is unsigned or a bool.
    pub fn as_int(self) -> Option<i64> {
        let (bits, ty) = (self.as_bits()?, self.ty().filter(|ty| !ty.is_float())?);
        let plain = ty.is_bool() || ty.signedness() == Some(Signedness::Unsigned);
        let spare = if plain { 0 } else { 64_u32.saturating_sub(ty.width().unwrap_or(64)).min(63) };
        Some((bits << spare) as i64 >> spare)
    }

    pub fn as_float(self) -> Option<f64> {
        self.melior().is_float().then(|| call!(mlirFloatAttrGetValueDouble(self.raw())))
    }

    /// The lanes of a vector constant.
    pub fn as_elements(self) -> Option<List<Self>> {
        let (lanes, _) = self.melior().is_dense_elements().then(|| self.ty()?.as_vector())??;
        Some((0..lanes).map(|lane| Self::wrap(call!(shaleElement(self.raw(), lane)))).collect())
    }

    pub fn as_bytes(self) -> Option<&'c [u8]> {
        self.melior().is_string().then(|| self.string_bytes())
    }

    pub fn as_str(self) -> Option<&'c str> {
        str::from_utf8(self.as_bytes()?).ok()
    }

    pub fn as_type(self) -> Option<Type<'c>> {
        self.melior().is_type().then(|| Type::wrap(call!(mlirTypeAttrGetValue(self.raw()))))
    }

    pub fn as_array(self) -> Option<&'c [Self]> {
        self.items_if(self.melior().is_array())
    }

    pub fn as_dictionary(self) -> Option<&'c [Named<'c>]> {
        self.items_if(self.melior().is_dictionary())
    }

    pub fn as_i32s(self) -> Option<&'c [i32]> {
        self.items_if(call!(mlirAttributeIsADenseI32Array(self.raw())))
    }

    pub fn as_i64s(self) -> Option<&'c [i64]> {
        self.items_if(call!(mlirAttributeIsADenseI64Array(self.raw())))
    }

    fn items_if<T>(self, holds_t: bool) -> Option<&'c [T]> {
        // SAFETY: the callers pair each kind with its item type, and attributes never change.
        holds_t.then(|| unsafe { ffi::items(ffi::shaleAttributeItems(self.raw())) })
    }
}

impl<'c> From<melior::ir::Attribute<'c>> for Attribute<'c> {
    fn from(attribute: melior::ir::Attribute<'c>) -> Self {
        Self::wrap(attribute.to_raw())
    }
}
