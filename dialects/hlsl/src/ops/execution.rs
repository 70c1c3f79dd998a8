//! Which invocation this is, and how invocations meet.

use shale_define::{
    Float, Numbers, Op, Result, Type, Value, ensure, keywords, op, stock::func::Call,
};

use crate::{Derivative, LevelOfDetail, Sample, Token, Wave, vector_or_scalar};

/// On an `arith` op: it must not be fused with another (`precise`).
pub const PRECISE: &str = "hlsl.precise";

/// On a branch: a [`Hint`].
pub const HINT: &str = "hlsl.hint";

/// On a structured branch: the [`Label`] of the block where its lanes meet again.
pub const MERGE: &str = "hlsl.merge";

/// On the branch of a loop's header: the [`Label`] of the block that ends each iteration.
pub const CONTINUE: &str = "hlsl.continue";

keywords! {
    /// What the source asks of a branch, or of the loop that a branch repeats.
    pub enum Hint { Branch = "branch", Flatten = "flatten", Unroll = "unroll", Loop = "loop" }
}

keywords! {
    pub enum System {
        DispatchThreadId = "dispatch_thread_id",
        GroupId = "group_id",
        GroupThreadId = "group_thread_id",
        GroupCount = "group_count",
        GroupIndex = "group_index",
        LaneIndex = "lane_index",
        LaneCount = "lane_count",
        WaveIndex = "wave_index",
        WaveCount = "wave_count",
    }
}

keywords! {
    /// The memory that a barrier orders.
    pub enum Fence { Group = "group", Device = "device", All = "all" }
}

keywords! {
    /// A place in the pixel's primitive.
    pub enum Site { Centroid = "centroid", Sample = "sample", Offset = "offset", Vertex = "vertex" }
}

op! {
    /// `EvaluateAttribute*` and `GetAttributeAtVertex`: what an input of a pixel shader is somewhere
    /// else. `value` is read from inputs, and at most swizzled.
    pub struct Interpolate = "hlsl.interpolate" {
        operands {
            value: Numbers,
            /// The number of the sample or the vertex, or the offset from the center in pixels.
            place: Maybe<Numbers>,
        }
        attributes { site: Site }
        results { result: Type = value }
        traits { READS }
        syntax "$value `:` type($value) `at` $site ($place `:` type($place))?"
    }

    fn verify(self) -> Result<()> {
        let (context, site) = (self.context(), self.site());
        let wanted = match site {
            Site::Centroid => None,
            Site::Offset => Some(Type::vector(2, Type::float(context, Float::F32))),
            Site::Sample | Site::Vertex => Some(Type::int(context, 32)),
        };
        ensure!(self.place().map(Value::ty) == wanted, self, "has no place that fits the {site}");
        ensure!(site == Site::Vertex || self.value().ty().scalar().is_float(), self, "can interpolate only floats");
        Ok(())
    }

    /// A number of this invocation. The first four are vectors of three.
    pub struct SystemValue = "hlsl.system_value" {
        attributes { which: System }
        results { value: Type = vector_or_scalar(if which <= System::GroupCount { 3 } else { 1 }, Type::int(context, 32)) }
        traits { PURE }
        syntax "$which"
    }

    /// `GroupMemoryBarrier`, `DeviceMemoryBarrier` or `AllMemoryBarrier`; `sync` is `WithGroupSync`.
    pub struct Barrier = "hlsl.barrier" {
        attributes { memory: Fence, sync: bool }
        traits { READS, WRITES }
        syntax "$memory $sync"
    }

    /// Drops this pixel. The invocation goes on as a helper, so derivatives stay defined.
    pub struct Discard = "hlsl.discard" {
        attributes {
            /// Before Vulkan 1.3 the invocation ends, as with DXC, which needs no device feature.
            may_end: bool,
        }
        traits { WRITES }
        syntax "$may_end"
    }

    /// `IsHelperLane`: whether this pixel runs only for its neighbours' derivatives.
    pub struct IsHelper = "hlsl.is_helper" {
        results { result: Type = Type::int(context, 1) }
        traits { READS }
    }

    /// `vk::ReadClock`: the wave's clock, or the device's.
    pub struct Clock = "hlsl.clock" {
        attributes { device: bool }
        results { ticks: Type = Type::int(context, 64) }
        traits { READS, WRITES }
        syntax "$device"
    }

    /// `printf`, which the validation layer carries out.
    pub struct Print = "hlsl.print" {
        operands { values: Many<Type> }
        attributes { format: &'c str }
        traits { WRITES }
        syntax "$format (`(` $values `)` `:` type($values))?"
    }

    /// Names its block, for the `hlsl.merge` and `hlsl.continue` that `--hlsl-structurize` puts on
    /// branches.
    pub struct Label = "hlsl.label" {
        attributes { id: u32 }
        syntax "$id"
    }

    /// Stands in a loop's header for the present iteration.
    pub struct LoopToken = "hlsl.loop_token" {
        results { token: Token = Token::new(context) }
        traits { ALLOCATES }
    }

    /// Says that the code before it belongs to an iteration, though it may be on the way out of the
    /// loop. Its wave operations then see only the lanes that leave in that iteration.
    pub struct Within = "hlsl.within" {
        operands { token: Token }
        syntax "$token"
    }
}

/// Whether what `op` does depends on which other lanes run it too.
pub fn is_convergent(op: Op) -> bool {
    let among_lanes = op.is::<Wave>() || op.is::<Barrier>() || op.is::<Call>();
    among_lanes
        || op.is::<Derivative>()
        || op.is::<LevelOfDetail>()
        || op.cast().is_some_and(Sample::is_implicit)
}
