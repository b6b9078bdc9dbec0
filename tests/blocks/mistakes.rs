//! Bad parameters, bad inputs and forgotten wires.

use crate::support::*;
use devs_runtime::blocks::*;
use devs_runtime::prelude::*;

#[track_caller]
fn assert_fails<M: Model>(mut sim: Simulation<M>, time: u32, cause: &str) {
    let error = sim.run_until(100).expect_err(cause);
    assert!(error.cause().contains(cause) && error.time() == Time::new(time), "{error}");
}

#[track_caller]
fn assert_refused<M: Model>(model: M, cause: &str) {
    assert_fails(Simulation::new(model), 0, cause);
}

#[track_caller]
fn assert_input_fails<M: Model>(model: M, fill: impl FnOnce(&mut M::Inputs), cause: &str) {
    let mut sim = Simulation::new(model);
    sim.feed(3, fill).unwrap();
    assert_fails(sim, 3, cause);
}

#[test]
fn bad_tables() {
    for rate in [-1.0, f64::NAN, f64::INFINITY] {
        assert_refused(Arrivals::new(rate), "invalid rate");
    }
    let table = |times: &[f64]| Timetable::new(times.iter().map(|time| (time, 1)));
    for (shifts, cause) in [
        (table(&[]), "invalid shift table: it has no rows"),
        (table(&[0.0, -2.0]), "the time in row 2: -2 is negative"),
        (table(&[0.0, f64::INFINITY]), "the time in row 2: it is beyond the range of time"),
        (table(&[4.0, 1.0, 4.0]), "two rows have the time 4"),
        (table(&[0.0, 24.0]).repeat_every(24), "the row at 24 is not within the period, 24"),
        (table(&[0.0]).repeat_every(0), "not within the period, 0"),
        (table(&[0.0]).repeat_every(-1), "invalid period"),
    ] {
        assert_refused(server(1).shifts(shifts), cause);
    }
}

#[test]
fn bad_parameters() {
    assert_refused(server(1).preemptive(Preemption::Resume), "needs `priority` or `lifo`");
    assert_refused(Pool::new(0, |id: &u64| *id), "invalid number of units");
    assert_refused(
        Machine::<u8>::new(Dist::default()).repair(Dist::default()),
        "needs `breakdowns`",
    );
    assert_refused(Machine::<u8>::new(Dist::default()).breakdowns(Dist::constant(-1.0)), "up time");
    for shares in [&[][..], &[0.5, 0.4], &[1.5, -0.5], &[f64::NAN, 1.0]] {
        assert_refused(Branch::<u8>::by_probability(shares.to_vec()), "invalid probabilities");
    }
    assert_refused(Branch::<u8>::in_turn(0), "invalid number of ways");
    assert_refused(Branch::<u8>::shortest_queue(0), "invalid number of ways");
    assert_refused(Batch::<u8>::new(0), "invalid batch size");
    assert_refused(Batch::<u8>::new(2).timeout(-1), "invalid timeout");
    assert_refused(Sink::<u8>::new().stop_after(0), "`stop_after`");
}

#[test]
fn bad_values_from_an_entity() {
    for (server, work, cause) in [
        (server(1), -1.0, "invalid service time: -1 is negative"),
        (server(1), f64::NAN, "invalid service time: NaN"),
        (server(1).patience(Dist::constant(-2.0)), 1.0, "invalid patience"),
        (server(1).priority(|_| f64::NAN), 1.0, "invalid priority"),
    ] {
        assert_input_fails(server, |server| server.input.push(job(1, work, 0)), cause);
    }
    assert_input_fails(Delay::new(Dist::constant(-1.0)), |d| d.input.push(1), "invalid delay");
    let sink = Sink::new().tally(|_, _| f64::NAN);
    assert_input_fails(sink, |sink| sink.input.push(1), "the value to tally for 1 is NaN");
}

#[test]
fn bad_inputs() {
    let mut sim = Simulation::new(Pool::new(2, |id: &u64| *id));
    sim.feed(0, |pool| [7, 8].into_iter().for_each(|id| pool.seize.push(id))).unwrap();
    for at in [1, 2] {
        sim.feed(at, |pool| pool.release.push(7)).unwrap();
    }
    assert_fails(sim, 2, "the entity with id 7 holds no unit");

    let machine = || Machine::<u8>::new(Dist::default());
    let call = Breakdown { at: Time::ZERO };
    assert_input_fails(machine(), |m| m.repaired.push(call), "has called no crew");
    assert_input_fails(machine(), |m| m.downstream.push(Credit), "no part is waiting");
    let part = Handover::Part(1);
    assert_input_fails(Buffer::new(1), |b| b.upstream.push_to(0, part), "without a credit");
    assert_input_fails(
        Branch::<u8>::shortest_queue(2),
        |b| b.left.push_to(1, ()),
        "more have left",
    );
    assert_input_fails(
        Branch::<u8>::in_turn(2),
        |b| b.left.push_to(1, ()),
        "only `shortest_queue`",
    );
}

/// Sends `$message` at time 3 to a block whose outputs have no wires.
macro_rules! assert_loses_nothing {
    ($($type:ty = $block:expr, $input:ident: $message:expr => $output:literal;)*) => {$({
        coupled! {
            struct Loose {
                source: SingleFire<u64> = SingleFire::new(1, 3),
                block: $type = $block,
            }
            wires {
                source.output.map(|_| $message) -> block.$input;
            }
        }
        assert_fails(Simulation::new(Loose::new()), 3, concat!("required port `", $output));
    })*};
}

#[test]
fn a_forgotten_wire_is_an_error() {
    fn instant() -> Dist {
        Dist::constant(0.0)
    }
    assert_loses_nothing! {
        Server<u64> = Server::new(1, instant()), input: 1 => "output";
        Pool<u64> = Pool::new(1, |id| *id), seize: 1 => "granted";
        Machine<u64> = Machine::new(instant()), input: 1 => "output";
        Machine<u64> = Machine::new(instant()).blocking(), input: 1 => "downstream";
        Machine<u64> = Machine::new(Dist::default()).breakdowns(instant()), input: 1 => "broken";
        Delay<u64> = Delay::new(instant()), input: 1 => "output";
        Branch<u64> = Branch::in_turn(1), input: 1 => "output[0]";
        Batch<u64> = Batch::new(1), input: 1 => "output";
        Split<u64> = Split::new(), input: vec![1] => "output";
        Gate<u64> = Gate::opened(), input: 1 => "output";
    }
}
