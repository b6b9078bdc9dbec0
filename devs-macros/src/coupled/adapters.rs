//! The `filter` and the `map` that can follow a wire's sending port.

use super::wire::sole_argument;
use proc_macro2::{Delimiter, TokenTree};
use syn::{Error, Expr};

/// Each keeps its parentheses, whose one span covers it all.
#[derive(Default)]
pub struct Adapters {
    pub filter: Option<Expr>,
    pub map: Option<Expr>,
}

impl Adapters {
    /// Parses what follows a port. Gives `None` if that is not even a field or a method.
    pub fn parse(mut tokens: &[TokenTree]) -> syn::Result<Option<Self>> {
        let mut adapters = Self::default();
        while let [TokenTree::Punct(_), TokenTree::Ident(name), rest @ ..] = tokens {
            let (arguments, rest) = match rest {
                [TokenTree::Group(group), rest @ ..]
                    if group.delimiter() == Delimiter::Parenthesis =>
                {
                    (group, rest)
                }
                _ => {
                    let message = "a wire cannot reach inside a child; forward this port through the child's own";
                    return Err(Error::new(name.span(), message));
                }
            };
            let place = match &mut adapters {
                Self { filter: filter @ None, map: None } if name == "filter" => filter,
                Self { map: map @ None, .. } if name == "map" => map,
                _ => {
                    let message =
                        "only one `.filter(...)` and then one `.map(...)` can follow the port";
                    return Err(Error::new(name.span(), message));
                }
            };
            let (paren_token, expr) =
                (syn::token::Paren(arguments.span()), Box::new(sole_argument(arguments)?));
            *place = Some(Expr::Paren(syn::ExprParen { attrs: Vec::new(), paren_token, expr }));
            tokens = rest;
        }
        Ok(tokens.is_empty().then_some(adapters))
    }

    /// The first that there is, with its name.
    pub fn first(&self) -> Option<(&'static str, &Expr)> {
        let filter = self.filter.as_ref().map(|filter| ("filter", filter));
        filter.or(self.map.as_ref().map(|map| ("map", map)))
    }
}
