//! The attributes that give a field its role.

use crate::diagnostics::{Errors, advice, closest};
use proc_macro2::Ident;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Attribute, Meta, Token};

const ROLES: [&str; 9] =
    ["input", "output", "inout", "state", "setting", "random", "timers", "stat", "wires"];

/// A field's role, such as `#[state(hidden)]`.
pub struct Role {
    pub name: &'static str,
    pub attribute: Attribute,
}

/// Removes the role from a field's attributes. A misspelt one is reported and taken as meant.
pub fn take_role(attributes: &mut Vec<Attribute>, errors: &mut Errors) -> Option<Role> {
    let mut found: Option<Role> = None;
    for attribute in std::mem::take(attributes) {
        let word = attribute.path().get_ident().map(Ident::to_string).unwrap_or_default();
        let Some(name) = closest(&word, ROLES) else {
            attributes.push(attribute);
            continue;
        };
        if word != name {
            errors.at(
                attribute.path(),
                format!("unknown attribute `{word}`; did you mean `#[{name}]`?"),
            );
        }
        match &mut found {
            None => found = Some(Role { name, attribute }),
            Some(first)
                if [first.name, name].iter().all(|name| ["input", "output"].contains(name))
                    && first.name != name =>
            {
                errors.at(attribute, "a port that both receives and sends is marked `#[inout]`");
                first.name = "inout";
            }
            Some(first) => errors.at(
                attribute,
                format!("this field is already `#[{}]`, and a field has one role", first.name),
            ),
        }
    }
    found
}

impl Role {
    /// Calls `parse` with the name of each option and the tokens after it.
    pub fn options(
        &self,
        known: &[&str],
        errors: &mut Errors,
        parse: impl FnMut(&str, ParseStream<'_>) -> syn::Result<()>,
    ) {
        let owner = format!("#[{}]", self.name);
        match &self.attribute.meta {
            Meta::Path(_) => {}
            Meta::List(list) => {
                errors.keep(list.parse_args_with(options(&owner, known, parse)));
            }
            Meta::NameValue(pair) if known.is_empty() => {
                errors.at(&pair.value, format!("`{owner}` takes no value"));
            }
            Meta::NameValue(pair) => {
                let example = format!("#[{}({})]", self.name, known[0]);
                errors.at(&pair.value, format!("options go in parentheses, as in `{example}`"));
            }
        }
    }
}

/// Parses a list of options. Each of `known` is `flag` or `name = example`.
pub fn options(
    owner: &str,
    known: &[&str],
    mut parse: impl FnMut(&str, ParseStream<'_>) -> syn::Result<()>,
) -> impl FnOnce(ParseStream<'_>) -> syn::Result<()> {
    move |input| {
        let names = known.iter().map(|form| form.split(' ').next().unwrap_or(form));
        let mut seen = Vec::new();
        while !input.is_empty() {
            let ident = input.call(Ident::parse_any)?;
            let name = ident.to_string();
            let fail = |message| Err(syn::Error::new(ident.span(), message));
            let Some((_, &form)) = names.clone().zip(known).find(|(known, _)| *known == name)
            else {
                return fail(format!("`{owner}` has no option `{name}`{}", advice(&name, names)));
            };
            if seen.contains(&name) {
                return fail(format!("`{name}` is given twice"));
            }
            if (form != name) != input.parse::<Option<Token![=]>>()?.is_some() {
                return fail(format!("write this option as `{form}`"));
            }
            parse(&name, input)?;
            seen.push(name);
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(())
    }
}

/// The attributes that decide whether a field exists, which each use of it must repeat.
pub fn conditions(attributes: &[Attribute]) -> Vec<&Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")).collect()
}
