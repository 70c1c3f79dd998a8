//! What DXC's flags say about a source.

use std::path::PathBuf;

use shale_hlsl::Stage;

/// The editions of the language, as `-HV` names them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    /// `&&`, `||` and `?:` work lane by lane, and evaluate all their operands.
    V2018 = 2018,
    #[default]
    V2021 = 2021,
    /// Literals have C's types.
    V202x = 2029,
}

/// Which shader of a source is meant.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// The function, `main` by default.
    pub name: Option<String>,
    /// By default the function's attributes or outputs tell.
    pub stage: Option<Stage>,
}

impl Entry {
    pub(crate) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("main")
    }
}

/// `-fvk-t-shift` and its kin: what to add to the registers of one class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub class: char,
    pub amount: u32,
    /// `None` for all spaces.
    pub space: Option<u32>,
}

/// A register or a binding, and its space or set.
pub type Slot = (u32, u32);

/// How to read a source. The default is DXC's.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What the module calls the entry point, if not by its own name.
    pub exported_name: Option<String>,
    /// Its major and its minor number, for the predefined macros.
    pub shader_model: Option<(u32, u32)>,
    pub version: Version,
    /// Each is `NAME` or `NAME=VALUE`.
    pub defines: Vec<String>,
    pub include_folders: Vec<PathBuf>,
    pub enable_16bit_types: bool,
    /// The order of matrices that do not state theirs.
    pub row_major: bool,
    /// Byte buffers hold matrices by rows.
    pub legacy_buffer_matrix_order: bool,
    /// No arithmetic may be fused, or assume that there are no NaNs, infinities and signed zeros.
    pub strict_floats: bool,
    /// Later shifts win.
    pub shifts: Vec<Shift>,
    /// The shifts also apply to resources that have no register.
    pub shift_implicit: bool,
    /// Each element of an array of resources is a resource, with a binding of its own.
    pub flatten_resource_arrays: bool,
    /// Record the semantics of inputs and outputs, and the types of resources.
    pub describe: bool,
    /// For a class and a register, the binding.
    pub bound_registers: Vec<(char, Slot, Slot)>,
    /// The binding of `$Globals`.
    pub globals_binding: Option<Slot>,
    /// The space of resources that name none.
    pub default_space: u32,
    /// `discard` leaves a helper running even before Vulkan 1.3, which takes an extension.
    pub discard_demotes: bool,
    pub invert_y: bool,
    /// A pixel shader's `SV_Position.w` is the reciprocal of Vulkan's.
    pub dx_position_w: bool,
    /// `SV_VertexID` does not count the draw's first vertex.
    pub subtract_base_vertex: bool,
    /// `SV_InstanceID` does not count the draw's first instance.
    pub subtract_base_instance: bool,
    /// Locations follow the alphabetical order of semantics, and not that of declarations.
    pub sort_locations: bool,
}

impl Options {
    pub(crate) fn exported_name<'a>(&'a self, entry: &'a Entry) -> &'a str {
        self.exported_name.as_deref().unwrap_or(entry.name())
    }

    /// The binding that the flags give to a register, if they name it.
    pub(crate) fn binding_of(&self, class: char, register: Slot) -> Option<Slot> {
        let (number, space) = register;
        let bound = self.bound_registers.iter().find(|it| (it.0, it.1) == (class, register));
        let shifted = self.shift(class, space).map(|it| (number.saturating_add(it), space));
        bound.map(|it| it.2).or(shifted)
    }

    /// The number from which a resource that has no register looks for a binding.
    pub(crate) fn lowest_binding(&self, class: char, space: u32) -> Option<u32> {
        self.shift(class, space).filter(|_| self.shift_implicit)
    }

    fn shift(&self, class: char, space: u32) -> Option<u32> {
        let applies = |it: &&Shift| it.class == class && it.space.is_none_or(|it| it == space);
        self.shifts.iter().rfind(applies).map(|it| it.amount)
    }
}
