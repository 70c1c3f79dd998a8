//! The plain data of ray tracing, which a header that all stages share may name.

use super::*;

const RAY_DESC: &str =
    "struct RayDesc { float3 Origin; float TMin; float3 Direction; float TMax; };";

/// After `NONE`, each has the next bit.
const FLAGS: [&str; 11] = [
    "NONE",
    "FORCE_OPAQUE",
    "FORCE_NON_OPAQUE",
    "ACCEPT_FIRST_HIT_AND_END_SEARCH",
    "SKIP_CLOSEST_HIT_SHADER",
    "CULL_BACK_FACING_TRIANGLES",
    "CULL_FRONT_FACING_TRIANGLES",
    "CULL_OPAQUE",
    "CULL_NON_OPAQUE",
    "SKIP_TRIANGLES",
    "SKIP_PROCEDURAL_PRIMITIVES",
];

pub fn flag(name: &str) -> Option<u64> {
    let name = name.strip_prefix("RAY_FLAG_")?;
    FLAGS.iter().position(|&it| it == name).map(|place| 1 << place >> 1)
}

impl<'a> Emitter<'a> {
    /// It is declared when it is first named.
    pub(in crate::emit) fn ray_desc(&mut self) -> Result<Ty<'a>> {
        if self.scopes.own(ScopeId::LIBRARY, "RayDesc").is_none() {
            self.within(ScopeId::LIBRARY, |this| this.declare_text(RAY_DESC));
        }
        match self.scopes.own(ScopeId::LIBRARY, "RayDesc") {
            Some(Entity::Type(ty, _)) => Ok(ty),
            _ => Err(Reported),
        }
    }
}
