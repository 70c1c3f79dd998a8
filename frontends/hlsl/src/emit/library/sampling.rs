//! The methods of textures that take a sampler.

use super::{textures::Texture, *};
use crate::types::Class;

/// What an argument of a sampling method is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Reference,
    Bias,
    Level,
    Gradient,
    Offset,
    MinLevel,
    Status,
}

use Role::*;

/// The arguments after the sampler and the position. Those from the offset on may be left out.
const SAMPLES: &[(&str, &[Role])] = &[
    ("Sample", &[Offset, MinLevel, Status]),
    ("SampleBias", &[Bias, Offset, MinLevel, Status]),
    ("SampleLevel", &[Level, Offset, Status]),
    ("SampleGrad", &[Gradient, Gradient, Offset, MinLevel, Status]),
    ("SampleCmp", &[Reference, Offset, MinLevel, Status]),
    ("SampleCmpBias", &[Reference, Bias, Offset, MinLevel, Status]),
    ("SampleCmpLevel", &[Reference, Level, Offset, Status]),
    ("SampleCmpLevelZero", &[Reference, Offset, Status]),
    ("SampleCmpGrad", &[Reference, Gradient, Gradient, Offset, MinLevel, Status]),
];

/// The channel of each, and whether it compares.
const GATHERS: &[(&str, u32, bool)] = &[
    ("Gather", 0, false),
    ("GatherRed", 0, false),
    ("GatherGreen", 1, false),
    ("GatherBlue", 2, false),
    ("GatherAlpha", 3, false),
    ("GatherCmp", 0, true),
    ("GatherCmpRed", 0, true),
    ("GatherCmpGreen", 1, true),
    ("GatherCmpBlue", 2, true),
    ("GatherCmpAlpha", 3, true),
];

const LEVELS: [&str; 2] = ["CalculateLevelOfDetail", "CalculateLevelOfDetailUnclamped"];

pub(super) fn methods() -> impl Iterator<Item = &'static str> + Clone {
    SAMPLES.iter().map(|it| it.0).chain(GATHERS.iter().map(|it| it.0)).chain(LEVELS)
}

impl<'a> Emitter<'a> {
    /// `None` if there is no such method.
    pub(super) fn sampling_method(
        &mut self,
        texture: Texture<'a>,
        call: &Call<'a, '_>,
    ) -> Result<Option<Operand<'a>>> {
        match call.name {
            name if let Some(&(_, roles)) = SAMPLES.iter().find(|it| it.0 == name) => {
                self.sample(texture, call, roles)
            }
            name if let Some(&(_, channel, compares)) = GATHERS.iter().find(|it| it.0 == name) => {
                self.gather(texture, call, channel, compares)
            }
            name if let Some(lane) = LEVELS.iter().position(|&it| it == name) => {
                let Some((sampler, position, [])) =
                    self.sampler_and_position(texture, call, None, texture.shape.axes())?
                else {
                    return Ok(None);
                };
                let levels =
                    hlsl::LevelOfDetail::build(&self.builder, texture.handle, sampler, position)
                        .levels();
                self.converge();
                self.part(Operand::of(Ty::lanes(Scalar::F32, 2), levels), lane).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The first arguments of a method that samples, and the rest.
    #[allow(clippy::type_complexity)]
    fn sampler_and_position<'b>(
        &mut self,
        texture: Texture<'a>,
        call: &Call<'a, 'b>,
        compares: Option<bool>,
        lanes: usize,
    ) -> Result<Option<(Value<'a>, Value<'a>, &'b [Operand<'a>])>> {
        let mut rest = call.arguments;
        let sampler = if let Class::Combined(_) = texture.object.class {
            let parts = self.value(texture.operand)?;
            hlsl::split(&self.builder, parts)[1 + usize::from(compares == Some(true))]
        } else {
            let Some(&sampler) = rest.split_off_first() else { return Ok(None) };
            match sampler.ty.object().map(|it| it.class) {
                Some(Class::Sampler { comparison })
                    if compares.is_none_or(|it| it == comparison) =>
                {
                    self.value(sampler)?
                }
                _ => {
                    let wanted = Class::Sampler { comparison: compares == Some(true) }.name();
                    fail!(self, "'{}' takes a {wanted}, not '{}'", call.name, self.show(sampler.ty))
                }
            }
        };
        let Some(&position) = rest.split_off_first() else { return Ok(None) };
        Ok(Some((sampler, self.lanes_of(position, Scalar::F32, lanes)?, rest)))
    }

    fn sample(
        &mut self,
        texture: Texture<'a>,
        call: &Call<'a, '_>,
        roles: &[Role],
    ) -> Result<Option<Operand<'a>>> {
        let (shape, compares) = (texture.shape, roles[0] == Reference);
        let Some((sampler, position, rest)) =
            self.sampler_and_position(texture, call, Some(compares), shape.coordinates())?
        else {
            return Ok(None);
        };
        let required = roles.iter().take_while(|&&it| it != Offset).count();
        let roles =
            List::from_iter(roles.iter().copied().filter(|&it| it != Offset || !shape.is_cube()));
        if !(required..=roles.len()).contains(&rest.len()) {
            return Ok(None);
        }
        let mut given = |role: Role, scalar, lanes| -> Result<List<Value<'a>>> {
            let arguments = roles.iter().zip(rest).filter(|it| *it.0 == role);
            arguments.map(|(_, &argument)| self.lanes_of(argument, scalar, lanes)).collect()
        };
        let [reference, bias, level, min_level] =
            [Reference, Bias, Level, MinLevel].map(|role| Ok(given(role, Scalar::F32, 1)?.pop()));
        let (gradients, offset) = (
            given(Gradient, Scalar::F32, shape.axes())?,
            given(Offset, Scalar::I32, shape.axes())?.pop(),
        );
        let level = if call.name.ends_with("Zero") {
            Some(self.lanes_of(self.integer(0), Scalar::F32, 1)?)
        } else {
            level?
        };
        let op = hlsl::Sample::build(
            &self.builder,
            texture.handle,
            sampler,
            position,
            reference?,
            bias?,
            level,
            &gradients,
            offset,
            min_level?,
        );
        if op.is_implicit() {
            self.converge();
        }
        let texel = Operand::of(
            if compares { Ty::scalar(Scalar::F32) } else { texture.object.element },
            op.texel(),
        );
        self.with_status(texel, rest.get(roles.len() - 1).copied()).map(Some)
    }

    fn gather(
        &mut self,
        texture: Texture<'a>,
        call: &Call<'a, '_>,
        channel: u32,
        compares: bool,
    ) -> Result<Option<Operand<'a>>> {
        let shape = texture.shape;
        let Some((sampler, position, mut rest)) =
            self.sampler_and_position(texture, call, Some(compares), shape.coordinates())?
        else {
            return Ok(None);
        };
        let reference = if compares { rest.split_off_first() } else { None };
        let has_status =
            if shape.is_cube() { rest.len() == 1 } else { matches!(rest.len(), 2 | 5) };
        let status = if has_status { rest.split_off_last().copied() } else { None };
        let fits = if shape.is_cube() {
            rest.is_empty()
        } else {
            shape.axes() == 2 && matches!(rest.len(), 0 | 1 | 4)
        };
        if !fits || reference.is_some() != compares {
            return Ok(None);
        } else if compares && channel != 0 {
            fail!(self, "'{}' is not supported: Vulkan compares only the red channel", call.name);
        }
        let reference = reference.map(|&it| self.lanes_of(it, Scalar::F32, 1)).transpose()?;
        let offsets = rest
            .iter()
            .map(|&it| self.lanes_of(it, Scalar::I32, 2))
            .collect::<Result<List<_>>>()?;
        let channel = Some(channel).filter(|&it| it != 0);
        let texels = hlsl::Gather::build(
            &self.builder,
            texture.handle,
            sampler,
            position,
            reference,
            &offsets,
            channel,
        )
        .texels();
        let scalar = texture.object.element.numeric().ok_or(Reported)?.scalar;
        self.with_status(Operand::of(Ty::lanes(scalar, 4), texels), status).map(Some)
    }
}
