//! The two ways to say "any of several models": an enum of models, and a trait of ports.

mod interface;
mod parse;
mod variants;

use crate::diagnostics::Errors;
use crate::names::Runtime;
use crate::ports::Port;
use proc_macro2::{Ident, TokenStream};
use syn::parse::ParseStream;
use syn::{Attribute, Generics, Token, Type, Visibility};

struct Family {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    is_enum: bool,
    name: Ident,
    generics: Generics,
    ports: Vec<Port>,
    variants: Vec<Variant>,
}

struct Variant {
    attributes: Vec<Attribute>,
    name: Ident,
    model: Type,
}

/// Whether the input of a `coupled!` is an enum or a trait.
pub(super) fn is_next(input: ParseStream<'_>) -> bool {
    let ahead = input.fork();
    ahead.call(Attribute::parse_outer).is_ok()
        && ahead.parse::<Visibility>().is_ok()
        && (ahead.peek(Token![enum]) || ahead.peek(Token![trait]))
}

pub(super) fn expand(input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<TokenStream> {
    let (family, runtime) = (parse::family(input, errors)?, Runtime::find());
    Ok(match family.is_enum {
        true => variants::expand(&family, errors.any(), &runtime),
        false => interface::expand(&family, &runtime),
    })
}
