//! What an operand or a result may be.

use crate::{Context, Type};

/// A type that is known to be of some kind. As the type of a field, it is a constraint.
pub trait TypeView<'c>: Copy + Into<Type<'c>> {
    const SUMMARY: &'static str;

    fn of(ty: Type<'c>) -> Option<Self>;

    /// The type, if there is just one of this kind. Syntax and builders then leave it out.
    fn only(_context: Context<'c>) -> Option<Type<'c>> {
        None
    }
}

impl<'c> TypeView<'c> for Type<'c> {
    const SUMMARY: &'static str = "any type";

    fn of(ty: Type<'c>) -> Option<Self> {
        Some(ty)
    }
}

/// Declares the struct of a typed view, which derefs to the handle that it wraps.
#[macro_export]
#[doc(hidden)]
macro_rules! view {
    ($(#[$meta:meta])* $visibility:vis $name:ident($inner:ident)) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $visibility struct $name<'c>($crate::$inner<'c>);

        impl<'c> std::ops::Deref for $name<'c> {
            type Target = $crate::$inner<'c>;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl<'c> From<$name<'c>> for $crate::$inner<'c> {
            fn from(view: $name<'c>) -> Self {
                view.0
            }
        }

        impl std::fmt::Display for $name<'_> {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.0, out)
            }
        }
    };
}

/// Declares constraints: `Name "summary" where |ty| condition;` or `Name "summary", is |context| type;`.
#[macro_export]
macro_rules! constraints {
    ($($name:ident $summary:literal $(where |$ty:ident| $holds:expr)? $(, is |$context:ident| $only:expr)?;)*) => {$(
        $crate::view!(#[doc = concat!("A constraint: ", $summary, ".")] pub $name(Type));

        impl<'c> $crate::TypeView<'c> for $name<'c> {
            const SUMMARY: &'static str = $summary;

            fn of(ty: $crate::Type<'c>) -> Option<Self> {
                $(let $ty = ty; let holds = $holds;)?
                $(let $context = ty.context(); let holds = ty == $only;)?
                holds.then_some(Self(ty))
            }

            $(fn only($context: $crate::Context<'c>) -> Option<$crate::Type<'c>> {
                Some($only)
            })?
        }
    )*};
}

constraints! {
    I1 "i1", is |context| Type::int(context, 1);
    I32 "i32", is |context| Type::int(context, 32);
    I64 "i64", is |context| Type::int(context, 64);
    F32 "f32", is |context| Type::float(context, crate::Float::F32);
    Integer "an integer" where |ty| ty.is_integer();
    Integers "an integer or a vector of them" where |ty| ty.scalar().is_integer();
    Floats "a float or a vector of them" where |ty| ty.scalar().is_float();
    Numbers "a scalar or a vector" where |ty| ty.scalar().width().is_some();
    Vector "a vector" where |ty| ty.as_vector().is_some();
}
