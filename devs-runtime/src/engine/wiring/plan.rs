//! Records and checks the wires while a coupled model's `new` runs.

use super::claims::{Claim, shared_exclusive_port};
use super::size_limits::Level;
use super::table::Table;
use super::table_builder::TableBuilder;
use super::wire_end::{Members, NamedChildren, WireEnd};
use super::{KeyedMembers, Names};
use crate::base::nesting::descend;
use crate::engine::Driver;
use crate::engine::drivers::Population;
use crate::engine::structure::Outline;
use crate::engine::structure::Summary;
use crate::{Model, Named};
use std::fmt::{self, Display};
use std::sync::Arc;

const MAX_WIRES: usize = 100_000_000;

/// The wires of a coupled model that are not fixed in its code, in `TABLES` tables.
#[derive(Clone)]
pub struct Wiring<const TABLES: usize> {
    pub tables: [Table; TABLES],
    fault: Option<Box<str>>,
    pub summary: Summary,
}

impl<const TABLES: usize> fmt::Debug for Wiring<TABLES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl<const TABLES: usize> Wiring<TABLES> {
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }
}

/// A [`Wiring`] in the making. It keeps the first mistake, which the run reports with a path.
pub struct Plan<const TABLES: usize> {
    builders: [TableBuilder; TABLES],
    claims: Vec<Claim>,
    named: NamedChildren,
    fault: Option<String>,
    level: Level,
    children: Summary,
    wires: usize,
    abandoned: bool,
}

impl<const TABLES: usize> Plan<TABLES> {
    #[inline]
    pub fn begin() -> Self {
        Self {
            builders: std::array::from_fn(|_| TableBuilder::default()),
            claims: Vec::new(),
            named: Vec::new(),
            fault: None,
            level: Level::enter(),
            children: Summary::default(),
            wires: 0,
            abandoned: false,
        }
    }

    #[cold]
    fn refuse(&mut self, fault: impl Display) {
        self.fault.get_or_insert_with(|| fault.to_string());
    }

    /// Builds the array `child`, or an empty one if it is past a limit.
    pub fn array<M: Model>(
        &mut self,
        child: &str,
        len: usize,
        make: impl FnMut(usize) -> M,
    ) -> Box<[M]> {
        self.level.add_array(child, len);
        self.nest(child, |_| (0..len).map(make).collect::<Box<[M]>>(), |models| &**models)
    }

    /// Builds the array `child` from keys and members, or an empty one if it is past a limit.
    /// `make` is told how many members there is room for.
    pub fn named<M: Model>(
        &mut self,
        child: &'static str,
        make: impl FnOnce(usize) -> KeyedMembers<M>,
    ) -> Named<M> {
        let build = |level: &Level| {
            let members = make(level.room());
            level.add_array(child, members.wanted);
            (members.keys, members.models)
        };
        let (keys, models) = self.nest(child, build, |(_, models)| models);
        let names = Arc::new(Names::new(keys));
        if let Some(fault) = names.fault(child) {
            self.refuse(fault);
        }
        self.named.push((child, Arc::clone(&names)));
        Named { names, models: models.into() }
    }

    /// The member of `child` that a key in the statement `wire` means.
    pub fn member<M>(&mut self, wire: &str, child: &str, field: &Named<M>, key: &str) -> Members {
        let member = field.names.place(key).unwrap_or_else(|| {
            // Finding the nearest key takes a search of them all.
            if self.fault.is_none() {
                let unknown = field.names.unknown(&format!("member of `{child}`"), key);
                self.refuse(format_args!("in the wire `{wire}`, {unknown}"));
            }
            field.len()
        });
        Members::One { member, len: field.len() }
    }

    /// Builds the optional `child`, or leaves it out if it is past a limit.
    pub fn optional<M: Model>(
        &mut self,
        child: &str,
        make: impl FnOnce() -> Option<Box<M>>,
    ) -> Option<Box<M>> {
        self.nest(child, |_| make(), |model| model.as_deref().map_or(&[], std::slice::from_ref))
    }

    /// Takes note of a child that is always there.
    #[inline]
    pub fn single<M: Model>(&mut self, model: &M) {
        self.children = self.children.beside(M::__Driver::summary(model));
    }

    /// Takes note of a population, which has no members yet.
    pub fn population<M: Model, T>(&mut self, population: &Population<M, T>) {
        self.children = self.children.beside(population.summary());
    }

    /// The height is checked afterwards too, since a child may have been built beforehand.
    fn nest<F: Default, M: Model>(
        &mut self,
        child: &str,
        make: impl FnOnce(&Level) -> F,
        models: impl Fn(&F) -> &[M],
    ) -> F {
        if self.level.admits_child(child, 0) {
            let field = descend(self.level.number(), || make(&self.level));
            let members = models(&field).iter().map(M::__Driver::summary);
            let summary = members.fold(Summary::default(), Summary::beside);
            if self.level.admits_child(child, summary.height) {
                self.children = self.children.beside(summary);
                return field;
            }
        }
        self.abandoned = true;
        F::default()
    }

    /// Whether a limit was passed, so that the rest of the `wires` block is of no use.
    #[inline]
    pub fn is_abandoned(&self) -> bool {
        self.abandoned
    }

    /// Whether `count` more wires are within the limits.
    #[inline]
    fn admits_wires(&mut self, wire: &str, count: usize) -> bool {
        self.wires = self.wires.saturating_add(count);
        if self.wires > MAX_WIRES {
            self.refuse_wires(wire);
        }
        !self.abandoned
    }

    #[cold]
    fn refuse_wires(&mut self, wire: &str) {
        self.level.refuse(|| {
            format!("with `{wire}`, the wires are more than the limit of {MAX_WIRES} in one coupled model")
        });
        self.abandoned = true;
    }

    /// Adds what the statement `wire` connects to a table.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn connect(&mut self, table: usize, wire: &'static str, from: WireEnd, to: WireEnd) {
        // A statement in a loop usually adds one more wire, and may do so millions of times.
        let (senders, receivers) = (from.range(), to.range());
        if senders.len() != 1 || receivers.len() != 1 || self.builders[table].first_ends.is_none() {
            self.connect_any(table, wire, from, to);
        } else if self.admits_wires(wire, 1) {
            self.builders[table].push((senders.start, from.index), (receivers.start, to.index));
        }
    }

    #[inline(never)]
    fn connect_any(&mut self, table: usize, wire: &'static str, from: WireEnd, to: WireEnd) {
        for WireEnd { child, members, .. } in [from, to] {
            if let Members::One { member, len } = members
                && member >= len
            {
                self.refuse(format_args!(
                    "in the wire `{wire}`, index {member} is outside `{child}`, which has length {len}"
                ));
            }
        }
        if !self.admits_wires(wire, from.range().len().saturating_mul(to.range().len())) {
            return;
        }
        let builder = &mut self.builders[table];
        builder.first_ends.get_or_insert([from, to]);
        for sender in from.range() {
            for receiver in to.range() {
                builder.push((sender, from.index), (receiver, to.index));
            }
        }
    }

    /// Notes that `wire` uses the port at `end`; `<->` does so exclusively.
    pub fn claim(&mut self, wire: &'static str, end: WireEnd, other_end: WireEnd, exclusive: bool) {
        if !other_end.range().is_empty() {
            self.claims.extend(end.range().map(|member| Claim {
                address: (member as u32, end.index.unwrap_or(0)),
                end,
                exclusive,
                wire,
            }));
        }
    }

    #[inline]
    pub fn finish(self) -> Wiring<TABLES> {
        let summary = Summary { height: self.children.height + 1, ..self.children };
        if let Some(refusal) = self.level.refusal() {
            let tables = std::array::from_fn(|_| Table::default());
            return Wiring { tables, fault: Some(refusal.into()), summary };
        }
        let mut fault = self.fault.or_else(|| shared_exclusive_port(self.claims, &self.named));
        let tables = self.builders.map(|builder| {
            builder.into_table(&self.named).unwrap_or_else(|repeat| {
                fault.get_or_insert(repeat);
                Table::default()
            })
        });
        Wiring { tables, fault: fault.map(Into::into), summary }
    }
}

/// Runs a `wires` block as a closure, from which it can return once the plan is abandoned.
#[inline(always)]
pub fn lay_wires(block: impl FnOnce()) {
    block();
}
