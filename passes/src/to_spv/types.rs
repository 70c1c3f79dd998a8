//! SPIR-V types. An `hlsl` type has one for its values, and another for each layout that it has in
//! memory, since Vulkan forbids layout decorations on the first.

use std::{cell::RefCell, rc::Rc};

use rustc_hash::FxHashMap;
use shale_define::{Builder, Context, Signedness, Symbol, SymbolTable, Type};
use shale_hlsl::{
    self as hlsl, Packing,
    layout::{BlockLayout, Layout, Layouts, Memory},
};
use shale_spv::{
    self as spv, Annotations, ArrayType, Member, PointerType,
    spirv::{Decoration, StorageClass},
};

/// A type, or why there is none.
type Lowered<'c> = Result<Type<'c>, String>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Value,
    Stored(Memory),
    Block(Memory),
    /// The block of a tbuffer, which is a read-only storage buffer.
    TextureBlock(Memory),
    /// The block around an array of these, which may be written to or not.
    Array(bool),
}

pub struct Types<'c> {
    pub module: spv::Module<'c>,
    /// The symbols of the new module.
    pub symbols: SymbolTable<'c>,
    device: BlockLayout,
    /// What `device` has said of a layout, as a block in some memory or else as an element.
    accepted: RefCell<FxHashMap<(*const Layout<'c>, Option<Memory>), bool>>,
    packing: Packing,
    context: Context<'c>,
    source: Rc<SymbolTable<'c>>,
    layouts: [Layouts<'c>; 2],
    known: FxHashMap<(Type<'c>, Role), Type<'c>>,
    first_function: Option<spv::Function<'c>>,
}

impl<'c> Types<'c> {
    pub fn new(
        module: spv::Module<'c>,
        packing: Packing,
        device: BlockLayout,
        source: Rc<SymbolTable<'c>>,
    ) -> Self {
        let layouts =
            [Memory::Uniform, Memory::Storage].map(|memory| Layouts::new(packing, memory));
        let (symbols, known, accepted) = Default::default();
        Self {
            module,
            symbols,
            device,
            accepted,
            packing,
            context: module.context(),
            source,
            layouts,
            known,
            first_function: None,
        }
    }

    /// A builder for declarations, which go before the functions.
    pub fn declarations(&self) -> Builder<'c> {
        let builder = self.module.builder();
        self.first_function.inspect(|first| builder.move_before(**first));
        builder
    }

    pub fn add_function(&mut self, function: spv::Function<'c>) {
        self.first_function.get_or_insert(function);
    }

    pub fn fresh(&mut self, name: &str) -> Symbol<'c> {
        self.symbols.fresh(self.context, if name.is_empty() { "anonymous" } else { name })
    }

    pub fn layout(&self, ty: Type<'c>, memory: Memory) -> Result<Rc<Layout<'c>>, String> {
        self.layouts[memory as usize].of(ty)
    }

    /// Whether the device takes one of [`Self::layout`]'s results as a block in `memory`, or with
    /// `None` as the element of a storage block. Each access asks, and the answer takes all members.
    pub fn is_accepted(&self, layout: &Rc<Layout<'c>>, memory: Option<Memory>) -> bool {
        let ask = || match memory {
            Some(memory) => self.device.accepts(layout, memory),
            None => self.device.accepts_array(layout),
        };
        *self.accepted.borrow_mut().entry((Rc::as_ptr(layout), memory)).or_insert_with(ask)
    }

    pub fn part(&self, composite: Type<'c>, index: usize) -> Type<'c> {
        spv::part_type(composite, Some(index), &self.symbols).expect("the composite has this part")
    }

    pub fn value(&mut self, ty: Type<'c>) -> Lowered<'c> {
        if let Some(&known) = self.known.get(&(ty, Role::Value)) {
            return Ok(known);
        }
        let lowered = if let Some(structure) = ty.cast() {
            self.structure(structure, Role::Value, None)?
        } else if let Some(pointer) = ty.cast() {
            *self.device_pointer(pointer)?.0
        } else if let Some((count, element)) =
            hlsl::as_sequence(ty).filter(|_| ty.is::<hlsl::Aggregate>())
        {
            sequence(ty, self.value(element)?, count, None)
        } else if ty.is_index() {
            Type::int(self.context, 32)
        } else {
            number(hlsl::value_type(ty))?
        };
        self.known.insert((ty, Role::Value), lowered);
        Ok(lowered)
    }

    /// The type of an input or an output, which keeps its signedness.
    pub fn interface(&mut self, ty: Type<'c>, keeps_bools: bool) -> Lowered<'c> {
        match hlsl::as_sequence(ty).filter(|_| ty.is::<hlsl::Aggregate>()) {
            Some((count, element)) => {
                Ok(sequence(ty, self.interface(element, keeps_bools)?, count, None))
            }
            None if keeps_bools && ty.is_bool() => Ok(ty),
            None => {
                stored_number(ty).map_err(|_| format!("an input or an output cannot be a {ty}"))
            }
        }
    }

    pub fn stored(&mut self, layout: &Layout<'c>, memory: Memory) -> Lowered<'c> {
        let ty = layout.ty;
        if let Some(structure) = ty.cast() {
            self.structure(structure, Role::Stored(memory), Some(layout))
        } else if ty.is::<hlsl::DevicePtr>() {
            self.value(ty)
        } else if let Some((_, element)) = layout.part(0).filter(|_| ty.is::<hlsl::Aggregate>()) {
            Ok(sequence(ty, self.stored(element, memory)?, hlsl::part_count(ty), layout.stride()))
        } else {
            stored_number(ty)
        }
    }

    /// The layout of constants, and whether the device takes a block that is laid out so.
    pub fn constants(&self, ty: hlsl::Constants<'c>) -> Result<(Rc<Layout<'c>>, bool), String> {
        let layout = self.layout(ty.contents(), ty.memory(self.packing))?;
        let place = if ty.is::<hlsl::ConstantBuffer>() { Memory::Uniform } else { Memory::Storage };
        let is_natural = self.is_accepted(&layout, Some(place));
        Ok((layout, is_natural))
    }

    /// The block of constants whose layout the device takes.
    pub fn block(&mut self, ty: hlsl::Constants<'c>, layout: &Layout<'c>) -> Lowered<'c> {
        let role = if ty.is::<hlsl::TextureBuffer>() { Role::TextureBlock } else { Role::Block };
        let structure = layout.ty.cast().expect("a block is a struct");
        self.structure(structure, role(ty.memory(self.packing)), Some(layout))
    }

    /// Vulkan 1.0 has a class for storage buffers only with an extension, which a host may not enable.
    pub fn storage_buffer_class(&self) -> StorageClass {
        let has_class = self.module.version() >= spv::Target::Vulkan1_1.version();
        if has_class { StorageClass::StorageBuffer } else { StorageClass::Uniform }
    }

    fn storage_block_kind(&self) -> Decoration {
        match self.storage_buffer_class() {
            StorageClass::Uniform => Decoration::BufferBlock,
            _ => Decoration::Block,
        }
    }

    /// The block of a storage buffer. `element` is the layout of what its one member holds.
    pub fn buffer_block(
        &mut self,
        name: &str,
        ty: Type<'c>,
        element: Option<&Layout<'c>>,
        is_writable: bool,
    ) -> Type<'c> {
        self.wrapper(name, ty, element, is_writable, self.storage_block_kind())
    }

    /// A block whose one member is `ty`.
    pub fn wrapper(
        &mut self,
        name: &str,
        ty: Type<'c>,
        element: Option<&Layout<'c>>,
        is_writable: bool,
        kind: Decoration,
    ) -> Type<'c> {
        // The type of a matrix does not tell its order, but its `hlsl` type does.
        let key =
            element.map_or(ty, |element| Type::function(self.context, &[ty, element.ty], &[]));
        if let Some(&known) = self.known.get(&(key, Role::Array(is_writable))) {
            return known;
        }
        let mut member = placed(Annotations::default(), 0, element);
        if !is_writable {
            member.add(Decoration::NonWritable);
        }
        let (symbol, annotations) =
            (self.fresh(name), Annotations::named(self.context, name).with(kind));
        let wrapper = spv::Struct::build(
            &self.declarations(),
            symbol,
            &[Member::new(ty, member)],
            &annotations,
        );
        self.symbols.insert(*wrapper);
        self.known.insert((key, Role::Array(is_writable)), *wrapper.ty());
        *wrapper.ty()
    }

    fn structure(
        &mut self,
        structure: hlsl::Struct<'c>,
        role: Role,
        layout: Option<&Layout<'c>>,
    ) -> Lowered<'c> {
        if let Some(&known) = self.known.get(&(*structure, role)) {
            return Ok(known);
        }
        // It is known by name before its members are, since one of them may point back to it.
        let name = structure.name().0;
        let kind = match role {
            Role::Block(_) => Some(Decoration::Block),
            Role::TextureBlock(_) => Some(self.storage_block_kind()),
            _ => None,
        };
        let symbol =
            self.fresh(&if kind.is_some() { format!("{name}_block") } else { name.to_owned() });
        self.known.insert((*structure, role), *spv::StructType::new(symbol));
        let mut members = Vec::new();
        for (index, member) in structure.members().into_iter().enumerate() {
            let mut named = Annotations::named(self.context, member.name().0);
            if matches!(role, Role::TextureBlock(_)) {
                named.add(Decoration::NonWritable);
            }
            members.push(match (role, layout.and_then(|layout| layout.part(index))) {
                (
                    Role::Stored(memory) | Role::Block(memory) | Role::TextureBlock(memory),
                    Some((offset, part)),
                ) => Member::new(self.stored(part, memory)?, placed(named, offset, Some(part))),
                _ => Member::new(self.value(member.ty())?, named),
            });
        }
        let mut annotations = Annotations::named(self.context, name);
        if let Some(kind) = kind {
            annotations.add(kind);
        }
        let declared = spv::Struct::build(&self.declarations(), symbol, &members, &annotations);
        self.symbols.insert(*declared);
        Ok(*declared.ty())
    }

    /// The type of a device pointer and the layout of its pointee. If Vulkan takes the pointee as it
    /// is, that is what the type points to, and the flag is set.
    pub fn device_pointer(
        &mut self,
        pointer: hlsl::DevicePtr<'c>,
    ) -> Result<(PointerType<'c>, Rc<Layout<'c>>, bool), String> {
        let mut pointee = pointer.pointee();
        if let Some(name) = pointee.cast().map(hlsl::Declared::symbol) {
            pointee = self
                .source
                .get(name)
                .map(hlsl::Declare::ty)
                .ok_or_else(|| format!("{name} is not declared"))?;
        }
        let layout = self.layout(pointee, Memory::Storage)?;
        let is_aligned = pointer.align().is_none_or(|align| align >= layout.scalar_size());
        // Only a member can say how a matrix is laid out.
        let is_natural = is_aligned
            && matrix_in(&layout).is_none()
            && self.is_accepted(&layout, Some(Memory::Storage));
        let ty = if is_natural {
            self.stored(&layout, Memory::Storage)?
        } else {
            Type::int(self.context, 32)
        };
        Ok((PointerType::new(StorageClass::PhysicalStorageBuffer, ty), layout, is_natural))
    }
}

/// A matrix or an array of `count` elements. A matrix's rows are SPIR-V's columns.
fn sequence<'c>(ty: Type<'c>, element: Type<'c>, count: usize, stride: Option<u32>) -> Type<'c> {
    match ty.cast().is_some_and(hlsl::Matrix::is_native) {
        true => *spv::MatrixType::new(element, count as u32),
        false => *ArrayType::new(element, count as u32, stride),
    }
}

fn number(ty: Type) -> Lowered {
    let is_scalar = match ty.scalar().as_float() {
        Some(format) => matches!(
            format,
            shale_define::Float::F16 | shale_define::Float::F32 | shale_define::Float::F64
        ),
        None => matches!(ty.scalar().width(), Some(1 | 8 | 16 | 32 | 64)),
    };
    if is_scalar && ty.as_vector().is_none_or(|(lanes, _)| (2..=4).contains(&lanes)) {
        Ok(ty)
    } else {
        Err(format!("a value of type {ty} is not supported"))
    }
}

/// Outside the shader a bool is an i32, and SPIR-V's unsigned integers are the signless ones.
pub fn stored_number(ty: Type) -> Lowered {
    number(match ty.scalar().signedness() {
        _ if ty.scalar().is_bool() => ty.with_scalar(Type::int(ty.context(), 32)),
        Some(Signedness::Unsigned) => hlsl::value_type(ty),
        _ => ty,
    })
}

/// The matrix that `layout` is, or is an array of.
fn matrix_in<'l, 'c>(layout: &'l Layout<'c>) -> Option<&'l Layout<'c>> {
    match layout.ty.cast::<hlsl::Matrix>() {
        Some(matrix) => matrix.is_native().then_some(layout),
        None => matrix_in(layout.part(0).filter(|_| layout.ty.is::<hlsl::Array>())?.1),
    }
}

fn placed<'c>(
    annotations: Annotations<'c>,
    offset: u32,
    layout: Option<&Layout<'c>>,
) -> Annotations<'c> {
    let annotations = annotations.with((Decoration::Offset, offset));
    let Some((matrix, stride)) = layout
        .and_then(matrix_in)
        .and_then(|it| Some((it.ty.cast::<hlsl::Matrix>()?, it.matrix_stride()?)))
    else {
        return annotations;
    };
    // SPIR-V is given the transpose, so the orders swap.
    annotations.with((Decoration::MatrixStride, stride)).with(if matrix.row_major() {
        Decoration::ColMajor
    } else {
        Decoration::RowMajor
    })
}
