//! What ops and types are made of, and how each part is kept in an attribute.

pub(crate) mod annotations;
pub(crate) mod constant;
pub(crate) mod operand;
