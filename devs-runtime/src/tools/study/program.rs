//! A study as a program.

use super::console::tell;
use super::execute::Finished;
use super::flags::{self, Request};
use super::inputs::Inputs;
use super::interrupt::Interruption;
use super::replication::Purpose;
use super::share::Share;
use super::workers::Surroundings;
use super::{Study, StudyError, repeat};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::OnceLock;

pub(super) fn main(mut study: Study<'_>) -> ExitCode {
    let announced = OnceLock::new();
    let outcome = flags::read(&mut study).and_then(|request| match request {
        Request::Study => run(&study, &announced),
        Request::Trace(trace) => check_output(&study, &trace.file).and_then(|()| trace.run(&study)),
        Request::Diagram(file) => check_output(&study, &file).and_then(|()| draw(&study, &file)),
    });
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if announced.get() != Some(&error.to_string()) {
        complain(&study, &error);
    }
    ExitCode::FAILURE
}

fn complain(study: &Study<'_>, error: &StudyError) {
    match error.job.and_then(|job| repeat::trace_command(&study.plan, job)) {
        Some(command) => tell(format!("error: {error}\nTo repeat it with a trace:\n  {command}")),
        None => tell(format!("error: {error}")),
    }
}

fn run(study: &Study<'_>, announced: &OnceLock<String>) -> Result<(), StudyError> {
    let share = Share::from_environment();
    if !share.is_whole() && study.out.is_none() {
        tell(
            "note: this task runs the whole study; tasks need `--out` with a common folder to share it",
        );
    }
    // Even without a folder, since Ctrl-C makes one.
    Inputs::identify_program();
    let (inputs, interruption) = (&Inputs::new(&study.plan), &Interruption::default());
    let bar = &if share.is_whole() { progress_bar() } else { ProgressBar::hidden() };
    let on_failure = &|error: &StudyError| {
        announced.get_or_init(|| error.to_string());
        bar.suspend(|| complain(study, error));
    };
    let on_note = &|message: &str| bar.suspend(|| tell(message));
    let around = Surroundings { share, inputs, bar, interruption, on_failure, on_note };
    let finished =
        interruption.watch(study, inputs, || bar.finish_and_clear(), || study.execute(around));
    bar.finish_and_clear();
    let Finished { results, is_first } = finished?;
    if !is_first && !share.is_whole() {
        tell("The study is finished, and another task has printed its results.");
        return study.check_shown(&results);
    }
    if let Err(error) = write!(std::io::stdout(), "{results}")
        && error.kind() != ErrorKind::BrokenPipe
    {
        return Err(StudyError::new(format!("cannot print the results: {error}")));
    }
    if !results.is_precise() {
        let (replications, reasons) =
            (results.replications(), results.listed_shortfalls().join("\n  "));
        tell(format!(
            "warning: the precision was not reached in {replications} replications:\n  {reasons}"
        ));
    }
    study.check_shown(&results)
}

/// Refuses to replace an input file with a trace or a diagram.
fn check_output(study: &Study<'_>, output: &Path) -> Result<(), StudyError> {
    study.check()?;
    if output.is_file() {
        // The models show which files they read only by reading them. One that fails is reported
        // later, if it is the one that was asked for.
        study.plan.jobs(1).for_each(|job| drop(study.replicate(job, Purpose::Start)));
    }
    Inputs::new(&study.plan).check_output(output)
}

fn draw(study: &Study<'_>, file: &Path) -> Result<(), StudyError> {
    study.draw(|diagram| diagram.save(file))?.map_err(|error| StudyError::new(error.to_string()))
}

/// It draws only on a terminal.
fn progress_bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} replications, {eta} left  {msg}");
    ProgressBar::new(0).with_style(style.expect("the template is well formed"))
}
