//! Statistics through time, over all replications.

use super::charts::{self, axes, span, svg};
use super::{Page, left_out, name};
use crate::study::Estimate;
use maud::{Markup, html};
use plotters::prelude::*;

const MOST_PLOTS: usize = 12;
/// More steps than this cannot be told apart, and would swell the page.
const MOST_STEPS: usize = 400;

impl Page<'_> {
    pub(super) fn profiles(&self) -> Markup {
        let Some(grid) = self.plan.grid() else { return html! {} };
        let (names, length) = (self.results.headlines(), grid.length().as_f64());
        let plotted =
            || self.plot_data.iter().map(|&(index, _)| (index, &self.results.scenarios()[index]));
        let plot = |statistic: &str| {
            let lines = plotted().filter(|(_, scenario)| scenario.reports(statistic));
            let lines = lines.map(|(index, scenario)| {
                let steps = scenario.profile(statistic).into_iter().take(MOST_STEPS);
                (self.colour(index), steps.map(|(from, one)| (from.as_f64(), one)).collect())
            });
            steps(&Vec::from_iter(lines), length)
        };
        let is_incomplete =
            |statistic| plotted().any(|(_, one)| one.remarks.why_incomplete(statistic).is_some());
        html! {
            section {
                h2 { "By period" }
                p.note {
                    "Each step is a period of " (self.length(grid.length()))
                    @if let Some(cycle) = self.plan.cycle { " in a cycle of " (self.length(cycle)) }
                    ", over all replications. Its band is the 95% interval."
                }
                (self.legend())
                div.plots {
                    @for statistic in names.iter().take(MOST_PLOTS) {
                        figure {
                            figcaption { (name(statistic)) @if is_incomplete(statistic) { " (incomplete)" } (self.label(statistic)) }
                            (plot(statistic))
                        }
                    }
                }
                (left_out(MOST_PLOTS, names.len(), "statistics; periods.csv has all"))
                (left_out(MOST_STEPS, grid.slots() as usize, "periods; periods.csv has all"))
                (left_out(self.plot_data.len(), self.plan.scenarios(), "scenarios; periods.csv has all"))
            }
        }
    }
}

/// Each line is a colour, and the start and estimate of each period.
fn steps(lines: &[(RGBColor, Vec<(f64, Estimate)>)], length: f64) -> Markup {
    let band = |one: &Estimate| {
        let (mean, half) = (one.mean()?, one.half_width().unwrap_or(0.0));
        Some([mean - half, mean + half])
    };
    svg((charts::WIDTH, 200), |area| {
        let periods = || lines.iter().flat_map(|line| &line.1);
        let times = span(periods().flat_map(|&(from, _)| [from, from + length]), 0.0)?;
        let values = span(periods().filter_map(|(_, one)| band(one)).flatten(), 0.08)?;
        let mut chart = axes(area, times, values, true)?;
        for (colour, periods) in lines {
            let bands = periods.iter().filter_map(|(from, one)| {
                let [low, high] = band(one)?;
                Some(Rectangle::new(
                    [(*from, low), (from + length, high)],
                    colour.mix(0.2).filled(),
                ))
            });
            chart.draw_series(bands).ok()?;
            // The line is broken where a period has no value.
            for unbroken in
                periods.split(|(_, one)| one.mean().is_none()).filter(|it| !it.is_empty())
            {
                let corners = unbroken.iter().filter_map(|(from, one)| {
                    one.mean().map(|mean| [(*from, mean), (from + length, mean)])
                });
                chart
                    .draw_series(LineSeries::new(corners.flatten(), colour.stroke_width(2)))
                    .ok()?;
            }
        }
        Some(())
    })
}
