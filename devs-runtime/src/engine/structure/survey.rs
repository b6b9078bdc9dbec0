//! Finds out before a run where the wires lead, for the models that need to know.

use super::Outline;
use super::circuit::{Circuit, Direction, NodeId, Terminal};
use crate::model::observer::Endpoint;
use crate::model::{PortWires, Wires};
use crate::{Error, ErrorKind, Path, Time};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::{ControlFlow, Range};

/// What the engine must know of a model and all those inside it before it looks into them.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// The number of levels of coupled models.
    pub height: usize,
    pub(crate) has_wires_field: bool,
    pub(crate) has_required_port: bool,
    /// Whether the variant of some enum lacks one of the enum's ports.
    pub(crate) lacks_a_port: bool,
}

impl Summary {
    /// The summary of two models that stand side by side.
    #[inline]
    pub(crate) fn beside(self, other: Self) -> Self {
        Self {
            height: self.height.max(other.height),
            has_wires_field: self.has_wires_field | other.has_wires_field,
            has_required_port: self.has_required_port | other.has_required_port,
            lacks_a_port: self.lacks_a_port | other.lacks_a_port,
        }
    }

    /// Only a coupled model within another can hide the end of a wire from its sender.
    #[inline]
    pub(crate) fn needs_survey(self) -> bool {
        self.has_wires_field || self.lacks_a_port || self.has_required_port && self.height > 1
    }
}

type Segments = Vec<(&'static str, Option<u32>)>;

#[derive(Default)]
pub(crate) struct Survey {
    /// For each model with a `#[wires]` field that has yet to start.
    pub wires: FxHashMap<Segments, Wires>,
    /// The required ports whose wires all end at inputs of coupled models that lead nowhere.
    /// The models are listed under the port's name and index.
    dead_ends: FxHashMap<(&'static str, usize), FxHashSet<Segments>>,
    /// The first wire that needs a port which its model's variant lacks.
    pub fault: Option<Error>,
}

impl Survey {
    #[cold]
    pub fn of(root: &dyn Outline) -> Self {
        let (mut survey, is_nested) = (Self::default(), root.summary().height > 1);
        Circuit::new(root).descend(0, &Path::root(root.type_name()), &mut |circuit, node, path| {
            let summary = circuit.model(node).summary();
            if summary.has_wires_field && summary.height == 0 {
                survey.wires.insert(path.segments_upward().collect(), wires_of(circuit, node));
            }
            if summary.has_required_port && is_nested {
                survey.find_dead_ends(circuit, node, path);
            }
            if summary.lacks_a_port && survey.fault.is_none() {
                survey.fault = wire_at_lacking_port(circuit, node, path);
            }
            summary.has_wires_field
                || summary.lacks_a_port
                || summary.has_required_port && is_nested
        });
        survey
    }

    pub fn take_wires(&mut self, path: &Path<'_>) -> Option<Wires> {
        self.wires.remove(&Segments::from_iter(path.segments_upward()))
    }

    fn find_dead_ends(&mut self, circuit: &mut Circuit<'_>, node: NodeId, path: &Path<'_>) {
        let [_, outputs] = circuit.model(node).ports();
        for port in outputs.iter().filter(|port| port.is_required) {
            for index in circuit.indices(node, port.name, Direction::Downstream) {
                // A wire that stops at an enclosing model's output counts as leading somewhere,
                // because that output has a `(required)` of its own.
                let pin = (node, port.name, index);
                let search =
                    circuit.follow(pin, Direction::Downstream, &mut |_| ControlFlow::Break(()));
                if search.is_continue() {
                    let models = self.dead_ends.entry((port.name, index)).or_default();
                    models.insert(path.segments_upward().collect());
                }
            }
        }
    }

    #[inline(always)]
    pub fn has_dead_ends(&self) -> bool {
        !self.dead_ends.is_empty()
    }

    pub fn is_dead_end(&self, from: Endpoint<'_>) -> bool {
        let models = self.dead_ends.get(&(from.port, from.index.unwrap_or(0)));
        models.is_some_and(|models| {
            models.contains(&Segments::from_iter(from.path.segments_upward()))
        })
    }
}

fn wire_at_lacking_port(circuit: &mut Circuit<'_>, node: NodeId, path: &Path<'_>) -> Option<Error> {
    let chosen = circuit.model(node).chosen().filter(|_| !path.is_root())?;
    chosen.ports.iter().find_map(|port| {
        let (name, variant) = (port.name, chosen.variant_without(port.name, port.is_input)?);
        let (role, direction) = match port.is_input {
            true => ("input", Direction::Upstream),
            false => ("output", Direction::Downstream),
        };
        port_wires(circuit, node, (name, direction)).is_wired().then(|| {
            let cause =
                format!("a wire needs the {role} `{name}`, which the variant `{variant}` lacks");
            Error::new(ErrorKind::Structure, path, Time::ZERO, cause)
        })
    })
}

fn wires_of(circuit: &mut Circuit<'_>, node: NodeId) -> Wires {
    let [inputs, outputs] = circuit.model(node).ports();
    let inputs = inputs.iter().map(|port| (port.name, Direction::Upstream));
    let outputs = outputs.iter().map(|port| (port.name, Direction::Downstream));
    Wires::new(inputs.chain(outputs).map(|port| port_wires(circuit, node, port)).collect())
}

fn port_wires(
    circuit: &mut Circuit<'_>,
    node: NodeId,
    (name, direction): (&'static str, Direction),
) -> PortWires {
    let (mut indices, mut reaches_model) = (Vec::<Range<usize>>::new(), false);
    let is_input = direction == Direction::Upstream;
    if node == 0 {
        return PortWires { name, is_input, indices: [0..usize::MAX; 1].into(), reaches_model };
    }
    for index in circuit.indices(node, name, direction) {
        let mut is_wired = false;
        _ = circuit.follow((node, name, index), direction, &mut |terminal| {
            is_wired |= terminal != Terminal::LooseEnd;
            reaches_model |= matches!(terminal, Terminal::Atomic(_));
            if is_wired && reaches_model {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        match indices.last_mut() {
            _ if !is_wired => {}
            Some(last) if last.end == index => last.end = index.saturating_add(1),
            _ => indices.push(index..index.saturating_add(1)),
        }
    }
    PortWires { name, is_input, indices: indices.into(), reaches_model }
}
