//! The glue for the runtime's solo steps: who sends to whom, and an inbox for each child.

use super::{Expansion, FEW};
use crate::coupled::Child;
use crate::coupled::routes::Source;
use crate::names::local;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Generics, parse_quote};

impl Expansion<'_> {
    /// The struct of inboxes, and the items of `Coupled`.
    pub(super) fn solo(&self, bounds: &Generics) -> (TokenStream, TokenStream) {
        let (runtime, marker, run) = (self.runtime, self.marker(), local("run"));
        let mut lent = bounds.clone();
        lent.params.insert(0, parse_quote!('__a));
        let (parameters, arguments, where_clause) = lent.split_for_impl();
        let names: Vec<_> = self.soloists().iter().map(|child| &child.name).collect();
        let runners: Vec<_> = self.soloists().iter().map(|child| self.runner(child)).collect();
        let sends_to = self.soloists().iter().map(|child| self.sends_to(child));
        let definition = quote! {
            pub struct __Inboxes #parameters #where_clause {
                #(#names: #runtime::Inbox<'__a, #runners>,)*
                __solo: ::core::primitive::bool,
                __marker: ::core::marker::PhantomData<&'__a #marker>,
            }
        };
        let items = quote! {
            type Inboxes<'__a> = __Inboxes #arguments where Self: '__a;

            const SENDS_TO: &'static [::core::primitive::u8] = &[#(#sends_to),*];

            #[inline(always)]
            fn __no_inboxes<'__a>() -> Self::Inboxes<'__a> where Self: '__a {
                __Inboxes {
                    #(#names: ::core::option::Option::None,)*
                    __solo: false,
                    __marker: ::core::marker::PhantomData,
                }
            }

            #[inline(always)]
            fn __with_inboxes(
                #run: impl #runtime::WithInboxes<Self>,
            ) -> ::core::option::Option<#runtime::Due> {
                #runtime::WithInboxes::run(#run, &mut __Inboxes {
                    #(#names: <#runners as #runtime::Child>::new_inbox().as_mut(),)*
                    __solo: true,
                    __marker: ::core::marker::PhantomData,
                })
            }
        };
        (definition, items)
    }

    /// What stands in for the mail of the child `name`.
    pub(super) fn inbox(&self, name: &Ident) -> TokenStream {
        let inboxes = local("inboxes");
        match self.soloists() {
            [] => quote!(::core::option::Option::None),
            _ => quote!(#inboxes.#name.as_deref_mut()),
        }
    }

    /// All the children, or none if they are too many.
    fn soloists(&self) -> &[Child] {
        let children = &self.model.children;
        if children.len() <= FEW { children } else { &[] }
    }

    /// A bit for each child that `sender` has a wire to.
    fn sends_to(&self, sender: &Child) -> u8 {
        let legs = self.sources_of(&sender.name).flat_map(Source::legs);
        let receivers = legs.filter_map(|leg| self.child(&leg.to().owner));
        receivers.fold(0, |bits, (number, _)| bits | 1 << number)
    }
}
