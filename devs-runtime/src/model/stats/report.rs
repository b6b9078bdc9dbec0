//! The statistics of one run, by name.

use super::{Bin, Remark, Unfinished};
use crate::Time;
use crate::base::wording::{debug_as_display, rounded, unknown};
use rustc_hash::FxHashMap;
use std::fmt;

/// The stretch of a run that is measured. During the warm-up it ends before it begins.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Period {
    pub from: Time,
    pub to: Time,
}

impl Period {
    /// The length, if any time has passed.
    pub fn length(self) -> Option<Time> {
        (self.to > self.from).then(|| self.to - self.from)
    }
}

/// Every `#[stat]` field of a model at one moment, from [`report`](crate::Simulation::report).
///
/// A value's name is the model's path, the field and the measure: `ward[2].wait.mean`. The fields
/// of the root itself have no path.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(Server::new(1, Dist::constant(4.0)));
/// sim.feed(0, |desk| desk.input.push("Ada"))?;
/// sim.feed(1, |desk| desk.input.push("Ben"))?;
/// sim.run_until(10)?;
///
/// let report = sim.report();
/// assert_eq!(report.get("wait.mean"), Some(1.5));
/// assert_eq!(report.get("busy.mean"), Some(0.8));
/// assert!(!report.contains("wait.average"));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Report {
    period: Period,
    /// Whether the statistics are about to be cleared for a further period.
    pub(crate) is_interim: bool,
    /// Whether its histograms and series are worked out.
    pub(crate) has_plots: bool,
    pub(super) entries: Vec<Entry>,
    pub(super) index: FxHashMap<String, usize>,
    pub(super) remarks: Vec<Remark>,
    pub(super) unfinished: Vec<Unfinished>,
    /// Only in the report of a population's member.
    pub(super) detail: Option<super::pooled::Detail>,
    #[cfg(feature = "study")]
    pub(crate) absent_classes: super::AbsentClasses,
    #[cfg(feature = "study")]
    pub(super) names_read: super::for_study::NamesRead,
}

#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    pub name: String,
    pub measures: Vec<(&'static str, Option<f64>)>,
    pub histogram: Option<Vec<Bin>>,
    pub series: Option<Vec<(Time, f64)>>,
}

impl Entry {
    pub fn set(
        &mut self,
        measures: impl IntoIterator<Item = (&'static str, Option<f64>)>,
    ) -> &mut Self {
        let measures = measures.into_iter();
        self.measures.reserve_exact(measures.size_hint().0.saturating_sub(self.measures.len()));
        for (measure, value) in measures {
            match self.measures.iter_mut().find(|(known, _)| *known == measure) {
                Some((_, known)) => *known = value,
                None => self.measures.push((measure, value)),
            }
        }
        self
    }
}

impl Report {
    #[inline]
    pub(crate) fn new(period: Period) -> Self {
        let (entries, index, remarks, unfinished) = Default::default();
        Self {
            period,
            is_interim: false,
            has_plots: true,
            entries,
            index,
            remarks,
            unfinished,
            detail: None,
            #[cfg(feature = "study")]
            absent_classes: Default::default(),
            #[cfg(feature = "study")]
            names_read: Default::default(),
        }
    }

    pub(super) fn period(&self) -> Period {
        self.period
    }

    pub(super) fn entry_or_new(&mut self, name: String) -> &mut Entry {
        let position = *self.index.entry(name).or_insert_with_key(|name| {
            let (name, measures) = (name.clone(), Vec::new());
            self.entries.push(Entry { name, measures, histogram: None, series: None });
            self.entries.len() - 1
        });
        &mut self.entries[position]
    }

    /// Marks everything as missing, and keeps the names.
    pub(crate) fn withhold(&mut self) {
        for entry in &mut self.entries {
            entry.measures.iter_mut().for_each(|(_, value)| *value = None);
            entry.histogram.iter_mut().for_each(Vec::clear);
        }
    }

    /// A value such as `station.wait.mean`, or `None` if too little was observed to give one.
    ///
    /// # Panics
    ///
    /// If nothing has that name, so that a misspelling cannot pass for a missing value. In a
    /// study's formula, a class that did not occur has a count of 0, and the study checks its name.
    #[must_use]
    #[track_caller]
    pub fn get(&self, name: &str) -> Option<f64> {
        let found = self.find(name);
        #[cfg(feature = "study")]
        let found = found.or(self.read_by_formula(name));
        match found {
            Some(value) => value,
            None => panic!("{}", unknown("statistic", name, self.iter().map(|(name, _)| name))),
        }
    }

    /// Whether [`get`](Self::get) knows this name. A class that never occurred has none.
    #[must_use]
    pub fn contains(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Each name and value: models and fields as declared, and classes in their own order, with
    /// numbers by value.
    pub fn iter(&self) -> impl Iterator<Item = (String, Option<f64>)> {
        #[cfg(feature = "study")]
        self.read_by_formula(super::EVERY_NAME);
        self.entries.iter().flat_map(|Entry { name, measures, .. }| {
            measures.iter().map(move |(measure, value)| (format!("{name}.{measure}"), *value))
        })
    }

    /// What the models had to say in words.
    #[must_use]
    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    /// For each waiting line and pool, the waits or holds that have not ended.
    #[must_use]
    pub fn unfinished(&self) -> &[Unfinished] {
        &self.unfinished
    }

    /// Twenty equal bins over the range of a tally such as `station.wait`; one bin if all its
    /// observations are equal.
    ///
    /// ```
    /// # use devs_runtime::blocks::*;
    /// # use devs_runtime::prelude::*;
    /// let mut sim = Simulation::new(Sink::new().tally(|weight: &u32, _| *weight));
    /// for weight in [0, 3, 100] {
    ///     sim.feed(0, |scales| scales.input.push(weight))?;
    /// }
    /// sim.run()?;
    /// let first = sim.report().histogram("value")[0];
    /// assert_eq!((first.from, first.to, first.count), (0.0, 5.0, 2));
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If no tally has that name.
    #[must_use]
    #[track_caller]
    pub fn histogram(&self, name: &str) -> &[Bin] {
        self.plot("tally", name, |entry| entry.histogram.as_deref())
    }

    /// The course of a level such as `station.queue`, in at most 129 steps. Each is a time and the
    /// mean from then to the next step, or to the end of the run.
    ///
    /// # Panics
    ///
    /// If no level has that name.
    #[must_use]
    #[track_caller]
    pub fn series(&self, name: &str) -> &[(Time, f64)] {
        self.plot("level", name, |entry| entry.series.as_deref())
    }

    #[track_caller]
    fn plot<T>(&self, kind: &str, name: &str, of: fn(&Entry) -> Option<&[T]>) -> &[T] {
        // Tallies and levels both have a mean.
        #[cfg(feature = "study")]
        if self.read_by_formula(&format!("{name}.mean")).is_some() && self.entry(name).is_none() {
            return &[];
        }
        let Some(plot) = self.entry(name).and_then(of) else {
            let known = self.entries.iter().filter(|entry| of(entry).is_some());
            panic!("{}", unknown(kind, name, known.map(|entry| &entry.name)));
        };
        plot
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        self.index.get(name).map(|&position| &self.entries[position])
    }

    fn find(&self, name: &str) -> Option<Option<f64>> {
        let (statistic, wanted) = name.rsplit_once('.')?;
        let mut measures = self.entry(statistic)?.measures.iter();
        measures.find(|(measure, _)| *measure == wanted).map(|(_, value)| *value)
    }
}

/// One line for each statistic, then the remarks and what is incomplete.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Period { from, to } = self.period;
        match from <= to {
            true => writeln!(f, "from time {from} to {to}")?,
            false => writeln!(f, "nothing is measured at time {to}: the warm-up ends at {from}")?,
        }
        let width = self.entries.iter().map(|entry| entry.name.chars().count()).max().unwrap_or(0);
        for Entry { name, measures, .. } in &self.entries {
            write!(f, "{name:width$}")?;
            for (measure, value) in measures {
                write!(f, "  {measure} {}", rounded(*value))?;
            }
            writeln!(f)?;
        }
        self.remarks.iter().try_for_each(|remark| writeln!(f, "{remark}"))?;
        let mut incomplete = self.unfinished.iter().filter(|spells| spells.is_incomplete());
        incomplete.try_for_each(|spells| writeln!(f, "{spells}"))
    }
}

debug_as_display!(Report);
