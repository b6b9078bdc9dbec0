//! A study as a program.

use super::flags::{self, Request};
use super::interrupt::Unfinished;
use super::share::Share;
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
        Request::Trace(trace) => in_first_task(&study, || trace.run(&study)),
        Request::Diagram(file) => in_first_task(&study, || draw(&study, &file)),
    });
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if announced.get() != Some(&error.to_string()) {
        complain(&study, &error);
    }
    ExitCode::FAILURE
}

fn complain(study: &Study<'_>, error: &StudyError) {
    let mut complaint = format!("error: {error}\n");
    if let Some(command) = error.job.and_then(|job| repeat::trace_command(&study.plan, job)) {
        complaint += &format!("To repeat it with a trace:\n  {command}\n");
    }
    // In one piece, since other threads may be printing.
    eprint!("{complaint}");
}

fn run(study: &Study<'_>, announced: &OnceLock<String>) -> Result<(), StudyError> {
    let share = Share::from_environment()?;
    let progress = if share == Share::WHOLE { progress_bar() } else { ProgressBar::hidden() };
    let unfinished = Unfinished::default();
    let announce = |error: &StudyError| {
        announced.get_or_init(|| error.to_string());
        progress.suspend(|| complain(study, error));
    };
    let execute = || study.execute(share, &progress, &unfinished, &announce);
    let results = unfinished.watch(study, || progress.finish_and_clear(), execute);
    progress.finish_and_clear();
    let Some(results) = results? else {
        let (task, tasks) = (share.index + 1, share.count);
        eprintln!(
            "Task {task} of {tasks} has done its share; the last to finish writes the summary."
        );
        return Ok(());
    };
    if let Err(error) = write!(std::io::stdout(), "{results}")
        && error.kind() != ErrorKind::BrokenPipe
    {
        return Err(StudyError::new(format!("cannot print the results: {error}")));
    }
    if !results.is_precise() {
        let replications = results.replications();
        eprintln!("warning: the precision was not reached in {replications} replications");
    }
    study.check_shown(&results)
}

/// For a file that the other tasks of a cluster must not write too.
fn in_first_task(
    study: &Study<'_>,
    write: impl FnOnce() -> Result<(), StudyError>,
) -> Result<(), StudyError> {
    study.check()?;
    if Share::from_environment()?.index == 0 { write() } else { Ok(()) }
}

fn draw(study: &Study<'_>, file: &Path) -> Result<(), StudyError> {
    study.draw(|diagram| diagram.save(file))?.map_err(|error| StudyError::new(error.to_string()))
}

/// It draws only on a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} replications, {eta} left");
    ProgressBar::new(0).with_style(style.expect("the template is well formed"))
}
