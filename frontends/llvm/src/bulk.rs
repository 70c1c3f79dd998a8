//! `memcpy`, `memmove` and `memset`. One whose length varies was a loop, and becomes one again.

use shale_define::{
    Builder, Edge, Result, Value, bail,
    stock::{
        arith::{self, IntegerPredicate},
        cf,
    },
};
use shale_hlsl as hlsl;

use crate::{
    function::Function,
    llvm::{Opcode, Val},
};

/// How many instructions deep a length is searched for its factors.
const MOST_DEPTH: u32 = 6;

#[derive(Clone, Copy)]
enum Source<'c> {
    Address(Value<'c>),
    Byte(u8),
}

impl<'m, 'c> Function<'_, 'm, 'c> {
    pub fn bulk(&mut self, callee: Val<'m>, arguments: &[Val<'m>]) -> Result<()> {
        let target = self.value(arguments[0])?;
        let source = match arguments[1].as_int() {
            Some(byte) => Source::Byte(byte as u8),
            None if arguments[1].ty().address_space().is_some() => {
                Source::Address(self.value(arguments[1])?)
            }
            None => bail!(
                self.builder,
                "setting bytes to a value that is not a constant is not supported"
            ),
        };
        let Ok(unit) = u32::try_from(factor(arguments[2], MOST_DEPTH)) else {
            bail!(self.builder, "copying or setting this many bytes is not supported");
        };
        if arguments[2].as_int().is_some() {
            transfer(&self.builder, target, source, unit);
        } else {
            let length = self.value(arguments[2])?;
            let may_overlap = callee.name().starts_with("llvm.memmove");
            repeat(&self.builder, target, source, length, unit.max(1), may_overlap);
        }
        Ok(())
    }
}

fn transfer<'c>(builder: &Builder<'c>, target: Value<'c>, source: Source<'c>, bytes: u32) {
    match source {
        Source::Address(source) => _ = hlsl::CopyBytes::build(builder, target, source, bytes),
        Source::Byte(byte) => _ = hlsl::SetBytes::build(builder, target, bytes, byte.into()),
    }
}

/// Transfers `length` bytes, `unit` at a time, and leaves the builder after the loop.
fn repeat<'c>(
    b: &Builder<'c>,
    target: Value<'c>,
    source: Source<'c>,
    length: Value<'c>,
    unit: u32,
    may_overlap: bool,
) {
    let (zero, one, size) = (arith::i32(b, 0), arith::i32(b, 1), arith::i32(b, unit.into()));
    let count = arith::apply(b, "arith.divui", &[arith::resize(b, length, 32, false), size]);
    let block = b.block().expect("a call is in a block");
    let (rest, body, header) = (block.add_next(), block.add_next(), block.add_next());
    let done = header.add_argument(b.int(32), b.location());
    cf::br(b, Edge::new(header, [zero]));
    b.move_to_end(header);
    cf::cond_br(b, arith::compare(b, IntegerPredicate::Ult, done, count), body, rest);

    b.move_to_end(body);
    let next = arith::apply(b, "arith.addi", &[done, one]);
    let index = match source {
        Source::Address(source) if may_overlap => {
            let ahead = hlsl::Distance::build(b, target, source).bytes();
            let is_backwards = arith::compare(b, IntegerPredicate::Sgt, ahead, zero);
            arith::select(b, is_backwards, arith::apply(b, "arith.subi", &[count, next]), done)
        }
        _ => done,
    };
    let moved = |address| hlsl::Offset::build(b, address, Some(index), unit.into(), true).address();
    let source = match source {
        Source::Address(address) => Source::Address(moved(address)),
        byte => byte,
    };
    transfer(b, moved(target), source, unit);
    cf::br(b, Edge::new(header, [next]));
    b.move_to_end(rest);
}

/// The largest number that is known to divide `length`.
fn factor(length: Val, depth: u32) -> u64 {
    if let Some(constant) = length.as_int() {
        return constant.unsigned_abs();
    }
    let of = |index| factor(length.operand(index), depth - 1);
    let product = match length.opcode().filter(|_| depth > 0) {
        Some(Opcode::LLVMZExt | Opcode::LLVMSExt | Opcode::LLVMFreeze) => Some(of(0)),
        Some(Opcode::LLVMMul) => of(0).checked_mul(of(1)),
        Some(Opcode::LLVMShl) => match length.operand(1).as_int() {
            Some(shift @ 0..32) => of(0).checked_mul(1 << shift),
            _ => None,
        },
        Some(Opcode::LLVMAnd) => {
            1_u64.checked_shl(of(0).trailing_zeros().max(of(1).trailing_zeros()))
        }
        Some(Opcode::LLVMOr) => 1_u64.checked_shl((of(0) | of(1)).trailing_zeros()),
        Some(Opcode::LLVMAdd | Opcode::LLVMSub) => Some(gcd(of(0), of(1))),
        Some(Opcode::LLVMSelect) => Some(gcd(of(1), of(2))),
        _ => None,
    };
    product.unwrap_or(1)
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
