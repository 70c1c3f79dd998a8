//! The bodies of functions.

mod access;
mod calls;
mod choices;
mod expressions;
mod flow;
mod loops;
mod overloads;
mod statements;
mod switches;

pub use flow::Body;
use shale_define::{Block, List, Value};

use super::*;
use crate::syntax::{Binary, Expression, Form, Name, Path, Writes};
