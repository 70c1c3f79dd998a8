//! Types that point at something.

use shale_define::{Type, data_type};

use crate::{AnyResource, Counter};

data_type! {
    /// A pointer into a local, a global or a resource. Which one must be known when the shader is
    /// compiled, or be one of a few.
    pub struct Ptr = "hlsl.ptr" {
        parameters { pointee: Type<'c> }
        syntax "`<` $pointee `>`"
    }

    pub fn to(pointee: Type<'c>) -> Self {
        Self::new(pointee.context(), pointee)
    }

    /// `vk::BufferPointer<T, Align>`: a 64-bit device address, which is a value like any other.
    pub struct DevicePtr = "hlsl.device_ptr" {
        parameters {
            pointee: Type<'c>,
            /// What the address is promised to be a multiple of. The default is the pointee's
            /// widest scalar.
            align: Option<u32>,
        }
        syntax "`<` $pointee (`align` $align)? `>`"
    }

    fn verify() -> Result<(), String> {
        if align.is_none_or(u32::is_power_of_two) { Ok(()) } else { Err("needs an alignment that is a power of two".into()) }
    }

    /// A pointer without a type, as LLVM has them. `--hlsl-simplify-memory` gives it one.
    pub struct Address = "hlsl.address" {}

    /// Stands for one iteration of a loop.
    pub struct Token = "hlsl.token" {}
}

/// Whether `ty` is a pointer or a handle. Vulkan cannot store these or choose between them, so
/// each use has to be traced to what it refers to.
pub fn is_reference(ty: Type) -> bool {
    ty.declared().is_some()
        && (ty.is::<Ptr>() || ty.is::<Address>() || ty.is::<Counter>() || ty.is::<AnyResource>())
}
