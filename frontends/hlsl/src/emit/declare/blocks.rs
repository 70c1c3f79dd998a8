//! cbuffers, tbuffers, `$Globals` and push constants.

use shale_define::{Type, Value, stock::arith};

use super::*;
use crate::{emit::values::Global, syntax::Buffer};

/// A buffer whose members are globals.
pub struct Block<'a> {
    resource: hlsl::Resource<'a>,
    name: &'a str,
    is_texture: bool,
    members: Vec<hlsl::Member<'a>>,
    /// Where each member is in the struct, once that is known.
    places: Vec<usize>,
    /// Its type is known only at its end. Until then these stand for pointers to its members.
    stand_ins: Option<Vec<(Value<'a>, usize)>>,
}

impl Block<'_> {
    pub fn is_closed(&self) -> bool {
        self.stand_ins.is_none()
    }
}

impl<'a> Emitter<'a> {
    fn add_block(&mut self, name: &'a str, is_texture: bool) -> usize {
        let symbol = self.fresh(name);
        let resource =
            hlsl::Resource::declare(&self.module_builder(), symbol, Type::none(self.context));
        self.blocks.push(Block {
            resource,
            name,
            is_texture,
            members: Vec::new(),
            places: Vec::new(),
            stand_ins: Some(Vec::new()),
        });
        self.blocks.len() - 1
    }

    pub(super) fn declare_buffer(&mut self, buffer: &'a Buffer<'a>, site: Site) -> Result {
        self.at = buffer.name.at;
        if !matches!(site, Site::Global | Site::Block(_)) {
            fail!(self, "a buffer must be declared outside of functions and structs");
        }
        self.check_attributes(buffer.attributes)?;
        let name = if buffer.name.text.is_empty() { "anonymous" } else { buffer.name.text };
        let block = self.add_block(name, buffer.is_texture);
        self.declare_all(buffer.members, Site::Block(block));
        let (resource, class) =
            (self.blocks[block].resource, if buffer.is_texture { 't' } else { 'b' });
        let is_pushed = find(buffer.attributes, "push_constant").is_some();
        self.close_block(block, is_pushed);
        // As in DXC, its turn for a binding comes after the resources in it, and only if it has data.
        resource.move_to_end(self.module.body());
        if self.blocks[block].members.is_empty() {
            resource.erase();
            return Ok(());
        } else if is_pushed {
            return Ok(());
        }
        let placement = self.placement(buffer.attributes, buffer.registers)?;
        self.place_resource(resource, &placement, class, 0);
        self.describe(resource, || if buffer.is_texture { "tbuffer" } else { "cbuffer" }.into());
        Ok(())
    }

    /// A global that is neither static nor groupshared comes from the host.
    pub(super) fn declare_uniform(
        &mut self,
        declared: Declared<'a>,
        site: Site,
    ) -> Result<Operand<'a>> {
        let Declared { ty, attributes, declarator, modifiers } = declared;
        if find(attributes, "push_constant").is_some() {
            return self.declare_push_constants(declared);
        } else if self.census(ty).has_resources {
            return self.declare_resources(declared);
        }
        self.require_complete(ty)?;
        let (name, annotations) = (declared.name().text, declarator.annotations);
        if declarator.initializer.is_some() {
            let message = format!(
                "the host sets '{name}', so its initializer is ignored; is 'static' missing?"
            );
            self.unit.warn(self.at, message);
        }
        let (block, offset) = match (site, self.loose_globals) {
            (Site::Block(block), _) => (block, annotations.offset),
            (_, block) => {
                let block = block.unwrap_or_else(|| self.add_block("$Globals", false));
                self.loose_globals = Some(block);
                let row = annotations
                    .registers
                    .iter()
                    .find(|it| it.class == 'c')
                    .and_then(|it| it.number);
                (block, row.map(|row| row.saturating_mul(hlsl::layout::ROW)))
            }
        };
        let offset = self.attribute_number(attributes, "offset")?.or(offset);
        let stored = self.memory_type(ty, modifiers.is_row_major());
        let members = &mut self.blocks[block].members;
        members.push(hlsl::Member::new(self.context, shale_define::Name(name), stored, offset));
        let held = Held::Global(self.unit.keep(Global::Member(block, members.len() - 1)));
        Ok(Operand { ty, held, is_const: true })
    }

    fn declare_push_constants(&mut self, declared: Declared<'a>) -> Result<Operand<'a>> {
        let ty @ Ty::Struct(_) = declared.ty.contents().unwrap_or(declared.ty) else {
            fail!(self, "push constants must be a struct")
        };
        self.require_data(ty)?;
        let symbol = self.fresh(declared.name().text);
        let handle = hlsl::PushConstants::new(self.context, self.memory_type(ty, false));
        let resource = hlsl::Resource::declare(&self.module_builder(), symbol, *handle);
        Ok(Operand {
            ty,
            held: Held::Global(self.unit.keep(Global::Contents(resource))),
            is_const: true,
        })
    }

    pub(in crate::emit) fn close_loose_globals(&mut self) {
        let Some(block) = self.loose_globals else { return };
        self.close_block(block, false);
        let (resource, context) = (self.blocks[block].resource, self.context);
        resource.set_binding(
            self.options.globals_binding.map(|(number, set)| hlsl::Slot::new(context, number, set)),
        );
        resource.set_space(Some(self.options.default_space).filter(|&it| it != 0));
        resource.set_lowest(self.options.lowest_binding('b', self.options.default_space));
    }

    fn close_block(&mut self, block: usize, is_pushed: bool) {
        let is_loose = self.loose_globals == Some(block);
        let (block, context) = (&mut self.blocks[block], self.context);
        let mut members = Vec::from_iter(block.members.iter().copied().enumerate());
        // Loose globals that have no register come after all that have one.
        members.sort_by_key(|(_, member)| is_loose && member.offset().is_none());
        block.places = vec![0; members.len()];
        members.iter().enumerate().for_each(|(place, &(index, _))| block.places[index] = place);
        let members = members.into_iter().map(|it| it.1).collect();
        let contents = *hlsl::Struct::new(context, shale_define::Name(block.name), members);
        block.resource.set_ty(match block.is_texture {
            true => *hlsl::TextureBuffer::new(context, contents),
            false if is_pushed => *hlsl::PushConstants::new(context, contents),
            false => *hlsl::ConstantBuffer::new(context, contents),
        });
        for (stand_in, index) in block.stand_ins.take().into_iter().flatten() {
            let Some(op) = stand_in.op() else { continue };
            let builder = Builder::before(op);
            op.replace_with(hlsl::part_pointer(
                &builder,
                contents_of(&builder, block.resource),
                block.places[index],
            ));
        }
    }

    pub(in crate::emit) fn member_pointer(&mut self, block: usize, index: usize) -> Value<'a> {
        let (block, builder) = (&mut self.blocks[block], &self.builder);
        let Some(stand_ins) = &mut block.stand_ins else {
            return hlsl::part_pointer(
                builder,
                contents_of(builder, block.resource),
                block.places[index],
            );
        };
        let stand_in = arith::poison(builder, *hlsl::Ptr::to(block.members[index].ty()));
        stand_ins.push((stand_in, index));
        stand_in
    }

    pub(in crate::emit) fn contents_pointer(&self, resource: hlsl::Resource<'a>) -> Value<'a> {
        contents_of(&self.builder, resource)
    }

    /// The struct in a `ConstantBuffer` or a `TextureBuffer`. Anything else stays as it is.
    pub(in crate::emit) fn unwrap_contents(&mut self, operand: Operand<'a>) -> Result<Operand<'a>> {
        let Some(ty) = operand.ty.contents() else { return Ok(operand) };
        let handle = self.value(operand)?;
        Ok(Operand {
            ty,
            held: Held::Memory(
                hlsl::Contents::build(&self.builder, handle).pointer(),
                Storage::Shared,
            ),
            is_const: true,
        })
    }
}

fn contents_of<'a>(builder: &Builder<'a>, resource: hlsl::Resource<'a>) -> Value<'a> {
    let handle = hlsl::Handle::build(builder, &[], resource.symbol(), false, resource.ty());
    hlsl::Contents::build(builder, handle.handle()).pointer()
}
