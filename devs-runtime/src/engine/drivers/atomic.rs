//! Takes an atomic model through a step.

use crate::engine::agendas::Due;
use crate::engine::guards::Blame;
use crate::engine::structure::Summary;
use crate::engine::{Driver, Run, Step, Trigger, Visitor};
use crate::model::observer::{Outcome, State, Transition, TransitionKind};
use crate::model::port::PortSet;
use crate::model::{Hold, Requests};
use crate::stats::{Reporter, StatisticView};
use crate::{Atomic, Cx, Observer, Path, Standstill, Time};
#[cfg(feature = "serde")]
use crate::{base::saved::SaveError, model::Earlier};

/// An atomic model of any type, as a walk between steps sees it.
pub trait AnyAtomic {
    fn statistics(&self, view: &mut StatisticView<'_>);

    fn add_to_report(&self, report: &mut Reporter<'_>);

    fn at_standstill(&self, standstill: &mut Standstill);
}

impl<A: Atomic> AnyAtomic for A {
    fn statistics(&self, view: &mut StatisticView<'_>) {
        self.__statistics(view);
    }

    fn add_to_report(&self, report: &mut Reporter<'_>) {
        Atomic::add_to_report(self, report);
    }

    fn at_standstill(&self, standstill: &mut Standstill) {
        Atomic::at_standstill(self, standstill);
    }
}

/// All that the engine knows of an atomic model between steps.
#[derive(Clone, Copy)]
pub struct Clock {
    pub last: Time,
    pub hold: Due,
    pub next: Due,
}

pub struct AtomicDriver<H> {
    last: Time,
    hold: H,
}

impl<H: Hold> AtomicDriver<H> {
    #[inline(always)]
    fn cx<O: Observer>(&self, deadline: Due, run: &Run) -> Cx {
        let hold = self.hold.get(deadline);
        Cx {
            now: run.now,
            last: self.last,
            hold,
            hold_expired: hold == run.due,
            replication: run.replication,
            max_steps_per_instant: run.max_steps_per_instant,
            is_traced: O::ACTIVE,
            #[cfg(feature = "study")]
            logs_from: run.logs_from,
            is_settled: run.is_settled && run.due.is_settling(),
            has_called_settle: false,
            requests: Requests::None,
            long_delays: 0.0,
        }
    }

    /// Takes up what a transition asked for, and returns the new deadline.
    #[inline(always)]
    fn finish<A: Atomic, O: Observer>(
        &mut self,
        model: &mut A,
        cx: &Cx,
        kind: TransitionKind,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) -> Due {
        (self.last, self.hold) = (cx.now, H::new(cx.hold));
        let blame = Blame::model(path, &mut step.run);
        let next = match model.__close_timers(Time::NEVER) {
            Time::NEVER => cx.hold,
            timer => cx.hold.earlier(Due::at(timer)),
        };
        blame.disarm();
        if O::ACTIVE {
            step.tracker.tell(|observer| {
                observer.transition(&Transition {
                    time: cx.now,
                    path: *path,
                    kind,
                    state: State(&|view| model.__state(view)),
                    next: next.time(),
                    settling: next.is_settling(),
                })
            });
        }
        next
    }
}

impl<A: Atomic> Driver<A> for AtomicDriver<A::__Hold> {
    #[inline]
    fn new(_: &A) -> Self {
        Self { last: Time::ZERO, hold: Hold::new(Due::NEVER) }
    }

    #[inline]
    fn start<O: Observer>(&mut self, model: &mut A, path: &Path<'_>, step: &mut Step<O>) -> Due {
        let run = &mut step.run;
        run.atomic_models += 1;
        #[cfg(feature = "serde")]
        if let Some(Clock { last, hold, next }) = run.resumed_clock(path) {
            (self.last, self.hold) = (last, Hold::new(hold));
            return next;
        }
        model.__streams(|field, stream| stream.start(run.seed, run.replication, path, field));
        if A::HAS_WIRES_FIELD
            && let Some(wires) = run.survey.take_wires(path)
        {
            model.__fill_wires(&wires);
        }
        self.last = run.now;
        let mut cx = self.cx::<O>(Due::NEVER, run);
        let blame = Blame::model(path, run);
        model.start(&mut cx);
        blame.run.attend_to(&mut cx, path);
        blame.disarm();
        self.finish(model, &cx, TransitionKind::Start, path, step)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn collect<O: Observer>(
        &mut self,
        model: &mut A,
        outputs: &mut A::Outputs,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) {
        let blame = Blame::model(path, &mut step.run);
        model.__fire_timers(blame.run.now);
        model.output(outputs, &self.cx::<O>(blame.run.due, blame.run));
        blame.disarm();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transition<O: Observer>(
        &mut self,
        model: &mut A,
        inputs: &mut A::Inputs,
        trigger: Trigger,
        path: &Path<'_>,
        step: &mut Step<O>,
    ) -> Due {
        step.tracker.finish(step.run.now, inputs, *path, Outcome::Received);
        let blame = Blame::model(path, &mut step.run);
        let (cx, kind) = match trigger {
            Trigger::Input(deadline) => {
                let mut cx = self.cx::<O>(deadline, blame.run);
                cx.hold_expired = false;
                model.external(inputs, &mut cx);
                blame.run.attend_to(&mut cx, path);
                inputs.clear();
                (cx, TransitionKind::External)
            }
            Trigger::Due => {
                let mut cx = self.cx::<O>(blame.run.due, blame.run);
                if cx.hold_expired {
                    cx.passivate();
                }
                if inputs.is_empty() {
                    model.internal(&mut cx);
                    blame.run.attend_to(&mut cx, path);
                    (cx, TransitionKind::Internal)
                } else {
                    model.confluent(inputs, &mut cx);
                    blame.run.attend_to(&mut cx, path);
                    inputs.clear();
                    (cx, TransitionKind::Confluent)
                }
            }
        };
        blame.disarm();
        self.finish(model, &cx, kind, path, step)
    }

    fn reset_statistics(model: &mut A) {
        model.__reset_statistics();
    }

    #[inline(always)]
    fn ignores_standstill(model: &A) -> bool {
        let ask = || {
            let mut standstill = crate::Standstill::default();
            Atomic::at_standstill(model, &mut standstill);
            standstill.is_indifferent
        };
        // A model that panics here is asked again, and the error then names it.
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(ask)).unwrap_or(false)
    }

    fn walk(&self, model: &A, next: Due, path: &Path<'_>, visitor: &mut dyn Visitor) {
        if visitor.is_for_standstill() && Self::ignores_standstill(model) {
            return;
        }
        visitor.visit(*path, Clock { last: self.last, hold: self.hold.get(next), next }, model);
    }

    #[inline(always)]
    fn summary(_: &A) -> Summary {
        let has_required_port = A::Outputs::ANY_REQUIRED;
        Summary { has_wires_field: A::HAS_WIRES_FIELD, has_required_port, ..Summary::default() }
    }

    const VERSION: u32 = A::VERSION;

    #[cfg(feature = "serde")]
    fn upgrade(model: &mut A, earlier: &Earlier<'_>) -> Result<(), SaveError> {
        model.upgrade(earlier)
    }
}
