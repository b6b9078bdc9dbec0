//! The commands that repeat a study, or one of its replications.

use super::Study;
use super::flags::{MAX_STEPS, NO_LIST};
use super::parameters::join;
use super::plan::{Job, Plan};
use std::fmt::Display;

/// The command that repeats one job with a trace.
pub(super) fn trace_command(plan: &Plan, job: Job) -> Option<String> {
    let program = std::env::args_os().next()?.to_string_lossy().into_owned();
    let values = plan.values(job.scenario).into_iter().map(|value| Some(join(&[value])));
    let more = [("trace-replication", job.replication.to_string()), ("trace", "trace.txt".into())];
    let more = plan.list.iter().map(|_| ("scenarios", NO_LIST.to_owned())).chain(more);
    command_line(&program, plan, values, &plan.warm_up.end(), more)
}

/// The command that repeats the study. Nothing in it depends on where or how the study was run.
pub(super) fn study_command(
    Study { plan, program, shown, unit, .. }: &Study<'_>,
) -> Option<String> {
    let mut more = vec![("replications", plan.replications.to_string())];
    more.extend(plan.list.iter().map(|list| ("scenarios", list.file.display().to_string())));
    more.extend(plan.goal.flags());
    if !plan.precisions.is_empty() || plan.is_search() {
        let precisions = plan.precisions.iter();
        more.extend(precisions.map(|(name, width)| ("precision", format!("{name}={width}"))));
        more.push(("max-replications", plan.most_replications().to_string()));
    }
    more.extend(plan.period_flags().map(|(flag, length)| (flag, length.to_string())));
    more.extend(shown.iter().map(|name| ("show", name.clone())));
    more.extend(unit.map(|unit| ("unit", unit.symbol().to_owned())));
    more.push(("out", "results".into()));
    let values = plan.parameters.iter().enumerate();
    let values = values.map(|(number, one)| (!plan.is_listed(number)).then(|| join(&one.values)));
    command_line(program.as_ref()?, plan, values, &plan.warm_up, more)
}

/// Quoted for a POSIX shell.
fn command_line(
    program: &str,
    plan: &Plan,
    values: impl Iterator<Item = Option<String>>,
    warm_up: &dyn Display,
    more: impl IntoIterator<Item = (&'static str, String)>,
) -> Option<String> {
    let mut words = vec![program.to_owned()];
    let mut add = |flag: &str, value: &dyn Display| {
        words.extend([format!("--{flag}"), value.to_string()]);
    };
    for (parameter, value) in plan.parameters.iter().zip(values) {
        value.inspect(|value| add(&parameter.flag(), value));
    }
    add("until", &plan.until);
    add("warm-up", warm_up);
    add("seed", &plan.seed);
    if let Some(steps) = plan.max_steps_per_instant
        && !plan.has_parameter_with_flag(MAX_STEPS)
    {
        add(MAX_STEPS, &steps);
    }
    let more = more.into_iter().filter(|(flag, _)| !plan.has_parameter_with_flag(flag));
    more.for_each(|(flag, value)| add(flag, &value));
    shlex::try_join(words.iter().map(String::as_str)).ok()
}
