//! The intrinsics that are neither one op nor a formula.

use shale_define::Attribute;
use shale_hlsl::{Fence, System};

use super::*;
use crate::syntax::Binary;

pub type Outcome<'a> = Result<Operand<'a>>;

/// `all` and `any`.
pub fn reduce<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let (operator, function) = if call.name == "all" {
        (Binary::And, hlsl::Function::All)
    } else {
        (Binary::Or, hlsl::Function::Any)
    };
    let mut truths = call.arguments[0];
    while let ty = this.numeric(truths)?
        && ty.shape != Shape::Scalar
    {
        if !ty.shape.is_matrix() && truths.numbers().is_none() {
            let value = this.value(truths)?;
            return Ok(Operand::of(
                Ty::BOOL,
                hlsl::Intrinsic::build(&this.builder, &[value], function).value(),
            ));
        }
        let parts = this.split(truths)?;
        truths =
            parts[1..].iter().try_fold(parts[0], |all, &part| this.binary(operator, all, part))?;
    }
    Ok(truths)
}

pub fn is_normal<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let ty = this.numeric(call.arguments[0])?;
    let least = match ty.scalar.bits() {
        16 => half::f16::MIN_POSITIVE.to_f64(),
        32 => f32::MIN_POSITIVE.into(),
        _ => f64::MIN_POSITIVE,
    };
    this.formula("isfinite(a) & (abs(a) >= b)", ty, &[call.arguments[0], this.real(least)])
}

/// `AddUint64`, on pairs of words.
pub fn add_with_carry<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let ty = this.numeric(call.arguments[0])?;
    let formula = match ty.shape {
        Shape::Vector(2) => "a + b + uint2(0, a.x + b.x < a.x)",
        Shape::Vector(4) => "uint4(AddUint64(a.xy, b.xy), AddUint64(a.zw, b.zw))",
        _ => fail!(this, "'AddUint64' takes 'uint2' or 'uint4'"),
    };
    this.formula(formula, ty, call.arguments)
}

/// `asuint` and its kin.
pub fn reinterpret<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let operand = match *call.arguments {
        [only] => this.concrete(only)?,
        _ => return this.apply("__split", call.arguments),
    };
    let own = this.numeric(operand)?;
    let ty = match call.name {
        "__as_double" => Numeric { scalar: Scalar::F64, shape: Shape::Scalar },
        "__as_words" => Numeric { scalar: Scalar::U32, shape: Shape::Vector(2) },
        "asfloat" => own.with(Scalar::F32),
        "asfloat16" => own.with(Scalar::F16),
        "asint" => own.with(Scalar::I32),
        "asint16" => own.with(Scalar::I16),
        "asuint16" => own.with(Scalar::U16),
        _ => own.with(Scalar::U32),
    };
    let size = |ty: Numeric| ty.shape.count() as u32 * ty.scalar.bits();
    match operand.numbers() {
        _ if own.scalar == Scalar::Bool => {
            return this
                .cast(operand, own.with(Scalar::U32).into())
                .and_then(|it| this.apply(call.name, &[it]));
        }
        _ if size(own) != size(ty) => {
            fail!(this, "'{}' cannot take a '{own}', whose size differs", call.name)
        }
        _ if own.scalar.is_real() == ty.scalar.is_real() => return this.cast(operand, ty.into()),
        // A NaN stays an integer, since its bits would not survive as a constant.
        Some(numbers) if own.shape == ty.shape && ty.scalar.is_integer() => {
            let scalar = this.value_type(Ty::scalar(own.scalar));
            let bits = |&number: &u64| {
                Attribute::float(scalar, f64::from_bits(number)).as_bits().unwrap_or(0)
            };
            return Ok(this.constant(
                ty.into(),
                &List::from_iter(numbers.iter().map(|it| fold::wrap(ty.scalar, bits(it)))),
            ));
        }
        Some(numbers)
            if ty.scalar == Scalar::F32
                && numbers.iter().all(|&it| !f32::from_bits(it as u32).is_nan()) =>
        {
            let numbers = numbers.iter().map(|&it| f64::from(f32::from_bits(it as u32)).to_bits());
            return Ok(this.constant(ty.into(), &List::from_iter(numbers)));
        }
        _ => {}
    }
    this.by_rows(&[operand], ty, &|this, values, ty| hlsl::bitcast(&this.builder, values[0], ty))
}

pub fn discard_if<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let (condition, after, taken) =
        (this.value(call.arguments[0])?, this.join(&[]), this.body.add_block());
    this.branch(condition, taken, after);
    this.resume(taken);
    this.discard();
    this.meet(after);
    Ok(Operand::VOID)
}

pub fn interpolate<'a>(
    this: &mut Emitter<'a>,
    call: &Call<'a, '_>,
    site: hlsl::Site,
) -> Outcome<'a> {
    let (input, ty) = (call.arguments[0], this.numeric(call.arguments[0])?);
    let place = call.arguments.get(1).map(|&it| this.value(it)).transpose()?;
    this.by_rows(&[input], ty, &|this, values, _| {
        hlsl::Interpolate::build(&this.builder, values[0], place, site).result()
    })
}

pub fn is_helper<'a>(this: &mut Emitter<'a>, _: &Call<'a, '_>) -> Outcome<'a> {
    Ok(Operand::of(Ty::BOOL, hlsl::IsHelper::build(&this.builder).result()))
}

pub fn system_value<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let which = match call.name {
        "WaveGetLaneIndex" => System::LaneIndex,
        "WaveGetLaneCount" => System::LaneCount,
        "GetGroupWaveIndex" => System::WaveIndex,
        _ => System::WaveCount,
    };
    Ok(Operand::of(Ty::UINT, hlsl::SystemValue::build(&this.builder, which).value()))
}

pub fn barrier<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let fence = Fence::ALL.iter().find(|it| call.name.to_lowercase().starts_with(it.word()));
    hlsl::Barrier::build(&this.builder, *fence.ok_or(Reported)?, call.name.ends_with("Sync"));
    this.converge();
    Ok(Operand::VOID)
}

pub fn non_uniform<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let own = this.numeric(call.arguments[0])?;
    let ty = if own.scalar.is_real() { own.with(Scalar::U32) } else { own };
    let index = this.cast(call.arguments[0], ty.into())?;
    this.by_rows(&[index], ty, &|this, values, _| {
        hlsl::NonUniform::build(&this.builder, values[0]).result()
    })
}

/// `vk::RawBufferLoad` and `vk::RawBufferStore`.
pub fn raw_access<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let (stored, rest) = match call.arguments[1..].split_first() {
        Some((&value, rest)) if call.name == "RawBufferStore" => (Some(value), rest),
        _ => (None, &call.arguments[1..]),
    };
    let ty = match call.types.first() {
        None => stored.map_or(Ty::UINT, |it| it.ty.concrete()),
        given => this.type_argument(given)?.0,
    };
    let align = match *rest {
        [] => 4,
        [align] if let Some(&[align]) = this.convert(align, Ty::UINT)?.numbers() => align as u32,
        _ => fail!(this, "the last argument of '{}' must be a constant alignment", call.name),
    };
    let pointer =
        this.pointer_to(ty, Some(align)).and_then(|it| this.cast(call.arguments[0], it))?;
    let place = this.dereference(pointer, ty)?;
    match stored {
        Some(value) => this.write(place, value).map(|()| Operand::VOID),
        None => this.load(place),
    }
}

pub fn pointer_cast<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let (operand, ty) = (call.arguments[0], this.pointer_type(call.types)?);
    match (operand.ty, ty) {
        (Ty::Pointer(..), _) if call.name == "reinterpret_pointer_cast" => {}
        (Ty::Pointer(from, _), Ty::Pointer(to, _)) if from == to => {}
        (Ty::Pointer(&Ty::Struct(from), _), Ty::Pointer(&Ty::Struct(to), _))
            if this.derives(from, to) => {}
        _ => fail!(
            this,
            "'{}' cannot make '{}' of '{}'",
            call.name,
            this.show(ty),
            this.show(operand.ty)
        ),
    }
    this.cast(operand, ty)
}

pub fn clock<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let is_device = match call.arguments[0].numbers().and_then(|it| SCOPES.get(it[0] as usize)) {
        Some(&"DeviceScope") => true,
        Some(&"SubgroupScope") => false,
        _ => fail!(this, "'ReadClock' takes vk::DeviceScope or vk::SubgroupScope"),
    };
    Ok(Operand::of(Ty::scalar(Scalar::U64), hlsl::Clock::build(&this.builder, is_device).ticks()))
}

pub fn print<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Outcome<'a> {
    let Held::Text(format) = call.arguments[0].held else {
        fail!(this, "'printf' needs a string first")
    };
    let mut values = List::new();
    for &argument in &call.arguments[1..] {
        if this.numeric(argument)?.shape.is_matrix() {
            fail!(this, "'printf' cannot print a matrix");
        }
        values.push(this.concrete(argument).and_then(|it| this.value(it))?);
    }
    hlsl::Print::build(&this.builder, &values, format);
    Ok(Operand::VOID)
}
