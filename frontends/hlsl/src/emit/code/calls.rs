//! Calls of functions, methods, operators and constructors.

use shale_define::stock::func;

use super::{
    overloads::{Choice, callees},
    *,
};
use crate::{
    emit::{
        declare::{Callee, Parameter},
        values::REPEATS,
    },
    syntax::CONVERSION,
};

/// The longest global array of resources that is passed as a copy, which the callee may change.
const LONGEST_COPIED: u32 = 16;

/// Whether the callee uses the argument's own array, and gets no value for it.
fn stays_global<'a>(parameter: &Parameter<'a>, argument: Operand<'a>) -> bool {
    match (parameter.declared.ty, argument.held) {
        (Ty::Array(_, 0), _) => true,
        (ty, Held::Resources(_, [])) => ty.dimensions().product::<u32>() > LONGEST_COPIED,
        _ => false,
    }
}

fn any_writes(callees: &[&Callee], index: usize) -> bool {
    callees
        .iter()
        .filter_map(|it| it.syntax.parameters.get(index))
        .any(|it| it.ty.modifiers.is_out())
}

impl<'a> Emitter<'a> {
    pub(super) fn call(
        &mut self,
        callee: &'a Expression<'a>,
        arguments: &'a [Expression<'a>],
    ) -> Result<Operand<'a>> {
        match callee.form {
            Form::Path(path) => self.call_named(path, arguments),
            Form::Member(object, method) => {
                self.evaluate(object).and_then(|it| self.call_method(it, method, arguments))
            }
            _ => self.evaluate(callee).and_then(|it| self.call_object(it, arguments)),
        }
    }

    /// A number is read at once, before a later argument changes it, unless it may be written to.
    fn arguments(
        &mut self,
        arguments: &'a [Expression<'a>],
        at: At,
        may_write: impl Fn(usize) -> bool,
    ) -> Result<List<Operand<'a>>> {
        let operands = arguments.iter().enumerate().map(|(index, argument)| {
            let operand = self.evaluate(argument)?;
            if operand.ty.numeric().is_none() || may_write(index) {
                Ok(operand)
            } else {
                self.load(operand)
            }
        });
        let operands = operands.collect();
        self.move_to(at);
        operands
    }

    /// Calls what a plain name means here.
    pub(in crate::emit) fn call_function(
        &mut self,
        name: Name<'a>,
        arguments: &[Operand<'a>],
    ) -> Result<Operand<'a>> {
        let callees = callees(&self.candidates(None, name.text));
        match self.choose_overload(&callees, None, arguments)? {
            Some(choice) => self.invoke(choice, None, arguments),
            None => Err(self.no_overload(name, &callees, arguments)),
        }
    }

    fn call_named(
        &mut self,
        path: &'a Path<'a>,
        arguments: &'a [Expression<'a>],
    ) -> Result<Operand<'a>> {
        let (scope, name) = (self.qualifying_scope(path)?, path.name());
        let entities = self.candidates(scope, name.text);
        self.at = name.at;
        let intrinsic = library::intrinsic(name.text)
            .filter(|_| scope.is_none_or(|it| it == ScopeId::LIBRARY || it == ScopeId::GLOBAL));
        match entities.first() {
            Some(Entity::Functions(_)) => {}
            Some(Entity::Broken) => return Err(Reported),
            Some(Entity::Value(it) | Entity::Local(it, _)) if matches!(it.ty, Ty::Struct(_)) => {
                return self.named(path).and_then(|it| self.call_object(it, arguments));
            }
            Some(Entity::Field(..)) if intrinsic.is_none() => {
                return self.named(path).and_then(|it| self.call_object(it, arguments));
            }
            None | Some(Entity::Value(_) | Entity::Local(..) | Entity::Field(..))
                if intrinsic.is_some() => {}
            _ => match self.type_named(path)? {
                Some((ty, _)) => return self.construct(ty, arguments, name.at),
                None if entities.is_empty() => {}
                None => fail!(self, "'{}' is not a function", name.text),
            },
        }
        let mut callees = callees(&entities);
        let arguments = self.arguments(arguments, name.at, |index| {
            any_writes(&callees, index)
                || intrinsic.map_or(callees.is_empty(), |it| it.may_write(index))
        })?;
        if scope.is_none() {
            callees.extend(self.associated(name.text, &arguments, &callees));
        }
        // As in DXC, only a method hides an intrinsic that can take the arguments.
        let is_method = |it: &&Callee| self.struct_of(it.home).is_some();
        let is_hidden = path.last.arguments.is_some() || callees.iter().any(is_method);
        let choice = match intrinsic {
            Some(it) if !is_hidden && it.accepts(&arguments) => None,
            _ => self.choose_overload(&callees, path.last.arguments, &arguments)?,
        };
        match (choice, intrinsic) {
            (Some(choice), _) => self.invoke(choice, self.body.this, &arguments),
            (_, Some(intrinsic)) => self.call_intrinsic(intrinsic, path.last.arguments, &arguments),
            _ if callees.is_empty() => Err(self.unknown(name, "function")),
            _ => Err(self.no_overload(name, &callees, &arguments)),
        }
    }

    /// The functions that stand beside the structs of the arguments, and are not `known` yet.
    fn associated(
        &self,
        name: &'a str,
        arguments: &[Operand<'a>],
        known: &[&'a Callee<'a>],
    ) -> Vec<&'a Callee<'a>> {
        let mut found = Vec::new();
        for argument in arguments {
            let Ty::Struct(id) = argument.ty else { continue };
            for callee in
                callees(&self.candidates(self.scopes.parent(self.structs[id.0].scope), name))
            {
                if !known.iter().chain(&found).any(|&it| std::ptr::eq(it, callee))
                    && callee.owner.is_none()
                {
                    found.push(callee);
                }
            }
        }
        found
    }

    fn construct(
        &mut self,
        ty: Ty<'a>,
        arguments: &'a [Expression<'a>],
        at: At,
    ) -> Result<Operand<'a>> {
        let mut items = Vec::new();
        arguments.iter().try_for_each(|it| self.gather_items(it, &mut items))?;
        self.at = at;
        match items[..] {
            [] => self.zero(ty),
            [only]
                if self.census(only.ty).leaves != self.census(ty).leaves
                    || !matches!(ty, Ty::Struct(_)) =>
            {
                self.cast(only, ty)
            }
            _ => self.fill(ty, items),
        }
    }

    fn call_method(
        &mut self,
        object: Operand<'a>,
        path: &'a Path<'a>,
        arguments: &'a [Expression<'a>],
    ) -> Result<Operand<'a>> {
        let (object, name) = (self.unwrap_contents(object)?, path.name());
        let Ty::Struct(id) = object.ty else {
            let may_write = |index| index + 1 == arguments.len() || name.text == "GetDimensions";
            let arguments = self.arguments(arguments, name.at, may_write)?;
            return self.call_builtin_method(object, &path.last, &arguments);
        };
        let callees = callees(&self.struct_members(id, path)?);
        if callees.is_empty() {
            return self.member(object, path).and_then(|it| self.call_object(it, arguments));
        }
        let arguments = self.arguments(arguments, name.at, |index| any_writes(&callees, index))?;
        match self.choose_overload(&callees, path.last.arguments, &arguments)? {
            Some(choice) => self.invoke(choice, Some(object), &arguments),
            None => Err(self.no_overload(name, &callees, &arguments)),
        }
    }

    fn call_object(
        &mut self,
        object: Operand<'a>,
        arguments: &'a [Expression<'a>],
    ) -> Result<Operand<'a>> {
        let mut operands = self.arguments(arguments, self.at, |_| true)?;
        operands.insert(0, object);
        self.call_operator("()", &operands)
    }

    /// An overloaded operator: a method of the first operand, or else a function of all.
    pub(super) fn call_operator(
        &mut self,
        sign: &'a str,
        operands: &[Operand<'a>],
    ) -> Result<Operand<'a>> {
        if let Ty::Struct(id) = operands[0].ty {
            let methods = callees(&self.candidates(Some(self.structs[id.0].scope), sign));
            if let Some(choice) = self.choose_overload(&methods, None, &operands[1..])? {
                return self.invoke(choice, Some(operands[0]), &operands[1..]);
            }
        }
        let mut functions = callees(&self.candidates(None, sign));
        functions.retain(|it| it.owner.is_none());
        functions.extend(self.associated(sign, operands, &functions));
        match self.choose_overload(&functions, None, operands)? {
            Some(choice) => self.invoke(choice, None, operands),
            None => Err(self.cannot_take(sign, operands)),
        }
    }

    /// The result of a struct's `operator T()`, if it has one that leads to `to`.
    pub(in crate::emit) fn call_conversion(
        &mut self,
        object: Operand<'a>,
        to: Ty<'a>,
    ) -> Result<Option<Operand<'a>>> {
        let Ty::Struct(id) = object.ty else { return Ok(None) };
        let mut choices = Vec::new();
        for callee in callees(&self.candidates(Some(self.structs[id.0].scope), CONVERSION)) {
            let function = self.signature(callee)?;
            let cost = self.cost(function.result, to).filter(|&cost| cost < REPEATS);
            choices.extend(cost.map(|cost| (cost, function)));
        }
        let Some((_, function)) = choices.into_iter().min_by_key(|it| it.0) else {
            return Ok(None);
        };
        self.invoke(Choice::only(function), Some(object), &[]).map(Some)
    }

    fn invoke(
        &mut self,
        Choice { function, declaration, .. }: Choice<'a>,
        object: Option<Operand<'a>>,
        arguments: &[Operand<'a>],
    ) -> Result<Operand<'a>> {
        let (name, at) = (function.syntax.path.name().text, self.at);
        let (mut values, mut arrays, mut copies) = (List::new(), List::new(), List::new());
        if let Some(owner) = function.owner {
            let Some(object) = object else { fail!(self, "the method '{name}' needs an object") };
            let object = self.upcast(object, Ty::Struct(owner))?;
            values.push(self.address(object)?.0);
        }
        let references = values.len() + function.parameters.iter().filter(|it| it.is_out).count();
        for (index, parameter) in declaration.parameters.iter().enumerate() {
            let ty = parameter.declared.ty;
            let argument = match (arguments.get(index), &parameter.declared.declarator.initializer)
            {
                (None, Some(default)) => {
                    self.spend(8)?;
                    self.within(declaration.scope, |this| this.initialize(ty, default))?
                }
                (given, _) => *given.ok_or(Reported)?,
            };
            self.at = at;
            if parameter.is_out && Binary::of(name).is_some() {
                fail!(self, "an operator cannot have an out parameter");
            }
            let stays = stays_global(parameter, argument);
            arrays.push(stays.then_some(argument));
            match ty {
                _ if stays => {}
                _ if parameter.is_out => {
                    values.push(self.reference(parameter, argument, references, &mut copies)?)
                }
                _ => values.push(self.convert(argument, ty).and_then(|it| self.value(it))?),
            }
        }
        let callee = self.instance(function, arrays)?;
        let call =
            func::Call::build(&self.builder, &values, callee.symbol(), &callee.signature().1);
        self.converge();
        for (place, copy) in copies {
            self.write(place, copy)?;
        }
        Ok(call.results().next().map_or(Operand::VOID, |value| Operand::of(function.result, value)))
    }

    /// Converts a value for a place, and stores it.
    pub(in crate::emit) fn write(&mut self, place: Operand<'a>, new: Operand<'a>) -> Result {
        let new = self.convert(new, place.ty)?;
        self.store(place, new)
    }

    /// An `out` argument is copied in and out, unless nothing could tell. Shared memory is passed
    /// as it is, so that atomics reach it.
    fn reference(
        &mut self,
        parameter: &Parameter<'a>,
        mut place: Operand<'a>,
        references: usize,
        copies: &mut List<(Operand<'a>, Operand<'a>)>,
    ) -> Result<Value<'a>> {
        let ty = parameter.declared.ty;
        let is_handle = self.census(ty).has_resources;
        if (!place.is_place() || place.is_const) && !is_handle {
            fail!(
                self,
                "the argument for '{}' must be something that can be assigned to",
                parameter.declared.name().text
            );
        } else if let Ty::Struct(_) = ty {
            place = self.upcast(place, ty)?;
        }
        match self.plain_pointer(place).filter(|_| place.ty == ty) {
            Some((pointer, Storage::Shared)) => return Ok(pointer),
            Some((pointer, Storage::Local)) if references == 1 => return Ok(pointer),
            _ => {}
        }
        let copy = self.temporary(ty, "");
        // Code that leaves an `out` parameter alone expects the argument to stay, as it does in DXC.
        if parameter.is_in || place.ty == ty {
            self.write(copy, place)?;
        }
        copies.extend((place.is_place() && !place.is_const).then_some((place, copy)));
        Ok(self.address(copy)?.0)
    }
}
