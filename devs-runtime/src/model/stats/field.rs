//! What a `#[stat]` field may be.

use super::{Reporter, natural_order};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

/// Is shown the name, doc comment and value of each `#[stat]` field.
pub type StatisticView<'a> = dyn FnMut(&'static str, &'static str, &dyn Statistic) + 'a;

/// What a `#[stat]` field holds. Implement it, and `Default`, for a statistic of your own.
///
/// ```
/// use devs_runtime::stats::{Reporter, Statistic};
///
/// /// The share of the answers that were yes.
/// #[derive(Default)]
/// struct Poll { yes: u32, all: u32 }
///
/// impl Statistic for Poll {
///     fn reset(&mut self) {
///         *self = Self::default();
///     }
///
///     fn report(&self, name: &str, report: &mut Reporter<'_>) {
///         let share = (self.all > 0).then(|| f64::from(self.yes) / f64::from(self.all));
///         report.set(name, [("share", share)]);
///     }
/// }
/// ```
pub trait Statistic {
    /// Forgets what has been observed. It is called when the warm-up ends.
    fn reset(&mut self);

    /// Gives its measures under `name`, which is that of the field.
    fn report(&self, name: &str, report: &mut Reporter<'_>);
}

impl<K: Display, S: Statistic + Default> Statistic for BTreeMap<K, S> {
    fn reset(&mut self) {
        self.values_mut().for_each(S::reset);
    }

    fn report(&self, name: &str, report: &mut Reporter<'_>) {
        report_classes(self, name, report);
    }
}

impl<S: Statistic + Default> Statistic for Vec<S> {
    fn reset(&mut self) {
        self.iter_mut().for_each(S::reset);
    }

    fn report(&self, name: &str, report: &mut Reporter<'_>) {
        report_classes(self.iter().enumerate(), name, report);
    }
}

impl<S: Statistic> Statistic for Option<S> {
    fn reset(&mut self) {
        self.iter_mut().for_each(S::reset);
    }

    fn report(&self, name: &str, report: &mut Reporter<'_>) {
        if let Some(statistic) = self {
            statistic.report(name, report);
        }
    }
}

fn report_classes<'a, S: Statistic + Default + 'a>(
    classes: impl IntoIterator<Item = (impl Display, &'a S)>,
    name: &str,
    report: &mut Reporter<'_>,
) {
    #[cfg(feature = "study")]
    report.declare_classes(name, &S::default());
    let mut classes =
        Vec::from_iter(classes.into_iter().map(|(class, one)| (class.to_string(), one)));
    // Keys that are text have 10 before 9. Others, such as an enum's, keep their own order.
    if classes.is_sorted_by_key(|(class, _)| class) {
        classes.sort_by(|a, b| natural_order(&a.0, &b.0));
    }
    let mut names = BTreeSet::new();
    for (class, statistic) in classes {
        let name = format!("{name}[{class}]");
        statistic.report(&name, report);
        if let Some(name) = names.replace(name) {
            panic!("two classes print alike, so two statistics are named `{name}`");
        }
    }
}

#[diagnostic::on_unimplemented(
    message = "a `#[stat]` field must be a `Counter`, `Tally` or `Level`, and this is `{Self}`",
    label = "not a statistic",
    note = "an `Option`, `Vec` or `BTreeMap` of them will do too, if the map's key is `Display`",
    note = "mark ordinary state `#[state]`"
)]
pub trait IsStatistic {
    fn initial() -> Self;

    fn statistic(&self) -> &dyn Statistic;

    fn clear(&mut self);
}

#[diagnostic::do_not_recommend]
impl<S: Statistic + Default> IsStatistic for S {
    #[inline]
    fn initial() -> Self {
        Self::default()
    }

    fn clear(&mut self) {
        self.reset();
    }

    fn statistic(&self) -> &dyn Statistic {
        self
    }
}
