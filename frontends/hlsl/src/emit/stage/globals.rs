//! Gives each input and output its global. As in DXC, locations count up in the order of declaration.

use shale_hlsl::{Interpolation, Space};

use super::{
    interface::Variable,
    semantics::{self, Source},
    *,
};
use crate::{emit::values::Global, syntax::Modifiers};

const INTERPOLATIONS: [(Modifiers, Interpolation); 4] = [
    (Modifiers::FLAT, Interpolation::Flat),
    (Modifiers::NO_PERSPECTIVE, Interpolation::NoPerspective),
    (Modifiers::CENTROID, Interpolation::Centroid),
    (Modifiers::SAMPLE, Interpolation::Sample),
];

fn location_count(ty: Ty) -> u32 {
    let each = ty.innermost().numeric().map_or(1, |it| {
        let (rows, columns) = it.shape.grid();
        rows as u32 * (columns as u32 * it.scalar.bits()).div_ceil(128)
    });
    ty.dimensions().product::<u32>() * each
}

impl<'a> Emitter<'a> {
    fn source_of(&mut self, variable: &Variable<'a>, stage: Stage) -> Result<Source<'a>> {
        let (name, space) = (variable.semantic.0, variable.space);
        if let Some(builtin) = self.attribute_text(variable.attributes, "builtin")? {
            let known = semantics::BUILTINS.iter().find(|it| it.0 == builtin);
            return known
                .map(|it| Source::Builtin(it.0, it.1, 1))
                .ok_or_else(|| self.error(format!("the built-in '{builtin}' is not supported")));
        }
        match semantics::source(name, stage, space) {
            Some(Source::Builtin("BaryCoordKHR", scalar, lanes))
                if variable.modifiers.contains(Modifiers::NO_PERSPECTIVE) =>
            {
                Ok(Source::Builtin("BaryCoordNoPerspKHR", scalar, lanes))
            }
            Some(source) => Ok(source),
            None => {
                let hint = suggestion(
                    name,
                    semantics::SEMANTICS
                        .iter()
                        .filter(|it| (it.1, it.2) == (stage, space))
                        .map(|it| it.0),
                );
                fail!(self, "a {stage} shader has no {space} '{name}'{hint}")
            }
        }
    }

    pub(super) fn declare_interface(
        &mut self,
        Interface(all): &mut Interface<'a>,
        stage: Stage,
    ) -> Result {
        for variable in all.iter_mut() {
            self.at = variable.name.at;
            variable.source = self.source_of(variable, stage)?;
        }
        for space in [Space::Input, Space::Output] {
            let mut variables = Vec::from_iter(all.iter_mut().filter(|it| it.space == space));
            if self.options.sort_locations {
                variables.sort_by_cached_key(|it| it.label());
            }
            self.declare_located(&mut variables, stage)?;
            variables.sort_by_key(|it| it.semantic.1);
            self.declare_builtins(&mut variables);
        }
        Ok(())
    }

    fn stage_global(
        &mut self,
        space: Space,
        name: &str,
        ty: Ty<'a>,
    ) -> (hlsl::Global<'a>, Operand<'a>) {
        let symbol = self.fresh(name);
        let global = hlsl::Global::declare(
            &self.module_builder(),
            space,
            symbol,
            self.memory_type(ty, false),
        );
        (
            global,
            Operand::new(
                ty,
                Held::Global(self.unit.keep(Global::Variable(symbol, Storage::Static))),
            ),
        )
    }

    pub(super) fn builtin(
        &mut self,
        space: Space,
        name: &'a str,
        ty: Ty<'a>,
    ) -> (hlsl::Global<'a>, Operand<'a>) {
        let (global, operand) = self.stage_global(space, name, ty);
        global.set_builtin(Some(Word(name)));
        (global, operand)
    }

    fn record_semantic(&self, global: hlsl::Global<'a>, variable: &Variable<'a>) {
        if self.options.describe && !variable.written.is_empty() {
            global.set(hlsl::SEMANTIC, &*self.unit.arena.alloc_str(&variable.label()));
        }
    }

    fn declare_located(&mut self, variables: &mut [&mut Variable<'a>], stage: Stage) -> Result {
        let (mut next, mut is_explicit, mut seen) = (0_u32, None, rustc_hash::FxHashSet::default());
        for variable in
            variables.iter_mut().filter(|it| matches!(it.source, Source::Located | Source::Target))
        {
            let Variable { space, semantic: (_, index), attributes, modifiers, .. } = **variable;
            let (ty, label) = (variable.crossing_type(), variable.label());
            let (stated, blend) = (
                self.attribute_number(attributes, "location")?,
                self.attribute_number(attributes, "index")?,
            );
            self.at = variable.name.at;
            if *is_explicit.get_or_insert(stated.is_some()) != stated.is_some() {
                fail!(self, "either all {space}s have a vk::location, or none");
            } else if !seen.insert(label.clone()) && stated.is_none() {
                fail!(self, "two {space}s have the semantic {label}");
            }
            let location =
                stated.unwrap_or(if variable.source == Source::Target { index } else { next });
            next = next.max(location.saturating_add(location_count(ty)));
            let prefix = if space == Space::Input { "in" } else { "out" };
            let (global, operand) = self.stage_global(space, &format!("{prefix}.var.{label}"), ty);
            let is_interpolated = matches!(
                (stage, space),
                (Stage::Vertex, Space::Output) | (Stage::Pixel, Space::Input)
            );
            let modes =
                INTERPOLATIONS.iter().filter(|it| is_interpolated && modifiers.contains(it.0));
            global.set_interpolation(modes.map(|it| it.1).collect());
            global.set_at(Some(location));
            global.set_blend_index(blend);
            self.record_semantic(global, variable);
            variable.global = operand;
        }
        Ok(())
    }

    fn declare_builtins(&mut self, variables: &mut [&mut Variable<'a>]) {
        let (mut lengths, mut globals) =
            (FxHashMap::<&str, usize>::default(), FxHashMap::default());
        for variable in variables.iter_mut() {
            if let Source::Packed(name, _) = variable.source {
                let length = lengths.entry(name).or_default();
                (variable.offset, *length) =
                    (*length, *length + self.census(variable.ty).leaves as usize);
            }
        }
        for variable in variables {
            let (name, ty) = match variable.source {
                Source::Builtin(name, scalar, lanes) => (name, Ty::lanes(scalar, lanes)),
                Source::Packed(name, scalar) => {
                    (name, Ty::Array(self.unit.keep(Ty::scalar(scalar)), lengths[name] as u32))
                }
                _ => continue,
            };
            self.at = variable.name.at;
            variable.global = *globals.entry(name).or_insert_with(|| {
                let (global, operand) = self.builtin(variable.space, name, ty);
                let is_sampled = name == "FragCoord" || name.starts_with("BaryCoord");
                let modes = INTERPOLATIONS[2..]
                    .iter()
                    .filter(|it| is_sampled && variable.modifiers.contains(it.0));
                global.set_interpolation(modes.map(|it| it.1).collect());
                self.record_semantic(global, variable);
                operand
            });
        }
    }
}
