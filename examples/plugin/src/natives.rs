//! What pattern files can call, besides Shale's own functions.

use shale_define::{
    Context,
    pdl::{Kind, Native},
};

pub fn all(_: Context<'_>) -> Vec<Native<'_>> {
    let summary = "The value is a float, and not a vector of them";
    vec![Native::constraint("is_scalar", summary, &[("value", Kind::Value)], |call| {
        Ok(call.value(0).ty().is_float())
    })]
}
