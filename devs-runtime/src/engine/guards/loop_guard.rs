//! Ends zero-delay loops.
//!
//! Counting an instant's steps stops a tight loop. A wide loop, or one whose messages multiply,
//! would take hours or all the memory to reach that count, so its work is counted too: transitions,
//! and messages by the size of their type. `docs/limits.md` states the limits.

use crate::engine::drivers::{AnyAtomic, Clock};
use crate::engine::{Run, Visitor};
use crate::{Error, ErrorKind, Path, Time};

const MOST_NAMED: usize = 8;
const ADVICE: &str = "if that is intended, raise `Simulation::max_steps_per_instant`";

pub(crate) const TRANSITION_WORK: i64 = 4;

/// A large message counts for more, so that the limits on work bound memory too.
#[inline(always)]
pub(crate) fn message_work<T>(copies: usize) -> i64 {
    (copies * (1 + size_of::<T>() / 8)) as i64
}

/// The engine subtracts the work that it does from `Run::budget`. Between steps, the guard refills
/// that budget from what is left for the instant.
pub(crate) struct LoopGuard {
    max_steps: u64,
    max_work: i64,
    max_work_in_a_step: i64,
    /// Steps go ahead unchecked while the budget is at least this.
    refill_below: i64,
    /// The instant for which `steps` and `reserve` are counted.
    instant: Time,
    steps: u64,
    /// The work that the instant may do beyond the budget.
    reserve: i64,
}

impl LoopGuard {
    pub fn new() -> Self {
        Self {
            max_steps: 0,
            max_work: 0,
            max_work_in_a_step: 0,
            refill_below: 0,
            instant: Time::ZERO,
            steps: 0,
            reserve: 0,
        }
    }

    /// Works out the limits for the number of models, and begins the instant afresh.
    pub fn set_limits(&mut self, run: &mut Run) {
        let limit = |times_setting: u64, per_model: u64| {
            let base = run.max_steps_per_instant.saturating_mul(times_setting);
            i64::try_from(base.saturating_add(per_model * run.atomic_models)).unwrap_or(i64::MAX)
        };
        // A step may find a little of its budget spent, so the budget is a little over the limit.
        (self.max_steps, self.max_work, self.max_work_in_a_step, self.refill_below) =
            (limit(1, 10) as u64, limit(128, 4_000), limit(41, 40), limit(40, 40));
        self.begin_instant(run);
    }

    /// For an instant that has had no step yet.
    pub fn begin_instant(&mut self, run: &mut Run) {
        self.count_from(0, run.now);
        self.admit_first_step(run);
    }

    #[inline(always)]
    fn count_from(&mut self, steps: u64, now: Time) {
        (self.instant, self.steps) = (now, steps);
        self.reserve = self.max_work - self.max_work_in_a_step;
    }

    /// All that the first step of an instant has to do. Most instants have no other.
    #[inline(always)]
    pub fn admit_first_step(&self, run: &mut Run) {
        run.budget = self.max_work_in_a_step;
    }

    /// Counts a further step, and says whether it is within the limits.
    #[inline(always)]
    pub fn admits_further_step(&mut self, run: &mut Run) -> bool {
        if self.instant != run.now {
            self.count_from(1, run.now);
        }
        self.steps += 1;
        if run.budget < self.refill_below {
            crate::base::hint::unlikely();
            let refill = self.max_work_in_a_step.saturating_sub(run.budget).min(self.reserve);
            (run.budget, self.reserve) = (run.budget + refill, self.reserve - refill);
            if run.budget < 0 {
                return false;
            }
        }
        self.steps <= self.max_steps
    }

    /// The error for a step that was not admitted, or for the messages that `Run::fail_flood` stopped.
    /// `walk` shows its visitor every atomic model.
    #[cold]
    pub fn explain(&self, run: &mut Run, root: &str, walk: impl FnOnce(&mut dyn Visitor)) {
        let mut active = ActiveModels { now: run.now, ..ActiveModels::default() };
        walk(&mut |path: Path<'_>, clock, _: &dyn AnyAtomic| active.add(path, clock));
        let error = run.error.get_or_insert_with(|| {
            let mut cause =
                format!("zero-delay loop: time stood still for {} steps", self.steps - 1);
            if active.due_count > 1 {
                cause += &format!(" with {} models still due", active.due_count);
            }
            let path = active.due.first().map_or(root, String::as_str);
            Error::new(ErrorKind::ZeroDelayLoop, path, active.now, cause)
        });
        error.add_to_cause(&format!("; {ADVICE}{}", active.list()));
    }
}

impl Run {
    /// Fails a step whose messages have used up its budget.
    #[cold]
    pub(crate) fn fail_flood(&mut self, sender: Path<'_>) {
        let cause = "too many messages at one instant, as in a zero-delay loop";
        self.fail(ErrorKind::ZeroDelayLoop, sender, &cause);
    }
}

/// The first few models that are due at this instant, and the first few others that made a
/// transition in it, since the models of a loop may take turns.
#[derive(Default)]
struct ActiveModels {
    now: Time,
    due: Vec<String>,
    due_count: usize,
    others: Vec<String>,
}

impl ActiveModels {
    fn list(self) -> String {
        let names = [self.due, self.others].concat();
        let more = if names.len() > MOST_NAMED { " and more" } else { "" };
        match names[..names.len().min(MOST_NAMED)].join("`, `") {
            names if names.is_empty() => names,
            names => format!("; active at this time: `{names}`{more}"),
        }
    }

    fn add(&mut self, path: Path<'_>, clock: Clock) {
        let is_due = clock.next.time() == self.now;
        self.due_count += usize::from(is_due);
        let names = if is_due { &mut self.due } else { &mut self.others };
        if (is_due || clock.last == self.now) && names.len() <= MOST_NAMED {
            names.push(path.to_string());
        }
    }
}
