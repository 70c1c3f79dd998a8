//! The methods and subscripts of buffers and pointers.

use shale_hlsl::Access;

use super::*;
use crate::{
    syntax::Segment,
    text::suggestion,
    types::{Class, Object},
};

#[rustfmt::skip]
const METHODS: &[&str] = &[
    "Append", "Consume", "DecrementCounter", "GetDimensions", "IncrementCounter", "Load", "Load2",
    "Load3", "Load4", "Store", "Store2", "Store3", "Store4", "SubpassLoad",
];

impl<'a> Emitter<'a> {
    pub(in crate::emit) fn call_builtin_method(
        &mut self,
        object: Operand<'a>,
        method: &Segment<'a>,
        arguments: &[Operand<'a>],
    ) -> Result<Operand<'a>> {
        let call =
            Call { name: method.name.text, types: method.arguments.unwrap_or_default(), arguments };
        let result = match object.ty {
            Ty::Pointer(&pointee, _) if call.name == "Get" && arguments.is_empty() => {
                Some(self.dereference(object, pointee)?)
            }
            Ty::Object(kind) if kind.class.shape().is_some() => {
                self.texture_method(object, kind, &call)?
            }
            Ty::Object(kind) => self.buffer_method(object, kind, &call)?,
            _ => None,
        };
        let result = match result {
            Some(texel) if call.name == "Load" => Some(self.as_stated(object.ty, texel)?),
            other => other,
        };
        result.ok_or_else(|| {
            let (ty, mut known) =
                (self.show(object.ty), METHODS.iter().copied().chain(sampling::methods()));
            self.error(match known.clone().any(|it| it == call.name) {
                true => format!(
                    "'{ty}' has no '{}' that takes {} arguments",
                    call.name,
                    arguments.len()
                ),
                false => format!(
                    "'{ty}' has no method '{}'{}",
                    call.name,
                    suggestion(call.name, &mut known)
                ),
            })
        })
    }

    pub(super) fn dereference(
        &mut self,
        pointer: Operand<'a>,
        pointee: Ty<'a>,
    ) -> Result<Operand<'a>> {
        self.require_data(pointee)?;
        let (device, ty) = (
            self.value(pointer)?,
            *hlsl::Ptr::to(self.memory_type(pointee, self.options.row_major)),
        );
        Ok(Operand::new(
            pointee,
            Held::Memory(
                hlsl::Deref::build(&self.builder, device, None, ty).pointer(),
                Storage::Shared,
            ),
        ))
    }

    /// An argument as an SSA value of this many lanes.
    pub(super) fn lanes_of(
        &mut self,
        argument: Operand<'a>,
        scalar: Scalar,
        lanes: usize,
    ) -> Result<Value<'a>> {
        self.convert(argument, Ty::lanes(scalar, lanes)).and_then(|it| self.value(it))
    }

    pub(in crate::emit) fn resource_subscript(
        &mut self,
        resource: Operand<'a>,
        object: &Object<'a>,
        index: Operand<'a>,
    ) -> Result<Operand<'a>> {
        let lanes = match (object.class, object.class.shape()) {
            (Class::Structured(None | Some(Access::ReadWrite)) | Class::Typed { .. }, _) => 1,
            (_, Some(shape)) if !shape.is_cube() => shape.coordinates(),
            _ => fail!(self, "'{}' cannot be indexed", self.show(resource.ty)),
        };
        let (handle, index) =
            (self.texture_of(resource)?, self.lanes_of(index, Scalar::U32, lanes)?);
        let held = Held::Memory(
            hlsl::Element::build(&self.builder, handle, index).pointer(),
            Storage::Shared,
        );
        Ok(Operand { ty: object.element, held, is_const: !object.class.is_writable() })
    }

    /// `None` if there is no such method.
    fn buffer_method(
        &mut self,
        buffer: Operand<'a>,
        object: &Object<'a>,
        call: &Call<'a, '_>,
    ) -> Result<Option<Operand<'a>>> {
        let (handle, element) = (self.value(buffer)?, object.element);
        self.uses_counters |= call.name.ends_with("Counter");
        let counter = |this: &Self| hlsl::CounterOf::build(&this.builder, handle).counter();
        Ok(Some(match (object.class, call.name, call.arguments) {
            (Class::Structured(_), "GetDimensions", &[length, stride]) => {
                self.write(
                    length,
                    Operand::of(Ty::UINT, hlsl::Length::build(&self.builder, handle).length()),
                )?;
                self.write(
                    stride,
                    Operand::of(Ty::UINT, hlsl::Stride::build(&self.builder, handle).stride()),
                )?;
                Operand::VOID
            }
            (Class::Typed { .. } | Class::Bytes { .. }, "GetDimensions", &[length]) => {
                self.write(
                    length,
                    Operand::of(Ty::UINT, hlsl::Length::build(&self.builder, handle).length()),
                )?;
                Operand::VOID
            }
            (
                Class::Structured(_) | Class::Bytes { .. },
                "Load" | "Load2" | "Load3" | "Load4",
                [_, _],
            ) => {
                fail!(
                    self,
                    "a status is not supported here: Vulkan tells only whether texels are mapped"
                )
            }
            (Class::Structured(_) | Class::Typed { .. }, "Load", [index, status @ ..])
                if status.len() < 2 =>
            {
                let texel = self
                    .resource_subscript(buffer, object, *index)
                    .and_then(|it| self.value(it))?;
                self.with_status(Operand::of(element, texel), status.first().copied())?
            }
            (Class::Structured(Some(Access::ReadWrite)), "IncrementCounter", []) => {
                Operand::of(Ty::UINT, hlsl::Increment::build(&self.builder, counter(self)).before())
            }
            (Class::Structured(Some(Access::ReadWrite)), "DecrementCounter", []) => {
                Operand::of(Ty::UINT, hlsl::Decrement::build(&self.builder, counter(self)).after())
            }
            (Class::Structured(Some(Access::Append)), "Append", &[item]) => {
                let item = self.convert(item, element).and_then(|it| self.value(it))?;
                let item = self.reorder(item, self.memory_type(element, object.row_major))?;
                hlsl::Append::build(&self.builder, handle, item);
                Operand::VOID
            }
            (Class::Structured(Some(Access::Consume)), "Consume", []) => {
                Operand::of(element, hlsl::Consume::build(&self.builder, handle).value())
            }
            (Class::Subpass { multisampled }, "SubpassLoad", sample)
                if sample.len() == usize::from(multisampled) =>
            {
                let sample =
                    sample.first().map(|&it| self.lanes_of(it, Scalar::I32, 1)).transpose()?;
                Operand::of(
                    element,
                    hlsl::SubpassLoad::build(&self.builder, handle, sample).texel(),
                )
            }
            (Class::Bytes { rw }, ..) => return self.byte_method(handle, rw, call),
            _ => return Ok(None),
        }))
    }
}
