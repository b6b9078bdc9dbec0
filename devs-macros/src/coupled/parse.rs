//! The struct of a `coupled!`.

use super::wire_block::WireBlock;
use super::{Child, Model, Shape};
use crate::attributes::{conditions, take_role};
use crate::diagnostics::Errors;
use crate::ports::{Port, ungrouped};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{
    Attribute, Expr, GenericArgument, PatType, PathArguments, Token, Type, Visibility, token,
};

pub(super) fn model(input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<Model> {
    let attributes = input.call(Attribute::parse_outer)?;
    let visibility = input.parse()?;
    input.parse::<Token![struct]>()?;
    let mut model = Model {
        attributes,
        visibility,
        name: input.parse()?,
        generics: input.parse()?,
        parameters: Vec::new(),
        ports: Vec::new(),
        children: Vec::new(),
        lets: Vec::new(),
        block: WireBlock::default(),
        lost_a_field: false,
    };
    if input.peek(token::Paren) {
        let parameters;
        syn::parenthesized!(parameters in input);
        model.parameters.extend(Punctuated::<PatType, Token![,]>::parse_terminated(&parameters)?);
    }
    model.generics.where_clause = input.parse()?;

    let body;
    syn::braced!(body in input);
    while !body.is_empty() {
        let attempt = body.fork();
        let result = model.parse_entry(&attempt, errors);
        if errors.keep(result).is_some() {
            body.advance_to(&attempt);
        } else {
            model.lost_a_field = true;
            skip_to_next_field(&body)?;
        }
    }
    model.block = wire_block(input.parse()?, errors);
    model.find_populations(errors);
    Ok(model)
}

fn wire_block(tokens: TokenStream, errors: &mut Errors) -> WireBlock {
    let mut tokens = tokens.into_iter();
    let Some(keyword) = tokens.next() else { return WireBlock::default() };
    match (keyword.to_string() == "wires", tokens.next()) {
        (true, Some(TokenTree::Group(block))) if block.delimiter() == Delimiter::Brace => {
            if let Some(extra) = tokens.next() {
                errors.at(
                    extra,
                    "nothing can follow `wires { ... }`; give each model its own `coupled!`",
                );
            }
            WireBlock::parse(block.stream(), errors)
        }
        _ => {
            errors.at(keyword, "expected `wires { ... }` after the struct");
            WireBlock::default()
        }
    }
}

/// Skips past a separator that is followed by what looks like a field; others are inside a type.
fn skip_to_next_field(input: ParseStream<'_>) -> syn::Result<()> {
    while !input.is_empty() {
        let separator = input.peek(Token![,]) || input.peek(Token![;]);
        input.parse::<TokenTree>()?;
        let named = input.peek(syn::Ident) && input.peek2(Token![:]) && !input.peek2(Token![::]);
        let marked = input.peek(Token![#]) || input.peek(Token![pub]) || input.peek(Token![let]);
        if separator && (named || marked) {
            break;
        }
    }
    Ok(())
}

fn last_token(tokens: impl ToTokens) -> Option<TokenTree> {
    tokens.into_token_stream().into_iter().last()
}

impl Model {
    /// A `let`, a port or a child.
    fn parse_entry(&mut self, input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<()> {
        if input.peek(Token![let]) {
            self.lets.push((self.children.len(), input.parse()?));
            return Ok(());
        }
        let mut attributes = input.call(Attribute::parse_outer)?;
        let visibility: Visibility = input.parse()?;
        let name: Ident = input.parse()?;
        if input.parse::<Option<Token![:]>>()?.is_none() {
            let message = format!("`{name}` needs a type, as in `{name}: Model = Model::new()`");
            return Err(syn::Error::new(name.span(), message));
        }
        let ty: Type = input.parse()?;
        let initialiser = match input.parse::<Option<Token![=]>>()? {
            Some(_) => Some(Expr::parse(input)?),
            None => None,
        };
        if let Some(semicolon) = input.parse::<Option<Token![;]>>()? {
            errors.at(semicolon, "ports and children are separated by `,`");
        } else if input.parse::<Option<Token![,]>>()?.is_none() && !input.is_empty() {
            let last = last_token(&initialiser).or_else(|| last_token(&ty));
            errors.at(last, format!("expected `,` after the declaration of `{name}`"));
        }

        let role = take_role(&mut attributes, errors);
        if let Some(condition) = conditions(&attributes).first() {
            errors.at(
                condition,
                "`#[cfg]` cannot go on a field of a coupled model; put it on the whole `coupled!`",
            );
            attributes.retain(|attribute| !attribute.path().is_ident("cfg"));
        }
        let ports = self.ports.iter().map(|port| &port.name);
        if !errors.is_new(&name, ports.chain(self.children.iter().map(|child| &child.name))) {
            return Ok(());
        }
        match role {
            Some(role) if Port::is_role(&role) => {
                if let Some(initialiser) = initialiser {
                    errors.at(initialiser, "a port has no initial value; remove this and its `=`");
                }
                self.ports.push(Port::new(&role, attributes, name, &ty, errors));
            }
            Some(role) => errors.at(
                role.attribute,
                format!("a coupled model has only ports and children; `#[{}]` belongs in an atomic model", role.name),
            ),
            None if initialiser.is_none() => {
                self.lost_a_field = true;
                errors.at(&name, format!(
                    "`{name}` needs `= value` to be a child, or `#[input]`, `#[output]` or `#[inout]` to be a port"
                ));
            }
            None => {
                let (model, shape) = split_shape(&ty);
                self.children.extend(initialiser.map(|initialiser| {
                    Child { attributes, visibility, name, model: model.clone(), shape, initialiser }
                }));
            }
        }
        Ok(())
    }
}

fn split_shape(ty: &Type) -> (&Type, Shape) {
    if let Type::Array(array) = ungrouped(ty) {
        return (&array.elem, Shape::Array { len: Box::new(array.len.clone()) });
    }
    if let Some(model) = argument_of("Named", ty) {
        return (model, Shape::Named);
    }
    match argument_of("Option", ty).and_then(|boxed| argument_of("Box", boxed)) {
        Some(model) => (model, Shape::Optional),
        None => (ty, Shape::Single),
    }
}

/// `T`, if `ty` is `wrapper<T>`.
pub(super) fn argument_of<'a>(wrapper: &str, ty: &'a Type) -> Option<&'a Type> {
    let Type::Path(ty) = ungrouped(ty) else { return None };
    let segment = ty.path.segments.last().filter(|segment| segment.ident == wrapper)?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    match arguments.args.first()? {
        GenericArgument::Type(argument) => Some(argument),
        _ => None,
    }
}
