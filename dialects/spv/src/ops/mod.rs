//! Ops. An instruction `OpX` is `spv.X` and follows the grammar. The ops in lower case give the
//! module its shape: `spv.module`, `spv.func`, `spv.struct`, `spv.global` and `spv.ref`.

mod annotate;
mod behavior;
pub(crate) mod branch;
pub(crate) mod constant;
pub(crate) mod function;
pub(crate) mod global;
pub(crate) mod instruction;
pub(crate) mod label;
pub(crate) mod module;
pub(crate) mod reference;
pub(crate) mod structure;
pub(crate) mod views;

pub use annotate::{annotate, decorate, set_name};
pub(crate) use behavior::{definition, describe};

use crate::grammar::Opcode;
use crate::parts::constant::{Composite, Null, Undef};
use crate::{ConstantValue, Function, Global, Module, Ref, Struct};
use shale_define::{Dialect, OpDef, OpView, definitions};

pub static DIALECT: Dialect = Dialect {
    name: "spv",
    summary: "All of SPIR-V. Each instruction is an op of the same name.",
    ops: all_definitions,
    types: crate::types::definitions,
    attributes: definitions![Composite, Null, Undef],
    constant: Some(|builder, value, ty| {
        let value = ConstantValue::from_attribute(value).filter(|it| it.ty() == ty)?;
        crate::constant(builder, value).op()
    }),
    ..Dialect::EMPTY
};

fn all_definitions() -> Vec<&'static OpDef> {
    let shape: fn() -> Vec<_> = definitions![Module, Function, Struct, Global, Ref];
    shape().into_iter().chain(Opcode::all().filter(|it| it.has_op()).map(definition)).collect()
}

/// The attribute that names a symbol.
const SYM_NAME: &str = "sym_name";

/// Declares the view of a symbol op whose syntax [`shale_define::op!`] cannot express.
macro_rules! symbol_op {
    ($(#[$meta:meta])* $view:ident = $name:literal, $traits:expr, $behavior:expr) => {
        shale_define::view!($(#[$meta])* pub $view(Op));

        impl<'c> shale_define::OpView<'c> for $view<'c> {
            fn definition() -> &'static shale_define::OpDef {
                static DEFINITION: std::sync::LazyLock<shale_define::OpDef> = std::sync::LazyLock::new(|| {
                    let traits = shale_define::Traits::SYMBOL | $traits;
                    shale_define::OpDef { name: $name, traits, behavior: Box::new($behavior) }
                });
                &DEFINITION
            }

            fn of(op: shale_define::Op<'c>) -> Option<Self> {
                op.is_named($name).then_some(Self(op))
            }
        }

        impl<'c> $view<'c> {
            pub fn symbol(self) -> shale_define::Symbol<'c> {
                shale_define::Symbol::of(self.0).expect("the op is verified")
            }
        }

        $crate::ops::located!($view<'_>);
    };
}
use symbol_op;

/// Lets diagnostics point at a view, as they do at its op.
macro_rules! located {
    ($view:ty $(, $($generics:tt)+)?) => {
        impl$(<$($generics)+>)? shale_define::Located for $view {
            fn position(&self) -> Option<shale_define::Position> {
                shale_define::Op::from(*self).position()
            }

            fn error(&self, message: impl Into<String>) -> shale_define::Diagnostic {
                shale_define::Op::from(*self).error(message)
            }
        }
    };
}
use located;
