//! Small models with the ports `input` and `output`, or some of them.

use devs_runtime::prelude::*;
use devs_runtime::process::*;

/// Sends each number on after a delay, with `add` added.
#[atomic]
pub struct Adder {
    #[input]
    input: u64,
    #[output]
    output: u64,
    add: u64,
    #[state]
    pub held: Vec<u64>,
    #[stat]
    seen: Counter,
}

impl Atomic for Adder {
    fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
        for number in input.input.drain() {
            self.held.push(number + self.add);
            self.seen.increment();
        }
        cx.hold(1);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.output.extend(self.held.drain(..));
    }
}

coupled! {
    /// Adds 1 and then 10.
    pub struct Twice {
        #[input] input: u64,
        #[output] output: u64,
        #[output] halfway: u64,
        first: Adder = Adder::new(1),
        second: Adder = Adder::new(10),
    }
    wires {
        self.input -> first.input;
        first.output -> second.input;
        first.output -> self.halfway;
        second.output -> self.output;
    }
}

/// Doubles each number, in 3 units of time.
#[process]
pub struct Doubler {
    #[input]
    input: u64,
    #[output]
    output: u64,
}

impl Process for Doubler {
    async fn run(&self) {
        loop {
            let number = self.input.next().await;
            self.wait(3).await;
            self.output.send(2 * number);
        }
    }
}

/// Has no output.
#[atomic]
pub struct Keeper {
    #[input]
    input: u64,
    #[state]
    pub kept: Vec<u64>,
}

impl Atomic for Keeper {
    fn external(&mut self, input: &mut Self::Inputs, _: &mut Cx) {
        self.kept.extend(input.input.drain());
    }
}

/// Has no input. It sends a random number at time 1.
#[atomic]
pub struct Die {
    #[output]
    output: u64,
    #[random]
    rng: RandomStream,
}

impl Atomic for Die {
    fn start(&mut self, cx: &mut Cx) {
        cx.hold(1);
    }

    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        out.output.send(self.rng.random());
    }
}

coupled! {
    pub trait Stage {
        #[input] input: u64,
        #[output] output: u64,
    }
}

coupled! {
    /// Sends 5 and 6 to its subject at time 1.
    pub struct Bench<S: Stage>(subject: S) {
        #[output] result: u64,
        source: TableGenerator<u64> = TableGenerator::new([(1, 5), (1, 6)]),
        pub subject: S = subject,
    }
    wires {
        source.output -> subject.input;
        subject.output -> self.result;
    }
}

pub fn results<S: Stage>(subject: S) -> Vec<(f64, u64)> {
    let mut sim = Simulation::new(Bench::new(subject)).record_outputs();
    sim.run().unwrap();
    Vec::from_iter(sim.outputs(|out| &out.result).into_iter().map(|(time, n)| (time.as_f64(), n)))
}

pub fn trace(model: impl Model) -> String {
    let mut sim = Simulation::new(model).observe(Trace::new());
    sim.run().unwrap();
    sim.observer().to_string()
}

pub fn failure(model: impl Model) -> String {
    Simulation::new(model).run().unwrap_err().to_string()
}
