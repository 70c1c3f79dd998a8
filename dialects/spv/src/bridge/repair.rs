//! Undoes faults of MLIR's serializer.

use rustc_hash::FxHashSet;
use shale_define::stock::spirv as stock;
use shale_define::{Op, Result, Type};
use spirv::Decoration;

use crate::binary::{self, HEADER_WORDS};
use crate::types::pointee;
use crate::{Annotations, ArrayType, Global, Module, Opcode, Struct};

/// The binary of a `spirv.module`, without the decoration that the serializer gives to id 0 when it
/// meets a struct that points to itself.
pub fn serialize(module: Op) -> Result<Vec<u8>> {
    let bytes = stock::serialize(module)?;
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect();
    let (header, mut rest) = words.split_at(HEADER_WORDS.min(words.len()));
    let mut kept = header.to_vec();
    while let Some(first) = rest.first() {
        let instruction;
        (instruction, rest) = rest.split_at(((first >> 16) as usize).clamp(1, rest.len()));
        if first & 0xffff != Opcode::Decorate.number() || instruction.get(1) != Some(&0) {
            kept.extend_from_slice(instruction);
        }
    }
    Ok(binary::bytes(&kept))
}

/// It puts Block on every struct that a pointer into a buffer leads to. That is invalid for one
/// inside another struct, or inside an array that has a stride.
pub fn unblock_nested_structs(module: Module) {
    let innermost =
        |ty| std::iter::successors(Some(ty), |ty: &Type| ty.cast().map(ArrayType::element)).last();
    let results = module.descendants().into_iter().flat_map(|op| op.results()).map(|it| it.ty());
    let members: Vec<_> =
        module.all::<Struct>().flat_map(Struct::members).map(|it| it.ty).collect();
    let pointed_at = results.chain(members.iter().copied()).filter_map(pointee);
    let strided = pointed_at.filter(|ty| ty.cast().and_then(ArrayType::stride).is_some());
    let mut nested: FxHashSet<_> =
        strided.chain(members.iter().copied()).filter_map(innermost).collect();
    for interface in module.all::<Global>().filter_map(|it| innermost(pointee(it.ty()?)?)) {
        nested.remove(&interface);
    }
    for declared in module.all::<Struct>().filter(|it| nested.contains(&*it.ty())) {
        let mut annotations = Annotations::of(declared);
        annotations.remove(Decoration::Block);
        annotations.apply(declared);
    }
}
