//! OpArrayLength, from the size in the buffer's slot.

use rustc_hash::FxHashMap;
use shale_define::{Builder, List, Result, Symbol, Type, Value};
use shale_spv::{
    self as spv, Annotations, ArrayType, ConstantValue, Instruction, Opcode, PointerType, operands,
    spirv::Decoration,
};

use super::Conversion;
use crate::edit;

/// Sends the size of a buffer along with the pointer to it, where that is chosen or passed.
#[derive(Default)]
struct Sizes<'c> {
    known: FxHashMap<Value<'c>, Value<'c>>,
    /// Operands that hold a placeholder for the size of a pointer.
    owed: Vec<(Value<'c>, Value<'c>)>,
    calls: FxHashMap<Symbol<'c>, List<spv::FunctionCall<'c>>>,
    edges: edit::Incoming<'c>,
}

/// The last member of a block, which runs to the end of the buffer.
pub struct RuntimeArray {
    pub member: usize,
    pub offset: u32,
    pub stride: u32,
}

impl RuntimeArray {
    /// How many bytes of a buffer of `size` are left for it, which is none if the members before it do not fit.
    pub fn bytes<'c>(&self, builder: &Builder<'c>, size: Value<'c>) -> Value<'c> {
        if self.offset == 0 {
            return size;
        }
        let size = spv::compute(builder, Opcode::GL_UMax, size.ty(), operands![size, self.offset]);
        spv::compute(builder, Opcode::ISub, size.ty(), operands![size, self.offset])
    }
}

impl<'c> Conversion<'c> {
    pub(super) fn runtime_array(&self, buffer: Value<'c>) -> Option<RuntimeArray> {
        let block =
            spv::Struct::of_type(buffer.ty().cast::<PointerType>()?.pointee(), &self.symbols)?;
        let member = block.member_count().checked_sub(1)?;
        let spv::Member { ty, annotations } = block.member(member)?;
        let array = ty.cast::<ArrayType>().filter(|it| it.length().is_none())?;
        let offset = annotations.literal(Decoration::Offset).unwrap_or(0);
        Some(RuntimeArray { member, offset, stride: array.stride().filter(|&it| it > 0)? })
    }

    pub(super) fn compute_lengths(&self) -> Result<()> {
        if !self.module.context().has_registered(Opcode::ArrayLength.op_name()) {
            return Ok(());
        }
        let ops = self.module.descendants();
        let mut queries: Vec<spv::ArrayLength> = ops.iter().filter_map(|op| op.cast()).collect();
        queries.retain(|query| query.values().any(|it| self.converted.contains(&it)));
        if queries.is_empty() {
            return Ok(());
        }
        let mut sizes = Sizes::default();
        for call in ops.iter().filter_map(|op| op.cast::<spv::FunctionCall>()) {
            sizes.calls.entry(call.callee()).or_default().push(call);
        }
        for function in self.module.all::<spv::Function>() {
            sizes.edges.extend(edit::incoming_edges(function.region(0)));
        }
        for query in queries {
            let block = query.operand(0).ty().cast().map(PointerType::pointee);
            self.compute_length(query, &mut sizes).ok_or_else(|| {
                let why = "its length is asked through a pointer that was stored or returned";
                self.refuse(block.unwrap_or(query.value().ty()), **query, why)
            })?;
        }
        Ok(())
    }

    fn compute_length(&self, query: spv::ArrayLength<'c>, sizes: &mut Sizes<'c>) -> Option<()> {
        let (pointer, builder) = (query.operand(0), Builder::before(**query));
        let array = self.runtime_array(pointer)?;
        let bytes = array.bytes(&builder, sizes.later(&builder, pointer));
        let mut length =
            spv::compute(&builder, Opcode::UDiv, bytes.ty(), operands![bytes, array.stride]);
        let ty = query.value().ty();
        if ty != length.ty() {
            length = spv::compute(&builder, Opcode::UConvert, ty, [length]);
        }
        query.replace_with(length);
        while let Some((placeholder, pointer)) = sizes.owed.pop() {
            placeholder.op()?.replace_with(sizes.of(pointer, self)?);
        }
        Some(())
    }
}

impl<'c> Sizes<'c> {
    /// Stands for the size of `pointer` until that is known. Phis can form cycles.
    fn later(&mut self, builder: &Builder<'c>, pointer: Value<'c>) -> Value<'c> {
        let placeholder = spv::constant(builder, ConstantValue::undef(builder.int(32)));
        self.owed.push((placeholder, pointer));
        placeholder
    }

    fn of(&mut self, pointer: Value<'c>, cx: &Conversion<'c>) -> Option<Value<'c>> {
        if let Some(&known) = self.known.get(&pointer) {
            return Some(known);
        }
        let size = match Instruction::defining(pointer) {
            Some(source) => self.of_result(source, cx)?,
            None => self.of_argument(pointer)?,
        };
        self.known.insert(pointer, size);
        Some(size)
    }

    fn of_result(&mut self, source: Instruction<'c>, cx: &Conversion<'c>) -> Option<Value<'c>> {
        let builder = &Builder::after(*source);
        if let Some(slot) = cx.origins.get(&source.value()) {
            return Some(slot.size(builder));
        }
        let (opcode, operands) = match source.opcode() {
            Opcode::Select => {
                let [condition, if_true, if_false] =
                    Vec::from_iter(source.values()).try_into().ok()?;
                let [if_true, if_false] = [if_true, if_false].map(|it| self.later(builder, it));
                (Opcode::Select, vec![condition, if_true, if_false])
            }
            Opcode::CopyObject | Opcode::AccessChain | Opcode::InBoundsAccessChain
                if source.operands().len() == 1 =>
            {
                (Opcode::CopyObject, vec![self.later(builder, source.values().next()?)])
            }
            // What a null or an undefined pointer has become.
            Opcode::ConvertUToPtr | Opcode::Constant | Opcode::Undef => {
                return Some(spv::constant(builder, ConstantValue::u32(builder.context(), 0)));
            }
            _ => return None,
        };
        Some(spv::compute(builder, opcode, builder.int(32), operands))
    }

    fn of_argument(&mut self, pointer: Value<'c>) -> Option<Value<'c>> {
        let (block, index) = pointer.as_argument()?;
        let function: spv::Function = block.parent()?.cast()?;
        let size = block.add_argument(Type::int(function.context(), 32), pointer.location());
        if block != function.body() {
            for (branch, successor) in self.edges.get(&block).cloned().unwrap_or_default() {
                let mut edge = branch.edge(successor);
                edge.arguments.push(self.later(&Builder::before(branch), edge.arguments[index]));
                branch.set_edge(successor, &edge);
            }
            return Some(size);
        }
        let parameters: List<_> = block.arguments().map(Value::ty).collect();
        function.set_function_type(Type::function(
            function.context(),
            &parameters,
            function.result_type().as_slice(),
        ));
        function.set_parameter_annotations(parameters.len() - 1, &Annotations::default());
        for call in self.calls.get(&function.symbol()).cloned().unwrap_or_default() {
            let mut operands = call.operands();
            let argument = operands.get(1 + index)?.as_value()?;
            operands.push(self.later(&Builder::before(**call), argument).into());
            call.set_operands(&operands);
        }
        Some(size)
    }
}
