//! From an annotated struct to a [`Model`].

use super::{Field, Kind, Model, Style};
use crate::attributes::{Role, conditions, options, take_role};
use crate::diagnostics::Errors;
use crate::ports::Port;
use crate::saving::take_treatment;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Generics, Item, ItemStruct, Meta, Token, Visibility};

impl Style {
    fn attribute(self) -> &'static str {
        if self == Self::Atomic { "#[atomic]" } else { "#[process]" }
    }
}

impl Model {
    fn without_fields(
        style: Style,
        visibility: Visibility,
        name: Ident,
        generics: Generics,
    ) -> Self {
        let (attributes, ports, fields) = Default::default();
        Self { style, attributes, visibility, name, generics, constructor: None, ports, fields }
    }
}

/// The compiler has parsed the item already, and reported any syntax error. A missing or wrong
/// separator between fields is repaired here, so that it stays the only error.
pub(super) fn item(tokens: TokenStream) -> Option<Item> {
    syn::parse2(tokens.clone()).ok().or_else(|| {
        let mut header: Vec<_> = tokens.into_iter().collect();
        let TokenTree::Group(body) = header.pop()? else { return None };
        let body = Group::new(body.delimiter(), separate_fields.parse2(body.stream()).ok()?);
        syn::parse2(quote!(#(#header)* #body)).ok()
    })
}

fn separate_fields(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let mut fields = Vec::new();
    while !input.is_empty() {
        fields.push(input.call(syn::Field::parse_named)?);
        input.parse::<Option<Token![,]>>()?;
        input.parse::<Option<Token![;]>>()?;
    }
    Ok(quote!(#(#fields),*))
}

pub(super) fn model(
    style: Style,
    arguments: TokenStream,
    item: ItemStruct,
    errors: &mut Errors,
) -> Model {
    let mut model = Model::without_fields(style, item.vis, item.ident, item.generics);
    model.attributes = item.attrs;
    let parse_arguments = options(style.attribute(), &["new = name"], |_, input| {
        model.constructor = Some(input.parse()?);
        Ok(())
    });
    errors.keep(parse_arguments.parse2(arguments));

    let mut names = Vec::new();
    for mut declaration in item.fields {
        let Some(name) = declaration.ident.clone() else { continue };
        let treatment = take_treatment(&mut declaration.attrs, errors);
        let role = take_role(&mut declaration.attrs, errors);
        if let Some((_, value)) = declaration.default.take() {
            errors.at(value, "give a starting value with `#[state(init = value)]`");
        }
        // Fields under different `#[cfg]`s may share a name.
        if conditions(&declaration.attrs).is_empty() {
            if !errors.is_new(&name, &names) {
                continue;
            }
            names.push(name.clone());
        }
        match role {
            Some(role) if Port::is_role(&role) => {
                if treatment.is_some() {
                    errors.at(&name, "a port is no field, so it takes no `#[save]`");
                }
                model.ports.push(Port::new(
                    &role,
                    declaration.attrs,
                    name,
                    &declaration.ty,
                    errors,
                ));
            }
            role => {
                let kind = role.map_or(Kind::Parameter, |role| kind(&role, errors));
                model.fields.push(Field { name, declaration, kind, treatment });
            }
        }
    }
    model
}

/// The expression in `#[setting(expression)]`.
fn default_of_setting(role: &Role, errors: &mut Errors) -> Option<Expr> {
    const RULE: &str = "a setting's default goes alone in parentheses, as in `#[setting(10)]`";
    match &role.attribute.meta {
        Meta::Path(_) => None,
        Meta::NameValue(pair) => {
            errors.at(&pair.value, RULE);
            Some(pair.value.clone())
        }
        Meta::List(list) => match list.parse_args() {
            Ok(Expr::Assign(assignment)) => {
                errors.at(&assignment.left, RULE);
                Some(*assignment.right)
            }
            Ok(default) => Some(default),
            Err(error) => errors.keep(Err(syn::Error::new(error.span(), RULE))),
        },
    }
}

fn kind(role: &Role, errors: &mut Errors) -> Kind {
    if role.name == "setting" {
        return Kind::Setting { default: default_of_setting(role, errors) };
    }
    let (mut value, mut hidden) = (None, false);
    let known: &[&str] = match role.name {
        "state" => &["init = value", "hidden"],
        "random" => &["key = value"],
        "stat" => &["init = value"],
        "wires" => &[],
        _ => &["hidden"],
    };
    role.options(known, errors, |option, input| {
        match option {
            "hidden" => hidden = true,
            _ => value = Some(input.parse()?),
        }
        Ok(())
    });
    match role.name {
        "state" => Kind::State { init: value, hidden },
        "random" => Kind::Random { key: value },
        "stat" => Kind::Statistic { init: value },
        "wires" => Kind::Wires,
        _ => Kind::Timers { hidden },
    }
}

/// Reports an item that cannot be a model and strips its roles. A type gets a model without
/// ports, so that its `impl Atomic` draws no second error.
pub(super) fn refuse(style: Style, item: &mut Item, errors: &mut Errors) -> Option<Model> {
    let rule = format!("`{}` goes on a struct with named fields", style.attribute());
    let behaviour = if style == Style::Atomic { "Atomic" } else { "Process" };
    let (visibility, name, generics, fields): (_, _, _, Vec<_>) = match item {
        Item::Struct(item) => {
            errors.at(&item.ident, format!("{rule}; name each field, as in `#[state] count: u32`"));
            (&item.vis, &item.ident, &item.generics, item.fields.iter_mut().collect())
        }
        Item::Enum(item) => {
            errors.at(
                item.enum_token,
                format!("{rule}; keep this enum in a `#[state]` field of one"),
            );
            let fields = item.variants.iter_mut().flat_map(|variant| &mut variant.fields);
            (&item.vis, &item.ident, &item.generics, fields.collect())
        }
        other => {
            let message = format!("{rule}; its behaviour goes in a plain `impl {behaviour}` block");
            match other {
                Item::Fn(item) => errors.at(item.sig.fn_token, message),
                Item::Impl(item) => errors.at(item.impl_token, message),
                other => errors.at(other, rule),
            }
            return None;
        }
    };
    for field in fields {
        take_treatment(&mut field.attrs, &mut Errors::default());
        take_role(&mut field.attrs, &mut Errors::default());
    }
    Some(Model::without_fields(style, visibility.clone(), name.clone(), generics.clone()))
}
