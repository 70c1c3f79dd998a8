//! Typed pointers, and reading and writing through them.

use shale_define::{
    Builder, I32, Op, Result, Symbol, Symbols, Type, Value, ensure, keywords, op, stock::arith,
};

use crate::{Global, Ptr, Struct, as_sequence, part, value_type};

keywords! {
    pub enum AtomicKind {
        Add = "add",
        And = "and",
        Or = "or",
        Xor = "xor",
        SignedMin = "smin",
        SignedMax = "smax",
        UnsignedMin = "umin",
        UnsignedMax = "umax",
        Exchange = "exchange",
    }
}

fn verify_atomic(op: Op, ty: Type, takes_floats: bool) -> Result<()> {
    let fits = matches!(ty.width(), Some(32 | 64)) && (takes_floats || ty.is_integer());
    ensure!(fits, op, "cannot work on {ty}");
    Ok(())
}

op! {
    /// A variable of the function, with no value yet.
    pub struct Local = "hlsl.local" {
        attributes { ty: Type<'c> }
        results { pointer: Ptr = Ptr::to(ty) }
        traits { ALLOCATES }
        syntax "$ty"
    }

    /// Points to an `hlsl.global`.
    pub struct Variable = "hlsl.variable" {
        attributes { global: Symbol<'c> }
        results { pointer: Ptr }
        traits { PURE }
        syntax "$global `:` type($pointer)"
    }

    fn verify_symbols(self, symbols: &Symbols<'c>) -> Result<()> {
        let ty = symbols.get::<Global>(self.global())?.ty();
        ensure!(ty == self.pointer_type().pointee(), self, "must point to {ty}, the type of {}", self.global());
        Ok(())
    }

    /// Points to a member of a struct.
    pub struct MemberPtr = "hlsl.member" {
        operands { base: Ptr }
        attributes { member: u32 }
        results {
            pointer: Ptr = Ptr::to(base.pointee().cast::<Struct>().and_then(|it| part(*it, member as usize))
                .ok_or_else(|| format!("needs a pointer to a struct that has a member {member}"))?),
        }
        traits { PURE }
        syntax "$base `[` $member `]` `:` type($base)"
    }

    /// Points to an element of an array, a lane of a vector or a row of a matrix.
    pub struct Index = "hlsl.index" {
        operands { base: Ptr, index: I32 }
        results { pointer: Ptr = Ptr::to(as_sequence(base.pointee()).ok_or("needs a pointer to an array, a vector or a matrix")?.1) }
        traits { PURE }
        syntax "$base `[` $index `]` `:` type($base)"
    }

    /// Reads through a pointer. A bool in a buffer is true unless it is 0.
    pub struct Load = "hlsl.load" {
        operands { pointer: Ptr }
        results { value: Type = value_type(pointer.pointee()) }
        traits { READS }
        syntax "$pointer `:` type($pointer)"
    }

    /// Writes through a pointer.
    pub struct Store = "hlsl.store" {
        operands { pointer: Ptr, value: Type = value_type(pointer.pointee()) }
        traits { WRITES }
        syntax "$value `to` $pointer `:` type($pointer)"
    }

    /// An `Interlocked` operation. It gives the value from before.
    pub struct Atomic = "hlsl.atomic" {
        operands { pointer: Ptr, value: Type = value_type(pointer.pointee()) }
        attributes { kind: AtomicKind }
        results { before: Type = value }
        traits { READS, WRITES }
        syntax "$kind $pointer `,` $value `:` type($pointer)"
    }

    fn verify(self) -> Result<()> {
        verify_atomic(*self, self.value().ty(), matches!(self.kind(), AtomicKind::Add | AtomicKind::Exchange))
    }

    /// `InterlockedCompareExchange`: writes `value` if it finds `expected`, and gives what it found.
    pub struct CompareExchange = "hlsl.compare_exchange" {
        operands { pointer: Ptr, expected: Type = value_type(pointer.pointee()), value: Type = expected }
        results { before: Type = value }
        traits { READS, WRITES }
        syntax "$pointer `,` $expected `,` $value `:` type($pointer)"
    }

    fn verify(self) -> Result<()> {
        verify_atomic(*self, self.value().ty(), false)
    }
}

/// Points to part `index` of what `base` points to.
pub fn part_pointer<'c>(builder: &Builder<'c>, base: Value<'c>, index: usize) -> Value<'c> {
    match base.ty().cast::<Ptr>().is_some_and(|it| it.pointee().is::<Struct>()) {
        true => MemberPtr::build(builder, base, index as u32).pointer(),
        false => Index::build(builder, base, arith::i32(builder, index as i64)).pointer(),
    }
}
