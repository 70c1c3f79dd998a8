//! What the global variables of a `spv.module` hold, and who uses them.

use rustc_hash::FxHashSet;
use shale_define::{Op, Symbol, SymbolTable, Type};
use shale_spv::{self as spv, Annotations, ArrayType, PointerType};

/// The type of what a variable holds, be its pointer typed or not.
pub fn contents(variable: spv::Global<'_>) -> Option<Type<'_>> {
    let typed = variable.ty()?.cast().map(PointerType::pointee);
    typed.or_else(|| variable.operands().get(1)?.as_type())
}

/// The element of an array of any number of dimensions, or else `ty`.
pub fn without_arrays(mut ty: Type) -> Type {
    while let Some(array) = ty.cast::<ArrayType>() {
        ty = array.element();
    }
    ty
}

/// The struct that a variable holds, alone or in an array.
pub fn block<'c>(variable: spv::Global<'c>, symbols: &SymbolTable<'c>) -> Option<spv::Struct<'c>> {
    spv::Struct::of_type(without_arrays(contents(variable)?), symbols)
}

/// What to call a global. A GLSL block without an instance name goes by the name of its type.
pub fn display_name(global: spv::Global) -> String {
    let own = Annotations::of(global).name.filter(|name| !name.is_empty());
    let of_type =
        || Some(without_arrays(contents(global)?).cast::<spv::StructType>()?.symbol().bytes());
    String::from_utf8_lossy(own.or_else(of_type).unwrap_or(global.symbol().bytes())).into_owned()
}

/// The references to globals that are in use in `functions` and in all that they call.
pub fn references<'c>(
    functions: impl IntoIterator<Item = Symbol<'c>>,
    symbols: &SymbolTable<'c>,
) -> Vec<spv::Ref<'c>> {
    let (mut work, mut seen, mut found) =
        (Vec::from_iter(functions), FxHashSet::default(), Vec::new());
    while let Some(symbol) = work.pop() {
        let function = symbols.get::<spv::Function>(symbol).filter(|_| seen.insert(symbol));
        for op in function.into_iter().flat_map(|it| it.region(0).ops()) {
            work.extend(op.cast().map(spv::FunctionCall::callee));
            found.extend(Op::cast::<spv::Ref>(op).filter(|it| it.value().is_used()));
        }
    }
    found
}
