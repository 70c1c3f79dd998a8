//! From the syntax of a type to the type.

use super::*;
use crate::{
    syntax::{Argument, Base, Dimensions, Segment},
    types::{Class, ORDERED, Object},
};

impl<'a> Emitter<'a> {
    /// The type, and all its modifiers with those of a typedef.
    pub(in crate::emit) fn ty(&mut self, name: &TypeName<'a>) -> Result<(Ty<'a>, Modifiers)> {
        self.at = name.at;
        let (mut ty, order) = self.nested(|this| match name.base {
            Base::Struct(definition) => Ok((this.declare_struct(definition)?, Modifiers::empty())),
            Base::Enum(definition) => Ok((this.declare_enum(definition)?, Modifiers::empty())),
            Base::Of(expression, writes) => {
                Ok((this.unevaluated(expression, writes)?.ty.concrete(), Modifiers::empty()))
            }
            Base::Auto => fail!(this, "'auto' needs a variable with an initializer"),
            Base::Path(path) => match this.type_named(&path)? {
                Some(found) => Ok(found),
                None if this.resolve(&path)?.is_some() => {
                    fail!(this, "'{}' is not a type", path.name().text)
                }
                None => Err(this.unknown(path.name(), "type")),
            },
        })?;
        if name.modifiers.contains(Modifiers::UNSIGNED) {
            let Some(numeric) = ty.numeric().filter(|it| it.scalar.is_integer()) else {
                fail!(self, "'{}' cannot be unsigned", self.show(ty))
            };
            ty = numeric.with(numeric.scalar.unsigned()).into();
        }
        let order =
            if name.modifiers.intersects(Modifiers::ORDER) { Modifiers::empty() } else { order };
        Ok((self.with_dimensions(ty, name.dimensions)?, name.modifiers | order))
    }

    /// The type that a path names, if it names one.
    pub(in crate::emit) fn type_named(
        &mut self,
        path: &Path<'a>,
    ) -> Result<Option<(Ty<'a>, Modifiers)>> {
        let scope = self.qualifying_scope(path)?;
        let is_type =
            |it: &Entity| matches!(it, Entity::Type(..) | Entity::Template(_) | Entity::Broken);
        let found = self.candidates(scope, path.name().text).into_iter().find(is_type);
        self.at = path.name().at;
        Ok(match found.map(|it| self.specialize(it, &path.last)).transpose()? {
            Some(Entity::Type(ty, order)) => Some((ty, order)),
            Some(_) => None,
            None => self.builtin_type(&path.last)?.map(|ty| (ty, Modifiers::empty())),
        })
    }

    pub(in crate::emit) fn with_dimensions(
        &mut self,
        mut ty: Ty<'a>,
        dimensions: Dimensions<'a>,
    ) -> Result<Ty<'a>> {
        for length in dimensions.iter().rev() {
            let length = length.as_ref().map(|it| self.count(it)).transpose()?;
            if length == Some(0) {
                fail!(self, "an array needs at least one element");
            }
            self.require_complete(ty)?;
            ty = Ty::Array(self.unit.keep(ty), length.unwrap_or(0));
            self.require_modest(ty)?;
        }
        Ok(ty)
    }

    pub(in crate::emit) fn builtin_type(
        &mut self,
        segment: &Segment<'a>,
    ) -> Result<Option<Ty<'a>>> {
        let (name, arguments) = (segment.name.text, segment.arguments.unwrap_or_default());
        let (ty, most) = match name {
            _ if let Some(numeric) = Numeric::named(name) => (self.sized(numeric)?, 0),
            _ if let Some(class) = Class::named(name) => {
                (self.object_type(class, name.starts_with(ORDERED), arguments)?, 2)
            }
            "void" => (Ty::Void, 0),
            "string" => (Ty::Text, 0),
            "RayDesc" => (self.ray_desc()?, 0),
            "RAY_FLAG" => (Ty::UINT, 0),
            "vector" => {
                let shape = Shape::Vector(self.side(arguments.get(1))?);
                (Numeric { scalar: self.element_scalar(arguments.first())?, shape }.into(), 2)
            }
            "matrix" => {
                let shape =
                    Shape::Matrix(self.side(arguments.get(1))?, self.side(arguments.get(2))?);
                (Numeric { scalar: self.element_scalar(arguments.first())?, shape }.into(), 3)
            }
            "BufferPointer" => (self.pointer_type(arguments)?, 2),
            _ => return Ok(None),
        };
        if arguments.len() > most {
            fail!(self, "'{name}' has too many arguments");
        }
        Ok(Some(ty))
    }

    fn sized(&self, numeric: Numeric) -> Result<Ty<'a>> {
        match self.options.enable_16bit_types {
            true => Ok(numeric.with(numeric.scalar.narrowed()).into()),
            false if numeric.scalar.bits() == 16 => {
                fail!(self, "'{numeric}' needs -enable-16bit-types")
            }
            false => Ok(numeric.into()),
        }
    }

    pub(in crate::emit) fn type_argument(
        &mut self,
        argument: Option<&Argument<'a>>,
    ) -> Result<(Ty<'a>, Modifiers)> {
        match argument {
            Some(Argument::Type(name)) => self.ty(name),
            _ => fail!(self, "expected a type in angle brackets"),
        }
    }

    fn count_argument(&mut self, argument: &Argument<'a>) -> Result<u32> {
        match self.given(argument)? {
            Given::Value(_, count) if count <= u32::MAX.into() => Ok(count as u32),
            _ => fail!(self, "expected a number that is not negative"),
        }
    }

    fn element_scalar(&mut self, argument: Option<&Argument<'a>>) -> Result<Scalar> {
        let Some(argument) = argument else { return Ok(Scalar::F32) };
        match self.type_argument(Some(argument))?.0 {
            Ty::Numeric(Numeric { scalar, shape: Shape::Scalar }) => Ok(scalar),
            other => fail!(self, "expected a scalar, not '{}'", self.show(other)),
        }
    }

    fn side(&mut self, argument: Option<&Argument<'a>>) -> Result<u8> {
        match argument.map_or(Ok(4), |it| self.count_argument(it))? {
            length @ 1..=4 => Ok(length as u8),
            length => fail!(self, "vectors and matrices can be 1 to 4 long, not {length}"),
        }
    }

    pub(in crate::emit) fn pointer_type(&mut self, arguments: &[Argument<'a>]) -> Result<Ty<'a>> {
        let pointee = self.type_argument(arguments.first())?.0;
        let align = arguments.get(1).map(|it| self.count_argument(it)).transpose()?;
        self.pointer_to(pointee, align)
    }

    pub(in crate::emit) fn pointer_to(
        &self,
        pointee: Ty<'a>,
        align: Option<u32>,
    ) -> Result<Ty<'a>> {
        if align.is_some_and(|it| !it.is_power_of_two()) {
            fail!(self, "an alignment must be a power of two");
        } else if !matches!(pointee, Ty::Struct(_)) {
            self.require_data(pointee)?;
        }
        let ty = Ty::Pointer(self.unit.keep(pointee), align.unwrap_or(0));
        self.require_modest(ty).map(|()| ty)
    }

    /// The vector of all scalars of a struct or a matrix, if they are alike and no more than four.
    fn flat_texel(&self, ty: Ty<'a>) -> Option<Ty<'a>> {
        let census = self.census(ty);
        let is_plain = ty.numeric().is_some_and(|it| !it.shape.is_matrix());
        if is_plain || census.is_opaque || !(1..=4).contains(&census.leaves) {
            return None;
        }
        let (mut scalars, mut work) = (Vec::new(), vec![ty]);
        while let Some(part) = work.pop().map(Ty::innermost) {
            scalars.extend(part.numeric().map(|it| it.scalar));
            if let Ty::Struct(id) = part {
                let types = self.structs[id.0].fields.iter().map(|it| it.ty);
                work.extend(types.filter(|&it| self.census(it).leaves > 0));
            }
        }
        scalars
            .iter()
            .all(|&it| it == scalars[0])
            .then(|| Ty::lanes(scalars[0], census.leaves as usize))
    }

    fn object_type(
        &mut self,
        class: Class,
        is_ordered: bool,
        arguments: &[Argument<'a>],
    ) -> Result<Ty<'a>> {
        let (element, modifiers) = match arguments.first() {
            _ if !class.has_element() => (Ty::Void, Modifiers::empty()),
            None if class.is_image() => (Ty::lanes(Scalar::F32, 4), Modifiers::empty()),
            argument => self.type_argument(argument)?,
        };
        let is_read_only =
            matches!(class, Class::Typed { rw: false } | Class::Texture { rw: false, .. });
        let flat = is_read_only.then(|| self.flat_texel(element)).flatten();
        let (element, stated) = (flat.unwrap_or(element), flat.map(|_| element));
        let is_texel = |it: Numeric| !it.shape.is_matrix();
        let fits = match class {
            Class::Constants | Class::TextureBuffer => matches!(element, Ty::Struct(_)),
            _ => !class.is_image() || element.numeric().is_some_and(is_texel),
        };
        if !fits {
            fail!(self, "a {} cannot hold '{}'", class.name(), self.show(element));
        } else if class.has_element() {
            self.require_data(element)?;
        }
        // No format holds bools, so they are read and written as integers.
        let truths = element.numeric().filter(|it| class.is_image() && it.scalar == Scalar::Bool);
        let element = truths.map_or(element, |it| it.with(Scalar::U32).into());
        let is_matrix = element.innermost().numeric().is_some_and(|it| it.shape.is_matrix());
        let row_major = is_matrix && modifiers.is_row_major();
        Ok(Ty::Object(self.unit.keep(Object { class, element, stated, row_major, is_ordered })))
    }
}
