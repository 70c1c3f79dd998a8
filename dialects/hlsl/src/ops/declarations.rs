//! What a module declares.

use shale_define::{
    Attribute, Builder, Name, Result, Symbol, SymbolName, Symbols, Type, attribute, ensure,
    keywords, op, stock::func::Func,
};

use crate::{
    AnyResource, Constant, ConstantBuffer, PushConstants, Sampler, StructuredBuffer, Texture,
    value_type,
};

/// On an input or an output: its semantic, which SPIR-V then records for reflection.
pub const SEMANTIC: &str = "hlsl.semantic";

/// On a resource: its type in the source, which SPIR-V then records with the place of its counter.
pub const USER_TYPE: &str = "hlsl.user_type";

attribute! {
    /// A Direct3D register in its space, or a Vulkan binding in its set.
    pub struct Slot = "hlsl.slot" {
        parameters { number: u32, space: u32 }
        syntax "`<` $number `,` $space `>`"
    }
}

keywords! {
    pub enum Stage { Compute = "compute", Vertex = "vertex", Pixel = "pixel" }
}

impl Stage {
    pub fn execution_model(self) -> rspirv::spirv::ExecutionModel {
        use rspirv::spirv::ExecutionModel;
        match self {
            Self::Compute => ExecutionModel::GLCompute,
            Self::Vertex => ExecutionModel::Vertex,
            Self::Pixel => ExecutionModel::Fragment,
        }
    }
}

keywords! {
    /// Where a global lives.
    pub enum Space {
        /// Each invocation has its own.
        Static = "static",
        /// A static that is never written.
        Constant = "const",
        GroupShared = "groupshared",
        Input = "input",
        Output = "output",
        /// A member of a cbuffer, as clang declares them. `--hlsl-cbuffer-members` removes these.
        Member = "member",
    }
}

keywords! {
    pub enum Interpolation {
        Flat = "nointerpolation",
        NoPerspective = "noperspective",
        Centroid = "centroid",
        Sample = "sample",
    }
}

op! {
    /// Declares a resource, or an array of them.
    pub struct Resource = "hlsl.resource" {
        attributes {
            sym_name: SymbolName<'c>,
            ty: Type<'c>,
            /// The lengths of an array, outermost first. The first is 0 if it is unbounded.
            dimensions: Vec<u32>,
            /// From `register(...)`. Its letter follows from the type.
            register: Option<Slot<'c>>,
            /// From `vk::binding`, or from `--hlsl-assign-bindings`.
            binding: Option<Slot<'c>>,
            /// The space of an implicit binding, if it is not 0.
            space: Option<u32>,
            /// Its turn among implicit bindings. The default is its place in the module.
            order: Option<u32>,
            /// The lowest number that its implicit binding may have.
            lowest: Option<u32>,
            counter_binding: Option<Slot<'c>>,
            /// Its counter's turn: among the orders of resources if any has one, and else after
            /// all resources. The counter takes a number even if nothing counts with it.
            counter_order: Option<u32>,
            /// `globallycoherent`: other workgroups see its writes.
            coherent: bool,
            /// It is meant to share its binding, as the halves of a combined sampler do.
            aliased: bool,
            /// Implicit bindings leave a number free for each of its elements, as DXC does in a
            /// shader that has a global struct of resources.
            ranged: bool,
            /// Its implicit binding comes right after that of the resource before it, as in a struct.
            follows: bool,
            /// It is a half of a combined image sampler: the texture, or the sampler at its binding.
            combined: bool,
            /// It takes the binding of this resource, as the sampler of a `vk::SampledTexture2D` does.
            partner: Option<Symbol<'c>>,
            /// The SPIR-V format of an image whose type states none.
            format: Option<Name<'c>>,
            /// From `vk::input_attachment_index`.
            attachment: Option<u32>,
        }
        syntax "$sym_name (`[` $dimensions `]`)? `:` $ty (`register` $register)? (`binding` $binding)?
                (`space` $space)? (`order` $order)? (`lowest` $lowest)? (`counter` $counter_binding)?
                (`counter_order` $counter_order)? $coherent $aliased $ranged $follows $combined
                (`with` $partner)? (`format` $format)? (`attachment` $attachment)?"
    }

    fn verify(self) -> Result<()> {
        let (ty, dimensions) = (self.ty(), self.dimensions());
        ensure!(ty.is::<AnyResource>(), self, "needs the type of a resource, not {ty}");
        ensure!(dimensions.iter().skip(1).all(|&length| length != 0), self, "can be unbounded only in its first dimension");
        let total = dimensions.iter().try_fold(1_u32, |total, &length| total.checked_mul(length.max(1)));
        ensure!(total.is_some(), self, "has more than 2^32 elements");
        let is_placed = !dimensions.is_empty() || self.binding().is_some() || self.register().is_some();
        ensure!(!(is_placed && ty.is::<PushConstants>()), self, "declares push constants, which take no binding and no array");
        ensure!(self.counter_binding().is_none() || ty.is::<StructuredBuffer>(), self, "has no counter");
        let can_combine = ty.is::<Sampler>() || ty.cast().is_some_and(|it: Texture| !it.rw());
        ensure!(!self.combined() || can_combine, self, "cannot be a half of a combined image sampler");
        ensure!(self.format().is_none() || self.spirv_format().is_some(), self, "has an unknown image format");
        Ok(())
    }

    fn verify_symbols(self, symbols: &Symbols<'c>) -> Result<()> {
        self.partner().map_or(Ok(()), |partner| symbols.get::<Self>(partner).map(drop))
    }

    pub fn spirv_format(self) -> Option<rspirv::spirv::ImageFormat> {
        self.format()?.0.parse().ok()
    }

    pub fn symbol(self) -> Symbol<'c> {
        self.sym_name().0
    }

    /// Whether its texture's variable holds it too.
    pub fn is_sampler_half(self) -> bool {
        self.combined() && self.ty().is::<Sampler>()
    }

    /// Declares a single resource that has no binding yet.
    pub fn declare(builder: &Builder<'c>, symbol: Symbol<'c>, ty: Type<'c>) -> Self {
        Self::build(builder, SymbolName(symbol), ty, Vec::new(), None, None, None, None, None, None, None, false, false, false, false, false, None, None, None)
    }

    /// How many descriptors an array has, or 0 if it is unbounded.
    pub fn array_length(self) -> Option<u32> {
        Some(self.dimensions()).filter(|it| !it.is_empty()).map(|it| it.iter().product())
    }

    /// Declares a variable that is not in a resource.
    pub struct Global = "hlsl.global" {
        attributes {
            space: Space,
            sym_name: SymbolName<'c>,
            ty: Type<'c>,
            /// As for `hlsl.constant`.
            initial: Option<Attribute<'c>>,
            /// The location of an input or an output.
            at: Option<u32>,
            /// The SPIR-V built-in that an input or an output is, such as `Position`.
            builtin: Option<Name<'c>>,
            interpolation: Vec<Interpolation>,
            /// For a `member`: the static that holds the handle of its cbuffer.
            handle: Option<Symbol<'c>>,
            member: Option<u32>,
            /// Which source of dual-source blending an output is.
            blend_index: Option<u32>,
        }
        syntax "$space $sym_name `:` $ty (`=` $initial)? (`location` $at)? (`builtin` $builtin)?
                (`[` $interpolation `]`)? (`of` $handle `[` $member `]`)? (`index` $blend_index)?"
    }

    fn verify(self) -> Result<()> {
        let (space, ty) = (self.space(), self.ty());
        if let Some(initial) = self.initial() {
            ensure!(matches!(space, Space::Static | Space::Constant), self, "cannot give a {space} an initial value");
            ensure!(Constant::fits(initial, value_type(ty)), self, "has an initial value that is not a {ty}");
        }
        let places = usize::from(self.at().is_some()) + usize::from(self.builtin().is_some());
        let is_interface = matches!(space, Space::Input | Space::Output);
        ensure!(places == usize::from(is_interface), self, "needs a location or a builtin if and only if it is an input or an output");
        ensure!(self.builtin().is_none() || self.spirv_builtin().is_some(), self, "names an unknown builtin");
        let is_member = self.handle().is_some() && self.member().is_some();
        ensure!(is_member == (space == Space::Member), self, "needs `of @handle[index]` if and only if it is a member");
        Ok(())
    }

    fn verify_symbols(self, symbols: &Symbols<'c>) -> Result<()> {
        let Some((handle, member)) = self.handle().zip(self.member()) else { return Ok(()) };
        let cbuffer = symbols.get::<Global>(handle)?.ty().cast::<ConstantBuffer>();
        let found = cbuffer.and_then(|cbuffer| crate::part(cbuffer.contents(), member as usize));
        ensure!(found == Some(self.ty()), self, "is not member {member} of the cbuffer in {handle}");
        Ok(())
    }

    pub fn symbol(self) -> Symbol<'c> {
        self.sym_name().0
    }

    /// Declares a global with none of the optional attributes.
    pub fn declare(builder: &Builder<'c>, space: Space, symbol: Symbol<'c>, ty: Type<'c>) -> Self {
        Self::build(builder, space, SymbolName(symbol), ty, None, None, None, Vec::new(), None, None, None)
    }

    pub fn spirv_builtin(self) -> Option<rspirv::spirv::BuiltIn> {
        self.builtin()?.0.parse().ok()
    }

    /// Declares a `[[vk::constant_id]]` constant.
    pub struct SpecConstant = "hlsl.spec_constant" {
        attributes { sym_name: SymbolName<'c>, id: u32, default: Attribute<'c> }
        syntax "$sym_name `id` $id `=` $default"
    }

    fn verify(self) -> Result<()> {
        ensure!(self.default().as_bits().is_some(), self, "needs a scalar as its default");
        Ok(())
    }

    /// Names a type, for `!hlsl.declared`.
    pub struct Declare = "hlsl.declare" {
        attributes { sym_name: SymbolName<'c>, ty: Type<'c> }
        syntax "$sym_name `=` $ty"
    }

    fn verify(self) -> Result<()> {
        ensure!(self.ty().is::<crate::Struct>(), self, "can name only a struct");
        Ok(())
    }

    /// Makes a function a shader.
    pub struct EntryPoint = "hlsl.entry_point" {
        attributes {
            stage: Stage,
            function: Symbol<'c>,
            /// `numthreads`.
            threads: Vec<u32>,
            /// Obliges the driver to reconverge lanes as HLSL says.
            maximal_reconvergence: bool,
            /// `earlydepthstencil`.
            early_tests: bool,
            /// Further SPIR-V execution modes that take no operand, such as `DepthLess`.
            /// Those that take the width of a float, such as `DenormPreserve`, apply to 32 bits.
            modes: Vec<Name<'c>>,
        }
        syntax "$stage $function (`threads` `(` $threads `)`)? $maximal_reconvergence $early_tests (`modes` `(` $modes `)`)?"
    }

    fn verify(self) -> Result<()> {
        let threads = self.threads();
        match self.stage() {
            Stage::Compute => ensure!(threads.len() == 3 && !threads.contains(&0), self, "needs threads(x, y, z), each at least 1"),
            stage => ensure!(threads.is_empty(), self, "cannot give a {stage} shader threads"),
        }
        ensure!(!self.early_tests() || self.stage() == Stage::Pixel, self, "can ask for early tests only in a pixel shader");
        ensure!(self.spirv_modes().len() == self.modes().len(), self, "names an unknown execution mode");
        Ok(())
    }

    pub fn spirv_modes(self) -> Vec<rspirv::spirv::ExecutionMode> {
        self.modes().iter().filter_map(|mode| mode.0.parse().ok()).collect()
    }

    fn verify_symbols(self, symbols: &Symbols<'c>) -> Result<()> {
        let function = symbols.get::<Func>(self.function())?;
        let (parameters, results) = function.signature();
        ensure!(function.blocks().entry().is_some(), self, "names a function without a body");
        ensure!(parameters.is_empty() && results.is_empty(), self, "needs a function without parameters or results");
        Ok(())
    }
}
