//! The grammar that all declarations share.

use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{
    Attribute, Error, Expr, Ident, ImplItemFn, LitStr, Result, Token, Type, Visibility, braced,
    parse::{Parse, ParseStream},
    spanned::Spanned,
};

/// `/// docs`, `name`, `: Type` and `= derived`, of which only the name is required.
pub struct Field {
    pub docs: String,
    pub name: Ident,
    pub ty: Option<Type>,
    pub derived: Option<Expr>,
}

pub struct Declaration {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub view: Ident,
    pub name: LitStr,
    sections: Vec<(Ident, Vec<Field>)>,
    pub syntax: String,
    pub methods: Vec<ImplItemFn>,
}

pub struct Declarations(pub Vec<Declaration>);

pub fn docs(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(line), .. }) => Some(line.value()),
        _ => None,
    };
    let lines = attributes.iter().filter(|it| it.path().is_ident("doc")).filter_map(line);
    lines.map(|line| line.trim_prefix(' ').to_owned()).collect::<Vec<_>>().join("\n")
}

impl Parse for Field {
    fn parse(input: ParseStream) -> Result<Self> {
        Ok(Self {
            docs: docs(&input.call(Attribute::parse_outer)?),
            name: input.parse()?,
            ty: input.parse::<Option<Token![:]>>()?.map(|_| input.parse()).transpose()?,
            derived: input.parse::<Option<Token![=]>>()?.map(|_| input.parse()).transpose()?,
        })
    }
}

impl Parse for Declaration {
    fn parse(input: ParseStream) -> Result<Self> {
        let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
        let (_, view, _, name) = (
            input.parse::<Token![struct]>()?,
            input.parse()?,
            input.parse::<Token![=]>()?,
            input.parse()?,
        );
        let (body, mut sections, mut syntax, mut methods);
        (sections, syntax, methods) = (Vec::new(), String::new(), Vec::new());
        braced!(body in input);
        while !body.is_empty() {
            let section: Ident = body.parse()?;
            if section == "syntax" {
                syntax = body
                    .parse::<LitStr>()?
                    .value()
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ");
            } else {
                let fields;
                braced!(fields in body);
                sections.push((
                    section,
                    fields.parse_terminated(Field::parse, Token![,])?.into_iter().collect(),
                ));
            }
        }
        while !input.is_empty() && !starts_declaration(&input.fork()) {
            methods.push(input.parse()?);
        }
        Ok(Self { attributes, visibility, view, name, sections, syntax, methods })
    }
}

pub fn refuse<T>(at: &impl Spanned, message: impl Display) -> Result<T> {
    Err(Error::new(at.span(), message))
}

fn leading_name(text: &str) -> &str {
    text.split(|it: char| it != '_' && !it.is_alphanumeric()).next().unwrap_or(text)
}

fn starts_declaration(input: ParseStream) -> bool {
    input.call(Attribute::parse_outer).is_ok()
        && input.parse::<Visibility>().is_ok()
        && input.peek(Token![struct])
}

impl Parse for Declarations {
    fn parse(input: ParseStream) -> Result<Self> {
        std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse()))
            .collect::<Result<_>>()
            .map(Self)
    }
}

impl Declaration {
    /// The fields of each named section. Any other section is an error, and so is a `$name` in the
    /// syntax that is not a field.
    pub fn sections<const N: usize>(&self, names: [&str; N]) -> Result<[&[Field]; N]> {
        for (index, (section, fields)) in self.sections.iter().enumerate() {
            if !names.iter().any(|name| section == name) {
                return refuse(section, format!("expected syntax or one of: {}", names.join(", ")));
            } else if self.sections[..index].iter().any(|(earlier, _)| earlier == section) {
                return refuse(section, "this section is given twice");
            }
            let has_types = section == "operands" || section == "results";
            if let Some(field) = fields.iter().find(|it| it.derived.is_some() && !has_types) {
                return refuse(&field.name, "only an operand or a result takes `=`");
            }
        }
        let fields = || self.sections.iter().flat_map(|(_, fields)| fields);
        if let Some(name) = self.named_in_syntax().find(|name| !fields().any(|it| it.name == name))
        {
            return refuse(&self.name, format!("the syntax names ${name}, which is not a field"));
        }
        Ok(names.map(|name| {
            self.sections
                .iter()
                .find(|(section, _)| section == name)
                .map_or(&[][..], |(_, fields)| fields)
        }))
    }

    fn named_in_syntax(&self) -> impl Iterator<Item = &str> {
        self.syntax.split('$').skip(1).map(leading_name)
    }

    /// Fails unless the syntax has a place for each of `fields`, without which text would lose it. A
    /// view of a stock op has no syntax.
    pub fn require_in_syntax(&self, fields: &[Field]) -> Result<()> {
        let syntax = self.syntax.replace("type($", "");
        let is_shown =
            |it: &Field| syntax.split('$').skip(1).any(|after| it.name == leading_name(after));
        match fields.iter().find(|it| !syntax.is_empty() && !is_shown(it)) {
            Some(Field { name, .. }) => refuse(name, format!("the syntax leaves out ${name}")),
            None => Ok(()),
        }
    }

    pub fn method(&self, name: &str) -> Option<&ImplItemFn> {
        self.methods.iter().find(|method| method.sig.ident == name)
    }
}

impl Field {
    pub fn ty(&self) -> Result<&Type> {
        self.ty.as_ref().ok_or_else(|| Error::new(self.name.span(), "this field needs a type"))
    }

    /// The `ParamDef` of an attribute or a parameter.
    pub fn param_definition(&self) -> Result<TokenStream> {
        let (name, docs, ty) = (self.name.to_string(), &self.docs, self.ty()?);
        Ok(quote! {{
            use ::shale_define::{Attribute, Param, Parsed, Parser, Printer};
            fn is_flag<'c>(_: &'c ()) -> bool {
                <#ty as Param<'c>>::IS_FLAG
            }
            fn summary<'c>(_: &'c ()) -> String {
                <#ty as Param<'c>>::summary()
            }
            fn parse<'c>(parser: &Parser<'c>) -> Parsed<Option<Attribute<'c>>> {
                Ok(<#ty as Param<'c>>::parse(parser)?.to_attribute(parser.context()))
            }
            fn print<'c>(attribute: Option<Attribute<'c>>, printer: &Printer) {
                <#ty as Param<'c>>::from_attribute(attribute).inspect(|value| value.print(printer));
            }
            ::shale_define::ParamDef { name: #name, docs: #docs, is_flag: is_flag(&()), summary: || summary(&()), parse, print }
        }})
    }
}
