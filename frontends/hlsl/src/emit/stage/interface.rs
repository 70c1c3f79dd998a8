//! The inputs and outputs of a stage.
//!
//! Each field that is not a struct becomes a variable of its own. As in DXC, locations count up in
//! the order of declaration, the result before the parameters.

use shale_define::List;
use shale_hlsl::{Interpolation, Space};

use super::{
    semantics::{self, Source},
    *,
};
use crate::{
    emit::values::Global,
    syntax::{Attributes, Modifiers, Name},
};

const INTERPOLATIONS: [(Modifiers, Interpolation); 4] = [
    (Modifiers::FLAT, Interpolation::Flat),
    (Modifiers::NO_PERSPECTIVE, Interpolation::NoPerspective),
    (Modifiers::CENTROID, Interpolation::Centroid),
    (Modifiers::SAMPLE, Interpolation::Sample),
];

#[derive(Clone)]
pub struct Variable<'a> {
    pub space: Space,
    /// 0 for the result, and from 1 the parameters.
    pub root: usize,
    /// The parts that lead to it from there.
    pub path: List<usize>,
    pub ty: Ty<'a>,
    pub name: Name<'a>,
    pub semantic: (&'a str, u32),
    /// The semantic as it is written, which DXC names the variable after.
    pub written: &'a str,
    pub modifiers: Modifiers,
    pub attributes: Attributes<'a>,
    pub source: Source<'a>,
    pub global: Operand<'a>,
    /// Where it starts in a [`Source::Packed`].
    pub offset: usize,
}

impl<'a> Variable<'a> {
    /// What DXC names it after, and tells it from others by. `A` and `A0` differ.
    fn label(&self) -> String {
        match semantics::split(self.written) == self.semantic {
            true => self.written.to_owned(),
            false => format!("{}{}", self.semantic.0, self.semantic.1),
        }
    }

    /// A matrix of one row or one column crosses as a vector.
    fn crossing_type(&self) -> Ty<'a> {
        let line = self.ty.numeric().filter(|it| it.shape.is_matrix() && it.shape.is_line());
        line.map_or(self.ty, |it| Ty::lanes(it.scalar, it.shape.count()))
    }
}

pub struct Interface<'a>(pub Vec<Variable<'a>>);

impl Interface<'_> {
    pub fn likely_stage(&self) -> Stage {
        let is_position = |it: &Variable| {
            it.space == Space::Output && it.semantic.0.eq_ignore_ascii_case("SV_Position")
        };
        if self.0.iter().any(is_position) { Stage::Vertex } else { Stage::Pixel }
    }

    pub fn modes(&self) -> impl Iterator<Item = &'static str> {
        let is_used = |name: &str| self.0.iter().any(|it| it.semantic.0.eq_ignore_ascii_case(name));
        semantics::MODES.iter().filter(move |it| is_used(it.0)).map(|it| it.1)
    }
}

fn location_count(ty: Ty) -> u32 {
    let each = ty.innermost().numeric().map_or(1, |it| {
        let (rows, columns) = it.shape.grid();
        rows as u32 * (columns as u32 * it.scalar.bits()).div_ceil(128)
    });
    ty.dimensions().product::<u32>() * each
}

impl<'a> Emitter<'a> {
    pub(super) fn interface(&mut self, function: &Function<'a>) -> Result<Interface<'a>> {
        let syntax = function.syntax;
        let result = Variable {
            space: Space::Output,
            root: 0,
            path: List::new(),
            ty: function.result,
            name: syntax.path.name(),
            semantic: ("", 0),
            written: "",
            modifiers: function.result_modifiers,
            attributes: syntax.attributes,
            source: Source::Located,
            global: Operand::VOID,
            offset: 0,
        };
        let mut all = Vec::new();
        if function.result != Ty::Void {
            self.flatten(result.clone(), &mut syntax.semantic.map(|it| (it.text, 0)), &mut all)?;
        }
        for (index, parameter) in function.parameters.iter().enumerate() {
            let declared @ declare::Declared { ty, modifiers, attributes, declarator } =
                parameter.declared;
            let spaces = [(parameter.is_in, Space::Input), (parameter.is_out, Space::Output)];
            for (_, space) in spaces.into_iter().filter(|it| it.0) {
                let variable = Variable {
                    space,
                    root: index + 1,
                    ty,
                    name: declared.name(),
                    modifiers,
                    attributes,
                    ..result.clone()
                };
                self.flatten(
                    variable,
                    &mut declarator.annotations.semantic.map(|it| (it.text, 0)),
                    &mut all,
                )?;
            }
        }
        Ok(Interface(all))
    }

    /// An outer semantic overrides those inside it, and counts up through them. `semantic` is
    /// its text, and how far it has counted.
    fn flatten(
        &mut self,
        variable: Variable<'a>,
        semantic: &mut Option<(&'a str, u32)>,
        all: &mut Vec<Variable<'a>>,
    ) -> Result {
        let (ty, name) = (variable.ty, variable.name);
        self.at = name.at;
        self.spend(16)?;
        if ty.innermost().numeric().is_some() {
            match semantic {
                None if find(variable.attributes, "builtin").is_some() => all.push(variable),
                None => fail!(self, "'{}' needs a semantic", name.text),
                Some(next) => {
                    let (written, (name, first)) = (next.0, semantics::split(next.0));
                    let semantic = (name, first.saturating_add(next.1));
                    all.push(Variable { semantic, written, ..variable });
                    next.1 = next.1.saturating_add(1);
                }
            }
            return Ok(());
        } else if !matches!(ty.innermost(), Ty::Struct(_)) {
            fail!(self, "an input or an output cannot be a '{}'", self.show(ty));
        }
        for index in 0..self.part_count(ty) {
            let (mut part, mut own) = (
                Variable { ty: self.part_type(ty, index), attributes: &[], ..variable.clone() },
                None,
            );
            part.path.push(index);
            if let Ty::Struct(id) = ty
                && let Some(field) = self.structs[id.0].fields[index].declared
            {
                (part.name, part.attributes, part.modifiers) =
                    (field.name(), field.attributes, part.modifiers | field.modifiers);
                own = field.declarator.annotations.semantic.map(|it| (it.text, 0));
            }
            self.flatten(part, if semantic.is_some() { semantic } else { &mut own }, all)?;
        }
        Ok(())
    }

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
                operand
            });
        }
    }
}
