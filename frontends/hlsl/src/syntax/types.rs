//! Paths, types, structs and enums.

use super::*;
use crate::text::Flags;

impl<'a> Parser<'a> {
    /// Looks over the path at `index`: where it ends, and what its last name means.
    pub(super) fn scan_path(&self, mut index: usize) -> Option<(usize, Meaning)> {
        let mut is_qualified = self.token(index).text == "::";
        index += usize::from(is_qualified);
        loop {
            let is_marked = is_qualified && self.token(index).text == "template";
            index += usize::from(is_marked);
            if !self.is_name(index) {
                return None;
            }
            let meaning = self.meaning(self.token(index).text, is_qualified);
            index += 1;
            if (meaning.is_template || is_marked) && self.token(index).text == "<" {
                index = self.scan_angles(index)?;
            }
            if self.token(index).text != "::" {
                return Some((index, meaning));
            }
            (index, is_qualified) = (index + 1, true);
        }
    }

    fn scan_angles(&self, start: usize) -> Option<usize> {
        let (mut angles, mut brackets) = (0, 0);
        for index in start..start + 4096 {
            match self.token(index).text {
                "" | ";" | "{" | "}" => return None,
                "(" | "[" => brackets += 1,
                ")" | "]" => brackets -= 1,
                "<" if brackets == 0 && self.token(index - 1).kind == Kind::Word => angles += 1,
                closing @ (">" | ">>") if brackets == 0 => angles -= closing.len() as i32,
                _ => {}
            }
            if angles <= 0 {
                // Half of a `>>` is left for the arguments around these.
                return Some(index + usize::from(angles == 0));
            }
        }
        None
    }

    /// Whether the word at `index` can only be the start of a type.
    pub(super) fn starts_type(&self, index: usize) -> bool {
        let token = self.token(index);
        token.kind == Kind::Word
            && (self.modifier(index).is_some()
                || matches!(
                    token.text,
                    "struct" | "class" | "enum" | "auto" | "interface" | "decltype" | "__decltype"
                ))
    }

    fn modifier(&self, index: usize) -> Option<Modifiers> {
        let word = self.token(index).text;
        Modifiers::reserved(word).or_else(|| {
            Modifiers::contextual(word).filter(|_| self.token(index + 1).kind == Kind::Word)
        })
    }

    pub(super) fn path(&mut self, is_member: bool) -> Result<Path<'a>> {
        let mut qualifiers = Vec::new();
        if self.is("::") {
            let name = Name { text: "", at: self.advance().at };
            qualifiers.push(Segment { name, arguments: None });
        }
        loop {
            let is_qualified = is_member || !qualifiers.is_empty();
            let is_marked = is_qualified && self.eat("template");
            let name = if self.is("operator") { self.operator_name()? } else { self.name()? };
            let has_arguments = self.is("<")
                && (is_marked || self.meaning(name.text, is_qualified).is_template)
                && (!is_member
                    || self.scan_angles(self.next).is_some_and(|end| self.token(end).text == "("));
            let arguments = has_arguments.then(|| self.template_arguments()).transpose()?;
            let last = Segment { name, arguments };
            if !self.eat("::") {
                return Ok(Path { qualifiers: self.unit.list(&qualifiers), last });
            }
            qualifiers.push(last);
        }
    }

    fn operator_name(&mut self) -> Result<Name<'a>> {
        let at = self.advance().at;
        let (text, length) = match (self.ahead(0), self.ahead(1)) {
            ("(", ")") => ("()", 2),
            ("[", "]") => ("[]", 2),
            (sign, _) if Binary::of(sign).is_some() || Unary::of(sign).is_some() => (sign, 1),
            (other, _) => fail!(self, "the operator '{other}' cannot be overloaded"),
        };
        self.next += length;
        Ok(Name { text, at })
    }

    pub(super) fn template_arguments(&mut self) -> Result<&'a [Argument<'a>]> {
        self.angled(|this| this.nested(Self::template_argument))
    }

    /// Items between angle brackets.
    pub(super) fn angled<T: Copy>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<&'a [T]> {
        self.expect("<")?;
        let (outer, mut items) = (std::mem::replace(&mut self.in_angles, true), Vec::new());
        while !self.peek().text.starts_with('>') {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected("',' or '>'"));
            }
            items.push(item(self)?);
        }
        self.in_angles = outer;
        if !self.eat(">") {
            let closing = &mut self.tokens[self.next];
            closing.text = &closing.text[1..];
        }
        Ok(self.unit.list(&items))
    }

    pub(super) fn template_argument(&mut self) -> Result<Argument<'a>> {
        let is_type = self.starts_type(self.next)
            || self.scan_path(self.next).is_some_and(|(end, meaning)| match self.token(end).text {
                "," | ">" | ">>" | ")" => true,
                next => next == "[" && meaning.is_type,
            });
        Ok(match is_type {
            true => Argument::Type(self.type_with_dimensions()?),
            false => Argument::Value(self.conditional()?),
        })
    }

    pub(super) fn type_with_dimensions(&mut self) -> Result<TypeName<'a>> {
        let ty = self.type_name()?;
        Ok(TypeName { dimensions: self.dimensions()?, ..ty })
    }

    pub(super) fn dimensions(&mut self) -> Result<Dimensions<'a>> {
        let mut dimensions = Vec::new();
        while self.eat("[") {
            dimensions.push((!self.is("]")).then(|| self.enclosed()).transpose()?);
            self.expect("]")?;
        }
        Ok(self.unit.list(&dimensions))
    }

    pub(super) fn type_name(&mut self) -> Result<TypeName<'a>> {
        let mut modifiers = Modifiers::empty();
        modifiers.set(Modifiers::ROW_MAJOR_DEFAULT, self.peek().flags.contains(Flags::ROW_MAJOR));
        while let Some(modifier) = self.modifier(self.next) {
            modifiers |= modifier;
            self.advance();
        }
        let at = self.peek().at;
        let base = match self.ahead(0) {
            "struct" | "class" | "interface" => self.structure()?,
            "enum" => self.enumeration()?,
            "decltype" | "__decltype" => {
                self.advance();
                self.expect("(")?;
                let (expression, writes) = self.watched(Self::enclosed)?;
                self.expect(")")?;
                Base::Of(self.unit.keep(expression), writes)
            }
            _ if self.eat("auto") => Base::Auto,
            word if modifiers.contains(Modifiers::UNSIGNED)
                && !self.meaning(word, false).is_type =>
            {
                Base::Path(Path::plain(Name { text: "int", at }))
            }
            word if word == "::" || self.is_name(self.next) => Base::Path(self.path(false)?),
            _ => return Err(self.expected("a type")),
        };
        while let Some(modifier) = Modifiers::reserved(self.peek().text) {
            modifiers |= modifier;
            self.advance();
        }
        Ok(TypeName { at, modifiers, base, dimensions: &[] })
    }

    fn structure(&mut self) -> Result<Base<'a>> {
        self.advance();
        // Attributes of a struct say only which stages may read its members.
        self.attributes()?;
        let mut path = Path::plain(Name { text: "", at: self.peek().at });
        if self.is_name(self.next) {
            let old = self.meaning(self.peek().text, false);
            self.declare(self.peek().text, Meaning { is_type: true, ..old });
            path = self.path(false)?;
            if !matches!(self.peek().text, "{" | ":" | ";") {
                return Ok(Base::Path(path));
            }
        }
        let mut bases = Vec::new();
        while self.eat(if bases.is_empty() { ":" } else { "," }) {
            self.eat("public");
            bases.push(self.path(false)?);
        }
        let bases = self.unit.list(&bases);
        let members = (!self.is(";")).then(|| self.scoped(|this| this.braced(Self::declaration)));
        Ok(Base::Struct(self.unit.keep(Struct { path, bases, members: members.transpose()? })))
    }

    fn enumeration(&mut self) -> Result<Base<'a>> {
        self.advance();
        let (is_scoped, name) = (self.eat("class") || self.eat("struct"), self.optional_name());
        self.declare(name.text, Meaning::TYPE);
        let underlying = self.eat(":").then(|| self.nested(Self::type_name)).transpose()?;
        if !self.eat("{") {
            return Ok(Base::Path(Path::plain(name)));
        }
        let values = self.separated("}", |this| {
            Ok((this.name()?, this.eat("=").then(|| this.conditional()).transpose()?))
        })?;
        Ok(Base::Enum(self.unit.keep(Enum { name, is_scoped, underlying, values })))
    }
}
