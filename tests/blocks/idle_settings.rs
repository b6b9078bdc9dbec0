//! A setting or a wire has its effect, or the run refuses it.

use crate::support::*;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

#[track_caller]
fn assert_refused<M: Model>(model: M, cause: &str) {
    let error = Simulation::new(model).run_until(10).expect_err(cause);
    assert!(error.cause().contains(cause), "{error}");
}

fn time() -> Dist {
    Dist::constant(1.0)
}

fn machine() -> Machine<u64> {
    Machine::new(time())
}

fn pool() -> Pool<u64> {
    Pool::new(1, |id: &u64| *id)
}

fn rota() -> Timetable<usize> {
    Timetable::new([(0, 1)])
}

/// The block is refused when it is given any one of the settings twice.
macro_rules! assert_refused_twice {
    ($block:expr; $($method:ident($($argument:expr),*)),*) => {$(
        let twice = $block.$method($($argument),*).$method($($argument),*);
        let name = stringify!($method).trim_end_matches("_with");
        assert_refused(twice, &format!("`{name}` is set twice"));
    )*};
}

#[test]
fn a_setting_given_twice_is_refused() {
    let resume = Preemption::Resume;
    assert_refused_twice!(server(1);
        priority(|_| 0), patience(time()), patience_with(|_, _| 1), waiting_room(1),
        preemptive(resume), shifts(rota()), preempt_at_shift_end(resume), class(|_| 0),
        stage(0, Stage::new(time())), tell_wait(|_, _| ()), breakdowns(time()), repair(time()));
    assert_refused_twice!(pool();
        priority(|_| 0), patience(time()), waiting_room(1), shifts(rota()), class(|_| 0),
        units_each(|_| 1));
    assert_refused_twice!(machine();
        priority(|_| 0), supply(|n, _| n), breakdowns(time()), repair(time()), shifts(rota()));
    assert_refused_twice!(Arrivals::new(1.0); map(|n, _| n), limit(1));
    assert_refused_twice!(Batch::<u8>::new(2); timeout(1));
    assert_refused_twice!(Sink::<u8>::new(); class(|_| 0), stop_after(1));
    let stage = Stage::new(time()).patience(time()).patience_with(|_, _| 2);
    assert_refused(server(1).stage(0, stage), "`patience` is set twice");
    let rota = rota().repeat_every(5).repeat_every(6);
    assert_refused(server(1).shifts(rota), "`repeat_every` is set twice");
}

#[test]
fn a_sink_keeps_several_tallies_by_name() {
    let sink = Sink::new().tally(|job: &Job, _| job.work).class(|job| job.priority);
    let mut sim = Simulation::new(sink.tally_as("late", |_, now| now)).warm_up(1);
    for (at, job) in jobs(&[(0.0, 9.0, 1), (2.0, 1.0, 1), (4.0, 2.0, 2)]) {
        sim.feed(at, |sink| sink.input.push(job)).unwrap();
    }
    let expected = [("value.mean", 1.5), ("late.mean", 3.0), ("late_by_class[1].mean", 2.0)];
    assert_reports(&finished(sim).report(), &expected);

    let sink = || Sink::new().tally(|n: &u8, _| *n);
    assert_refused(sink().tally(|_, _| 0), "`.tally_as(");
    assert_refused(sink().tally_as("a", |_, _| 0).tally_as("a", |_, _| 0), "named `a`");
    assert_refused(sink().tally_as("arrived", |_, _| 0), "named `arrived`");
    assert_refused(sink().tally_as("a.b", |_, _| 0), "invalid name");
}

/// A block with no wires at all.
macro_rules! alone {
    ($type:ty = $block:expr) => {{
        coupled! {
            struct Alone { block: $type = $block }
            wires {}
        }
        Alone::new()
    }};
}

#[test]
fn a_setting_that_needs_a_wire_or_another_setting_is_refused_without_it() {
    assert_refused(alone!(Branch<u8> = Branch::shortest_queue(2)), "to `left[0]`");
    assert_refused(alone!(Gate<u8> = Gate::closed()), "wire `open`");
    let staged = alone!(Server<Job> = server(1).stage(2, Stage::new(time())));
    assert_refused(staged, "wire `enter[2]`");
    let unchanging = alone!(Server<Job> = server(1).preempt_at_shift_end(Preemption::Resume));
    assert_refused(unchanging, "needs `shifts`");
    assert_refused(server(1).repair(time()), "needs `breakdowns`");
    assert_refused(pool().preemptive(), "needs `priority` or `lifo`");
    assert_refused(pool().preempt_at_shift_end(), "needs `shifts`");
    assert_refused(machine().preempt_at_shift_end(), "needs `shifts`");
    assert_refused(machine().shifts(Timetable::new([(0, 2)])), "0 or 1");
}

coupled! {
    struct Tills(ways_wired_back: usize) {
        branch: Branch<u64> = Branch::shortest_queue(3),
        till: [Server<u64>; 3] = |_| Server::new(1, time()),
    }
    wires {
        for i in 0..ways_wired_back {
            till[i].output.map(|_| ()) -> branch.left[i];
        }
    }
}

#[test]
fn shortest_queue_needs_to_hear_from_every_way() {
    assert_refused(Tills::new(2), "to `left[2]`");
    finished(Simulation::new(Tills::new(3)));
}

coupled! {
    struct Line(first: Machine<u64>, second: Machine<u64>, fault: &str) {
        first: Machine<u64> = first.supply(|n, _| n),
        rack: Buffer<u64> = Buffer::new(1),
        second: Machine<u64> = second,
        crew: Server<Breakdown> = Server::new(1, time()),
        exit: Sink<u64> = Sink::new(),
    }
    wires {
        first.downstream <-> rack.upstream[0];
        rack.downstream[0] <-> second.upstream;
        second.output -> exit.input;
        if fault == "both exits" {
            first.output -> exit.input;
        }
        if fault == "calls a crew" {
            second.broken -> crew.input;
        }
    }
}

#[test]
fn a_machine_refuses_what_its_wires_would_leave_unused() {
    let fed_by_buffer = |second| Line::new(machine().blocking(), second, "");
    Simulation::new(fed_by_buffer(machine().waiting_room(None))).run_until(10).unwrap();
    assert_refused(fed_by_buffer(machine().priority(|n| *n)), "`priority` applies to");
    assert_refused(fed_by_buffer(machine().patience(time())), "`patience` applies to");
    assert_refused(fed_by_buffer(machine().lifo()), "`lifo` applies to");
    assert_refused(fed_by_buffer(machine().waiting_room(1)), "`waiting_room` applies to");
    assert_refused(fed_by_buffer(machine().supply(|n, _| n)), "never takes a part");
    assert_refused(Line::new(machine(), machine(), ""), "`downstream` is wired");
    assert_refused(Line::new(machine().blocking(), machine(), "both exits"), "`output` is wired");
    let calling = |second| Line::new(machine().blocking(), second, "calls a crew");
    assert_refused(calling(machine().breakdowns(time())), "to `repaired`");
    assert_refused(calling(machine().breakdowns(time()).repair(time())), "never calls the crew");
}

coupled! {
    struct Annex(is_staffed: bool) {
        #[input] input: u64,
        desk: Option<Box<Sink<u64>>> = is_staffed.then(|| Box::new(Sink::new())),
    }
    wires {
        self.input -> desk.input;
    }
}

coupled! {
    struct Office(is_staffed: bool) {
        door: Arrivals = Arrivals::new(1.0),
        annex: Annex = Annex::new(is_staffed),
    }
    wires {
        door.output -> annex.input;
    }
}

#[test]
fn a_wire_that_leads_only_to_an_absent_child_is_no_wire() {
    assert_refused(Office::new(false), "sent on the required port `output`, which no wire leaves");
    Simulation::new(Office::new(true)).run_until(10).unwrap();
}
