//! One server under three scheduling policies, chosen through an enum of models.
//!
//! Theory gives `fifo` and `sharing` a mean response of 1 / (1 - load), which is 5 at the default
//! load. There `sjf` gives 2.88. Each policy meets the same jobs, so the differences are paired.

use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

parameters! {
    /// Poisson arrivals with exponential work of mean 1, at one server.
    struct Settings {
        /// `fifo`, `sjf` (shortest job first, without pre-emption) or `sharing`.
        policy: String = "fifo,sjf,sharing",
        /// Arrivals per unit of time, which is the share of time that the server is busy.
        load: f64 = 0.8,
    }
}

#[derive(Clone, Debug)]
struct Job {
    arrived: Time,
    work: Time,
}

/// Serves all its jobs at once, each at an equal share of its speed.
#[atomic]
struct ProcessorSharing {
    #[input]
    input: Job,
    #[output(required)]
    output: Job,
    /// Each with the work that it still needs, the least last.
    #[state]
    jobs: Vec<(Time, Job)>,
}

impl ProcessorSharing {
    fn share_out(&mut self, elapsed: Time) {
        let share = elapsed / self.jobs.len().max(1) as u64;
        self.jobs.iter_mut().for_each(|(left, _)| *left -= share);
    }

    fn await_next_finish(&self, cx: &mut Cx) {
        if let Some((left, _)) = self.jobs.last() {
            cx.hold(*left * self.jobs.len() as u64);
        }
    }
}

impl Atomic for ProcessorSharing {
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        self.share_out(cx.elapsed());
        self.jobs.extend(input.input.drain().map(|job| (job.work, job)));
        self.jobs.sort_by_key(|(left, _)| std::cmp::Reverse(*left));
        self.await_next_finish(cx);
    }

    fn output(&mut self, out: &mut Self::Outputs, cx: &Cx) {
        self.share_out(cx.elapsed());
        out.output.extend(self.jobs.pop().map(|(_, job)| job));
    }

    fn internal(&mut self, cx: &mut Cx) {
        self.await_next_finish(cx);
    }
}

coupled! {
    /// One of these, chosen when the model is built.
    enum Scheduler {
        #[input] input: Job,
        #[output] output: Job,
        Queue(Server<Job>),
        Sharing(ProcessorSharing),
    }
}

fn scheduler(policy: &str) -> Result<Scheduler, String> {
    let server = Server::new_with(1, |job: &Job, _| job.work);
    match policy {
        "fifo" => Ok(Scheduler::Queue(server)),
        "sjf" => Ok(Scheduler::Queue(server.priority(|job: &Job| job.work))),
        "sharing" => Ok(Scheduler::Sharing(ProcessorSharing::new())),
        _ => Err(format!("there is no policy `{policy}`; choose `fifo`, `sjf` or `sharing`")),
    }
}

coupled! {
    struct Computer(load: f64, scheduler: Scheduler) {
        let work = Dist::exponential_mean(1.0);
        source: Arrivals<Job> = Arrivals::new(load)
            .map_with(move |_, arrived, rng| Job { arrived, work: Time::new(work.sample(rng)) }),
        server: Scheduler = scheduler,
        exit: Sink<Job> = Sink::new().tally_as("response", |job: &Job, now| now - job.arrived),
    }
    wires {
        source.output -> server.input;
        server.output -> exit.input;
    }
}

pub fn study() -> Study<'static> {
    Study::try_new(|Settings { policy, load }| {
        scheduler(&policy).map(|server| Computer::new(load, server))
    })
    .warm_up(1_000)
    .until(100_000)
    .show(["exit.response.mean"])
}

fn main() -> std::process::ExitCode {
    study().main()
}
