//! `#[atomic]`

mod expand;
mod parse;

use crate::diagnostics::Errors;
use crate::names::Runtime;
use crate::ports::Port;
use crate::saving::Treatment;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Attribute, Expr, Generics, Item, Visibility};

struct Model {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    generics: Generics,
    /// From `#[atomic(new = name)]`.
    constructor: Option<Ident>,
    ports: Vec<Port>,
    fields: Vec<Field>,
}

/// A field that is not a port.
struct Field {
    name: Ident,
    /// Without its role attribute.
    declaration: syn::Field,
    kind: Kind,
    /// From `#[save(..)]`.
    treatment: Option<Treatment>,
}

enum Kind {
    Parameter,
    Setting { default: Option<Expr> },
    State { init: Option<Expr>, hidden: bool },
    Random { key: Option<Expr> },
    Timers { hidden: bool },
    Statistic { init: Option<Expr> },
    Wires,
}

pub fn expand(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let (mut errors, runtime) = (Errors::default(), Runtime::find());
    let expansion = match parse::item(item.clone()) {
        Some(Item::Struct(item)) if !matches!(item.fields, syn::Fields::Unnamed(_)) => {
            let model = parse::model(arguments, item, &mut errors);
            let (definition, glue, driver) =
                (model.definition(&runtime), model.glue(&runtime), model.driver(&runtime));
            let saving = model.saving(&runtime);
            quote!(#definition #glue #driver #saving)
        }
        Some(mut item) => {
            let stub = parse::refuse(&mut item, &mut errors).map(|model| model.glue(&runtime));
            quote!(#item #stub)
        }
        None => item,
    };
    quote!(#errors #expansion)
}
