//! `--trace` and the flags that go with it.

use super::console::tell;
use super::flags::flag;
use super::plan::Job;
use super::replication::Purpose;
use super::{Study, StudyError};
use crate::observe::{Filter, Kind, TraceFile};
use crate::{Observer, Time, Unit};
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use std::path::PathBuf;
use std::str::FromStr;

pub(super) struct TraceRequest {
    pub file: PathBuf,
    replication: u64,
    filter: Filter,
    unit: Unit,
}

pub(super) fn flags() -> impl Iterator<Item = Arg> {
    let several =
        |name, value, help| flag(name, value, help).action(ArgAction::Append).value_delimiter(',');
    let time = |name, help| flag(name, "T", help).value_parser(Time::from_str);
    let about = "Only run one replication of the first scenario, and write its trace as \
        .txt, .csv, .jsonl, .vcd, .json (Perfetto) or .mmd (Mermaid)";
    let choices = [
        flag("trace-replication", "N", "The replication to trace [default: 0]")
            .value_parser(value_parser!(u64)),
        flag(
            "trace-unit",
            "UNIT",
            "A time of 1 in .vcd and .json: ns, us, ms, s, min, h or d [default: --unit, or s]",
        )
        .value_parser(Unit::from_str),
        several("trace-path", "PATTERNS", "Keep the models at or below these paths; * is any text"),
        several("trace-port", "PATTERNS", "Keep the messages that start or end at these ports"),
        several(
            "trace-kind",
            "KINDS",
            "Keep these: message, dropped, start, internal, external, confluent",
        )
        .value_parser(Kind::from_str),
        time("trace-from", "Keep the events from this time"),
        time("trace-until", "Keep the events up to this time"),
        flag("trace-last", "N", "Keep only the last N events").value_parser(value_parser!(usize)),
    ];
    std::iter::once(flag("trace", "FILE", about).value_parser(value_parser!(PathBuf)))
        .chain(choices.map(|choice| choice.requires("trace")))
        .map(|flag| flag.help_heading("Tracing"))
}

impl TraceRequest {
    pub fn read(matches: &mut ArgMatches, study_unit: Option<Unit>) -> Option<Self> {
        let mut filter = Filter::new()
            .from(matches.remove_one("trace-from").unwrap_or(Time::ZERO))
            .until(matches.remove_one("trace-until").unwrap_or(Time::NEVER));
        let patterns =
            |id| matches.get_many::<String>(id).into_iter().flatten().map(String::as_str);
        filter = patterns("trace-path").fold(filter, Filter::path);
        filter = patterns("trace-port").fold(filter, Filter::port);
        filter = matches.remove_many("trace-kind").into_iter().flatten().fold(filter, Filter::kind);
        filter = matches.remove_one("trace-last").into_iter().fold(filter, Filter::last);
        let replication = matches.remove_one("trace-replication").unwrap_or(0);
        let unit = matches.remove_one("trace-unit").or(study_unit).unwrap_or(Unit::Seconds);
        Some(Self { file: matches.remove_one("trace")?, replication, filter, unit })
    }

    pub fn run(self, study: &Study<'_>) -> Result<(), StudyError> {
        let job = Job { replication: self.replication, scenario: 0 };
        let mut file = TraceFile::filtered(&self.file, self.filter)
            .map_err(|error| StudyError::new(error.to_string()))?
            .unit(self.unit);
        // Without its job, the error does not suggest the command that has just been run.
        let mut failure =
            study.replicate(job, Purpose::Trace(&mut file)).err().map(|error| error.to_string());
        // If the model could not be built, no run has completed the file.
        match file.run_ended(Time::ZERO).map_err(|error| error.to_string()) {
            Ok(()) => {
                let (job, path, events) =
                    (study.plan.describe(job), self.file.display(), file.events());
                tell(format!("The trace of {job} is in {path}. Events: {events}."));
            }
            Err(unwritten) => match &mut failure {
                Some(known) if known.contains(&unwritten) => {}
                Some(first) => first.extend(["; also, ", &unwritten]),
                None => failure = Some(unwritten),
            },
        }
        let failure = failure.or_else(|| Some(file.check_patterns().err()?.to_string()));
        failure.map_or(Ok(()), |failure| Err(StudyError::new(failure)))
    }
}
