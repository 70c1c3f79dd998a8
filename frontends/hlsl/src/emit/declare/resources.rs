//! Global resources, alone, in arrays and in structs.

use rspirv::spirv::ImageFormat;

use super::*;
use crate::{
    Slot,
    syntax::Register,
    text::suggestion,
    types::{Class, Object},
};

/// What a declaration says of its bindings.
pub struct Placement<'a> {
    binding: Option<Slot>,
    registers: &'a [Register],
}

/// How many registers a struct's resources have taken so far.
#[derive(Default)]
struct Taken {
    in_all: u32,
    by_class: FxHashMap<char, u32>,
}

/// The formats that DXC spells otherwise than SPIR-V, apart from case.
const FORMAT_NAMES: &[(&str, ImageFormat)] =
    &[("r11g11b10f", ImageFormat::R11fG11fB10f), ("rgb10a2ui", ImageFormat::Rgb10a2ui)];

impl<'a> Emitter<'a> {
    pub(super) fn placement(
        &mut self,
        attributes: Attributes<'a>,
        registers: &'a [Register],
    ) -> Result<Placement<'a>> {
        let numbers = self.attribute_numbers(attributes, "binding", 1..=2)?;
        let set = |numbers: &[u32]| numbers.get(1).copied().unwrap_or(self.options.default_space);
        Ok(Placement { binding: numbers.map(|it| (it[0], set(&it))), registers })
    }

    /// Records the register or the binding, `offset` further on.
    pub(super) fn place_resource(
        &self,
        resource: hlsl::Resource<'a>,
        placement: &Placement,
        class: char,
        offset: u32,
    ) {
        let slot = |(number, space): Slot| {
            hlsl::Slot::new(self.context, number.saturating_add(offset), space)
        };
        let registers = placement.registers;
        let register = registers.iter().find(|it| it.class == class).or(registers.first());
        let space = register.and_then(|it| it.space).unwrap_or(self.options.default_space);
        let register = register.and_then(|it| Some((it.number?, space)));
        let by_flag = register.and_then(|it| self.options.binding_of(class, it));
        resource.set_register(register.map(slot));
        resource.set_binding(placement.binding.or(by_flag).map(slot));
        resource.set_space(Some(space).filter(|&it| it != 0 && register.is_none()));
        resource
            .set_lowest(self.options.lowest_binding(class, space).filter(|_| register.is_none()));
    }

    /// Records the name of its type in the source, if that is asked for.
    pub(super) fn describe(&self, resource: hlsl::Resource<'a>, name: impl FnOnce() -> String) {
        if self.options.describe {
            resource.set(hlsl::USER_TYPE, &*self.unit.arena.alloc_str(&name()));
        }
    }

    pub(super) fn declare_resources(&mut self, declared: Declared<'a>) -> Result<Operand<'a>> {
        if declared.declarator.initializer.is_some() {
            fail!(self, "a resource that is not static cannot have an initializer");
        }
        let placement =
            self.placement(declared.attributes, declared.declarator.annotations.registers)?;
        self.has_resource_structs |= declared.ty.innermost().object().is_none();
        self.resources_in(declared, declared.name().text, &placement, &mut Taken::default())
    }

    /// Once there is a global struct of resources, DXC leaves a binding for each element of any array.
    pub(in crate::emit) fn range_arrays(&self) {
        let resources = self.module.body().ops().filter_map(Op::cast::<hlsl::Resource>);
        resources.filter(|it| it.array_length() > Some(1)).for_each(|it| it.set_ranged(true));
    }

    /// Each resource in a struct is declared by itself, and takes the next register.
    fn resources_in(
        &mut self,
        declared: Declared<'a>,
        name: &str,
        placement: &Placement,
        taken: &mut Taken,
    ) -> Result<Operand<'a>> {
        let ty = declared.ty;
        self.spend(16)?;
        let is_flattened = self.options.flatten_resource_arrays && matches!(ty, Ty::Array(_, 1..));
        if let Some(object) = ty.innermost().object().filter(|_| !is_flattened) {
            return self.resource(declared, object, name, placement, taken);
        } else if !self.census(ty).has_resources && self.census(ty).leaves > 0 {
            fail!(
                self,
                "'{name}' is data in a global struct of resources, which Vulkan cannot bind"
            );
        }
        self.require_complete(ty)?;
        let mut parts = Vec::new();
        for index in 0..self.part_count(ty) {
            let name = match ty {
                Ty::Struct(id) => (self.structs[id.0].fields[index].declared).map_or_else(
                    || name.to_owned(),
                    |field| format!("{name}.{}", field.name().text),
                ),
                _ => format!("{name}[{index}]"),
            };
            let part = Declared { ty: self.part_type(ty, index), ..declared };
            parts.push(self.resources_in(part, &name, placement, taken)?);
        }
        Ok(Operand::new(ty, Held::Parts(self.unit.list(&parts))))
    }

    fn resource(
        &mut self,
        Declared { ty, attributes, modifiers, declarator }: Declared<'a>,
        object: &Object<'a>,
        name: &str,
        placement: &Placement,
        taken: &mut Taken,
    ) -> Result<Operand<'a>> {
        let (is_combined, class) =
            (matches!(object.class, Class::Combined(_)), object.class.register());
        let count = self.census(ty).leaves as u32;
        let follows = taken.in_all > 0;
        let of_class = taken.by_class.entry(class).or_default();
        let offset = if placement.registers.len() > 1 { *of_class } else { taken.in_all };
        (*of_class, taken.in_all) = (*of_class + count, taken.in_all + count);

        self.at = declarator.path.name().at;
        let handle = self.handle_type(object);
        let handles = if is_combined { hlsl::parts(handle).collect() } else { vec![handle] };
        let mut resources: Vec<hlsl::Resource> = Vec::new();
        for (handle, ending) in handles.into_iter().zip(["", "_sampler", "_comparer"]) {
            let symbol = self.fresh(&[name, ending].concat());
            let resource = hlsl::Resource::declare(&self.module_builder(), symbol, handle);
            resource.set_dimensions(ty.dimensions().collect());
            resource.set_partner(resources.first().map(|it| it.symbol()));
            resources.push(resource);
        }
        let resource = resources[0];
        let is_half = find(attributes, "combinedImageSampler").is_some()
            && matches!(object.class, Class::Texture { rw: false, .. } | Class::Sampler { .. });
        if is_half || is_combined {
            resources.iter().for_each(|it| it.set_combined(true));
        }
        // The two halves of a combined sampler move together.
        self.place_resource(resource, placement, if is_half { 't' } else { class }, offset);
        resource.set_aliased(is_half);
        resource.set_follows(follows);
        // DXC shifts no implicit binding of these.
        if name.contains('.')
            || matches!(object.class, Class::TextureBuffer | Class::Subpass { .. })
        {
            resource.set_lowest(None);
        }
        if !matches!(object.class, Class::Sampler { .. }) {
            self.describe(resource, || match (object.name().to_lowercase(), object.element) {
                (name, Ty::Void) => name,
                (name, element) => format!("{name}:<{}>", self.show(element)),
            });
        }
        resource.set(hlsl::RASTERIZER_ORDERED, object.is_ordered);
        resource.set_coherent(modifiers.contains(Modifiers::COHERENT));
        resource.set_attachment(self.attribute_number(attributes, "input_attachment_index")?);
        resource.set_format(self.image_format(attributes)?.filter(|_| object.class.is_image()));
        if let Some(number) = self.attribute_number(attributes, "counter_binding")? {
            if !matches!(object.class, Class::Structured(Some(_))) {
                fail!(self, "a {} has no counter", object.class.name());
            }
            let set = resource
                .binding()
                .or(resource.register())
                .map(hlsl::Slot::space)
                .or(resource.space());
            resource.set_counter_binding(Some(hlsl::Slot::new(
                self.context,
                number,
                set.unwrap_or(0),
            )));
        }
        Ok(Operand::new(ty, Held::Resources(self.unit.list(&resources), &[])))
    }

    fn image_format(
        &mut self,
        attributes: Attributes<'a>,
    ) -> Result<Option<shale_define::Name<'a>>> {
        let Some(wanted) = self.attribute_text(attributes, "image_format")? else {
            return Ok(None);
        };
        let formats =
            Vec::from_iter((0..).map_while(ImageFormat::from_u32).map(|it| format!("{it:?}")));
        let special =
            FORMAT_NAMES.iter().find(|it| it.0 == wanted).map(|it| &formats[it.1 as usize]);
        match special.or(formats.iter().find(|it| it.eq_ignore_ascii_case(wanted))) {
            Some(format) => Ok(Some(shale_define::Name(self.unit.arena.alloc_str(format)))),
            None => {
                let hint = suggestion(wanted, formats.iter().map(String::as_str)).to_lowercase();
                fail!(self, "unknown image format '{wanted}'{hint}")
            }
        }
    }
}
