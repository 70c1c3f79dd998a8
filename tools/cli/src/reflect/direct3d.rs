//! Whether Direct3D would lay a block out alike.

use shale_define::{Diagnostic, Located};
use shale_hlsl::{
    Packing,
    layout::{Layout, Layouts, Memory, Parts},
};
use shale_spv::ArrayType;

use super::{
    Kind,
    layouts::open_array,
    members::{Found, as_array, fields},
};

pub fn warning(buffer: &Found) -> Option<Diagnostic> {
    let block = buffer.block.as_ref().filter(|_| buffer.is_modest())?;
    let name = &buffer.resource.name;
    // Direct3D packs push constants and tbuffers like a constant buffer.
    let is_tbuffer = buffer.resource.ty.starts_with("TextureBuffer<");
    let memory = if buffer.resource.kind == Kind::StorageBuffer && !is_tbuffer {
        Memory::Storage
    } else {
        Memory::Uniform
    };
    let rules = Layouts::new(Packing::Direct3D, memory);
    let found = match &block.parts {
        Parts::Members(members)
            if let [(0, only)] = &members[..]
                && only.ty.is::<ArrayType>() =>
        {
            let (_, _, element) = as_array(only)?;
            let theirs = rules.of(element.ty).ok()?;
            difference(only, &open_array(only.ty, theirs.array_stride(), theirs), name)
        }
        _ => difference(block, &*rules.of(block.ty).ok()?, name),
    }?;
    Some(
        buffer
            .location
            .warning(format!("one host struct cannot serve both Vulkan and Direct3D: {found}")),
    )
}

/// The first thing that lies differently, with `path` leading to it.
fn difference(ours: &Layout, theirs: &Layout, path: &str) -> Option<String> {
    let differs = |what: &str, path: &str, ours: Option<u32>, theirs: Option<u32>| {
        let (ours, theirs) = ours.zip(theirs).filter(|(ours, theirs)| ours != theirs)?;
        Some(format!("{path} has the {what} {ours} here and {theirs} there"))
    };
    if let Some(((length, stride, element), (_, other, inner))) =
        as_array(ours).zip(as_array(theirs))
    {
        let stride = (length != Some(1)).then_some(stride);
        return difference(element, inner, &format!("{path}[]"))
            .or_else(|| differs("stride", path, stride, Some(other)));
    }
    let in_members =
        fields(ours).zip(fields(theirs)).enumerate().find_map(|(index, (ours, theirs))| {
            let path = if ours.0.is_empty() {
                format!("{path}.{index}")
            } else {
                format!("{path}.{}", ours.0)
            };
            differs("offset", &path, Some(ours.1), Some(theirs.1))
                .or_else(|| difference(ours.2, theirs.2, &path))
        });
    in_members
        .or_else(|| differs("matrix stride", path, ours.matrix_stride(), theirs.matrix_stride()))
}
