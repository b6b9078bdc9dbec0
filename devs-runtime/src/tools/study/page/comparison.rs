//! The scenarios side by side, over all their replications.

use super::{Page, charts, left_out, name};
use crate::base::wording::{clipped, grouped};
use crate::study::names::{is_indexed, sorted};
use crate::study::table::{INCOMPLETE, MOST_SCENARIOS, interval};
use crate::study::{Estimate, Scenario};
use maud::{Markup, html};

const MOST_COMPARED: usize = 24;
/// Of too many scenarios, so many of the lowest and of the highest are compared.
const FEW: usize = 5;
const MOST_LISTED: usize = 500;

impl Page<'_> {
    pub(super) fn compared(&self) -> Vec<&str> {
        let mut names = self.results.headlines();
        names.retain(|name| self.results.scenarios().iter().any(|one| one.reports(name)));
        if self.results.shown.is_empty() {
            names.sort_by_key(|name| is_indexed(name));
        }
        names
    }

    pub(super) fn comparison(&self) -> Markup {
        let (names, count) = (self.compared(), self.plan.scenarios());
        html! {
            p.note {
                @if names.is_empty() {
                    "The model reports no statistics."
                } @else if self.results.replications() == 1 {
                    "One replication gives no confidence interval: these values may be far from the true means."
                } @else {
                    "Each dot is a mean over the replications, and each bar its 95% confidence interval."
                    @if self.plan.scenarios() > 1 {
                        " Differences are paired replication by replication, and called higher or lower when their interval excludes 0."
                    }
                }
                @if self.results.answer.is_some() {
                    " These are the replications of the search, which flatter the plan that they chose."
                }
                @if count > MOST_SCENARIOS {
                    " Of the " (grouped(count as u64)) " scenarios, these are "
                    @if self.results.answer.is_some() { "the finalists" } @else { "the lowest and the highest" }
                    "; summary.csv has all."
                }
            }
            @for name in names.iter().take(MOST_COMPARED) { (self.compare(name)) }
            (left_out(MOST_COMPARED, names.len(), "statistics; summary.csv has all"))
        }
    }

    fn compare(&self, statistic: &str) -> Markup {
        let numbers = match &self.results.answer {
            Some(answer) if self.plan.scenarios() > MOST_SCENARIOS => answer.finalists(),
            _ => self.results.listed(statistic, FEW),
        };
        let scenarios =
            Vec::from_iter(numbers.iter().map(|&index| &self.results.scenarios()[index]));
        let Some(&first) = scenarios.first() else { return html! {} };
        let bars = numbers.iter().zip(&scenarios).map(|(&index, scenario)| {
            // A dot for an incomplete statistic would invite the comparison that is withheld.
            let is_drawn = scenario.reports(statistic) && !scenario.is_incomplete(statistic);
            let estimate = if is_drawn { scenario.estimate(statistic) } else { Estimate::of([]) };
            (self.colour(index), estimate.mean(), estimate.half_width().unwrap_or(0.0))
        });
        let bars = Vec::from_iter(bars);
        let letters = (120 / self.settings_of(0).count().max(1)).clamp(8, 40);
        html! {
            figure.comparison {
                (self.caption(statistic))
                table {
                    tr {
                        @for (parameter, _) in self.settings_of(0) { th.setting { (parameter) } }
                        th.plot {}
                        th.number { "Mean" }
                        @if scenarios.len() > 1 { th.number { "Minus the first" } th.verdict {} }
                    }
                    @for (index, scenario) in scenarios.iter().enumerate() {
                        tr {
                            @for (_, value) in self.settings_of(numbers[index]) { td.setting { (clipped(value, letters)) } }
                            @if index == 0 {
                                td.plot rowspan=(scenarios.len() + 1) { (charts::intervals(&bars)) }
                            }
                            td.number.mean { (self.mean(scenario, statistic)) }
                            @if index > 0 && first.reports(statistic) && scenario.reports(statistic) {
                                @let difference = scenario.reliable_difference(first, statistic);
                                td.number { (difference.map_or("-".to_owned(), interval)) }
                                td.verdict { (difference.map_or(INCOMPLETE, verdict)) }
                            }
                        }
                    }
                    tr.axis {}
                }
            }
        }
    }

    /// It says so when some replications gave no value.
    fn mean(&self, scenario: &Scenario, statistic: &str) -> Markup {
        if !scenario.reports(statistic) {
            return html! { "-" };
        }
        let (given, all) = (scenario.estimate(statistic).replications(), scenario.replications());
        html! {
            (scenario.mean_text(statistic))
            @if given > 0 && given < all { small { " (" (grouped(given)) " of " (grouped(all)) ")" } }
        }
    }

    pub(super) fn all_statistics(&self) -> Markup {
        let scenarios = self.plot_data.iter().map(|&(index, _)| &self.results.scenarios()[index]);
        let mut names = sorted(scenarios.clone().flat_map(Scenario::statistics));
        names.sort_by_key(|name| is_indexed(name));
        html! {
            details {
                summary { "Every statistic, with its 95% interval" }
                table.list {
                    tr { th { "Statistic" } @for (index, _) in self.plot_data { th.number { (self.key(*index)) } } }
                    @for statistic in names.iter().take(MOST_LISTED) {
                        tr {
                            td { (name(statistic)) }
                            @for one in scenarios.clone() { td.number { (self.mean(one, statistic)) } }
                        }
                    }
                }
                (left_out(MOST_LISTED, names.len(), "statistics; summary.csv has all"))
            }
        }
    }
}

fn verdict(difference: Estimate) -> &'static str {
    match difference.mean().zip(difference.half_width()) {
        Some((0.0, 0.0)) => "the same",
        Some((mean, half_width)) if mean > half_width => "▲ higher",
        Some((mean, half_width)) if mean < -half_width => "▼ lower",
        Some(_) => "not clear",
        None => "",
    }
}
