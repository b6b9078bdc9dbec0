//! The plots, as SVG. They hold only numbers and fixed words: names belong to the page.

use crate::base::wording::grouped;
use maud::{Markup, PreEscaped, html};
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

/// Okabe and Ito's colours, which stay apart for the colour-blind.
const COLOURS: [RGBColor; super::plot_data::MOST_PLOTTED] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];
const INK: RGBColor = RGBColor(71, 85, 105);
const GRID: RGBColor = RGBColor(226, 232, 240);
pub(super) const WIDTH: u32 = 480;
/// The style sheet gives a table's rows the same height, and its last row that of the axis.
const ROW_HEIGHT: u32 = 26;
const AXIS_HEIGHT: u32 = 24;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
/// `None` if the numbers are too large to plot.
type Drawn = Option<()>;

/// A scenario's colour, by its place among those plotted.
pub(super) fn colour(place: Option<usize>) -> RGBColor {
    place.map_or(INK, |place| COLOURS[place])
}

/// One row for each scenario: its colour, mean and half-width.
pub(super) fn intervals(rows: &[(RGBColor, Option<f64>, f64)]) -> Markup {
    let count = rows.len() as u32;
    svg((440, count * ROW_HEIGHT + AXIS_HEIGHT), |area| {
        let ends = rows.iter().flat_map(|&(_, mean, half)| mean.map(|at| [at - half, at + half]));
        let mut chart = axes(area, span(ends.flatten(), 0.08)?, 0.0..count.into(), false)?;
        for (row, &(colour, mean, half)) in rows.iter().enumerate() {
            let (Some(mean), y) = (mean, f64::from(count) - row as f64 - 0.5) else { continue };
            let (from, to) = (mean - half, mean + half);
            let bar = [(from, y), (to, y)];
            let [left, right] = [from, to].map(|x| [(x, y - 0.22), (x, y + 0.22)]);
            let strokes =
                [bar, left, right].map(|line| PathElement::new(line, colour.stroke_width(2)));
            chart.draw_series(strokes).ok()?;
            chart.draw_series([Circle::new((mean, y), 4, colour.filled())]).ok()?;
        }
        Some(())
    })
}

/// A scenario's row in a plot of histograms.
pub(super) struct Histogram<'a> {
    pub colour: RGBColor,
    pub bins: &'a [(f64, f64, u64)],
    pub remark: String,
}

/// The rows share an axis, and each is scaled to its tallest bar.
pub(super) fn histograms(rows: &[Histogram<'_>]) -> Markup {
    let count = rows.len() as u32;
    svg((WIDTH, (count * 60).max(110) + AXIS_HEIGHT), |area| {
        let range =
            span(rows.iter().flat_map(|row| row.bins).flat_map(|bin| [bin.0, bin.1]), 0.02)?;
        let least_width = (range.end - range.start) / 200.0;
        let mut chart = axes(area, range.clone(), 0.0..count.into(), false)?;
        for (row, Histogram { colour, bins, remark }) in rows.iter().enumerate() {
            let floor = f64::from(count) - row as f64 - 1.0;
            let tallest = bins.iter().map(|bin| bin.2).max()? as f64;
            let bars = bins.iter().filter(|bin| bin.2 > 0).map(|&(from, to, count)| {
                // A rare value still shows.
                let top = floor + (0.6 * count as f64 / tallest).max(0.025);
                Rectangle::new([(from, floor), (to.max(from + least_width), top)], colour.filled())
            });
            let ground = PathElement::new([(range.start, floor), (range.end, floor)], GRID);
            chart.draw_series([ground]).ok()?;
            chart.draw_series(bars).ok()?;
            let place = (range.end, floor + 0.82);
            chart.draw_series([Text::new(remark.clone(), place, words(HPos::Right))]).ok()?;
        }
        Some(())
    })
}

/// Each line is a colour, the end of its run, and its means in equal stretches up to then.
pub(super) fn courses(lines: &[(RGBColor, f64, &[f64])], warm_up: f64) -> Markup {
    svg((WIDTH, 200), |area| {
        let values = lines.iter().flat_map(|line| line.2).copied();
        let (times, mut range) = (
            span(lines.iter().map(|line| line.1).chain([0.0]), 0.0)?,
            span(values.chain([0.0]), 0.0)?,
        );
        range.end += 0.15 * (range.end - range.start);
        let mut chart = axes(area, times, range, true)?;
        shade_warm_up(&mut chart, warm_up)?;
        for &(colour, end, means) in lines {
            let time = |stretch: usize| (stretch as f64 + 0.5) * end / means.len() as f64;
            let points = means.iter().enumerate().map(|(stretch, &mean)| (time(stretch), mean));
            chart.draw_series(LineSeries::new(points, colour.stroke_width(2))).ok()?;
        }
        Some(())
    })
}

pub(super) fn shade_warm_up(chart: &mut Chart<'_, '_>, warm_up: f64) -> Drawn {
    let range = chart.y_range();
    if warm_up > 0.0 {
        let corners = [(0.0, range.start), (warm_up, range.end)];
        chart.draw_series([Rectangle::new(corners, INK.mix(0.16).filled())]).ok()?;
        let label = Text::new("warm-up", (4, 2), words(HPos::Left));
        chart.draw_series([EmptyElement::at((0.0, range.end)) + label]).ok()?;
    }
    Some(())
}

pub(super) fn svg(size: (u32, u32), draw: impl FnOnce(&Area<'_>) -> Drawn) -> Markup {
    let mut text = String::new();
    let drawn = draw(&SVGBackend::with_string(&mut text, size).into_drawing_area());
    drawn.map_or(html! { p.note { "These values are too large to plot." } }, |()| PreEscaped(text))
}

pub(super) fn axes<'a, 'b>(
    area: &'a Area<'b>,
    x: Range<f64>,
    y: Range<f64>,
    has_y_axis: bool,
) -> Option<Chart<'a, 'b>> {
    let tick = |range: &Range<f64>| {
        let noise = (range.end - range.start) * 1e-9;
        move |&value: &f64| number(if value.abs() < noise { 0.0 } else { value }, 7)
    };
    let (x_tick, y_tick) = (tick(&x), tick(&y));
    let mut chart = ChartBuilder::on(area)
        .margin_left(if has_y_axis { 0 } else { 16 })
        .margin_right(26)
        .x_label_area_size(AXIS_HEIGHT)
        .y_label_area_size(if has_y_axis { 52 } else { 0 })
        .build_cartesian_2d(x, y)
        .ok()?;
    let mut mesh = chart.configure_mesh();
    mesh.x_labels(6).y_labels(if has_y_axis { 6 } else { 0 }).max_light_lines(0);
    mesh.x_label_formatter(&x_tick).y_label_formatter(&y_tick);
    mesh.bold_line_style(GRID).axis_style(INK.mix(0.5)).label_style(font()).draw().ok()?;
    Some(chart)
}

fn font() -> TextStyle<'static> {
    ("sans-serif", 14).into_font().color(&INK)
}

fn words(side: HPos) -> TextStyle<'static> {
    font().pos(Pos::new(side, VPos::Top))
}

/// The range of the values with a margin at each end. It is never too narrow to divide into ticks.
pub(super) fn span(values: impl Iterator<Item = f64>, margin: f64) -> Option<Range<f64>> {
    let (least, greatest) = values
        .map(|value| (value, value))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or_default();
    let size = least.abs().max(greatest.abs());
    let margin = match greatest - least {
        _ if size < 1e-100 => return Some(0.0..1.0),
        width if width < size * 1e-6 => size / 10.0,
        width => width * margin,
    };
    (size < 1e100).then_some(least - margin..greatest + margin)
}

/// A value to this many significant digits, with commas in a large one.
pub(super) fn number(value: f64, digits: usize) -> String {
    let short: f64 = format!("{value:.0$e}", digits - 1).parse().unwrap_or(value);
    match short.abs() {
        0.0 => "0".to_owned(),
        size if !(1e-4..1e12).contains(&size) => format!("{short:e}"),
        size if size >= 1e3 && size.fract() == 0.0 => {
            format!("{}{}", if short < 0.0 { "-" } else { "" }, grouped(size as u64))
        }
        _ => short.to_string(),
    }
}
