//! The part of the routing code that calls a wire's `filter` and `map`.

use super::Expansion;
use crate::coupled::Shape;
use crate::coupled::routes::Source;
use crate::coupled::wire::Wire;
use crate::names::{local, text};
use proc_macro2::TokenStream;
use quote::quote;

impl Expansion<'_> {
    /// Runs `call` with the sender's addresses as variables, and blames a panic in it on the wire.
    pub(super) fn in_adapter(&self, wire: &Wire, call: &TokenStream) -> TokenStream {
        let (runtime, port) = (self.runtime, text(&wire.from.port));
        let [sender, index, path, step, blame, result] =
            ["sender", "index", "path", "step", "blame", "result"].map(local);
        let member = match self.child(&wire.from.owner) {
            Some((_, child)) if matches!(child.shape, Shape::Named) => {
                quote!(#path.__member_name())
            }
            _ => quote!(#sender.address),
        };
        let addresses = wire.from.address_names().into_iter().zip([member, quote!(#index)]);
        let variables =
            addresses.filter_map(|(name, value)| name.map(|name| quote!(let #name = #value;)));
        quote!({
            #(#variables)*
            let #blame = #runtime::Blame::wire(#path, #port, #step);
            let #result = #call;
            #blame.disarm();
            #result
        })
    }

    /// `wires`, or none of them if the message does not pass the filter.
    pub(super) fn filtered(&self, wire: &Wire, wires: TokenStream) -> TokenStream {
        let Some(filter) = &wire.filter else { return wires };
        let (runtime, [all, message]) = (self.runtime, ["all", "message"].map(local));
        let passes = self.in_adapter(wire, &quote!(#runtime::passes(&#message, #filter)));
        quote!({
            let #all = #wires;
            #all.only_if(!#all.is_empty() && #passes)
        })
    }

    /// Fails the run if the filters of a required port have left a message without a receiver.
    pub(super) fn check_taken(&self, source: &Source<'_>) -> Option<TokenStream> {
        let (runtime, port) = (self.runtime, text(&source.end().port));
        let [required, copies, index, path, step] =
            ["required", "copies", "index", "path", "step"].map(local);
        source.legs().any(|leg| leg.wire.filter.is_some()).then(|| {
            quote! {
                if #required && #copies == 0 {
                    #runtime::refuse_untaken(*#path, #port, #index, #step);
                }
            }
        })
    }
}
