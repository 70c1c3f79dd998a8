//! Constructors and getters for the types that most code meets. [`TypeForm`] serves the rest.

use super::{TypeForm, opcode_of, parameter};
use crate::grammar::Opcode;
use crate::{Annotations, Operand, operands};
use shale_define::{Context, Symbol, Type, TypeView, view};
use spirv::{Decoration::ArrayStride, Dim, ImageFormat, StorageClass};

/// Declares a view of the types with one of some opcodes, for which a condition may have to hold.
macro_rules! type_view {
    ($(#[$meta:meta])* $name:ident $summary:literal: $opcodes:pat $(if |$ty:ident| $holds:expr)?) => {
        view!($(#[$meta])* pub $name(Type));

        impl<'c> TypeView<'c> for $name<'c> {
            const SUMMARY: &'static str = $summary;

            #[inline]
            fn of(ty: Type<'c>) -> Option<Self> {
                let holds = matches!(opcode_of(ty)?, $opcodes) $(&& { let $ty = ty; $holds })?;
                holds.then_some(Self(ty))
            }
        }

        impl<'c> From<$name<'c>> for Operand<'c> {
            fn from(view: $name<'c>) -> Self {
                Self::Type(view.0)
            }
        }

        impl<'c> From<$name<'c>> for Option<Type<'c>> {
            fn from(view: $name<'c>) -> Self {
                Some(view.0)
            }
        }
    };
}

fn word(ty: Type, index: usize) -> Option<u32> {
    parameter(ty, index)?.as_bits()?.try_into().ok()
}

fn inner(ty: Type, index: usize) -> Type {
    parameter(ty, index).and_then(|it| it.as_type()).expect("the type is verified")
}

fn with_stride<'c>(context: Context<'c>, mut form: TypeForm<'c>, stride: Option<u32>) -> Type<'c> {
    form.annotations = stride.map(|stride| (ArrayStride, stride)).into_iter().collect();
    form.build(context)
}

fn annotations(ty: Type) -> Annotations {
    TypeForm::of(ty).map_or_default(|form| form.annotations)
}

pub fn void_type(context: Context) -> Type {
    TypeForm::new(Opcode::TypeVoid, [0; 0]).build(context)
}

pub fn sampler_type(context: Context) -> Type {
    TypeForm::new(Opcode::TypeSampler, [0; 0]).build(context)
}

/// What a vector, a matrix or an array is made of.
pub fn element_type(ty: Type) -> Option<Type> {
    match opcode_of(ty) {
        None => Some(ty.as_vector()?.1),
        Some(
            Opcode::TypeVector | Opcode::TypeMatrix | Opcode::TypeArray | Opcode::TypeRuntimeArray,
        ) => parameter(ty, 0)?.as_type(),
        Some(_) => None,
    }
}

type_view! {
    /// A typed pointer into a storage class that [`spirv`] knows.
    PointerType "a pointer": Opcode::TypePointer if |ty| word(ty, 0).and_then(StorageClass::from_u32).is_some()
}

impl<'c> PointerType<'c> {
    pub fn new(class: StorageClass, pointee: impl Into<Type<'c>>) -> Self {
        Self::with_stride(class, pointee, None)
    }

    /// OpPtrAccessChain needs a stride on the type of its base.
    pub fn with_stride(
        class: StorageClass,
        pointee: impl Into<Type<'c>>,
        stride: Option<u32>,
    ) -> Self {
        let pointee = pointee.into();
        Self(with_stride(
            pointee.context(),
            TypeForm::new(Opcode::TypePointer, operands![class, pointee]),
            stride,
        ))
    }

    pub fn storage_class(self) -> StorageClass {
        word(self.0, 0).and_then(StorageClass::from_u32).expect("the view checks this")
    }

    pub fn pointee(self) -> Type<'c> {
        inner(self.0, 1)
    }

    pub fn stride(self) -> Option<u32> {
        annotations(self.0).literal(ArrayStride)
    }
}

type_view! {
    /// An array, or a runtime array.
    ArrayType "an array": Opcode::TypeArray | Opcode::TypeRuntimeArray
}

impl<'c> ArrayType<'c> {
    /// `length` is a number, a constant, or the symbol of a specialization constant.
    pub fn new(
        element: impl Into<Type<'c>>,
        length: impl Into<Operand<'c>>,
        stride: Option<u32>,
    ) -> Self {
        let element = element.into();
        let form = TypeForm::new(Opcode::TypeArray, [element.into(), length.into()]);
        Self(with_stride(element.context(), form, stride))
    }

    pub fn runtime(element: impl Into<Type<'c>>, stride: Option<u32>) -> Self {
        let element = element.into();
        Self(with_stride(
            element.context(),
            TypeForm::new(Opcode::TypeRuntimeArray, [element]),
            stride,
        ))
    }

    pub fn element(self) -> Type<'c> {
        inner(self.0, 0)
    }

    /// `None` for a runtime array. [`Operand::as_int`] gives a length that is not specialized.
    pub fn length(self) -> Option<Operand<'c>> {
        Operand::from_attribute(parameter(self.0, 1)?)
    }

    pub fn stride(self) -> Option<u32> {
        annotations(self.0).literal(ArrayStride)
    }
}

type_view! {
    /// Columns, each of which is a vector.
    MatrixType "a matrix": Opcode::TypeMatrix
}

impl<'c> MatrixType<'c> {
    pub fn new(column: Type<'c>, columns: u32) -> Self {
        Self(TypeForm::new(Opcode::TypeMatrix, operands![column, columns]).build(column.context()))
    }

    pub fn column(self) -> Type<'c> {
        inner(self.0, 0)
    }

    pub fn columns(self) -> u32 {
        word(self.0, 1).expect("the type is verified")
    }
}

type_view! {
    /// The name of a [`crate::Struct`]. It may be made before the struct is, so a struct can point
    /// to itself.
    StructType "a struct": Opcode::TypeStruct
}

impl<'c> StructType<'c> {
    pub fn new(symbol: Symbol<'c>) -> Self {
        Self(TypeForm::new(Opcode::TypeStruct, [symbol]).build(symbol.attribute().context()))
    }

    pub fn symbol(self) -> Symbol<'c> {
        parameter(self.0, 0).and_then(Symbol::from_reference).expect("the type is verified")
    }
}

/// The operands of OpTypeImage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageShape<'c> {
    pub sampled_type: Type<'c>,
    pub dim: Dim,
    /// 0 for no, 1 for yes, 2 for unknown.
    pub depth: u32,
    pub arrayed: bool,
    pub multisampled: bool,
    /// 1 if it is used with a sampler, 2 if it is a storage image, 0 for unknown.
    pub sampled: u32,
    pub format: ImageFormat,
}

impl<'c> ImageShape<'c> {
    fn of(ty: Type<'c>) -> Option<Self> {
        Some(Self {
            sampled_type: parameter(ty, 0)?.as_type()?,
            dim: Dim::from_u32(word(ty, 1)?)?,
            depth: word(ty, 2)?,
            arrayed: word(ty, 3)? != 0,
            multisampled: word(ty, 4)? != 0,
            sampled: word(ty, 5)?,
            format: ImageFormat::from_u32(word(ty, 6)?)?,
        })
    }

    pub fn is_storage(self) -> bool {
        self.sampled == 2
    }
}

type_view! {
    /// An image whose dimension and format [`spirv`] knows.
    ImageType "an image": Opcode::TypeImage if |ty| ImageShape::of(ty).is_some()
}

impl<'c> ImageType<'c> {
    pub fn new(image: ImageShape<'c>) -> Self {
        let ImageShape { sampled_type, dim, depth, arrayed, multisampled, sampled, format } = image;
        let operands = operands![
            sampled_type,
            dim,
            depth,
            u32::from(arrayed),
            u32::from(multisampled),
            sampled,
            format
        ];
        Self(TypeForm::new(Opcode::TypeImage, operands).build(sampled_type.context()))
    }

    pub fn describe(self) -> ImageShape<'c> {
        ImageShape::of(self.0).expect("the view checks this")
    }
}

type_view! {
    /// An image together with a sampler.
    SampledImageType "a sampled image": Opcode::TypeSampledImage
}

impl<'c> SampledImageType<'c> {
    pub fn new(image: impl Into<Type<'c>>) -> Self {
        let image = image.into();
        Self(TypeForm::new(Opcode::TypeSampledImage, [image]).build(image.context()))
    }

    pub fn image(self) -> Type<'c> {
        inner(self.0, 0)
    }
}
