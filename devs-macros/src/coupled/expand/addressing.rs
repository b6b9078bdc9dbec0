//! The part of the routing code that follows addresses and reaches into populations.

use super::Expansion;
use crate::coupled::address::Address;
use crate::coupled::wire::Wire;
use crate::names::{local, text};
use proc_macro2::TokenStream;
use quote::quote;

fn value(address: Address) -> TokenStream {
    let [sender, index] = ["sender", "index"].map(local);
    match address {
        Address::SendingMember => quote!(#sender.address),
        Address::SendingIndex => quote!(#index),
    }
}

/// The index under which a table lists the sender.
pub(super) fn listed_index(wire: &Wire) -> TokenStream {
    let ([[_, address], _], index) = (wire.addresses(), local("index"));
    if address.is_some() { quote!(()) } else { quote!(#index) }
}

/// The local `at`, moved to the index that the wire addresses.
pub(super) fn hop(wire: &Wire) -> TokenStream {
    let ([_, [_, address]], at) = (wire.addresses(), local("at"));
    let moved = address.map(value).map(|address| quote!(.at_address(#address)));
    quote!(#at #moved)
}

impl Expansion<'_> {
    /// Whether the receiving members are chosen for each message, within the whole child.
    pub(super) fn chooses_members(&self, wire: &Wire) -> bool {
        let [member, _] = wire.to.address_names();
        member.is_some() || self.model.is_population(&wire.to) && wire.to.member.is_some()
    }

    /// Narrows `wires`, which lead to the whole child, to the chosen members.
    pub(super) fn chosen(
        &self,
        wire: &Wire,
        wires: &TokenStream,
        mail: &TokenStream,
    ) -> TokenStream {
        let (runtime, [path, step, required, all]) =
            (self.runtime, ["path", "step", "required", "wires"].map(local));
        let wires = quote!({ let #all = #wires; (#all, #all.is_empty()) });
        let [_, [Some(address), _]] = wire.addresses() else {
            return quote!(#runtime::Picked::living(#wires, #mail));
        };
        let (port, child, address) = (text(&wire.from.port), text(&wire.to.owner), value(address));
        quote! {
            #runtime::Picked::by_address(
                #wires,
                #mail,
                #runtime::Addressed { port: #port, is_required: #required, child: #child, address: #address },
                #path,
                #step,
            )
        }
    }

    /// `mail`, or the part of it that holds a population's own ports if the wire ends at one.
    pub(super) fn own_ports_or(&self, wire: &Wire, mail: TokenStream) -> TokenStream {
        match &wire.to {
            end if !self.model.is_population(end) || end.member.is_some() => mail,
            end if end.index.is_some() => quote!(&mut (#mail).keyed()),
            _ => quote!(&mut (#mail).unkeyed()),
        }
    }
}
