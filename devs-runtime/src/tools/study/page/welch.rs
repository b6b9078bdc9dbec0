//! Welch's plot: the pilot runs from which the warm-up was chosen.

use super::charts::{self, axes, shade_warm_up, span, svg};
use super::{Page, name};
use crate::study::warm_up::{PILOT_RUNS, Pilots, Series};
use maud::{Markup, html};
use plotters::prelude::*;

/// The stretches on each side in the moving average.
const REACH: usize = 2;

impl Page<'_> {
    pub(super) fn welch_plots(&self) -> Markup {
        let Some(pilots) = self.plan.warm_up.pilots() else { return html! {} };
        html! {
            section {
                h2 { "Choice of the warm-up" }
                p.note {
                    "Welch plots of the statistics that took longest to settle, over " (PILOT_RUNS)
                    " pilot runs. Time runs to the right, and the line is a moving average of the "
                    "dots. It should be level after the warm-up."
                }
                div.plots {
                    @for series in &pilots.slowest {
                        figure {
                            figcaption { (name(&series.statistic)) " " (self.key(series.scenario)) }
                            (plot(series, &pilots, self.colour(series.scenario)))
                        }
                    }
                }
            }
        }
    }
}

fn plot(Series { values, .. }: &Series, pilots: &Pilots, colour: RGBColor) -> Markup {
    let length = pilots.stretch.as_f64();
    let points = values
        .iter()
        .zip(0..)
        .filter_map(|(value, at)| Some(((f64::from(at) + 0.5) * length, (*value)?)));
    let points = Vec::from_iter(points);
    // The window narrows towards the ends, so that it stays centred.
    let smoothed = points.iter().enumerate().map(|(at, &(time, _))| {
        let reach = REACH.min(at).min(points.len() - 1 - at);
        let window = &points[at - reach..=at + reach];
        (time, window.iter().map(|point| point.1).sum::<f64>() / window.len() as f64)
    });
    svg((charts::WIDTH, 200), |area| {
        let mut range = span(points.iter().map(|point| point.1), 0.05)?;
        range.end += 0.1 * (range.end - range.start);
        let mut chart = axes(area, 0.0..length * values.len() as f64, range, true)?;
        shade_warm_up(&mut chart, pilots.warm_up.as_f64())?;
        chart
            .draw_series(points.iter().map(|&at| Circle::new(at, 2, colour.mix(0.35).filled())))
            .ok()?;
        chart.draw_series(LineSeries::new(smoothed, colour.stroke_width(2))).ok().map(drop)
    })
}
