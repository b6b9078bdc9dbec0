//! Children declared as `a: Population<A> = |key, message: T| ...`, and the wires at them.

use super::parse::argument_of;
use super::wire::{End, Wire};
use super::{Child, Model, Shape};
use crate::diagnostics::Errors;
use syn::{Error, Expr, Pat, parse_quote};

impl Model {
    /// Finds the populations among the children that were read as single models.
    pub(super) fn find_populations(&mut self, errors: &mut Errors) {
        let mut children = std::mem::take(&mut self.children);
        let mut place = 0;
        children.retain_mut(|child| {
            let is_sound = errors.keep(child.make_population(&self.block.wires)).is_some();
            if is_sound {
                place += 1;
            } else {
                self.lost_a_field = true;
                self.lets
                    .iter_mut()
                    .for_each(|(before, _)| *before -= usize::from(*before > place));
            }
            is_sound
        });
        self.children = children;
        for place in 0..self.block.wires.len() {
            // A removal needs only its key, so any message will do.
            let to = &self.block.wires[place].to;
            if self.is_population(to) && to.member.is_none() && to.port == "remove" {
                self.block.wires[place].map.get_or_insert_with(|| parse_quote!((|_| ())));
            }
        }
    }

    pub(super) fn is_population(&self, end: &End) -> bool {
        let mut named = self.children.iter().filter(|child| child.name == end.owner);
        named.any(|child| matches!(child.shape, Shape::Population { .. }))
    }
}

impl Child {
    fn make_population(&mut self, wires: &[Wire]) -> syn::Result<()> {
        let (Shape::Single, Some(member)) = (&self.shape, argument_of("Population", &self.model))
        else {
            return Ok(());
        };
        let wrong_closure = |tokens: &dyn quote::ToTokens| {
            Error::new_spanned(
                tokens,
                "a population is built by a closure of a member's key and of the message that adds \
                 it, whose type is given: `|key, message: Type| ...`",
            )
        };
        let Expr::Closure(closure) = &mut self.initialiser else {
            // The modeller may have a model of that name, but it would have no members.
            let mut ends = wires.iter().flat_map(|wire| [&wire.from, &wire.to]);
            return match ends.any(|end| end.owner == self.name && end.member.is_some()) {
                true => Err(wrong_closure(&self.initialiser)),
                false => Ok(()),
            };
        };
        let (2, Some(Pat::Type(message))) = (closure.inputs.len(), closure.inputs.last()) else {
            let (open, inputs, close) =
                (&closure.inputs_begin, &closure.inputs, &closure.inputs_end);
            return Err(wrong_closure(&quote::quote!(#open #inputs #close)));
        };
        (self.model, self.shape) =
            (member.clone(), Shape::Population { message: message.ty.clone() });
        // The closure outlives `new`.
        closure.capture.get_or_insert(syn::Token![move](closure.inputs_begin.span));
        Ok(())
    }
}

/// Checks an end that is at a population.
pub(super) fn check_end(wire: &Wire, end: &End, sends: bool) -> syn::Result<()> {
    let End { owner, port, .. } = end;
    let (tokens, message): (&dyn quote::ToTokens, _) = match &end.member {
        _ if wire.two_way => (
            &wire.arrow,
            format!(
                "`<->` joins exactly two ports, and `{owner}` is a population; write a `->` wire for each direction"
            ),
        ),
        Some(member) if member.value.is_some() => (
            &member.brackets,
            format!(
                "the members of `{owner}` come and go, so a wire cannot name one; write `{owner}[_]` for all, or `{owner}[@key]` for an address"
            ),
        ),
        Some(_) => return Ok(()),
        None if sends => (
            owner,
            format!(
                "`{owner}` is a population, and only its members send: write `{owner}[_].{port}`"
            ),
        ),
        None if port == "remove" && end.index.is_none() => (
            port,
            format!(
                "`remove` needs the member's key, as in `{owner}[@key].done -> {owner}.remove[@key]`"
            ),
        ),
        None if port == "add" || port == "remove" => return Ok(()),
        None => (
            port,
            format!(
                "a population's own ports are `add` and `remove`; for its members' port write `{owner}[_].{port}` or `{owner}[@key].{port}`"
            ),
        ),
    };
    Err(Error::new_spanned(tokens, message))
}
