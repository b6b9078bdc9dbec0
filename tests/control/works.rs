//! One model with every generator and block, the channel and the switchboard.
//!
//! `fixtures/format-1.ron` was saved from it, so it must stay as it is.

use devs_runtime::blocks::*;
use devs_runtime::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    id: u64,
    born: Time,
    urgent: bool,
}

fn job(id: u64, born: Time, rng: &mut RandomStream) -> Job {
    Job { id, born, urgent: rng.random_bool(0.3) }
}

/// Whole numbers, so that events often coincide.
fn whole() -> Dist {
    Dist::weighted([(0.0, 1.0), (1.0, 3.0), (2.0, 2.0), (4.0, 1.0)])
}

coupled! {
    pub struct Sources() {
        #[input] period: Time,
        #[input] value: u64,
        #[input] request: u64,
        #[input] halt: bool,
        pub constant: ConstantGenerator<u64> = ConstantGenerator::new(7, 3).first_at(9),
        function: FunctionGenerator<u64> = FunctionGenerator::new(1, 2, |last, _| last * 3 % 101),
        pub bulk: BulkGenerator = BulkGenerator::new(1),
        delay: RandomDelayGenerator = RandomDelayGenerator::new(whole()).unique_base(),
        streamed: RandomDelayGenerator =
            RandomDelayGenerator::new(Dist::exponential_mean(4.0)).stream(Mrg32k3a::default()),
        number: RandomNumberGenerator = RandomNumberGenerator::new(Dist::normal(0.0, 1.0), 2).seed(3),
        once: SingleFire<()> = SingleFire::new((), 17),
        pub table: TableGenerator<u64> = TableGenerator::new([(1, 5), (1, 6), (4, 7)]).repeat_every(6),
        collector: Collector<u64> = Collector::new(),
    }
    wires {
        self.period -> constant.dt;
        self.period -> function.dt;
        self.period -> bulk.dt;
        self.period -> number.dt;
        self.value -> constant.value;
        self.request -> bulk.input;
        self.halt -> delay.halt;
        table.output -> collector.input;
    }
}

fn clinic() -> Server<Job> {
    Server::new(2, whole())
        .priority(|job: &Job| u8::from(!job.urgent))
        .preemptive(Preemption::Resume)
        .patience(Dist::uniform(1.0, 6.0))
        .waiting_room(3)
        .shifts(Timetable::new([(0, 2), (7, 1)]).repeat_every(12))
        .preempt_at_shift_end(Preemption::Restart)
        .stage(0, Stage::new(Dist::uniform(0.5, 1.5)))
        .class(|job: &Job| if job.urgent { "urgent" } else { "routine" })
}

coupled! {
    pub struct Flow() {
        pub arrivals: Arrivals<Job> =
            Arrivals::varying(Timetable::new([(0, 1.5), (6, 0.5)]).repeat_every(10)).map_with(job),
        in_turn: Branch<Job> = Branch::in_turn(3),
        clinic: Server<Job> = clinic(),
        by_chance: Branch<Job> = Branch::by_probability([0.5, 0.5]),
        shortest: Branch<Job> = Branch::shortest_queue(2),
        till: [Server<Job>; 2] = |_| Server::new(1, whole()).lifo(),
        pool: Pool<Job> = Pool::new(1, |job: &Job| job.id).patience(whole()),
        usage: Delay<Job> = Delay::new(whole()),
        by_urgency: Branch<Job> = Branch::by(|job: &Job, _| usize::from(job.urgent)),
        batch: Batch<Job> = Batch::new(3).timeout(4),
        split: Split<Job> = Split::new(),
        hours: TableGenerator<bool> = TableGenerator::from_gaps([(3, true), (2, false)]).repeat(),
        gate: Gate<Job> = Gate::closed(),
        exit: Sink<Job> = Sink::new().tally(|job: &Job, now| now - job.born).class(|job: &Job| job.id % 2),
    }
    wires {
        arrivals.output -> in_turn.input;
        in_turn.output[0] -> clinic.input;
        in_turn.output[1] -> clinic.input;
        in_turn.output[2] -> pool.seize;
        clinic.output -> by_chance.input;
        by_chance.output[0] -> clinic.enter[0];
        by_chance.output[1] -> shortest.input;
        clinic.leave[0] -> batch.input;
        for i in 0..2 {
            shortest.output[i] -> till[i].input;
            till[i].output.map(|_| ()) -> shortest.left[i];
            till[i].output -> gate.input;
        }
        pool.granted -> usage.input;
        usage.output -> pool.release;
        pool.released -> by_urgency.input;
        by_urgency.output[0] -> batch.input;
        by_urgency.output[1] -> exit.input;
        batch.output -> split.input;
        split.output -> gate.input;
        hours.output -> gate.open;
        gate.output -> exit.input;
    }
}

coupled! {
    pub struct Line() {
        first: Machine<u64> =
            Machine::new(whole()).supply(|id, _| id).blocking().breakdowns(Dist::uniform(3.0, 9.0)),
        buffer: Buffer<u64> = Buffer::new(2),
        second: Machine<u64> =
            Machine::new(whole()).breakdowns(Dist::uniform(3.0, 9.0)).repair(whole()),
        crew: Server<Breakdown> = Server::new(1, whole()),
        shipped: Sink<u64> = Sink::new(),
    }
    wires {
        first.downstream <-> buffer.upstream[0];
        buffer.downstream[0] <-> second.upstream;
        first.broken -> crew.input;
        crew.output -> first.repaired;
        second.output -> shipped.input;
    }
}

const REWIRING: [(u32, Rewire); 5] = [
    (0, Rewire::Connect(0, 1)),
    (4, Rewire::ForwardInput(1, 2)),
    (7, Rewire::Disconnect(0, 1)),
    (8, Rewire::UnforwardInput(1)),
    (9, Rewire::Subscribe(3, 2)),
];

coupled! {
    pub struct Network() {
        talker: FunctionGenerator<u64> = FunctionGenerator::counter(1),
        outages: TableGenerator<bool> = TableGenerator::new([(8, false), (10, true)]).repeat_every(11),
        channel: Channel<u64> = Channel::with_delay(whole()).loss(0.2).data_rate(2, |_| 3.0).queue_limit(2),
        operator: TableGenerator<Rewire> = TableGenerator::new(REWIRING),
        board: Switchboard<u64> = Switchboard::new(4),
    }
    wires {
        talker.output -> channel.a;
        outages.output -> channel.up;
        channel.b -> board.socket[0];
        channel.b -> board.socket[2];
        operator.output -> board.control;
    }
}

coupled! {
    pub struct Works() {
        #[input] request: u64,
        pub sources: Sources = Sources::new(),
        pub flow: Flow = Flow::new(),
        line: Line = Line::new(),
        network: Network = Network::new(),
    }
    wires {
        self.request -> sources.request;
    }
}
