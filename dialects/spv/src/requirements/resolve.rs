//! Chooses the capabilities and extensions that meet a module's demands.

use crate::Module;
use crate::grammar::{Enum, Needs, Version};
use rustc_hash::FxHashSet;
use shale_define::{Op, Result, bail, ensure};
use spirv::Capability;

/// Extensions that cannot be used with every version of SPIR-V.
const FIRST_VERSIONS: &[(&str, Version)] = &[
    ("SPV_EXT_mesh_shader", Version::v1(4)),
    ("SPV_EXT_shader_invocation_reorder", Version::v1(4)),
    ("SPV_KHR_opacity_micromap", Version::v1(4)),
    ("SPV_KHR_ray_tracing", Version::v1(4)),
    ("SPV_KHR_vulkan_memory_model", Version::v1(3)),
    ("SPV_KHR_workgroup_memory_explicit_layout", Version::v1(4)),
    ("SPV_NV_cluster_acceleration_structure", Version::v1(4)),
    ("SPV_NV_linear_swept_spheres", Version::v1(4)),
    ("SPV_NV_shader_invocation_reorder", Version::v1(4)),
    ("SPV_QCOM_cooperative_matrix_conversion", Version::v1(3)),
];

/// One thing that an op asks of the module.
#[derive(Clone, Copy)]
pub struct Demand<'c> {
    pub at: Op<'c>,
    /// What to call it in an error.
    pub name: &'static str,
    pub kind: DemandKind,
}

#[derive(Clone, Copy)]
pub enum DemandKind {
    Grammar(&'static Needs),
    Capability(u32),
    Extension(&'static str),
    /// It was removed from SPIR-V after this version.
    Until(Version),
}

/// Whether declaring `capability` also declares `other`.
pub fn implies(capability: u32, other: u32) -> bool {
    capability == other || implied_by(capability).iter().any(|&next| implies(next, other))
}

fn implied_by(capability: u32) -> &'static [u32] {
    Enum::Capability.enumerant(capability).map_or(&[], |it| it.needs.capabilities)
}

pub struct Declared<'c, 't> {
    version: Version,
    target: &'t str,
    /// With all that they imply.
    capabilities: FxHashSet<u32>,
    /// Those that need not be added. Others are, even if one that is added implies them, since
    /// people and tools look for each by name.
    given: FxHashSet<u32>,
    extensions: FxHashSet<&'c [u8]>,
    pub new_capabilities: Vec<u32>,
    pub new_extensions: Vec<&'static str>,
}

pub fn resolve<'c, 't>(
    module: Module<'c>,
    mut demands: Vec<Demand<'c>>,
    target: &'t str,
) -> Result<Declared<'c, 't>> {
    let mut declared = Declared {
        version: module.version(),
        target,
        capabilities: FxHashSet::default(),
        given: FxHashSet::default(),
        extensions: module.extensions().collect(),
        new_capabilities: Vec::new(),
        new_extensions: Vec::new(),
    };
    module.capabilities().for_each(|capability| declared.imply(capability));
    declared.given = declared.capabilities.clone();
    if !declared.has(Capability::Kernel as u32) {
        declared.add(
            Capability::Shader as u32,
            Demand { at: *module, name: "Shader", kind: DemandKind::Capability(0) },
        )?;
    }
    // What has no alternative comes first, since it may settle a later choice.
    demands.sort_by_key(
        |it| matches!(it.kind, DemandKind::Grammar(needs) if needs.capabilities.len() > 1),
    );
    declared.given = declared.capabilities.clone();
    demands.into_iter().try_for_each(|demand| declared.meet(demand))?;

    declared.new_capabilities.sort_unstable();
    declared.new_extensions.sort_unstable();
    Ok(declared)
}

impl<'c> Declared<'c, '_> {
    pub fn has(&self, capability: u32) -> bool {
        self.capabilities.contains(&capability)
    }

    fn imply(&mut self, capability: u32) {
        if self.capabilities.insert(capability) {
            implied_by(capability).iter().for_each(|&next| self.imply(next));
        }
    }

    fn meet(&mut self, demand: Demand<'c>) -> Result<()> {
        match demand.kind {
            DemandKind::Capability(capability) => self.add(capability, demand),
            DemandKind::Extension(extension) => self.extend(&[extension], demand),
            DemandKind::Until(last) => {
                ensure!(
                    self.version <= last,
                    demand.at,
                    "uses {}, which {} cannot have: it is gone after SPIR-V {last}",
                    demand.name,
                    self.target
                );
                Ok(())
            }
            DemandKind::Grammar(needs) => {
                let is_settled = needs.capabilities.len() > 1
                    && needs.capabilities.iter().any(|&it| self.has(it));
                if !is_settled
                    && let Some(&best) = needs.capabilities.iter().min_by_key(|&&it| self.cost(it))
                {
                    self.add(best, demand)?;
                }
                // What an extension added names only its capability, which names the extension.
                let is_extended = |&it: &u32| {
                    self.has(it)
                        && Enum::Capability.enumerant(it).is_some_and(|it| {
                            it.needs.since == needs.since && !it.needs.extensions.is_empty()
                        })
                };
                if needs.extensions.is_empty() && needs.capabilities.iter().any(is_extended) {
                    return Ok(());
                }
                self.reach(needs, demand)
            }
        }
    }

    /// Orders alternatives: those of OpenCL last, before them those of one vendor, and so on.
    fn cost(&self, capability: u32) -> (bool, bool, bool) {
        let known = Enum::Capability.enumerant(capability);
        let is_from_vendor = known.is_some_and(|it| {
            ["NV", "AMD", "INTEL", "QCOM"].iter().any(|end| it.name.ends_with(end))
        });
        let is_too_new = known.is_some_and(|it| {
            it.needs.extensions.is_empty() && it.needs.since > Some(self.version)
        });
        (self.is_for_kernels(capability), is_from_vendor, is_too_new)
    }

    fn is_for_kernels(&self, capability: u32) -> bool {
        let kernel_only = [Capability::Kernel, Capability::Addresses];
        !self.has(Capability::Kernel as u32)
            && kernel_only.iter().any(|&it| implies(capability, it as u32))
    }

    fn add(&mut self, capability: u32, demand: Demand<'c>) -> Result<()> {
        let Some(known) = Enum::Capability.enumerant(capability) else { return Ok(()) };
        ensure!(
            self.has(capability) || !self.is_for_kernels(capability),
            demand.at,
            "uses {}, which is only for OpenCL kernels",
            demand.name
        );
        if self.given.insert(capability) {
            self.new_capabilities.push(capability);
            self.imply(capability);
        }
        self.reach(&known.needs, demand)
    }

    /// Makes something available that the version may lack.
    fn reach(&mut self, needs: &'static Needs, demand: Demand<'c>) -> Result<()> {
        match needs.since {
            Some(since) if since <= self.version => Ok(()),
            Some(since) if needs.extensions.is_empty() => self.too_new(since, demand),
            _ => self.extend(needs.extensions, demand),
        }
    }

    fn extend(&mut self, choices: &[&'static str], demand: Demand<'c>) -> Result<()> {
        let rank = |name: &&&str| (!name.starts_with("SPV_KHR"), !name.starts_with("SPV_EXT"));
        let is_met = choices.iter().any(|it| self.extensions.contains(it.as_bytes()));
        let Some(&best) = choices.iter().min_by_key(rank).filter(|_| !is_met) else {
            return Ok(());
        };
        if let Some(&(_, since)) =
            FIRST_VERSIONS.iter().find(|it| it.0 == best && it.1 > self.version)
        {
            return self.too_new(since, demand);
        }
        self.extensions.insert(best.as_bytes());
        self.new_extensions.push(best);
        Ok(())
    }

    fn too_new(&self, since: Version, demand: Demand) -> Result<()> {
        bail!(
            demand.at,
            "uses {}, which needs SPIR-V {since}, but {} has {}",
            demand.name,
            self.target,
            self.version
        )
    }
}
