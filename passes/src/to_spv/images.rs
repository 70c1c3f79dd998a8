//! Typed buffers and textures.
//!
//! An image's sampled type carries the signedness, so no access needs SignExtend or ZeroExtend. It
//! has at least 32 bits, and narrower texels are converted.

use shale_define::{Float, List, Result, Rewrite, Signedness, Type, Value, ensure};
use shale_hlsl::{self as hlsl, Shape};
use shale_spv::{
    ConstantValue, ImageShape, ImageType, Operand, Operands, SampledImageType, operands,
    spirv::{Dim, ImageFormat, ImageOperands, Op},
};

use super::{Lowering, Rules, descriptors::Descriptor, emit::mark, resources::View};

/// The formats that atomics take, by width and signedness.
pub const ATOMIC_FORMATS: &[(ImageFormat, u32, Option<Signedness>)] = &[
    (ImageFormat::R32f, 32, None),
    (ImageFormat::R32i, 32, Some(Signedness::Signed)),
    (ImageFormat::R32ui, 32, Some(Signedness::Signless)),
    (ImageFormat::R64i, 64, Some(Signedness::Signed)),
    (ImageFormat::R64ui, 64, Some(Signedness::Signless)),
];

pub fn add(rules: &mut Rules) {
    rules.add(fetch).add(sample).add(gather).add(level_of_detail).add(size).add(subpass_load);
    rules.add(|op: hlsl::Levels, cx| query(*op, Op::ImageQueryLevels, None, cx));
    rules.add(|op: hlsl::Samples, cx| query(*op, Op::ImageQuerySamples, None, cx));
}

pub fn image_type(
    image: hlsl::Image,
    format: Option<ImageFormat>,
    has_atomics: bool,
) -> Result<Type, String> {
    let (texel, context) = (image.texel(), image.context());
    let sampled_type = match (texel.scalar().signedness(), texel.scalar().width()) {
        (None, Some(64)) => return Err("Vulkan has no images of doubles".into()),
        (None, _) => Type::float(context, Float::F32),
        (Some(Signedness::Signed), width) => {
            Type::integer(context, width.unwrap_or(32).max(32), Signedness::Signed)
        }
        (Some(_), width) => Type::int(context, width.unwrap_or(32).max(32)),
    };
    let natural = ATOMIC_FORMATS.iter().find(|&&(_, width, sign)| {
        texel.width() == Some(width) && sign == sampled_type.signedness()
    });
    let needed = natural.map(|it| it.0).filter(|_| has_atomics);
    let format =
        image.format().or(format).or(needed).filter(|_| image.rw()).unwrap_or(ImageFormat::Unknown);
    let dim = image.shape().map_or(Dim::DimBuffer, |shape| {
        if shape.is_cube() {
            Dim::DimCube
        } else {
            [Dim::Dim1D, Dim::Dim2D, Dim::Dim3D][shape.axes() - 1]
        }
    });
    let (arrayed, multisampled) = (
        image.shape().is_some_and(Shape::is_array),
        image.shape().is_some_and(Shape::is_multisampled),
    );
    Ok(*ImageType::new(ImageShape {
        sampled_type,
        dim,
        depth: 2,
        arrayed,
        multisampled,
        sampled: 1 + u32::from(image.rw()),
        format,
    }))
}

pub fn subpass_type(input: hlsl::SubpassInput) -> Result<Type, String> {
    let shape = if input.multisampled() { Shape::Multisampled } else { Shape::Plane };
    let like = hlsl::Texture::new(input.context(), shape, input.texel(), true, None);
    let ty = image_type(like.cast().expect("a texture is an image"), None, false)?;
    let shape = ty.cast().map(ImageType::describe).expect("it is an image");
    Ok(*ImageType::new(ImageShape { dim: Dim::DimSubpassData, ..shape }))
}

/// A loaded image. Each use loads it again, since an image cannot cross blocks.
struct Loaded<'c> {
    value: Value<'c>,
    shape: ImageShape<'c>,
    /// The texel as a value.
    texel: Type<'c>,
}

impl<'c> Loaded<'c> {
    /// What every read gives, whatever the texel.
    fn four(&self) -> Type<'c> {
        Type::vector(4, self.shape.sampled_type)
    }

    /// The texel in what a read gave.
    fn narrow(&self, cx: &Lowering<'c>, four: Value<'c>) -> Value<'c> {
        cx.convert(cx.slice(four, 0, self.texel.lanes()), self.texel)
    }

    /// A write must have at least as many lanes as the host's format, which may be four.
    fn widen(&self, cx: &Lowering<'c>, texel: Value<'c>) -> Value<'c> {
        let scalar = self.shape.sampled_type;
        let texel = cx.convert(texel, self.texel.with_scalar(scalar));
        let padding = (texel.ty().lanes()..4).map(|_| cx.bits(scalar, 0));
        cx.join(self.four(), &List::from_iter([texel].into_iter().chain(padding)))
    }

    /// `level` is the sample of a multisampled image.
    fn extras(&self, level: Option<Value<'c>>) -> Operands<'c> {
        let level = level.map_or(0_u32.into(), Operand::from);
        let has_levels = !self.shape.is_storage() && self.shape.dim != Dim::DimBuffer;
        extras([
            (ImageOperands::LOD, (has_levels && !self.shape.multisampled).then_some(level)),
            (ImageOperands::SAMPLE, self.shape.multisampled.then_some(level)),
        ])
    }

    fn read(&self, cx: &Lowering<'c>, position: Value<'c>, level: Option<Value<'c>>) -> Value<'c> {
        let opcode = if self.shape.is_storage() { Op::ImageRead } else { Op::ImageFetch };
        self.narrow(
            cx,
            cx.op(
                opcode,
                self.four(),
                operands![self.value, position].into_iter().chain(self.extras(level)),
            ),
        )
    }
}

/// The mask and the values of the image operands that are present, which come in the mask's order.
fn extras<'c>(all: impl IntoIterator<Item = (ImageOperands, Option<Operand<'c>>)>) -> Operands<'c> {
    let (bits, values): (List<_>, Operands) =
        all.into_iter().filter_map(|(bit, value)| Some((bit, value?))).unzip();
    let mask = bits.into_iter().reduce(|mask, bit| mask | bit);
    mask.map(Operand::from).into_iter().chain(values).collect()
}

impl<'c> Lowering<'c> {
    /// What the variable holds, which for a combined image sampler is a sampled image.
    fn held(&mut self, image: Descriptor<'c>) -> Result<(Loaded<'c>, Type<'c>)> {
        let value = self.chain(image, View::Main)?.load(self);
        let ty = value.ty().cast().map_or(value.ty(), SampledImageType::image);
        let (shape, texel) = ty
            .cast()
            .map(ImageType::describe)
            .zip(image.ty().cast().map(hlsl::Image::texel))
            .expect("it is an image");
        Ok((Loaded { value, shape, texel: hlsl::value_type(texel) }, ty))
    }

    fn image(&mut self, image: Descriptor<'c>) -> Result<Loaded<'c>> {
        let (mut loaded, ty) = self.held(image)?;
        if loaded.value.ty() != ty {
            loaded.value = mark(self.op(Op::Image, ty, [loaded.value]), image.is_nonuniform);
        }
        Ok(loaded)
    }

    /// The first two operands of `op` as one sampled image.
    fn sampled(&mut self, op: shale_define::Op<'c>) -> Result<Loaded<'c>> {
        let (texture, sampler) = (self.descriptor(op.operand(0))?, self.descriptor(op.operand(1))?);
        let indices = |at| op.operand(at).defined_by().map(hlsl::Handle::indices);
        let is_pair =
            || texture.resource.binding() == sampler.resource.binding() && indices(0) == indices(1);
        if texture.resource.combined() && is_pair() {
            return Ok(self.held(texture)?.0);
        }
        let (image, state) = (self.image(texture)?, self.chain(sampler, View::Main)?.load(self));
        let value = self.op(
            Op::SampledImage,
            SampledImageType::new(image.value.ty()),
            [image.value, state],
        );
        Ok(Loaded { value: mark(value, texture.is_nonuniform || sampler.is_nonuniform), ..image })
    }

    /// The validation layer takes a negative offset for a huge one, unless its type is signed.
    fn offset(&self, offset: Value<'c>) -> Result<Value<'c>> {
        let signed = Type::integer(self.context(), 32, Signedness::Signed);
        let ty = offset.ty().with_scalar(signed);
        let Some(constant) = offset.constant() else {
            return Ok(self.bitcast(self.value(offset)?, ty));
        };
        let value = match constant.as_elements() {
            Some(lanes) => ConstantValue::composite(
                ty,
                &List::from_iter(lanes.iter().map(|&it| self.constant_value(it, signed))),
            ),
            None => self.constant_value(constant, ty),
        };
        Ok(shale_spv::constant(self, value))
    }

    pub fn read_texel(
        &mut self,
        image: Descriptor<'c>,
        position: Value<'c>,
        lane: Option<Value<'c>>,
    ) -> Result<Value<'c>> {
        let texel = self.image(image)?.read(self, position, None);
        Ok(lane.map_or(texel, |lane| {
            self.op(Op::VectorExtractDynamic, texel.ty().scalar(), [texel, lane])
        }))
    }

    pub fn write_texel(
        &mut self,
        image: Descriptor<'c>,
        position: Value<'c>,
        lane: Option<Value<'c>>,
        value: Value<'c>,
    ) -> Result<()> {
        let image = self.image(image)?;
        let texel = lane.map_or(value, |lane| {
            self.same(Op::VectorInsertDynamic, &[image.read(self, position, None), value, lane])
        });
        self.effect(
            Op::ImageWrite,
            operands![image.value, position, image.widen(self, texel)]
                .into_iter()
                .chain(image.extras(None)),
        );
        Ok(())
    }
}

fn fetch<'c>(op: hlsl::Fetch<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (image, mut position) = (cx.image(cx.descriptor(op.texture())?)?, cx.value(op.position())?);
    if let Some(offset) = cx.maybe(op.offset())? {
        let layer = op.texture_type().shape().is_array().then(|| cx.u32(0));
        position = cx.same(
            Op::IAdd,
            &[
                position,
                cx.join(position.ty(), &List::from_iter([offset].into_iter().chain(layer))),
            ],
        );
    }
    cx.give(op.texel(), image.read(cx, position, cx.maybe(op.level())?))
}

fn sample<'c>(op: hlsl::Sample<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (image, reference, gradients) =
        (cx.sampled(*op)?, cx.maybe(op.reference())?, cx.values(op.gradients())?);
    let offset = op.offset().map(|it| cx.offset(it)).transpose()?;
    ensure!(
        offset.is_none_or(|it| ConstantValue::of(it).is_some()),
        op,
        "needs a constant offset; a loop that it comes from needs [unroll] and a constant count"
    );
    ensure!(
        reference.is_none() || image.shape.sampled_type.is_float() && image.shape.dim != Dim::Dim3D,
        op,
        "cannot compare with this texture"
    );
    let extras = [
        (ImageOperands::BIAS, cx.maybe(op.bias())?),
        (ImageOperands::LOD, cx.maybe(op.level())?),
        (ImageOperands::GRAD, gradients.first().copied()),
        (ImageOperands::GRAD, gradients.get(1).copied()),
        (ImageOperands::CONST_OFFSET, offset),
        (ImageOperands::MIN_LOD, cx.maybe(op.min_level())?),
    ];
    let values =
        [image.value, cx.value(op.position())?].into_iter().chain(reference).map(Operand::from);
    let operands =
        values.chain(self::extras(extras.map(|(bit, value)| (bit, value.map(Operand::from)))));
    let texel = match (reference.is_some(), op.is_implicit()) {
        (true, true) => cx.op(Op::ImageSampleDrefImplicitLod, image.shape.sampled_type, operands),
        (true, false) => cx.op(Op::ImageSampleDrefExplicitLod, image.shape.sampled_type, operands),
        (false, true) => {
            image.narrow(cx, cx.op(Op::ImageSampleImplicitLod, image.four(), operands))
        }
        (false, false) => {
            image.narrow(cx, cx.op(Op::ImageSampleExplicitLod, image.four(), operands))
        }
    };
    cx.give(op.texel(), texel)
}

fn gather<'c>(op: hlsl::Gather<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let (image, position) = (cx.sampled(*op)?, cx.value(op.position())?);
    let offsets = op.offsets().into_iter().map(|it| cx.offset(it)).collect::<Result<List<_>>>()?;
    let (opcode, third) = cx
        .maybe(op.reference())?
        .map_or((Op::ImageGather, cx.u32(op.channel().unwrap_or(0))), |it| {
            (Op::ImageDrefGather, it)
        });
    let gather = |offset: Option<&Value<'c>>| {
        let bit = if offset.is_some_and(|&it| ConstantValue::of(it).is_some()) {
            ImageOperands::CONST_OFFSET
        } else {
            ImageOperands::OFFSET
        };
        cx.op(
            opcode,
            image.four(),
            operands![image.value, position, third]
                .into_iter()
                .chain(extras([(bit, offset.map(|&it| it.into()))])),
        )
    };
    let texels = match offsets.len() {
        4 => cx.join(
            image.four(),
            &[0, 1, 2, 3]
                .map(|lane| cx.extract(gather(offsets.get(lane)), lane, image.shape.sampled_type)),
        ),
        _ => gather(offsets.first()),
    };
    cx.give(op.texels(), cx.convert(texels, op.texels().ty()))
}

fn subpass_load<'c>(op: hlsl::SubpassLoad<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let value = cx.chain(cx.descriptor(op.input())?, View::Main)?.load(cx);
    let shape = value.ty().cast().map(ImageType::describe).expect("it is an image");
    let image = Loaded { value, shape, texel: op.texel().ty() };
    let here = cx.bits(Type::vector(2, cx.int(32)), 0);
    cx.give(op.texel(), image.read(cx, here, cx.maybe(op.sample())?))
}

fn level_of_detail<'c>(op: hlsl::LevelOfDetail<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let image = cx.sampled(*op)?;
    cx.give(
        op.levels(),
        cx.op(Op::ImageQueryLod, op.levels().ty(), [image.value, cx.value(op.position())?]),
    )
}

fn size<'c>(op: hlsl::Size<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    if op.texture_type().rw() || op.texture_type().shape().is_multisampled() {
        return query(*op, Op::ImageQuerySize, None, cx);
    }
    query(*op, Op::ImageQuerySizeLod, Some(cx.maybe(op.level())?.unwrap_or_else(|| cx.u32(0))), cx)
}

fn query<'c>(
    op: shale_define::Op<'c>,
    opcode: Op,
    level: Option<Value<'c>>,
    cx: &mut Lowering<'c>,
) -> Rewrite {
    let image = cx.image(cx.descriptor(op.operand(0))?)?;
    cx.give(op.result(0), cx.op(opcode, op.result(0).ty(), [image.value].into_iter().chain(level)))
}
