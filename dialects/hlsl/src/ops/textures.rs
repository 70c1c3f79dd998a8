//! What textures do. Writing a texel, and atomics on one, go through `hlsl.element`.

use shale_define::{F32, Float, Floats, I32, Integers, Op, Result, Type, Value, ensure, op};

use crate::{Sampler, SubpassInput, Texture, value_type, vector_or_scalar};

fn floats<'c>(texture: Texture<'c>, lanes: usize) -> Type<'c> {
    vector_or_scalar(lanes, Type::float(texture.context(), Float::F32))
}

fn integers<'c>(texture: Texture<'c>, lanes: usize) -> Type<'c> {
    vector_or_scalar(lanes, Type::int(texture.context(), 32))
}

fn verify_sampled(op: Op, texture: Texture) -> Result<()> {
    ensure!(
        !texture.rw() && !texture.shape().is_multisampled(),
        op,
        "cannot sample a texture that is writable or multisampled"
    );
    Ok(())
}

fn verify_comparison(op: Op, sampler: Sampler, reference: Option<Value>) -> Result<()> {
    ensure!(
        sampler.comparison() == reference.is_some(),
        op,
        "needs a comparison sampler if and only if it compares"
    );
    Ok(())
}

fn verify_offset(op: Op, texture: Texture, offset: Option<Value>) -> Result<()> {
    ensure!(offset.is_none() || !texture.shape().is_cube(), op, "cannot take an offset on a cube");
    Ok(())
}

op! {
    /// `Load`: reads one texel, without filtering.
    pub struct Fetch = "hlsl.fetch" {
        operands {
            texture: Texture,
            position: Integers = integers(texture, texture.shape().coordinates()),
            /// The mip level, or the sample of a multisampled texture. The default is 0.
            level: Maybe<I32>,
            offset: Maybe<Integers> = integers(texture, texture.shape().axes()),
        }
        results { texel: Type = value_type(texture.texel()) }
        traits { READS }
        syntax "$texture `[` $position `]` (`level` $level)? (`offset` $offset)? `:` type($texture)"
    }

    fn verify(self) -> Result<()> {
        let texture = self.texture_type();
        ensure!(!texture.shape().is_cube(), self, "cannot read a cube, which can only be sampled");
        let has_levels = !texture.rw() || texture.shape().is_multisampled();
        ensure!(has_levels || self.level().is_none(), self, "cannot pick a level of a writable texture");
        Ok(())
    }

    /// `Sample`, `SampleBias`, `SampleLevel`, `SampleGrad` and their `SampleCmp` forms.
    pub struct Sample = "hlsl.sample" {
        operands {
            texture: Texture,
            sampler: Sampler,
            position: Floats = floats(texture, texture.shape().coordinates()),
            /// The depth to compare with. The result is then one f32.
            reference: Maybe<F32>,
            bias: Maybe<F32>,
            level: Maybe<F32>,
            /// The derivatives in x and in y, or none.
            gradients: Many<Floats> = floats(texture, texture.shape().axes()),
            /// A constant.
            offset: Maybe<Integers> = integers(texture, texture.shape().axes()),
            min_level: Maybe<F32>,
        }
        results { texel: Type = if reference.is_some() { floats(texture, 1) } else { value_type(texture.texel()) } }
        traits { READS }
        syntax "$texture `[` $position `]` `with` $sampler (`compare` $reference)? (`bias` $bias)?
                (`level` $level)? (`gradients` `(` $gradients `)`)? (`offset` $offset)?
                (`min_level` $min_level)? `:` type($texture) `,` type($sampler)"
    }

    fn verify(self) -> Result<()> {
        verify_sampled(*self, self.texture_type())?;
        verify_comparison(*self, self.sampler_type(), self.reference())?;
        verify_offset(*self, self.texture_type(), self.offset())?;
        ensure!([0, 2].contains(&self.gradients().len()), self, "needs two gradients or none");
        let ways = [self.bias().is_some(), self.level().is_some(), !self.gradients().is_empty()];
        ensure!(ways.into_iter().filter(|&way| way).count() <= 1, self, "takes only one of a bias, a level and gradients");
        ensure!(self.level().is_none() || self.min_level().is_none(), self, "cannot clamp a level that it is given");
        Ok(())
    }

    /// Whether the level comes from the neighbouring invocations.
    pub fn is_implicit(self) -> bool {
        self.level().is_none() && self.gradients().is_empty()
    }

    /// `Gather` and `GatherCmp`: one channel of the four texels that filtering would blend.
    pub struct Gather = "hlsl.gather" {
        operands {
            texture: Texture,
            sampler: Sampler,
            position: Floats = floats(texture, texture.shape().coordinates()),
            reference: Maybe<F32>,
            /// None, one for all four texels, or one for each.
            offsets: Many<Integers> = integers(texture, 2),
        }
        attributes {
            /// 0 for red, which is the default, up to 3 for alpha.
            channel: Option<u32>,
        }
        results { texels: Type = Type::vector(4, value_type(texture.texel().scalar())) }
        traits { READS }
        syntax "$texture `[` $position `]` `with` $sampler (`channel` $channel)? (`compare` $reference)?
                (`offsets` `(` $offsets `)`)? `:` type($texture) `,` type($sampler)"
    }

    fn verify(self) -> Result<()> {
        let (texture, channel) = (self.texture_type(), self.channel().unwrap_or(0));
        verify_sampled(*self, texture)?;
        verify_comparison(*self, self.sampler_type(), self.reference())?;
        verify_offset(*self, texture, self.offsets().first().copied())?;
        ensure!(texture.shape().axes() == 2 || texture.shape().is_cube(), self, "needs a plane or a cube");
        ensure!(channel < if self.reference().is_some() { 1 } else { 4 }, self, "cannot gather channel {channel}");
        ensure!([0, 1, 4].contains(&self.offsets().len()), self, "needs no offset, one or four");
        Ok(())
    }

    /// `CalculateLevelOfDetail`: the clamped level, and then the unclamped one.
    pub struct LevelOfDetail = "hlsl.level_of_detail" {
        operands { texture: Texture, sampler: Sampler, position: Floats = floats(texture, texture.shape().axes()) }
        results { levels: Floats = floats(texture, 2) }
        traits { READS }
        syntax "$texture `[` $position `]` `with` $sampler `:` type($texture) `,` type($sampler)"
    }

    fn verify(self) -> Result<()> {
        verify_sampled(*self, self.texture_type())
    }

    /// The width, height, depth and layers of a mip level, as far as the shape has them.
    pub struct Size = "hlsl.size" {
        operands { texture: Texture, level: Maybe<I32> }
        results { size: Integers = integers(texture, texture.shape().extents()) }
        traits { PURE }
        syntax "$texture (`level` $level)? `:` type($texture)"
    }

    fn verify(self) -> Result<()> {
        self.level().map_or(Ok(()), |_| verify_sampled(*self, self.texture_type()))
    }

    /// Whether all the memory was mapped that a fetch, a sample, a gather or a load from an image
    /// read for `texel`.
    pub struct IsResident = "hlsl.is_resident" {
        operands { texel: Type }
        results { result: Type = Type::int(context, 1) }
        traits { READS }
        syntax "$texel `:` type($texel)"
    }

    /// Reads this pixel of an attachment.
    pub struct SubpassLoad = "hlsl.subpass_load" {
        operands { input: SubpassInput, sample: Maybe<I32> }
        results { texel: Type = value_type(input.texel()) }
        traits { READS }
        syntax "$input (`sample` $sample)? `:` type($input)"
    }

    fn verify(self) -> Result<()> {
        ensure!(self.input_type().multisampled() == self.sample().is_some(), self, "needs a sample if and only if its input is multisampled");
        Ok(())
    }

    /// The number of mip levels.
    pub struct Levels = "hlsl.levels" {
        operands { texture: Texture }
        results { count: I32 = integers(texture, 1) }
        traits { PURE }
        syntax "$texture `:` type($texture)"
    }

    fn verify(self) -> Result<()> {
        verify_sampled(*self, self.texture_type())
    }

    /// The number of samples in a texel.
    pub struct Samples = "hlsl.samples" {
        operands { texture: Texture }
        results { count: I32 = integers(texture, 1) }
        traits { PURE }
        syntax "$texture `:` type($texture)"
    }

    fn verify(self) -> Result<()> {
        ensure!(self.texture_type().shape().is_multisampled(), self, "needs a multisampled texture");
        Ok(())
    }
}
