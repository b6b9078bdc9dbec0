//! How often the search is right, by Erlang's formula, and what equal shares would need for that.

use anyhow::{Result, ensure};
use devs_benches::selection::Selection;
use devs_runtime::prelude::*;
use devs_runtime::study::Scenario;

use crate::staffing::{
    Agents, Centre, Clerks, LIMITS, cheapest_agents, cost, fewest_clerks, is_right,
};

/// The replications of each plan that equal shares are tried with.
const SHARES: [usize; 9] = [10, 25, 50, 75, 100, 150, 200, 300, 400];

pub fn table(selection: &Selection) -> Result<()> {
    let (seeds, sizes) = (selection.size(200, 2), selection.size([40, 50], [8, 9]));
    println!(
        "| Search | Right, of {seeds} seeds | Mean replications | Seeds with a plan undecided |"
    );
    println!("|---|---:|---:|---:|");
    // With six clerks the wait is 0.142.
    for limit in [0.13, 0.16] {
        let name = format!("search: 7 plans, a wait of at most {limit}");
        if selection.wants(&name) {
            let right = fewest_clerks(limit).1;
            let is_right = |best: &Scenario| best.parameters_as::<Clerks>().clerks == right;
            row(&name, seeds, || fewest_clerks(limit).0, is_right)?;
        }
    }
    let name = "search: 2,000 plans, a cost and two constraints";
    if selection.wants(name) {
        row(name, seeds, || cheapest_agents(sizes), |best| is_right(&best.parameters_as()))?;
        let mut right = [0; SHARES.len()];
        for seed in 0..seeds {
            let outcomes = equal_shares(seed)?;
            right.iter_mut().zip(outcomes).for_each(|(right, is)| *right += u64::from(is));
        }
        for (share, right) in SHARES.iter().zip(right) {
            println!("| equal shares of {share} | {right} | {} | |", share * sizes[0] * sizes[1]);
        }
    }
    Ok(())
}

fn row(
    name: &str,
    seeds: u64,
    study: impl Fn() -> Study<'static>,
    is_right: impl Fn(&Scenario) -> bool,
) -> Result<()> {
    let (mut right, mut used, mut undecided) = (0, 0, 0);
    for seed in 0..seeds {
        let results = study().seed(seed).run()?;
        right += u64::from(results.best().is_some_and(&is_right));
        used += results
            .scenarios()
            .iter()
            .chain(results.best())
            .map(Scenario::replications)
            .sum::<u64>();
        undecided += u64::from(results.undecided().next().is_some());
    }
    println!("| {name} | {right} | {} | {undecided} |", used / seeds);
    ensure!(right * 100 >= seeds * 95, "the search was right in only {right} of {seeds} seeds");
    Ok(())
}

/// For each share, whether the cheapest plan whose means meet the limits is right.
///
/// The groups are independent and have streams of their own, so a study of each size of each group
/// gives the very values that one of every pair of sizes would. Twelve sizes are enough: the
/// last meets its limit many times over, and any larger one only costs more.
fn equal_shares(seed: u64) -> Result<[bool; SHARES.len()]> {
    let study = Study::new(|Clerks { clerks }| {
        Centre::new(Agents { sales: 11 + clerks, support: 21 + clerks })
    });
    let most = SHARES[SHARES.len() - 1] as u64;
    let results = study.sweep("clerks", 0..12).replications(most).seed(seed).run()?;
    Ok(SHARES.map(|share| {
        let within = |group: usize, name: &str| {
            let mean = |one: &Scenario| {
                one.values(name)[..share].iter().flatten().sum::<f64>() / share as f64
            };
            let means = results.scenarios().iter().map(mean).enumerate();
            Vec::from_iter(means.filter(|&(_, mean)| mean <= LIMITS[group]))
        };
        // More in sales only cost more.
        let Some(&(sales, _)) = within(0, "sales_full.mean").first() else { return false };
        let plans = within(1, "support_queue.mean").into_iter().map(|(support, queue)| {
            let agents = Agents { sales: 11 + sales, support: 21 + support };
            (cost(&agents, queue), agents)
        });
        plans.min_by(|a, b| a.0.total_cmp(&b.0)).is_some_and(|(_, agents)| is_right(&agents))
    }))
}
