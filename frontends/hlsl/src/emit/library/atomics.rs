//! The `Interlocked` functions and methods.

use shale_hlsl::AtomicKind::{self, *};

use super::*;

/// For signed integers, and for the rest.
const KINDS: &[(&str, [AtomicKind; 2])] = &[
    ("Add", [Add; 2]),
    ("And", [And; 2]),
    ("Or", [Or; 2]),
    ("Xor", [Xor; 2]),
    ("Min", [SignedMin, UnsignedMin]),
    ("Max", [SignedMax, UnsignedMax]),
    ("Exchange", [Exchange; 2]),
];

pub fn interlocked<'a>(this: &mut Emitter<'a>, call: &Call<'a, '_>) -> Result<Operand<'a>> {
    let (name, place, rest) = (call.name, call.arguments[0], &call.arguments[1..]);
    let operation = name.trim_start_matches("Interlocked");
    let kinds = KINDS.iter().find(|it| it.0 == operation).map(|it| it.1);
    let inputs = if kinds.is_some() { 1 } else { 2 };
    if kinds.is_none() && !matches!(operation, "CompareExchange" | "CompareStore") {
        fail!(this, "'{name}' is not supported");
    } else if !(inputs..=inputs + 1).contains(&rest.len()) {
        fail!(this, "'{name}' cannot take {} arguments", call.arguments.len());
    }
    let (Held::Memory(pointer, Storage::Shared), false) = (place.held, place.is_const) else {
        fail!(this, "'{name}' needs a groupshared variable, or an element of a writable resource")
    };
    let Numeric { scalar, shape } = this.numeric(place)?;
    if shape.count() > 1
        || shape.is_matrix()
        || scalar.bits() < 32
        || (scalar.is_real() && !matches!(operation, "Add" | "Exchange"))
    {
        fail!(this, "'{name}' cannot work on a '{}'", this.show(place.ty));
    }
    let values =
        rest[..inputs].iter().map(|&it| this.convert(it, place.ty).and_then(|it| this.value(it)));
    let values = values.collect::<Result<List<_>>>()?;
    let before = match kinds {
        Some(kinds) => hlsl::Atomic::build(
            &this.builder,
            pointer,
            values[0],
            kinds[usize::from(!scalar.is_signed())],
        )
        .before(),
        None => hlsl::CompareExchange::build(&this.builder, pointer, values[0], values[1]).before(),
    };
    rest.get(inputs).map_or(Ok(()), |&out| this.write(out, Operand::of(place.ty, before)))?;
    Ok(Operand::VOID)
}

impl<'a> Emitter<'a> {
    /// A byte buffer has no type, so the method's name and its value decide.
    pub(super) fn interlocked_bytes(
        &mut self,
        buffer: Value<'a>,
        call: &Call<'a, '_>,
    ) -> Result<Operand<'a>> {
        let [offset, value, ..] = *call.arguments else {
            fail!(self, "'{}' needs an offset and a value", call.name)
        };
        let signed = self.numeric(value)?.scalar;
        let is_signed = signed.is_signed()
            && (!signed.is_literal() || value.numbers().is_some_and(|it| (it[0] as i64) < 0));
        let mut arguments = List::from(call.arguments);
        let (name, scalar) = match call.name {
            name if let Some(name) = name.strip_suffix("64") => (name, Scalar::I64),
            name if let Some(name) = name.strip_suffix("Float") => (name, Scalar::F32),
            name if let Some(name) = name.strip_suffix("FloatBitwise") => {
                for argument in arguments.iter_mut().skip(1).take(2) {
                    *argument = self
                        .convert(*argument, Ty::scalar(Scalar::F32))
                        .and_then(|it| self.apply("asint", &[it]))?;
                }
                arguments.get_mut(3).into_iter().for_each(|out| *out = self.temporary(Ty::INT, ""));
                self.interlocked_bytes(buffer, &Call { name, arguments: &arguments, ..*call })?;
                let Some(&out) = call.arguments.get(3) else { return Ok(Operand::VOID) };
                let before = self.apply("asfloat", &[arguments[3]])?;
                return self.write(out, before).map(|()| Operand::VOID);
            }
            name => (name, Scalar::I32),
        };
        arguments[0] = self.bytes(
            buffer,
            offset,
            Ty::scalar(if is_signed { scalar } else { scalar.unsigned() }),
        )?;
        interlocked(self, &Call { name, arguments: &arguments, ..*call })
    }
}
