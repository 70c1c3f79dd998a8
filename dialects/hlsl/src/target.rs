//! What a front end can record on its module, for the passes to use unless they are told otherwise.

use shale_define::keywords;

/// The attribute that names a version of Vulkan, such as `"vulkan1.3"`.
pub const TARGET_ENV: &str = "hlsl.target_env";

/// The attribute that names a shader model of Direct3D, such as `"6.6"`.
pub const SHADER_MODEL: &str = "hlsl.shader_model";

keywords! {
    /// The rules by which members get their offsets.
    pub enum Packing {
        /// DXC's default: std140 and std430, in which a vector aligns like its scalar.
        Relaxed = "relaxed",
        /// std140 for constant buffers, and std430 for the others.
        Gl = "gl",
        Direct3D = "dx",
        Scalar = "scalar",
    }
}

impl Packing {
    pub const ATTRIBUTE: &str = "hlsl.packing";
}
