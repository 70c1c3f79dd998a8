//! Where an op came from.

use crate::{
    Attribute, Context, Located, Position,
    ffi::{self, call, display_through_melior, handle},
};

handle! {
    /// A place in a source, perhaps with a name or a chain of calls.
    Location(MlirLocation) as melior::ir::Location<'c>
}
display_through_melior!(Location);

impl<'c> Location<'c> {
    pub fn unknown(context: Context<'c>) -> Self {
        Self::wrap(call!(mlirLocationUnknownGet(context.raw())))
    }

    pub fn in_file(
        context: Context<'c>,
        file: &(impl AsRef<[u8]> + ?Sized),
        line: u32,
        column: u32,
    ) -> Self {
        Self::wrap(call!(shaleLocationGet(Attribute::string(context, file).raw(), line, column)))
    }

    /// This place, as the source of something that the user calls `name`.
    pub fn named(self, name: &(impl AsRef<[u8]> + ?Sized)) -> Self {
        Self::wrap(call!(mlirLocationNameGet(self.context().raw(), ffi::text(name), self.raw())))
    }

    pub fn context(self) -> Context<'c> {
        Context::wrap(call!(mlirLocationGetContext(self.raw())))
    }

    /// The name that [`Self::named`] gave.
    pub fn name(self) -> Option<&'c [u8]> {
        let name = self.melior().is_name().then(|| call!(mlirLocationNameGetName(self.raw())))?;
        // SAFETY: identifiers live as long as their context.
        Some(unsafe { ffi::bytes(ffi::mlirIdentifierStr(name)) })
    }

    /// This place without a name.
    pub fn unnamed(self) -> Self {
        let location = self.melior();
        if location.is_name() { Self::wrap(location.name_child_location().to_raw()) } else { self }
    }

    /// The file, line and column, if this is a plain place in a file.
    pub fn as_file(self) -> Option<(&'c [u8], u32, u32)> {
        let location = Some(self.melior()).filter(|it| it.is_file_line_col_range())?;
        let file = call!(mlirLocationFileLineColRangeGetFilename(self.raw()));
        let (line, column) = (
            location.file_line_col_range_start_line(),
            location.file_line_col_range_start_column(),
        );
        // SAFETY: identifiers live as long as their context.
        Some((unsafe { ffi::bytes(ffi::mlirIdentifierStr(file)) }, line as u32, column as u32))
    }
}

impl Located for Location<'_> {
    fn position(&self) -> Option<Position> {
        let location = self.melior();
        if let Some((file, line, column)) = self.as_file() {
            Some(Position { file: String::from_utf8_lossy(file).into_owned(), line, column })
        } else if location.is_name() {
            self.unnamed().position()
        } else if location.is_call_site() {
            Self::wrap(location.call_site_callee().to_raw()).position()
        } else if location.is_fused() {
            (0..location.fused_num_locations())
                .find_map(|part| Self::wrap(location.fused_location(part).to_raw()).position())
        } else {
            None
        }
    }
}
