//! The intrinsics that make and use handles.

use shale_define::{Result, Value, bail, ensure};
use shale_hlsl as hlsl;

use crate::{
    function::Function,
    handle_types::{contents, is_rasterizer_ordered},
    llvm::Val,
};

impl<'m, 'c> Function<'_, 'm, 'c> {
    /// LLVM 20 ends the arguments with a flag for a non-uniform index, 22 with a name, and 21 with both.
    pub fn handle_from_binding(
        &mut self,
        call: Val<'m>,
        arguments: &[Val<'m>],
        implicit: bool,
    ) -> Result<Option<Value<'c>>> {
        let is_int = |argument: &Val, width| argument.ty().int_width() == Some(width);
        let Some((head, tail)) = arguments
            .split_first_chunk::<4>()
            .filter(|(head, _)| head.iter().all(|it| is_int(it, 32)))
        else {
            bail!(
                self.builder,
                "a handle needs a space, a register, a range and an index, each an i32"
            );
        };
        let [first, second, range, mut index] = [
            self.value(head[0])?,
            self.value(head[1])?,
            self.value(head[2])?,
            self.value(head[3])?,
        ];
        if tail.iter().any(|flag| is_int(flag, 1) && !flag.is_zero()) {
            index = hlsl::NonUniform::build(&self.builder, index).result();
        }
        let name = tail.iter().find(|name| name.ty().address_space().is_some() && !name.is_zero());
        let name = name.map(|&name| self.value(name)).transpose()?;
        let (space, number) = if implicit { (second, first) } else { (first, second) };
        let ty = self.ty(call)?;
        ensure!(
            ty.is::<hlsl::AnyResource>(),
            self.builder,
            "a resource of type {} is not supported",
            call.ty()
        );
        let made = hlsl::FromBinding::build(
            &self.builder,
            space,
            number,
            range,
            index,
            name,
            implicit,
            ty,
        );
        made.set(hlsl::RASTERIZER_ORDERED, is_rasterizer_ordered(call.ty()));
        Ok(Some(made.handle()))
    }

    pub fn counter_from_binding(
        &mut self,
        arguments: &[Val<'m>],
        implicit: bool,
    ) -> Result<Option<Value<'c>>> {
        let [buffer, first, second] = self.values(arguments)?[..] else {
            bail!(self.builder, "a counter needs three arguments")
        };
        let (space, number) = if implicit { (second, first) } else { (first, second) };
        ensure!(
            buffer.ty().is::<hlsl::StructuredBuffer>(),
            self.builder,
            "only a structured buffer has a counter"
        );
        Ok(Some(
            hlsl::CounterFromBinding::build(&self.builder, buffer, space, number, implicit)
                .counter(),
        ))
    }

    /// Before LLVM 22 this takes the buffer, and not its counter.
    pub fn update_counter(&mut self, arguments: &[Val<'m>]) -> Result<Option<Value<'c>>> {
        let mut counter = self.value(arguments[0])?;
        if counter.ty().is::<hlsl::StructuredBuffer>() {
            counter = hlsl::CounterOf::build(&self.builder, counter).counter();
        }
        ensure!(
            counter.ty().is::<hlsl::Counter>(),
            self.builder,
            "only a structured buffer has a counter"
        );
        Ok(Some(match arguments[1].as_int() {
            Some(1) => hlsl::Increment::build(&self.builder, counter).before(),
            Some(-1) => hlsl::Decrement::build(&self.builder, counter).after(),
            _ => bail!(self.builder, "a counter can change only by 1 or -1"),
        }))
    }

    pub fn get_pointer(&mut self, handle: Val<'m>, index: Val<'m>) -> Result<Value<'c>> {
        let resource = self.value(handle)?;
        if resource.ty().is::<hlsl::ConstantBuffer>() {
            let field = contents(handle.ty()).zip(index.as_int());
            let Some(member) =
                field.and_then(|(ty, field)| self.importer.types.member_index(ty, field as usize))
            else {
                bail!(
                    self.builder,
                    "a pointer into a cbuffer needs the constant index of a member"
                );
            };
            let contents = hlsl::Contents::build(&self.builder, resource).pointer();
            let pointer = hlsl::MemberPtr::build(&self.builder, contents, member).pointer();
            return Ok(self.typed(
                pointer,
                self.importer.types.cbuffer_member(handle.ty(), member, &self.builder)?.layout,
            ));
        }
        let is_flat =
            resource.ty().cast::<hlsl::Image>().is_none_or(|image| image.position().lanes() == 1);
        ensure!(
            resource.ty().is::<hlsl::Indexable>() && is_flat,
            self.builder,
            "a pointer into {} is not supported",
            handle.ty()
        );
        let index = self.value(index)?;
        let pointer = hlsl::Element::build(&self.builder, resource, index).pointer();
        Ok(self.typed(pointer, self.importer.types.element(handle.ty(), &self.builder)?.layout))
    }

    pub fn get_dimension(&mut self, handle: Val<'m>) -> Result<Option<Value<'c>>> {
        let buffer = self.value(handle)?;
        ensure!(
            buffer.ty().is::<hlsl::AnyBuffer>(),
            self.builder,
            "the size of {} is not supported",
            handle.ty()
        );
        Ok(Some(hlsl::Length::build(&self.builder, buffer).length()))
    }
}
