//! The listing of children and routes from which diagrams are drawn.

use super::Expansion;
use crate::coupled::address::Address;
use crate::names::text;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

fn option(number: Option<impl ToTokens>) -> TokenStream {
    match number {
        Some(number) => quote!(::core::option::Option::Some(#number)),
        None => quote!(::core::option::Option::None),
    }
}

impl Expansion<'_> {
    pub(super) fn outline(&self) -> TokenStream {
        let runtime = self.runtime;
        let fields = self.model.children.iter().map(|child| {
            let (runner, name, text) = (self.runner(child), &child.name, text(&child.name));
            quote!(<#runner as #runtime::ListField>::list(#text, &self.#name))
        });
        let routes = self.routes.sources.iter().flat_map(|source| &source.routes).map(|route| {
            let leg = route.legs[0];
            let ends = [leg.from(), leg.to()].map(|end| {
                let child = option(self.child(&end.owner).map(|(number, _)| number));
                let port = text(&end.port);
                quote!((#child, #port))
            });
            let (table, mapped) = (option(route.table), leg.wire.map.is_some());
            let filtered = leg.wire.filter.is_some();
            let two_way = route.legs.iter().all(|leg| leg.wire.two_way);
            let addresses = leg.wire.addresses().map(|end| {
                let parts = end.map(|address| {
                    option(address.map(|address| match address {
                        Address::SendingMember => quote!(#runtime::Address::SendingMember),
                        Address::SendingIndex => quote!(#runtime::Address::SendingIndex),
                    }))
                });
                quote!([#(#parts),*])
            });
            quote!(#runtime::ListedRoute {
                addresses: [#(#addresses),*],
                ends: [#(#ends),*], table: #table, filtered: #filtered, mapped: #mapped, two_way: #two_way,
            })
        });
        // Inline, so that no code is made for it in a program that draws nothing.
        quote! {
            #[inline]
            fn __inside(&self) -> #runtime::Inside<'_> {
                #runtime::Inside {
                    fields: ::core::convert::From::from([#(#fields),*]),
                    routes: &[#(#routes),*],
                    tables: &self.__wiring.tables,
                    fault: self.__wiring.fault(),
                }
            }
        }
    }
}
