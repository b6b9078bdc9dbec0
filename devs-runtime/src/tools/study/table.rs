//! The results for people.

use super::names::is_headline;
use super::search::{Answer, Table};
use super::{Estimate, Results, Scenario};
use crate::base::wording::{grouped, rounded};
use std::fmt;
use unicode_width::UnicodeWidthStr;

/// Stands in place of an interval or a difference.
pub(super) const INCOMPLETE: &str = "incomplete";
const MOST_SHORTFALLS: usize = 10;
/// Of more scenarios than this, tables list only the lowest and the highest.
pub(super) const MOST_SCENARIOS: usize = 48;
/// What such a table aims at, in rows and then in remarks, so as to fit a screen.
const FEW_ROWS: usize = 12;
const FEW_REMARKS: usize = 3;

impl Results {
    /// Why the results are not precise, at a length that a reader can take in.
    pub(super) fn listed_shortfalls(&self) -> Vec<String> {
        let mut listed = Vec::from_iter(self.shortfalls.iter().take(MOST_SHORTFALLS).cloned());
        let more = (self.shortfalls.len() - listed.len()) as u64;
        listed.extend((more > 0).then(|| format!("and {} more are not precise", grouped(more))));
        listed
    }

    /// The first few remarks of each scenario. Those of a search are the best scenario's.
    pub(super) fn listed_remarks(&self) -> Vec<String> {
        let scenarios = self.best().map_or(self.scenarios(), std::slice::from_ref);
        let mut remarks = Vec::from_iter(scenarios.iter().flat_map(|scenario| {
            scenario.remarks.listed().into_iter().map(|remark| scenario.labelled(&remark))
        }));
        if scenarios.len() > MOST_SCENARIOS && remarks.len() > FEW_REMARKS {
            let more = grouped(remarks.split_off(FEW_REMARKS).len() as u64);
            remarks.push(format!("and {more} more remarks"));
        }
        remarks
    }

    /// The numbers of all the scenarios or, if they are too many, of the `few` in which the statistic
    /// is lowest and the `few` in which it is highest. Incomplete ones serve only if all are.
    pub(super) fn listed(&self, statistic: &str, few: usize) -> Vec<usize> {
        let all = self.scenarios();
        if all.len() <= MOST_SCENARIOS {
            return Vec::from_iter(0..all.len());
        }
        let reporting = all.iter().enumerate().filter(|(_, one)| one.reports(statistic));
        let means =
            reporting.filter_map(|(index, one)| Some((index, one.estimate(statistic).mean()?)));
        let (incomplete, complete): (Vec<_>, Vec<_>) =
            means.partition(|&(index, _)| all[index].is_incomplete(statistic));
        let mut means = if complete.is_empty() { incomplete } else { complete };
        means.sort_by(|a, b| a.1.total_cmp(&b.1));
        if means.len() > 2 * few {
            means.drain(few..means.len() - few);
        }
        means.into_iter().map(|(index, _)| index).collect()
    }

    /// The statistics in the table.
    pub(super) fn headlines(&self) -> Vec<&str> {
        if !self.shown.is_empty() {
            return self.shown.iter().map(String::as_str).collect();
        }
        let catalogue = self.catalogue();
        catalogue.names().filter(|name| is_headline(name, |it| catalogue.contains(it))).collect()
    }

    fn rows(&self) -> Table {
        let (first, names) = (&self.scenarios()[0], self.headlines());
        let has_differences = (2..=MOST_SCENARIOS).contains(&self.scenarios().len());
        let few = (FEW_ROWS / 2 / names.len().max(1)).max(1);
        let mut header = vec!["statistic".to_owned()];
        header.extend(first.swept.iter().map(|&(name, _)| name.to_owned()));
        header.extend(["mean ± 95%", "replications"].map(str::to_owned));
        header.extend(has_differences.then(|| "minus the first".to_owned()));
        let mut rows = vec![header];
        for name in names {
            for index in self.listed(name, few) {
                let scenario = &self.scenarios()[index];
                if scenario.reports(name) {
                    let mut row = vec![name.to_owned()];
                    row.extend(scenario.swept.iter().map(|(_, value)| value.clone()));
                    row.push(scenario.mean_text(name));
                    row.push(scenario.estimate(name).replications().to_string());
                    if has_differences && index > 0 && first.reports(name) {
                        let difference = scenario.reliable_difference(first, name);
                        row.push(difference.map_or(INCOMPLETE.to_owned(), interval));
                    }
                    rows.push(row);
                }
            }
        }
        rows
    }

    fn write_answer(&self, answer: &Answer, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", answer.headline())?;
        let mut margins = answer.margins();
        if let Some(best) = self.best() {
            let is_new =
                |name: &&String| best.reports(name) && !answer.goal.names().any(|it| it == *name);
            margins.extend(
                self.shown.iter().filter(is_new).map(|it| vec![it.clone(), best.mean_text(it)]),
            );
        }
        for table in [margins, answer.others(self)].iter().filter(|table| !table.is_empty()) {
            writeln!(f)?;
            write_table(table, f)?;
        }
        writeln!(f, "\n{}", [answer.basis(self), answer.warnings()].concat().join("\n"))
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

fn write_table(rows: &Table, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max()
    };
    let widths: Vec<_> = (0..).map_while(width).collect();
    rows.iter().try_for_each(|row| {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| cell.clone() + &" ".repeat(width - cell.width() + 2));
        writeln!(f, "{}", cells.collect::<String>().trim_end())
    })
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut notes = [self.listed_remarks(), self.listed_shortfalls()].concat();
        match &self.answer {
            Some(answer) => self.write_answer(answer, f)?,
            None => write_table(&self.rows(), f)?,
        }
        if self.answer.is_none() && self.scenarios().len() > MOST_SCENARIOS {
            let all = grouped(self.scenarios().len() as u64);
            let note = format!(
                "These are the lowest and highest of {all} scenarios; the files of `--out` have all."
            );
            notes.insert(0, note);
        }
        if self.is_warm_up_chosen {
            notes.insert(
                0,
                format!("The warm-up ends at {}, as chosen from pilot runs.", self.warm_up()),
            );
        }
        if notes.is_empty() { Ok(()) } else { writeln!(f, "\n{}", notes.join("\n")) }
    }
}
