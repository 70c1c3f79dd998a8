//! What follows from the layout of a block: its members, and what it asks of a device.

use std::rc::Rc;

use shale_define::{Located, Location, Result};
use shale_hlsl::{
    self as hlsl,
    layout::{BlockLayout, Layout, Memory},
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
pub fn as_array<'l, 'c>(layout: &'l Layout<'c>) -> Option<(Option<u32>, u32, &'l Layout<'c>)> {
    let open = || layout.ty.cast::<ArrayType>().map(|it| it.length().is_none().then_some(0));
    let length = layout.ty.cast::<hlsl::Array>().map(|it| Some(it.length())).or_else(open)?;
    Some((length, layout.stride()?, layout.part(0)?.1))
}

pub fn fields<'l, 'c>(
    layout: &'l Layout<'c>,
) -> impl Iterator<Item = (&'c str, u32, &'l Layout<'c>)> {
    let names = layout.ty.cast().map_or_default(hlsl::Struct::members);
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

impl Found<'_> {
    pub fn list_members(&mut self) -> Result<()> {
        if let Some(block) = &self.block {
            let Member { size, members, .. } = list(block, self.location)?;
            (self.resource.size, self.resource.members) = (Some(size), members);
        }
        Ok(())
    }

    /// Whether layouts can be computed from it without overflow, once its members are listed.
    pub fn is_modest(&self) -> bool {
        self.resource.members.iter().all(is_modest)
    }

    /// No capability says that a module needs a freer layout than Vulkan 1.1's.
    pub fn layout_requirement(&self) -> Option<Requirement> {
        let block = self.declared.as_ref().filter(|_| self.is_modest())?;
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
}
