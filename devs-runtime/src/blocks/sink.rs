use super::class::{Classifier, classifier};
use crate::blocks::Class;
use crate::prelude::*;
use crate::stats::Quantity;
use std::collections::BTreeMap;

type Measure<T> = Option<Box<dyn Fn(&T, Time) -> f64>>;

/// Where entities end: it counts those that come on `input`, and tallies them if asked.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// #[derive(Clone, Debug)]
/// struct Order { placed: Time, kind: &'static str }
///
/// let shipped = Sink::new().tally(|order: &Order, now| now - order.placed).class(|order| order.kind);
/// let mut sim = Simulation::new(shipped);
/// sim.feed(4, |sink| sink.input.push(Order { placed: Time::new(3), kind: "express" }))?;
/// sim.feed(9, |sink| sink.input.push(Order { placed: Time::new(2), kind: "standard" }))?;
/// sim.run()?;
/// assert_eq!(sim.report().get("value.mean"), Some(4.0));
/// assert_eq!(sim.report().get("value_by_class[express].mean"), Some(1.0));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic]
pub struct Sink<T> {
    #[input]
    input: T,
    #[state]
    received: u64,
    #[state(hidden)]
    #[save(as_parameter)]
    last: Option<u64>,
    #[state(hidden)]
    #[save(as_parameter)]
    measure: Measure<T>,
    #[state(hidden)]
    #[save(as_parameter)]
    classify: Classifier<T>,
    /// The entities that came.
    #[stat]
    pub arrived: Counter,
    /// What [`tally`](Self::tally) gave.
    #[stat]
    pub value: Option<Tally>,
    /// `arrived` for each [`class`](Self::class).
    #[stat]
    pub arrived_by_class: BTreeMap<Class, Counter>,
    /// `value` for each class.
    #[stat]
    pub value_by_class: BTreeMap<Class, Tally>,
}

impl<T> Sink<T> {
    /// Tallies `value(entity, now)`, such as the time since the entity was made.
    #[must_use]
    pub fn tally<N: Quantity>(self, value: impl Fn(&T, Time) -> N + 'static) -> Self {
        let measure = Box::new(move |entity: &T, now| value(entity, now).into_f64());
        Self { measure: Some(measure), value: Some(Tally::default()), ..self }
    }

    /// Also counts and tallies each class.
    #[must_use]
    pub fn class<C: Into<Class>>(self, class: impl Fn(&T) -> C + 'static) -> Self {
        Self { classify: classifier(class), ..self }
    }

    /// Stops the run when `count` entities have come, those in the warm-up included.
    #[must_use]
    pub fn stop_after(self, count: u64) -> Self {
        Self { last: Some(count), ..self }
    }
}

impl<T: Message> Atomic for Sink<T> {
    fn start(&mut self, cx: &mut Cx) {
        if self.last == Some(0) {
            cx.fail("invalid count for `stop_after`: it must be positive, and is 0");
        }
    }

    #[inline]
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for entity in input.input.drain() {
            self.received += 1;
            self.arrived.increment();
            let value = self.measure.as_ref().map(|measure| measure(&entity, cx.now()));
            if let Some((value, tally)) = value.zip(self.value.as_mut()) {
                if !value.is_finite() {
                    return cx.fail(format_args!("the value to tally for {entity:?} is {value}"));
                }
                tally.record(value);
            }
            if let Some(class) = self.classify.as_ref().map(|classify| classify(&entity)) {
                self.arrived_by_class.entry(class).or_default().increment();
                if let Some(value) = value {
                    self.value_by_class.entry(class).or_default().record(value);
                }
            }
            if self.last == Some(self.received) {
                cx.stop();
            }
        }
    }
}
