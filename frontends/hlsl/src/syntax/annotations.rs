//! Attributes before a declaration, and what follows its name after a colon.

use super::*;

impl<'a> Parser<'a> {
    pub(super) fn attributes(&mut self) -> Result<Attributes<'a>> {
        let mut all = Vec::new();
        while self.eat("[") {
            let is_double = self.eat("[");
            all.extend(self.separated("]", Self::attribute)?);
            if is_double {
                self.expect("]")?;
            }
        }
        Ok(self.unit.list(&all))
    }

    fn attribute(&mut self) -> Result<Attribute<'a>> {
        let (mut space, mut name) = ("", self.name()?);
        if self.eat("::") {
            (space, name) = (name.text, self.name()?);
        }
        let arguments = if self.eat("(") { self.arguments()? } else { &[] };
        Ok(Attribute { space, name, arguments })
    }

    pub(super) fn annotations(&mut self) -> Result<Annotations<'a>> {
        let (mut annotations, mut registers) = (Annotations::default(), Vec::new());
        while self.eat(":") {
            match (self.peek().text, self.ahead(1)) {
                ("register", "(") => registers.push(self.register()?),
                ("packoffset", "(") => annotations.offset = Some(self.pack_offset()?),
                ("read" | "write", "(") => {
                    self.next += 2;
                    self.separated(")", Self::name)?;
                }
                (_, ";" | "," | ")" | ":" | "=" | "{" | "<") if self.is_name(self.next) => {
                    annotations.semantic = Some(self.name()?)
                }
                _ => annotations.bit_width = Some(self.unit.keep(self.conditional()?)),
            }
        }
        Ok(Annotations { registers: self.unit.list(&registers), ..annotations })
    }

    fn register(&mut self) -> Result<Register> {
        self.next += 2;
        let mut register = Register { class: ' ', number: None, space: None };
        let parts = self.separated(")", |this| {
            let name = this.name()?;
            let mut offset = Some(0);
            if this.eat("[") {
                offset = this.advance().text.parse::<u32>().ok();
                this.expect("]")?;
            }
            Ok((name, offset))
        })?;
        for &(Name { text, at }, offset) in parts {
            let (letters, digits) =
                text.split_at(text.trim_end_matches(|it| char::is_ascii_digit(&it)).len());
            let number = digits.parse::<u32>().ok().and_then(|it| it.checked_add(offset?));
            match letters.to_ascii_lowercase().as_bytes() {
                b"space" if number.is_some() => register.space = number,
                &[class @ (b'b' | b'c' | b's' | b't' | b'u')] if number.is_some() => {
                    (register.class, register.number) = (class.into(), number)
                }
                // A profile, such as `ps_5_0`.
                [_, b's'] | [_, b's', b'_', ..] if parts.len() > 1 => {}
                _ => {
                    return Err(self.unit.error(at, "expected a register, such as t0, or a space"));
                }
            }
        }
        Ok(register)
    }

    fn pack_offset(&mut self) -> Result<u32> {
        self.next += 2;
        let row = self.name()?;
        let lane = if self.eat(".") { self.name()?.text } else { "x" };
        self.expect(")")?;
        let number = row.text.strip_prefix(['c', 'C']).and_then(|it| it.parse::<u16>().ok());
        let lane = "xyzw".find(&lane[..1]).or("rgba".find(&lane[..1]));
        let offset = number.zip(lane).map(|(row, lane)| u32::from(row) * 16 + lane as u32 * 4);
        offset.ok_or_else(|| self.unit.error(row.at, "expected a place such as c2 or c2.y"))
    }
}
