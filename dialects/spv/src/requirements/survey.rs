//! Walks a module and notes what the grammar says each part of it needs.

use super::resolve::{Demand, DemandKind};
use crate::grammar::{Cursor, Enum, Kind, Needs, Opcode, Version};
use crate::{
    Annotations, AnyBranch, Decoration, Function, Global, Instruction, Module, Operand, Struct,
    TypeForm,
};
use rustc_hash::FxHashSet;
use shale_define::{Op, OpShape, SymbolTable, Type};
use spirv::{BuiltIn, Capability, MemorySemantics};

/// The instructions that later versions have dropped.
const LAST_VERSIONS: [(Opcode, Version); 2] =
    [(Opcode::AtomicCompareExchangeWeak, Version::v1(3)), (Opcode::LessOrGreater, Version::v1(5))];

pub fn survey<'c>(module: Module<'c>, symbols: &SymbolTable<'c>) -> Vec<Demand<'c>> {
    let mut survey = Survey {
        module,
        symbols,
        at: *module,
        demands: Vec::new(),
        seen_needs: FxHashSet::default(),
        seen_capabilities: FxHashSet::default(),
        seen_shapes: FxHashSet::default(),
        seen_types: FxHashSet::default(),
        seen_contents: FxHashSet::default(),
    };
    module.body().ops().for_each(|op| survey.member(op));
    survey.finish();
    survey.demands
}

pub struct Survey<'s, 'c> {
    pub module: Module<'c>,
    pub symbols: &'s SymbolTable<'c>,
    /// The op that is being looked at.
    pub at: Op<'c>,
    demands: Vec<Demand<'c>>,
    seen_needs: FxHashSet<*const Needs>,
    seen_shapes: FxHashSet<OpShape<'c>>,
    pub seen_capabilities: FxHashSet<u32>,
    pub seen_types: FxHashSet<Type<'c>>,
    /// Types that have been searched for narrow scalars, with where they were held.
    pub seen_contents: FxHashSet<(Type<'c>, Option<u32>)>,
}

impl<'c> Survey<'_, 'c> {
    pub fn demand(&mut self, name: &'static str, kind: DemandKind) {
        let is_new = match kind {
            DemandKind::Grammar(needs) => self.seen_needs.insert(needs),
            DemandKind::Capability(capability) => self.seen_capabilities.insert(capability),
            DemandKind::Extension(_) | DemandKind::Until(_) => true,
        };
        if is_new {
            self.demands.push(Demand { at: self.at, name, kind });
        }
    }

    pub fn capability(&mut self, capability: Capability) {
        self.enumerant(Enum::Capability, capability as u32);
    }

    pub fn has_seen(&self, known: Enum, value: u32) -> bool {
        known
            .enumerant(value)
            .is_some_and(|it| self.seen_needs.contains(&std::ptr::from_ref(&it.needs)))
    }

    fn member(&mut self, op: Op<'c>) {
        self.at = op;
        self.annotations(&Annotations::of(op));
        if let Some(function) = op.cast::<Function>() {
            self.function(function);
        } else if let Some(global) = op.cast::<Global>() {
            self.instruction(global.opcode(), global.ty(), &global.operands());
        } else if let Some(declared) = op.cast::<Struct>() {
            for mut member in declared.members() {
                // A block such as gl_PerVertex lists these whether or not they are used.
                let is_optional = |it: u32| {
                    [BuiltIn::PointSize, BuiltIn::ClipDistance, BuiltIn::CullDistance]
                        .map(|it| it as u32)
                        .contains(&it)
                };
                if member.annotations.literal(spirv::Decoration::BuiltIn).is_some_and(is_optional) {
                    member.annotations.remove(spirv::Decoration::BuiltIn);
                }
                self.ty(member.ty);
                self.annotations(&member.annotations);
            }
        } else if let Some(instruction) = Instruction::of(op) {
            self.instruction(instruction.opcode(), None, &instruction.operands());
        }
    }

    fn function(&mut self, function: Function<'c>) {
        self.ty(function.function_type());
        self.enumerant(Enum::FunctionControl, function.control().bits());
        for (index, ty) in function.parameter_types().into_iter().enumerate() {
            self.annotations(&function.parameter_annotations(index));
            self.computes_with(ty);
        }
        for (index, block) in function.region(0).blocks().enumerate() {
            for phi in block.arguments().filter(|_| index > 0) {
                self.ty(phi.ty());
                self.computes_with(phi.ty());
                self.chooses(phi.ty());
            }
            block.ops().filter_map(Instruction::of).for_each(|it| self.in_function(it));
        }
    }

    fn in_function(&mut self, instruction: Instruction<'c>) {
        let opcode = instruction.opcode();
        let shape = instruction.shape().filter(|_| instruction.attributes().is_empty());
        if shape.is_some_and(|shape| self.seen_shapes.contains(&shape)) {
            return;
        }
        // What these need depends on their operands' values too.
        let has_enum = opcode.slots().iter().any(|slot| matches!(slot.kind, Kind::EnumId(_)));
        self.seen_shapes.extend(shape.filter(|_| !has_enum && !opcode.is_access_chain()));

        self.at = *instruction;
        self.annotations(&Annotations::of(instruction));
        if let Some(merge) = AnyBranch::from_instruction(instruction).and_then(|it| it.merge()) {
            self.operands(&merge.control, merge.cursor());
        } else if !opcode.is_branch() {
            let result = instruction.results().next().map(|it| it.ty());
            self.instruction(opcode, result, &instruction.operands());
        }
    }

    fn instruction(&mut self, opcode: Opcode, result: Option<Type<'c>>, operands: &[Operand<'c>]) {
        self.demand(opcode.name(), DemandKind::Grammar(opcode.needs()));
        if let Some(&(_, last)) = LAST_VERSIONS.iter().find(|(it, _)| *it == opcode) {
            self.demand(opcode.name(), DemandKind::Until(last));
        }
        let import = opcode.set().map(|set| set.import().as_bytes());
        match import.or_else(|| {
            operands
                .first()?
                .as_string()
                .filter(|_| opcode.is_extended() || opcode == Opcode::ExtInstImport)
        }) {
            Some(name) if name.starts_with(b"NonSemantic.") => {
                self.demand(opcode.name(), DemandKind::Grammar(&NON_SEMANTIC))
            }
            Some(name)
                if name.starts_with(b"SPV_")
                    && let Some(set) = opcode.set() =>
            {
                self.demand(opcode.name(), DemandKind::Extension(set.import()))
            }
            _ => {}
        }
        result.into_iter().for_each(|ty| self.ty(ty));
        self.operands(operands, opcode.cursor());
        self.usage(opcode, result, operands);
    }

    fn operands(&mut self, operands: &[Operand<'c>], mut cursor: Cursor) {
        for &operand in operands {
            match (cursor.peek().map(|slot| slot.kind), operand) {
                (Some(Kind::Enum(known)), Operand::Literal(word)) => self.enumerant(known, word),
                (Some(Kind::EnumId(known)), _) if let Some(word) = operand.as_int() => {
                    // Compilers set this bit in every barrier, and Vulkan ignores it.
                    let ignored = if known == Enum::MemorySemantics {
                        MemorySemantics::ATOMIC_COUNTER_MEMORY.bits()
                    } else {
                        0
                    };
                    self.enumerant(known, word as u32 & !ignored);
                }
                (_, Operand::Type(ty)) => self.ty(ty),
                (_, Operand::Constant(value)) => {
                    self.ty(value.ty());
                    self.computes_with(value.ty());
                }
                _ => {}
            }
            operand.advance(&mut cursor);
        }
    }

    fn enumerant(&mut self, known: Enum, word: u32) {
        for enumerant in known.parts(word).filter_map(|part| known.enumerant(part)) {
            let kind = match known {
                Enum::Capability => DemandKind::Capability(enumerant.value),
                _ => DemandKind::Grammar(&enumerant.needs),
            };
            self.demand(enumerant.name, kind);
        }
    }

    fn annotations(&mut self, annotations: &Annotations<'c>) {
        for decoration in &annotations.decorations {
            let opcode = decoration.opcode();
            self.demand(opcode.name(), DemandKind::Grammar(opcode.needs()));
            self.operands(decoration.operands(), Decoration::cursor(opcode));
            if decoration.is(spirv::Decoration::BufferBlock) {
                self.demand("BufferBlock", DemandKind::Until(Version::v1(3)));
            }
        }
    }

    fn ty(&mut self, ty: Type<'c>) {
        let mut pending = shale_define::List::from([ty]);
        while let Some(ty) = pending.pop() {
            let Some(mut form) = self.seen_types.insert(ty).then(|| TypeForm::of(ty)).flatten()
            else {
                continue;
            };
            self.demand(form.opcode.name(), DemandKind::Grammar(form.opcode.needs()));
            self.annotations(&form.annotations);
            self.declares(ty);
            for operand in &mut form.operands {
                if let Operand::Type(inner) = *operand {
                    pending.push(inner);
                    *operand = Operand::Literal(0);
                }
            }
            self.operands(&form.operands, TypeForm::cursor(form.opcode));
        }
    }
}

static NON_SEMANTIC: Needs = Needs {
    capabilities: &[],
    extensions: &["SPV_KHR_non_semantic_info"],
    since: Some(Version::v1(6)),
};
