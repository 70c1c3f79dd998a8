//! Typed buffers and textures.

use shale_define::{Result, Rewrite, Type, Value};
use shale_dxil::Operation::*;
use shale_hlsl::{self as hlsl, Image, Texture, value_type};

use super::{
    Lowering, Rules, Scalars,
    arguments::{Argument, arguments, padded},
    bits::width,
    emit::Emit,
    places::{Read, STATUS},
};

/// A texel of mip level 0, or one lane of it.
#[derive(Clone)]
pub struct Texel<'c> {
    pub handle: Value<'c>,
    pub image: Image<'c>,
    pub position: Scalars<'c>,
    pub lane: Option<Value<'c>>,
}

/// Where `GetDimensions` has the number of levels or of samples.
const LEVELS: usize = 3;

const ALL_LANES: u32 = 0xF;

pub fn add(rules: &mut Rules) {
    rules
        .add(fetch)
        .add(sample)
        .add(gather)
        .add(|op: hlsl::LevelOfDetail, cx| {
            let common = arguments![
                &cx.flat([op.texture(), op.sampler()])?[..],
                padded(&cx.scalars(op.position())?, 3)
            ];
            let levels = [1, 0].map(|clamped| {
                cx.call(CalculateLod, cx.single(), arguments![common.clone(), clamped])[0]
            });
            cx.define(op, levels)
        })
        .add(|op: hlsl::Size, cx| {
            let texture = op.texture_type();
            let level = cx
                .flat(op.level())?
                .pop()
                .or_else(|| (!texture.shape().is_multisampled()).then(|| cx.sum(&[], 0)));
            cx.define(
                op,
                cx.dimensions(op.texture(), level)?.into_iter().take(texture.shape().extents()),
            )
        })
        .add(|op: hlsl::Levels, cx| {
            cx.define(op, [cx.dimensions(op.texture(), Some(cx.sum(&[], 0)))?[LEVELS]])
        })
        .add(|op: hlsl::Samples, cx| cx.define(op, [cx.dimensions(op.texture(), None)?[LEVELS]]));
}

impl<'c> Texel<'c> {
    /// No format has 64-bit scalars, so each of those is two words.
    fn carrier(&self, e: &Emit<'c>) -> (Type<'c>, usize) {
        let texel = value_type(self.image.texel());
        if width(texel.scalar()) < 64 {
            return (texel.scalar(), texel.lanes());
        } else if texel.lanes() > 2 {
            e.refuse(format!("on Direct3D a texel has at most 16 bytes, and cannot be a {texel}"));
        }
        (e.int(32), 2 * texel.lanes().min(2))
    }

    /// Reads all lanes.
    fn fetch(&self, e: &Emit<'c>, level: Option<Value<'c>>, offset: &[Value<'c>]) -> Read<'c> {
        let (texel, (unit, units)) = (value_type(self.image.texel()), self.carrier(e));
        let loaded = match self.image.shape() {
            None => e.call(BufferLoad, unit, arguments![self.handle, padded(&self.position, 2)]),
            Some(shape) => {
                let level = level.or_else(|| {
                    (!self.image.rw() || shape.is_multisampled()).then(|| e.sum(&[], 0))
                });
                e.call(
                    TextureLoad,
                    unit,
                    arguments![self.handle, level, padded(&self.position, 3), padded(offset, 3)],
                )
            }
        };
        let mut lanes = e.reinterpret(&loaded[..units], texel.scalar());
        lanes.resize(texel.lanes(), lanes[0]);
        (lanes, vec![loaded[STATUS]])
    }

    pub fn read(&self, e: &Emit<'c>) -> Read<'c> {
        let (lanes, statuses) = self.fetch(e, None, &[]);
        (self.lane.map(|lane| vec![e.pick(&lanes, lane)]).unwrap_or(lanes), statuses)
    }

    /// A store writes four lanes, so one lane is merged into the texel and the first fills the rest.
    pub fn write(&self, e: &Emit<'c>, scalars: &[Value<'c>]) {
        let merged = self.lane.map(|lane| e.replace(&self.fetch(e, None, &[]).0, lane, scalars[0]));
        let unit = self.carrier(e).0;
        let mut units = e.reinterpret(merged.as_deref().unwrap_or(scalars), unit);
        units.resize(4, units[0]);
        if self.image.shape().is_some_and(hlsl::Shape::is_multisampled) {
            e.refuse("writing to a multisampled texture has no DXIL lowering".to_owned());
        }
        let (operation, axes) =
            if self.image.shape().is_some() { (TextureStore, 3) } else { (BufferStore, 2) };
        e.call(
            operation,
            unit,
            arguments![self.handle, padded(&self.position, axes), &units[..], ALL_LANES],
        );
    }
}

fn fetch<'c>(op: hlsl::Fetch<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let image = op.texture().ty().cast().expect("a texture is an image");
    let texel = Texel {
        handle: cx.scalar(op.texture())?,
        image,
        position: cx.scalars(op.position())?,
        lane: None,
    };
    cx.define_read(*op, texel.fetch(cx, cx.flat(op.level())?.pop(), &cx.flat(op.offset())?))
}

/// The texture, the sampler, four coordinates and `slots` offsets, with which every filtering call starts.
fn filtering<'c>(
    op: shale_define::Op<'c>,
    texture: Texture<'c>,
    offset: Option<Value<'c>>,
    slots: usize,
    cx: &Lowering<'c>,
) -> Result<Vec<Argument<'c>>> {
    let mut offsets = cx.flat(offset)?;
    if !texture.shape().is_cube() {
        offsets.resize_with(texture.shape().axes(), || cx.sum(&[], 0));
    }
    let (handles, position) = (cx.flat(op.operands().take(2))?, cx.scalars(op.operand(2))?);
    Ok(arguments![&handles[..], padded(&position, 4), padded(&offsets, slots)])
}

fn sample<'c>(op: hlsl::Sample<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let mut arguments = filtering(*op, op.texture_type(), op.offset(), 3, cx)?;
    let is_level_zero =
        op.level().and_then(Value::constant).and_then(|it| it.as_float()) == Some(0.0);
    let [plain, comparing] = match () {
        () if op.bias().is_some() => [SampleBias, SampleCmpBias],
        () if is_level_zero => [SampleLevel, SampleCmpLevelZero],
        () if op.level().is_some() => [SampleLevel, SampleCmpLevel],
        () if !op.gradients().is_empty() => [SampleGrad, SampleCmpGrad],
        () => [Sample, SampleCmp],
    };
    let operation = if op.reference().is_some() { comparing } else { plain };
    let level = op.level().filter(|_| operation != SampleCmpLevelZero);
    arguments.extend(arguments![
        &cx.flat([op.reference(), op.bias(), level].into_iter().flatten())?[..]
    ]);
    for gradient in op.gradients() {
        arguments.extend(padded(&cx.scalars(gradient)?, 3));
    }
    if op.level().is_none() {
        arguments.extend(padded(&cx.flat(op.min_level())?, 1));
    }
    let ty = op.texel().ty();
    let sampled = cx.call(operation, ty.scalar(), arguments);
    cx.define_read(*op, (sampled[..ty.lanes()].to_vec(), vec![sampled[STATUS]]))
}

fn gather<'c>(op: hlsl::Gather<'c>, cx: &mut Lowering<'c>) -> Rewrite {
    let operation = if op.reference().is_some() { TextureGatherCmp } else { TextureGather };
    let tail = arguments![op.channel().unwrap_or(0), &cx.flat(op.reference())?[..]];
    let gather = |offset| -> Result<Scalars<'c>> {
        let head = filtering(*op, op.texture_type(), offset, 2, cx)?;
        Ok(cx.call(operation, op.texels().ty().scalar(), arguments![head, tail.clone()]))
    };
    // With four offsets, each texel comes from a gather of its own.
    let offsets = op.offsets();
    let calls = (0..offsets.len().max(1)).map(|call| gather(offsets.get(call).copied()));
    let calls = calls.collect::<Result<Vec<_>>>()?;
    let texels = (0..4).map(|lane| calls[lane % calls.len()][lane]).collect();
    cx.define_read(*op, (texels, calls.iter().map(|call| call[STATUS]).collect()))
}
