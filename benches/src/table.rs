//! The table of least times, its ratios and the score.

use std::{collections::BTreeMap, fmt};

use anyhow::{Context, Result, bail, ensure};

use crate::contender::{Contender, Role};
use crate::workload::{Family, Workload};

/// Nanoseconds per unit. Displays as Markdown, ending with the score.
pub struct Table {
    workloads: Vec<Workload>,
    columns: Vec<(String, Role)>,
    /// By the names of the contender and the workload.
    times: BTreeMap<(String, String), f64>,
}

impl Table {
    pub fn new(workloads: Vec<Workload>, contenders: &[Contender]) -> Self {
        Self {
            workloads,
            columns: contenders.iter().map(|c| (c.name.to_owned(), c.role)).collect(),
            times: BTreeMap::new(),
        }
    }

    pub fn workloads(&self) -> &[Workload] {
        &self.workloads
    }

    /// Keeps the least time of each pair.
    pub fn record(&mut self, contender: &str, workload: Workload, nanos: f64) {
        let least = self.times.entry((contender.to_owned(), workload.to_string())).or_insert(nanos);
        *least = least.min(nanos);
    }

    /// Adds peers measured elsewhere, from lines of `peer<TAB>workload<TAB>ns per unit`.
    pub fn add_outside(&mut self, text: &str) -> Result<()> {
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let (peer, workload, nanos) =
                parse_outside(line).with_context(|| format!("line {number}"))?;
            if self.columns.iter().all(|(name, _)| name != peer) {
                self.columns.push((peer.to_owned(), Role::Peer));
            }
            self.record(peer, workload, nanos);
        }
        Ok(())
    }

    pub fn time(&self, contender: &str, workload: Workload) -> Option<f64> {
        self.times.get(&(contender.to_owned(), workload.to_string())).copied()
    }

    pub fn best(&self, role: Role, workload: Workload) -> Option<f64> {
        let columns = self.columns.iter().filter(|column| column.1 == role);
        columns.filter_map(|(name, _)| self.time(name, workload)).reduce(f64::min)
    }

    /// How many times faster ours is than the best in `role`.
    pub fn ratio(&self, role: Role, workload: Workload) -> Option<f64> {
        Some(self.best(role, workload)? / self.best(Role::Ours, workload)?)
    }

    fn family_means(&self, role: Role) -> BTreeMap<Family, Option<f64>> {
        let mut ratios = BTreeMap::<_, Vec<_>>::new();
        for &workload in &self.workloads {
            ratios.entry(workload.family()).or_default().extend(self.ratio(role, workload));
        }
        ratios.into_iter().map(|(family, ratios)| (family, geometric_mean(&ratios))).collect()
    }

    fn write_times(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.columns.iter().map(|(name, _)| name.as_str()).collect();
        writeln!(f, "| Workload (ns per unit) | {} | {RATIO_HEADINGS} |", names.join(" | "))?;
        writeln!(f, "|---|{}", "---:|".repeat(names.len() + 2))?;
        for &workload in &self.workloads {
            write!(f, "| {workload} ({}) |", workload.unit())?;
            for name in &names {
                write!(f, " {} |", figure(self.time(name, workload), 1))?;
            }
            let [peer, baseline] = RIVALS.map(|role| figure(self.ratio(role, workload), 2));
            writeln!(f, " {peer} | {baseline} |")?;
        }
        Ok(())
    }
}

const RIVALS: [Role; 2] = [Role::Peer, Role::Baseline];
const RATIO_HEADINGS: &str = "best peer / ours | heap loop / ours";

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_times(f)?;
        writeln!(f, "\n| Family (geometric mean) | {RATIO_HEADINGS} |\n|---|---:|---:|")?;
        let [peers, baselines] = RIVALS.map(|role| self.family_means(role));
        for (family, &peer) in &peers {
            let [peer, baseline] = [peer, baselines[family]].map(|mean| figure(mean, 2));
            writeln!(f, "| {} | {peer} | {baseline} |", family.name())?;
        }
        writeln!(f)?;
        let scored = self.workloads.iter().filter_map(|&w| self.ratio(Role::Peer, w)).count();
        let all = Workload::full().len();
        if scored < all {
            writeln!(f, "The score covers {scored} of the {all} workloads.")?;
        }
        let means: Vec<_> = peers.into_values().flatten().collect();
        write!(f, "score {}", figure(geometric_mean(&means), 2))
    }
}

fn parse_outside(line: &str) -> Result<(&str, Workload, f64)> {
    let [peer, name, nanos] = line.split('\t').collect::<Vec<_>>()[..] else {
        bail!("expected a peer, a workload and a time, separated by tabs");
    };
    ensure!(
        crate::CONTENDERS.iter().all(|contender| contender.name != peer),
        "`{peer}` is the name of a built-in contender"
    );
    let workload = Workload::full().into_iter().find(|w| w.to_string() == name);
    let workload = workload.with_context(|| format!("no workload is named `{name}`"))?;
    let time = nanos.parse().ok().filter(|time: &f64| time.is_finite() && *time > 0.0);
    let time = time.with_context(|| format!("`{nanos}` is not a positive time"))?;
    Ok((peer, workload, time))
}

fn geometric_mean(values: &[f64]) -> Option<f64> {
    let logs: f64 = values.iter().map(|value| value.ln()).sum();
    (!values.is_empty()).then(|| (logs / values.len() as f64).exp())
}

/// A table cell: the value, or a dash for none.
pub(crate) fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("–".to_owned(), |value| format!("{value:.decimals$}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_weighs_families_equally_against_the_best_peer() {
        let mut table = Table::new(Workload::full(), crate::CONTENDERS);
        for workload in Workload::full() {
            table.record("devs", workload, 10.0);
            table.record("devs", workload, 11.0);
            table.record("heap-loop", workload, 1.0);
        }
        let lines = "a\tLI 20\t20\nb\tLI 20\t90\nb\tHO 400\t80\na\tGPT\t10\n";
        table.add_outside(lines).unwrap();
        // DEVStone's mean is 4 and GPT's is 1.
        let text = table.to_string();
        assert!(text.ends_with("covers 3 of the 22 workloads.\nscore 2.00"), "{text}");
    }

    #[test]
    fn bad_outside_lines_are_refused() {
        for line in ["a GPT 1", "a\tLI 21\t1", "a\tGPT\t0", "a\tGPT\tinf", "devs\tGPT\t1"] {
            assert!(parse_outside(line).is_err(), "{line}");
        }
    }
}
