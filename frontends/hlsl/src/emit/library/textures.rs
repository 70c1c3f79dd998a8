//! The methods and subscripts of textures that take no sampler.

use shale_hlsl::Shape as Dimension;

use super::*;
use crate::types::{Class, Object};

/// Direct3D's standard patterns of 1, 2, 4, 8 and 16 samples, in sixteenths of a pixel.
#[rustfmt::skip]
const SAMPLE_POSITIONS: [(i8, i8); 32] = [
    (0, 0), (0, 0), (4, 4), (-4, -4), (-2, -6), (6, -2), (-6, 2), (2, 6),
    (1, -3), (-1, 3), (5, 1), (-3, -5), (-5, 5), (-7, -1), (3, 7), (7, -7),
    (1, 1), (-1, -3), (-3, 2), (4, -1), (-5, -2), (2, 5), (5, 3), (3, -5),
    (-2, 6), (0, -7), (-4, -6), (-6, 4), (-8, 0), (7, -4), (6, 7), (-7, -8),
];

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
pub(super) struct Texture<'a> {
    pub operand: Operand<'a>,
    pub handle: Value<'a>,
    pub object: Object<'a>,
    pub shape: Dimension,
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

    /// A texel of `resource` as the struct or the matrix that the source calls it, if it does.
    pub(in crate::emit) fn as_stated(
        &mut self,
        resource: Ty<'a>,
        texel: Operand<'a>,
    ) -> Result<Operand<'a>> {
        match resource.object().and_then(|it| it.stated).filter(|_| texel.ty != Ty::Void) {
            Some(stated) => self.load(texel).and_then(|it| self.cast(it, stated)),
            None => Ok(texel),
        }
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
            _ if object.class.is_writable()
                || shape.is_multisampled()
                || object.stated.is_some() =>
            {
                Ok(None)
            }
            _ => self.sampling_method(texture, call),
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
}
