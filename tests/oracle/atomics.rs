//! A [`Behaviour`] as an atomic model, with timers and without.

use crate::behaviour::{Action, Behaviour, Journal, Letter, Method, Port, View};
use crate::parts::Part;
use devs_runtime::prelude::*;

pub fn time(ticks: i64) -> Time {
    Time::new(ticks as f64 / 1e9)
}

pub fn view(method: Method, due_timers: Vec<u64>, input: Vec<Letter>, cx: &Cx) -> View {
    // The model is not promised a value for this while it gives its output.
    let pending = method != Method::Output && !cx.is_passive();
    let remaining = pending.then(|| cx.remaining().ticks());
    View {
        method,
        now: cx.now().ticks(),
        elapsed: cx.elapsed().ticks(),
        remaining,
        due_timers,
        input,
    }
}

pub fn perform(actions: Vec<Action>, mut timers: Option<&mut Timers<u64>>, cx: &mut Cx) {
    for action in actions {
        match (action, &mut timers) {
            (Action::Hold(delay), _) => cx.hold(time(delay)),
            (Action::HoldUntil(deadline), _) => cx.hold_until(time(deadline)),
            (Action::Passivate, _) => cx.passivate(),
            (Action::Settle, _) => cx.settle(),
            (Action::Stop, _) => cx.stop(),
            (Action::SetTimer(key, delay), Some(timers)) => timers.set(key, time(delay), cx),
            (Action::CancelTimer(key), Some(timers)) => _ = timers.cancel(&key),
            (Action::SetTimer(..) | Action::CancelTimer(_), None) => {}
        }
    }
}

macro_rules! scripted {
    (struct $name:ident { $($fields:tt)* } $($methods:tt)*) => {
        #[atomic(new = with_behaviour)]
        pub struct $name {
            #[input]
            x: u64,
            #[output]
            y: u64,
            #[output]
            z: u64,
            #[inout]
            link: u64,
            #[inout]
            bus: [u64],
            behaviour: Behaviour,
            $($fields)*
        }

        impl $name {
            pub fn new(part: &Part, journal: &Journal) -> Self {
                Self::with_behaviour(part.behaviour(journal))
            }

            fn view(&mut self, method: Method, input: Vec<Letter>, cx: &Cx) -> View {
                let due = self.timers().map(|timers| timers.due().copied().collect());
                view(method, due.unwrap_or_default(), input, cx)
            }

            fn act(&mut self, method: Method, input: Vec<Letter>, cx: &mut Cx) {
                let view = self.view(method, input, cx);
                perform(self.behaviour.transition(view), self.timers(), cx);
            }

            /// `link` is left in its bag, for the engine to discard.
            fn read(input: &mut <Self as devs_runtime::Ports>::Inputs) -> Vec<Letter> {
                let x = input.x.drain().map(|value| Letter { port: Port::X, value });
                let link = input.link.iter().map(|&value| Letter { port: Port::Link, value });
                let bus = input.bus.drain().map(|(i, value)| Letter { port: Port::Bus(i), value });
                x.chain(link).chain(bus).collect()
            }
        }

        impl Atomic for $name {
            fn start(&mut self, cx: &mut Cx) {
                self.act(Method::Start, Vec::new(), cx);
            }

            fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
                let view = self.view(Method::Output, Vec::new(), cx);
                for Letter { port, value } in self.behaviour.output(view) {
                    match port {
                        Port::X => unreachable!("`x` is an input"),
                        Port::Y => out.y.send(value),
                        Port::Z => out.z.send(value),
                        Port::Link => out.link.send(value),
                        Port::Bus(index) => out.bus.send_to(index, value),
                    }
                }
            }

            fn internal(&mut self, cx: &mut Cx) {
                self.act(Method::Internal, Vec::new(), cx);
            }

            fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
                self.act(Method::External, Self::read(input), cx);
            }

            $($methods)*
        }
    };
}

scripted! {
    struct Plain {}
}

impl Plain {
    fn timers(&mut self) -> Option<&mut Timers<u64>> {
        None
    }
}

scripted! {
    struct Timed {
        #[timers]
        alarms: Timers<u64>,
    }

    fn confluent(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.act(Method::Confluent, Self::read(input), cx);
    }
}

impl Timed {
    fn timers(&mut self) -> Option<&mut Timers<u64>> {
        Some(&mut self.alarms)
    }
}
