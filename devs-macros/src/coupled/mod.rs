//! `coupled!`

mod adapters;
mod address;
mod captures;
mod check;
mod expand;
mod family;
mod parse;
mod population;
mod routes;
mod wire;
mod wire_block;

use crate::diagnostics::Errors;
use crate::names::Runtime;
use crate::ports::Port;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Expr, Generics, PatType, Stmt, Type, Visibility};
use wire_block::WireBlock;

struct Model {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    generics: Generics,
    parameters: Vec<PatType>,
    ports: Vec<Port>,
    children: Vec<Child>,
    /// Each `let`, with the number of children declared before it.
    lets: Vec<(usize, Stmt)>,
    block: WireBlock,
    /// A field could not be read, so a name that seems unknown may only be lost.
    lost_a_field: bool,
}

struct Child {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    /// The type of one model, without the array or option around it.
    model: Type,
    shape: Shape,
    initialiser: Expr,
}

pub enum Shape {
    Single,
    Optional,
    /// An array whose members have keys.
    Named,
    Array {
        len: Box<Expr>,
    },
    /// Its members are built from a `message`.
    Population {
        message: Box<Type>,
    },
}

pub fn expand(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let expand_item = |input: ParseStream<'_>| {
        if family::is_next(input) {
            return family::expand(input, &mut errors);
        }
        let model = parse::model(input, &mut errors)?;
        let wires = check::wires(&model, &mut errors);
        Ok(expand::model(&model, &routes::Routes::new(&wires), errors.any(), &Runtime::find()))
    };
    let expansion = expand_item.parse2(input);
    let expansion = errors.keep(expansion);
    quote!(#errors #expansion)
}
