//! What the executor does in one transition of its model.

use super::{Executor, Subject};
use crate::{Cx, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

/// How often a model's processes may resume at one instant, for each step that the engine allows.
const RESUMPTIONS_PER_STEP: u64 = 32;

impl Executor {
    /// Starts the facilities. `launch` spawns the model's first process.
    pub(in crate::library::process) fn start(
        &self,
        is_isolated: bool,
        cx: &mut Cx,
        launch: impl FnOnce(),
    ) {
        self.transition(is_isolated, cx, || {
            launch();
            self.each_facility(|name, facility| {
                if let Err(problem) = Rc::clone(facility).start() {
                    self.fail(ErrorKind::Model, format_args!("invalid `{name}`: {problem}"));
                }
            });
            true
        });
    }

    /// `deliver` hands over any input, and says whether there was any. A model that `is_isolated`
    /// has no inputs, so it has heard the whole instant as soon as its own processes have run.
    #[inline]
    pub(in crate::library::process) fn transition(
        &self,
        is_isolated: bool,
        cx: &mut Cx,
        deliver: impl FnOnce() -> bool,
    ) {
        self.begin(cx);
        let is_settled = cx.is_settled();
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            self.tables.borrow_mut().expire(Subject::Timer, self.now());
            let has_input = deliver();
            self.run_ready();
            if is_isolated {
                while self.decide(self.has_changed_facility(), true) {}
            } else if self.is_settling.get() && !has_input {
                self.decide(self.is_contested(), is_settled);
            }
        }));
        if let Err(payload) = outcome {
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(payload.downcast_ref::<&str>().copied());
            let cause = format!("it panicked: {}", message.unwrap_or("no message"));
            self.fail(ErrorKind::Panic, cause);
        }
        self.schedule(is_isolated, cx);
    }

    #[inline(always)]
    fn begin(&self, cx: &Cx) {
        let (now, most_steps) = (cx.now(), cx.max_steps_per_instant());
        self.now.set(now);
        self.is_at_standstill.set(false);
        #[cfg(feature = "study")]
        self.rows.begin(cx);
        if self.is_traced.replace(cx.is_traced()) {
            self.events.borrow_mut().clear();
        }
        match self.instant.get() {
            Some((instant, steps)) if instant == now => {
                self.instant.set(Some((now, steps + 1)));
                // The engine would stop this a few steps later, but it cannot name the process.
                if steps >= most_steps {
                    self.running.set(self.last_to_run.get());
                    self.fail_as_loop();
                }
            }
            _ => {
                let processes = self.tables.borrow().processes.len() as u64;
                let steps = most_steps.saturating_add(processes);
                self.budget.set(steps.saturating_mul(RESUMPTIONS_PER_STEP));
                self.instant.set(Some((now, 1)));
            }
        }
    }

    /// Runs processes until each waits for a grant, a timeout, a message or a later time.
    #[inline]
    pub(super) fn run_ready(&self) {
        loop {
            while self.resume_next() {
                if self.has_failed() {
                    return;
                }
            }
            let tables = &mut *self.tables.borrow_mut();
            if let Some(slots) = self.woken_by_waker.take() {
                slots.into_iter().for_each(|slot| tables.make_ready(slot));
            } else if !tables.expire(Subject::Timer, self.now()) {
                return;
            }
        }
    }

    /// Makes a round of grants, or else lets timeouts expire. Says whether it did either.
    #[inline(always)]
    fn decide(&self, may_grant: bool, may_time_out: bool) -> bool {
        if self.has_failed() {
            return false;
        }
        if may_grant {
            self.grant_round();
            return true;
        }
        let has_expired =
            may_time_out && self.tables.borrow_mut().expire(Subject::Timeout, self.now());
        if has_expired {
            self.run_ready();
        }
        has_expired
    }

    #[cold]
    fn tell_news(&self, cx: &mut Cx) {
        if let Some((kind, cause)) = &*self.failure.borrow() {
            return cx.fail_as(*kind, cause);
        }
        if !self.short_delays.borrow().is_empty() {
            // A sum of 1,000 outweighs any rounding, and is far within the range of time.
            cx.delay("delay", self.long_delays.take().min(1e3));
            self.short_delays.borrow_mut().drain(..).for_each(|delay| _ = cx.delay("delay", delay));
        }
        if self.must_stop.take() {
            cx.stop();
        }
        self.has_news.set(false);
    }

    #[inline(always)]
    fn schedule(&self, is_isolated: bool, cx: &mut Cx) {
        if self.has_news.get() {
            self.tell_news(cx);
        }
        #[cfg(feature = "study")]
        self.rows.hand_over(cx);
        let (timer, timeout) = {
            let tables = self.tables.borrow();
            (tables.timers.next_time(), tables.timeouts.next_time())
        };
        let must_send = self.has_messages_to_send.take();
        if is_isolated {
            return cx.hold_until(if must_send { cx.now() } else { timer.min(timeout) });
        }
        let is_contested = self.is_contested();
        self.is_settling.set(!must_send && (is_contested || timeout == cx.now()));
        match self.is_settling.get() {
            true if is_contested => cx.settle(),
            true => cx.settle_last(),
            false if must_send => cx.hold(0),
            false => cx.hold_until(timer.min(timeout)),
        }
    }
}
