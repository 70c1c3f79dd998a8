//! Expands the declaration of an op.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Error, GenericArgument, PathArguments, Result, Type};

use crate::input::{Declaration, Field, docs, refuse};

/// An operand or a result.
struct Values<'f> {
    field: &'f Field,
    /// `Maybe` or `Many`, unless it is one value.
    arity: Option<&'f syn::Ident>,
    /// The type that implements the kit's `Field`.
    kind: TokenStream,
}

impl<'f> Values<'f> {
    fn new(field: &'f Field) -> Result<Self> {
        let ty = field.ty()?;
        if let Type::Path(path) = ty
            && let Some(last) = path.path.segments.last()
            && let PathArguments::AngleBracketed(arguments) = &last.arguments
        {
            let (arity, Some(GenericArgument::Type(inner))) = (&last.ident, arguments.args.first())
            else {
                return Err(Error::new_spanned(
                    ty,
                    "expected Maybe<Constraint> or Many<Constraint>",
                ));
            };
            return Ok(Self {
                field,
                arity: Some(arity),
                kind: quote!(::shale_define::#arity<#inner<'c>>),
            });
        }
        Ok(Self { field, arity: None, kind: quote!(#ty<'c>) })
    }

    /// The builder's parameter for this field, and that parameter as a slice.
    fn parameter(&self, item: TokenStream) -> (TokenStream, TokenStream) {
        let name = &self.field.name;
        match self.arity {
            None => (quote!(#name: #item), quote!(&[#name])),
            Some(arity) if arity == "Maybe" => {
                (quote!(#name: Option<#item>), quote!(#name.as_slice()))
            }
            Some(_) => (quote!(#name: &[#item]), quote!(#name)),
        }
    }

    fn definition(&self) -> TokenStream {
        let (name, docs, kind) = (self.field.name.to_string(), &self.field.docs, &self.kind);
        quote!(::shale_define::FieldDef::new::<#kind>(#name, #docs))
    }

    fn derivation(&self) -> TokenStream {
        let (name, kind) = (&self.field.name, &self.kind);
        let derived =
            self.field.derived.as_ref().map_or(quote!(None), |ty| quote!(Some((#ty).into())));
        quote!(let #name = signature.field::<#kind>(stringify!(#name), #derived)?;)
    }
}

/// The getters of the operands or the results, as `side` says.
fn getters(fields: &[Values], side: &str) -> TokenStream {
    let (one, all) = (format_ident!("{side}"), format_ident!("{side}_values"));
    let getter = |(index, Values { field: Field { name, docs, .. }, kind, .. }): (
        usize,
        &Values,
    )| {
        let values = match fields[..=index].iter().all(|it| it.arity.is_none()) {
            true => quote!(::std::iter::once(self.0.#one(#index))),
            false => quote!(::shale_define::Schema::of(Self::definition()).#all(self.0, #index)),
        };
        let (field, types) =
            (quote!(<#kind as ::shale_define::Field<'c>>), format_ident!("{name}_type"));
        quote! {
            #[doc = #docs]
            pub fn #name(self) -> #field::Of<::shale_define::Value<'c>> {
                #field::gather(#values).expect("the op is verified")
            }

            pub fn #types(self) -> #field::Of<#field::Constraint> {
                #field::gather(#values.map(|value| value.ty().cast().expect("the op is verified"))).expect("the op is verified")
            }
        }
    };
    fields.iter().enumerate().map(getter).collect()
}

fn other_getters(attributes: &[Field], regions: &[Field], successors: &[Field]) -> TokenStream {
    let attributes = attributes.iter().map(|Field { name, docs, ty, .. }| {
        let setter = format_ident!("set_{name}");
        quote! {
            #[doc = #docs]
            pub fn #name(self) -> #ty {
                self.0.get(stringify!(#name)).expect("the op is verified")
            }

            pub fn #setter(self, value: #ty) {
                self.0.set(stringify!(#name), value);
            }
        }
    });
    let regions = regions.iter().enumerate().map(|(index, Field { name, .. })| {
        quote!(pub fn #name(self) -> ::shale_define::Region<'c> { self.0.region(#index) })
    });
    let successors = successors.iter().enumerate().map(|(index, Field { name, ty, .. })| match ty {
        None => quote!(pub fn #name(self) -> ::shale_define::Edge<'c> { self.0.edge(#index) }),
        Some(_) => quote!(pub fn #name(self) -> Vec<::shale_define::Edge<'c>> { self.0.edges().skip(#index).collect() }),
    });
    attributes.chain(regions).chain(successors).collect()
}

fn builder(
    operands: &[Values],
    attributes: &[Field],
    results: &[Values],
    successors: &[Field],
) -> TokenStream {
    let (operands, operand_slices): (Vec<_>, Vec<_>) =
        operands.iter().map(|it| it.parameter(quote!(::shale_define::Value<'c>))).unzip();
    let result =
        |it: &Values| match (&it.field.derived, it.parameter(quote!(::shale_define::Type<'c>))) {
            (Some(_), _) => (None, quote!(None)),
            (None, (parameter, slice)) => (Some(parameter), quote!(Some(#slice))),
        };
    let (results, result_slices): (Vec<_>, Vec<_>) = results.iter().map(result).unzip();
    let results = results.iter().flatten();
    let edge = |Field { name, ty, .. }: &Field| match ty {
        None => (quote!(#name: ::shale_define::Edge<'c>), quote!(&[#name][..])),
        Some(_) => (quote!(#name: &[::shale_define::Edge<'c>]), quote!(#name)),
    };
    let (edges, edge_slices): (Vec<_>, Vec<_>) = successors.iter().map(edge).unzip();
    let (names, types): (Vec<_>, Vec<_>) = attributes.iter().map(|it| (&it.name, &it.ty)).unzip();
    // The locals get a span of their own, so that a field may have the same name.
    quote_spanned! {Span::mixed_site()=>
        #[allow(clippy::too_many_arguments, unused_mut)]
        #[track_caller]
        pub fn build(builder: &::shale_define::Builder<'c>, #(#operands,)* #(#names: #types,)* #(#results,)* #(#edges,)*) -> Self {
            let mut parts = ::shale_define::OpParts::default();
            #(parts.set_param(builder.context(), stringify!(#names), #names);)*
            let edges: &[&[::shale_define::Edge]] = &[#(#edge_slices),*];
            Self(::shale_define::Schema::build(Self::definition(), builder, parts, &[#(#operand_slices),*], &[#(#result_slices),*], &edges.concat()))
        }
    }
}

fn hooks(declaration: &Declaration) -> TokenStream {
    let view = &declaration.view;
    let hooks = [
        ("verify", false),
        ("verify_regions", false),
        ("effects", false),
        ("verify_symbols", true),
        ("fold", true),
    ];
    let present = hooks.into_iter().filter(|(name, _)| declaration.method(name).is_some()).map(
        |(name, takes_more)| {
            let (name, more) = (format_ident!("{name}"), takes_more.then(|| quote!(more)));
            quote!(#name: Some(|op, #more| #view(op).#name(#more)),)
        },
    );
    quote!(::shale_define::Hooks { #(#present)* ..Default::default() })
}

pub fn expand(declaration: &Declaration) -> Result<TokenStream> {
    let Declaration { attributes: meta, visibility, view, name, syntax, methods, .. } = declaration;
    let [operands, attributes, results, regions, successors, traits] = declaration.sections([
        "operands",
        "attributes",
        "results",
        "regions",
        "successors",
        "traits",
    ])?;
    [operands, regions, successors]
        .into_iter()
        .try_for_each(|it| declaration.require_in_syntax(it))?;
    if let Some(early) = successors.iter().rev().skip(1).find(|it| it.ty.is_some()) {
        return refuse(&early.name, "only the last successor can be Many");
    }
    let operands = operands.iter().map(Values::new).collect::<Result<Vec<_>>>()?;
    let results = results.iter().map(Values::new).collect::<Result<Vec<_>>>()?;
    if let Some(second) = results.iter().filter(|it| it.arity.is_some()).nth(1) {
        return refuse(&second.field.name, "only one result can vary in number");
    }

    let (docs, hooks) = (docs(meta), hooks(declaration));
    let (operand_definitions, result_definitions) =
        (operands.iter().map(Values::definition), results.iter().map(Values::definition));
    let attribute_definitions =
        attributes.iter().map(Field::param_definition).collect::<Result<Vec<_>>>()?;
    let (attribute_names, attribute_types): (Vec<_>, Vec<_>) =
        attributes.iter().map(|it| (&it.name, &it.ty)).unzip();
    let derivations = operands.iter().chain(&results).map(Values::derivation);
    let (region_names, traits) =
        (regions.iter().map(|it| it.name.to_string()), traits.iter().map(|it| &it.name));
    let successor_definitions = successors.iter().map(|Field { name, ty, .. }| {
        let arity = if ty.is_some() { quote!(Many) } else { quote!(One) };
        quote!((stringify!(#name), ::shale_define::Arity::#arity))
    });
    let builder = builder(&operands, attributes, &results, successors);
    let getters = [
        getters(&operands, "operand"),
        getters(&results, "result"),
        other_getters(attributes, regions, successors),
    ];

    Ok(quote! {
        ::shale_define::view!(#(#meta)* #visibility #view(Op));

        #[allow(dead_code)]
        impl<'c> #view<'c> {
            pub fn definition() -> &'static ::shale_define::OpDef {
                #[allow(unused_variables)]
                fn derive<'c>(signature: &mut ::shale_define::Signature<'_, 'c>) -> ::std::result::Result<(), String> {
                    let context = signature.context;
                    #(let #attribute_names: #attribute_types = signature.attribute(stringify!(#attribute_names))?;)*
                    #(#derivations)*
                    Ok(())
                }
                #[allow(clippy::needless_update)]
                fn define<'c>(_: &'c ()) -> ::shale_define::OpDef {
                    let schema = ::shale_define::Schema {
                        docs: #docs,
                        operands: vec![#(#operand_definitions),*],
                        results: vec![#(#result_definitions),*],
                        attributes: vec![#(#attribute_definitions),*],
                        regions: vec![#(#region_names),*],
                        successors: vec![#(#successor_definitions),*],
                        syntax: #syntax,
                        format: Default::default(),
                        derive,
                        hooks: #hooks,
                    };
                    schema.into_definition(#name, ::shale_define::Traits::empty() #(| ::shale_define::Traits::#traits)*)
                }
                static DEFINITION: ::std::sync::LazyLock<::shale_define::OpDef> = ::std::sync::LazyLock::new(|| define(&()));
                &DEFINITION
            }

            #builder
            #(#getters)*
        }

        impl<'c> #view<'c> {
            #(#methods)*
        }

        impl<'c> ::shale_define::OpView<'c> for #view<'c> {
            fn definition() -> &'static ::shale_define::OpDef {
                Self::definition()
            }

            fn of(op: ::shale_define::Op<'c>) -> Option<Self> {
                op.is_named(#name).then_some(Self(op))
            }
        }

        impl ::shale_define::Located for #view<'_> {
            fn position(&self) -> Option<::shale_define::Position> {
                self.0.position()
            }

            fn error(&self, message: impl Into<String>) -> ::shale_define::Diagnostic {
                self.0.error(message)
            }
        }
    })
}
