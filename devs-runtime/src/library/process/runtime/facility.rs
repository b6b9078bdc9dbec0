//! How a resource, stock, store or signal is joined to the executor of its model.

use super::{Executor, ProcessId, WaitId};
use crate::library::queueing::Turn;
use crate::stats::Reporter;
use std::cell::{Cell, OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

#[allow(unused_variables)]
pub trait Facility {
    fn link(&self) -> &Link;

    /// Called when the model starts. An error says what is wrong with its settings.
    fn start(self: Rc<Self>) -> Result<(), String> {
        Ok(())
    }

    fn reset_statistics(&self) {}

    fn report(&self, name: &str, report: &mut Reporter<'_>) {}

    /// The turn of the request that it would grant next, if it may have anything to do.
    fn next_turn(&self) -> Option<Turn> {
        None
    }

    /// Makes one grant, with any pre-emption that this needs, and says whether anything changed.
    fn grant_next(&self) -> bool {
        false
    }

    /// Called when it has nothing more to grant.
    fn record_levels(&self) {}

    fn holders(&self) -> Vec<ProcessId> {
        Vec::new()
    }
}

/// The waits for conditions that have read a value, each with its serial number.
#[derive(Default)]
pub struct Watchers(RefCell<BTreeMap<WaitId, u64>>);

impl Watchers {
    #[inline]
    pub fn note_read(&self, executor: &Executor) {
        if let Some((wait, serial)) = executor.watcher.get() {
            self.0.borrow_mut().insert(wait, serial);
        }
    }

    #[inline]
    pub fn note_change(&self, executor: &Executor) {
        if !self.0.borrow().is_empty() {
            self.wake_all(executor);
        }
    }

    #[inline(never)]
    fn wake_all(&self, executor: &Executor) {
        let mut waits = Vec::from_iter(self.0.take());
        waits.sort_unstable_by_key(|(_, serial)| *serial);
        waits.into_iter().for_each(|(wait, _)| executor.wake_if_condition(wait));
    }
}

/// A facility's way to its executor, once a model has taken it as a field.
#[derive(Default)]
pub struct Link {
    home: OnceCell<(Rc<Executor>, u32)>,
    is_contested: Cell<bool>,
    watchers: Watchers,
}

impl Link {
    #[inline]
    #[track_caller]
    fn home(&self) -> &(Rc<Executor>, u32) {
        self.home.get().expect(
            "a `Resource`, `Stock`, `Store` or `Signal` must be a field of a `#[process]` model \
             that is unmarked or a `#[setting]`, by itself or in a `Vec`, an array, an `Option` or \
             a `BTreeMap`",
        )
    }

    #[inline]
    #[track_caller]
    pub fn executor(&self) -> &Executor {
        &self.home().0
    }

    pub fn shared_executor(&self) -> &Rc<Executor> {
        &self.home().0
    }

    /// Its place in the executor's list.
    #[inline]
    pub fn place(&self) -> u32 {
        self.home().1
    }

    pub fn name(&self) -> String {
        self.executor().name_of_facility(self.place())
    }

    /// Adds "`process` `verb` this facility" to the trace, if there is one.
    #[inline]
    pub fn trace(&self, process: ProcessId, verb: &str) {
        self.executor().trace(process, move || format!("{verb} {}", self.name()));
    }

    #[inline]
    pub fn note_read(&self) {
        if let Some((executor, _)) = self.home.get() {
            self.watchers.note_read(executor);
        }
    }

    #[inline]
    pub fn note_change(&self) {
        self.watchers.note_change(self.executor());
    }

    /// Has the facility looked at in the next round of grants.
    #[inline]
    pub fn contest(&self) {
        if !self.is_contested.replace(true) {
            self.executor().contested.borrow_mut().push(self.place());
        }
    }
}

impl Executor {
    pub(in crate::library::process) fn attach(
        self: &Rc<Self>,
        name: String,
        facility: Rc<dyn Facility>,
    ) {
        let mut facilities = self.facilities.borrow_mut();
        let place = u32::try_from(facilities.len()).expect("too many facilities");
        facility.link().home.get_or_init(|| (Rc::clone(self), place));
        facilities.push((name, facility));
    }

    pub(in crate::library::process) fn name_of_facility(&self, place: u32) -> String {
        self.facilities.borrow()[place as usize].0.clone()
    }

    pub(in crate::library::process) fn each_facility(
        &self,
        mut visit: impl FnMut(&str, &Rc<dyn Facility>),
    ) {
        self.facilities.borrow().iter().for_each(|(name, facility)| visit(name, facility));
    }

    /// Whether any facility may have something to grant. The others record their levels.
    #[inline(always)]
    pub(super) fn is_contested(&self) -> bool {
        !self.contested.borrow().is_empty() && self.is_still_contested()
    }

    #[inline(never)]
    fn is_still_contested(&self) -> bool {
        let (mut contested, facilities) = (self.contested.borrow_mut(), self.facilities.borrow());
        contested.retain(|&place| {
            let facility = &facilities[place as usize].1;
            let is_contested = facility.next_turn().is_some();
            if !is_contested {
                facility.link().is_contested.set(false);
                facility.record_levels();
            }
            is_contested
        });
        !contested.is_empty()
    }

    /// Grants the requests made so far, most urgent first across all facilities. Each process runs
    /// before the next grant, so that a request which has lost a race is never granted. What the
    /// processes then ask for waits for the next round.
    pub(super) fn grant_round(&self) {
        let (facilities, mut round) = (self.facilities.borrow(), self.round.take());
        let last_serial = self.serial.get() as i64;
        // The first does not go through the heap, which then stays empty in most rounds.
        let mut first = self.contested.borrow().iter().copied().min();
        for place in self.contested.borrow_mut().drain(..) {
            facilities[place as usize].1.link().is_contested.set(false);
            if Some(place) != first {
                round.push(Reverse((Turn { rank: i64::MIN, serial: 0 }, place)));
            }
        }
        while let Some(place) = first.take().or_else(|| Some(round.pop()?.0.1)) {
            let facility = &facilities[place as usize].1;
            loop {
                let turn = facility.next_turn().filter(|turn| turn.serial <= last_serial);
                let must_yield = |turn: &Turn| round.peek().is_some_and(|next| next.0.0 < *turn);
                if let Some(turn) = turn.filter(must_yield) {
                    break round.push(Reverse((turn, place)));
                }
                if turn.is_none() || !facility.grant_next() {
                    break facility.record_levels();
                }
                self.run_ready();
            }
        }
        self.round.set(round);
    }
}
