//! The types of resources, which are also the types of their handles.

use shale_define::{Name, Type, constraints, data_type, keywords};

use crate::{Packing, Struct, holds_reference, layout::Memory, vector_or_scalar};

keywords! {
    /// What a shader may do with a resource that it can write to.
    pub enum Access { ReadWrite = "rw", Append = "append", Consume = "consume" }
}

keywords! {
    pub enum Shape {
        Line = "line",
        LineArray = "line_array",
        Plane = "plane",
        PlaneArray = "plane_array",
        Multisampled = "multisampled",
        MultisampledArray = "multisampled_array",
        Volume = "volume",
        Cube = "cube",
        CubeArray = "cube_array",
    }
}

impl Shape {
    /// The coordinates that pick a point in one layer.
    pub fn axes(self) -> usize {
        match self {
            Self::Line | Self::LineArray => 1,
            Self::Volume | Self::Cube | Self::CubeArray => 3,
            _ => 2,
        }
    }

    pub fn is_array(self) -> bool {
        matches!(
            self,
            Self::LineArray | Self::PlaneArray | Self::MultisampledArray | Self::CubeArray
        )
    }

    pub fn is_multisampled(self) -> bool {
        matches!(self, Self::Multisampled | Self::MultisampledArray)
    }

    pub fn is_cube(self) -> bool {
        matches!(self, Self::Cube | Self::CubeArray)
    }

    /// The axes, and the layer if there is one.
    pub fn coordinates(self) -> usize {
        self.axes() + usize::from(self.is_array())
    }

    /// The numbers in a size. A cube's faces have two.
    pub fn extents(self) -> usize {
        self.coordinates() - usize::from(self.is_cube())
    }
}

fn verify_data(ty: Type) -> Result<(), String> {
    if holds_reference(ty) { Err("cannot hold a resource or a pointer".into()) } else { Ok(()) }
}

fn verify_texel(texel: Type, format: Option<Name>) -> Result<(), String> {
    if texel.lanes() > 4 || !matches!(texel.scalar().width(), Some(16 | 32 | 64)) {
        return Err(format!("cannot have texels of {texel}"));
    }
    let unknown = format.filter(|format| format.0.parse::<rspirv::spirv::ImageFormat>().is_err());
    unknown.map_or(Ok(()), |format| Err(format!("has the unknown image format {}", format.0)))
}

data_type! {
    /// `StructuredBuffer<T>`, or with `rw`, `append` or `consume` its writable forms.
    pub struct StructuredBuffer = "hlsl.structured_buffer" {
        parameters { element: Type<'c>, access: Option<Access> }
        syntax "`<` $element (`,` $access)? `>`"
    }

    fn verify() -> Result<(), String> {
        verify_data(element)
    }

    /// `ByteAddressBuffer` or `RWByteAddressBuffer`.
    pub struct ByteBuffer = "hlsl.byte_buffer" {
        parameters { rw: bool }
        syntax "(`<` $rw `>`)?"
    }

    /// `Buffer<T>` or `RWBuffer<T>`. Texels of `si16`, `si32` or `si64` are signed.
    pub struct TypedBuffer = "hlsl.typed_buffer" {
        parameters {
            texel: Type<'c>,
            rw: bool,
            /// A SPIR-V image format, such as `Rgba8`. Without one the host may bind any.
            format: Option<Name<'c>>,
        }
        syntax "`<` $texel (`,` $rw)? (`format` $format)? `>`"
    }

    fn verify() -> Result<(), String> {
        verify_texel(texel, format)
    }

    /// `Texture1D<T>` (`line`), `Texture2D<T>` (`plane`), `Texture3D<T>` (`volume`) and the others.
    pub struct Texture = "hlsl.texture" {
        parameters { shape: Shape, texel: Type<'c>, rw: bool, format: Option<Name<'c>> }
        syntax "`<` $shape $texel (`,` $rw)? (`format` $format)? `>`"
    }

    fn verify() -> Result<(), String> {
        verify_texel(texel, format)
    }

    /// `SubpassInput<T>` or `SubpassInputMS<T>`.
    pub struct SubpassInput = "hlsl.subpass_input" {
        parameters { texel: Type<'c>, multisampled: bool }
        syntax "`<` $texel (`,` $multisampled)? `>`"
    }

    fn verify() -> Result<(), String> {
        verify_texel(texel, None)
    }

    /// `SamplerState` or `SamplerComparisonState`.
    pub struct Sampler = "hlsl.sampler" {
        parameters { comparison: bool }
        syntax "(`<` $comparison `>`)?"
    }

    /// A `cbuffer`, or `ConstantBuffer<T>`.
    pub struct ConstantBuffer = "hlsl.cbuffer" {
        parameters { contents: Type<'c> }
        syntax "`<` $contents `>`"
    }

    fn verify() -> Result<(), String> {
        verify_block(contents)
    }

    /// A `tbuffer`, or `TextureBuffer<T>`.
    pub struct TextureBuffer = "hlsl.tbuffer" {
        parameters { contents: Type<'c> }
        syntax "`<` $contents `>`"
    }

    fn verify() -> Result<(), String> {
        verify_block(contents)
    }

    /// A `[[vk::push_constant]]` block. It takes no binding, and an entry point can use only one.
    pub struct PushConstants = "hlsl.push_constants" {
        parameters { contents: Type<'c> }
        syntax "`<` $contents `>`"
    }

    fn verify() -> Result<(), String> {
        verify_block(contents)
    }

    /// `RaytracingAccelerationStructure`. It takes a binding, but no op can use it.
    pub struct AccelerationStructure = "hlsl.acceleration_structure" {}

    /// The counter of a structured buffer.
    pub struct Counter = "hlsl.counter" {}
}

fn verify_block(contents: Type) -> Result<(), String> {
    if contents.is::<Struct>() { verify_data(contents) } else { Err("must hold a struct".into()) }
}

constraints! {
    Image "a typed buffer or a texture" where |ty| ty.is::<TypedBuffer>() || ty.is::<Texture>();
    Constants "a cbuffer, a tbuffer or push constants" where |ty| ty.is::<ConstantBuffer>() || ty.is::<TextureBuffer>() || ty.is::<PushConstants>();
    Indexable "a structured buffer, a typed buffer or a texture" where |ty| ty.is::<StructuredBuffer>() || ty.is::<Image>();
    AnyBuffer "a structured, byte or typed buffer" where |ty| ty.is::<StructuredBuffer>() || ty.is::<ByteBuffer>() || ty.is::<TypedBuffer>();
    AnyResource "a resource" where |ty| ty.is::<AnyBuffer>() || ty.is::<Constants>() || ty.is::<Texture>() || ty.is::<Sampler>() || ty.is::<SubpassInput>()
        || ty.is::<AccelerationStructure>();
}

impl<'c> Image<'c> {
    /// `None` for a typed buffer.
    pub fn shape(self) -> Option<Shape> {
        self.cast().map(Texture::shape)
    }

    fn either<T>(self, buffer: fn(TypedBuffer<'c>) -> T, texture: fn(Texture<'c>) -> T) -> T {
        self.cast()
            .map(buffer)
            .or_else(|| self.cast().map(texture))
            .expect("an image is one of the two")
    }

    pub fn texel(self) -> Type<'c> {
        self.either(TypedBuffer::texel, Texture::texel)
    }

    pub fn rw(self) -> bool {
        self.either(TypedBuffer::rw, Texture::rw)
    }

    pub fn format(self) -> Option<rspirv::spirv::ImageFormat> {
        self.either(TypedBuffer::format, Texture::format)?.0.parse().ok()
    }

    /// The type of the integers that pick a texel.
    pub fn position(self) -> Type<'c> {
        vector_or_scalar(self.shape().map_or(1, Shape::coordinates), Type::int(self.context(), 32))
    }
}

impl<'c> Constants<'c> {
    pub fn contents(self) -> Type<'c> {
        let uniform = self.cast().map(ConstantBuffer::contents);
        uniform
            .or_else(|| self.cast().map(PushConstants::contents))
            .or_else(|| self.cast().map(TextureBuffer::contents))
            .expect("constants are one of the three")
    }

    /// Which of a packing's rules lays them out. Only Direct3D packs a tbuffer like a cbuffer.
    pub fn memory(self, packing: Packing) -> Memory {
        let has_rows = self.is::<ConstantBuffer>()
            || self.is::<TextureBuffer>() && packing == Packing::Direct3D;
        if has_rows { Memory::Uniform } else { Memory::Storage }
    }
}

impl AnyResource<'_> {
    pub fn is_writable(self) -> bool {
        self.cast::<StructuredBuffer>().is_some_and(|buffer| buffer.access().is_some())
            || self.cast().is_some_and(ByteBuffer::rw)
            || self.cast().is_some_and(Image::rw)
    }

    /// The letter of its Direct3D registers.
    pub fn register_class(self) -> char {
        match () {
            () if self.is::<Constants>() && !self.is::<TextureBuffer>() => 'b',
            () if self.is::<Sampler>() => 's',
            () if self.is_writable() => 'u',
            () => 't',
        }
    }
}
