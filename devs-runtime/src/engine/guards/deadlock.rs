//! Looks for a failure or a deadlock among the models of a run in which nothing is due.

use super::Blame;
use crate::engine::Run;
use crate::engine::drivers::AnyAtomic;
use crate::engine::structure::{Circuit, Direction, NodeId, Outline, Terminal};
use crate::model::Standstill;
use crate::{Error, ErrorKind, Path};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::{ControlFlow, Range};

const MOST_NAMED: usize = 8;

/// Gathers what the models say of themselves.
pub(crate) struct Inquiry<'a> {
    run: &'a mut Run,
    answers: Vec<Answer>,
    /// Whether any model has a method for this.
    pub has_taken_part: bool,
}

struct Answer {
    path: String,
    segments: Vec<(&'static str, Option<u32>)>,
    standstill: Standstill,
}

/// One model's wait for another, which is given by its place among the answers.
#[derive(Clone, Copy)]
struct Wait {
    on: usize,
    /// The entity that holds units of the one model and waits at the other.
    entity: Option<u64>,
}

impl crate::engine::Visitor for Inquiry<'_> {
    fn visit(&mut self, path: Path<'_>, _: crate::engine::drivers::Clock, model: &dyn AnyAtomic) {
        self.ask(path, model);
    }

    fn is_for_standstill(&self) -> bool {
        true
    }
}

impl<'a> Inquiry<'a> {
    pub fn new(run: &'a mut Run) -> Self {
        Self { run, answers: Vec::new(), has_taken_part: false }
    }

    fn ask(&mut self, path: Path<'_>, model: &dyn AnyAtomic) {
        let (mut standstill, blame) = (Standstill::default(), Blame::model(&path, self.run));
        model.at_standstill(&mut standstill);
        blame.disarm();
        self.has_taken_part |= !standstill.is_indifferent;
        // A model at which nobody waits cannot be part of a cycle.
        let Standstill { failure, waiters, blocked_ports, .. } = &standstill;
        if failure.is_some() || !waiters.is_empty() || !blocked_ports.is_empty() {
            let segments = path.segments_upward().collect();
            self.answers.push(Answer { path: path.to_string(), segments, standstill });
        }
    }

    pub fn verdict(&self, root: &dyn Outline) -> Result<(), Error> {
        let now = self.run.now;
        for Answer { path, standstill, .. } in &self.answers {
            if let Some((kind, reason)) = &standstill.failure {
                return Err(Error::new(*kind, path, now, reason));
            }
        }
        if self.answers.is_empty() {
            return Ok(());
        }
        let Some(cycle) = find_cycle(&self.waits(root)) else { return Ok(()) };
        let links = cycle.iter().take(MOST_NAMED).map(|&(model, Wait { on, entity })| {
            let (model, on) = (&self.answers[model].path, &self.answers[on].path);
            match entity {
                Some(id) => format!("the entity with id {id} holds `{model}` and waits for `{on}`"),
                None => format!("`{model}` waits for `{on}`"),
            }
        });
        let more = if cycle.len() > MOST_NAMED { "; and so on" } else { "" };
        let cause = format!("deadlock: {}{more}", Vec::from_iter(links).join("; "));
        Err(Error::new(ErrorKind::Deadlock, &self.answers[cycle[0].0].path, now, cause))
    }

    /// For each model that answered, those that it waits for.
    fn waits(&self, root: &dyn Outline) -> Vec<Vec<Wait>> {
        let mut circuit = Circuit::new(root);
        let nodes =
            Vec::from_iter(self.answers.iter().map(|answer| circuit.find(&answer.segments)));
        let places: FxHashMap<NodeId, usize> = nodes.iter().copied().zip(0..).collect();
        let mut waiting_at = FxHashMap::<u64, FxHashSet<usize>>::default();
        for (place, answer) in self.answers.iter().enumerate() {
            for &id in &answer.standstill.waiters {
                waiting_at.entry(id).or_default().insert(place);
            }
        }
        let waits = self.answers.iter().zip(nodes).map(|(Answer { standstill, .. }, node)| {
            let mut waits = Vec::new();
            for port in &standstill.blocked_ports {
                let next = receivers(&mut circuit, node, port).into_iter();
                waits.extend(
                    next.filter_map(|next| Some(Wait { on: *places.get(&next)?, entity: None })),
                );
            }
            let mut holders = standstill.holders.clone();
            holders.retain(|id| waiting_at.contains_key(id));
            holders.sort_unstable();
            // Unrelated entities may have equal ids. A holder can only be where wires could take it.
            if !holders.is_empty() {
                let downstream = downstream_of(&mut circuit, node).into_iter();
                waits.extend(downstream.filter_map(|next| {
                    let on = *places.get(&next)?;
                    let id = holders.iter().find(|id| waiting_at[id].contains(&on))?;
                    Some(Wait { on, entity: Some(*id) })
                }));
            }
            waits
        });
        waits.collect()
    }
}

/// The atomic models that an output leads to.
fn receivers(circuit: &mut Circuit<'_>, node: NodeId, port: &'static str) -> Vec<NodeId> {
    let mut receivers = Vec::new();
    // Addresses without an upper bound all lead to the same model.
    let indices = |span: Range<usize>| {
        span.start..=if span.end == usize::MAX { span.start } else { span.end - 1 }
    };
    for index in circuit.spans(node, port, Direction::Downstream).into_iter().flat_map(indices) {
        _ = circuit.follow((node, port, index), Direction::Downstream, &mut |terminal| {
            if let Terminal::Atomic(receiver) = terminal {
                receivers.push(receiver);
            }
            ControlFlow::Continue(())
        });
    }
    receivers
}

/// The atomic models that a chain of wires and models leads to from `start`, nearest first.
fn downstream_of(circuit: &mut Circuit<'_>, start: NodeId) -> Vec<NodeId> {
    let (mut found, mut seen, mut explored) = (vec![start], FxHashSet::default(), 0);
    while let Some(&node) = found.get(explored) {
        explored += 1;
        let [_, outputs] = circuit.model(node).ports();
        for port in outputs {
            found.extend(
                receivers(circuit, node, port.name).into_iter().filter(|&next| seen.insert(next)),
            );
        }
    }
    found.split_off(1)
}

/// Each model of a cycle, with its wait for the next.
fn find_cycle(waits: &[Vec<Wait>]) -> Option<Vec<(usize, Wait)>> {
    // A depth-first search. `tried` counts the waits of each model that have been followed.
    let (mut tried, mut is_on_trail) = (vec![0; waits.len()], vec![false; waits.len()]);
    for start in 0..waits.len() {
        let mut trail = vec![start];
        while let Some(&model) = trail.last() {
            is_on_trail[model] = true;
            let Some(wait) = waits[model].get(tried[model]) else {
                is_on_trail[model] = false;
                trail.pop();
                continue;
            };
            tried[model] += 1;
            if is_on_trail[wait.on] {
                let cycle = trail.iter().skip_while(|&&model| model != wait.on);
                return Some(cycle.map(|&model| (model, waits[model][tried[model] - 1])).collect());
            }
            trail.push(wait.on);
        }
    }
    None
}
