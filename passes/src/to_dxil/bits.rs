//! The same bits as other scalars.

use shale_define::{Type, Value, stock::arith};
use shale_dxil::Operation;

use super::{Scalars, arguments::arguments, emit::Emit};

pub fn width(ty: Type) -> u32 {
    ty.width().unwrap_or(32)
}

impl<'c> Emit<'c> {
    /// The bits of `lanes` as lanes of `scalar`, by way of units that divide both widths.
    pub fn reinterpret(&self, lanes: &[Value<'c>], scalar: Type<'c>) -> Scalars<'c> {
        let (from, to) = (width(lanes[0].ty()), width(scalar));
        let unit = (1..=from.min(to))
            .rfind(|it| from.is_multiple_of(*it) && to.is_multiple_of(*it))
            .unwrap_or(1);
        let units: Vec<_> = lanes.iter().flat_map(|&lane| self.units(lane, unit)).collect();
        units.chunks((to / unit).max(1) as usize).map(|units| self.whole(units, scalar)).collect()
    }

    fn cast(&self, value: Value<'c>, ty: Type<'c>) -> Value<'c> {
        arith::cast(self, "arith.bitcast", value, ty)
    }

    fn units(&self, value: Value<'c>, unit: u32) -> Scalars<'c> {
        let (ty, whole) = (value.ty(), width(value.ty()));
        if whole == unit {
            return vec![value];
        } else if ty.is_float() && (whole, unit) == (64, 32) {
            return self.call(Operation::SplitDouble, ty, arguments![value]);
        }
        let bits = self.cast(value, self.int(whole));
        let from = |low: u32| if low == 0 { bits } else { self.with("shrui", bits, low.into()) };
        (0..whole).step_by(unit as usize).map(|low| self.resize(from(low), unit, false)).collect()
    }

    fn whole(&self, units: &[Value<'c>], ty: Type<'c>) -> Value<'c> {
        if let &[only] = units {
            return self.cast(only, ty);
        }
        let unit = width(units[0].ty());
        let units = Vec::from_iter(units.iter().map(|&it| self.cast(it, self.int(unit))));
        if ty.is_float() && (width(ty), unit) == (64, 32) {
            return self.call(Operation::MakeDouble, ty, arguments![&units[..]])[0];
        }
        let placed = units.into_iter().zip(0..).map(|(bits, count)| {
            let wide = self.resize(bits, width(ty), false);
            if count == 0 { wide } else { self.with("shli", wide, count * u64::from(unit)) }
        });
        self.cast(self.reduce("ori", placed), ty)
    }
}
