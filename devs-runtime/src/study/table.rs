//! The results for people.

use super::names::is_derived;
use super::{Estimate, Results, Scenario};
use crate::wording::rounded;
use std::collections::BTreeSet;
use std::fmt;

impl Results {
    pub(super) fn headlines(&self) -> Vec<&str> {
        if !self.shown.is_empty() {
            return self.shown.iter().map(String::as_str).collect();
        }
        let names: BTreeSet<_> = self.scenarios().iter().flat_map(Scenario::statistics).collect();
        let is_counter = |name: &str| names.contains(format!("{name}.rate").as_str());
        let is_headline = |name: &&str| {
            is_derived(name)
                || name.ends_with(".mean")
                || name.strip_suffix(".count").is_some_and(is_counter)
        };
        names.iter().copied().filter(is_headline).collect()
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let (first, last) = (&self.scenarios()[0], &self.scenarios()[self.scenarios().len() - 1]);
        // The first and last scenarios differ in every parameter that is swept.
        let swept: Vec<_> =
            first.parameters().zip(last.parameters()).map(|(a, b)| a != b).collect();
        let swept = |scenario: &Scenario| {
            let parameters = scenario.parameters().zip(&swept).filter(|(_, swept)| **swept);
            let texts = parameters.map(|((name, value), _)| (name.to_owned(), value.to_owned()));
            texts.unzip::<_, _, Vec<_>, Vec<_>>()
        };
        let mut header = vec!["statistic".to_owned()];
        header.extend(swept(first).0);
        header.extend(["mean ± 95%", "replications"].map(str::to_owned));
        header.extend((self.scenarios().len() > 1).then(|| "minus the first".to_owned()));
        let mut rows = vec![header];
        for name in self.headlines() {
            for (index, scenario) in self.scenarios().iter().enumerate() {
                if scenario.reports(name) {
                    let estimate = scenario.estimate(name);
                    let paired = index > 0 && first.reports(name);
                    let mut row = vec![name.to_owned()];
                    row.extend(swept(scenario).1);
                    row.extend([interval(estimate), estimate.replications().to_string()]);
                    row.extend(paired.then(|| interval(scenario.minus(first, name))));
                    rows.push(row);
                }
            }
        }
        rows
    }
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
        })
    }
}
