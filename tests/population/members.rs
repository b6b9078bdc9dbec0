//! Members join and leave at the end of a step, each with a key of its own.

use crate::models::{Colony, Guest, Hotel, hotel};
use devs_runtime::observe::TraceFile;
use devs_runtime::{Diagram, prelude::*};

fn keys(sim: &Simulation<Hotel>) -> Vec<usize> {
    sim.model().guest.iter().map(|(key, _)| key).collect()
}

#[test]
fn a_member_starts_when_it_is_added_and_can_remove_itself() {
    let mut sim = hotel(&[(1, 10), (2, 3), (6, 1)]).record_outputs();
    sim.run_until(6).unwrap();
    assert_eq!(keys(&sim), [0, 2]);
    assert!(sim.model().guest.get(1).is_none());
    sim.run().unwrap();
    let left = [(5, 1), (7, 2), (11, 0)].map(|(time, key)| (Time::new(time), (key, ())));
    assert_eq!(sim.outputs(|out| &out.left), left);
    assert!(sim.model().guest.is_empty());
}

#[test]
fn a_change_waits_for_the_messages_of_its_step() {
    let mut sim = hotel(&[(0, 9), (1, 9)]).observe(Trace::new());
    sim.feed(1, |input| {
        input.announce.push(7);
        input.evict.push_to(0, ());
        input.evict.push_to(0, ());
    })
    .unwrap();
    sim.feed(2, |input| input.call.push_to(0, 8)).unwrap();
    sim.run().unwrap();
    // The luck of a guest is not what this is about.
    let trace = sim.observer().to_string();
    let words = trace.lines().map(|line| {
        Vec::from_iter(line.split_whitespace().filter(|word| !word.starts_with("luck="))).join(" ")
    });
    insta::assert_snapshot!(Vec::from_iter(words).join("\n"));
}

#[test]
fn chosen_keys_may_come_in_any_order_and_others_follow_the_greatest() {
    let mut sim = hotel(&[(1, 9), (3, 9)]);
    sim.feed(1, |input| input.book.push_to(1 << 40, 9)).unwrap();
    sim.feed(2, |input| [5, 0, 4].into_iter().for_each(|key| input.book.push_to(key, 9))).unwrap();
    sim.run_until(3).unwrap();
    assert_eq!(keys(&sim), [1 << 40, (1 << 40) + 1, 5, 0, 4, (1 << 40) + 2]);
}

#[test]
fn streams_follow_the_key_and_not_the_place() {
    let luck = |keys: &[usize]| {
        let mut sim = hotel(&[]);
        for (time, &key) in keys.iter().enumerate() {
            sim.feed(2 * time, |input| input.book.push_to(key, 1)).unwrap();
        }
        sim.run_until(2 * (keys.len() - 1)).unwrap();
        sim.model().guest.get(keys[keys.len() - 1]).unwrap().luck
    };
    assert_eq!(luck(&[70]), luck(&Vec::from_iter(0..=70)));
    assert_ne!(luck(&[70]), luck(&[71]));
}

coupled! {
    struct Chain {
        #[input] open: (),
        #[input] close: [()],
        #[input] walk_in: [u32],
        hotel: Population<Hotel> = |_, (): ()| Hotel::new(),
    }
    wires {
        self.open -> hotel.add;
        self.close[@key] -> hotel.remove[@key];
        self.walk_in[@key] -> hotel[@key].walk_in;
    }
}

#[test]
fn a_member_takes_its_own_populations_with_it() {
    let mut sim = Simulation::new(Chain::new()).max_members(3);
    for key in 0..4 {
        let time = 10 * key;
        sim.feed(time, |input| input.open.push(())).unwrap();
        sim.feed(time + 5, |input| (0..2).for_each(|_| input.walk_in.push_to(key, 99))).unwrap();
        sim.feed(time + 10, |input| input.close.push_to(key, ())).unwrap();
    }
    sim.run().unwrap();
    assert_eq!(sim.now(), Time::new(40));
    assert_eq!(sim.report().get("hotel[_].guest.size.mean"), Some(1.0));
    assert_eq!(sim.report().get("hotel[_].guest[_].knows.mean"), Some(0.0));
}

#[test]
fn memory_follows_the_living_members() {
    let peak = |until: u32| {
        let heap = allocation_counter::measure(|| {
            Simulation::new(Colony::new(25.0)).run_until(until).unwrap();
        });
        heap.bytes_max
    };
    // Of 10,000 lives and of 50,000. A word for each life would add 320 kB.
    let (short, long) = (peak(200), peak(1_000));
    assert!(long < short + 100_000, "{short} bytes, then {long}");
}

#[test]
fn memory_is_given_back_when_most_members_have_left() {
    let mut sim = hotel(&[(0, 100)]);
    let heap = allocation_counter::measure(|| {
        sim.feed(1, |input| (0..5_000).for_each(|_| input.walk_in.push(1))).unwrap();
        sim.run_until(3).unwrap();
    });
    assert!(heap.bytes_max > 5_000 * size_of::<Guest>() as u64);
    assert!(heap.bytes_current < heap.bytes_max as i64 / 5, "{heap:?}");
}

#[test]
fn every_trace_format_names_the_members() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["txt", "csv", "jsonl", "json", "vcd", "mmd"] {
        let file = folder.path().join(format!("trace.{format}"));
        let mut sim = hotel(&[(0, 1)]).observe(TraceFile::create(&file).unwrap());
        sim.feed(5, |input| input.book.push_to(4711, 2)).unwrap();
        sim.run().unwrap();
        drop(sim);
        assert!(std::fs::read_to_string(file).unwrap().contains("4711"), "{format}");
    }
}

#[test]
fn a_diagram_has_one_box_for_a_population() {
    insta::assert_snapshot!(Diagram::new(&Colony::new(1.0)).mermaid());
}
