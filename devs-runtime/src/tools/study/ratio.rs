//! Ratios, which are pooled over replications: the sum of the numerators over that of the denominators.

use super::record::Record;
use super::{Scenario, Study, StudyError, derived};
use std::collections::{BTreeMap, BTreeSet};

/// The names of each ratio's numerator and denominator.
pub(super) type Ratios = BTreeMap<String, [String; 2]>;

/// A numerator and a denominator. Both are 0 where nothing was observed.
pub(super) type Fraction = [f64; 2];

impl Study<'_> {
    /// Adds a statistic that is one statistic over another, such as the share of all calls that
    /// were answered in time. Either may be [derived](Self::derive).
    ///
    /// Its estimate is the sum of the numerators over the sum of the denominators, so that a busy
    /// replication counts for more than a quiet one. The mean of a derived ratio would not do that.
    ///
    /// ```
    /// # use devs_runtime::blocks::*;
    /// # use devs_runtime::prelude::*;
    /// coupled! {
    ///     struct Desk {
    ///         calls: ConstantGenerator<()> = ConstantGenerator::new((), 1),
    ///         agent: Server<()> = Server::new(1, Dist::constant(1.5)).waiting_room(0),
    ///         done: Sink<()> = Sink::new(),
    ///     }
    ///     wires {
    ///         calls.output -> agent.input;
    ///         agent.output -> done.input;
    ///     }
    /// }
    ///
    /// let study = Study::new(|()| Desk::new()).until(100);
    /// let results = study.ratio("lost", "agent.balks.count", "agent.arrived.count").run()?;
    /// assert_eq!(results.scenarios()[0].estimate("lost").mean(), Some(0.5));
    /// # Ok::<(), devs_runtime::study::StudyError>(())
    /// ```
    pub fn ratio(mut self, name: &str, numerator: &str, denominator: &str) -> Self {
        let parts = [numerator, denominator].map(str::to_owned);
        let is_repeated = self.plan.ratios.insert(name.to_owned(), parts).is_some();
        let fault = derived::fault::<()>(name, &self.plan);
        let fault = fault.or(is_repeated.then_some("it is given twice"));
        self.mistake = self.mistake.or(fault.map(|fault| refusal(name, fault)));
        self
    }

    pub(super) fn check_ratios(&self) -> Result<(), StudyError> {
        let ratios = &self.plan.ratios;
        ratios.iter().try_for_each(|(name, parts)| {
            if self.derived.contains_key(name) {
                Err(refusal(name, "a derived statistic has that name"))
            } else if parts.iter().any(|part| parts_of(ratios, part).is_some()) {
                Err(refusal(name, "a part of it is itself a ratio or a share; use the counts"))
            } else {
                Ok(())
            }
        })
    }
}

fn refusal(name: &str, fault: &str) -> StudyError {
    StudyError::new(format!("cannot add the ratio `{name}`: {fault}"))
}

/// Adds the replication's own value of each ratio.
pub(super) fn add_values(ratios: &Ratios, record: &mut Record) {
    for (name, parts) in ratios {
        let formulas = parts.iter().filter_map(|part| record.layout.read_by_formulas.get(part));
        let read = BTreeSet::from_iter(formulas.flatten().chain(parts).cloned());
        let values = parts.each_ref().map(|part| record.value(part).unwrap_or(unobserved(part)));
        let [numerator, denominator] = fraction(values);
        record.add_derived(name, (denominator != 0.0).then(|| numerator / denominator), read);
    }
}

/// The value of a statistic that was never made. Leaving out a count of 0 would inflate its mean.
pub(super) fn unobserved(name: &str) -> Option<f64> {
    (name.ends_with(".count") || name.ends_with(".rate")).then_some(0.0)
}

/// The names of the numerator and the denominator, if this is a ratio or a tally's share.
pub(super) fn parts_of(ratios: &Ratios, name: &str) -> Option<[String; 2]> {
    match name.strip_suffix(".within.share") {
        Some(tally) => Some([format!("{tally}.within.count"), format!("{tally}.count")]),
        None => ratios.get(name).cloned(),
    }
}

pub(super) fn fraction([numerator, denominator]: [Option<f64>; 2]) -> Fraction {
    numerator.zip(denominator).map_or([0.0; 2], Fraction::from)
}

/// For each fraction, the pooled ratio plus that fraction's influence on it. The mean of these terms
/// is the pooled ratio, and their Student-t interval is that of the delta method.
pub(super) fn pooled_terms(fractions: &[Fraction]) -> Vec<Option<f64>> {
    let is_observed = |fraction: &&Fraction| **fraction != [0.0; 2];
    let [numerators, denominators] =
        [0, 1].map(|part| fractions.iter().map(|fraction| fraction[part]).sum::<f64>());
    let ratio = numerators / denominators;
    let mean_denominator = denominators / fractions.iter().filter(is_observed).count() as f64;
    let term = |&[above, below]: &Fraction| ratio + (above - ratio * below) / mean_denominator;
    let terms = fractions.iter().map(|one| Some(one).filter(is_observed).map(term));
    terms.map(|term| term.filter(|_| denominators != 0.0)).collect()
}

impl Scenario {
    /// A number for each replication, such that their mean and interval are the statistic's.
    /// They are its values, unless it is a ratio.
    pub(super) fn terms(&self, statistic: &str) -> Vec<Option<f64>> {
        let Some([numerator, denominator]) = parts_of(&self.ratios, statistic) else {
            return self.column(statistic).collect();
        };
        let pairs = self.column(&numerator).zip(self.column(&denominator));
        pooled_terms(&Vec::from_iter(pairs.map(|pair| fraction(pair.into()))))
    }
}
