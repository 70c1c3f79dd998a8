//! Keeps MLIR's `--sccp` from miscompiling.
//!
//! It tries ops on values that it only supposes so far, such as a loop's first index. The folders of
//! `vector.extract` and `vector.insert` write such a position into the op, where it stays.

use crate::{Attribute, Builder, Op, OpParts};

/// With two operands it does not fold, so no constant gets through it.
const SCREEN: &str = "builtin.unrealized_conversion_cast";
const MARK: &str = "shale.hidden_position";

/// Runs `passes` while those ops see only the positions that are plain constants.
pub(crate) fn with_positions_hidden<T>(root: Op, passes: impl FnOnce() -> T) -> T {
    for (name, first) in [("vector.extract", 1), ("vector.insert", 2)] {
        for op in root.descendants_where(|op| op.is_named(name)) {
            for (index, position) in
                op.operands().enumerate().skip(first).filter(|it| it.1.constant().is_none())
            {
                let parts = OpParts::new([position; 2], [position.ty()]);
                let parts = parts.with(MARK, Attribute::unit(root.context()));
                op.set_operand(index, Builder::before(op).create_named(SCREEN, &parts).result(0));
            }
        }
    }
    let outcome = passes();
    let screens = root.descendants_where(|op| op.is_named(SCREEN) && op.attribute(MARK).is_some());
    screens.into_iter().for_each(|screen| screen.replace_with(screen.operand(0)));
    outcome
}
