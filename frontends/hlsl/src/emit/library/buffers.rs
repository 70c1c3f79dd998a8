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
            (Class::Bytes { .. }, "Load" | "Load2" | "Load3" | "Load4", &[offset]) => {
                let ty = self.accessed_type(call, Ty::UINT)?;
                self.load_bytes(handle, offset, ty)?
            }
            (
                Class::Bytes { rw: true },
                "Store" | "Store2" | "Store3" | "Store4",
                &[offset, value],
            ) => {
                let ty =
                    self.accessed_type(call, value.ty.contents().unwrap_or(value.ty).concrete())?;
                let value = self.convert(value, ty)?;
                self.store_bytes(handle, offset, value)?
            }
            (Class::Bytes { rw: true }, name, _) if name.starts_with("Interlocked") => {
                self.interlocked_bytes(handle, call)?
            }
            _ => return Ok(None),
        }))
    }

    /// What `Load`, `Load3` or `Load<T>` reads, or the like of `Store` writes.
    fn accessed_type(&mut self, call: &Call<'a, '_>, default: Ty<'a>) -> Result<Ty<'a>> {
        let ty = match (call.name.as_bytes(), call.types.first()) {
            ([.., lanes @ b'2'..=b'4'], _) => Ty::lanes(Scalar::U32, (lanes - b'0').into()),
            (_, None) => default,
            (_, given) => self.type_argument(given)?.0,
        };
        self.require_data(ty).map(|()| ty)
    }

    pub(super) fn bytes(
        &mut self,
        buffer: Value<'a>,
        offset: Operand<'a>,
        ty: Ty<'a>,
    ) -> Result<Operand<'a>> {
        let (offset, pointer) =
            (self.lanes_of(offset, Scalar::U32, 1)?, *hlsl::Ptr::to(self.memory_type(ty, false)));
        Ok(Operand::new(
            ty,
            Held::Memory(
                hlsl::Bytes::build(&self.builder, buffer, offset, pointer).pointer(),
                Storage::Shared,
            ),
        ))
    }

    /// In a byte buffer, matrices and arrays of vectors are their scalars with no gaps. This gives
    /// the array of those, and whether a matrix lies there by columns.
    fn as_scalars(&self, ty: Ty<'a>) -> Option<(Ty<'a>, bool)> {
        let numeric = ty.innermost().numeric().filter(|it| {
            it.shape.is_matrix() || (ty.numeric().is_none() && it.shape != Shape::Scalar)
        })?;
        let by_columns = numeric.shape.is_matrix() && !self.options.legacy_buffer_matrix_order;
        Some((
            Ty::Array(self.unit.keep(Ty::scalar(numeric.scalar)), self.census(ty).leaves as u32),
            by_columns,
        ))
    }

    /// Reorders the scalars of each `rows` by `columns` matrix in `flat` as those of its transpose.
    fn transpose_each(
        &mut self,
        flat: Operand<'a>,
        (rows, columns): (usize, usize),
    ) -> Result<Operand<'a>> {
        let scalars = self.split(flat)?;
        let source = |index: usize| {
            index - index % (rows * columns) + index % rows * columns + index / rows % columns
        };
        self.compose(
            flat.ty,
            &Vec::from_iter((0..scalars.len()).map(|index| scalars[source(index)])),
        )
    }

    fn load_bytes(
        &mut self,
        buffer: Value<'a>,
        offset: Operand<'a>,
        ty: Ty<'a>,
    ) -> Result<Operand<'a>> {
        let (stored, by_columns) = self.as_scalars(ty).unwrap_or((ty, false));
        let mut value = self.bytes(buffer, offset, stored).and_then(|it| self.load(it))?;
        if let Some((rows, columns)) =
            ty.innermost().numeric().filter(|_| by_columns).map(|it| it.shape.grid())
        {
            value = self.transpose_each(value, (columns, rows))?;
        }
        self.cast(value, ty)
    }

    fn store_bytes(
        &mut self,
        buffer: Value<'a>,
        offset: Operand<'a>,
        value: Operand<'a>,
    ) -> Result<Operand<'a>> {
        let (stored, by_columns) = self.as_scalars(value.ty).unwrap_or((value.ty, false));
        let mut flat = self.cast(value, stored)?;
        if let Some(numeric) = value.ty.innermost().numeric().filter(|_| by_columns) {
            flat = self.transpose_each(flat, numeric.shape.grid())?;
        }
        let place = self.bytes(buffer, offset, stored)?;
        self.store(place, flat).map(|()| Operand::VOID)
    }
}
