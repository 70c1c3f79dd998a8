//! The inputs and outputs of a stage.
//!
//! Each field that is not a struct becomes a variable of its own, the result before the parameters.

use shale_define::List;
use shale_hlsl::Space;

use super::{
    semantics::{self, Source},
    *,
};
use crate::syntax::{Attributes, Modifiers, Name};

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
    pub fn label(&self) -> String {
        match semantics::split(self.written) == self.semantic {
            true => self.written.to_owned(),
            false => format!("{}{}", self.semantic.0, self.semantic.1),
        }
    }

    /// A matrix of one row or one column crosses as a vector.
    pub fn crossing_type(&self) -> Ty<'a> {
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
}
