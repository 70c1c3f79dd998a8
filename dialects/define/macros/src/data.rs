//! Expands the declaration of a type or an attribute.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Result;

use crate::input::{Declaration, Field, docs};

pub fn expand(declaration: &Declaration, is_type: bool) -> Result<TokenStream> {
    let Declaration { attributes, visibility, view, name, syntax, methods, .. } = declaration;
    let [parameters] = declaration.sections(["parameters"])?;
    declaration.require_in_syntax(parameters)?;
    let names: Vec<_> = parameters.iter().map(|it| &it.name).collect();
    let types = parameters.iter().map(Field::ty).collect::<Result<Vec<_>>>()?;
    let definitions = parameters.iter().map(Field::param_definition).collect::<Result<Vec<_>>>()?;
    let (field_docs, indices): (Vec<_>, Vec<_>) =
        parameters.iter().map(|it| &it.docs).zip(0_usize..).unzip();
    let docs = docs(attributes);

    let hook = |name: &str, output: TokenStream, default: TokenStream| {
        let body = declaration
            .method(name)
            .map_or(default, |syn::ImplItemFn { block, .. }| quote!(#block));
        quote! {{
            #[allow(unused_variables, unused_braces, clippy::extra_unused_lifetimes)]
            fn hook<'c>(parameters: &::shale_define::Parameters<'c>) -> #output {
                #(let #names: #types = ::shale_define::Param::from_attribute(parameters[#indices]).expect("a valid parameter");)*
                #body
            }
            hook
        }}
    };
    let verify = hook("verify", quote!(::std::result::Result<(), String>), quote!(Ok(())));
    let alias = hook("alias", quote!(Option<String>), quote!(None));
    let methods =
        methods.iter().filter(|method| method.sig.ident != "verify" && method.sig.ident != "alias");
    let (handle, make, conversions) = match is_type {
        true => (quote!(Type), quote!(ty), type_conversions(declaration)),
        false => (quote!(Attribute), quote!(attribute), attribute_conversions(declaration)),
    };

    Ok(quote! {
        ::shale_define::view!(#(#attributes)* #visibility #view(#handle));

        impl<'c> #view<'c> {
            pub fn definition() -> &'static ::shale_define::DataDef {
                static DEFINITION: ::std::sync::LazyLock<::shale_define::DataDef> = ::std::sync::LazyLock::new(|| {
                    let schema = ::shale_define::DataSchema {
                        docs: #docs,
                        parameters: vec![#(#definitions),*],
                        syntax: #syntax,
                        format: Default::default(),
                        verify: #verify,
                        alias: #alias,
                    };
                    ::shale_define::DataDef { name: #name, behavior: Box::new(schema) }
                });
                &DEFINITION
            }

            #[allow(clippy::too_many_arguments)]
            pub fn new(context: ::shale_define::Context<'c>, #(#names: #types),*) -> Self {
                Self(Self::definition().#make(context, &[#(::shale_define::Param::to_attribute(&#names, context)),*]))
            }

            fn wrap(inner: ::shale_define::#handle<'c>) -> Option<Self> {
                ::std::ptr::eq(inner.declared()?.0, Self::definition()).then_some(Self(inner))
            }

            #[allow(dead_code)]
            fn parameters(self) -> &'c ::shale_define::Parameters<'c> {
                self.0.declared().map_or(&[], |(_, parameters)| parameters)
            }

            #(
                #[doc = #field_docs]
                pub fn #names(self) -> #types {
                    ::shale_define::Param::from_attribute(self.parameters()[#indices]).expect("a valid parameter")
                }
            )*

            #(#methods)*
        }

        #conversions
    })
}

fn type_conversions(Declaration { view, name, syntax, .. }: &Declaration) -> TokenStream {
    let summary = format!("a `!{}`", name.value());
    let only = syntax.is_empty().then(|| {
        quote! {
            fn only(context: ::shale_define::Context<'c>) -> Option<::shale_define::Type<'c>> {
                Some(Self::new(context).0)
            }
        }
    });
    quote! {
        impl<'c> ::shale_define::TypeView<'c> for #view<'c> {
            const SUMMARY: &'static str = #summary;

            fn of(ty: ::shale_define::Type<'c>) -> Option<Self> {
                Self::wrap(ty)
            }

            #only
        }
    }
}

fn attribute_conversions(Declaration { view, name, .. }: &Declaration) -> TokenStream {
    let summary = format!("a `#{}`", name.value());
    quote! {
        ::shale_define::param! {
            #view<'c>, #summary,
            store(value, _) value.0,
            load(attribute) Self::wrap(attribute),
            parse(parser) Ok(Self(Self::definition().attribute(parser.context(), &Self::definition().parse(parser)?))),
            print(printer) Self::definition().behavior.print(value.parameters(), printer),
        }
    }
}
