//! A recursive-descent parser.
//!
//! As in C++, `(a) - b` and `a < b > (c)` depend on what `a` is. The parser keeps just enough of
//! each declared name to tell, and never backtracks.

mod annotations;
mod declarations;
mod expressions;
mod statements;
mod tree;
mod types;
mod words;

use rustc_hash::FxHashMap;
pub use tree::*;
pub use words::{Binary, Modifiers, Unary};

use crate::{
    limits,
    text::{At, Kind, Reported, Result, Token, Unit, fail},
    types as builtin,
};

#[derive(Clone, Copy, Default)]
struct Meaning {
    is_type: bool,
    is_template: bool,
}

impl Meaning {
    const VALUE: Self = Self { is_type: false, is_template: false };
    const TYPE: Self = Self { is_type: true, is_template: false };
}

struct Parser<'a> {
    unit: &'a Unit<'a>,
    /// The last one is the end.
    tokens: Vec<Token<'a>>,
    next: usize,
    /// The types and templates in scope, and the values that hide one.
    meanings: FxHashMap<&'a str, Meaning>,
    /// What to restore as scopes end.
    hidden: Vec<(&'a str, Option<Meaning>)>,
    /// The types and templates of all scopes, for qualified names.
    members: FxHashMap<&'a str, Meaning>,
    /// The next name to be declared is a template's.
    in_template_head: bool,
    /// A `>` ends a template argument, and does not compare.
    in_angles: bool,
    writes: Vec<&'a str>,
    depth: u32,
}

pub fn declarations<'a>(unit: &'a Unit<'a>, tokens: Vec<Token<'a>>) -> &'a [Declaration<'a>] {
    let (mut parser, mut all) = (Parser::new(unit, tokens), Vec::new());
    while parser.peek().kind != Kind::End && !unit.has_given_up() {
        all.extend(parser.items(Parser::declaration));
        if parser.is("}") {
            parser.error("this '}' closes nothing".into());
            parser.advance();
        }
    }
    unit.list(&all)
}

/// One expression that takes all of `tokens`, which end at `end`.
pub fn expression<'a>(
    unit: &'a Unit<'a>,
    mut tokens: Vec<Token<'a>>,
    end: At,
) -> Result<&'a Expression<'a>> {
    tokens.push(Token::new(Kind::End, "", end));
    let mut parser = Parser::new(unit, tokens);
    let expression = parser.expression()?;
    match parser.peek().kind {
        Kind::End => Ok(unit.keep(expression)),
        _ => Err(parser.expected("an operator")),
    }
}

impl<'a> Parser<'a> {
    fn new(unit: &'a Unit<'a>, tokens: Vec<Token<'a>>) -> Self {
        let (meanings, hidden, members, writes) = Default::default();
        let (next, in_template_head, in_angles, depth) = Default::default();
        Self {
            unit,
            tokens,
            next,
            meanings,
            hidden,
            members,
            in_template_head,
            in_angles,
            writes,
            depth,
        }
    }

    fn token(&self, index: usize) -> &Token<'a> {
        &self.tokens[index.min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.next]
    }

    fn ahead(&self, distance: usize) -> &'a str {
        self.token(self.next + distance).text
    }

    fn advance(&mut self) -> Token<'a> {
        let token = *self.peek();
        self.next += usize::from(token.kind != Kind::End);
        token
    }

    #[inline]
    fn is(&self, text: &str) -> bool {
        self.peek().text == text
    }

    #[inline]
    fn eat(&mut self, text: &str) -> bool {
        let found = self.is(text);
        self.next += usize::from(found);
        found
    }

    #[inline]
    fn expect(&mut self, text: &str) -> Result {
        if self.eat(text) { Ok(()) } else { Err(self.missing(text)) }
    }

    /// A closing sign is missed where the token before it ends.
    fn missing(&self, text: &str) -> Reported {
        let (last, next) = (self.token(self.next.saturating_sub(1)), self.peek());
        let end = At(last.at.0 + last.text.len() as u32);
        match text == ";" && next.kind != Kind::Stray && end <= next.at {
            true => self.unit.error(end, "expected ';'"),
            false => self.expected(&format!("'{text}'")),
        }
    }

    fn error(&self, message: String) -> Reported {
        self.unit.error(self.peek().at, message)
    }

    fn expected(&self, what: &str) -> Reported {
        let Token { text, kind, .. } = *self.peek();
        self.error(match (kind, text.chars().next()) {
            (_, None) => format!("expected {what}, but the input ends"),
            (Kind::Stray, Some('/')) => "this comment never ends".into(),
            (Kind::Stray, Some('"' | '\'')) => "this quote is not closed on its line".into(),
            (Kind::Stray, Some('\u{a0}')) => "this is a no-break space; use a plain one".into(),
            (Kind::Stray, Some('\0' | '\u{fffd}')) => {
                "this is not UTF-8 text, nor UTF-16 with a byte-order mark".into()
            }
            (Kind::Stray, Some(other)) => {
                format!("the character {other:?} (U+{:04X}) cannot be used here", other as u32)
            }
            _ => format!("expected {what}, not '{text:.40}'"),
        })
    }

    fn is_name(&self, index: usize) -> bool {
        let token = self.token(index);
        token.kind == Kind::Word && !words::is_keyword(token.text)
    }

    fn name(&mut self) -> Result<Name<'a>> {
        if !self.is_name(self.next) {
            return Err(self.expected("a name"));
        }
        let Token { text, at, .. } = self.advance();
        Ok(Name { text, at })
    }

    /// A name, which is empty if there is none.
    fn optional_name(&mut self) -> Name<'a> {
        let at = self.peek().at;
        Name { text: if self.is_name(self.next) { self.advance().text } else { "" }, at }
    }

    fn meaning(&self, name: &str, is_qualified: bool) -> Meaning {
        let known = if is_qualified { &self.members } else { &self.meanings }.get(name).copied();
        known.unwrap_or_else(|| Meaning {
            is_type: builtin::is_type_name(name),
            is_template: builtin::is_template_name(name),
        })
    }

    fn declare(&mut self, name: &'a str, mut meaning: Meaning) {
        let old = self.meaning(name, false);
        meaning.is_template |= std::mem::take(&mut self.in_template_head);
        let is_special = |it: Meaning| it.is_type || it.is_template;
        if is_special(meaning) {
            let member = self.members.entry(name).or_default();
            member.is_type |= meaning.is_type;
            member.is_template |= meaning.is_template;
        }
        if is_special(meaning) || is_special(old) {
            self.hidden.push((name, self.meanings.insert(name, meaning)));
        }
    }

    /// Forgets what `parse` declares.
    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let (start, parsed) = (self.hidden.len(), parse(self));
        for (name, old) in self.hidden.drain(start..).rev() {
            match old {
                Some(old) => self.meanings.insert(name, old),
                None => self.meanings.remove(name),
            };
        }
        parsed
    }

    fn deepen(&mut self) -> Result {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message = format!("this nests more than {} deep", limits::NESTING);
            return Err(self.unit.give_up(self.peek().at, message));
        }
        Ok(())
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        let parsed = self.deepen().and_then(|()| parse(self));
        self.depth = depth;
        parsed
    }

    /// Also gives the variables that the parsed code may assign to.
    fn watched<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Writes<'a>)> {
        let (start, parsed) = (self.writes.len(), parse(self)?);
        let mut writes = self.writes.split_off(start);
        writes.sort_unstable();
        writes.dedup();
        self.writes.extend(&writes);
        Ok((parsed, self.unit.list(&writes)))
    }

    /// Items between commas, up to and with `close`.
    fn separated<T: Copy>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<&'a [T]> {
        let mut items = shale_define::List::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.is(close) && !self.eat(",") {
                return Err(self.expected(&format!("',' or '{close}'")));
            } else if close != "}" && self.is(close) && self.token(self.next - 1).text == "," {
                fail!(self, "expected more after the ','");
            }
        }
        Ok(self.unit.list(&items))
    }

    /// Declarations or statements up to a `}`. One that is wrong is skipped.
    fn items<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Vec<T> {
        let mut items = Vec::new();
        while !self.is("}") && self.peek().kind != Kind::End && !self.unit.has_given_up() {
            let start = self.next;
            if !self.eat(";") {
                items.extend(self.nested(item).inspect_err(|_| self.recover(start)));
            }
        }
        items
    }

    fn braced<T: Copy>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<&'a [T]> {
        self.expect("{")?;
        let items = self.items(item);
        self.expect("}")?;
        Ok(self.unit.list(&items))
    }

    /// Skips to the end of the item that begins at `start`.
    fn recover(&mut self, start: usize) {
        let (failed, mut braces) = (std::mem::replace(&mut self.next, start), 0);
        (self.in_angles, self.in_template_head) = (false, false);
        while self.peek().kind != Kind::End && !(braces == 0 && self.is("}")) {
            let text = self.advance().text;
            braces += i32::from(text == "{") - i32::from(text == "}");
            if braces == 0 && self.next >= failed && matches!(text, ";" | "}") && !self.is("else") {
                return;
            }
        }
    }
}
