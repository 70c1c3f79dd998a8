//! What one entry point expects of the pipeline.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ash::vk::{DescriptorType, ImageViewType};
use rspirv::grammar::{INSTRUCTION_TABLE, OperandKind, OperandQuantifier};
use rspirv::spirv::{Decoration, Dim, ExecutionMode, ExecutionModel, Op, StorageClass};

use super::{Module, ShaderError, string};

/// The `Sampled` operand of an image that is read and written without a sampler.
const STORAGE_IMAGE: u32 = 2;

pub(crate) struct Interface {
    /// The descriptors that the entry point or its callees use. Vulkan lets the others be.
    pub variables: Vec<Variable>,
    pub uses_push_constants: bool,
    /// The bytes that each specialization constant takes, by its id.
    pub specialization_sizes: BTreeMap<u32, usize>,
    /// Known when it is given by literals.
    pub workgroup_size: Option<[u32; 3]>,
}

pub(crate) struct Variable {
    pub name: String,
    pub set: u32,
    pub binding: u32,
    /// The least number of descriptors.
    pub count: usize,
    /// `None` for what no pipeline can give, such as a multisampled image.
    pub descriptor: Option<(DescriptorType, Option<ImageViewType>)>,
}

impl Module<'_> {
    pub fn interface(&self, entry: &str) -> Result<Interface, ShaderError> {
        let function = self.entry_point(entry)?;
        let index = Index::new(self);
        if !index.bodies.contains_key(&function) {
            let words = self.instructions.iter().map(|(_, operands)| 1 + operands.len());
            return Err(ShaderError::Damaged(super::HEADER_WORDS + words.sum::<usize>()));
        }
        let used = index.ids_used_by(function);
        Ok(Interface {
            variables: used.iter().filter_map(|&id| index.variable(id)).collect(),
            uses_push_constants: used
                .iter()
                .any(|&id| matches!(index.global(id), Some((StorageClass::PushConstant, _)))),
            specialization_sizes: index.specialization_sizes(),
            workgroup_size: self.all(Op::ExecutionMode).find_map(|operands| match *operands {
                [target, mode, x, y, z]
                    if (target, mode) == (function, ExecutionMode::LocalSize as u32) =>
                {
                    Some([x, y, z])
                }
                _ => None,
            }),
        })
    }

    fn entry_point(&self, wanted: &str) -> Result<u32, ShaderError> {
        let compute = self.all(Op::EntryPoint).filter_map(|operands| match operands {
            [model, function, name @ ..] if *model == ExecutionModel::GLCompute as u32 => {
                Some((string(name), *function))
            }
            _ => None,
        });
        let entry_points: BTreeMap<_, _> = compute.collect();
        entry_points.get(wanted).copied().ok_or_else(|| ShaderError::NoEntryPoint {
            wanted: wanted.to_owned(),
            found: entry_points.into_keys().collect(),
        })
    }
}

/// The module's declarations by their ids.
#[derive(Default)]
struct Index<'a> {
    /// Types, constants and global variables, with all their operands.
    definitions: HashMap<u32, (Op, &'a [u32])>,
    /// By target and decoration.
    decorations: HashMap<(u32, u32), &'a [u32]>,
    names: HashMap<u32, &'a [u32]>,
    bodies: HashMap<u32, &'a [(Op, &'a [u32])]>,
}

impl<'a> Index<'a> {
    fn new(module: &'a Module) -> Self {
        let mut index = Self::default();
        for part in module.instructions.chunk_by(|_, next| next.0 != Op::Function) {
            if let [(Op::Function, [_, id, ..]), body @ ..] = part {
                index.bodies.insert(*id, body);
            } else {
                part.iter().for_each(|&(op, operands)| index.declare(op, operands));
            }
        }
        index
    }

    fn declare(&mut self, op: Op, operands: &'a [u32]) {
        match (op, operands) {
            (Op::Name, [id, name @ ..]) => _ = self.names.insert(*id, name),
            (Op::Decorate, [id, decoration, rest @ ..]) => {
                _ = self.decorations.insert((*id, *decoration), rest)
            }
            _ => {
                let mut kinds = INSTRUCTION_TABLE.get(op).operands.iter();
                let result = kinds.position(|operand| operand.kind == OperandKind::IdResult);
                if let Some(&id) = result.and_then(|at| operands.get(at)) {
                    self.definitions.insert(id, (op, operands));
                }
            }
        }
    }

    /// The ids that the function names, itself or through calls.
    fn ids_used_by(&self, function: u32) -> BTreeSet<u32> {
        let mut used = BTreeSet::from([function]);
        let mut pending = vec![function];
        while let Some(id) = pending.pop() {
            for &(op, operands) in self.bodies.get(&id).copied().unwrap_or_default() {
                pending.extend(leading_ids(op, operands).filter(|&id| used.insert(id)));
            }
        }
        used
    }

    fn decoration(&self, id: u32, decoration: Decoration) -> Option<&'a [u32]> {
        self.decorations.get(&(id, decoration as u32)).copied()
    }

    /// The storage class of a global variable, and the type of what it holds.
    fn global(&self, id: u32) -> Option<(StorageClass, u32)> {
        let (class, held) = match *self.definitions.get(&id)? {
            (Op::Variable, &[pointer, _, class, ..]) => {
                (class, *self.definitions.get(&pointer)?.1.get(2)?)
            }
            (Op::UntypedVariableKHR, &[_, _, class, held, ..]) => (class, held),
            _ => return None,
        };
        Some((StorageClass::from_u32(class)?, held))
    }

    fn variable(&self, id: u32) -> Option<Variable> {
        let (class, held) = self.global(id)?;
        let (element, count) = match *self.definitions.get(&held)? {
            (Op::TypeArray, &[_, element, length]) => match self.definitions.get(&length)? {
                (Op::Constant, [_, _, count, ..]) => (element, *count as usize),
                _ => (element, 1),
            },
            (Op::TypeRuntimeArray, &[_, element]) => (element, 1),
            _ => (held, 1),
        };
        let name = self.names.get(&id).map(|name| string(name));
        Some(Variable {
            name: name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("%{id}")),
            set: *self.decoration(id, Decoration::DescriptorSet)?.first()?,
            binding: *self.decoration(id, Decoration::Binding)?.first()?,
            count,
            descriptor: self.descriptor(class, element),
        })
    }

    fn descriptor(
        &self,
        class: StorageClass,
        ty: u32,
    ) -> Option<(DescriptorType, Option<ImageViewType>)> {
        let is_buffer_block = self.decoration(ty, Decoration::BufferBlock).is_some();
        match (class, *self.definitions.get(&ty)?) {
            (StorageClass::Uniform, _) if !is_buffer_block => {
                Some((DescriptorType::UNIFORM_BUFFER, None))
            }
            (StorageClass::Uniform | StorageClass::StorageBuffer, _) => {
                Some((DescriptorType::STORAGE_BUFFER, None))
            }
            (_, (Op::TypeSampler, _)) => Some((DescriptorType::SAMPLER, None)),
            (_, (Op::TypeImage, operands)) => image_descriptor(operands),
            (_, (Op::TypeSampledImage, [_, image])) => {
                match image_descriptor(self.definitions.get(image)?.1)? {
                    (_, Some(view)) => Some((DescriptorType::COMBINED_IMAGE_SAMPLER, Some(view))),
                    texel_buffer => Some(texel_buffer),
                }
            }
            _ => None,
        }
    }

    fn specialization_sizes(&self) -> BTreeMap<u32, usize> {
        let size = |(&id, (_, operands)): (&u32, &(Op, &[u32]))| {
            let constant_id = *self.decoration(id, Decoration::SpecId)?.first()?;
            match self.definitions.get(operands.first()?)? {
                (Op::TypeInt | Op::TypeFloat, [_, width, ..]) => {
                    Some((constant_id, *width as usize / 8))
                }
                _ => Some((constant_id, size_of::<ash::vk::Bool32>())),
            }
        };
        self.definitions.iter().filter_map(size).collect()
    }
}

/// The descriptor for an `OpTypeImage` with these operands.
fn image_descriptor(operands: &[u32]) -> Option<(DescriptorType, Option<ImageViewType>)> {
    let &[_, _, dim, _, arrayed, /* multisampled */ 0, sampled, ..] = operands else {
        return None;
    };
    let (image, texel_buffer) = match sampled {
        STORAGE_IMAGE => (DescriptorType::STORAGE_IMAGE, DescriptorType::STORAGE_TEXEL_BUFFER),
        _ => (DescriptorType::SAMPLED_IMAGE, DescriptorType::UNIFORM_TEXEL_BUFFER),
    };
    let view = match (Dim::from_u32(dim)?, arrayed != 0) {
        (Dim::DimBuffer, _) => return Some((texel_buffer, None)),
        (Dim::Dim1D, false) => ImageViewType::TYPE_1D,
        (Dim::Dim1D, true) => ImageViewType::TYPE_1D_ARRAY,
        (Dim::Dim2D, false) => ImageViewType::TYPE_2D,
        (Dim::Dim2D, true) => ImageViewType::TYPE_2D_ARRAY,
        (Dim::Dim3D, false) => ImageViewType::TYPE_3D,
        (Dim::DimCube, false) => ImageViewType::CUBE,
        (Dim::DimCube, true) => ImageViewType::CUBE_ARRAY,
        _ => return None,
    };
    Some((image, Some(view)))
}

/// The operands before the first literal, which is where a variable or a callee can stand.
fn leading_ids(op: Op, operands: &[u32]) -> impl Iterator<Item = u32> {
    use OperandKind::{IdRef, IdResult, IdResultType, PairIdRefIdRef};
    let kinds = INSTRUCTION_TABLE.get(op).operands.iter();
    let ids =
        kinds.take_while(|it| matches!(it.kind, IdResultType | IdResult | IdRef | PairIdRefIdRef));
    let count = ids.map(|it| match it.quantifier {
        OperandQuantifier::ZeroOrMore => operands.len(),
        _ => 1,
    });
    operands.iter().copied().take(count.sum())
}
