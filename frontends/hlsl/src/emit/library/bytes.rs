//! Loads and stores in byte buffers.

use super::*;

impl<'a> Emitter<'a> {
    /// `None` if there is no such method.
    pub(super) fn byte_method(
        &mut self,
        buffer: Value<'a>,
        is_writable: bool,
        call: &Call<'a, '_>,
    ) -> Result<Option<Operand<'a>>> {
        let result = match (call.name, call.arguments) {
            ("Load" | "Load2" | "Load3" | "Load4", &[offset]) => {
                let ty = self.accessed_type(call, Ty::UINT)?;
                self.load_bytes(buffer, offset, ty)
            }
            _ if !is_writable => return Ok(None),
            ("Store" | "Store2" | "Store3" | "Store4", &[offset, value]) => {
                let ty =
                    self.accessed_type(call, value.ty.contents().unwrap_or(value.ty).concrete())?;
                let value = self.convert(value, ty)?;
                self.store_bytes(buffer, offset, value)
            }
            (name, _) if name.starts_with("Interlocked") => self.interlocked_bytes(buffer, call),
            _ => return Ok(None),
        };
        result.map(Some)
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
