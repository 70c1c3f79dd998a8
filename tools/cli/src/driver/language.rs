//! DXC's flags for HLSL source.

use std::path::PathBuf;

use shale_hlsl::Stage;
use shale_hlsl_source::{Options, Shift, Slot, Version};

#[derive(clap::Args)]
#[command(next_help_heading = "HLSL")]
pub(super) struct Language {
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Look for includes in this folder too
    #[arg(short = 'I', value_name = "FOLDER")]
    include_folders: Vec<PathBuf>,
    /// The edition of the language: 2016 to 2018, 2021 or 202x
    #[arg(long = "HV", value_name = "YEAR", value_parser = version, default_value = "2021")]
    version: Version,
    /// Make half and the min16 types 16 bits wide, and allow int16_t
    #[arg(long)]
    enable_16bit_types: bool,
    /// Store matrices by rows, unless they say otherwise
    #[arg(long = "Zpr", conflicts_with = "column_major")]
    row_major: bool,
    /// Store matrices by columns, which is the default
    #[arg(long = "Zpc")]
    column_major: bool,
    /// Fuse no arithmetic, and keep NaNs, infinities and signed zeros
    #[arg(long = "Gis")]
    strict_floats: bool,
    /// Load and store matrices in byte buffers by rows
    #[arg(long)]
    fspv_use_legacy_buffer_matrix_order: bool,
    /// Add to the b registers of a space, or of `all`, to get their bindings
    #[arg(long, num_args = 2, value_names = ["SHIFT", "SPACE"], value_parser = number_or_all)]
    fvk_b_shift: Vec<u32>,
    /// The same for s registers
    #[arg(long, num_args = 2, value_names = ["SHIFT", "SPACE"], value_parser = number_or_all)]
    fvk_s_shift: Vec<u32>,
    /// The same for t registers
    #[arg(long, num_args = 2, value_names = ["SHIFT", "SPACE"], value_parser = number_or_all)]
    fvk_t_shift: Vec<u32>,
    /// The same for u registers
    #[arg(long, num_args = 2, value_names = ["SHIFT", "SPACE"], value_parser = number_or_all)]
    fvk_u_shift: Vec<u32>,
    /// Apply those shifts to resources that have no register too
    #[arg(long)]
    fvk_auto_shift_bindings: bool,
    /// Give each element of an array of resources a binding of its own
    #[arg(long)]
    fspv_flatten_resource_arrays: bool,
    /// Record semantics, the types of resources and the places of counters in the module
    #[arg(long)]
    fspv_reflect: bool,
    /// Give one register, such as t3, its binding
    #[arg(long, alias = "vkbr", num_args = 4, value_names = ["REGISTER", "SPACE", "BINDING", "SET"], value_parser = register)]
    fvk_bind_register: Vec<(char, u32)>,
    /// Give $Globals its binding
    #[arg(long, num_args = 2, value_names = ["BINDING", "SET"])]
    fvk_bind_globals: Vec<u32>,
    /// The set of resources that name none
    #[arg(long, value_name = "SET", default_value_t = 0)]
    auto_binding_space: u32,
    /// Negate the y of a vertex shader's SV_Position
    #[arg(long)]
    fvk_invert_y: bool,
    /// Give a pixel shader's SV_Position the w that it has in Direct3D
    #[arg(long)]
    fvk_use_dx_position_w: bool,
    /// Subtract the draw's first vertex from SV_VertexID
    #[arg(long)]
    fvk_support_nonzero_base_vertex: bool,
    /// Subtract the draw's first instance from SV_InstanceID
    #[arg(long)]
    fvk_support_nonzero_base_instance: bool,
    /// Number inputs and outputs as declared, or by the alphabetical order of their semantics
    #[arg(long, value_name = "ORDER", value_parser = ["decl", "alpha"], default_value = "decl")]
    fvk_stage_io_order: String,
    /// Allow only the SPIR-V extensions that these name. KHR names all of Khronos's
    #[arg(long = "fspv-extension", value_name = "NAME")]
    pub extensions: Vec<String>,
    /// Call the entry point this in the module
    #[arg(long, value_name = "NAME")]
    fspv_entrypoint_name: Option<String>,
}

const ALL_SPACES: u32 = u32::MAX;

fn number_or_all(text: &str) -> Result<u32, std::num::ParseIntError> {
    if text == "all" { Ok(ALL_SPACES) } else { text.parse() }
}

/// A number, with the letter before it if there is one.
fn register(text: &str) -> Result<(char, u32), std::num::ParseIntError> {
    let letter = text.chars().next().filter(char::is_ascii_alphabetic);
    Ok((letter.unwrap_or(' ').to_ascii_lowercase(), text[letter.map_or(0, |_| 1)..].parse()?))
}

fn version(year: &str) -> Result<Version, String> {
    match year {
        "2016" | "2017" | "2018" => Ok(Version::V2018),
        "2021" => Ok(Version::V2021),
        "202x" => Ok(Version::V202x),
        _ => Err("expected 2016, 2017, 2018, 2021 or 202x".to_owned()),
    }
}

/// A stage and a shader model, such as `cs_6_2`.
#[derive(Clone, Copy)]
pub(super) struct Profile {
    pub stage: Stage,
    model: (u32, u32),
}

pub(super) fn profile(text: &str) -> Result<Profile, String> {
    let [stage, major, minor] = Vec::from_iter(text.split('_'))[..] else {
        return Err("expected a profile such as cs_6_0".to_owned());
    };
    let stage = match stage {
        "cs" => Stage::Compute,
        "vs" => Stage::Vertex,
        "ps" => Stage::Pixel,
        _ => return Err("this stage is not supported yet, only cs_*, vs_* and ps_*".to_owned()),
    };
    let number = |text: &str| text.parse().map_err(|_| format!("'{text}' is not a number"));
    Ok(Profile { stage, model: (number(major)?, number(minor)?) })
}

impl Language {
    pub fn options(&self, profile: Option<Profile>) -> Options {
        let classes = [
            ('b', &self.fvk_b_shift),
            ('s', &self.fvk_s_shift),
            ('t', &self.fvk_t_shift),
            ('u', &self.fvk_u_shift),
        ];
        let shifts = classes.into_iter().flat_map(|(class, numbers)| {
            numbers.as_chunks().0.iter().map(move |&[amount, space]| Shift {
                class,
                amount,
                space: Some(space).filter(|&it| it != ALL_SPACES),
            })
        });
        let bound = |&[(class, number), space, binding, set]: &[(char, u32); 4]| {
            (class, (number, space.1), (binding.1, set.1))
        };
        Options {
            exported_name: self.fspv_entrypoint_name.clone(),
            shader_model: profile.map(|it| it.model),
            version: self.version,
            defines: self.defines.clone(),
            include_folders: self.include_folders.clone(),
            enable_16bit_types: self.enable_16bit_types,
            row_major: self.row_major,
            legacy_buffer_matrix_order: self.fspv_use_legacy_buffer_matrix_order,
            strict_floats: self.strict_floats,
            shifts: shifts.collect(),
            shift_implicit: self.fvk_auto_shift_bindings,
            flatten_resource_arrays: self.fspv_flatten_resource_arrays,
            describe: self.fspv_reflect,
            bound_registers: self.fvk_bind_register.as_chunks().0.iter().map(bound).collect(),
            globals_binding: self.fvk_bind_globals.last_chunk().copied().map(Slot::from),
            default_space: self.auto_binding_space,
            discard_demotes: self
                .extensions
                .iter()
                .any(|it| it.ends_with("demote_to_helper_invocation")),
            invert_y: self.fvk_invert_y,
            dx_position_w: self.fvk_use_dx_position_w,
            subtract_base_vertex: self.fvk_support_nonzero_base_vertex,
            subtract_base_instance: self.fvk_support_nonzero_base_instance,
            sort_locations: self.fvk_stage_io_order == "alpha",
        }
    }
}
