//! The mistakes in wires that the text of one `coupled!` shows. The types of children's ports are
//! left to the compiler, and whatever depends on an index or a condition to the constructor.

use super::captures::Variables;
use super::wire::{End, Wire};
use super::{Model, Shape, population};
use crate::diagnostics::{Errors, advice};
use quote::{ToTokens, quote};
use std::fmt::Display;
use syn::Error;

/// The wires without a mistake, each with its place in the block.
pub(super) fn wires<'a>(model: &'a Model, errors: &mut Errors) -> Vec<(usize, &'a Wire)> {
    let variables = Variables::of_constructor(model);
    let mut accepted: Vec<(usize, &Wire)> = Vec::new();
    for (place, wire) in model.block.wires.iter().enumerate() {
        let verdict = (wire.check_addresses().map_err(Refusal::Mistake))
            .and_then(|()| check_end(model, wire, &wire.from, Role::Sender))
            .and_then(|()| check_end(model, wire, &wire.to, Role::Receiver))
            .and_then(|()| check_ends_together(wire))
            .and_then(|()| check_captures(wire, &variables))
            .and_then(|()| {
                accepted.iter().try_for_each(|(_, earlier)| check_against(model, wire, earlier))
            });
        match verdict {
            Ok(()) => accepted.push((place, wire)),
            Err(Refusal::Mistake(error)) => drop(errors.keep::<()>(Err(error))),
            Err(Refusal::AlreadyReported) => {}
        }
    }
    accepted
}

enum Refusal {
    Mistake(Error),
    AlreadyReported,
}

type Verdict = Result<(), Refusal>;

fn refuse(tokens: impl ToTokens, message: impl Display) -> Verdict {
    Err(Refusal::Mistake(Error::new_spanned(tokens, message)))
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Sender,
    Receiver,
}

fn check_end(model: &Model, wire: &Wire, end: &End, role: Role) -> Verdict {
    if let Some(index) =
        end.index.as_ref().filter(|index| index.value.is_none() && index.address.is_none())
    {
        return refuse(
            &index.brackets,
            "`[_]` is for arrays of children; wire a port array in a `for` loop",
        );
    }
    if model.is_population(end) {
        return population::check_end(wire, end, role == Role::Sender).map_err(Refusal::Mistake);
    }
    let is_array = if end.is_own() {
        check_own_port(model, wire, end, role).map(|()| false)
    } else {
        child_is_array(model, end)
    }?;
    let End { owner, port, .. } = end;
    match &end.member {
        None if is_array => refuse(
            owner,
            format!(
                "`{owner}` is an array: write `{owner}[i].{port}` for one member or `{owner}[_].{port}` for all"
            ),
        ),
        Some(member) if !is_array => {
            refuse(&member.brackets, format!("`{owner}` is not an array; remove this index"))
        }
        Some(member) if wire.two_way && member.value.is_none() => refuse(
            &member.brackets,
            "`<->` joins exactly two ports, so it takes no `[_]`; join each pair in a `for` loop",
        ),
        _ => Ok(()),
    }
}

fn child_is_array(model: &Model, End { owner, .. }: &End) -> Result<bool, Refusal> {
    if let Some(child) = model.children.iter().find(|child| child.name == *owner) {
        return Ok(matches!(child.shape, Shape::Array { .. } | Shape::Named));
    }
    if model.lost_a_field {
        return Err(Refusal::AlreadyReported);
    }
    let advice = match model.ports.iter().any(|port| port.name == *owner) {
        true => format!("; its own port is `self.{owner}`"),
        false => advice(&owner.to_string(), model.children.iter().map(|child| &child.name)),
    };
    refuse(owner, format!("`{}` has no child `{owner}`{advice}", model.name)).map(|()| false)
}

fn check_own_port(model: &Model, wire: &Wire, end: &End, role: Role) -> Verdict {
    let name = &end.port;
    let Some(port) = model.ports.iter().find(|port| port.name == *name) else {
        if model.lost_a_field {
            return Err(Refusal::AlreadyReported);
        }
        let advice = advice(&name.to_string(), model.ports.iter().map(|port| &port.name));
        return refuse(name, format!("`{}` has no port `{name}`{advice}", model.name));
    };
    if wire.two_way && (port.sends.is_none() || port.receives.is_none()) {
        return refuse(
            name,
            format!(
                "`<->` joins two-way ports, and `{name}` is one-way; declare it `#[inout]`, or wire it with `->`"
            ),
        );
    }
    if role == Role::Sender && port.receives.is_none() {
        return refuse(
            name,
            format!(
                "a wire cannot start at the model's own output; send to it with `child.port -> self.{name}`"
            ),
        );
    }
    if role == Role::Receiver && port.sends.is_none() {
        return refuse(
            name,
            format!(
                "a wire cannot end at the model's own input; pass it on with `self.{name} -> child.port`"
            ),
        );
    }
    match &end.index {
        None if port.is_array => refuse(
            name,
            format!("`{name}` is a port array, so it needs an index, as in `self.{name}[0]`"),
        ),
        Some(index) if !port.is_array => {
            refuse(&index.brackets, format!("`{name}` is not a port array; remove this index"))
        }
        _ => Ok(()),
    }
}

fn check_ends_together(Wire { from, to, two_way, .. }: &Wire) -> Verdict {
    if from.is_own() && to.is_own() {
        return refuse(
            to,
            "a wire cannot run from the model's own input straight to its own output; put a child between them",
        );
    }
    if let Some(member) =
        to.member.as_ref().filter(|_| from.is_every_member() && to.is_every_member())
    {
        return refuse(
            &member.brackets,
            "`[_]` can stand on one side only, since both could mean in pairs or all to all; use a `for` loop",
        );
    }
    if *two_way && from.same_port(to) && from.member.is_none() && from.index.is_none() {
        return refuse(
            to,
            format!("`<->` joins two different ports; for a loop write `{from} -> {to}`"),
        );
    }
    Ok(())
}

fn check_captures(wire: &Wire, variables: &Variables) -> Verdict {
    let addresses = Vec::from_iter(wire.from.address_names().into_iter().flatten());
    for (method, verb, code) in [("filter", "sorts", &wire.filter), ("map", "converts", &wire.map)]
    {
        if let Some((name, span)) =
            code.as_ref().and_then(|code| variables.captured_by(code, &addresses))
        {
            let indices = [&wire.from.member, &wire.from.index].into_iter().flatten();
            let is_index = indices.clone().any(|index| index.brackets.stream().to_string() == name);
            let advice = match is_index {
                true => format!(
                    "write `[@{name}]` for `[{name}]`, without the loop, and the `{method}` can read it"
                ),
                false => format!("use a constant, or pass it to a model that {verb} the message"),
            };
            return Err(Refusal::Mistake(Error::new(
                span,
                format!("a `{method}` cannot capture `{name}`; {advice}"),
            )));
        }
    }
    Ok(())
}

fn check_against(model: &Model, wire: &Wire, earlier: &Wire) -> Verdict {
    wire.check_addresses_against(earlier).map_err(Refusal::Mistake)?;
    if !wire.is_fixed() || !earlier.is_fixed() {
        return Ok(());
    }
    let Wire { from, arrow, to, .. } = wire;
    if wire.is_plain()
        && earlier.is_plain()
        && wire.two_way == earlier.two_way
        && wire.addresses() == earlier.addresses()
        && from.same_port(&earlier.from)
        && to.same_port(&earlier.to)
    {
        return refuse(
            quote!(#from #arrow #to),
            "this wire is already made above, and would double its messages; remove one",
        );
    }
    // Two optional children may take turns at one port; the constructor can tell.
    let is_optional = |end: &End| {
        model
            .children
            .iter()
            .any(|child| child.name == end.owner && matches!(child.shape, Shape::Optional))
    };
    let may_be_absent = |wire: &Wire, shared: &End| {
        [&wire.from, &wire.to].into_iter().any(|end| end.owner != shared.owner && is_optional(end))
    };
    let shared = [from, to]
        .into_iter()
        .find(|end| end.same_port(&earlier.from) || end.same_port(&earlier.to));
    match shared {
        Some(end) if may_be_absent(wire, end) && may_be_absent(earlier, end) => Ok(()),
        Some(end) if wire.two_way || earlier.two_way => refuse(
            end,
            format!(
                "`{end}` is already in the wire `{earlier}`, and `<->` needs a port to itself; to share the port, use `->` wires alone"
            ),
        ),
        _ => Ok(()),
    }
}
