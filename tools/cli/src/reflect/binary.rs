//! The resources of a `spv.module`.

use rustc_hash::{FxHashMap, FxHashSet};
use shale_define::{Located, Result, Symbol, SymbolTable, Type};
use shale_passes::{
    analysis::descriptors::{contents, display_name, references, without_arrays},
    buffer_pointers::table,
};
use shale_spv::{
    self as spv, Annotations, ArrayType, Instruction, Opcode,
    spirv::{Decoration, Dim, StorageClass},
};

use super::{
    AddressTable, Kind, Member, Resource, Slot,
    layouts::{Layouts, default_of, text},
    members::{self, Found},
    spelling,
};

pub struct Reader<'c> {
    module: spv::Module<'c>,
    layouts: Layouts<'c>,
    /// The entry points that use a variable, or one member of an address table.
    users: FxHashMap<(Symbol<'c>, Option<usize>), Vec<String>>,
}

/// The kind and the type of a descriptor that is not a buffer.
fn opaque(ty: Type) -> (Kind, String) {
    let combined = ty.cast().map(spv::SampledImageType::image);
    let Some(image) = combined.unwrap_or(ty).cast().map(spv::ImageType::describe) else {
        let kind = match spv::TypeForm::of(ty).map(|form| form.opcode) {
            Some(Opcode::TypeSampler) => return (Kind::Sampler, "SamplerState".to_owned()),
            Some(Opcode::TypeAccelerationStructureKHR) => Kind::AccelerationStructure,
            Some(Opcode::TypeTensorARM) => Kind::Tensor,
            _ => Kind::Other,
        };
        return (kind, spelling::spirv_data(ty));
    };
    let kind = match (image.dim, image.is_storage()) {
        (Dim::DimSubpassData, _) => Kind::InputAttachment,
        (Dim::DimBuffer, true) => Kind::StorageTexelBuffer,
        (Dim::DimBuffer, false) => Kind::UniformTexelBuffer,
        _ if combined.is_some() => Kind::CombinedImageSampler,
        (_, true) => Kind::StorageImage,
        (_, false) => Kind::SampledImage,
    };
    (kind, spelling::image(image))
}

impl<'c> Reader<'c> {
    pub fn new(module: spv::Module<'c>) -> Self {
        let (symbols, mut users) = (SymbolTable::new(*module), FxHashMap::<_, Vec<_>>::default());
        for entry in module.all::<spv::EntryPoint>() {
            let mut used = FxHashSet::default();
            for reference in references([entry.function()], &symbols) {
                let chains =
                    reference.value().uses().into_iter().filter_map(|at| Instruction::of(at.op));
                let members = chains.map(|it| Some(it.operands().get(1)?.as_int()? as usize));
                used.extend(members.chain([None]).map(|member| (reference.global(), member)));
            }
            let name = text(Some(entry.entry_name()));
            used.into_iter().for_each(|key| users.entry(key).or_default().push(name.clone()));
        }
        Self { module, layouts: Layouts::new(symbols), users }
    }

    pub fn symbols(&self) -> &SymbolTable<'c> {
        &self.layouts.symbols
    }

    fn lengths(&self, ty: Option<Type<'c>>) -> Vec<Option<u32>> {
        let arrays =
            std::iter::successors(ty.and_then(Type::cast), |it: &ArrayType| it.element().cast());
        arrays
            .map(|it| it.length().map_or(Some(0), |length| default_of(length, self.symbols())))
            .collect()
    }

    /// The resources, with the buffers in address tables in place of those tables.
    pub fn resources(&mut self) -> Result<(Vec<Found<'c>>, Vec<AddressTable>)> {
        let (mut found, mut tables) = (Vec::new(), Vec::new());
        let owner = |it: spv::Global<'c>| {
            let counter = Annotations::of(it)
                .get(Decoration::CounterBuffer)?
                .parameters()
                .first()?
                .as_symbol()?;
            Some((counter, display_name(it)))
        };
        let owners: FxHashMap<_, _> = self.module.all().filter_map(owner).collect();
        for variable in self.module.all::<spv::Global>() {
            let Some((class, held)) = variable.storage_class().zip(contents(variable)) else {
                continue;
            };
            let (annotations, element) = (Annotations::of(variable), without_arrays(held));
            let binding = annotations.literal(Decoration::Binding);
            let set = annotations.literal(Decoration::DescriptorSet).or(binding.and(Some(0)));
            if let Some(listed) = table::listed(variable, self.symbols()) {
                tables.push(self.table(
                    variable,
                    (set.unwrap_or(0), binding.unwrap_or(0)),
                    listed,
                    &mut found,
                )?);
                continue;
            }
            let block = spv::Struct::of_type(element, self.symbols()).map(Annotations::of);
            let block_kind = match class {
                StorageClass::Uniform
                    if !block.is_some_and(|it| it.has(Decoration::BufferBlock)) =>
                {
                    Some(Kind::UniformBuffer)
                }
                StorageClass::Uniform | StorageClass::StorageBuffer => Some(Kind::StorageBuffer),
                StorageClass::PushConstant => Some(Kind::PushConstants),
                _ if binding.is_some() => None,
                _ => continue,
            };
            let resource = Resource {
                name: display_name(variable),
                set,
                binding,
                array: self.lengths(Some(held)),
                counter_of: owners.get(&variable.symbol()).cloned(),
                used_by: self.users.get(&(variable.symbol(), None)).cloned().unwrap_or_default(),
                ..Resource::default()
            };
            found.push(match block_kind {
                Some(kind) => self.block(variable, Resource { kind, ..resource }, element)?,
                None => {
                    let ((kind, ty), location) = (opaque(element), variable.location());
                    Found {
                        resource: Resource { kind, ty, ..resource },
                        location,
                        block: None,
                        declared: None,
                    }
                }
            });
        }
        Ok((found, tables))
    }

    fn block(
        &mut self,
        variable: spv::Global<'c>,
        resource: Resource,
        ty: Type<'c>,
    ) -> Result<Found<'c>> {
        let location = variable.location();
        let block = self
            .layouts
            .of(ty)
            .map_err(|why| location.error(format!("cannot reflect '{}': {why}", resource.name)))?;
        let resource = Resource { ty: spelling::data(block.ty), ..resource };
        Ok(Found { resource, location, declared: Some(block.clone()), block: Some(block) })
    }

    fn table(
        &mut self,
        variable: spv::Global<'c>,
        (set, binding): (u32, u32),
        listed: Vec<table::Listed<'c>>,
        found: &mut Vec<Found<'c>>,
    ) -> Result<AddressTable> {
        let mut slots = Vec::new();
        for buffer in listed {
            let offset = buffer.binding * table::SLOT_SIZE;
            slots.push(Slot {
                name: buffer.name.clone(),
                offset,
                is_array: buffer.array.is_some(),
            });
            let resource = Resource {
                name: buffer.name,
                kind: Kind::StorageBuffer,
                set: Some(binding),
                binding: Some(buffer.binding),
                array: self.lengths(buffer.array.map(Type::from)),
                in_address_table: true,
                used_by: self
                    .users
                    .get(&(variable.symbol(), Some(buffer.member)))
                    .cloned()
                    .unwrap_or_default(),
                ..Resource::default()
            };
            found.push(self.block(variable, resource, buffer.block)?);
        }
        Ok(AddressTable {
            set,
            binding,
            slot_size: table::SLOT_SIZE,
            size_offset: table::SIZE_OFFSET,
            slots,
        })
    }

    /// The structs behind the pointers of the blocks that have been read, and behind theirs.
    pub fn pointees(&mut self) -> Result<Vec<Member>> {
        let (mut listed, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(declared) = self.layouts.pointees.pop() {
            if seen.insert(declared) {
                let layout = self
                    .layouts
                    .of(*declared.ty())
                    .map_err(|why| declared.location().error(why))?;
                let name = declared.symbol().name().to_owned();
                listed.push(Member { name, ..members::list(&layout, declared.location())? });
            }
        }
        listed.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(listed)
    }
}
