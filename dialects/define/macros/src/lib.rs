//! The declaration macros of `shale-define`, which re-exports and tests them.

mod data;
mod input;
mod op;

use proc_macro::TokenStream;

fn expand(
    tokens: TokenStream,
    each: impl Fn(&input::Declaration) -> syn::Result<proc_macro2::TokenStream>,
) -> TokenStream {
    let expanded =
        syn::parse::<input::Declarations>(tokens).and_then(|all| all.0.iter().map(each).collect());
    expanded.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Declares ops. Each gets a typed view, a builder, syntax, a verifier and a reference entry.
///
/// ```text
/// op! {
///     /// Reads through a pointer.
///     pub struct Load = "demo.load" {
///         operands { pointer: Ptr }
///         attributes { volatile: bool }
///         results { value: Type = pointer.pointee() }
///         traits { READS }
///         syntax "$volatile $pointer `:` type($pointer)"
///     }
///
///     fn effects(self) -> Option<Traits> {
///         self.volatile().then_some(Traits::WRITES)
///     }
/// }
/// ```
///
/// - `operands` and `results` are `name: Constraint`, `name: Maybe<Constraint>` or
///   `name: Many<Constraint>`. `= expression` derives the type from the attributes and the earlier
///   fields, which stand there for their types; `?` on a `Result<_, String>` refuses the op. The
///   builder leaves out a derived result, and the syntax may leave out any derived type.
/// - `attributes` are `name: T` for any `Param`, in which `'c` is the context's lifetime.
/// - `regions { body }`, and `successors { target, others: Many }`.
/// - `syntax` must have a place for each operand, region and successor.
/// - Functions that follow become methods. MLIR calls those named `verify`, `verify_regions`,
///   `verify_symbols`, `fold` and `effects`, which are as in `Behavior`.
///
/// The view has a getter for each field, `field_type()` for each operand and result, and
/// `build(builder, operands.., attributes.., result types.., successors..)`.
#[proc_macro]
pub fn op(tokens: TokenStream) -> TokenStream {
    expand(tokens, op::expand)
}

/// Declares types, with a `parameters` and a `syntax` section. Each gets a view, which is also a
/// constraint, a getter for each parameter and `new(context, parameters..)`.
///
/// Functions that follow become methods, except for two that take the parameters by name:
/// `fn verify() -> Result<(), String>` checks a parsed type, and `fn alias() -> Option<String>`.
#[proc_macro]
pub fn data_type(tokens: TokenStream) -> TokenStream {
    expand(tokens, |declaration| data::expand(declaration, true))
}

/// Declares attributes, as [`data_type!`] does types. Inside another declaration's syntax they are
/// written without their `#dialect.name`.
#[proc_macro]
pub fn attribute(tokens: TokenStream) -> TokenStream {
    expand(tokens, |declaration| data::expand(declaration, false))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(sections: &str) -> input::Declaration {
        syn::parse_str(&format!("struct A = \"demo.a\" {{ {sections} }}")).expect("it parses")
    }

    #[test]
    fn an_op_that_would_lose_a_part_is_refused() {
        for (sections, message) in [
            ("operands { a: Type } operands { b: Type }", "this section is given twice"),
            ("attributes { a: u32 = 4 }", "only an operand or a result takes `=`"),
            ("successors { a: Many, b }", "only the last successor can be Many"),
            (r#"operands { a: Type } syntax "$ab""#, "the syntax names $ab, which is not a field"),
            (r#"operands { a: Type } syntax "`:` type($a)""#, "the syntax leaves out $a"),
            (r#"regions { body } syntax "`do`""#, "the syntax leaves out $body"),
        ] {
            assert_eq!(op::expand(&parse(sections)).expect_err(sections).to_string(), message);
        }
    }

    #[test]
    fn a_type_that_would_lose_a_parameter_is_refused() {
        let declaration = parse(r#"parameters { a: u32, b: u32 } syntax "`<` $a `>`""#);
        let error = data::expand(&declaration, true).expect_err("b has no place");
        assert_eq!(error.to_string(), "the syntax leaves out $b");
    }
}
