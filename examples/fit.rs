//! Fits distributions to a column of a CSV file, prints the ranking, and draws the best over the data.
//!
//! `cargo run --example fit -- FILE COLUMN [PICTURE.svg]`. Without arguments it reads made-up
//! handling times, which were drawn from `lognormal(1.3, 0.6)`.

use devs_runtime::data::Csv;
use devs_runtime::{Dist, Fits};
use plotters::prelude::*;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

type Fallible<T> = Result<T, Box<dyn Error>>;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/handling_times.csv");
const BINS: u32 = 25;
const COLOURS: [RGBColor; 3] = [RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(0, 158, 115)];

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let scratch = std::env::temp_dir().join("fit.svg");
    let outcome = match &arguments[..] {
        [] => run(SAMPLE, "Minutes", &scratch),
        [file, column] => run(file, column, &scratch),
        [file, column, picture] if picture.ends_with(".svg") => run(file, column, picture.as_ref()),
        _ => Err("usage: fit FILE COLUMN [PICTURE.svg]".into()),
    };
    outcome
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(file: &str, column: &str, picture: &Path) -> Fallible<()> {
    let cells = read_column(file, column)?;
    let values = Vec::from_iter(cells.iter().flatten().copied());
    let fits = Dist::fit(values.iter().copied())?;
    println!("{} observations, {} empty cells\n{fits}", values.len(), cells.len() - values.len());
    draw(&values, &fits, column, picture)?;
    println!("The best three are drawn in {}", picture.display());
    Ok(())
}

/// The file is read as text first, to learn which other columns there are to skip.
fn read_column(file: &str, column: &str) -> Fallible<Vec<Option<f64>>> {
    let header = Csv::new(file).load::<BTreeMap<String, Option<String>>>()?.swap_remove(0);
    let (wanted, others): (Vec<_>, Vec<_>) =
        header.into_keys().partition(|name| name.to_lowercase() == column.to_lowercase());
    let [name] = &wanted[..] else {
        let others = others.join(", ");
        return Err(format!("{file} must have one column `{column}`, and has: {others}").into());
    };
    let rows: Vec<BTreeMap<String, Option<f64>>> = Csv::new(file).ignore_columns(others).load()?;
    Ok(rows.iter().map(|row| row[name]).collect())
}

/// A histogram, and for each fit a line through the counts that it expects.
fn draw(values: &[f64], fits: &Fits, column: &str, picture: &Path) -> Fallible<()> {
    let least = values.iter().copied().fold(f64::INFINITY, f64::min);
    let greatest = values.iter().copied().fold(least, f64::max);
    let width = (greatest - least) / f64::from(BINS);
    let edge = |bin: u32| least + width * f64::from(bin);
    let mut counts = [0.0; BINS as usize];
    for value in values {
        counts[(((value - least) / width) as usize).min(counts.len() - 1)] += 1.0;
    }
    let top = 1.2 * counts.into_iter().fold(0.0, f64::max);

    let area = SVGBackend::new(picture, (800, 480)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d(least..greatest, 0.0..top)?;
    let font = ("sans-serif", 16);
    chart
        .configure_mesh()
        .disable_mesh()
        .label_style(font)
        .x_desc(column)
        .y_desc("Count")
        .draw()?;
    chart.draw_series((0..BINS).zip(counts).map(|(bin, count)| {
        Rectangle::new([(edge(bin), 0.0), (edge(bin + 1), count)], BLACK.mix(0.15).filled())
    }))?;
    for (fit, colour) in fits.ranked().iter().zip(COLOURS) {
        let expected = (0..BINS).map(|bin| {
            let share = fit.cumulative(edge(bin + 1)) - fit.cumulative(edge(bin));
            (edge(bin) + width / 2.0, share * values.len() as f64)
        });
        let style = colour.stroke_width(2);
        let line = chart.draw_series(LineSeries::new(expected, style))?;
        line.label(fit.family())
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    chart
        .configure_series_labels()
        .label_font(font)
        .position(SeriesLabelPosition::UpperRight)
        .draw()?;
    Ok(area.present()?)
}
