//! How to compile, in DXC's words.

use shale_hlsl::Packing;
use shale_hlsl_source::Entry;
use shale_spv::Target;

use super::language::{Language, Profile, profile};
use crate::compile::{Denormals, Settings};

#[derive(clap::Args)]
pub(super) struct Flags {
    /// Write SPIR-V, which is the default
    #[arg(long)]
    spirv: bool,
    /// The stage and the shader model, such as cs_6_0; by default the entry point tells
    #[arg(short = 'T', value_name = "PROFILE", value_parser = profile)]
    profile: Option<Profile>,
    /// The entry point; by default main in HLSL, and all of them in IR
    #[arg(short = 'E', value_name = "NAME")]
    entry: Option<String>,
    /// vulkan1.0 to vulkan1.4; by default vulkan1.0 for HLSL, and for IR what it says or vulkan1.1
    #[arg(long, value_name = "TARGET", value_parser = target)]
    fspv_target_env: Option<Target>,
    /// Oblige the driver to reconverge lanes as HLSL says
    #[arg(long)]
    fspv_enable_maximal_reconvergence: bool,
    /// Keep subnormal floats of 32 bits, flush them to zero, or leave it to the device
    #[arg(long, value_name = "MODE", value_parser = ["preserve", "ftz", "any"])]
    denorm: Option<String>,
    /// Declare the resources that are not used too
    #[arg(long)]
    fspv_preserve_bindings: bool,
    /// Declare the inputs and outputs that are not used too
    #[arg(long)]
    fspv_preserve_interface: bool,
    /// Pack by Direct3D's rules, on a device that has scalarBlockLayout
    #[arg(long, group = "packing")]
    fvk_use_dx_layout: bool,
    /// Pack by std140 and std430
    #[arg(long, group = "packing")]
    fvk_use_gl_layout: bool,
    /// Pack by scalar alignment, on a device that has scalarBlockLayout
    #[arg(long, group = "packing")]
    fvk_use_scalar_layout: bool,
    /// Reach storage buffers through a table of device addresses for each descriptor set
    #[arg(long)]
    buffer_pointers: bool,
    /// The descriptor set of those tables; by default the first that the shader does not use
    #[arg(long, value_name = "SET", requires = "buffer_pointers")]
    address_table_set: Option<u32>,
    /// Do not check that accesses through those addresses stay inside their buffers
    #[arg(long, requires = "buffer_pointers")]
    no_bounds_checks: bool,
    /// Do not mark NonUniform the descriptor indices that depend on the invocation
    #[arg(long)]
    no_infer_nonuniform: bool,
    /// Do not work around lavapipe's loads through device pointers that are tested for null
    #[arg(long)]
    no_guard_null_loads: bool,
    #[command(flatten)]
    language: Language,
}

/// DXC writes `vulkan1.1spirv1.4`, and spirv-val `vulkan1.1spv1.4`.
fn target(name: &str) -> Result<Target, <Target as std::str::FromStr>::Err> {
    name.replace("spirv", "spv").parse()
}

impl Flags {
    pub fn settings(&self) -> Settings {
        let packings = [
            (self.fvk_use_dx_layout, Packing::Direct3D),
            (self.fvk_use_gl_layout, Packing::Gl),
            (self.fvk_use_scalar_layout, Packing::Scalar),
        ];
        let mut hlsl = self.language.options(self.profile);
        if let Some(version) = self.fspv_target_env.map(|it| it.version().to_string()) {
            let numbers = ["MAJOR", "MINOR"].into_iter().zip(version.split('.'));
            hlsl.defines.extend(numbers.map(|(part, n)| format!("__SPIRV_{part}_VERSION__={n}")));
        }
        Settings {
            entry: Entry { name: self.entry.clone(), stage: self.profile.map(|it| it.stage) },
            hlsl,
            extensions: self.language.extensions.clone(),
            target: self.fspv_target_env,
            packing: packings
                .into_iter()
                .find_map(|(is_given, packing)| is_given.then_some(packing)),
            maximal_reconvergence: self.fspv_enable_maximal_reconvergence,
            denormals: match self.denorm.as_deref() {
                Some("preserve") => Some(Denormals::Preserve),
                Some("ftz") => Some(Denormals::FlushToZero),
                _ => None,
            },
            keep_bindings: self.fspv_preserve_bindings,
            keep_interface: self.fspv_preserve_interface,
            buffer_pointers: self.buffer_pointers,
            table_set: self.address_table_set,
            no_bounds_checks: self.no_bounds_checks,
            no_infer_nonuniform: self.no_infer_nonuniform,
            no_guard_null_loads: self.no_guard_null_loads,
        }
    }
}
