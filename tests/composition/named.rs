//! Arrays whose members have names.

use crate::models::*;
use devs_runtime::blocks::{Arrivals, Server};
use devs_runtime::observe::{Filter, TraceFile};
use devs_runtime::prelude::*;
use devs_runtime::{Diagram, ErrorKind};

coupled! {
    /// Sends the numbers below 100 over a lossy link to each city.
    struct Star(cities: &[&str]) {
        source: TableGenerator<u64> = TableGenerator::new((0..100).map(|n| (n, n))),
        link: Named<Channel<u64>> = cities.iter().map(|city| (city, Channel::with_delay(0.5).loss(0.5))),
        node: Named<Keeper> = Vec::from_iter(cities).iter().map(|city| (city, Keeper::new())),
    }
    wires {
        source.output -> link[_].a;
        for city in cities {
            link[city].b -> node[city].input;
        }
    }
}

fn finished(cities: &[&str]) -> Star {
    let mut sim = Simulation::new(Star::new(cities));
    sim.run().unwrap();
    sim.into_model()
}

#[test]
fn random_streams_follow_the_key() {
    let (all, fewer) = (finished(&["Bonn", "Berlin", "Ulm"]), finished(&["Ulm", "Berlin"]));
    assert_eq!(all.node["Berlin"].kept, fewer.node["Berlin"].kept);
    assert_eq!(all.node["Ulm"].kept, fewer.node["Ulm"].kept);
    assert_ne!(all.node["Ulm"].kept, all.node["Berlin"].kept);
    assert_eq!(Vec::from_iter(fewer.node.iter().map(|(city, _)| city)), ["Ulm", "Berlin"]);
    assert!(fewer.node.get("Bonn").is_none());
}

coupled! {
    /// A line of stages, numbered as a file might number them.
    struct Line<S: Stage>(keys: &[u32], edges: &[(u32, u32)], make: fn() -> S) {
        source: SingleFire<u64> = SingleFire::new(5, 1),
        stage: Named<S> = keys.iter().map(|&key| (key, make())),
    }
    wires {
        source.output -> stage[keys[0]].input;
        for &(from, to) in edges {
            stage[from].output -> stage[to].input;
        }
    }
}

#[test]
fn traces_and_statistics_show_the_key() {
    let line = Line::new(&[70, 1], &[(70, 1)], Twice::new);
    let filter = Filter::new().path("stage[1].first").port("input");
    let mut sim = Simulation::new(line).observe(Trace::filtered(filter));
    sim.run().unwrap();
    assert_eq!(
        sim.observer().to_string(),
        "3  stage[70].second.output  -> stage[1].first.input  16\n"
    );
    assert_eq!(sim.report().get("stage[70].second.seen.count"), Some(1.0));
    assert!(
        trace(Line::new(&[70, 1], &[(70, 1)], Doubler::new))
            .contains("stage[70].output  -> stage[1].input")
    );
}

#[test]
fn errors_show_the_key() {
    let server = || Server::new(1, Dist::constant(1.0));
    assert_eq!(
        failure(Line::new(&[70, 9], &[(70, 9)], server)),
        "`stage[9]` at time 3: sent on the required port `output`, which no wire leaves"
    );
    assert!(
        failure(Line::new(&[70, 9], &[(70, 9), (70, 9)], server))
            .contains("`stage[70].output -> stage[9].input` is made twice")
    );
    assert!(failure(Line::new(&[70, 9], &[(71, 9)], server)).ends_with(
        "in the wire `stage[from].output -> stage[to].input`, no member of `stage` is named `71`; the nearest is `70`"
    ));
}

coupled! {
    enum Place {
        #[input] input: u64,
        #[output] output: u64,
        Through(Adder),
        End(Keeper),
    }
}

#[test]
fn a_lacking_port_is_reported_under_the_key() {
    let line = Line::new(&[70, 9], &[(70, 9)], || Place::End(Keeper::new()));
    assert!(failure(line).starts_with("`stage[70]` at time 0: a wire needs the output"));
    assert!(trace(Line::new(&[70], &[], || Place::Through(Adder::new(1)))).contains("stage[70]"));
}

#[test]
fn keys_that_would_not_give_each_member_its_own_path_are_refused() {
    for (cities, cause) in [
        (
            ["Ulm", "Bonn", "Ulm"],
            "the key `Ulm` is used twice in `link`: members 0 and 2 have it, counting from 0",
        ),
        (["Ulm", "", "Bonn"], r#"the key "" of `link` is empty"#),
        (["Ulm", "Bonn\r", "Hof"], r#"the key "Bonn\r" of `link` has a control character"#),
        (
            ["Ulm", "a].b[c", "Hof"],
            r#"the key "a].b[c" of `link` has a square bracket without its partner"#,
        ),
    ] {
        let error = Simulation::new(Star::new(&cities)).run().unwrap_err();
        assert_eq!((error.kind(), error.cause()), (ErrorKind::Structure, cause));
    }
}

#[test]
fn members_without_end_are_refused() {
    coupled! {
        struct Endless { node: Named<Keeper> = (0_u64..).map(|key| (key, Keeper::new())) }
    }
    assert!(failure(Endless::new()).contains("the limit is 100000000"));
}

const AWKWARD: [&str; 2] = ["St. Gallen [CH]", "<b>\"A\" & B"];

#[test]
fn a_snapshot_continues_and_refuses_other_keys() {
    let mut sim = Simulation::new(Star::new(&AWKWARD));
    sim.run_until(40.2).unwrap();
    let snapshot = sim.snapshot().unwrap();
    let mut restored = snapshot.restore(Star::new(&AWKWARD)).unwrap();
    restored.run().unwrap();
    assert_eq!(restored.model().node[AWKWARD[0]].kept, finished(&AWKWARD).node[AWKWARD[0]].kept);
    let refusal = snapshot.restore(Star::new(&[AWKWARD[0], "Ulm"])).err().unwrap();
    assert!(refusal.to_string().ends_with("where this has `link[Ulm]: Channel`"), "{refusal}");
}

#[test]
fn keys_stay_text_in_diagrams_and_waveforms() {
    let star = Star::new(&AWKWARD);
    let (dot, mermaid) = (Diagram::new(&star).dot(), Diagram::new(&star).mermaid());
    assert!(dot.contains("node[St. Gallen [CH]]") && dot.contains("node[&lt;b&gt;"), "{dot}");
    assert!(mermaid.contains("node[St. Gallen [CH]]") && !mermaid.contains("<b>\""), "{mermaid}");

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("star.vcd");
    let mut sim = Simulation::new(star).observe(TraceFile::create(&file).unwrap());
    sim.run().unwrap();
    drop(sim);
    assert!(
        std::fs::read_to_string(file).unwrap().contains("$scope module node[St._Gallen_[CH]] $end")
    );
}

#[test]
fn a_study_pairs_a_member_across_scenarios_with_other_neighbours() {
    parameters! {
        struct Map { with_bonn: bool = "true,false" }
    }
    coupled! {
        struct Shops(towns: &[&str]) {
            #[output] customer: u64,
            door: Named<Arrivals> = towns.iter().map(|town| (town, Arrivals::new(1.0))),
        }
        wires { door[_].output -> self.customer; }
    }
    let shops = |map: Map| Shops::new(&["Bonn", "St. Gallen"][usize::from(!map.with_bonn)..]);
    let results = Study::new(shops).until(100).run().unwrap();
    let [with, without] = results.scenarios() else { panic!("there are two maps") };
    let name = "door[St. Gallen].arrived.count";
    assert!(with.estimate(name).deviation().unwrap() > 0.0);
    assert_eq!(with.values(name), without.values(name));
}
