//! The addresses of a wire, as in `node[_].to[@k] -> node[@k].from`.
//!
//! On the sending end, `@k` names the member that sent or the index that it sent to. On the
//! receiving end it picks a member or an index.

use super::wire::{End, Index, Wire};
use proc_macro2::Ident;
use syn::Error;

/// What an address stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Address {
    SendingMember,
    SendingIndex,
}

impl End {
    /// The names of the addresses in place of its member and of its index.
    pub fn address_names(&self) -> [Option<&Ident>; 2] {
        [&self.member, &self.index].map(|index| index.as_ref()?.address.as_ref())
    }
}

impl Wire {
    /// For the member and the index of each end. A sender's name that picks nothing is left out,
    /// so that wires which do the same have the same addresses.
    pub fn addresses(&self) -> [[Option<Address>; 2]; 2] {
        let [member, index] = self.from.address_names();
        let picks = self.to.address_names().map(|name| {
            name.map(
                |_| if name == member { Address::SendingMember } else { Address::SendingIndex },
            )
        });
        let member = Some(Address::SendingMember).filter(|address| picks.contains(&Some(*address)));
        [[member, index.map(|_| Address::SendingIndex)], picks]
    }

    fn first_address(&self) -> Option<&Index> {
        let indices = [&self.from, &self.to].into_iter().flat_map(|end| [&end.member, &end.index]);
        indices.flatten().find(|index| index.address.is_some())
    }

    /// As in `a.bus[@k] <-> b[i].bus[@k]`.
    fn joins_port_arrays(&self) -> bool {
        let names = [&self.from, &self.to].map(End::address_names);
        self.two_way && matches!(names, [[None, Some(_)], [None, Some(_)]])
    }

    pub fn check_addresses(&self) -> syn::Result<()> {
        if let Some(address) =
            self.first_address().filter(|_| self.two_way && !self.joins_port_arrays())
        {
            let message = "`<->` takes an address only to join two whole port arrays, as in `a.bus[@k] <-> b.bus[@k]`; otherwise write a `->` wire for each direction";
            return Err(Error::new_spanned(&address.brackets, message));
        }
        let named = self.from.address_names();
        if let [Some(member), Some(index)] = named
            && member == index
        {
            let message = format!(
                "`@{index}` already names the member that sends; give the index another name"
            );
            return Err(Error::new(index.span(), message));
        }
        match self
            .to
            .address_names()
            .into_iter()
            .flatten()
            .find(|name| !named.contains(&Some(name)))
        {
            Some(name) => Err(Error::new(
                name.span(),
                format!(
                    "the sending end has no address `@{name}`; name it there, as in `a.y[@{name}]` or `a[@{name}].y`"
                ),
            )),
            None => Ok(()),
        }
    }

    /// An address may be any index, so it would reach into whatever a `<->` joins on that port.
    pub fn check_addresses_against(&self, earlier: &Self) -> syn::Result<()> {
        let both = [self, earlier];
        let clashes = both.iter().any(|wire| wire.two_way)
            && both.iter().any(|wire| wire.first_address().is_some())
            // The constructor can tell whether these join the same members.
            && !both.iter().all(|wire| wire.joins_port_arrays());
        let shared = [&self.from, &self.to]
            .into_iter()
            .find(|end| end.same_port(&earlier.from) || end.same_port(&earlier.to));
        match shared.filter(|_| clashes) {
            Some(end) => Err(Error::new_spanned(
                end,
                format!(
                    "`{end}` is already in the wire `{earlier}`, and a `<->` cannot share a port with an address; use `->` wires alone"
                ),
            )),
            None => Ok(()),
        }
    }
}
