//! What the executor says of its processes when nothing is due anywhere.

use super::processes::Body;
use super::{Executor, ProcessId, Subject};
use crate::stats::Reporter;
use crate::{ErrorKind, Standstill};
use std::collections::{BTreeMap, BTreeSet};

const MOST_NAMED: usize = 8;

/// What each suspended process waits for.
type Waits = BTreeMap<ProcessId, Vec<Subject>>;

impl Executor {
    pub(in crate::library::process) fn at_standstill(&self, standstill: &mut Standstill) {
        self.is_at_standstill.set(true);
        let waits = self.waits_by_process();
        if let Some((&process, _)) = waits.iter().find(|(_, subjects)| subjects.is_empty()) {
            return standstill.fail(format_args!(
                "{} waits for a future that nothing in this model can wake, such as a timer or a \
                 channel of another runtime; wait with the model's own ports, stores and signals",
                self.describe(process)
            ));
        }
        let mut held = BTreeMap::<ProcessId, BTreeSet<u32>>::new();
        for (place, (_, facility)) in (0..).zip(self.facilities.borrow().iter()) {
            for holder in facility.holders() {
                held.entry(holder).or_default().insert(place);
            }
        }
        let mut stuck = Vec::from_iter(deadlocked(&waits, &held));
        // Those that hold nothing are only caught behind the cycle.
        stuck.sort_by_key(|process| !held.contains_key(process));
        if !stuck.is_empty() {
            let sentences = stuck.iter().map(|process| {
                let units = held.get(process).into_iter().flatten();
                let holds = self.list(units.map(|&place| Subject::Units(place)), "and");
                let holds = if holds.is_empty() { holds } else { format!("holds {holds} and ") };
                let wants = self.list(waits[process].iter().copied(), "or");
                format!("`{}` {holds}waits for {wants}", self.name_of(*process))
            });
            standstill
                .fail_as(ErrorKind::Deadlock, format_args!("deadlock: {}", first_few(sentences)));
        }
    }

    /// Waits that can never end, but are not known to form a cycle, are no error.
    pub(in crate::library::process) fn report_leftovers(&self, report: &mut Reporter<'_>) {
        if !self.is_at_standstill.get() {
            return;
        }
        let is_for_supply =
            |subject: &Subject| matches!(subject, Subject::Units(_) | Subject::Supply(_));
        let waits = self.waits_by_process();
        let stuck =
            waits.iter().filter(|(_, all)| !all.is_empty() && all.iter().all(is_for_supply));
        let sentences = Vec::from_iter(stuck.take(MOST_NAMED + 1).map(|(process, subjects)| {
            let wants = self.list(subjects.iter().copied(), "or");
            format!("`{}` waits for {wants}", self.name_of(*process))
        }));
        if !sentences.is_empty() {
            report.remark(format_args!("nothing is due, but {}", first_few(sentences.into_iter())));
        }
    }

    fn waits_by_process(&self) -> Waits {
        let tables = self.tables.borrow();
        let slots = (0..).zip(&tables.processes);
        let suspended = slots.filter(|(_, entry)| matches!(entry.body, Body::Suspended(_)));
        let mut waits =
            Waits::from_iter(suspended.map(|(slot, _)| (tables.id_in(slot), Vec::new())));
        for wait in tables.waits.iter().filter(|wait| !wait.is_woken) {
            waits.entry(tables.id_in(wait.process)).and_modify(|all| all.push(wait.subject));
        }
        waits
    }

    fn list(&self, subjects: impl Iterator<Item = Subject>, conjunction: &str) -> String {
        let names = subjects.map(|subject| format!("`{}`", self.name_of_subject(subject)));
        Vec::from_iter(names).join(&format!(" {conjunction} "))
    }
}

/// The processes that wait only for each other: for their results, or for units that only they hold.
fn deadlocked(waits: &Waits, held: &BTreeMap<ProcessId, BTreeSet<u32>>) -> BTreeSet<ProcessId> {
    let mut waiting_for = BTreeMap::<Subject, Vec<ProcessId>>::new();
    for (process, subjects) in waits {
        subjects.iter().for_each(|subject| waiting_for.entry(*subject).or_default().push(*process));
    }
    // Start from every process, and clear those whom somebody outside the set might yet help.
    let mut stuck = BTreeSet::from_iter(waits.keys().copied());
    let offered_by = |process: &ProcessId| {
        let units = held.get(process).into_iter().flatten().map(|&place| Subject::Units(place));
        units.chain([Subject::task(*process)])
    };
    let from_stuck = BTreeSet::from_iter(stuck.iter().flat_map(offered_by));
    let mut hopeful =
        Vec::from_iter(waiting_for.keys().copied().filter(|on| !from_stuck.contains(on)));
    for (_, places) in held.iter().filter(|(holder, _)| !stuck.contains(holder)) {
        hopeful.extend(places.iter().map(|&place| Subject::Units(place)));
    }
    while let Some(subject) = hopeful.pop() {
        for process in waiting_for.remove(&subject).unwrap_or_default() {
            if stuck.remove(&process) {
                hopeful.extend(offered_by(&process));
            }
        }
    }
    stuck
}

fn first_few(mut sentences: impl Iterator<Item = String>) -> String {
    let text = Vec::from_iter(sentences.by_ref().take(MOST_NAMED)).join("; ");
    if sentences.next().is_some() { text + "; and so on" } else { text }
}
