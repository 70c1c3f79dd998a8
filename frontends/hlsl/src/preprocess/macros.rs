//! Defining and expanding macros.
//!
//! An expansion is put back in front of the input, followed by a mark. Until that mark is read the
//! macro is active, and its name is not expanded again.

use super::{Preprocessor, conditions::QUERIES, print::spell};
use crate::{
    limits,
    text::{Flags, Kind, Lexer, Result, Token, fail},
};

const VARIADIC: &str = "__VA_ARGS__";
const COMPUTED: [&str; 3] = ["__LINE__", "__FILE__", "__COUNTER__"];

#[derive(Clone, Copy)]
pub struct Macro<'a> {
    parameters: Option<&'a [&'a str]>,
    body: &'a [Token<'a>],
    is_active: bool,
}

fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl<'a> Preprocessor<'a> {
    pub(super) fn is_defined(&self, name: &str) -> bool {
        self.macros.contains_key(name) || COMPUTED.contains(&name) || QUERIES.contains(&name)
    }

    pub(super) fn define(&mut self, tokens: &[Token<'a>]) -> Result {
        let mut rest_name = None;
        let (name, mut body, mut parameters) = (self.macro_name(tokens)?, &tokens[1..], None);
        if body.first().is_some_and(|it| it.text == "(" && !it.flags.contains(Flags::AFTER_SPACE)) {
            let Some(end) = body.iter().position(|it| it.text == ")") else {
                fail!(self, "the parameters of '{name}' have no ')'")
            };
            let names = body[1..end].split(|it| it.text == ",").filter(|_| end > 1);
            let names = names.map(|tokens| match tokens {
                [dots] if dots.text == "..." => Ok(VARIADIC),
                [word, dots] if dots.text == "..." => {
                    rest_name = Some(word.text);
                    Ok(VARIADIC)
                }
                [word] if word.kind == Kind::Word => Ok(word.text),
                _ => fail!(self, "a parameter of '{name}' is not a name"),
            });
            parameters = Some(self.unit.list(&names.collect::<Result<Vec<_>>>()?));
            body = &body[end + 1..];
        }
        if [body.first(), body.last()].into_iter().flatten().any(|it| it.text == "##") {
            fail!(self, "'##' needs a token on each side");
        }
        let body = self.unit.arena.alloc_slice_copy(body);
        body.iter_mut().filter(|it| Some(it.text) == rest_name).for_each(|it| it.text = VARIADIC);
        self.macros.insert(name, Macro { parameters, body, is_active: false });
        Ok(())
    }

    fn set_active(&mut self, name: &str, is_active: bool) {
        if let Some(definition) = self.macros.get_mut(name) {
            definition.is_active = is_active;
        }
    }

    pub(super) fn unexpanded(&mut self) -> Result<Token<'a>> {
        loop {
            match self.pending.pop() {
                Some(mark) if mark.kind == Kind::MacroEnd => self.set_active(mark.text, false),
                Some(token) => return Ok(token),
                None => return self.read(),
            }
        }
    }

    pub(super) fn expanded(&mut self) -> Result<Token<'a>> {
        loop {
            let token = self.unexpanded()?;
            if token.kind != Kind::Word || token.flags.contains(Flags::INERT) {
                return Ok(token);
            }
            let Some(&definition) = self.macros.get(token.text) else {
                return Ok(self.computed(token));
            };
            if definition.is_active {
                return Ok(Token { flags: token.flags | Flags::INERT, ..token });
            }
            let mut arguments = Vec::new();
            if let Some(parameters) = definition.parameters {
                let next = self.unexpanded()?;
                if next.text != "(" {
                    self.pending.push(next);
                    return Ok(token);
                }
                arguments = self.arguments(token, parameters)?;
            }
            let expansion = self.substitute(token, definition, &arguments)?;
            self.pending.push(Token { kind: Kind::MacroEnd, ..token });
            self.pending.extend(expansion.into_iter().rev());
            self.set_active(token.text, true);
        }
    }

    /// The value of `__LINE__` and its kin. Any other word stands for itself.
    fn computed(&mut self, word: Token<'a>) -> Token<'a> {
        let (kind, text) = match COMPUTED.iter().position(|&name| name == word.text) {
            None => return word,
            Some(0) => (Kind::Number, self.unit.locate(word.at).1.to_string()),
            Some(1) => (Kind::Text, quote(self.unit.locate(word.at).0)),
            Some(_) => {
                self.counter += 1;
                (Kind::Number, (self.counter - 1).to_string())
            }
        };
        Token { kind, text: self.unit.arena.alloc_str(&text), ..word }
    }

    /// Makes `tokens` the next input, with an end after them.
    pub(super) fn push_isolated(&mut self, tokens: &[Token<'a>]) {
        self.pending.push(Token::new(Kind::End, "", self.at));
        self.pending.extend(tokens.iter().rev());
    }

    pub(super) fn expand_all(&mut self, tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            fail!(self, "macro arguments nest more than {} deep", limits::NESTING);
        }
        self.spend(tokens.len())?;
        self.push_isolated(tokens);
        let expanded = std::iter::repeat_with(|| self.expanded())
            .take_while(|token| !token.is_ok_and(|it| it.kind == Kind::End))
            .collect();
        self.depth -= 1;
        expanded
    }

    fn spend(&mut self, tokens: usize) -> Result {
        self.expanded_tokens += tokens;
        if self.expanded_tokens > limits::EXPANDED_TOKENS {
            fail!(self, "macros expand to more than {} tokens", limits::EXPANDED_TOKENS);
        }
        Ok(())
    }

    /// What stands in the parentheses after `_Pragma` or the like.
    pub(super) fn operand(&mut self, name: Token<'a>) -> Result<Vec<Token<'a>>> {
        self.at = name.at;
        if self.unexpanded()?.text != "(" {
            fail!(self, "expected '(' after '{}'", name.text);
        }
        Ok(self.arguments(name, &[VARIADIC])?.concat())
    }

    fn arguments(&mut self, name: Token<'a>, parameters: &[&str]) -> Result<Vec<Vec<Token<'a>>>> {
        let is_variadic = parameters.last() == Some(&VARIADIC);
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        loop {
            let mut token = self.unexpanded()?;
            self.at = name.at;
            match token.text {
                "" => fail!(self, "the arguments of '{}' have no ')'", name.text),
                ")" if depth == 0 => break,
                "," if depth == 0 && !(is_variadic && arguments.len() + 1 == parameters.len()) => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                word if self.macros.get(word).is_some_and(|it| it.is_active) => {
                    token.flags |= Flags::INERT
                }
                _ => {}
            }
            current.push(token);
        }
        if !(parameters.is_empty() && arguments.is_empty() && current.is_empty()) {
            arguments.push(current);
        }
        if is_variadic && arguments.len() + 1 == parameters.len() {
            arguments.push(Vec::new());
        }
        if arguments.len() != parameters.len() {
            let (wanted, given) = (parameters.len(), arguments.len());
            fail!(self, "the macro '{}' takes {wanted} arguments, not {given}", name.text);
        }
        Ok(arguments)
    }

    fn substitute(
        &mut self,
        name: Token<'a>,
        Macro { parameters, body, .. }: Macro<'a>,
        arguments: &[Vec<Token<'a>>],
    ) -> Result<Vec<Token<'a>>> {
        let parameter = |token: &Token| parameters?.iter().position(|&it| it == token.text);
        let mut expanded = vec![None; arguments.len()];
        let (mut out, mut rest) = (Vec::<Token>::with_capacity(body.len()), body.iter().peekable());
        // Where the operand before a `##` starts in `out`.
        let mut pasting = None;
        while let Some(token) = rest.next() {
            self.at = name.at;
            let start = out.len();
            let quoted = rest.next_if(|next| token.text == "#" && parameter(next).is_some());
            let is_pasted = rest.next_if(|next| next.text == "##").is_some();
            match (quoted.and_then(parameter), parameter(token)) {
                (Some(index), _) => {
                    let text = self.unit.arena.alloc_str(&quote(&spell(&arguments[index])));
                    self.spend(text.len())?;
                    out.push(Token::new(Kind::Text, text, name.at));
                }
                (_, Some(index)) if is_pasted || pasting.is_some() => out.extend(&arguments[index]),
                (_, Some(index)) => match &mut expanded[index] {
                    Some(known) => out.extend(&*known),
                    slot => out.extend(&*slot.insert(self.expand_all(&arguments[index])?)),
                },
                _ => out.push(Token { at: name.at, ..*token }),
            }
            self.spend(1 + out.len() - start)?;
            if let Some(first) = out.get_mut(start) {
                let model = if start == 0 { &name } else { token };
                first.flags.set(Flags::AFTER_SPACE, model.flags.contains(Flags::AFTER_SPACE));
            }
            if pasting.is_some_and(|left| left < start) {
                self.paste(&mut out, start, token.text == VARIADIC)?;
            }
            pasting = is_pasted.then(|| pasting.unwrap_or(start));
        }
        Ok(out)
    }

    /// Joins the tokens on both sides of `seam`. As in GCC, `, ## __VA_ARGS__` only drops the comma
    /// if there are no arguments.
    fn paste(&mut self, out: &mut Vec<Token<'a>>, seam: usize, is_variadic: bool) -> Result {
        let left = out[seam - 1];
        match out.get(seam) {
            None if is_variadic && left.text == "," => _ = out.pop(),
            Some(right) if !(is_variadic && left.text == ",") => {
                let text = self.unit.arena.alloc_str(&[left.text, right.text].concat());
                self.spend(text.len())?;
                let flags = left.flags - Flags::INERT;
                let joined = Lexer::tokens(text, left.at).map(|token| Token { flags, ..token });
                out.splice(seam - 1..=seam, joined);
            }
            _ => {}
        }
        Ok(())
    }
}
