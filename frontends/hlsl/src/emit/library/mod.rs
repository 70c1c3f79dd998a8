//! The intrinsic functions, and the methods of resources.
//!
//! Most intrinsics are one row of [`table`]: either a single op, or a formula in HLSL that is parsed
//! when it is called. So nothing is set up for those that a shader does not use.

mod atomics;
mod buffers;
mod bytes;
mod matrices;
mod rays;
mod sampling;
mod special;
mod table;
mod textures;

use shale_define::{List, Value, stock::arith};
pub use textures::has_levels;

use self::table::{FOLDS, INTRINSICS};
use super::*;
use crate::{
    syntax::{self, Argument, Modifiers, Name, Path},
    text::{Kind, Lexer, Token},
    types::fold,
};

/// What a parameter takes. The first six are all converted to one type, `T`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    /// Integers become floats.
    Real,
    /// Integers and doubles become floats.
    Single,
    Whole,
    Number,
    Any,
    /// A matrix of any scalar.
    Matrix,
    /// The scalar of `T`.
    Element,
    /// This scalar, in the shape of `T`.
    Like(Scalar),
    Exactly(Scalar, u8),
    /// Anything, as it is. So is an `out` parameter.
    Raw,
}

#[derive(Clone, Copy)]
enum Step {
    /// An op of `math` or `arith`.
    Stock(&'static str),
    Pure(hlsl::Function),
    Wave(hlsl::WaveKind),
    Derivative(hlsl::DerivativeKind),
    /// An expression of the arguments `a`, `b`, `c` and `d`. The types `I`, `U`, `F` and `B` are ints,
    /// uints, floats and bools in the shape of `T`.
    Hlsl(&'static str),
}

type Routine = for<'a> fn(&mut Emitter<'a>, &Call<'a, '_>) -> Result<Operand<'a>>;

#[derive(Clone, Copy)]
enum How {
    One(Step),
    /// For floats, for signed integers and for the rest.
    BySign([Step; 3]),
    /// For one scalar of `T` at a time.
    PerScalar(Step),
    /// A function template `f` in HLSL, for what needs statements.
    Function(&'static str),
    Rust(Routine),
    /// It checks its arguments itself, and they are at least as many as its parameters.
    Variadic(Routine),
}

pub struct Intrinsic(&'static str, &'static [Takes], How);

pub struct Call<'a, 'b> {
    name: &'b str,
    /// What stands in its angle brackets.
    types: &'b [Argument<'a>],
    arguments: &'b [Operand<'a>],
}

impl Intrinsic {
    /// Whether it may write to this argument.
    pub fn may_write(&self, index: usize) -> bool {
        self.1.get(index).is_none_or(|&it| it == Takes::Raw)
    }

    /// Whether it is meant by a call that the source also has a function for.
    pub fn accepts(&self, arguments: &[Operand]) -> bool {
        let fits = |(argument, &takes): (&Operand, &Takes)| {
            argument.ty.numeric().is_some_and(|it| match takes {
                Takes::Whole => !it.scalar.is_real(),
                Takes::Matrix => it.shape.is_matrix(),
                _ => true,
            })
        };
        self.takes(arguments.len()) && arguments.iter().zip(self.1).all(fits)
    }

    fn takes(&self, count: usize) -> bool {
        count == self.1.len() || (count > self.1.len() && matches!(self.2, How::Variadic(_)))
    }
}

pub fn intrinsic(name: &str) -> Option<&'static Intrinsic> {
    INTRINSICS.iter().find(|it| it.0 == name)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    INTRINSICS.iter().map(|it| it.0).filter(|it| !it.starts_with("__"))
}

/// In the order of SPIR-V's numbers.
const SCOPES: [&str; 6] = [
    "CrossDeviceScope",
    "DeviceScope",
    "WorkgroupScope",
    "SubgroupScope",
    "InvocationScope",
    "QueueFamilyScope",
];

impl<'a> Emitter<'a> {
    pub(super) fn library_constant(&self, path: &Path<'a>) -> Option<Operand<'a>> {
        let name = path.name().text;
        let scope = SCOPES.iter().position(|&it| it == name).map(|it| it as u64);
        scope.or_else(|| rays::flag(name)).map(|it| self.constant(Ty::UINT, &[it]))
    }

    pub(super) fn call_intrinsic(
        &mut self,
        intrinsic: &Intrinsic,
        types: Option<&[Argument<'a>]>,
        given: &[Operand<'a>],
    ) -> Result<Operand<'a>> {
        let &Intrinsic(name, parameters, how) = intrinsic;
        if !intrinsic.takes(given.len()) {
            fail!(self, "'{name}' takes {} arguments, not {}", parameters.len(), given.len());
        }
        if let (How::One(Step::Wave(_)), [Takes::Any, ..]) = (how, parameters)
            && let ty @ (Ty::Struct(_) | Ty::Array(..)) = given[0].ty
        {
            let parts = self.load(given[0]).and_then(|it| self.split(it))?.into_iter();
            let parts = parts
                .map(|it| self.call_intrinsic(intrinsic, None, &[&[it], &given[1..]].concat()));
            return parts.collect::<Result<Vec<_>>>().and_then(|parts| self.compose(ty, &parts));
        }
        let mut ty = self.unify(intrinsic, given)?;
        let is_constant = given.iter().all(|it| it.numbers().is_some());
        let fold = FOLDS.iter().find(|it| it.0 == name && is_constant).map(|it| it.1);
        if fold.is_none() && ty.scalar.is_literal() {
            ty = self
                .convert(given[0], ty.into())
                .and_then(|it| self.concrete(it))
                .and_then(|it| self.numeric(it))?;
        }
        let mut arguments = List::from(given);
        for (argument, parameter) in arguments.iter_mut().zip(parameters) {
            let wanted = match *parameter {
                Takes::Raw => continue,
                Takes::Element => Ty::scalar(ty.scalar),
                Takes::Like(scalar) => ty.with(scalar).into(),
                Takes::Exactly(scalar, lanes) => Ty::lanes(scalar, lanes.into()),
                _ => ty.into(),
            };
            *argument = self.convert(*argument, wanted)?;
        }
        match (fold, how) {
            (Some(table::Fold::Hlsl(text)), _) => self.formula(text, ty, &arguments),
            (Some(table::Fold::Real(function)), _) => {
                let lane = |argument: Option<&Operand>, lane: usize| {
                    argument.and_then(|it| it.numbers()).map_or(0.0, |it| f64::from_bits(it[lane]))
                };
                let numbers = (0..ty.shape.count()).map(|it| {
                    fold::real(
                        ty.scalar,
                        function(lane(arguments.first(), it), lane(arguments.get(1), it)),
                    )
                });
                Ok(self.constant(ty.into(), &List::from_iter(numbers)))
            }
            (_, How::One(step)) => self.take_step(name, step, ty, &arguments),
            (_, How::BySign(steps)) => {
                self.take_step(name, ty.scalar.choose(steps), ty, &arguments)
            }
            (_, How::Function(body)) => self.library_function(body, &arguments),
            (_, How::PerScalar(step)) => self.piecewise(name, step, ty, &arguments),
            (_, How::Rust(routine) | How::Variadic(routine)) => routine(
                self,
                &Call { name, types: types.unwrap_or_default(), arguments: &arguments },
            ),
        }
    }

    pub(super) fn cannot_take(&self, name: &str, arguments: &[Operand<'a>]) -> Reported {
        let types = self.show_all(arguments.iter().map(|it| it.ty.concrete()));
        self.error(format!("'{name}' cannot take ({types})"))
    }

    /// The type `T` of a call.
    fn unify(
        &self,
        &Intrinsic(name, parameters, _): &Intrinsic,
        given: &[Operand<'a>],
    ) -> Result<Numeric> {
        let refuse = || self.cannot_take(name, given);
        let mut ty: Option<Numeric> = None;
        for (&parameter, argument) in parameters.iter().zip(given) {
            if matches!(parameter, Takes::Element | Takes::Exactly(..) | Takes::Raw) {
                continue;
            }
            let own = argument.ty.numeric().ok_or_else(refuse)?;
            let own = own.with(match (parameter, own.scalar) {
                (Takes::Like(scalar), _) => scalar,
                (Takes::Real | Takes::Single, Scalar::IntLiteral) => Scalar::FloatLiteral,
                (Takes::Single, Scalar::F64) => Scalar::F32,
                (Takes::Whole, scalar) if scalar.is_real() => return Err(refuse()),
                (Takes::Whole | Takes::Number, Scalar::Bool) => Scalar::I32,
                (_, scalar) => scalar,
            });
            ty = Some(ty.map_or(Ok(own), |ty| self.common(ty, own))?);
        }
        let ty = ty.unwrap_or(Numeric { scalar: Scalar::U32, shape: Shape::Scalar });
        Ok(if matches!(parameters, [Takes::Real | Takes::Single, ..]) && !ty.scalar.is_real() {
            ty.with(Scalar::F32)
        } else {
            ty
        })
    }

    /// Calls an intrinsic from Rust.
    fn apply(&mut self, name: &str, arguments: &[Operand<'a>]) -> Result<Operand<'a>> {
        self.call_intrinsic(intrinsic(name).expect("the table has it"), None, arguments)
    }

    /// Takes the step for each row of a matrix or each lane of a vector.
    fn piecewise(
        &mut self,
        name: &str,
        step: Step,
        ty: Numeric,
        arguments: &[Operand<'a>],
    ) -> Result<Operand<'a>> {
        let Some(piece) = self.part_type(ty.into(), 0).numeric().filter(|&it| it != ty) else {
            return self.take_step(name, step, ty, arguments);
        };
        let by_scalars = matches!(intrinsic(name), Some(Intrinsic(_, _, How::PerScalar(_))));
        let mut results = List::new();
        for index in 0..self.part_count(ty.into()) {
            let is_split = |it: Operand| it.ty.numeric().is_some_and(|it| it.shape == ty.shape);
            let parts = arguments
                .iter()
                .map(|&it| if is_split(it) { self.part(it, index) } else { Ok(it) });
            let parts = parts.collect::<Result<List<_>>>()?;
            let next = if by_scalars { Self::piecewise } else { Self::take_step };
            results.push(next(self, name, step, piece, &parts)?);
        }
        match results[0].ty.numeric() {
            None => Ok(Operand::VOID),
            Some(result) if result.shape.count() == piece.shape.count() => {
                self.compose(ty.with(result.scalar).into(), &results)
            }
            Some(_) => fail!(self, "'{name}' cannot take a '{ty}'"),
        }
    }

    fn take_step(
        &mut self,
        name: &str,
        step: Step,
        ty: Numeric,
        arguments: &[Operand<'a>],
    ) -> Result<Operand<'a>> {
        match step {
            Step::Hlsl(text) => return self.formula(text, ty, arguments),
            _ if ty.shape.is_matrix() => return self.piecewise(name, step, ty, arguments),
            _ => {}
        }
        let values = arguments.iter().map(|&it| self.value(it)).collect::<Result<List<_>>>()?;
        let types = List::from_iter(values.iter().map(|it| it.ty()));
        let refuse = |_| self.cannot_take(name, arguments);
        let builder = &self.builder;
        let value = match step {
            Step::Pure(function) => {
                function.result(self.context, &types).map_err(refuse)?;
                hlsl::Intrinsic::build(builder, &values, function).value()
            }
            Step::Wave(kind) => {
                kind.result(self.context, &types).map_err(refuse)?;
                hlsl::Wave::build(builder, &values, kind).value()
            }
            Step::Derivative(kind) => hlsl::Derivative::build(builder, values[0], kind).result(),
            Step::Stock(test) if test.starts_with("math.is") => {
                arith::cast(builder, test, values[0], types[0].with_scalar(builder.int(1)))
            }
            Step::Stock(op) | Step::Hlsl(op) => arith::apply(builder, op, &values),
        };
        if matches!(step, Step::Wave(_) | Step::Derivative(_)) {
            self.converge();
        }
        Ok(self.typed_like(value, ty))
    }

    /// The result of an op on a `ty`. Any other integer is unsigned.
    fn typed_like(&self, value: Value<'a>, ty: Numeric) -> Operand<'a> {
        let scalar = match value.ty().scalar() {
            own if own == self.value_type(Ty::scalar(ty.scalar)) => ty.scalar,
            own if own.is_bool() => Scalar::Bool,
            own if own.is_float() => Scalar::F32,
            _ => Scalar::U32,
        };
        let lanes = value.ty().lanes();
        Operand::of(
            Numeric {
                scalar,
                shape: if lanes == ty.shape.count() { ty.shape } else { Shape::lanes(lanes) },
            },
            value,
        )
    }

    /// Evaluates a [`Step::Hlsl`] in place, so constants fold and errors point at the call.
    fn formula(
        &mut self,
        text: &'static str,
        ty: Numeric,
        arguments: &[Operand<'a>],
    ) -> Result<Operand<'a>> {
        let expression =
            syntax::expression(self.unit, Lexer::tokens(text, self.at).collect(), self.at)?;
        let scope = self.scopes.add(ScopeId::LIBRARY);
        for (name, &argument) in ["a", "b", "c", "d"].into_iter().zip(arguments) {
            self.scopes.set(scope, name, Entity::Value(argument));
        }
        for (name, scalar) in [
            ("T", ty.scalar),
            ("I", Scalar::I32),
            ("U", Scalar::U32),
            ("F", Scalar::F32),
            ("B", Scalar::Bool),
        ] {
            self.scopes.set(scope, name, Entity::Type(ty.with(scalar).into(), Modifiers::empty()));
        }
        let outer = std::mem::replace(&mut self.body.in_library, true);
        let result = self.within(scope, |this| this.read(expression));
        self.body.in_library = outer;
        result
    }

    fn library_function(
        &mut self,
        text: &'static str,
        arguments: &[Operand<'a>],
    ) -> Result<Operand<'a>> {
        let (scope, name) = (self.scopes.add(ScopeId::LIBRARY), Name { text: "f", at: self.at });
        self.within(scope, |this| {
            this.declare_text(text);
            this.call_function(name, arguments)
        })
    }

    fn declare_text(&mut self, text: &'static str) {
        let tokens = Lexer::tokens(text, self.at).chain([Token::new(Kind::End, "", self.at)]);
        self.declare_all(syntax::declarations(self.unit, tokens.collect()), Site::Global);
    }
}
