//! Carrying a model's generic parameters into its glue.

use crate::names::Runtime;
use crate::ports::ungrouped;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericParam, Generics, Type, parse_quote};

fn name_of(parameter: &GenericParam) -> &Ident {
    match parameter {
        GenericParam::Type(parameter) => &parameter.ident,
        GenericParam::Lifetime(parameter) => &parameter.lifetime.ident,
        GenericParam::Const(parameter) => &parameter.ident,
    }
}

fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == *name,
        TokenTree::Group(group) => mentions(group.stream(), name),
        _ => false,
    })
}

pub fn is_generic(ty: &Type, generics: &Generics) -> bool {
    generics.params.iter().any(|parameter| mentions(ty.to_token_stream(), name_of(parameter)))
}

/// Whether `ty` is a type parameter or one of its associated types, so that only bounds describe it.
pub fn is_parameter(ty: &Type, generics: &Generics) -> bool {
    let Type::Path(ty) = ungrouped(ty) else { return false };
    match (&ty.qself, ty.path.segments.first()) {
        (Some(qself), _) => is_parameter(&qself.ty, generics),
        (None, first) => first.is_some_and(|first| {
            generics.type_params().any(|parameter| parameter.ident == first.ident)
        }),
    }
}

/// Adds `ty: bound` for each generic type. A concrete one is checked where it is used, and so is
/// one with lifetimes alone: two bounds that differ only in a lifetime are ambiguous.
pub fn bounded<'a>(
    generics: &Generics,
    types: impl IntoIterator<Item = &'a Type>,
    bound: &TokenStream,
) -> Generics {
    let mut bounded = generics.clone();
    let parameters =
        generics.params.iter().filter(|parameter| !matches!(parameter, GenericParam::Lifetime(_)));
    let needs_bound = |ty: &&Type| {
        parameters.clone().any(|parameter| mentions(ty.to_token_stream(), name_of(parameter)))
    };
    for ty in types.into_iter().filter(needs_bound) {
        bounded.make_where_clause().predicates.push(parse_quote!(#ty: #bound));
    }
    bounded
}

/// A `PhantomData` for the parameters that `used` does not mention, if there are any.
pub fn marker(generics: &Generics, used: &TokenStream) -> Option<TokenStream> {
    let unused =
        generics.params.iter().filter(|parameter| !mentions(used.clone(), name_of(parameter)));
    let uses: Vec<_> = unused
        .filter_map(|parameter| match parameter {
            GenericParam::Type(syn::TypeParam { ident, .. }) => Some(quote!(*const #ident)),
            GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }) => {
                Some(quote!(&#lifetime ()))
            }
            GenericParam::Const(_) => None,
        })
        .collect();
    (!uses.is_empty()).then(|| quote!(::core::marker::PhantomData<fn() -> (#(#uses,)*)>))
}

/// Spells out `Self`, for a type that moves into another item.
pub fn without_self(ty: &Type, model: &Ident, generics: &Generics) -> Type {
    fn replace(tokens: TokenStream, model: &TokenStream) -> TokenStream {
        let replace_one = |token| match token {
            TokenTree::Ident(ident) if ident == "Self" => model.clone(),
            TokenTree::Group(group) => {
                let mut replaced = Group::new(group.delimiter(), replace(group.stream(), model));
                replaced.set_span(group.span());
                replaced.into_token_stream()
            }
            token => token.into(),
        };
        tokens.into_iter().map(replace_one).collect()
    }
    let (_, arguments, _) = generics.split_for_impl();
    Type::Verbatim(replace(ty.to_token_stream(), &quote!(#model #arguments)))
}

/// `ty` itself if it passes the runtime's `check`. If not, that is the only error: the compiler
/// treats the type as unknown and is silent about its uses. A generic type cannot be checked so.
pub fn checked(ty: &Type, check: &str, generics: &Generics, runtime: &Runtime) -> TokenStream {
    match is_generic(ty, generics) {
        true => ty.to_token_stream(),
        false => provided(ty, ty, check, runtime),
    }
}

/// `ty`, provided that `subject` passes `check`; see [`checked`].
pub fn provided(
    ty: impl ToTokens,
    subject: &impl ToTokens,
    check: &str,
    runtime: &Runtime,
) -> TokenStream {
    let span = subject.span();
    let (runtime, check) = (runtime.at(span), Ident::new(check, span));
    quote_spanned!(span=> #runtime::Checked<#ty, { <#subject as #runtime::#check<#subject>>::PROOF }>)
}
