//! Choosing among functions of one name.

use super::*;
use crate::{
    emit::declare::{Callee, Function, Given},
    syntax::Argument,
};

/// A function that fits a call.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    /// Its definition, if it has one.
    pub function: Function<'a>,
    /// The declaration that has the default arguments.
    pub declaration: &'a Function<'a>,
    pub cost: u64,
    /// The arguments of its template.
    given: Option<&'a [Given<'a>]>,
}

impl<'a> Choice<'a> {
    pub fn only(function: &'a Function<'a>) -> Self {
        Self { function: *function, declaration: function, cost: 0, given: None }
    }
}

/// The overloads among what a name may mean, up to the first thing that is not one.
pub fn callees<'a>(entities: &[Entity<'a>]) -> List<&'a Callee<'a>> {
    let sets = entities
        .iter()
        .map_while(|it| if let Entity::Functions(set) = it { Some(*set) } else { None });
    sets.flat_map(|set| set.iter()).collect()
}

fn defaults(function: &Function) -> usize {
    function.parameters.iter().filter(|it| it.declared.declarator.initializer.is_some()).count()
}

impl<'a> Emitter<'a> {
    /// The best of those that can take the arguments, if any can.
    pub(super) fn choose_overload(
        &mut self,
        callees: &[&'a Callee<'a>],
        explicit: Option<&[Argument<'a>]>,
        arguments: &[Operand<'a>],
    ) -> Result<Option<Choice<'a>>> {
        let at = self.at;
        let mut choices = self.distinct_functions(callees, explicit, arguments)?;
        self.at = at;
        choices.retain(|choice| {
            let rest = &choice.declaration.parameters[arguments.len()..];
            rest.iter().all(|it| it.declared.declarator.initializer.is_some())
        });
        // Of equals, an ordinary function beats a template, and an inner one hides an outer one.
        let rank = |it: &Choice| (it.cost, it.given.is_some());
        let Some(&(mut best)) = choices.iter().min_by_key(|it| rank(it)) else { return Ok(None) };
        let is_rival = |it: &&Choice<'a>| {
            rank(it) == rank(&best)
                && it.given.is_none()
                && !it.function.has_parameters_of(&best.function)
        };
        if let Some(rival) = choices.iter().find(is_rival) {
            let name = best.function.syntax.path.name();
            let reported = self.error(format!("the call of '{}' is ambiguous", name.text));
            [best, *rival].iter().for_each(|it| {
                self.unit.note(it.function.syntax.path.name().at, "it could be this one")
            });
            return Err(reported);
        }
        for &callee in callees
            .iter()
            .filter(|it| it.template.is_some_and(<[_]>::is_empty) && it.syntax.body.is_some())
        {
            let Some(given) = best.given else { break };
            let special = self.signature(callee)?;
            if special.has_parameters_of(&best.function)
                && special.result == best.function.result
                && self.specializes(callee, given)?
            {
                best.function = Function { owner: best.function.owner, ..*special };
            }
        }
        self.at = at;
        Ok(Some(best))
    }

    /// One choice for each function, however often it is declared.
    fn distinct_functions(
        &mut self,
        callees: &[&'a Callee<'a>],
        explicit: Option<&[Argument<'a>]>,
        arguments: &[Operand<'a>],
    ) -> Result<Vec<Choice<'a>>> {
        self.spend(callees.len() / 8)?;
        let (mut choices, mut homes) = (Vec::<Choice>::new(), Vec::new());
        for &callee in callees.iter().filter(|it| it.syntax.parameters.len() >= arguments.len()) {
            let (function, given) = match callee.template {
                None if explicit.is_none() => (self.signature(callee)?, None),
                None | Some([]) => continue,
                Some(_) => {
                    let attempt = |this: &mut Self| {
                        this.instantiate_function(callee, explicit.unwrap_or_default(), arguments)
                    };
                    let found = if callees.len() == 1 {
                        Some(attempt(self)?)
                    } else {
                        self.unit.attempt(|| attempt(self))
                    };
                    let Some((function, given)) = found else { continue };
                    (function, Some(given))
                }
            };
            let Some(cost) = self.call_cost(function, arguments) else { continue };
            self.spend(choices.len() / 8)?;
            let home = callee.home;
            let is_same = |(it, other): (&Choice<'a>, &(ScopeId, usize))| {
                other.0 == home && it.given == given && it.function.has_parameters_of(function)
            };
            let Some(index) = choices.iter().zip(&homes).position(is_same) else {
                choices.push(Choice { given, cost, ..Choice::only(function) });
                homes.push((home, callee.rank));
                continue;
            };
            // This declaration is the earlier one.
            let known = &mut choices[index];
            homes[index].1 = callee.rank;
            if known.function.syntax.body.is_none() {
                known.function = *function;
            } else if function.syntax.body.is_some() && given.is_none() {
                let name = known.function.syntax.path.name();
                return Err(self.unit.error(name.at, format!("'{}' is defined twice", name.text)));
            }
            known.function.owner = function.owner;
            known.declaration = if defaults(function) > 0 { function } else { known.declaration };
        }
        let mut ranks = homes.into_iter().map(|it| it.1);
        choices.retain(|_| ranks.next().is_some_and(|rank| rank <= self.body.horizon));
        Ok(choices)
    }

    fn call_cost(&self, function: &Function<'a>, arguments: &[Operand<'a>]) -> Option<u64> {
        let costs = function.parameters.iter().zip(arguments).map(|(parameter, argument)| {
            let inwards = || self.cost(argument.ty, parameter.declared.ty);
            let outwards = || {
                self.cost(parameter.declared.ty, argument.ty)
                    .or(inwards().filter(|_| matches!(argument.ty, Ty::Struct(_))))
            };
            match (parameter.is_in, parameter.is_out) {
                (true, true) => inwards().filter(|_| outwards().is_some()),
                (_, true) => outwards(),
                _ => inwards(),
            }
        });
        costs.sum()
    }

    pub(super) fn no_overload(
        &self,
        name: Name<'a>,
        callees: &[&'a Callee<'a>],
        arguments: &[Operand<'a>],
    ) -> Reported {
        let types = self.show_all(arguments.iter().map(|it| it.ty.concrete()));
        let reported = self.unit.error(
            name.at,
            match callees.iter().all(|it| it.rank > self.body.horizon) {
                true => format!("'{}' is called before it is declared", name.text),
                false => format!("'{}' cannot be called with ({types})", name.text),
            },
        );
        callees
            .iter()
            .rev()
            .take(8)
            .for_each(|it| self.unit.note(it.syntax.path.name().at, "it is declared here"));
        reported
    }
}
