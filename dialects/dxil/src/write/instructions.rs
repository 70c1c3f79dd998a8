//! The ops that are plain LLVM instructions.

use shale_define::{
    Op, Value,
    stock::{arith, func, vector},
};

use super::{
    function::Body,
    spelling::{self, Spelt},
};
use crate::{Alloca, Atomic, Call, CompareExchange, Load, Memory, Store};

const BINARY: &[(&str, &str)] = &[
    ("arith.addi", "add"),
    ("arith.subi", "sub"),
    ("arith.muli", "mul"),
    ("arith.divui", "udiv"),
    ("arith.divsi", "sdiv"),
    ("arith.remui", "urem"),
    ("arith.remsi", "srem"),
    ("arith.shli", "shl"),
    ("arith.shrui", "lshr"),
    ("arith.shrsi", "ashr"),
    ("arith.andi", "and"),
    ("arith.ori", "or"),
    ("arith.xori", "xor"),
    ("arith.addf", "fadd"),
    ("arith.subf", "fsub"),
    ("arith.mulf", "fmul"),
    ("arith.divf", "fdiv"),
    ("arith.remf", "frem"),
];

const CASTS: &[(&str, &str)] = &[
    ("arith.trunci", "trunc"),
    ("arith.extui", "zext"),
    ("arith.extsi", "sext"),
    ("arith.fptoui", "fptoui"),
    ("arith.fptosi", "fptosi"),
    ("arith.uitofp", "uitofp"),
    ("arith.sitofp", "sitofp"),
    ("arith.truncf", "fptrunc"),
    ("arith.extf", "fpext"),
    ("arith.bitcast", "bitcast"),
];

/// In MLIR's order.
const INTEGER_PREDICATES: [&str; 10] =
    ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
const FLOAT_PREDICATES: [&str; 16] = [
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule",
    "une", "uno", "true",
];

fn find(table: &[(&str, &'static str)], op: Op) -> Option<&'static str> {
    table.iter().find(|(name, _)| op.is_named(name)).map(|&(_, instruction)| instruction)
}

/// The names of the `arith` ops that DXIL has as LLVM instructions.
pub fn instructions() -> impl Iterator<Item = &'static str> {
    let simple = BINARY.iter().chain(CASTS).map(|&(name, _)| name);
    simple.chain(["arith.cmpi", "arith.cmpf", "arith.select"])
}

impl<'c> Body<'_, 'c> {
    pub fn instruction(&mut self, op: Op<'c>) -> Result<(), String> {
        if let Some(call) = op.cast::<Call>() {
            return self.operation(call);
        }
        let result =
            op.results().next().map_or(Ok("void".to_owned()), |it| spelling::ty(it.ty()))?;
        let text = if let Some(instruction) = find(BINARY, op) {
            format!("{instruction} {}", self.pair(op)?)
        } else if let Some(instruction) = find(CASTS, op) {
            format!("{instruction} {} to {result}", self.list(op.operands())?)
        } else if let Some(compare) = op.cast::<arith::CmpI>() {
            format!("icmp {} {}", INTEGER_PREDICATES[compare.predicate() as usize], self.pair(op)?)
        } else if let Some(compare) = op.cast::<arith::CmpF>() {
            format!("fcmp {} {}", FLOAT_PREDICATES[compare.predicate() as usize], self.pair(op)?)
        } else if op.is::<arith::Select>() {
            format!("select {}", self.list(op.operands())?)
        } else if let Some(call) = op.cast::<func::Call>() {
            format!(
                "call {result} {}({})",
                spelling::global(call.callee()),
                self.list(op.operands())?
            )
        } else if op.is::<func::Return>() {
            format!(
                "ret {}",
                if op.operand_count() == 0 { result } else { self.list(op.operands())? }
            )
        } else if op.is_named("ub.unreachable") {
            "unreachable".to_owned()
        } else if let Some(vector::Lane::Fixed(lane)) = op.cast().and_then(vector::Extract::lane) {
            format!("extractelement {}, i32 {lane}", self.list(op.operands())?)
        } else if let Some(vector::Lane::Fixed(lane)) = op.cast().and_then(vector::Insert::lane) {
            format!("insertelement {}, i32 {lane}", self.list(op.operands().rev())?)
        } else {
            self.access(op, &result)?
        };
        self.define(op, &text)
    }

    fn pair(&self, op: Op<'c>) -> Spelt {
        Ok(format!("{}, {}", self.list([op.operand(0)])?, self.name(op.operand(1))?))
    }

    fn access(&mut self, op: Op<'c>, result: &str) -> Spelt {
        Ok(if let Some(alloca) = op.cast::<Alloca>() {
            format!("alloca {}", spelling::contents(alloca.memory_type())?)
        } else if let Some(load) = op.cast::<Load>() {
            format!("load {result}, {}", self.pointer(load.memory(), load.index())?)
        } else if let Some(store) = op.cast::<Store>() {
            let pointer = self.pointer(store.memory(), store.index())?;
            format!("store {}, {pointer}", self.list([store.value()])?)
        } else if let Some(atomic) = op.cast::<Atomic>() {
            let pointer = self.pointer(atomic.memory(), atomic.index())?;
            format!(
                "atomicrmw {} {pointer}, {} seq_cst",
                atomic.kind(),
                self.list([atomic.value()])?
            )
        } else if let Some(swap) = op.cast::<CompareExchange>() {
            let pointer = self.pointer(swap.memory(), swap.index())?;
            let values = self.list([swap.expected(), swap.value()])?;
            let outcome = self.temporary(&format!("cmpxchg {pointer}, {values} seq_cst seq_cst"));
            format!("extractvalue {{ {result}, i1 }} {outcome}, 0")
        } else {
            return Err("cannot be written as LLVM IR".to_owned());
        })
    }

    /// The address of one scalar, after its type.
    fn pointer(&mut self, memory: Value<'c>, index: Option<Value<'c>>) -> Spelt {
        let base = self.list([memory])?;
        let Some((ty, index)) = memory.ty().cast::<Memory>().zip(index) else { return Ok(base) };
        let (array, index) = (spelling::contents(ty)?, self.list([index])?);
        let element = self.temporary(&format!("getelementptr {array}, {base}, i32 0, {index}"));
        Ok(format!("{} {element}", spelling::ty(*ty)?))
    }
}
