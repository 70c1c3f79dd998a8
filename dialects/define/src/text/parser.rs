//! MLIR's parser, as a dialect's hooks see it.

use std::{ffi::c_char, marker::PhantomData, ops::Deref};

use crate::{
    Attribute, Block, Context, Edge, List, Location, OpParts, Symbol, Type, Value,
    ffi::{self, call},
};

/// The error has been reported already.
#[derive(Debug)]
pub struct ParseFailed(());

pub type Parsed<T> = Result<T, ParseFailed>;

fn reported<T>(parsed: Option<T>) -> Parsed<T> {
    parsed.ok_or(ParseFailed(()))
}

/// A place in the text, for an error that is found later.
#[derive(Clone, Copy)]
pub struct Mark<'c>(*const c_char, PhantomData<&'c ()>);

/// Reads the syntax of a type, an attribute or an op.
pub struct Parser<'c> {
    raw: *mut ffi::ShaleParser,
    context: Context<'c>,
}

impl<'c> Parser<'c> {
    pub(crate) fn new(raw: *mut ffi::ShaleParser) -> Self {
        Self { raw, context: Context::wrap(call!(shaleParserContext(raw))) }
    }

    pub fn context(&self) -> Context<'c> {
        self.context
    }

    pub fn mark(&self) -> Mark<'c> {
        Mark(call!(shaleParserPosition(self.raw)), PhantomData)
    }

    /// The first byte of the next token, or 0 at the end.
    pub fn peek(&self) -> u8 {
        // SAFETY: the mark is inside the source buffer, which ends in a NUL.
        unsafe { *self.mark().0.cast() }
    }

    /// The next token if it is a word or a number, and else nothing. It is not taken.
    pub fn peek_word(&self) -> &'c str {
        let start = self.mark().0.cast::<u8>();
        let in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"_.$".contains(&byte);
        // SAFETY: the scan stops at the source buffer's final NUL at the latest, and passes only ASCII.
        unsafe {
            let sign = usize::from(*start == b'-');
            let length = sign + (sign..).take_while(|&at| in_word(*start.add(at))).count();
            str::from_utf8_unchecked(std::slice::from_raw_parts(start, length))
        }
    }

    /// Whether the next token is the first on its line.
    pub fn at_line_start(&self) -> bool {
        let start = self.mark().0.cast::<u8>();
        // SAFETY: a hook runs after the name of what it parses, so the scan stops there at the latest.
        let mut before = (1..).map(|back| unsafe { *start.sub(back) });
        before.find(|byte| !b" \t\r".contains(byte)) == Some(b'\n')
    }

    pub fn fail<T>(&self, message: impl AsRef<str>) -> Parsed<T> {
        self.fail_at(self.mark(), message)
    }

    pub fn fail_at<T>(&self, mark: Mark<'c>, message: impl AsRef<str>) -> Parsed<T> {
        call!(shaleParserError(self.raw, mark.0, ffi::text(message.as_ref())));
        Err(ParseFailed(()))
    }

    /// Takes `token`, which is a keyword or punctuation, if it comes next.
    pub fn eat(&self, token: &str) -> bool {
        match token.bytes().next() {
            Some(first) if first != self.peek() => false,
            Some(first) if first.is_ascii_alphabetic() || first == b'_' => {
                call!(shaleParseOptionalKeyword(self.raw, ffi::text(token), std::ptr::null_mut()))
            }
            Some(first) => call!(shaleParseOptionalPunctuation(self.raw, first as c_char)),
            None => true,
        }
    }

    pub fn expect(&self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { self.fail(format!("expected '{token}'")) }
    }

    pub fn optional_keyword(&self) -> Option<&'c str> {
        let mut found = ffi::text("");
        let present = call!(shaleParseOptionalKeyword(self.raw, ffi::text(""), &mut found));
        // SAFETY: the keyword is in the source buffer, which outlives the hook that `'c` stands for.
        present.then(|| str::from_utf8(unsafe { ffi::bytes(found) }).unwrap_or_default())
    }

    pub fn keyword(&self) -> Parsed<&'c str> {
        self.optional_keyword().map_or_else(|| self.fail("expected a keyword"), Ok)
    }

    /// A quoted string, as a string attribute.
    pub fn string(&self) -> Parsed<Attribute<'c>> {
        Attribute::maybe(call!(shaleParseOptionalString(self.raw)))
            .map_or_else(|| self.fail("expected a string"), Ok)
    }

    /// A keyword or a quoted string, as a string attribute.
    pub fn name(&self) -> Parsed<Attribute<'c>> {
        self.optional_keyword()
            .map_or_else(|| self.string(), |word| Ok(Attribute::string(self.context, word)))
    }

    /// `@name`, as a string attribute.
    pub fn symbol_name(&self) -> Parsed<Attribute<'c>> {
        Attribute::maybe(call!(shaleParseOptionalSymbol(self.raw)))
            .map_or_else(|| self.fail("expected a symbol, such as @name"), Ok)
    }

    pub fn symbol(&self) -> Parsed<Symbol<'c>> {
        Ok(Symbol::new(self.context, self.symbol_name()?.as_bytes().unwrap_or_default()))
    }

    pub fn integer<T: TryFrom<i128>>(&self) -> Parsed<T> {
        let (mark, mut magnitude, mut negative) = (self.mark(), 0, false);
        reported(call!(shaleParseInteger(self.raw, &mut magnitude, &mut negative)).then_some(()))?;
        let value = if negative { -i128::from(magnitude) } else { i128::from(magnitude) };
        T::try_from(value).or_else(|_| self.fail_at(mark, format!("{value} is out of range")))
    }

    pub fn ty(&self) -> Parsed<Type<'c>> {
        reported(Type::maybe(call!(shaleParseType(self.raw))))
    }

    /// Any attribute. If `ty` is given, a number takes no `: type` after it.
    pub fn attribute(&self, ty: Option<Type<'c>>) -> Parsed<Attribute<'c>> {
        reported(Attribute::maybe(call!(shaleParseAttribute(self.raw, Type::raw_or_null(ty)))))
    }

    /// Items with commas between them. There are none if a bracket closes next.
    pub fn list<T>(&self, mut item: impl FnMut() -> Parsed<T>) -> Parsed<List<T>> {
        let mut items = List::new();
        while if items.is_empty() { !b")]>}".contains(&self.peek()) } else { self.eat(",") } {
            items.push(item()?);
        }
        Ok(items)
    }

    /// A [`Self::list`] between two tokens.
    pub fn delimited<T>(
        &self,
        open: &str,
        close: &str,
        item: impl FnMut() -> Parsed<T>,
    ) -> Parsed<List<T>> {
        self.expect(open)?;
        let items = self.list(item)?;
        self.expect(close).map(|()| items)
    }
}

/// A `%name` whose type is not known yet.
#[derive(Clone, Copy)]
pub struct Operand<'c>(ffi::ShaleOperand, PhantomData<&'c ()>);

/// A `%name: type` that will be an argument of a region.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Argument<'c>(ffi::ShaleArgument, PhantomData<&'c ()>);

impl<'c> Argument<'c> {
    pub fn ty(&self) -> Type<'c> {
        Type::wrap(self.0.type_)
    }

    /// The name without its `%`.
    pub fn name(&self) -> &'c [u8] {
        // SAFETY: the name is in the source buffer, which outlives the hook that `'c` stands for.
        unsafe { &ffi::bytes(self.0.name.name)[1..] }
    }
}

/// Reads an op, from after its name, into `parts`.
pub struct OpParser<'c> {
    parser: Parser<'c>,
    op: *mut ffi::ShaleParsedOp,
    pub parts: OpParts<'c>,
}

impl<'c> Deref for OpParser<'c> {
    type Target = Parser<'c>;

    fn deref(&self) -> &Parser<'c> {
        &self.parser
    }
}

impl<'c> OpParser<'c> {
    pub(crate) fn new(parser: *mut ffi::ShaleParser, op: *mut ffi::ShaleParsedOp) -> Self {
        Self { parser: Parser::new(parser), op, parts: OpParts::default() }
    }

    pub(crate) fn finish(&self) {
        call!(shaleParsedOpFill(self.op, &self.parts.raw()));
    }

    /// What the text calls the op's first result, without the `%`, if it binds one.
    pub fn result_name(&self) -> Option<&'c [u8]> {
        let bound = call!(shaleParserResultCount(self.raw)) > 0;
        // SAFETY: the name is in the source buffer, which outlives the hook that `'c` stands for.
        bound.then(|| unsafe { ffi::bytes(ffi::shaleParserResultName(self.raw, 0)) })
    }

    pub fn operand(&self) -> Parsed<Operand<'c>> {
        let mut operand = no_operand();
        reported(
            call!(shaleParseOperand(self.raw, &mut operand))
                .then_some(Operand(operand, PhantomData)),
        )
    }

    /// The value that `operand` names, which need not be defined yet.
    pub fn resolve(&self, operand: Operand<'c>, ty: Type<'c>) -> Parsed<Value<'c>> {
        reported(Value::maybe(call!(shaleResolveOperand(self.raw, &operand.0, ty.raw()))))
    }

    pub fn successor(&self) -> Parsed<Block<'c>> {
        reported(Block::maybe(call!(shaleParseSuccessor(self.raw))))
    }

    /// `^block`, or `^block(%a, %b : A, B)`.
    pub fn edge(&self) -> Parsed<Edge<'c>> {
        let block = self.successor()?;
        if !self.eat("(") {
            return Ok(block.into());
        }
        let operands = self.list(|| self.operand())?;
        let types = self.delimited(":", ")", || self.ty())?;
        if operands.len() != types.len() {
            return self.fail(format!("expected {} types, one for each value", operands.len()));
        }
        let arguments =
            operands.into_iter().zip(types).map(|(operand, ty)| self.resolve(operand, ty));
        Ok(Edge { block, arguments: arguments.collect::<Parsed<_>>()? })
    }

    pub fn argument(&self) -> Parsed<Argument<'c>> {
        let mut argument = ffi::ShaleArgument {
            name: no_operand(),
            type_: Type::raw_or_null(None),
            location: Location::raw_or_null(None),
        };
        reported(
            call!(shaleParseArgument(self.raw, &mut argument))
                .then_some(Argument(argument, PhantomData)),
        )
    }

    /// Adds the op's next region from `{ ... }`. It has at least one block.
    pub fn region(&self, arguments: &[Argument<'c>]) -> Parsed<()> {
        reported(
            call!(shaleParseRegion(self.raw, self.op, ffi::slice(arguments), true)).then_some(()),
        )
    }

    /// Adds the op's next region, without blocks.
    pub fn empty_region(&self) {
        call!(shaleParseRegion(self.raw, self.op, ffi::slice::<Argument>(&[]), false));
    }

    /// Adds the attributes of `{name = value, ...}`, if that comes next.
    pub fn dictionary(&mut self) -> Parsed<()> {
        if self.peek() == b'{' {
            let entries = self.attribute(None)?.as_dictionary().unwrap_or_default();
            self.parts.attributes.extend(entries);
        }
        Ok(())
    }
}

fn no_operand() -> ffi::ShaleOperand {
    ffi::ShaleOperand { position: std::ptr::null(), name: ffi::text(""), number: 0 }
}
