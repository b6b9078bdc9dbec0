//! A queue as a process gives the departures and statistics of the same queue as a `Server`.
//!
//! Times are small whole numbers, so that most instants are crowded with ties.

use devs_runtime::blocks::*;
use devs_runtime::rand::SeedableRng;
use devs_runtime::rand::rngs::Xoshiro256PlusPlus as Dice;
use devs_runtime::{prelude::*, process::*};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Job {
    id: u32,
    work: u32,
    priority: u32,
    patience: u32,
}

#[derive(Clone)]
struct Terms {
    shifts: Timetable<usize>,
    is_preemptive: bool,
    preempts_at_shift_end: bool,
}

impl Terms {
    fn server(&self) -> Server<Job> {
        let mut desk = Server::new_with(0, |job: &Job, _| job.work).shifts(self.shifts.clone());
        desk = desk.priority(|job| job.priority).patience_with(|job, _| job.patience);
        if self.is_preemptive {
            desk = desk.preemptive(Preemption::Resume);
        }
        if self.preempts_at_shift_end {
            desk.preempt_at_shift_end(Preemption::Resume)
        } else {
            desk
        }
    }

    fn resource(&self) -> Resource {
        let mut desk = Resource::new(0).shifts(self.shifts.clone());
        if self.is_preemptive {
            desk = desk.preemptive();
        }
        if self.preempts_at_shift_end { desk.preempt_at_shift_end() } else { desk }
    }
}

#[process]
struct Queue {
    #[input]
    input: Job,
    #[output]
    output: Job,
    #[output]
    reneged: Job,
    desk: Resource,
}

impl Process for Queue {
    async fn run(&self) {
        loop {
            let job = self.input.next().await;
            self.spawn(async move |queue| {
                let request = queue.desk.acquire().priority(job.priority);
                match queue.timeout(job.patience, request).await {
                    Some(mut desk) => {
                        desk.serve(job.work).await;
                        queue.output.send(job);
                    }
                    None => queue.reneged.send(job),
                }
            });
        }
    }
}

coupled! {
    struct Both(terms: &Terms, arrivals: Vec<(u32, Job)>) {
        door: TableGenerator<Job> = TableGenerator::new(arrivals),
        server: Server<Job> = terms.server(),
        process: Queue = Queue::new(terms.resource()),
        exit: [Collector<Job>; 4] = |_| Collector::new(),
    }
    wires {
        door.output -> server.input;
        door.output -> process.input;
        server.output -> exit[0].input;
        process.output -> exit[1].input;
        server.reneged -> exit[2].input;
        process.reneged -> exit[3].input;
    }
}

#[test]
fn a_process_agrees_with_a_server() {
    let mut preemptions = 0.0;
    for seed in 0..200 {
        let dice = &mut Dice::seed_from_u64(seed);
        let shifts = Timetable::new((0..8).map(|shift| (6 * shift, dice.random_range(0..5))));
        let terms =
            Terms { shifts, is_preemptive: dice.random(), preempts_at_shift_end: dice.random() };
        let arrivals = (0..40).map(|id| {
            let [time, work, priority, patience] =
                [0..40, 1..6, 0..3, 0..12].map(|range| dice.random_range(range));
            (time, Job { id, work, priority, patience })
        });
        let mut sim = Simulation::new(Both::new(&terms, arrivals.collect())).warm_up(5);
        sim.run_until(45).unwrap();
        let [by_server, by_process, left_server, left_process] = [0, 1, 2, 3].map(|exit| {
            let mut items = sim.model().exit[exit].items.clone();
            items.sort_unstable();
            items
        });
        assert_eq!((by_server, left_server), (by_process, left_process), "seed {seed}");

        let report = sim.report();
        let counts =
            ["arrived", "reneges", "preemptions", "wait"].map(|name| format!("{name}.count"));
        let means = ["wait", "queue", "busy", "on_duty", "overtime", "utilisation"];
        for name in counts.into_iter().chain(means.map(|name| format!("{name}.mean"))) {
            let [server, process] =
                ["server", "process.desk"].map(|path| report.get(&format!("{path}.{name}")));
            let difference = server.unwrap_or(-1.0) - process.unwrap_or(-1.0);
            assert!(difference.abs() < 1e-9, "seed {seed}: {name} is {server:?} and {process:?}");
        }
        preemptions += report.get("server.preemptions.count").unwrap();
    }
    assert!(preemptions > 200.0, "{preemptions}");
}
