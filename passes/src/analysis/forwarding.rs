//! Where a use hands a value on to, without acting on it.

use rustc_hash::FxHashMap;
use shale_define::{List, Op, Symbol, SymbolTable, Use, Value};
use shale_spv::{self as spv, Instruction, Opcode, PointerType, spirv::StorageClass};

/// The argument of a successor that this operand of a branch goes to.
pub fn block_argument(Use { op, index }: Use<'_>) -> Option<Value<'_>> {
    (0..op.successor_count()).find_map(|edge| {
        Some(op.successor(edge).argument(op.edge_operands(edge).position(|it| it == index)?))
    })
}

/// Follows pointers into resources, images and samplers through a `spv.module`.
pub struct Forwarding<'c> {
    pub symbols: SymbolTable<'c>,
    /// By their callee.
    calls: FxHashMap<Symbol<'c>, List<Op<'c>>>,
}

impl<'c> Forwarding<'c> {
    pub fn new(module: spv::Module<'c>) -> Self {
        let mut calls = FxHashMap::<_, List<_>>::default();
        for call in module.descendants().into_iter().filter_map(Op::cast::<spv::FunctionCall>) {
            calls.entry(call.callee()).or_default().push(call.into());
        }
        Self { symbols: SymbolTable::new(*module), calls }
    }

    /// The values that stand for the same resource after this use. `None` if it is an access.
    pub fn after(&self, at: Use<'c>) -> Option<List<Value<'c>>> {
        let user = Instruction::of(at.op)?;
        let class = || at.get().ty().cast().map(PointerType::storage_class);
        Some(match user.opcode() {
            Opcode::CopyObject
            | Opcode::Select
            | Opcode::SampledImage
            | Opcode::Image
            | Opcode::ImageTexelPointer => user.results().collect(),
            Opcode::Load if class() == Some(StorageClass::UniformConstant) => {
                user.results().collect()
            }
            opcode if opcode.is_access_chain() || opcode.is_untyped_access_chain() => {
                user.results().collect()
            }
            Opcode::FunctionCall => {
                let callee = self.symbols.op(user.cast::<spv::FunctionCall>()?.callee())?;
                let given =
                    callee.region(0).entry()?.arguments().zip(user.operands().into_iter().skip(1));
                given.filter(|it| it.1 == at.get().into()).map(|it| it.0).collect()
            }
            Opcode::ReturnValue => {
                let calls = self.calls.get(&Symbol::of(user.parent()?)?)?;
                calls.iter().flat_map(|call| call.results()).collect()
            }
            opcode if opcode == Opcode::Phi || opcode.is_debug_info() => List::new(),
            _ => List::from([block_argument(at)?]),
        })
    }
}
