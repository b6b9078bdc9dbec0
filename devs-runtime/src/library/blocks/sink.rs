use super::class::{Classifier, classifier};
use crate::blocks::Class;
use crate::library::queueing::Given;
use crate::prelude::*;
use crate::stats::{Quantity, Reporter, Statistic};
use std::collections::BTreeMap;

type Logger<T> = Box<dyn Fn(&T, &mut Cx)>;
type ByClass = BTreeMap<Class, Tally>;
type Measure<T> = Box<dyn Fn(&T, Time) -> f64>;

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
    #[setting]
    last: Option<u64>,
    #[setting]
    measure: Option<Measure<T>>,
    #[setting]
    value_limit: Option<f64>,
    #[state(hidden)]
    #[save(skip)]
    named_measures: Vec<Measure<T>>,
    /// The names of those, in their order, unless there are none.
    #[setting]
    tally_names: Option<Vec<&'static str>>,
    #[state(hidden)]
    #[save(skip)]
    given: Given,
    #[state(hidden)]
    #[save(skip)]
    loggers: Vec<Logger<T>>,
    #[setting]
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
    #[stat]
    named: NamedTallies,
}

/// Each is reported under its own name.
#[derive(Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct NamedTallies(Vec<(String, Tally, ByClass)>);

impl Statistic for NamedTallies {
    fn reset(&mut self) {
        for (_, all, by_class) in &mut self.0 {
            all.reset();
            by_class.reset();
        }
    }

    fn report(&self, _: &str, report: &mut Reporter<'_>) {
        for (name, all, by_class) in &self.0 {
            all.report(name, report);
            by_class.report(&format!("{name}_by_class"), report);
        }
    }
}

impl<T> Sink<T> {
    /// Tallies `value(entity, now)`, such as the time since the entity was made, as `value`.
    #[must_use]
    pub fn tally<N: Quantity>(mut self, value: impl Fn(&T, Time) -> N + 'static) -> Self {
        if self.measure.is_some() {
            return self.tally_as("value", value);
        }
        self.measure = Some(Box::new(move |entity, now| value(entity, now).into_f64()));
        Self { value: Some(Tally::default()), ..self }
    }

    /// Also reports `value.within.count` and `value.within.share`, for the values of at most `limit`.
    #[must_use]
    pub fn value_limit(mut self, limit: impl Quantity) -> Self {
        self.given.note("value_limit");
        Self { value_limit: Some(limit.into_f64()), ..self }
    }

    /// Keeps a further tally, which is reported as `name` and `name_by_class`.
    ///
    /// ```
    /// # use devs_runtime::blocks::*;
    /// # use devs_runtime::prelude::*;
    /// let dock = Sink::new()
    ///     .tally_as("weight", |parcel: &(f64, u32), _| parcel.0)
    ///     .tally_as("price", |parcel, _| parcel.1);
    /// let mut sim = Simulation::new(dock);
    /// sim.feed(0, |dock| dock.input.push((2.5, 40)))?;
    /// sim.run()?;
    /// assert_eq!(sim.report().get("weight.mean"), Some(2.5));
    /// assert_eq!(sim.report().get("price.mean"), Some(40.0));
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    #[must_use]
    pub fn tally_as<N: Quantity>(
        mut self,
        name: &'static str,
        value: impl Fn(&T, Time) -> N + 'static,
    ) -> Self {
        self.tally_names.get_or_insert_default().push(name);
        self.named_measures.push(Box::new(move |entity, now| value(entity, now).into_f64()));
        self.named.0.push((name.to_owned(), Tally::default(), BTreeMap::new()));
        self
    }

    /// Adds `row(entity, now)` to the log `name` for each entity, as [`Cx::log`] does.
    #[cfg(feature = "study")]
    #[must_use]
    pub fn log<R: serde::Serialize>(
        mut self,
        name: &'static str,
        row: impl Fn(&T, Time) -> R + 'static,
    ) -> Self {
        self.loggers.push(Box::new(move |entity, cx| {
            if cx.is_logging() {
                cx.log(name, &row(entity, cx.now()));
            }
        }));
        self
    }

    /// Also counts and tallies each class.
    #[must_use]
    pub fn class<C: Into<Class>>(mut self, class: impl Fn(&T) -> C + 'static) -> Self {
        self.given.note("class");
        Self { classify: classifier(class), ..self }
    }

    /// Stops the run when `count` entities have come, those in the warm-up included.
    #[must_use]
    pub fn stop_after(mut self, count: u64) -> Self {
        self.given.note("stop_after");
        Self { last: Some(count), ..self }
    }

    fn check_names(&self, cx: &mut Cx) {
        let mut taken = vec!["arrived"];
        taken.extend(self.measure.as_ref().map(|_| "value"));
        for &name in self.tally_names.iter().flatten() {
            if taken.contains(&name) {
                cx.fail(format_args!(
                    "two of its statistics are named `{name}`; give each further tally a name of \
                     its own, as in `.tally_as(\"cost\", ..)`"
                ));
            }
            let is_word = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            if name.is_empty() || !is_word {
                cx.fail(format_args!(
                    "invalid name {name:?} for a tally: use letters, digits and underscores"
                ));
            }
            taken.push(name);
        }
    }
}

impl<T: Message> Atomic for Sink<T> {
    const VERSION: u32 = 1;

    fn start(&mut self, cx: &mut Cx) {
        self.given.check(cx);
        self.check_names(cx);
        match (self.value_limit, &mut self.value) {
            (None, _) => {}
            (Some(_), None) => cx.fail("`value_limit` needs `tally`"),
            (Some(limit), _) if limit.is_nan() => {
                cx.fail("invalid value limit: NaN is not a number")
            }
            (Some(limit), Some(value)) => *value = Tally::with_limit(limit),
        }
        if self.last == Some(0) {
            cx.fail("invalid count for `stop_after`: it must be positive, and is 0");
        }
    }

    #[inline]
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for entity in input.input.drain() {
            self.received += 1;
            self.arrived.increment();
            self.loggers.iter().for_each(|log| log(&entity, cx));
            let class = self.classify.as_ref().map(|classify| classify(&entity));
            if let Some(class) = class {
                self.arrived_by_class.entry(class).or_default().increment();
            }
            let mut record = |measure: &Measure<T>, all: &mut Tally, by_class: &mut ByClass| {
                let value = measure(&entity, cx.now());
                if !value.is_finite() {
                    return cx.fail(format_args!("the value to tally for {entity:?} is {value}"));
                }
                all.record(value);
                if let Some(class) = class {
                    by_class.entry(class).or_insert_with(|| all.emptied()).record(value);
                }
            };
            if let Some((measure, all)) = self.measure.as_ref().zip(self.value.as_mut()) {
                record(measure, all, &mut self.value_by_class);
            }
            for (measure, (_, all, by_class)) in self.named_measures.iter().zip(&mut self.named.0) {
                record(measure, all, by_class);
            }
            if self.last == Some(self.received) {
                cx.stop();
            }
        }
    }
}
