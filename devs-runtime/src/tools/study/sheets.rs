//! The results as CSV.

use super::{Estimate, Results, Scenario};

type Sheet = fn(&Results) -> Vec<u8>;

/// The summary is written last, so that it shows that a study is finished.
pub(super) const FILES: [(&str, Sheet); 4] = [
    ("remarks.csv", remarks),
    ("replications.csv", replications),
    ("differences.csv", differences),
    ("summary.csv", summary),
];

const ESTIMATE_COLUMNS: [&str; 4] = ["statistic", "mean", "half_width", "replications"];
const VALUE_COLUMNS: [&str; 3] = ["replication", "statistic", "value"];

pub(super) fn is_column(name: &str) -> bool {
    ESTIMATE_COLUMNS.contains(&name) || VALUE_COLUMNS.contains(&name)
}

fn replications(results: &Results) -> Vec<u8> {
    let rows = results.scenarios().iter().flat_map(|scenario| {
        let columns =
            Vec::from_iter(scenario.statistics().map(|name| (name, scenario.values(name))));
        (0..results.replications() as usize).flat_map(move |replication| {
            Vec::from_iter(columns.iter().map(|&(name, values)| {
                row(
                    scenario,
                    [replication.to_string(), name.to_owned(), exact(values[replication])],
                )
            }))
        })
    });
    sheet(results, &VALUE_COLUMNS, rows)
}

/// A row for each incomplete statistic, and then one without a statistic for each model's remark.
fn remarks(results: &Results) -> Vec<u8> {
    let rows = results.scenarios().iter().flat_map(|scenario| {
        let incomplete = scenario.statistics().filter_map(|name| {
            let reason = scenario.remarks.why_incomplete(name)?;
            Some([name.to_owned(), results.replications().to_string(), inert(&reason)])
        });
        let of_models = scenario.remarks.of_models.iter();
        let of_models =
            of_models.map(|(remark, count)| [String::new(), count.to_string(), inert(remark)]);
        incomplete.chain(of_models).map(move |cells| row(scenario, cells))
    });
    sheet(results, &["statistic", "replications", "remark"], rows)
}

fn summary(results: &Results) -> Vec<u8> {
    let rows = results.scenarios().iter().flat_map(|scenario| {
        scenario.statistics().map(move |name| estimate(scenario, name, scenario.estimate(name)))
    });
    sheet(results, &ESTIMATE_COLUMNS, rows)
}

fn differences(results: &Results) -> Vec<u8> {
    let first = &results.scenarios()[0];
    let rows = results.scenarios()[1..].iter().flat_map(|scenario| {
        let shared = scenario.statistics().filter(|name| first.reports(name));
        shared.map(move |name| estimate(scenario, name, scenario.minus(first, name)))
    });
    sheet(results, &ESTIMATE_COLUMNS, rows)
}

fn estimate(scenario: &Scenario, name: &str, estimate: Estimate) -> Vec<String> {
    let (mean, half_width) = (exact(estimate.mean()), exact(estimate.half_width()));
    row(scenario, [name.to_owned(), mean, half_width, estimate.replications().to_string()])
}

fn row(scenario: &Scenario, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    scenario.parameters().map(|(_, value)| inert(value)).chain(cells).collect()
}

fn sheet(results: &Results, columns: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let parameters = results.scenarios()[0].parameters().map(|(name, _)| name);
    let header = parameters.chain(columns.iter().copied()).map(str::to_owned).collect();
    csv(std::iter::once(header).chain(rows))
}

fn inert(text: &str) -> String {
    let mut cell = String::new();
    crate::tools::spreadsheet::push_inert(&mut cell, text);
    cell
}

/// The shortest text that reads back as the same float, or nothing for a missing value.
pub(super) fn exact(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) fn csv(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("the rows are equally long");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}
