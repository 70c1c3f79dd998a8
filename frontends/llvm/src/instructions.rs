//! Instructions and constant expressions.

use shale_define::{
    Located, OpParts, Result, Type, Value, bail,
    stock::{
        arith,
        vector::{self, Lane},
    },
};
use shale_hlsl as hlsl;

use crate::{
    function::Function,
    llvm::{
        Opcode::{self, *},
        Val,
    },
};

/// The opcodes that are one `arith` op with the same operands.
const ARITHMETIC: &[(Opcode, &str)] = &[
    (LLVMAdd, "arith.addi"),
    (LLVMSub, "arith.subi"),
    (LLVMMul, "arith.muli"),
    (LLVMUDiv, "arith.divui"),
    (LLVMSDiv, "arith.divsi"),
    (LLVMURem, "arith.remui"),
    (LLVMSRem, "arith.remsi"),
    (LLVMShl, "arith.shli"),
    (LLVMLShr, "arith.shrui"),
    (LLVMAShr, "arith.shrsi"),
    (LLVMAnd, "arith.andi"),
    (LLVMOr, "arith.ori"),
    (LLVMXor, "arith.xori"),
    (LLVMFNeg, "arith.negf"),
    (LLVMFAdd, "arith.addf"),
    (LLVMFSub, "arith.subf"),
    (LLVMFMul, "arith.mulf"),
    (LLVMFDiv, "arith.divf"),
    (LLVMFRem, "arith.remf"),
    (LLVMTrunc, "arith.trunci"),
    (LLVMZExt, "arith.extui"),
    (LLVMSExt, "arith.extsi"),
    (LLVMFPToUI, "arith.fptoui"),
    (LLVMFPToSI, "arith.fptosi"),
    (LLVMUIToFP, "arith.uitofp"),
    (LLVMSIToFP, "arith.sitofp"),
    (LLVMFPTrunc, "arith.truncf"),
    (LLVMFPExt, "arith.extf"),
    (LLVMSelect, "arith.select"),
];

/// MLIR's number for each of LLVM's integer predicates, which start at 32.
const INTEGER_PREDICATES: [u32; 10] = [0, 1, 8, 9, 6, 7, 4, 5, 2, 3];

/// MLIR's number for each of LLVM's float predicates.
const FLOAT_PREDICATES: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 14, 8, 9, 10, 11, 12, 13, 15];

impl<'m, 'c> Function<'_, 'm, 'c> {
    /// Imports anything but a phi or a terminator, and gives its value if it has one.
    pub fn instruction(&mut self, it: Val<'m>) -> Result<Option<Value<'c>>> {
        let Some(opcode) = it.opcode() else { return Ok(None) };
        Ok(Some(match (opcode, it.source_type()) {
            (LLVMCall, _) => return self.call(it),
            (LLVMStore, _) => {
                let pointer = self.value_or_pointer(it.operand(1))?;
                return self.store(pointer, it.operand(0)).map(|()| None);
            }
            (LLVMLoad, _) => {
                let pointer = self.value_or_pointer(it.operand(0))?;
                let value = self.load(pointer, it.ty())?;
                self.normalize_bool(it, value)
            }
            (LLVMAlloca, Some(ty)) if it.operand(0).as_int() == Some(1) => {
                self.local(ty, it.name())?
            }
            (LLVMGetElementPtr, Some(ty)) => self.element_pointer(it, ty)?,
            (LLVMAddrSpaceCast | LLVMFreeze, _) => self.value_or_pointer(it.operand(0))?,
            (LLVMAtomicRMW, _) => self.atomic(it)?,
            (LLVMAtomicCmpXchg, _) => self.compare_exchange(it)?,
            _ => self.computation(it, opcode)?,
        }))
    }

    /// Whether a trunc to `i1` is of a bool, and not the optimizer's test of a low bit.
    fn reads_bool(&self, trunc: Val<'m>) -> bool {
        let is_swizzle =
            matches!(trunc.operand(0).opcode(), Some(LLVMExtractElement | LLVMShuffleVector));
        trunc.drops_only_zeros()
            || trunc.name().starts_with("loadedv")
            || is_swizzle && !self.importer.types.is_optimized
    }

    fn computation(&mut self, it: Val<'m>, opcode: Opcode) -> Result<Value<'c>> {
        let refusal = |this: &Self| this.builder.error(format!("`{it}` is not supported"));
        let (operands, ty) = (
            self.operands(it)?,
            self.ty(it).map_err(|error| if it.ty().is_void() { refusal(self) } else { error })?,
        );
        let builder = &self.builder;
        Ok(match (opcode, &operands[..]) {
            // clang reads a bool from memory by truncation, though any number but 0 means true.
            (LLVMTrunc, &[value]) if ty.scalar().is_bool() && self.reads_bool(it) => {
                self.is_not_zero(value)
            }
            (LLVMBitCast, &[value]) => hlsl::bitcast(builder, value, ty),
            (LLVMICmp, &[mut lhs, mut rhs]) => {
                if lhs.ty().is::<hlsl::Address>() {
                    // The bias keeps an unsigned comparison right when the distance is negative.
                    let distance = hlsl::Distance::build(builder, lhs, rhs).bytes();
                    rhs = arith::i32(builder, 1 << 30);
                    lhs = arith::apply(builder, "arith.addi", &[distance, rhs]);
                }
                arith::CmpI::build(
                    builder,
                    lhs,
                    rhs,
                    INTEGER_PREDICATES[it.predicate().unwrap_or(32) as usize - 32],
                )
                .result()
            }
            (LLVMFCmp, &[lhs, rhs]) => arith::CmpF::build(
                builder,
                lhs,
                rhs,
                FLOAT_PREDICATES[it.predicate().unwrap_or(0) as usize],
            )
            .result(),
            (LLVMExtractElement, &[source, index]) => self.lane(source, index).map_or_else(
                || arith::poison(builder, ty),
                |lane| vector::extract(builder, source, lane),
            ),
            (LLVMInsertElement, &[into, value, index]) => self
                .lane(into, index)
                .map_or(into, |lane| vector::insert(builder, value, into, lane)),
            (LLVMShuffleVector, &[first, second]) if !it.mask().is_empty() => {
                vector::shuffle(builder, first, second, &it.mask())
            }
            (LLVMExtractValue, &[aggregate]) => {
                let path = self.path(it)?;
                self.reshape(
                    path.into_iter().fold(aggregate, |value, index| {
                        hlsl::Extract::build(builder, value, index).value()
                    }),
                    ty,
                )
            }
            (LLVMInsertValue, &[aggregate, value]) => {
                self.insert(aggregate, &self.path(it)?, value)
            }
            _ => {
                let Some((_, name)) = ARITHMETIC.iter().find(|(known, _)| *known == opcode) else {
                    return Err(refusal(self));
                };
                let op = builder.create_named(name, &OpParts::new(operands, [ty]));
                if matches!(opcode, LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFDiv) && !it.may_fuse() {
                    op.set(hlsl::PRECISE, true);
                }
                op.result(0)
            }
        })
    }

    /// `None` if the lane is not in the vector, which makes the result poison.
    pub fn lane(&self, vector: Value<'c>, index: Value<'c>) -> Option<Lane<'c>> {
        let Some(lane) = index.constant().and_then(|it| it.as_bits()) else {
            let index = arith::resize(&self.builder, index, 32, false);
            return Some(Lane::Dynamic(arith::cast(
                &self.builder,
                "arith.index_castui",
                index,
                Type::index(self.importer.context),
            )));
        };
        (lane < vector.ty().lanes() as u64).then_some(Lane::Fixed(lane as usize))
    }

    /// The indices of an extractvalue or an insertvalue, as those of members.
    fn path(&self, it: Val<'m>) -> Result<Vec<u32>> {
        let (mut ty, mut path) = (it.operand(0).ty(), Vec::new());
        for &index in it.indices() {
            let member = || {
                Some((
                    self.importer.types.member_index(ty, index as usize)?,
                    *ty.fields()?.get(index as usize)?,
                ))
            };
            let Some((index, part)) =
                ty.as_array().map(|(_, element)| (index, element)).or_else(member)
            else {
                bail!(self.builder, "`{it}` is not supported: that part has no bytes");
            };
            path.push(index);
            ty = part;
        }
        Ok(path)
    }

    fn insert(&self, aggregate: Value<'c>, path: &[u32], value: Value<'c>) -> Value<'c> {
        let Some((&index, rest)) = path.split_first() else {
            return self.reshape(value, aggregate.ty());
        };
        let part = hlsl::Extract::build(&self.builder, aggregate, index).value();
        hlsl::Insert::build(&self.builder, aggregate, self.insert(part, rest, value), index)
            .result()
    }

    /// Converts between a vector and the scalar or array that stands for it in an aggregate.
    pub fn reshape(&self, value: Value<'c>, ty: Type<'c>) -> Value<'c> {
        if value.ty() == ty {
            value
        } else {
            hlsl::join(&self.builder, ty, &hlsl::split(&self.builder, value))
        }
    }
}
