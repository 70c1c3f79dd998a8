//! Types, and the builtin ones that shaders use.

use melior::ir::{TypeLike, r#type::FunctionType};

use crate::{
    Context, List, TypeView,
    ffi::{call, display_through_melior, handle},
};

handle! {
    /// Any type.
    Type(MlirType) as melior::ir::Type<'c>
}
display_through_melior!(Type);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    Signless,
    Signed,
    Unsigned,
}

macro_rules! floats {
    ($($format:ident: $get:ident $is:ident,)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Float { $($format),* }

        impl<'c> Type<'c> {
            pub fn float(context: Context<'c>, format: Float) -> Self {
                Self::wrap(match format { $(Float::$format => call!($get(context.raw()))),* })
            }

            pub fn as_float(self) -> Option<Float> {
                $(if call!($is(self.raw())) { return Some(Float::$format); })*
                None
            }
        }
    };
}

floats! {
    F32: mlirF32TypeGet mlirTypeIsAF32,
    F16: mlirF16TypeGet mlirTypeIsAF16,
    F64: mlirF64TypeGet mlirTypeIsAF64,
    BF16: mlirBF16TypeGet mlirTypeIsABF16,
    F8E4M3FN: mlirFloat8E4M3FNTypeGet mlirTypeIsAFloat8E4M3FN,
    F8E5M2: mlirFloat8E5M2TypeGet mlirTypeIsAFloat8E5M2,
}

impl<'c> Type<'c> {
    /// A signless integer.
    pub fn int(context: Context<'c>, width: u32) -> Self {
        Self::integer(context, width, Signedness::Signless)
    }

    pub fn integer(context: Context<'c>, width: u32, signedness: Signedness) -> Self {
        Self::wrap(match signedness {
            Signedness::Signless => call!(mlirIntegerTypeGet(context.raw(), width)),
            Signedness::Signed => call!(mlirIntegerTypeSignedGet(context.raw(), width)),
            Signedness::Unsigned => call!(mlirIntegerTypeUnsignedGet(context.raw(), width)),
        })
    }

    pub fn index(context: Context<'c>) -> Self {
        Self::wrap(call!(mlirIndexTypeGet(context.raw())))
    }

    pub fn none(context: Context<'c>) -> Self {
        Self::wrap(call!(mlirNoneTypeGet(context.raw())))
    }

    pub fn vector(lanes: usize, scalar: Self) -> Self {
        Self::wrap(call!(mlirVectorTypeGet(1, &(lanes as i64), scalar.raw())))
    }

    pub fn function(context: Context<'c>, inputs: &[Self], results: &[Self]) -> Self {
        let part = |types: &[Self]| (types.len() as isize, types.as_ptr().cast());
        let (inputs, results) = (part(inputs), part(results));
        Self::wrap(call!(mlirFunctionTypeGet(
            context.raw(),
            inputs.0,
            inputs.1,
            results.0,
            results.1
        )))
    }

    pub fn context(self) -> Context<'c> {
        Context::wrap(call!(mlirTypeGetContext(self.raw())))
    }

    pub fn cast<T: TypeView<'c>>(self) -> Option<T> {
        T::of(self)
    }

    pub fn is<T: TypeView<'c>>(self) -> bool {
        T::of(self).is_some()
    }

    pub fn is_none(self) -> bool {
        self.melior().is_none()
    }

    pub fn is_index(self) -> bool {
        self.melior().is_index()
    }

    pub fn is_float(self) -> bool {
        self.melior().is_float()
    }

    pub fn is_integer(self) -> bool {
        self.melior().is_integer()
    }

    pub fn is_bool(self) -> bool {
        self.is_integer() && self.width() == Some(1)
    }

    /// The bits in an integer or a float.
    pub fn width(self) -> Option<u32> {
        if self.is_integer() {
            Some(call!(mlirIntegerTypeGetWidth(self.raw())))
        } else {
            self.is_float().then(|| call!(mlirFloatTypeGetWidth(self.raw())))
        }
    }

    /// The signedness of an integer.
    pub fn signedness(self) -> Option<Signedness> {
        self.is_integer().then(|| match () {
            () if call!(mlirIntegerTypeIsSignless(self.raw())) => Signedness::Signless,
            () if call!(mlirIntegerTypeIsSigned(self.raw())) => Signedness::Signed,
            () => Signedness::Unsigned,
        })
    }

    /// The lanes and the scalar of a vector that has one fixed dimension.
    pub fn as_vector(self) -> Option<(usize, Self)> {
        let mut lanes = 0;
        Self::maybe(call!(shaleVectorParts(self.raw(), &mut lanes))).map(|scalar| (lanes, scalar))
    }

    /// A vector's scalar, or else this type.
    pub fn scalar(self) -> Self {
        self.as_vector().map_or(self, |(_, scalar)| scalar)
    }

    /// A vector's length, or else 1.
    pub fn lanes(self) -> usize {
        self.as_vector().map_or(1, |(lanes, _)| lanes)
    }

    /// `scalar`, in this type's shape.
    pub fn with_scalar(self, scalar: Self) -> Self {
        self.as_vector().map_or(scalar, |(lanes, _)| Self::vector(lanes, scalar))
    }

    /// The inputs and the results of a function type.
    pub fn as_function(self) -> Option<(List<Self>, List<Self>)> {
        let function =
            self.melior().is_function().then(|| FunctionType::try_from(self.melior()))?.ok()?;
        let inputs = (0..function.input_count()).filter_map(|index| function.input(index).ok());
        let results = (0..function.result_count()).filter_map(|index| function.result(index).ok());
        Some((inputs.map(Self::from).collect(), results.map(Self::from).collect()))
    }
}

impl<'c> From<melior::ir::Type<'c>> for Type<'c> {
    fn from(ty: melior::ir::Type<'c>) -> Self {
        Self::wrap(ty.to_raw())
    }
}
