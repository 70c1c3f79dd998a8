//! Branches to the spot that an access turns out to be at.

use shale_define::{
    Builder, Edge, Result, Value,
    stock::{arith, cf},
};

use super::locate::Spot;

/// Has `access` build an arm for `spot` and for each of its others. Gives the value of the arm that
/// runs, and leaves the builder after them.
pub fn on_each<'c>(
    builder: &Builder<'c>,
    spot: &Spot<'c>,
    access: impl Fn(&Spot<'c>) -> Result<Option<Value<'c>>>,
) -> Result<Option<Value<'c>>> {
    if spot.others.is_empty() {
        return access(spot);
    }
    // This marks where the builder stands.
    let mark = arith::i32(builder, 0).op().expect("a constant is an op");
    let mut block = mark.block().expect("the builder is in a block");
    let rest = block.add_next();
    rest.take_from(mark);
    let finish = |block, spot| {
        builder.move_to_end(block);
        access(spot).inspect(|&value| _ = cf::br(builder, Edge::new(rest, value)))
    };
    for other in spot.others.iter().rev() {
        let (next, arm) = (block.add_next(), block.add_next());
        builder.move_to_end(block);
        cf::cond_br(builder, other.holds(builder), arm, next);
        finish(arm, &other.spot)?;
        block = next;
    }
    let value = finish(block, spot)?;
    builder.move_before(mark);
    Ok(value.map(|value| rest.add_argument(value.ty(), builder.location())))
}
