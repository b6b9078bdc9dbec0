//! The results for people.

use super::names::is_headline;
use super::{Estimate, Results, Scenario};
use crate::base::wording::{grouped, rounded};
use std::fmt;

/// Stands in place of an interval or a difference.
pub(super) const INCOMPLETE: &str = "incomplete";
const MOST_SHORTFALLS: usize = 10;

impl Results {
    /// Why the results are not precise, at a length that a reader can take in.
    pub(super) fn listed_shortfalls(&self) -> Vec<String> {
        let mut listed = Vec::from_iter(self.shortfalls.iter().take(MOST_SHORTFALLS).cloned());
        let more = (self.shortfalls.len() - listed.len()) as u64;
        listed.extend((more > 0).then(|| format!("and {} more are not precise", grouped(more))));
        listed
    }

    /// The first few remarks of each scenario.
    pub(super) fn listed_remarks(&self) -> Vec<String> {
        Vec::from_iter(self.scenarios().iter().flat_map(|scenario| {
            scenario.remarks.listed().into_iter().map(|remark| scenario.labelled(&remark))
        }))
    }

    /// The statistics in the table.
    pub(super) fn headlines(&self) -> Vec<&str> {
        if !self.shown.is_empty() {
            return self.shown.iter().map(String::as_str).collect();
        }
        let catalogue = self.catalogue();
        catalogue.names().filter(|name| is_headline(name, |it| catalogue.contains(it))).collect()
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let first = &self.scenarios()[0];
        let mut header = vec!["statistic".to_owned()];
        header.extend(first.swept.iter().map(|&(name, _)| name.to_owned()));
        header.extend(["mean ± 95%", "replications"].map(str::to_owned));
        header.extend((self.scenarios().len() > 1).then(|| "minus the first".to_owned()));
        let mut rows = vec![header];
        for name in self.headlines() {
            for (index, scenario) in self.scenarios().iter().enumerate() {
                if scenario.reports(name) {
                    let mut row = vec![name.to_owned()];
                    row.extend(scenario.swept.iter().map(|(_, value)| value.clone()));
                    row.push(scenario.mean_text(name));
                    row.push(scenario.estimate(name).replications().to_string());
                    if index > 0 && first.reports(name) {
                        let difference = scenario.reliable_difference(first, name);
                        row.push(difference.map_or(INCOMPLETE.to_owned(), interval));
                    }
                    rows.push(row);
                }
            }
        }
        rows
    }
}

impl Scenario {
    /// The mean with its interval, or with a warning where an interval would mislead.
    pub(super) fn mean_text(&self, statistic: &str) -> String {
        let estimate = self.estimate(statistic);
        match self.is_incomplete(statistic) {
            true => format!("{} ({INCOMPLETE})", roughly(estimate.mean())),
            false => interval(estimate),
        }
    }

    /// The paired difference, unless the statistic is incomplete on either side.
    pub(super) fn reliable_difference(&self, other: &Self, statistic: &str) -> Option<Estimate> {
        let is_reliable = !self.is_incomplete(statistic) && !other.is_incomplete(statistic);
        is_reliable.then(|| self.minus(other, statistic))
    }
}

/// Three significant digits, for a value that has no interval to show how many matter.
pub(super) fn roughly(value: Option<f64>) -> String {
    rounded(value.map(|value| format!("{value:.2e}").parse().unwrap_or(value)))
}

/// Stops at the second digit of the half-width, since those after it are noise.
pub(super) fn interval(estimate: Estimate) -> String {
    match estimate.mean().zip(estimate.half_width()) {
        Some((mean, half_width)) if (1e-6..1e9).contains(&half_width) => {
            let decimals = (1.0 - libm::log10(half_width).floor()).max(0.0) as usize;
            format!("{mean:.decimals$} ± {half_width:.decimals$}")
        }
        Some(_) => estimate.to_string(),
        None => rounded(estimate.mean()),
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows();
        let width = |column: usize| {
            rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max()
        };
        let widths: Vec<_> = (0..).map_while(width).collect();
        rows.iter().try_for_each(|row| {
            let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  "));
            writeln!(f, "{}", cells.collect::<String>().trim_end())
        })?;
        let notes = [self.listed_remarks(), self.listed_shortfalls()].concat();
        if notes.is_empty() { Ok(()) } else { writeln!(f, "\n{}", notes.join("\n")) }
    }
}
