//! `#[atomic]` and `#[process]`

mod expand;
mod parse;
mod process;

use crate::diagnostics::Errors;
use crate::names::Runtime;
use crate::ports::Port;
use crate::saving::Treatment;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Attribute, Expr, Generics, Item, Visibility};

/// Which of the two attributes a struct has.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Atomic,
    Process,
}

struct Model {
    style: Style,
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

pub fn expand(style: Style, arguments: TokenStream, item: TokenStream) -> TokenStream {
    let (mut errors, runtime) = (Errors::default(), Runtime::find());
    let expansion = match parse::item(item.clone()) {
        Some(Item::Struct(item)) if !matches!(item.fields, syn::Fields::Unnamed(_)) => {
            let mut model = parse::model(style, arguments, item, &mut errors);
            let own = match style {
                Style::Atomic => [model.definition(&runtime), model.saving(&runtime)],
                Style::Process => {
                    model.check_process(&mut errors);
                    [model.process_definition(&runtime), model.process_behaviour(&runtime)]
                }
            };
            let (glue, driver) = (model.glue(&runtime), model.driver(&runtime));
            quote!(#(#own)* #glue #driver)
        }
        Some(mut item) => {
            let stub = parse::refuse(style, &mut item, &mut errors).map(|model| match style {
                Style::Atomic => model.glue(&runtime),
                Style::Process => model.process_stub(&runtime),
            });
            quote!(#item #stub)
        }
        None => item,
    };
    quote!(#errors #expansion)
}
