//! Finds out before a run where the wires lead, for the models that need to know.

use super::Outline;
use super::circuit::{Circuit, Direction, NodeId, Terminal};
use super::following::includes;
use crate::model::observer::Endpoint;
use crate::model::{PortWires, Wires};
use crate::{Error, ErrorKind, Path, Time};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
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

/// Where the wires of a population's members lead, which is the same for each of them.
#[derive(Default)]
pub struct Surroundings {
    ports: Vec<(&'static str, Direction, Span)>,
    has_dead_end: bool,
}

/// Some indices of a port, and the best that their wires reach. They reach nothing at a dead end.
type Span = (Range<usize>, Option<Terminal>);

impl Surroundings {
    fn new(circuit: &mut Circuit<'_>, population: NodeId) -> Self {
        let mut surroundings = Self::default();
        for (name, direction) in ports_of(circuit, population) {
            for span in wired_spans(circuit, population, name, direction) {
                surroundings.has_dead_end |= span.1.is_none() && direction == Direction::Downstream;
                surroundings.ports.push((name, direction, span));
            }
        }
        surroundings
    }

    pub(super) fn of(&self, port: &str, direction: Direction) -> impl Iterator<Item = &Span> {
        let own = self.ports.iter().filter(move |known| (known.0, known.1) == (port, direction));
        own.map(|(_, _, span)| span)
    }
}

#[derive(Default)]
pub(crate) struct Survey {
    /// For each model with a `#[wires]` field that has yet to start.
    pub wires: FxHashMap<Segments, Wires>,
    /// For each population that has yet to start.
    surroundings: FxHashMap<Segments, Surroundings>,
    /// The required ports whose wires all end at inputs of coupled models that lead nowhere,
    /// with their indices, by their model's path.
    dead_ends: BTreeMap<String, Vec<(&'static str, Range<usize>)>>,
    /// The names of those ports, which save most messages the search.
    dead_end_ports: FxHashSet<&'static str>,
    /// The first wire that needs a port which its model's variant lacks.
    pub fault: Option<Error>,
}

impl Survey {
    #[cold]
    pub fn of(root: &dyn Outline) -> Self {
        let mut survey = Self::default();
        survey.add(Circuit::new(root), &Path::root(&root.type_name()), root.summary().height > 1);
        survey
    }

    /// Adds what a member of a population needs, just before it starts.
    #[inline]
    pub fn add_member(&mut self, member: &impl Outline, path: &Path<'_>, around: &Surroundings) {
        let summary = member.summary();
        if summary.needs_survey() || summary.has_required_port && around.has_dead_end {
            let mut circuit = Circuit::new(member);
            circuit.surroundings = Some(around);
            self.add(circuit, path, true);
        }
    }

    /// Removes what was added for a member that is gone.
    #[inline]
    pub fn forget(&mut self, member: &Path<'_>) {
        if self.has_dead_ends() {
            // The path ends with a bracket, so it begins only those of the models inside.
            let path = member.to_string();
            let later = self.dead_ends.range(path.clone()..).map(|(model, _)| model);
            for model in Vec::from_iter(later.take_while(|model| model.starts_with(&path)).cloned())
            {
                self.dead_ends.remove(&model);
            }
        }
    }

    fn add(&mut self, mut circuit: Circuit<'_>, root: &Path<'_>, is_nested: bool) {
        circuit.descend(0, root, &mut |circuit, node, path| {
            let summary = circuit.model(node).summary();
            if circuit.model(node).population().is_some() {
                self.surroundings
                    .insert(path.segments_upward().collect(), Surroundings::new(circuit, node));
            } else if summary.has_wires_field && summary.height == 0 {
                self.wires.insert(path.segments_upward().collect(), wires_of(circuit, node));
            }
            if summary.has_required_port && is_nested {
                self.find_dead_ends(circuit, node, path);
            }
            if summary.lacks_a_port && self.fault.is_none() {
                self.fault = wire_at_lacking_port(circuit, node, path);
            }
            summary.has_wires_field
                || summary.lacks_a_port
                || summary.has_required_port && is_nested
        });
    }

    pub fn take_wires(&mut self, path: &Path<'_>) -> Option<Wires> {
        self.wires.remove(&Segments::from_iter(path.segments_upward()))
    }

    pub fn take_surroundings(&mut self, path: &Path<'_>) -> Option<Surroundings> {
        self.surroundings.remove(&Segments::from_iter(path.segments_upward()))
    }

    fn find_dead_ends(&mut self, circuit: &mut Circuit<'_>, node: NodeId, path: &Path<'_>) {
        let [_, outputs] = circuit.model(node).ports();
        for port in outputs.iter().filter(|port| port.is_required) {
            for span in circuit.spans(node, port.name, Direction::Downstream) {
                // A wire that stops at an enclosing model's output counts as leading somewhere,
                // because that output has a `(required)` of its own.
                let pin = (node, port.name, span.start);
                let search =
                    circuit.follow(pin, Direction::Downstream, &mut |_| ControlFlow::Break(()));
                if search == ControlFlow::Continue(true) {
                    self.dead_end_ports.insert(port.name);
                    self.dead_ends.entry(path.to_string()).or_default().push((port.name, span));
                }
            }
        }
    }

    #[inline(always)]
    pub fn has_dead_ends(&self) -> bool {
        !self.dead_end_ports.is_empty()
    }

    pub fn is_dead_end(&self, from: Endpoint<'_>) -> bool {
        self.dead_end_ports.contains(from.port)
            && (self.dead_ends.get(&from.path.to_string()).into_iter().flatten())
                .any(|(port, span)| *port == from.port && includes(span, from.index.unwrap_or(0)))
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

fn ports_of(circuit: &Circuit<'_>, node: NodeId) -> Vec<(&'static str, Direction)> {
    let [inputs, outputs] = circuit.model(node).ports();
    let inputs = inputs.iter().map(|port| (port.name, Direction::Upstream));
    inputs.chain(outputs.iter().map(|port| (port.name, Direction::Downstream))).collect()
}

fn wires_of(circuit: &mut Circuit<'_>, node: NodeId) -> Wires {
    let ports = ports_of(circuit, node).into_iter();
    Wires::new(ports.map(|port| port_wires(circuit, node, port)).collect())
}

fn port_wires(
    circuit: &mut Circuit<'_>,
    node: NodeId,
    (name, direction): (&'static str, Direction),
) -> PortWires {
    let (mut indices, mut reaches_model) = (Vec::<Range<usize>>::new(), false);
    for (span, terminal) in wired_spans(circuit, node, name, direction) {
        reaches_model |= matches!(terminal, Some(Terminal::Atomic(_)));
        match indices.last_mut() {
            _ if matches!(terminal, None | Some(Terminal::LooseEnd)) => {}
            Some(last) if last.end == span.start => last.end = span.end,
            _ => indices.push(span),
        }
    }
    let is_input = direction == Direction::Upstream;
    PortWires { name, is_input, indices: indices.into(), reaches_model }
}

/// An atomic model is the best that a wire can reach, and a loose end the worst.
fn wired_spans(
    circuit: &mut Circuit<'_>,
    node: NodeId,
    port: &'static str,
    direction: Direction,
) -> Vec<Span> {
    let spans = circuit.spans(node, port, direction).into_iter().filter_map(|span| {
        let mut best = None;
        let search = circuit.follow((node, port, span.start), direction, &mut |terminal| {
            if best.is_none() || terminal != Terminal::LooseEnd {
                best = Some(terminal);
            }
            match terminal {
                Terminal::Atomic(_) => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
        (search != ControlFlow::Continue(false)).then_some((span, best))
    });
    spans.collect()
}
