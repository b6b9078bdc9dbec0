//! The statistics of many members of a population, as one.
//!
//! Each member makes an ordinary report of its own life, so a modeller's own statistics pool too.

use super::report::Entry;
use super::{Period, Remark, Report, Reporter, Statistic, Tally, Unfinished};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// Members may each say something else, and memory must not grow with them.
const MOST_REMARKS: usize = 8;

/// What pooling needs to know of a member's statistics beside their measures, by name.
#[derive(Clone, Default)]
pub(super) struct Detail {
    pub tallies: FxHashMap<String, Tally>,
    /// For a population within the member, the time that its own members lived.
    times: FxHashMap<String, f64>,
}

/// Only the reports of members have any, and those are never compared.
impl PartialEq for Detail {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Every name begins with [`ANY_MEMBER`](Self::ANY_MEMBER).
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Pooled {
    statistics: BTreeMap<String, PooledStatistic>,
    /// Each model with its sentence.
    remarks: BTreeSet<(String, String)>,
    /// By statistic.
    unfinished: BTreeMap<String, Spells>,
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct PooledStatistic {
    /// How many others were reported before it.
    order: usize,
    /// The lives of the members that reported it, added up.
    time: f64,
    measures: Vec<Measure>,
    tally: Option<Tally>,
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Measure {
    #[cfg_attr(feature = "serde", serde(deserialize_with = "read_name"))]
    name: Name,
    value: Option<f64>,
    weight: f64,
}

/// Under an alias, serde does not try to borrow it from the snapshot.
type Name = &'static str;

/// Measures have names from the program's text, so those from a snapshot are kept for good, once each.
#[cfg(feature = "serde")]
fn read_name<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Name, D::Error> {
    use std::sync::{Mutex, PoisonError};
    static KEPT: Mutex<BTreeSet<Name>> = Mutex::new(BTreeSet::new());
    let name: String = serde::Deserialize::deserialize(from)?;
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let name = kept.get(&*name).copied().unwrap_or_else(|| name.leak());
    kept.insert(name);
    Ok(name)
}

/// The parts of an [`Unfinished`].
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Spells {
    model: String,
    state: String,
    count: u64,
    time: f64,
    total_time: f64,
}

impl Report {
    #[inline]
    pub(crate) fn of_member(life: Period, is_interim: bool) -> Self {
        let mut report = Self::new(life);
        (report.detail, report.is_interim) = (Some(Detail::default()), is_interim);
        report
    }
}

impl Pooled {
    /// The name under which a member reports, to follow the population's path.
    pub const ANY_MEMBER: &str = "[_]";

    /// Takes in a report that [`Report::of_member`] began.
    #[inline]
    pub fn add(&mut self, member: &mut Report) {
        if !member.entries.is_empty() {
            self.add_statistics(member);
        }
        for Remark { model, text } in member.remarks.drain(..) {
            if self.remarks.len() < MOST_REMARKS {
                self.remarks.insert((model, text));
            }
        }
    }

    fn add_statistics(&mut self, member: &mut Report) {
        let life = member.period().length().map_or(0.0, |length| length.as_f64());
        let detail = member.detail.take().unwrap_or_default();
        for Entry { name, measures, .. } in member.entries.drain(..) {
            let (tally, time) =
                (detail.tallies.get(&name), detail.times.get(&name).unwrap_or(&life));
            // The `count` of those within a limit is not the number that their `share` is of.
            let whole = name.strip_suffix(".within").and_then(|name| detail.tallies.get(name));
            let order = self.statistics.len();
            let pooled = (self.statistics.entry(name))
                .or_insert_with(|| PooledStatistic { order, ..PooledStatistic::default() });
            pooled.time += time;
            if let Some(tally) = tally {
                pooled.tally.get_or_insert_default().merge(tally);
            }
            let count = measures.iter().find(|(name, _)| *name == "count");
            let count =
                whole.map(|tally| tally.count() as f64).or(count.and_then(|(_, count)| *count));
            let weight = count.unwrap_or(*time);
            for (name, value) in &measures {
                pooled.measure(name).add(*value, weight);
            }
        }
        for Unfinished { model, statistic, state, count, time, total_time } in
            member.unfinished.drain(..)
        {
            let spells = (self.unfinished.entry(statistic)).or_insert_with(|| Spells {
                model,
                state,
                ..Spells::default()
            });
            spells.count += count;
            spells.time += time;
            spells.total_time += total_time;
        }
    }

    /// `reporter` is the population's.
    pub fn report(self, reporter: &mut Reporter<'_>) {
        let (path, length) = (reporter.path.to_string(), reporter.measured_time());
        let report = &mut *reporter.report;
        // A study then counts 0 for what no member of one replication reported.
        #[cfg(feature = "study")]
        report.absent_classes.insert(
            path.clone(),
            [(".count", Some(0.0)), (".rate", Some(0.0)), ("", None)]
                .map(|(ending, value)| (ending.to_owned(), value))
                .into(),
        );
        let mut statistics = Vec::from_iter(self.statistics);
        statistics.sort_by_key(|(_, statistic)| statistic.order);
        for (name, PooledStatistic { time, measures, tally, .. }) in statistics {
            let name = format!("{path}{name}");
            let count = measures.iter().find(|measure| measure.name == "count");
            let rate = count.map(|count| Some(count.value? / length?.as_f64()));
            let measures = measures.into_iter().map(|Measure { name, value, .. }| {
                let value = rate.filter(|_| name == "rate").unwrap_or(value);
                (name, value)
            });
            report.entry_or_new(name.clone()).measures = measures.collect();
            if let Some(tally) = tally {
                tally.report(&name, &mut Reporter::new(report, crate::Path::root(&"")));
            }
            if let Some(detail) = &mut report.detail {
                detail.times.insert(name, time);
            }
        }
        for (model, text) in self.remarks {
            report.remarks.push(Remark { model: format!("{path}{model}"), text });
        }
        for (statistic, Spells { model, state, count, time, total_time }) in self.unfinished {
            let [model, statistic] = [model, statistic].map(|name| format!("{path}{name}"));
            report.unfinished.push(Unfinished { model, statistic, state, count, time, total_time });
        }
    }
}

impl PooledStatistic {
    fn measure(&mut self, name: Name) -> &mut Measure {
        let place = self.measures.iter().position(|measure| measure.name == name);
        let place = place.unwrap_or_else(|| {
            self.measures.push(Measure { name, value: None, weight: 0.0 });
            self.measures.len() - 1
        });
        &mut self.measures[place]
    }
}

impl Measure {
    fn add(&mut self, value: Option<f64>, weight: f64) {
        let Some(value) = value else { return };
        self.value = Some(match (self.name, self.value) {
            ("count", so_far) => so_far.unwrap_or(0.0) + value,
            ("least", so_far) => so_far.unwrap_or(value).min(value),
            ("greatest", so_far) => so_far.unwrap_or(value).max(value),
            _ if weight <= 0.0 => return,
            (_, so_far) => {
                let mean = so_far.unwrap_or(value);
                self.weight += weight;
                mean + (value - mean) * (weight / self.weight)
            }
        });
    }
}
