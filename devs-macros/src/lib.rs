//! The macros of `devs-runtime`, which re-exports and documents them.
//!
//! Each macro parses into a typed model, checks it, and expands it to glue. A mistake is recorded
//! and the faulty piece is left out; the rest still expands, so that one mistake gives one error
//! and an editor keeps completing.

mod atomic;
mod attributes;
mod coupled;
mod diagnostics;
#[cfg(test)]
mod fuzz;
mod generics;
mod names;
mod ports;
mod save_fields;
mod saving;

use proc_macro::TokenStream;

#[allow(missing_docs)]
#[proc_macro_attribute]
pub fn atomic(arguments: TokenStream, item: TokenStream) -> TokenStream {
    atomic::expand(atomic::Style::Atomic, arguments.into(), item.into()).into()
}

#[allow(missing_docs)]
#[proc_macro_attribute]
pub fn process(arguments: TokenStream, item: TokenStream) -> TokenStream {
    atomic::expand(atomic::Style::Process, arguments.into(), item.into()).into()
}

#[allow(missing_docs)]
#[proc_macro_derive(SaveFields, attributes(state, save))]
pub fn save_fields(input: TokenStream) -> TokenStream {
    save_fields::expand(input.into()).into()
}

#[allow(missing_docs)]
#[proc_macro]
pub fn coupled(input: TokenStream) -> TokenStream {
    coupled::expand(input.into()).into()
}

/// The most children that a coupled model schedules in straight-line code, without an agenda.
const FEW: usize = 8;

/// Gives the runtime the value of `FEW`, since a crate of macros cannot export a constant.
#[doc(hidden)]
#[proc_macro]
pub fn few(_: TokenStream) -> TokenStream {
    quote::quote!(#FEW).into()
}
