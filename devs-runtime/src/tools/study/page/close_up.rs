//! What happened within the first replication of each plotted scenario.

use super::charts::{self, Histogram, number};
use super::labels::noun;
use super::plot_data::{FirstFew, PlotData};
use super::{Page, left_out, name};
use crate::base::wording::grouped;
use maud::{Markup, html};

const MOST_PLOTS: usize = 40;
/// The others are a click away.
const OPEN_PLOTS: usize = 6;
const MOST_PORTS: usize = 40;

impl Page<'_> {
    pub(super) fn histograms(&self) -> Markup {
        let plot = |tally: &str| {
            let rows = self.plot_data.iter().filter_map(|&(index, ref data)| {
                let (bins, scenario) = (data.tallies.get(tally)?, &self.results.scenarios()[index]);
                let first = |measure| scenario.records[0].value(&format!("{tally}.{measure}"))?;
                let (count, median, most) = (first("count")?, first("p50")?, first("p95")?);
                let (count, median, most) =
                    (grouped(count as u64), number(median, 3), number(most, 3));
                let remark = format!("median {median}, 95% up to {most}, count {count}");
                Some(Histogram { colour: self.colour(index), bins, remark })
            });
            charts::histograms(&Vec::from_iter(rows))
        };
        let note = "How the observations after the warm-up were spread. Each row is scaled to its tallest bar.";
        self.plots(["Distributions", note], |data| &data.tallies, plot)
    }

    pub(super) fn levels(&self) -> Markup {
        let plot = |level: &str| {
            let lines = self.plot_data.iter().filter_map(|(index, data)| {
                Some((self.colour(*index), data.end, data.levels.get(level)?.as_slice()))
            });
            charts::courses(&Vec::from_iter(lines), self.plan.warm_up.end().as_f64())
        };
        let unit = self.unit.map(|unit| format!(", in {}s", noun(unit))).unwrap_or_default();
        let note = format!(
            "Time runs to the right{unit}. Each point is a mean over about a hundredth of the run, so brief peaks do not show."
        );
        self.plots(["Levels over time", &note], |data| &data.levels, plot)
    }

    fn plots<T: 'static>(
        &self,
        [heading, note]: [&str; 2],
        kept: fn(&PlotData) -> &FirstFew<T>,
        plot: impl Fn(&str) -> Markup,
    ) -> Markup {
        let (mut names, total) = self.names(kept);
        names.sort_by_key(|name| self.distance_from_shown(name));
        names.truncate(MOST_PLOTS);
        let (constant, varying): (Vec<_>, Vec<_>) =
            names.into_iter().partition(|name| self.constant(name).is_some());
        let constant = constant
            .iter()
            .filter_map(|one| Some(format!("{} = {}", name(one), number(self.constant(one)?, 6))));
        let constant = Vec::from_iter(constant).join(", ");
        let (open, more) = varying.split_at(varying.len().min(OPEN_PLOTS));
        let figures = |names: &[&str]| {
            html! {
                div.plots { @for one in names { figure { (self.caption(one)) (plot(one)) } } }
            }
        };
        html! {
            @if total > 0 {
                section {
                    h2 { (heading) }
                    p.note { (note) " " (self.source()) }
                    (self.legend())
                    (figures(open))
                    @if !more.is_empty() {
                        details { summary { (more.len()) " more" } (figures(more)) }
                    }
                    @if !constant.is_empty() { p.note { "Never varied after the warm-up: " (constant) "." } }
                    (left_out(MOST_PLOTS, total, "statistics"))
                }
            }
        }
    }

    /// Sorts the statistics that the study shows first, and then others of the same models.
    fn distance_from_shown(&self, statistic: &str) -> [usize; 2] {
        let model = statistic.rsplit_once('.').map_or(statistic, |(model, _)| model);
        [statistic, model].map(|owner| {
            let is_of = |shown: &String| shown.starts_with(&format!("{owner}."));
            self.results.shown.iter().position(is_of).unwrap_or(usize::MAX)
        })
    }

    /// The one value that a tally or level had in every replication of the plotted scenarios.
    fn constant(&self, statistic: &str) -> Option<f64> {
        let names = ["least", "greatest"].map(|measure| format!("{statistic}.{measure}"));
        let scenarios = self.plot_data.iter().map(|&(index, _)| &self.results.scenarios()[index]);
        let columns = scenarios.flat_map(|one| names.iter().map(|name| one.column(name)));
        let mut values = columns.flatten().flatten();
        let first = values.next()?;
        values.all(|value| value == first).then_some(first)
    }

    pub(super) fn drops(&self) -> Markup {
        let (ports, total) = self.names(|data| &data.drops);
        let count = |data: &PlotData, port| match data.drops.get(port) {
            None if data.drops.total > data.drops.first.len() => "few or none".to_owned(),
            count => grouped(count.copied().unwrap_or(0)),
        };
        html! {
            @if ports.is_empty() {
                p.note { "No message was sent on a port that has no wire. " (self.source()) }
            } @else {
                p.note {
                    "These messages were sent on ports that have no wire, and went no further. "
                    "That may be intended. The counts include the warm-up. " (self.source())
                }
                table.list {
                    tr { th { "Port" } @for (index, _) in self.plot_data { th.number { (self.key(*index)) } } }
                    @for port in ports.iter().take(MOST_PORTS) {
                        tr { td { (name(port)) } @for (_, data) in self.plot_data { td.number { (count(data, port)) } } }
                    }
                }
                (left_out(MOST_PORTS, total, "ports"))
            }
        }
    }

    /// The names in any scenario, and how many there were before some were left out.
    fn names<T: 'static>(&self, kept: fn(&PlotData) -> &FirstFew<T>) -> (Vec<&str>, usize) {
        let (mut names, mut total) = (Vec::new(), 0);
        for (_, data) in self.plot_data {
            for (name, _) in &kept(data).first {
                if !names.contains(&name.as_str()) {
                    names.push(name.as_str());
                }
            }
            total = total.max(kept(data).total).max(names.len());
        }
        (names, total)
    }

    fn source(&self) -> String {
        match (self.plot_data.len(), self.plan.scenarios()) {
            (_, 1) => "From the first replication only.".to_owned(),
            (some, all) if some == all => "From the first replication of each scenario.".to_owned(),
            (some, all) => format!(
                "From the first replication of {some} of the {} scenarios.",
                grouped(all as u64)
            ),
        }
    }

    pub(super) fn legend(&self) -> Markup {
        html! {
            @if self.plan.scenarios() > 1 {
                p.legend { @for (index, _) in self.plot_data { span { (self.key(*index)) } } }
            }
        }
    }
}
