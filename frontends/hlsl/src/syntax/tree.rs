//! The syntax tree. It lives in an arena, and no name in it is resolved.

use super::{Binary, Modifiers, Unary};
use crate::text::{At, Literal};

#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub at: At,
}

/// A name, and its template arguments if it has angle brackets.
#[derive(Clone, Copy)]
pub struct Segment<'a> {
    pub name: Name<'a>,
    pub arguments: Option<&'a [Argument<'a>]>,
}

/// `a::b<c>::d`. If it starts with `::`, its first qualifier has an empty name.
#[derive(Clone, Copy)]
pub struct Path<'a> {
    pub qualifiers: &'a [Segment<'a>],
    pub last: Segment<'a>,
}

impl<'a> Path<'a> {
    pub fn plain(name: Name<'a>) -> Self {
        Self { qualifiers: &[], last: Segment { name, arguments: None } }
    }

    pub fn name(&self) -> Name<'a> {
        self.last.name
    }

    pub fn as_word(&self) -> Option<&'a str> {
        (self.qualifiers.is_empty() && self.last.arguments.is_none()).then_some(self.last.name.text)
    }
}

/// A template argument. A bare path is a `Type` whatever it turns out to name.
#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Type(TypeName<'a>),
    Value(Expression<'a>),
}

/// The lengths of an array, outermost first.
pub type Dimensions<'a> = &'a [Option<Expression<'a>>];

#[derive(Clone, Copy)]
pub struct TypeName<'a> {
    pub at: At,
    pub modifiers: Modifiers,
    pub base: Base<'a>,
    pub dimensions: Dimensions<'a>,
}

#[derive(Clone, Copy)]
pub enum Base<'a> {
    Path(Path<'a>),
    Struct(&'a Struct<'a>),
    Enum(&'a Enum<'a>),
    /// `decltype`.
    Of(&'a Expression<'a>, Writes<'a>),
    Auto,
}

#[derive(Clone, Copy)]
pub struct Struct<'a> {
    /// Its name is empty if it has none.
    pub path: Path<'a>,
    pub bases: &'a [Path<'a>],
    pub members: Option<&'a [Declaration<'a>]>,
}

#[derive(Clone, Copy)]
pub struct Enum<'a> {
    pub name: Name<'a>,
    pub is_scoped: bool,
    pub underlying: Option<TypeName<'a>>,
    pub values: &'a [(Name<'a>, Option<Expression<'a>>)],
}

/// The names of all variables that a piece of code might assign to. Only these can have different
/// values where its paths meet, so SSA form is built without a second look at the code.
pub type Writes<'a> = &'a [&'a str];

#[derive(Clone, Copy)]
pub struct Expression<'a> {
    pub at: At,
    pub form: Form<'a>,
}

#[derive(Clone, Copy)]
pub enum Form<'a> {
    Literal(Literal),
    Text(&'a str),
    Path(&'a Path<'a>),
    This,
    Unary(Unary, &'a Expression<'a>),
    /// `++` or `--`, as `Add` or `Subtract`.
    Step {
        operator: Binary,
        target: &'a Expression<'a>,
        is_postfix: bool,
    },
    /// Binary operators that apply from left to right. As a list, a long sum needs no recursion.
    Chain(&'a Expression<'a>, &'a [Link<'a>]),
    Assign(Option<Binary>, &'a [Expression<'a>; 2]),
    Conditional {
        condition: &'a Expression<'a>,
        arms: &'a [Expression<'a>; 2],
        writes: Writes<'a>,
    },
    Sequence(&'a [Expression<'a>]),
    Cast(&'a TypeName<'a>, &'a Expression<'a>),
    Call(&'a Expression<'a>, &'a [Expression<'a>]),
    Member(&'a Expression<'a>, &'a Path<'a>),
    Index(&'a [Expression<'a>; 2]),
    SizeOf(&'a Argument<'a>, Writes<'a>),
    /// An initializer in braces.
    List(&'a [Expression<'a>]),
}

#[derive(Clone, Copy)]
pub struct Link<'a> {
    pub at: At,
    pub operator: Binary,
    pub operand: Expression<'a>,
    /// Only for `&&` and `||`.
    pub writes: Writes<'a>,
}

/// `[name(...)]` or `[[space::name(...)]]`.
#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    pub space: &'a str,
    pub name: Name<'a>,
    pub arguments: &'a [Expression<'a>],
}

pub type Attributes<'a> = &'a [Attribute<'a>];

/// `register(t3, space1)`. Either part may be left out.
#[derive(Clone, Copy)]
pub struct Register {
    pub class: char,
    pub number: Option<u32>,
    pub space: Option<u32>,
}

/// What follows a declared name after colons.
#[derive(Clone, Copy, Default)]
pub struct Annotations<'a> {
    pub semantic: Option<Name<'a>>,
    pub registers: &'a [Register],
    /// From `packoffset`, in bytes.
    pub offset: Option<u32>,
    pub bit_width: Option<&'a Expression<'a>>,
}

#[derive(Clone, Copy)]
pub struct Declarator<'a> {
    pub path: Path<'a>,
    pub dimensions: Dimensions<'a>,
    pub annotations: Annotations<'a>,
    pub initializer: Option<Expression<'a>>,
}

/// Variables, fields or typedefs that share a type. A struct or an enum by itself has none.
#[derive(Clone, Copy)]
pub struct Variables<'a> {
    pub attributes: Attributes<'a>,
    pub ty: TypeName<'a>,
    pub declarators: &'a [Declarator<'a>],
}

#[derive(Clone, Copy)]
pub struct Parameter<'a> {
    pub attributes: Attributes<'a>,
    pub ty: TypeName<'a>,
    pub declarator: Declarator<'a>,
}

/// The name of every `operator T()`.
pub const CONVERSION: &str = "operator";

#[derive(Clone, Copy)]
pub struct Function<'a> {
    pub attributes: Attributes<'a>,
    pub result: TypeName<'a>,
    /// An operator's name is its sign, such as `+` or `()`.
    pub path: Path<'a>,
    pub parameters: &'a [Parameter<'a>],
    pub semantic: Option<Name<'a>>,
    pub body: Option<&'a [Statement<'a>]>,
}

/// A `cbuffer` or a `tbuffer`.
#[derive(Clone, Copy)]
pub struct Buffer<'a> {
    pub attributes: Attributes<'a>,
    pub is_texture: bool,
    pub name: Name<'a>,
    pub registers: &'a [Register],
    pub members: &'a [Declaration<'a>],
}

#[derive(Clone, Copy)]
pub struct TemplateParameter<'a> {
    pub name: Name<'a>,
    /// `None` for a `typename`.
    pub ty: Option<TypeName<'a>>,
    pub default: Option<Argument<'a>>,
}

#[derive(Clone, Copy)]
pub enum Declaration<'a> {
    Variables(&'a Variables<'a>),
    Function(&'a Function<'a>),
    Buffer(&'a Buffer<'a>),
    Namespace(Name<'a>, &'a [Declaration<'a>]),
    UsingNamespace(&'a Path<'a>),
    Using(&'a Path<'a>),
    Template(&'a [TemplateParameter<'a>], &'a Declaration<'a>),
    /// The arguments of a `static_assert`.
    Assertion(&'a [Expression<'a>]),
}

#[derive(Clone, Copy)]
pub struct Statement<'a> {
    pub at: At,
    pub attributes: Attributes<'a>,
    pub action: Action<'a>,
}

#[derive(Clone, Copy)]
pub enum Action<'a> {
    Declare(Declaration<'a>),
    Evaluate(&'a Expression<'a>),
    Block(&'a [Statement<'a>]),
    /// An `if` with all its `else if`s.
    If {
        arms: &'a [Arm<'a>],
        otherwise: Option<&'a Statement<'a>>,
        writes: Writes<'a>,
    },
    Loop(&'a Loop<'a>),
    Switch {
        selector: Condition<'a>,
        body: &'a [Statement<'a>],
        writes: Writes<'a>,
    },
    /// `case`, or with no value `default`.
    Label(Option<&'a Expression<'a>>),
    Break,
    Continue,
    Discard,
    Return(Option<&'a Expression<'a>>),
}

/// What an `if`, a loop or a `switch` tests.
#[derive(Clone, Copy)]
pub enum Condition<'a> {
    Value(&'a Expression<'a>),
    Declared(&'a Variables<'a>),
}

#[derive(Clone, Copy)]
pub struct Arm<'a> {
    pub condition: Condition<'a>,
    pub body: Statement<'a>,
}

/// A `for`, a `while` or a `do`.
#[derive(Clone, Copy)]
pub struct Loop<'a> {
    pub start: Option<Statement<'a>>,
    pub condition: Option<Condition<'a>>,
    pub tests_last: bool,
    pub step: Option<Expression<'a>>,
    pub body: Statement<'a>,
    pub writes: Writes<'a>,
}
