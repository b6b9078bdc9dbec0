//! `report.html`. Every list and text in it has a limit, so its size has one too.

mod answer;
mod charts;
mod close_up;
mod comparison;
mod drops;
mod effects;
mod labels;
mod plot_data;
mod profiles;
mod welch;

pub(super) use drops::Drops;
pub(super) use labels::labels;
pub(super) use plot_data::PlotData;

use super::parameters::join;
use super::plan::{Job, Plan};
use super::{Results, Study, StudyError, repeat};
use crate::base::wording::{clipped, grouped};
use crate::{Time, Unit};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use plotters::style::RGBColor;

const LONGEST_COMMAND: usize = 20_000;
const MOST_REMARKS: usize = 100;

struct Page<'a> {
    plan: &'a Plan,
    results: &'a Results,
    unit: Option<Unit>,
    /// Each plotted scenario's number, and its first replication.
    plot_data: &'a [(usize, PlotData)],
}

/// The replications whose [`PlotData`] the page needs.
pub(super) fn plotted_jobs(plan: &Plan, results: &Results) -> Vec<Job> {
    let scenarios = match &results.answer {
        Some(answer) => answer.finalists(),
        None => plot_data::plotted(plan).collect(),
    };
    let scenarios = scenarios.into_iter().take(plot_data::MOST_PLOTTED);
    scenarios.map(|scenario| Job { replication: 0, scenario }).collect()
}

pub(super) fn html(
    study: &Study<'_>,
    results: &Results,
    plot_data: &[(usize, PlotData)],
) -> Result<String, StudyError> {
    let (title, picture) = study.draw(|diagram| (diagram.title(), diagram.svg()))?;
    let (plan, page) =
        (&study.plan, Page { plan: &study.plan, results, unit: study.unit, plot_data });
    let whole = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (title) ": simulation report" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                (page.header(title))
                section {
                    h2 { @if plan.scenarios() > 1 { "Comparison of scenarios" } @else { "Results" } }
                    (page.comparison())
                    (page.all_statistics())
                }
                (page.effects())
                (page.profiles())
                section.whole {
                    h2 { "The model" }
                    @if let Some(picture) = picture {
                        @if plan.scenarios() > 1 { p.note { "As built for the first scenario." } }
                        (picture)
                    } @else {
                        p.note { "It does not fit this page. The flag " code { "--diagram" } " draws any model." }
                    }
                }
                (page.histograms())
                (page.levels())
                (page.welch_plots())
                section.whole { h2 { "Dropped messages" } (page.drops()) }
                section.whole { h2 { "Repeating this study" } (page.settings(study)) }
            }
        }
    };
    Ok(whole.into_string() + "\n")
}

impl Page<'_> {
    fn header(&self, title: &str) -> Markup {
        let Plan { until, seed, about, .. } = *self.plan;
        let time = |time: Time| match time {
            Time::NEVER => "open".to_owned(),
            Time::ZERO => "none".to_owned(),
            time => self.length(time),
        };
        let most = self.results.scenarios().iter().map(|one| one.replications()).max();
        let most = most.filter(|&most| most > self.results.replications());
        let to_most = most.map(|most| format!(" to {}", grouped(most))).unwrap_or_default();
        let facts = [
            ("Scenarios", grouped(self.plan.scenarios() as u64)),
            ("Replications of each", grouped(self.results.replications()) + &to_most),
            ("Run length", time(until)),
            ("Warm-up", time(self.plan.warm_up.end())),
            ("Seed", seed.to_string()),
        ];
        html! {
            header {
                p.kind { "Simulation report" }
                h1 { (title) }
                p.about { (clipped(about, 2000)) }
                (self.answer())
                dl { @for (fact, value) in facts { div { dt { (fact) } dd { (value) } } } }
                @if !self.results.is_precise() {
                    div.warning {
                        "The precision that was asked for was not reached."
                        (sentences(&self.results.listed_shortfalls()))
                    }
                }
                (self.remarks())
            }
        }
    }

    fn remarks(&self) -> Markup {
        let remarks = self.results.listed_remarks();
        html! {
            @if !remarks.is_empty() {
                div.warning {
                    "Remarks"
                    (sentences(&remarks[..remarks.len().min(MOST_REMARKS)]))
                    (left_out(MOST_REMARKS, remarks.len(), "remarks; remarks.csv has all"))
                }
            }
        }
    }

    fn settings(&self, study: &Study<'_>) -> Markup {
        let command = repeat::study_command(study).filter(|text| text.len() <= LONGEST_COMMAND);
        html! {
            @if let Some(command) = command {
                p.note { "This command gives the same results, with any number of threads or machines." }
                pre { (command) }
            } @else {
                p.note { "The settings in study.txt give the same results again. The seed is " (self.plan.seed) "." }
            }
            @if !self.plan.parameters.is_empty() {
                table.list {
                    tr { th { "Parameter" } th { "Values" } th { "Meaning" } }
                    @for parameter in &self.plan.parameters {
                        tr {
                            td { (parameter.name) }
                            td.values { (clipped(&join(&parameter.values), 1000)) }
                            td { (clipped(parameter.help, 1000)) }
                        }
                    }
                }
            }
        }
    }

    fn colour(&self, scenario: usize) -> RGBColor {
        charts::colour(self.plot_data.iter().position(|(plotted, _)| *plotted == scenario))
    }

    /// What tells a scenario from the others. Names stand for the values in their rows.
    fn settings_of(&self, scenario: usize) -> impl Iterator<Item = (&'static str, &str)> {
        let mut rows = self.plan.list.iter().flat_map(|list| &list.rows);
        let are_named = rows.all(|row| row.name.as_ref().is_some_and(|name| !name.is_empty()));
        self.plan.swept(scenario).filter(move |(setting, _)| {
            let number = self.plan.names().position(|name| name == *setting);
            !(are_named && number.is_some_and(|number| self.plan.is_listed(number)))
        })
    }

    /// A scenario's colour and settings.
    fn key(&self, scenario: usize) -> Markup {
        let RGBColor(red, green, blue) = self.colour(scenario);
        let settings = self
            .settings_of(scenario)
            .map(|(name, value)| format!("{name} = {}", clipped(value, 40)));
        html! {
            @if self.plan.scenarios() > 1 {
                i.swatch style=(format!("background:rgb({red},{green},{blue})")) {}
                (Vec::from_iter(settings).join(", "))
            }
        }
    }
}

fn sentences(sentences: &[String]) -> Markup {
    html! { ul { @for sentence in sentences { li { (clipped(sentence, 1000)) } } } }
}

fn name(text: &str) -> String {
    clipped(text, 200)
}

fn left_out(most: usize, total: usize, what: &str) -> Markup {
    html! { @if total > most { p.note { "Showing " (most) " of " (grouped(total as u64)) " " (what) "." } } }
}
