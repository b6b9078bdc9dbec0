//! The command line.

use super::parameters::{join, split};
use super::plan::Plan;
use super::search::{Constraint, Objective};
use super::trace::{self, TraceRequest};
use super::warm_up::WarmUp;
use super::{Precision, Study, StudyError};
use crate::{Time, Unit};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// A parameter of the same name takes this flag's place.
pub(super) const MAX_STEPS: &str = "max-steps-per-instant";

/// In place of a file of scenarios, it sets aside the one that the program names.
pub(super) const NO_LIST: &str = "none";

/// What the flags ask for, other than settings of the study.
pub(super) enum Request {
    Study,
    Trace(TraceRequest),
    Diagram(PathBuf),
}

/// Applies the flags to the study. A malformed command line, or `--help`, ends the process.
pub(super) fn read(study: &mut Study<'_>) -> Result<Request, StudyError> {
    // The flags and their help are about the parameters as they are without a list.
    let own_list = study.plan.take_list();
    let mut matches = command(study, own_list.is_some())?.get_matches();
    let (matches, plan) = (&mut matches, &mut study.plan);
    let mut given = Vec::new();
    for (number, parameter) in plan.parameters.iter_mut().enumerate() {
        if let Some(list) = matches.remove_one::<String>(&parameter.flag()) {
            parameter.values = split(&list);
            given.push(number);
        }
    }
    let list = unless_parameter(plan, matches, "scenarios").pop().or(own_list);
    if let Some(file) = list.filter(|file| file != Path::new(NO_LIST)) {
        plan.read_list(&file);
    }
    given.into_iter().try_for_each(|number| plan.check_unlisted(number))?;
    read_goal(plan, matches);
    study.unit = unless_parameter(plan, matches, "unit").pop().or(study.unit);
    replace(&mut plan.until, matches, "until");
    if let Some(end) = matches.remove_one::<Option<Time>>("warm-up") {
        // The program's cycle may have served only its automatic warm-up.
        let is_idle = end.is_some() && plan.periods.is_none() && !has_own(plan, matches, "periods");
        plan.cycle = plan.cycle.filter(|_| !is_idle);
        plan.warm_up = WarmUp::new(end);
    }
    study.is_logged |= has_own(plan, matches, "log") && matches.get_flag("log");
    replace(&mut plan.replications, matches, "replications");
    replace(&mut plan.max_replications, matches, "max-replications");
    replace(&mut plan.seed, matches, "seed");
    if !plan.has_parameter_with_flag(MAX_STEPS) {
        plan.max_steps_per_instant = matches.remove_one(MAX_STEPS).or(plan.max_steps_per_instant);
    }
    if !plan.has_parameter_with_flag("periods") {
        plan.periods = matches.remove_one("periods").or(plan.periods);
    }
    if !plan.has_parameter_with_flag("cycle") {
        plan.cycle = matches.remove_one("cycle").or(plan.cycle);
    }
    if let Some(precisions) = matches.remove_many::<(String, Precision)>("precision") {
        plan.precisions = precisions.collect();
    }
    if let Some(shown) = matches.remove_many("show") {
        study.shown = shown.collect();
    }
    study.threads = matches.remove_one("threads").or(study.threads);
    study.out = matches.remove_one("out").or(study.out.take());
    study.program = std::env::args_os()
        .next()
        .and_then(|program| Some(Path::new(&program).file_name()?.to_string_lossy().into_owned()));
    if let Some(file) = matches.remove_one("diagram") {
        return Ok(Request::Diagram(file));
    }
    Ok(TraceRequest::read(matches, study.unit).map_or(Request::Study, Request::Trace))
}

fn read_goal(plan: &mut Plan, matches: &mut ArgMatches) {
    let earlier = Vec::from_iter(plan.goal.names().cloned());
    for (id, is_minimised) in [("minimise", true), ("maximise", false)] {
        if let Some(name) = unless_parameter(plan, matches, id).pop() {
            plan.goal.objective = Some(Objective { name, is_minimised });
        }
    }
    let constraints: Vec<Constraint> = unless_parameter(plan, matches, "subject-to");
    if !constraints.is_empty() {
        plan.goal.constraints = constraints;
    }
    // The program's tolerance for something that the flags have replaced is no mistake.
    for name in earlier {
        if !plan.goal.names().any(|known| *known == name) {
            plan.goal.tolerances.remove(&name);
        }
    }
    let tolerances: Vec<(String, Precision)> = unless_parameter(plan, matches, "tolerance");
    plan.goal.tolerances.extend(tolerances);
}

/// The values of a flag whose place a parameter may have taken.
fn unless_parameter<T: Clone + Send + Sync + 'static>(
    plan: &Plan,
    matches: &mut ArgMatches,
    id: &str,
) -> Vec<T> {
    match plan.has_parameter_with_flag(id) {
        true => Vec::new(),
        false => matches.remove_many(id).into_iter().flatten().collect(),
    }
}

/// Whether the flag has a value, and no parameter has taken its place.
fn has_own(plan: &Plan, matches: &ArgMatches, id: &str) -> bool {
    !plan.has_parameter_with_flag(id) && matches.contains_id(id)
}

fn replace<T: Clone + Send + Sync + 'static>(setting: &mut T, matches: &mut ArgMatches, id: &str) {
    if let Some(value) = matches.remove_one(id) {
        *setting = value;
    }
}

fn command(study: &Study<'_>, has_list: bool) -> Result<Command, StudyError> {
    let about: Vec<_> = study.plan.about.lines().map(str::trim).collect();
    let mut command = Command::new("study").about(about.join("\n")).args(common_flags(study));
    if !study.plan.has_parameter_with_flag(MAX_STEPS) {
        let help = "Steps that one instant may take before it counts as a zero-delay loop";
        command = command.arg(flag(MAX_STEPS, "N", help).value_parser(value_parser!(u64)));
    }
    let is_free = |flag: &Arg| !study.plan.has_parameter_with_flag(flag.get_id().as_str());
    command = command.args(flags_within_runs().into_iter().filter(is_free));
    command = command.args(decision_flags(&study.plan).into_iter().filter(is_free));
    command = command.args(trace::flags());
    let list_flag = Some("scenarios").filter(|id| !study.plan.has_parameter_with_flag(id));
    for parameter in &study.plan.parameters {
        let name = parameter.flag();
        if name == "help" || command.get_arguments().any(|flag| flag.get_id() == name.as_str()) {
            let mistake = format!("every study has the flag `--{name}`; rename that parameter");
            return Err(StudyError::new(mistake));
        }
        let flag = match parameter.values.is_empty() {
            true if has_list => flag(&name, "LIST", parameter.help),
            true => match list_flag {
                Some(list) => flag(&name, "LIST", parameter.help).required_unless_present(list),
                None => flag(&name, "LIST", parameter.help).required(true),
            },
            false => with_default(&name, "LIST", parameter.help, join(&parameter.values)),
        };
        let heading = "Parameters (a comma list is a sweep)";
        command = command.arg(flag.allow_hyphen_values(true).help_heading(heading));
    }
    Ok(command)
}

fn common_flags(Study { plan, .. }: &Study<'_>) -> [Arg; 10] {
    let time = |name, help, default: Time| {
        let flag = with_default(name, "T", help, default);
        flag.value_parser(Time::from_str).allow_negative_numbers(true)
    };
    let number = |name, help, default: u64| {
        with_default(name, "N", help, default).value_parser(value_parser!(u64))
    };
    let path = |name, value, help| flag(name, value, help).value_parser(value_parser!(PathBuf));
    [
        time("until", "When each replication ends", plan.until),
        with_default("warm-up", "T", "When the statistics begin, or `auto`", &plan.warm_up)
            .value_parser(WarmUp::parse)
            .allow_negative_numbers(true),
        number("replications", "Replications of each scenario", plan.replications),
        flag("precision", "STATISTIC=WIDTH", "Replicate until this half-width, such as 0.1 or 5%")
            .value_parser(precision)
            .action(ArgAction::Append),
        number(
            "max-replications",
            "Where a precision or a search is given up",
            plan.max_replications,
        ),
        number("seed", "The seed of every random stream", plan.seed),
        flag("threads", "N", "Threads [default: one for each core]")
            .value_parser(value_parser!(usize)),
        path("out", "DIR", "Keep the results here, or continue the study that is here"),
        flag("show", "STATISTIC", "Print this statistic, where * is any text; may be repeated")
            .action(ArgAction::Append),
        path("diagram", "FILE", "Only draw the first scenario's model, as .mmd or .dot")
            .conflicts_with("trace"),
    ]
}

/// A parameter of the same name takes the place of any of these.
fn flags_within_runs() -> [Arg; 3] {
    let length = |name, help| {
        flag(name, "LENGTH", help).value_parser(Time::from_str).allow_negative_numbers(true)
    };
    [
        length("periods", "Also give the shown statistics for each period of this length"),
        length("cycle", "Fold the periods over a cycle of this length, such as a day"),
        Arg::new("log")
            .long("log")
            .action(ArgAction::SetTrue)
            .help("Write the rows that the models log into the folder"),
    ]
}

/// A parameter of the same name takes the place of any of these.
fn decision_flags(plan: &Plan) -> [Arg; 6] {
    let of_search = |name, value, help: &str| {
        let defaults = plan.goal.flags().into_iter().filter(|(flag, _)| *flag == name);
        let flag = match &*Vec::from_iter(defaults.map(|(_, value)| value)).join(", ") {
            "" => flag(name, value, help),
            defaults => with_default(name, value, help, defaults),
        };
        flag.help_heading("Searching for the best scenario")
    };
    let opposite = Some("minimise").filter(|id| !plan.has_parameter_with_flag(id));
    [
        flag("scenarios", "FILE", "A CSV file with a row for each scenario, or `none`")
            .value_parser(value_parser!(PathBuf)),
        flag("unit", "UNIT", "A time of 1, for labels: ns, us, ms, s, min, h or d")
            .value_parser(Unit::from_str),
        of_search("minimise", "NAME", "Find where this statistic or parameter is least"),
        of_search("maximise", "NAME", "Find where it is greatest").conflicts_with_all(opposite),
        of_search("subject-to", "CONSTRAINT", "Such as 'desk.wait.mean<=5'; may be repeated")
            .value_parser(Constraint::from_str)
            .action(ArgAction::Append),
        of_search("tolerance", "NAME=SIZE", "A difference that does not matter; otherwise 2%")
            .value_parser(|text: &str| {
                precision(text).or(Err("expected a name and a size, as in `cost=1%`"))
            })
            .action(ArgAction::Append),
    ]
}

pub(super) fn flag(name: &str, value: &'static str, help: &str) -> Arg {
    Arg::new(name.to_owned()).long(name.to_owned()).value_name(value).help(help.to_owned())
}

fn with_default(name: &str, value: &'static str, help: &str, default: impl Display) -> Arg {
    flag(name, value, format!("{help} [default: {default}]").trim())
}

fn precision(text: &str) -> Result<(String, Precision), &'static str> {
    let parts = text.rsplit_once('=');
    let parsed = parts.and_then(|(name, width)| Some((name.to_owned(), width.parse().ok()?)));
    parsed.ok_or("expected a statistic and a half-width, as in `station.wait.mean=5%`")
}
