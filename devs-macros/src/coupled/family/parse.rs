//! The enum or the trait of a `coupled!`.

use super::{Family, Variant};
use crate::attributes::{conditions, take_role};
use crate::diagnostics::Errors;
use crate::ports::Port;
use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;
use syn::{Attribute, Error, Fields, Token, Type};

pub(super) fn family(input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<Family> {
    let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
    let is_enum = input.peek(Token![enum]);
    input.parse::<TokenTree>()?;
    let (name, generics) = (input.parse()?, input.parse()?);
    let (ports, variants) = Default::default();
    let mut family = Family { attributes, visibility, is_enum, name, generics, ports, variants };
    family.generics.where_clause = input.parse()?;

    let body;
    syn::braced!(body in input);
    while !body.is_empty() {
        let attempt = body.fork();
        let result = family.parse_entry(&attempt, errors);
        match errors.keep(result) {
            Some(()) => body.advance_to(&attempt),
            None => skip_entry(&body)?,
        }
    }
    if is_enum && family.variants.is_empty() && !errors.any() {
        errors.at(&family.name, "an enum of models needs a variant, as in `Queue(Server<Job>)`");
    }
    if let Some(extra) = input.parse::<TokenStream>()?.into_iter().next() {
        let item = if is_enum { "an enum" } else { "a trait" };
        errors.at(extra, format!("nothing can follow {item} in its `coupled!`; its ports are matched by name, without wires"));
    }
    Ok(family)
}

/// Skips past a comma that is outside angle brackets.
fn skip_entry(input: ParseStream<'_>) -> syn::Result<()> {
    let mut depth = 0_usize;
    while !input.is_empty() {
        if let TokenTree::Punct(punct) = input.parse()? {
            match punct.as_char() {
                '<' => depth += 1,
                '>' => depth = depth.saturating_sub(1),
                ',' if depth == 0 => break,
                _ => {}
            }
        }
    }
    Ok(())
}

impl Family {
    /// A port or a variant.
    fn parse_entry(&mut self, input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<()> {
        let mut attributes = input.call(Attribute::parse_outer)?;
        if let Some(condition) = conditions(&attributes).first() {
            errors.at(
                condition,
                "`#[cfg]` cannot go on a port or a variant here; put it on the whole `coupled!`",
            );
            attributes.retain(|attribute| !attribute.path().is_ident("cfg"));
        }
        let role = take_role(&mut attributes, errors).filter(Port::is_role);
        let ahead = input.fork();
        let name: Ident = ahead.parse().map_err(|error| self.expected_entry(error.span()))?;
        let ports = self.ports.iter().map(|port| &port.name);
        let is_new =
            errors.is_new(&name, ports.chain(self.variants.iter().map(|variant| &variant.name)));
        match role {
            Some(role) => {
                input.advance_to(&ahead);
                input.parse::<Token![:]>()?;
                let ty: Type = input.parse()?;
                let port = Port::new(&role, attributes, name.clone(), &ty, errors);
                if port.required && !self.is_enum {
                    errors.at(
                        role.attribute,
                        "a trait cannot make a port `required`; each model says that for itself",
                    );
                }
                self.ports.extend(is_new.then_some(port));
            }
            None if self.is_enum && !ahead.peek(Token![:]) => {
                let model = match input.parse::<syn::Variant>()? {
                    syn::Variant {
                        fields: Fields::Unnamed(fields), discriminant: None, ..
                    } if fields.unnamed.len() == 1 => fields.unnamed[0].ty.clone(),
                    _ => {
                        return Err(Error::new(
                            name.span(),
                            format!("a variant holds one model, as in `{name}(Model)`"),
                        ));
                    }
                };
                self.variants.extend(is_new.then(|| Variant {
                    attributes,
                    name: name.clone(),
                    model,
                }));
            }
            None => return Err(self.expected_entry(name.span())),
        }
        if input.parse::<Option<Token![,]>>()?.is_none() && !input.is_empty() {
            errors.at(&name, format!("expected `,` after the declaration of `{name}`"));
            input.parse::<Option<Token![;]>>()?;
        }
        Ok(())
    }

    fn expected_entry(&self, span: proc_macro2::Span) -> Error {
        let message = match self.is_enum {
            true => {
                "an enum of models has only ports, such as `#[input] jobs: Job`, and variants, such as `Queue(Server<Job>)`"
            }
            false => "a trait in `coupled!` has only ports, such as `#[input] jobs: Job`",
        };
        Error::new(span, message)
    }
}
