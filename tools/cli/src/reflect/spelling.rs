//! Types as HLSL spells them.

use shale_define::{Float, Signedness, Type};
use shale_hlsl::{self as hlsl, Access, Shape};
use shale_spv::{
    self as spv,
    spirv::{Dim, ImageFormat},
};

/// In the order of [`Shape`].
const SHAPES: [&str; 9] =
    ["1D", "1DArray", "2D", "2DArray", "2DMS", "2DMSArray", "3D", "Cube", "CubeArray"];

fn scalar(ty: Type) -> Option<String> {
    let integer = if ty.signedness() == Some(Signedness::Unsigned) { "uint" } else { "int" };
    Some(match (ty.as_float(), ty.width()?) {
        (Some(Float::F16), _) => "half".to_owned(),
        (Some(Float::F32), _) => "float".to_owned(),
        (Some(Float::F64), _) => "double".to_owned(),
        (Some(_), _) => ty.to_string(),
        (None, 1) => "bool".to_owned(),
        (None, 32) => integer.to_owned(),
        (None, bits) => format!("{integer}{bits}_t"),
    })
}

/// A type of data, of either dialect. An integer without a sign is an `int`.
pub fn data(ty: Type) -> String {
    if let Some((lanes, lane)) = ty.as_vector() {
        format!("{}{lanes}", data(lane))
    } else if let Some(matrix) = ty.cast::<hlsl::Matrix>() {
        format!("{}{}x{}", data(matrix.scalar()), matrix.rows(), matrix.columns())
    } else if let Some(array) = ty.cast::<hlsl::Array>() {
        format!("{}[{}]", data(array.element()), array.length())
    } else if let Some(array) = ty.cast::<spv::ArrayType>() {
        format!("{}[]", spirv_data(array.element()))
    } else if let Some(pointer) = ty.cast::<hlsl::DevicePtr>() {
        format!("{}*", data(pointer.pointee()))
    } else if let Some(pointer) = ty.cast::<spv::PointerType>() {
        format!("{}*", spirv_data(pointer.pointee()))
    } else {
        let symbol =
            ty.cast().map(spv::StructType::symbol).or(ty.cast().map(hlsl::Declared::symbol));
        let name = ty.cast::<hlsl::Struct>().map(|it| it.name().0).or(symbol.map(|it| it.name()));
        let opcode =
            || Some(spv::TypeForm::of(ty)?.opcode.name().trim_start_matches("Type").to_owned());
        name.map(str::to_owned)
            .or_else(|| scalar(ty))
            .or_else(opcode)
            .unwrap_or_else(|| ty.to_string())
    }
}

/// In SPIR-V an integer without a sign is unsigned.
pub fn spirv_data(ty: Type) -> String {
    let is_unsigned =
        ty.scalar().signedness() == Some(Signedness::Signless) && !ty.scalar().is_bool();
    format!("{}{}", if is_unsigned { "u" } else { "" }, data(ty))
}

fn rw(is_writable: bool) -> &'static str {
    if is_writable { "RW" } else { "" }
}

/// The type of an `hlsl.resource`.
pub fn resource(ty: hlsl::AnyResource) -> String {
    if let Some(buffer) = ty.cast::<hlsl::StructuredBuffer>() {
        let prefix = match buffer.access() {
            Some(Access::Append) => "Append",
            Some(Access::Consume) => "Consume",
            access => rw(access.is_some()),
        };
        format!("{prefix}StructuredBuffer<{}>", data(buffer.element()))
    } else if let Some(image) = ty.cast::<hlsl::Image>() {
        let texture = |shape: Shape| format!("Texture{}", SHAPES[shape as usize]);
        let name = image.shape().map_or("Buffer".to_owned(), texture);
        format!("{}{name}<{}>", rw(image.rw()), data(image.texel()))
    } else if let Some(input) = ty.cast::<hlsl::SubpassInput>() {
        let samples = if input.multisampled() { "MS" } else { "" };
        format!("SubpassInput{samples}<{}>", data(input.texel()))
    } else if let Some(sampler) = ty.cast::<hlsl::Sampler>() {
        format!("Sampler{}State", if sampler.comparison() { "Comparison" } else { "" })
    } else if ty.is::<hlsl::AccelerationStructure>() {
        "RaytracingAccelerationStructure".to_owned()
    } else if let Some(buffer) = ty.cast::<hlsl::TextureBuffer>() {
        format!("TextureBuffer<{}>", data(buffer.contents()))
    } else if let Some(constants) = ty.cast::<hlsl::Constants>() {
        data(constants.contents())
    } else {
        format!("{}ByteAddressBuffer", rw(ty.is_writable()))
    }
}

pub fn image(image: spv::ImageShape) -> String {
    let (multisampled, array) =
        (if image.multisampled { "MS" } else { "" }, if image.arrayed { "Array" } else { "" });
    let name = match image.dim {
        Dim::DimSubpassData => format!("SubpassInput{multisampled}"),
        Dim::DimBuffer => format!("{}Buffer", rw(image.is_storage())),
        dim => {
            let dim = format!("{dim:?}");
            format!(
                "{}Texture{}{multisampled}{array}",
                rw(image.is_storage()),
                dim.trim_start_matches("Dim")
            )
        }
    };
    match image.format {
        ImageFormat::Unknown => format!("{name}<{}>", spirv_data(image.sampled_type)),
        format => format!("{name}<{format:?}>"),
    }
}
