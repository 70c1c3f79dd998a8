//! Template arguments that follow from types, as those of a function template do.

use shale_define::List;

use super::{
    templates::{Bindings, Parameters},
    *,
};
use crate::syntax::{Argument, Base, Form};

impl<'a> Emitter<'a> {
    /// Fills in the parameters that `pattern` names. Whether it then matches is for the caller to see.
    pub(super) fn deduce(
        &self,
        pattern: &Argument<'a>,
        given: Given<'a>,
        parameters: Parameters<'a>,
        bindings: &mut Bindings<'a>,
    ) {
        let path = match (pattern, given) {
            (
                &Argument::Type(name @ TypeName { dimensions: [first, rest @ ..], .. }),
                Given::Type(Ty::Array(&element, length)),
            ) => {
                first.inspect(|&it| {
                    self.deduce(
                        &Argument::Value(it),
                        Given::Value(Ty::INT, length.into()),
                        parameters,
                        bindings,
                    )
                });
                return self.deduce(
                    &Argument::Type(TypeName { dimensions: rest, ..name }),
                    Given::Type(element),
                    parameters,
                    bindings,
                );
            }
            (Argument::Type(TypeName { base: Base::Path(path), dimensions: [], .. }), _) => path,
            (Argument::Value(Expression { form: Form::Path(path), .. }), _) => path,
            _ => return,
        };
        if let Some(index) = parameters.iter().position(|it| Some(it.name.text) == path.as_word()) {
            bindings[index].get_or_insert(given);
        } else if let (Some(inner), Given::Type(ty)) = (path.last.arguments, given) {
            inner
                .iter()
                .zip(self.arguments_of(ty))
                .for_each(|(it, given)| self.deduce(it, given, parameters, bindings));
        }
    }

    /// What would stand in the angle brackets of a type.
    fn arguments_of(&self, ty: Ty<'a>) -> Vec<Given<'a>> {
        let count = |count: u32| Given::Value(Ty::INT, count.into());
        match ty {
            Ty::Numeric(Numeric { scalar, shape: Shape::Matrix(rows, columns) }) => {
                vec![Given::Type(Ty::scalar(scalar)), count(rows.into()), count(columns.into())]
            }
            Ty::Numeric(it) => {
                vec![Given::Type(Ty::scalar(it.scalar)), count(it.shape.count() as u32)]
            }
            Ty::Object(object) => vec![Given::Type(object.element)],
            Ty::Pointer(&pointee, align) => vec![Given::Type(pointee), count(align)],
            Ty::Struct(id) => self.structs[id.0].origin.map_or(vec![], |it| it.1.to_vec()),
            _ => Vec::new(),
        }
    }

    /// The instance of a function template for a call, and its template arguments.
    pub(in crate::emit) fn instantiate_function(
        &mut self,
        callee: &'a Callee<'a>,
        explicit: &[Argument<'a>],
        arguments: &[Operand<'a>],
    ) -> Result<(&'a Function<'a>, &'a [Given<'a>])> {
        let (parameters, at) = (callee.template.unwrap_or_default(), self.at);
        let mut bindings = self.all_given(explicit)?;
        bindings.resize(bindings.len().max(parameters.len()), None);
        let mut pairs = List::from_iter(callee.syntax.parameters.iter().zip(arguments));
        // A literal decides a type only if nothing else does.
        pairs.sort_by_key(|(_, argument)| argument.ty != argument.ty.concrete());
        for (parameter, argument) in pairs {
            let pattern = Argument::Type(TypeName {
                dimensions: parameter.declarator.dimensions,
                ..parameter.ty
            });
            self.deduce(&pattern, Given::Type(argument.ty.concrete()), parameters, &mut bindings);
        }
        self.at = at;
        let (scope, given) = self.bind_parameters(callee.scope, parameters, &bindings)?;
        let key = (std::ptr::from_ref(callee), given);
        let function = match self.templates.functions.get(&key) {
            Some(&known) => known,
            None => self.instantiating(|this| this.signature_in(callee, scope))?,
        };
        self.templates.functions.insert(key, function);
        Ok((function, given))
    }

    /// Whether `template<> f<...>` is written for these arguments.
    pub(in crate::emit) fn specializes(
        &mut self,
        callee: &'a Callee<'a>,
        given: &[Given<'a>],
    ) -> Result<bool> {
        let own = self.within(callee.scope, |this| {
            this.all_given(callee.syntax.path.last.arguments.unwrap_or_default())
        })?;
        Ok(own.into_iter().zip(given).all(|pair| match pair {
            (Some(Given::Value(_, own)), &Given::Value(_, given)) => own == given,
            (own, &given) => own == Some(given),
        }))
    }
}
