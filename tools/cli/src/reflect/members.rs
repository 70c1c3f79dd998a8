//! What follows from the layout of a block: its members, what it asks of a device, and whether
//! Direct3D would lay it out alike.

use std::rc::Rc;

use shale_define::{Diagnostic, Located, Location, Result};
use shale_hlsl::{
    self as hlsl, Packing,
    layout::{BlockLayout, Layout, Layouts, Memory, Parts},
};
use shale_runner::Feature;
use shale_spv::ArrayType;

use super::{Kind, Member, Requirement, Resource, spelling};

/// Structs of structs can have exponentially many members.
const MOST_MEMBERS: usize = 1 << 20;
/// Sizes and strides up to this can be added and multiplied freely.
const LARGEST: u32 = 1 << 26;

/// A resource, before its members are listed.
pub struct Found<'c> {
    pub resource: Resource,
    pub location: Location<'c>,
    pub block: Option<Rc<Layout<'c>>>,
    /// The block as the module declares it, which may be as plain words.
    pub declared: Option<Rc<Layout<'c>>>,
}

/// The stride and the element of an array, and its length as [`Member::array`] has it.
fn as_array<'l, 'c>(layout: &'l Layout<'c>) -> Option<(Option<u32>, u32, &'l Layout<'c>)> {
    let open = || layout.ty.cast::<ArrayType>().map(|it| it.length().is_none().then_some(0));
    let length = layout.ty.cast::<hlsl::Array>().map(|it| Some(it.length())).or_else(open)?;
    Some((length, layout.stride()?, layout.part(0)?.1))
}

fn fields<'l, 'c>(layout: &'l Layout<'c>) -> impl Iterator<Item = (&'c str, u32, &'l Layout<'c>)> {
    let names = layout.ty.cast().map(hlsl::Struct::members).unwrap_or_default();
    names
        .into_iter()
        .zip(layout.each_part())
        .map(|(it, (offset, part))| (it.name().0, offset, &**part))
}

fn describe(name: &str, offset: u32, whole: &Layout, budget: &mut usize) -> Option<Member> {
    *budget = budget.checked_sub(1)?;
    let (mut element, mut array, mut strides) = (whole, Vec::new(), Vec::new());
    while let Some((length, stride, inner)) = as_array(element) {
        array.push(length);
        strides.push(stride);
        element = inner;
    }
    let members = fields(element).map(|(name, offset, part)| describe(name, offset, part, budget));
    Some(Member {
        name: name.to_owned(),
        ty: spelling::data(element.ty),
        offset,
        size: whole.size,
        element_size: (!array.is_empty()).then_some(element.size),
        array,
        strides,
        matrix_stride: element.matrix_stride(),
        row_major: element.ty.cast().is_some_and(hlsl::Matrix::row_major),
        members: members.collect::<Option<_>>()?,
    })
}

/// `layout` as a member without a name.
pub fn list(layout: &Layout, at: Location) -> Result<Member> {
    describe("", 0, layout, &mut { MOST_MEMBERS })
        .ok_or_else(|| at.error(format!("this has more than {MOST_MEMBERS} members in all")))
}

fn is_modest(member: &Member) -> bool {
    let numbers = [member.offset, member.size].into_iter().chain(member.strides.iter().copied());
    numbers.chain(member.matrix_stride).chain(member.element_size).all(|it| it <= LARGEST)
        && member.members.iter().all(is_modest)
}

/// The first thing that lies differently, with `path` leading to it.
fn difference(ours: &Layout, theirs: &Layout, path: &str) -> Option<String> {
    let differs = |what: &str, path: &str, ours: Option<u32>, theirs: Option<u32>| {
        let (ours, theirs) = ours.zip(theirs).filter(|(ours, theirs)| ours != theirs)?;
        Some(format!("{path} has the {what} {ours} here and {theirs} there"))
    };
    if let Some(((length, stride, element), (_, other, inner))) =
        as_array(ours).zip(as_array(theirs))
    {
        let stride = Some(stride).filter(|_| length != Some(1));
        return difference(element, inner, &format!("{path}[]"))
            .or_else(|| differs("stride", path, stride, Some(other)));
    }
    let in_members =
        fields(ours).zip(fields(theirs)).enumerate().find_map(|(index, (ours, theirs))| {
            let path = if ours.0.is_empty() {
                format!("{path}.{index}")
            } else {
                format!("{path}.{}", ours.0)
            };
            differs("offset", &path, Some(ours.1), Some(theirs.1))
                .or_else(|| difference(ours.2, theirs.2, &path))
        });
    in_members
        .or_else(|| differs("matrix stride", path, ours.matrix_stride(), theirs.matrix_stride()))
}

impl<'c> Found<'c> {
    pub fn list_members(&mut self) -> Result<()> {
        if let Some(block) = &self.block {
            let Member { size, members, .. } = list(block, self.location)?;
            (self.resource.size, self.resource.members) = (Some(size), members);
        }
        Ok(())
    }

    /// No capability says that a module needs a freer layout than Vulkan 1.1's.
    pub fn layout_requirement(&self) -> Option<Requirement> {
        let block =
            self.declared.as_ref().filter(|_| self.resource.members.iter().all(is_modest))?;
        let accepts = |device: BlockLayout, memory| device.accepts(block, memory);
        let memory = if self.resource.kind == Kind::UniformBuffer {
            Memory::Uniform
        } else {
            Memory::Storage
        };
        if accepts(BlockLayout::Relaxed, memory) || !accepts(BlockLayout::Scalar, memory) {
            return None;
        }
        let standard = accepts(BlockLayout::Relaxed, Memory::Storage)
            .then_some(Feature::uniformBufferStandardLayout);
        let any_of =
            standard.into_iter().chain([Feature::scalarBlockLayout]).map(|it| format!("{it:?}"));
        Some(Requirement {
            cause: format!("the layout of {}", self.resource.name),
            any_of: any_of.collect(),
        })
    }

    pub fn direct3d_warning(&self) -> Option<Diagnostic> {
        let block = self.block.as_ref().filter(|_| self.resource.members.iter().all(is_modest))?;
        let name = &self.resource.name;
        // To Direct3D, push constants are a constant buffer.
        let memory = if self.resource.kind == Kind::StorageBuffer {
            Memory::Storage
        } else {
            Memory::Uniform
        };
        let rules = Layouts::new(Packing::Direct3D, memory);
        let found = match &block.parts {
            Parts::Members(members)
                if let [(0, only)] = &members[..]
                    && only.ty.is::<ArrayType>() =>
            {
                let (_, _, element) = as_array(only)?;
                let theirs = rules.of(element.ty).ok()?;
                difference(
                    only,
                    &super::layouts::open_array(only.ty, theirs.array_stride(), theirs),
                    name,
                )
            }
            _ => difference(block, &*rules.of(block.ty).ok()?, name),
        }?;
        Some(
            self.location
                .warning(format!("one host struct cannot serve both Vulkan and Direct3D: {found}")),
        )
    }
}
