//! Driving a run from outside, and the form of a trace that tests pin.

use devs_runtime::prelude::*;

#[test]
fn the_next_event_is_the_earlier_of_a_deadline_and_a_fed_input() {
    let mut sim = Simulation::new(ConstantGenerator::new('x', 5)).record_outputs();
    assert_eq!(sim.next_event_time(), Ok(Time::new(5)));
    sim.feed(2, |input| input.value.push('y')).unwrap();
    assert_eq!(sim.next_event_time(), Ok(Time::new(2)));
    assert_eq!(sim.now(), Time::ZERO);
    sim.run_before(5).unwrap();
    assert_eq!(sim.next_event_time(), Ok(Time::new(5)));
    assert_eq!(sim.outputs(|out| &out.output), []);
}

#[test]
fn a_finished_run_has_no_next_event_and_a_failed_one_gives_its_error() {
    let mut sim = Simulation::new(SingleFire::new('x', 1));
    sim.run().unwrap();
    assert_eq!(sim.next_event_time(), Ok(Time::NEVER));

    let mut sim = Simulation::new(SingleFire::new('x', -1));
    let error = sim.next_event_time().unwrap_err();
    assert!(error.cause().contains("-1 is negative"), "{error}");
    assert_eq!(sim.next_event_time(), Err(error));
}

coupled! {
    struct Clocks {
        #[output] fast: char,
        #[output] slow: char,
        second: ConstantGenerator<char> = ConstantGenerator::new('f', 1),
        third: ConstantGenerator<char> = ConstantGenerator::new('s', 3),
    }
    wires {
        second.output -> self.fast;
        third.output -> self.slow;
    }
}

#[test]
fn each_output_is_taken_once() {
    let mut sim = Simulation::new(Clocks::new()).record_outputs();
    sim.run_until(3).unwrap();
    let taken = sim.take_outputs();
    assert_eq!(taken.on(|out| &out.fast), [1, 2, 3].map(|time| (Time::new(time), 'f')));
    assert_eq!(taken.on(|out| &out.slow), [(Time::new(3), 's')]);
    assert_eq!(sim.take_outputs().on(|out| &out.fast), []);
    sim.run_until(4).unwrap();
    assert_eq!(sim.outputs(|out| &out.fast), [(Time::new(4), 'f')]);
}

#[test]
fn a_driven_run_keeps_nothing_even_of_a_port_that_is_not_read() {
    let peak = |windows: u32| {
        let heap = allocation_counter::measure(|| {
            let mut sim = Simulation::new(Clocks::new()).record_outputs();
            for _ in 0..windows {
                let next = sim.next_event_time().unwrap();
                sim.run_until(next).unwrap();
                assert_eq!(sim.take_outputs().on(|out| &out.fast), [(next, 'f')]);
            }
        });
        heap.bytes_max
    };
    assert_eq!(peak(10), peak(10_000));
}

#[test]
fn one_changed_event_changes_only_its_own_unpadded_lines() {
    let changed_lines = |form: fn(&Trace) -> String| {
        let [before, after] = [60.0, 60.5].map(|last| {
            let times = (1..50).map(f64::from).chain([last]);
            let table = TableGenerator::new(times.map(|time| (time, 'x')));
            let mut sim = Simulation::new(table).observe(Trace::new());
            sim.run().unwrap();
            form(sim.observer())
        });
        before.lines().zip(after.lines()).filter(|(before, after)| before != after).count()
    };
    // The last message, its transition, and the `next` of the transition before.
    assert_eq!(changed_lines(Trace::unpadded), 3);
    assert_eq!(changed_lines(Trace::to_string), 101);
}
