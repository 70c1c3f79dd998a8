//! Reading a stage's inputs, and writing its outputs.

use shale_hlsl::Space;

use super::{interface::Variable, semantics::Source, *};
use crate::syntax::{Binary, Unary};

impl<'a> Emitter<'a> {
    pub(super) fn read_inputs(
        &mut self,
        interface: &Interface<'a>,
        root: usize,
        ty: Ty<'a>,
    ) -> Result<Operand<'a>> {
        let variables = interface.0.iter().filter(|it| (it.space, it.root) == (Space::Input, root));
        let items = variables.map(|it| self.read_input(it)).collect::<Result<_>>()?;
        self.fill(ty, items)
    }

    fn read_input(&mut self, variable: &Variable<'a>) -> Result<Operand<'a>> {
        self.at = variable.name.at;
        let mut value = self.open(variable.global)?;
        let base = match variable.source {
            Source::System(which) => {
                let number = hlsl::SystemValue::build(&self.builder, which).value();
                value = Operand::of(Ty::lanes(Scalar::U32, number.ty().lanes()), number);
                None
            }
            Source::Packed(..) => {
                let places = (0..self.census(variable.ty).leaves as usize)
                    .map(|it| self.part(value, variable.offset + it));
                return places
                    .collect::<Result<_>>()
                    .and_then(|places| self.fill(variable.ty, places));
            }
            Source::Builtin("FragCoord", ..) if self.options.dx_position_w => {
                let mut lanes = self.load(value).and_then(|it| self.split(it))?;
                lanes[3] = self.binary(Binary::Divide, self.integer(1), lanes[3])?;
                value = self.compose(value.ty, &lanes)?;
                None
            }
            Source::Builtin("VertexIndex", ..) if self.options.subtract_base_vertex => {
                Some("BaseVertex")
            }
            Source::Builtin("InstanceIndex", ..) if self.options.subtract_base_instance => {
                Some("BaseInstance")
            }
            _ => None,
        };
        if let Some(base) = base {
            let base = self.builtin(Space::Input, base, Ty::UINT).1;
            value = self.binary(Binary::Subtract, value, base)?;
        }
        self.cast(value, variable.ty)
    }

    pub(super) fn write_outputs(
        &mut self,
        interface: &Interface<'a>,
        root: usize,
        whole: Operand<'a>,
    ) -> Result {
        for variable in interface.0.iter().filter(|it| (it.space, it.root) == (Space::Output, root))
        {
            self.at = variable.name.at;
            let value =
                variable.path.iter().try_fold(whole, |outer, &index| self.part(outer, index))?;
            let (mut value, place) = (self.load(value)?, self.open(variable.global)?);
            match variable.source {
                Source::Packed(_, scalar) => {
                    let flat = Ty::Array(
                        self.unit.keep(Ty::scalar(scalar)),
                        self.census(value.ty).leaves as u32,
                    );
                    for (index, scalar) in self
                        .cast(value, flat)
                        .and_then(|it| self.split(it))?
                        .into_iter()
                        .enumerate()
                    {
                        self.part(place, variable.offset + index)
                            .and_then(|it| self.store(it, scalar))?;
                    }
                    continue;
                }
                Source::Builtin("Position", ..) if self.options.invert_y => {
                    let mut lanes = self.convert(value, place.ty).and_then(|it| self.split(it))?;
                    lanes[1] = self.unary(Unary::Negate, lanes[1])?;
                    value = self.compose(place.ty, &lanes)?;
                }
                _ => {}
            }
            self.write(place, value)?;
        }
        Ok(())
    }
}
