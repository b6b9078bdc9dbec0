//! Ends zero-delay loops.
//!
//! Counting steps stops a tight loop. A wide loop, or one whose messages multiply, would take
//! hours or all the memory to reach that count, so the work of an instant has a budget as well.

use crate::engine::{Run, Visitor};
use crate::schedule::Due;
use crate::{Error, Path, Time};

const DEFAULT_STEPS: u64 = 1_000_000;
const STEPS_PER_MODEL: u64 = 10;
const WORK_PER_STEP: u64 = 64;
const WORK_PER_MODEL: u64 = 4_000;
/// The work of a single step, for each of the steps allowed and for each model.
const BURST: u64 = 40;
/// The memory that multiplying messages may take, for each of the steps allowed. A model may double
/// it before the next look.
const BYTES_PER_STEP: u64 = 750;
/// The last steps of a loop are watched, since its models may take turns.
const WATCHED_STEPS: u64 = 16;
const MOST_NAMED: usize = 8;

pub(crate) const TRANSITION_WORK: i64 = 4;

/// A large message counts for more, so that the budget bounds memory too.
#[inline(always)]
pub(crate) fn message_work<T>(copies: usize) -> i64 {
    /// What a message owns cannot be seen, so this many bytes stand for it.
    const OWNED: usize = 256;
    let bytes = size_of::<T>() + if std::mem::needs_drop::<T>() { OWNED } else { 0 };
    (copies * (1 + bytes / 8)) as i64
}

macro_rules! advice {
    () => {
        "if that is intended, raise `Simulation::max_steps_per_instant`"
    };
}

pub(crate) const FLOOD: &str =
    concat!("too many messages at one instant, as in a zero-delay loop; ", advice!());

pub(super) struct InstantGuard {
    pub base_steps: u64,
    max_steps: u64,
    max_work: u64,
    /// The work of one step, which bounds the memory that its messages take.
    step_budget: i64,
    /// The part of it that does not depend on the number of models.
    base_budget: u64,
    /// A step past the first of these, or with less budget than the second, is reviewed.
    review_after: u64,
    review_below: i64,
    steps: u64,
    counted_at: Time,
    long: LongInstant,
}

/// What the reviews of one instant have found.
#[derive(Default)]
struct LongInstant {
    time: Time,
    work: u64,
    /// The work between two reviews, when it last rose by half.
    record: u64,
    rises: u32,
    /// The rises that the number of models due does not explain.
    narrow_rises: u32,
    just_rose_narrowly: bool,
    steps_watched: u64,
    named: Vec<String>,
    unnamed: bool,
}

impl InstantGuard {
    pub fn new() -> Self {
        Self {
            base_steps: DEFAULT_STEPS,
            max_steps: 0,
            max_work: 0,
            step_budget: 0,
            base_budget: 0,
            review_after: 0,
            review_below: 0,
            steps: 0,
            counted_at: Time::ZERO,
            long: LongInstant::default(),
        }
    }

    /// Sets the limits for the number of models, and begins the instant afresh.
    pub fn calibrate(&mut self, run: &mut Run) {
        self.max_steps = self.base_steps.saturating_add(STEPS_PER_MODEL * run.atomic_models);
        self.review_after = self.max_steps.saturating_sub(WATCHED_STEPS);
        let work = self.base_steps.saturating_mul(WORK_PER_STEP);
        self.max_work = work.saturating_add(WORK_PER_MODEL * run.atomic_models);
        let step_work = self.base_steps.saturating_add(run.atomic_models).saturating_mul(BURST);
        self.step_budget = i64::try_from(step_work).unwrap_or(i64::MAX);
        self.base_budget = self.base_steps.saturating_mul(BURST);
        self.review_below = self.step_budget - (self.base_budget / 16) as i64;
        // A lower limit would be within what other threads do to the memory.
        run.swelling.limit = self.base_steps.max(DEFAULT_STEPS).saturating_mul(BYTES_PER_STEP);
        self.long = LongInstant::default();
        self.begin_instant(run);
    }

    /// For an instant that has had no step yet.
    pub fn begin_instant(&mut self, run: &mut Run) {
        (self.counted_at, self.steps) = (run.now, 0);
        self.refill(run);
    }

    /// All that the first step of an instant has to do.
    #[inline(always)]
    pub fn refill(&self, run: &mut Run) {
        run.budget = self.step_budget;
    }

    /// Counts a further step, and says whether it can go ahead without a [`review`](Self::review).
    #[inline(always)]
    pub fn admits_step(&mut self, run: &Run) -> bool {
        if self.counted_at != run.now {
            (self.counted_at, self.steps) = (run.now, 1);
        }
        self.steps += 1;
        self.steps <= self.review_after && run.budget >= self.review_below
    }

    /// Arranges for the step to be admitted when it asks again, or fails the run and returns `false`.
    #[cold]
    pub fn review(&mut self, run: &mut Run, root: &str, walk: &mut Walk<'_>) -> bool {
        self.review_after = self.review_after.max(self.steps);
        self.steps -= 1;
        let long = self.long.at(run.now);
        let work = self.step_budget.abs_diff(run.budget);
        long.work = long.work.saturating_add(work);
        run.budget = self.step_budget;
        // Otherwise a loop of a few models could use up the budget of all the idle ones.
        if long.keeps_multiplying(work, run.due, walk) && work > self.base_budget / 2 {
            let first = long.watch(run.due, walk).first;
            run.error = Some(Error::new(first.as_deref().unwrap_or(root), run.now, FLOOD));
            return false;
        }
        if long.work > self.max_work {
            long.steps_watched += 1;
            run.budget = self.review_below;
        } else if self.steps + WATCHED_STEPS < self.max_steps {
            return true;
        }
        let Suspects { first, count, .. } = long.watch(run.due, walk);
        if self.steps < self.max_steps && long.steps_watched <= WATCHED_STEPS {
            return true;
        }
        let mut cause = format!("zero-delay loop: time stood still for {} steps", self.steps);
        if count > 1 {
            cause += &format!(" with {count} models still due");
        }
        cause += &format!("; {}{}", advice!(), long.involved());
        run.error = Some(Error::new(first.as_deref().unwrap_or(root), run.now, cause));
        false
    }

    /// Adds to the error of a flood the models that would have carried it on.
    #[cold]
    pub fn explain_flood(&mut self, run: &mut Run, walk: &mut Walk<'_>) {
        if let Some(flood) = run.error.as_mut().filter(|error| error.cause() == FLOOD) {
            let long = self.long.at(run.now);
            long.name(flood.path().to_owned());
            long.watch(run.due, walk);
            *flood = Error::new(flood.path(), flood.time(), FLOOD.to_owned() + &long.involved());
        }
    }
}

type Walk<'a> = dyn FnMut(&mut dyn Visitor) + 'a;

impl LongInstant {
    fn at(&mut self, time: Time) -> &mut Self {
        if self.time != time {
            *self = Self { time, ..Self::default() };
        }
        self
    }

    /// Whether `work` is at least the third rise by half, with few models due after two of them.
    fn keeps_multiplying(&mut self, work: u64, due: Due, walk: &mut Walk<'_>) -> bool {
        let just_rose_narrowly = std::mem::take(&mut self.just_rose_narrowly);
        if work <= self.record.saturating_add(self.record / 2) {
            // The models of a loop may take turns, and all should be named.
            if just_rose_narrowly {
                self.watch(due, walk);
            }
            return false;
        }
        self.rises += u32::from(self.record > 0);
        self.record = work;
        // One rise is common in honest work, which should not pay for a walk.
        if self.rises < 2 {
            return false;
        }
        let models_due = self.watch(due, walk).count as u64;
        self.just_rose_narrowly = (1..work / WORK_PER_MODEL).contains(&models_due);
        self.narrow_rises += u32::from(self.just_rose_narrowly);
        self.just_rose_narrowly && self.narrow_rises >= 2
    }

    fn watch(&mut self, due: Due, walk: &mut Walk<'_>) -> Suspects<'_> {
        let mut suspects = Suspects { instant: self, due, first: None, count: 0 };
        walk(&mut suspects);
        suspects
    }

    fn name(&mut self, model: String) {
        if !self.named.contains(&model) {
            self.unnamed = self.named.len() == MOST_NAMED;
            self.named.extend((!self.unnamed).then_some(model));
        }
    }

    fn involved(&self) -> String {
        match (self.named.join("`, `"), if self.unnamed { " and more" } else { "" }) {
            (named, _) if named.is_empty() => named,
            (named, more) => format!("; it involves `{named}`{more}"),
        }
    }
}

/// The models that are due in one step.
struct Suspects<'a> {
    instant: &'a mut LongInstant,
    due: Due,
    first: Option<String>,
    count: usize,
}

impl Visitor for Suspects<'_> {
    fn atomic(&mut self, path: Path<'_>, next: Due) {
        if next == self.due {
            self.count += 1;
            self.first.get_or_insert_with(|| path.to_string());
            if !self.instant.unnamed {
                self.instant.name(path.to_string());
            }
        }
    }
}
