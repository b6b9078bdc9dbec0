//! The results as CSV, written a row at a time.

use super::list::NAME;
use super::periods::FROM;
use super::warm_up::PILOT_RUNS;
use super::{Estimate, Results, Scenario};
use flate2::{Compression, write::GzEncoder};
use std::io::{self, Write};

type WriteSheet = fn(&Results, &mut dyn Write) -> io::Result<()>;
/// How to write a file, if these results have it.
type Choice = fn(&Results) -> Option<WriteSheet>;

/// The summary is written last, so that it shows that a study is finished.
pub(super) const FILES: [(&str, Choice); 7] = [
    ("best.csv", |results| results.answer.is_some().then_some(best)),
    ("remarks.csv", |_| Some(remarks)),
    (REPLICATIONS, |results| fits_a_spreadsheet(results).then_some(replications)),
    ("replications.csv.gz", |results| (!fits_a_spreadsheet(results)).then_some(compressed)),
    ("differences.csv", |_| Some(differences)),
    ("periods.csv", |results| results.scenarios()[0].grid.is_some().then_some(periods)),
    ("summary.csv", |_| Some(summary)),
];

pub(super) const REPLICATIONS: &str = "replications.csv";
const ESTIMATE_COLUMNS: [&str; 4] = ["statistic", "mean", "half_width", "replications"];
const VALUE_COLUMNS: [&str; 3] = ["replication", "statistic", "value"];
/// The rows of a sheet in Excel and in LibreOffice.
const SPREADSHEET_ROWS: usize = 1 << 20;

pub(super) fn is_column(name: &str) -> bool {
    ESTIMATE_COLUMNS.contains(&name) || VALUE_COLUMNS.contains(&name)
}

fn fits_a_spreadsheet(results: &Results) -> bool {
    let rows = results.scenarios().iter().map(|one| one.records.len() * one.statistics().count());
    rows.sum::<usize>() < SPREADSHEET_ROWS
}

fn compressed(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = GzEncoder::new(out, Compression::new(2));
    replications(results, &mut encoder)?;
    encoder.try_finish()
}

fn replications(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    write(out, results.scenarios(), &VALUE_COLUMNS, |scenario, row| {
        let mut columns =
            Vec::from_iter(scenario.statistics().map(|name| (name, scenario.column(name))));
        (0..scenario.records.len()).try_for_each(|replication| {
            let replication = replication.to_string();
            columns.iter_mut().try_for_each(|(name, values)| {
                row(&[&replication, name, &exact(values.next().flatten())])
            })
        })
    })
}

/// A row for each incomplete statistic, and then one without a statistic for each model's remark.
fn remarks(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    write(out, results.scenarios(), &["statistic", "replications", "remark"], |scenario, row| {
        for name in scenario.statistics() {
            if let Some(reason) = scenario.remarks.why_incomplete(name) {
                row(&[name, &scenario.records.len().to_string(), &inert(&reason)])?;
            }
        }
        if let Some(remark) = &scenario.remarks.of_pilots {
            row(&["", &PILOT_RUNS.to_string(), remark])?;
        }
        let mut of_models = scenario.remarks.of_models.iter();
        of_models.try_for_each(|(remark, count)| row(&["", &count.to_string(), &inert(remark)]))
    })
}

fn summary(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    write(out, results.scenarios(), &ESTIMATE_COLUMNS, estimates)
}

/// It has only a header if no scenario was shown to be feasible.
fn best(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    match results.best() {
        Some(best) => write(out, std::slice::from_ref(best), &ESTIMATE_COLUMNS, estimates),
        None => write(out, &results.scenarios()[..1], &ESTIMATE_COLUMNS, |_, _| Ok(())),
    }
}

fn estimates(scenario: &Scenario, row: Row<'_>) -> io::Result<()> {
    scenario.statistics().try_for_each(|name| estimate(row, name, scenario.estimate(name)))
}

fn periods(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let columns = [&[FROM][..], &ESTIMATE_COLUMNS].concat();
    write(out, results.scenarios(), &columns, |scenario, row| {
        for name in scenario.profiled() {
            for (from, value) in scenario.profile(name) {
                let from = from.to_string();
                estimate(&mut |cells| row(&[&[from.as_str()], cells].concat()), name, value)?;
            }
        }
        Ok(())
    })
}

fn differences(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let first = &results.scenarios()[0];
    write(out, results.scenarios(), &ESTIMATE_COLUMNS, |scenario, row| {
        let is_shared = |name: &&str| !std::ptr::eq(scenario, first) && first.reports(name);
        let mut shared = scenario.statistics().filter(is_shared);
        shared.try_for_each(|name| estimate(row, name, scenario.minus(first, name)))
    })
}

fn estimate(row: Row<'_>, name: &str, estimate: Estimate) -> io::Result<()> {
    let (mean, half_width) = (exact(estimate.mean()), exact(estimate.half_width()));
    row(&[name, &mean, &half_width, &estimate.replications().to_string()])
}

/// Writes a row: the scenario's parameters, and then these cells.
pub(super) type Row<'a> = &'a mut dyn FnMut(&[&str]) -> io::Result<()>;

/// A sheet with the parameters and then these columns, in which `rows` writes each scenario's rows.
pub(super) fn write(
    out: &mut dyn Write,
    scenarios: &[Scenario],
    columns: &[&str],
    rows: impl Fn(&Scenario, Row<'_>) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let parameters = leading_cells(&scenarios[0]).map(|(name, _)| name);
    writer.write_record(parameters.chain(columns.iter().copied()))?;
    for scenario in scenarios {
        let parameters = Vec::from_iter(leading_cells(scenario).map(|(_, value)| inert(value)));
        rows(scenario, &mut |cells| {
            let parameters = parameters.iter().map(String::as_str);
            Ok(writer.write_record(parameters.chain(cells.iter().copied()))?)
        })?;
    }
    writer.flush()
}

fn leading_cells(scenario: &Scenario) -> impl Iterator<Item = (&str, &str)> {
    scenario.name().map(|name| (NAME, name)).into_iter().chain(scenario.parameters())
}

pub(super) fn inert(text: &str) -> String {
    let mut cell = String::new();
    crate::tools::spreadsheet::push_inert(&mut cell, text);
    cell
}

/// The shortest text that reads back as the same float, or nothing for a missing value.
pub(super) fn exact(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
