//! The intrinsics that differ for a dxil triple.

use shale_define::{
    Builder, Result, Type, Value, bail,
    stock::{
        arith::{self, IntegerPredicate, apply},
        cf, vector,
    },
};
use shale_hlsl::{self as hlsl, Function as F, System, WaveKind};

use crate::{
    function::Function,
    llvm::{Opcode, Ty, Val},
    rules::Rule::{self, *},
};

/// By name, without `llvm.dx.`. Any other intrinsic means what its `llvm.spv.` twin does.
pub const RULES: &[(&str, Rule)] = &[
    ("resource.load.typedbuffer", LoadWithStatus),
    ("resource.load.rawbuffer", LoadWithStatus),
    ("resource.store.rawbuffer", StoreRaw),
    ("discard", DiscardIf),
    ("wave.getlaneindex", System(System::LaneIndex)),
    ("wave.reduce.usum", Wave(WaveKind::Sum)),
    ("firstbitshigh", Expand(|b, x, _| from_the_top(b, x, F::SignedFirstBitHigh))),
    ("firstbituhigh", Expand(|b, x, _| from_the_top(b, x, F::UnsignedFirstBitHigh))),
    ("imad", Expand(multiply_add)),
    ("umad", Expand(multiply_add)),
    ("dot2", Expand(dot)),
    ("dot3", Expand(dot)),
    ("dot4", Expand(dot)),
    (
        "dot2add",
        Expand(|b, x, ty| {
            let wide =
                Vec::from_iter(x[1..].iter().map(|&it| arith::cast(b, "arith.extf", it, ty)));
            Some(apply(b, "arith.addf", &[x[0], dot(b, &wide, ty)?]))
        }),
    ),
    (
        "legacyf16tof32",
        Expand(|b, x, ty| {
            let low_half = |word| {
                let both = hlsl::Intrinsic::build(
                    b,
                    &[arith::resize(b, word, 32, false)],
                    F::UnpackHalves,
                );
                vector::extract(b, both.value(), vector::Lane::Fixed(0))
            };
            Some(vector::join(
                b,
                ty,
                &Vec::from_iter(vector::split(b, x[0]).into_iter().map(low_half)),
            ))
        }),
    ),
    ("asdouble", Expand(as_double)),
    ("splitdouble", Expand(split_double)),
];

/// These count from the top bit, as DXIL does. clang's header turns the answer around.
fn from_the_top<'c>(b: &Builder<'c>, x: &[Value<'c>], search: F) -> Option<Value<'c>> {
    let ty = search.result(b.context(), &[x[0].ty()]).ok()?;
    let found = hlsl::Intrinsic::build(b, x, search).value();
    let top = arith::bits(b, ty, u64::from(x[0].ty().scalar().width()?) - 1);
    let is_none = arith::compare(b, IntegerPredicate::Slt, found, arith::bits(b, ty, 0));
    Some(arith::select(b, is_none, found, apply(b, "arith.subi", &[top, found])))
}

fn multiply_add<'c>(b: &Builder<'c>, x: &[Value<'c>], _: Type<'c>) -> Option<Value<'c>> {
    Some(apply(b, "arith.addi", &[apply(b, "arith.muli", &x[..2]), x[2]]))
}

/// The lanes of one vector, and then those of the other.
fn dot<'c>(b: &Builder<'c>, x: &[Value<'c>], ty: Type<'c>) -> Option<Value<'c>> {
    let halves = ty.is_float().then(|| x.chunks(x.len() / 2))?;
    let vectors =
        Vec::from_iter(halves.map(|lanes| vector::FromElements::build(b, lanes).result()));
    Some(hlsl::Intrinsic::build(b, &vectors, F::Dot).value())
}

fn as_double<'c>(b: &Builder<'c>, x: &[Value<'c>], ty: Type<'c>) -> Option<Value<'c>> {
    let pairs = vector::split(b, x[0]).into_iter().zip(vector::split(b, x[1]));
    let double = |(low, high)| {
        hlsl::bitcast(b, vector::FromElements::build(b, &[low, high]).result(), ty.scalar())
    };
    (x[0].ty().scalar() == b.int(32))
        .then(|| vector::join(b, ty, &Vec::from_iter(pairs.map(double))))
}

fn split_double<'c>(b: &Builder<'c>, x: &[Value<'c>], ty: Type<'c>) -> Option<Value<'c>> {
    let half = hlsl::part(ty, 0).filter(|it| it.scalar() == b.int(32))?;
    let words = |double| vector::split(b, hlsl::bitcast(b, double, Type::vector(2, b.int(32))));
    let pairs = Vec::from_iter(vector::split(b, x[0]).into_iter().map(words));
    let halves = [0, 1]
        .map(|side| vector::join(b, half, &Vec::from_iter(pairs.iter().map(|pair| pair[side]))));
    Some(hlsl::join(b, ty, &halves))
}

impl<'m, 'c> Function<'_, 'm, 'c> {
    /// Points to the `ty` at an index, and at a byte offset from there if there is one.
    fn pointer_into(&mut self, place: &[Val<'m>], ty: Ty<'m>) -> Result<Value<'c>> {
        let buffer = self.value(place[0])?;
        if buffer.ty().is::<hlsl::ByteBuffer>() {
            let (offset, stored) =
                (self.value(place[1])?, self.importer.types.stored(ty, &self.builder)?);
            let pointer =
                hlsl::Bytes::build(&self.builder, buffer, offset, *hlsl::Ptr::to(stored.ty));
            return Ok(self.typed(pointer.pointer(), stored.layout));
        }
        let element = self.get_pointer(place[0], place[1])?;
        let Some(&offset) = place.get(2).filter(|it| !it.is_zero() && !it.is_undefined()) else {
            return Ok(element);
        };
        let offset = self.value(offset)?;
        Ok(hlsl::Offset::build(&self.builder, self.untyped(element), Some(offset), 1, false)
            .address())
    }

    /// Gives the value, and whether its tile is mapped.
    pub fn load_with_status(&mut self, call: Val<'m>, arguments: &[Val<'m>]) -> Result<Value<'c>> {
        let (pair, fields) = (self.ty(call)?, call.ty().fields().unwrap_or_default());
        let (&[loaded, _], Some(held)) =
            (&fields[..], hlsl::part(pair, 0).filter(|_| hlsl::part_count(pair) == 2))
        else {
            bail!(self.builder, "`{call}` is not supported");
        };
        let pointer = self.pointer_into(arguments, loaded)?;
        let value = self.load(pointer, loaded)?;
        let takes_value =
            |user: Val| user.opcode() == Some(Opcode::LLVMExtractValue) && user.indices()[0] == 0;
        let mapped = if call.users().all(takes_value) {
            arith::poison(&self.builder, self.builder.int(1))
        } else {
            let whole = if pointer.ty().is::<hlsl::Ptr>() {
                pointer
            } else {
                self.get_pointer(arguments[0], arguments[1])?
            };
            hlsl::IsMapped::build(&self.builder, whole).mapped()
        };
        Ok(hlsl::join(&self.builder, pair, &[self.reshape(value, hlsl::value_type(held)), mapped]))
    }

    pub fn store_raw(&mut self, arguments: &[Val<'m>]) -> Result<()> {
        let pointer = self.pointer_into(&arguments[..3], arguments[3].ty())?;
        self.store(pointer, arguments[3])
    }

    pub fn discard_if(&mut self, condition: Val<'m>) -> Result<()> {
        let condition = self.value(condition)?;
        let block = self.builder.block().expect("a call is in a block");
        let (rest, discards) = (block.add_next(), block.add_next());
        cf::cond_br(&self.builder, condition, discards, rest);
        self.builder.move_to_end(discards);
        hlsl::Discard::build(&self.builder, false);
        cf::br(&self.builder, rest);
        self.builder.move_to_end(rest);
        Ok(())
    }
}
