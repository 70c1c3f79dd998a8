//! The methods of textures.

use shale_hlsl::Shape as Dimension;

use super::*;
use crate::types::{Class, Object};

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

/// Direct3D's standard patterns of 1, 2, 4, 8 and 16 samples, in sixteenths of a pixel.
#[rustfmt::skip]
const SAMPLE_POSITIONS: [(i8, i8); 32] = [
    (0, 0), (0, 0), (4, 4), (-4, -4), (-2, -6), (6, -2), (-6, 2), (2, 6),
    (1, -3), (-1, 3), (5, 1), (-3, -5), (-5, 5), (-7, -1), (3, 7), (7, -7),
    (1, 1), (-1, -3), (-3, 2), (4, -1), (-5, -2), (2, 5), (5, 3), (3, -5),
    (-2, 6), (0, -7), (-4, -6), (-6, 4), (-8, 0), (7, -4), (6, 7), (-7, -8),
];

pub(super) fn methods() -> impl Iterator<Item = &'static str> + Clone {
    SAMPLES.iter().map(|it| it.0).chain(GATHERS.iter().map(|it| it.0)).chain(LEVELS)
}

/// Whether `member` is the `mips` or the `sample` of such a resource.
pub fn has_levels(class: Class, member: &str) -> bool {
    class.shape().is_some_and(|shape| match member {
        "sample" => shape.is_multisampled(),
        _ => {
            member == "mips" && !(shape.is_multisampled() || shape.is_cube() || class.is_writable())
        }
    })
}

/// A texture whose method is called.
#[derive(Clone, Copy)]
struct Texture<'a> {
    operand: Operand<'a>,
    handle: Value<'a>,
    object: Object<'a>,
    shape: Dimension,
}

impl<'a> Emitter<'a> {
    /// The handle of a resource, or of the texture in a combined sampler.
    pub(super) fn texture_of(&mut self, resource: Operand<'a>) -> Result<Value<'a>> {
        let handle = self.value(resource)?;
        Ok(if handle.ty().is::<hlsl::Struct>() {
            hlsl::split(&self.builder, handle)[0]
        } else {
            handle
        })
    }

    pub(super) fn with_status(
        &mut self,
        texel: Operand<'a>,
        status: Option<Operand<'a>>,
    ) -> Result<Operand<'a>> {
        if let Some(status) = status {
            let read = self.value(texel)?;
            self.write(
                status,
                Operand::of(Ty::BOOL, hlsl::IsResident::build(&self.builder, read).result()),
            )?;
        }
        Ok(texel)
    }

    pub(in crate::emit) fn level_subscript(
        &mut self,
        texture: &'a Operand<'a>,
        level: Option<Value<'a>>,
        index: Operand<'a>,
    ) -> Result<Operand<'a>> {
        let (Some(object), Some(level)) = (texture.ty.object(), level) else {
            let level = self.lanes_of(index, Scalar::U32, 1)?;
            return Ok(Operand::new(Ty::Void, Held::Level(texture, Some(level))));
        };
        let lanes = object.class.shape().map_or(1, Dimension::coordinates);
        let (handle, position) =
            (self.texture_of(*texture)?, self.lanes_of(index, Scalar::U32, lanes)?);
        if object.class.is_writable() {
            fail!(self, "'sample' is not supported on a writable texture");
        }
        Ok(Operand::of(
            object.element,
            hlsl::Fetch::build(&self.builder, handle, position, Some(level), None).texel(),
        ))
    }

    /// `None` if there is no such method.
    pub(super) fn texture_method(
        &mut self,
        operand: Operand<'a>,
        object: &Object<'a>,
        call: &Call<'a, '_>,
    ) -> Result<Option<Operand<'a>>> {
        let shape = object.class.shape().ok_or(Reported)?;
        let texture =
            Texture { operand, handle: self.texture_of(operand)?, object: *object, shape };
        match (call.name, call.arguments) {
            ("Load", [position, rest @ ..]) if !shape.is_cube() => {
                self.fetch(texture, *position, rest)
            }
            ("GetDimensions", outputs) => self.dimensions(texture, outputs),
            ("GetSamplePosition", &[index]) if shape.is_multisampled() => {
                self.sample_position(texture, index).map(Some)
            }
            _ if object.class.is_writable() || shape.is_multisampled() => Ok(None),
            (name, _) if let Some(&(_, roles)) = SAMPLES.iter().find(|it| it.0 == name) => {
                self.sample(texture, call, roles)
            }
            (name, _)
                if let Some(&(_, channel, compares)) = GATHERS.iter().find(|it| it.0 == name) =>
            {
                self.gather(texture, call, channel, compares)
            }
            (name, _) if let Some(lane) = LEVELS.iter().position(|&it| it == name) => {
                let Some((sampler, position, [])) =
                    self.sampler_and_position(texture, call, None, shape.axes())?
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

    fn fetch(
        &mut self,
        Texture { handle, object, shape, .. }: Texture<'a>,
        position: Operand<'a>,
        mut rest: &[Operand<'a>],
    ) -> Result<Option<Operand<'a>>> {
        let (lanes, is_writable) = (shape.coordinates(), object.class.is_writable());
        let has_mips = !is_writable && !shape.is_multisampled();
        let position =
            self.convert(position, Ty::lanes(Scalar::I32, lanes + usize::from(has_mips)))?;
        let level = match has_mips {
            true => Some(self.part(position, lanes)?),
            false if !shape.is_multisampled() => None,
            false if rest.is_empty() => return Ok(None),
            false => rest.split_off_first().copied(),
        };
        let level = level.map(|it| self.lanes_of(it, Scalar::I32, 1)).transpose()?;
        let offset = if is_writable { None } else { rest.split_off_first() };
        let offset = offset.map(|&it| self.lanes_of(it, Scalar::I32, shape.axes())).transpose()?;
        let position = self.pick(position, &[0, 1, 2][..lanes]).and_then(|it| self.value(it))?;
        let texel = Operand::of(
            object.element,
            hlsl::Fetch::build(&self.builder, handle, position, level, offset).texel(),
        );
        if rest.len() > 1 {
            Ok(None)
        } else {
            self.with_status(texel, rest.first().copied()).map(Some)
        }
    }

    fn dimensions(
        &mut self,
        Texture { handle, object, shape, .. }: Texture<'a>,
        mut outputs: &[Operand<'a>],
    ) -> Result<Option<Operand<'a>>> {
        let (extents, mut level, mut last) = (shape.extents(), None, None);
        if shape.is_multisampled() {
            last = Some(hlsl::Samples::build(&self.builder, handle).count());
        } else if outputs.len() == extents + 2 && !object.class.is_writable() {
            level = outputs
                .split_off_first()
                .map(|&it| self.lanes_of(it, Scalar::U32, 1))
                .transpose()?;
            last = Some(hlsl::Levels::build(&self.builder, handle).count());
        }
        let size = hlsl::Size::build(&self.builder, handle, level).size();
        let numbers = List::from_iter(hlsl::split(&self.builder, size).into_iter().chain(last));
        if numbers.len() != outputs.len() {
            return Ok(None);
        }
        outputs
            .iter()
            .zip(numbers)
            .try_for_each(|(&place, number)| self.write(place, Operand::of(Ty::UINT, number)))?;
        Ok(Some(Operand::VOID))
    }

    fn sample_position(&mut self, texture: Texture<'a>, index: Operand<'a>) -> Result<Operand<'a>> {
        let numbers = SAMPLE_POSITIONS
            .iter()
            .flat_map(|&(x, y)| [x, y])
            .map(|it| (f64::from(it) / 16.0).to_bits());
        let ty =
            Ty::Array(self.unit.keep(Ty::lanes(Scalar::F32, 2)), SAMPLE_POSITIONS.len() as u32);
        let count =
            Operand::of(Ty::UINT, hlsl::Samples::build(&self.builder, texture.handle).count());
        let arguments =
            [self.constant(ty, &Vec::from_iter(numbers)), count, self.convert(index, Ty::UINT)?];
        self.formula("a[select(and(c < b, b <= 16), b + c, 0)]", self.numeric(count)?, &arguments)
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
        if self.unrolling == Unrolling::Off && offset.is_some_and(|it| it.constant().is_none()) {
            self.unrolling = Unrolling::Wanted;
        }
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
