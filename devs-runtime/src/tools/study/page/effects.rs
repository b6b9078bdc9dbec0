//! How each parameter moves a statistic, in a study with too many scenarios to list.

use super::{Page, charts, left_out};
use crate::base::wording::{clipped, grouped};
use crate::study::Estimate;
use crate::study::table::MOST_SCENARIOS;
use maud::{Markup, html};
use std::collections::BTreeMap;

const MOST_STATISTICS: usize = 6;
const MOST_PARAMETERS: usize = 12;
const MOST_VALUES: usize = 15;

/// The scenarios in which a parameter has one value.
struct Group<'a> {
    value: &'a str,
    mean: Option<f64>,
    incomplete: usize,
}

impl Page<'_> {
    pub(super) fn effects(&self) -> Markup {
        let swept = self.plan.parameters.iter().enumerate().filter(|(_, it)| it.values.len() > 1);
        let (swept, statistics) = (Vec::from_iter(swept), self.compared());
        html! {
            @if self.plan.scenarios() > MOST_SCENARIOS && !statistics.is_empty() {
                section {
                    h2 { "The effect of each parameter" }
                    p.note {
                        "Each bar is the average over the scenarios that have that value. A pale one includes incomplete scenarios, whose values cannot be relied on."
                        @if self.plan.list.is_some() { " Where the list changes parameters together, their effects are mixed." }
                    }
                    @for statistic in statistics.iter().take(MOST_STATISTICS) {
                        @let groups = self.groups(statistic, swept.iter().take(MOST_PARAMETERS).map(|it| it.0));
                        @let largest = groups.iter().flatten().filter_map(|it| it.mean).fold(0.0, |a, b| b.abs().max(a));
                        figure {
                            (self.caption(statistic))
                            div.effects {
                                @for ((_, parameter), groups) in swept.iter().zip(&groups) { (bars(parameter.name, groups, largest)) }
                            }
                        }
                    }
                    (left_out(MOST_STATISTICS, statistics.len(), "statistics; summary.csv has all"))
                    (left_out(MOST_PARAMETERS, swept.len(), "parameters"))
                }
            }
        }
    }

    /// For each of these parameters, its groups: by value if those are numbers, or else as given.
    fn groups(
        &self,
        statistic: &str,
        parameters: impl Iterator<Item = usize>,
    ) -> Vec<Vec<Group<'_>>> {
        let scenarios = self.results.scenarios().iter().filter(|one| one.reports(statistic));
        let means = scenarios.filter_map(|one| Some((one, one.estimate(statistic).mean()?)));
        let means = Vec::from_iter(means);
        let of_parameter = |parameter: usize| {
            let mut members: BTreeMap<_, (Vec<f64>, usize)> = BTreeMap::new();
            for &(scenario, mean) in &means {
                let value = scenario.parameters().nth(parameter).map(|(_, value)| value);
                let (means, incomplete) = members.entry(value).or_default();
                means.push(mean);
                *incomplete += usize::from(scenario.is_incomplete(statistic));
            }
            let mut groups =
                Vec::from_iter(self.plan.parameters[parameter].values.iter().map(|value| {
                    let (means, incomplete) = members.remove(&Some(value)).unwrap_or_default();
                    Group { value, mean: Estimate::of(means).mean(), incomplete }
                }));
            let number = |group: &Group<'_>| group.value.parse().unwrap_or(f64::INFINITY);
            groups.sort_by(|a, b| number(a).total_cmp(&number(b)));
            groups
        };
        parameters.map(of_parameter).collect()
    }
}

/// Of many values, some are shown, spread evenly from the first to the last.
fn bars(parameter: &str, groups: &[Group<'_>], largest: f64) -> Markup {
    let (last, count) = (groups.len() - 1, groups.len().min(MOST_VALUES));
    html! {
        div {
            table {
                tr { th colspan="3" { (parameter) @if count <= last { " (" (count) " of " (grouped(groups.len() as u64)) " values)" } } }
                @for Group { value, mean, incomplete } in (0..count).map(|place| &groups[place * last / (count - 1)]) {
                    @let width = mean.filter(|_| largest > 0.0).map_or(0.0, |mean| mean.abs() / largest * 100.0);
                    tr {
                        td.number { (clipped(value, 30)) }
                        td.bar { i.pale[*incomplete > 0].negative[*mean < Some(0.0)] style=(format!("width:{width:.1}%")) {} }
                        td.number { (mean.map_or("-".to_owned(), |mean| charts::number(mean, 3))) }
                    }
                }
            }
        }
    }
}
