//! The scenarios side by side, over all their replications.

use super::{Page, charts, left_out, name};
use crate::study::names::is_indexed;
use crate::study::table::interval;
use crate::study::{Estimate, Scenario};
use crate::wording::{clipped, grouped};
use maud::{Markup, html};
use std::collections::BTreeSet;

const MOST_COMPARED: usize = 24;
const MOST_SCENARIOS: usize = 48;
const MOST_LISTED: usize = 500;

impl Page<'_> {
    pub(super) fn comparison(&self) -> Markup {
        let mut names = self.results.headlines();
        names.retain(|name| self.results.scenarios().iter().any(|one| one.reports(name)));
        if self.results.shown.is_empty() {
            names.sort_by_key(|name| is_indexed(name));
        }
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
            }
            @for name in names.iter().take(MOST_COMPARED) { (self.compare(name)) }
            (left_out(MOST_COMPARED, names.len(), "statistics; summary.csv has all"))
            (left_out(MOST_SCENARIOS, self.plan.scenarios(), "scenarios; summary.csv has all"))
        }
    }

    fn compare(&self, statistic: &str) -> Markup {
        let scenarios = &self.results.scenarios()[..self.plan.scenarios().min(MOST_SCENARIOS)];
        let estimates: Vec<_> = scenarios.iter().map(|one| estimate(one, statistic)).collect();
        let bars = estimates.iter().enumerate().map(|(scenario, estimate)| {
            (self.colour(scenario), estimate.mean(), estimate.half_width().unwrap_or(0.0))
        });
        let (bars, first) = (Vec::from_iter(bars), &scenarios[0]);
        let letters = (120 / self.swept(0).count().max(1)).clamp(8, 40);
        html! {
            figure.comparison {
                figcaption { (name(statistic)) }
                table {
                    tr {
                        @for (parameter, _) in self.swept(0) { th.setting { (parameter) } }
                        th.plot {}
                        th.number { "Mean" }
                        @if scenarios.len() > 1 { th.number { "Minus the first" } th.verdict {} }
                    }
                    @for (index, scenario) in scenarios.iter().enumerate() {
                        tr {
                            @for (_, value) in self.swept(index) { td.setting { (clipped(value, letters)) } }
                            @if index == 0 {
                                td.plot rowspan=(scenarios.len() + 1) { (charts::intervals(&bars)) }
                            }
                            td.number.mean { (self.mean(estimates[index])) }
                            @if index > 0 && first.reports(statistic) && scenario.reports(statistic) {
                                @let difference = scenario.minus(first, statistic);
                                td.number { (interval(difference)) }
                                td.verdict { (verdict(difference)) }
                            }
                        }
                    }
                    tr.axis {}
                }
            }
        }
    }

    /// It says so when some replications gave no value.
    fn mean(&self, estimate: Estimate) -> Markup {
        let (given, all) = (estimate.replications(), self.results.replications());
        html! {
            (interval(estimate))
            @if given > 0 && given < all { small { " (" (grouped(given)) " of " (grouped(all)) ")" } }
        }
    }

    pub(super) fn all_statistics(&self) -> Markup {
        let scenarios = self.looks.iter().map(|&(index, _)| &self.results.scenarios()[index]);
        let names: BTreeSet<_> = scenarios.clone().flat_map(Scenario::statistics).collect();
        let mut names = Vec::from_iter(names);
        names.sort_by_key(|name| is_indexed(name));
        html! {
            details {
                summary { "Every statistic, with its 95% interval" }
                table.list {
                    tr { th { "Statistic" } @for (index, _) in self.looks { th.number { (self.key(*index)) } } }
                    @for statistic in names.iter().take(MOST_LISTED) {
                        tr {
                            td { (name(statistic)) }
                            @for one in scenarios.clone() { td.number { (self.mean(estimate(one, statistic))) } }
                        }
                    }
                }
                (left_out(MOST_LISTED, names.len(), "statistics; summary.csv has all"))
            }
        }
    }
}

fn estimate(scenario: &Scenario, statistic: &str) -> Estimate {
    if scenario.reports(statistic) { scenario.estimate(statistic) } else { Estimate::of([]) }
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
