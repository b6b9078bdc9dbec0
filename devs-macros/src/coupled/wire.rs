//! One wire statement.

use super::adapters::Adapters;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::fmt;
use syn::Expr;

pub struct Wire {
    pub from: End,
    pub to: End,
    /// These two are as in [`Adapters`].
    pub filter: Option<Expr>,
    pub map: Option<Expr>,
    pub arrow: TokenStream,
    pub two_way: bool,
    /// It sits inside a block or under an attribute, so it may be made any number of times.
    pub conditional: bool,
}

/// `child[member].port[index]`
pub struct End {
    /// A child, or `self`.
    pub owner: Ident,
    pub member: Option<Index>,
    pub dot: Span,
    pub port: Ident,
    pub index: Option<Index>,
}

pub struct Index {
    pub brackets: Group,
    /// `None` for `[_]` and for an address.
    pub value: Option<Expr>,
    /// The `k` of `[@k]`.
    pub address: Option<Ident>,
}

impl Wire {
    /// Whether it passes every message on as it is.
    pub fn is_plain(&self) -> bool {
        self.filter.is_none() && self.map.is_none()
    }

    /// Whether the statement alone says what it connects.
    pub fn is_fixed(&self) -> bool {
        let indices = [&self.from, &self.to].into_iter().flat_map(|end| [&end.member, &end.index]);
        !self.conditional && indices.flatten().all(|index| index.value.is_none())
    }
}

impl End {
    /// Parses one side of the arrow. Only a sending end may have adapters.
    pub fn parse(tokens: &[TokenTree], beside: &TokenStream) -> syn::Result<(Self, Adapters)> {
        let malformed = || {
            let message = "each end of a wire is `child.port` or `self.port`";
            match tokens.is_empty() {
                true => syn::Error::new_spanned(beside, message),
                false => syn::Error::new_spanned(quote!(#(#tokens)*), message),
            }
        };
        let mut rest = tokens;
        let (owner, member) = indexed_name(&mut rest)?.ok_or_else(malformed)?;
        let Some(TokenTree::Punct(dot)) = rest.split_off_first() else { return Err(malformed()) };
        let (port, index) = indexed_name(&mut rest)?.ok_or_else(malformed)?;
        // A keyword would break the glue, where the compiler's error would make no sense.
        syn::parse2::<Ident>(port.to_token_stream())?;
        let adapters = Adapters::parse(rest)?.ok_or_else(malformed)?;
        Ok((Self { owner, member, dot: dot.span(), port, index }, adapters))
    }

    pub fn is_own(&self) -> bool {
        self.owner == "self"
    }

    pub fn is_every_member(&self) -> bool {
        self.member
            .as_ref()
            .is_some_and(|member| member.value.is_none() && member.address.is_none())
    }

    /// Whether both name the same port of the same field, whatever their indices.
    pub fn same_port(&self, other: &Self) -> bool {
        // A population's own `add` is not that of its members.
        self.owner == other.owner
            && self.port == other.port
            && self.member.is_some() == other.member.is_some()
    }
}

impl Index {
    fn parse(brackets: &Group) -> syn::Result<Self> {
        let mut tokens = brackets.stream().into_iter();
        let (value, address) = match tokens.next() {
            Some(TokenTree::Punct(mark)) if mark.as_char() == '@' => {
                let message = "an address is `@` and a name, as in `[@k]`";
                let name = syn::parse2(tokens.collect());
                (None, Some(name.map_err(|_| syn::Error::new(brackets.span(), message))?))
            }
            _ => (
                Some(sole_argument(brackets)?).filter(|value| !matches!(value, Expr::Infer(_))),
                None,
            ),
        };
        Ok(Self { brackets: brackets.clone(), value, address })
    }
}

fn indexed_name(tokens: &mut &[TokenTree]) -> syn::Result<Option<(Ident, Option<Index>)>> {
    let Some(TokenTree::Ident(name)) = tokens.split_off_first() else { return Ok(None) };
    let index = match tokens.first() {
        Some(TokenTree::Group(brackets)) if brackets.delimiter() == Delimiter::Bracket => {
            tokens.split_off_first();
            Some(Index::parse(brackets)?)
        }
        _ => None,
    };
    Ok(Some((name.clone(), index)))
}

pub(super) fn sole_argument(group: &Group) -> syn::Result<Expr> {
    let parse = syn::punctuated::Punctuated::<Expr, syn::Token![,]>::parse_terminated;
    let mut arguments = syn::parse::Parser::parse2(parse, group.stream())?.into_iter();
    match (arguments.next(), arguments.next()) {
        (Some(argument), None) => Ok(argument),
        _ => Err(syn::Error::new(group.span(), "expected one expression here")),
    }
}

impl ToTokens for End {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { owner, member, port, index, .. } = self;
        let [member, index] =
            [member, index].map(|index| index.as_ref().map(|index| &index.brackets));
        tokens.extend(quote!(#owner #member . #port #index));
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [member, index] = [&self.member, &self.index].map(|index| {
            index
                .as_ref()
                .map(|index| format!("[{}]", index.brackets.stream()).replace("@ ", "@"))
                .unwrap_or_default()
        });
        write!(f, "{}{member}.{}{index}", self.owner, self.port)
    }
}

impl fmt::Display for Wire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let filter = if self.filter.is_some() { ".filter(...)" } else { "" };
        let map = if self.map.is_some() { ".map(...)" } else { "" };
        write!(
            f,
            "{}{filter}{map} {} {}",
            self.from,
            if self.two_way { "<->" } else { "->" },
            self.to
        )
    }
}
