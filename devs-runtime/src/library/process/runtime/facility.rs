//! How a resource, stock, store or signal is joined to the executor of its model.

use super::{Executor, ProcessId, WaitId};
use crate::library::queueing::Turn;
use crate::stats::Reporter;
use std::cell::{Cell, OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Which requests a facility may grant now.
#[derive(Clone, Copy)]
pub struct Round {
    /// Later requests were made during the round, and wait for the next.
    last_serial: i64,
    /// The most urgent request at any other facility may be as early as this.
    rival: Option<Turn>,
}

pub enum Progress {
    /// Processes have been woken.
    Granted,
    /// Its next request has this turn, and another facility's comes first.
    Yields(Turn),
    Done,
}

impl Round {
    /// Why the request with this turn, if there is one, cannot be granted now.
    #[inline(always)]
    pub fn objection_to(self, turn: Option<Turn>) -> Option<Progress> {
        let Some(turn) = turn.filter(|turn| turn.serial <= self.last_serial) else {
            return Some(Progress::Done);
        };
        self.rival.filter(|rival| *rival < turn).map(|_| Progress::Yields(turn))
    }
}

#[allow(unused_variables)]
pub trait Facility {
    fn link(&self) -> &Link;

    /// Called when the model starts. An error says what is wrong with its settings.
    fn start(self: Rc<Self>) -> Result<(), String> {
        Ok(())
    }

    fn reset_statistics(&self) {}

    fn report(&self, name: &str, report: &mut Reporter<'_>) {}

    /// Whether it may have anything to grant. If not, it records its levels.
    fn is_contested(&self) -> bool {
        false
    }

    /// Makes one grant that `round` allows, with any pre-emption that this needs. If it has nothing
    /// to grant in this round, it records its levels.
    fn grant_next(&self, round: Round) -> Progress {
        Progress::Done
    }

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
            self.add(wait, serial);
        }
    }

    #[inline(never)]
    fn add(&self, wait: WaitId, serial: u64) {
        self.0.borrow_mut().insert(wait, serial);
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
        self.has_changed_facility() && self.is_still_contested()
    }

    #[inline(always)]
    pub(super) fn has_changed_facility(&self) -> bool {
        !self.contested.borrow().is_empty()
    }

    #[inline(never)]
    fn is_still_contested(&self) -> bool {
        let (mut contested, facilities) = (self.contested.borrow_mut(), self.facilities.borrow());
        contested.retain(|&place| {
            let facility = &facilities[place as usize].1;
            let is_contested = facility.is_contested();
            facility.link().is_contested.set(is_contested);
            is_contested
        });
        !contested.is_empty()
    }

    /// Grants the requests made so far, most urgent first across all facilities. Each process runs
    /// before the next grant, so that a request which has lost a race is never granted. What the
    /// processes then ask for waits for the next round.
    #[inline(always)]
    pub(super) fn grant_round(&self) {
        let (facilities, last_serial) = (self.facilities.borrow(), self.serial.get() as i64);
        let first = {
            let mut contested = self.contested.borrow_mut();
            for &place in contested.iter() {
                facilities[place as usize].1.link().is_contested.set(false);
            }
            let first = contested.pop();
            // Most rounds have one facility, and then the heap stays empty.
            if !contested.is_empty() {
                let unknown = Turn { rank: i64::MIN, serial: 0 };
                self.round
                    .borrow_mut()
                    .extend(contested.drain(..).map(|at| Reverse((unknown, at))));
            }
            first
        };
        let mut next = first;
        while let Some(place) = next {
            let rival = self.round.borrow().peek().map(|Reverse((turn, _))| *turn);
            match facilities[place as usize].1.grant_next(Round { last_serial, rival }) {
                Progress::Granted => {
                    self.run_ready();
                    continue;
                }
                Progress::Yields(turn) => self.round.borrow_mut().push(Reverse((turn, place))),
                Progress::Done if rival.is_none() => return,
                Progress::Done => {}
            }
            next = self.round.borrow_mut().pop().map(|Reverse((_, place))| place);
        }
    }
}
