//! Snapshots from before a model, or the library, changed.

use crate::gauge::{Mode, gauge};
use crate::rota;
use crate::support::through_a_file;
use devs_runtime::prelude::*;
use devs_runtime::save::{Earlier, SaveError, Saveable};

mod first {
    use super::*;

    /// Gains a litre at each whole time.
    #[atomic]
    pub struct Tank {
        capacity: u32,
        #[state]
        litres: u32,
        #[state]
        fillings: u32,
        #[random]
        rng: RandomStream,
    }

    impl Atomic for Tank {
        fn start(&mut self, cx: &mut Cx) {
            cx.hold(1);
        }

        fn internal(&mut self, cx: &mut Cx) {
            (self.litres, self.fillings) = (self.litres + 1, self.fillings + 1);
            cx.hold(1);
        }
    }

    coupled! {
        pub struct Farm(capacity: u32) {
            tank: [Tank; 2] = |_| Tank::new(capacity),
        }
    }
}

#[atomic]
struct Tank {
    capacity: u32,
    #[setting]
    alarm_at: Option<u32>,
    #[state]
    millilitres: u32,
    #[state]
    fillings: u32,
    #[state]
    upgraded: Option<(u32, Time, Time)>,
    #[random]
    weather: RandomStream,
}

impl Atomic for Tank {
    const VERSION: u32 = 2;

    fn start(&mut self, cx: &mut Cx) {
        cx.hold(1);
    }

    fn internal(&mut self, cx: &mut Cx) {
        (self.millilitres, self.fillings) = (self.millilitres + 1000, self.fillings + 1);
        cx.hold(1);
    }

    fn upgrade(&mut self, earlier: &Earlier<'_>) -> Result<(), SaveError> {
        self.millilitres = 1000 * earlier.get::<u32>("litres")?;
        self.weather = earlier.get("rng")?;
        self.upgraded = Some((earlier.version(), earlier.measured_from(), earlier.now()));
        Ok(())
    }
}

coupled! {
    struct Farm(capacity: u32) {
        tank: [Tank; 2] = |_| Tank::new(capacity),
    }
}

fn saved(model: impl Saveable) -> Snapshot {
    let mut sim = Simulation::new(model).warm_up(2);
    sim.run_until(3.5).unwrap();
    through_a_file(&sim.snapshot().unwrap())
}

#[test]
fn an_earlier_version_is_upgraded_once() {
    let mut sim = saved(first::Farm::new(9)).restore(Farm::new(9)).unwrap();
    sim.run_until(5).unwrap();
    let again = sim.snapshot().unwrap().restore(Farm::new(9)).unwrap();
    for tank in sim.model().tank.iter().chain(&again.model().tank) {
        assert_eq!((tank.millilitres, tank.fillings), (5000, 5));
        assert_eq!(tank.upgraded, Some((0, Time::new(2), Time::new(3.5))));
    }
}

#[test]
fn a_stream_that_an_upgrade_moves_branches_too() {
    let snapshot = saved(first::Tank::new(9));
    let stream = |replication| snapshot.branch(Tank::new(9), 0, replication).unwrap().into_model();
    assert_eq!(stream(1).weather, stream(1).weather);
    assert_ne!(stream(1).weather, stream(2).weather);
}

#[test]
fn an_upgrade_excuses_no_other_difference() {
    fn refusal(snapshot: &Snapshot, model: impl Saveable) -> String {
        snapshot.restore(model).err().unwrap().to_string()
    }
    let earlier = saved(first::Tank::new(9));
    assert!(refusal(&earlier, Tank::new(8)).contains("`capacity` is `9` in it and `8` here"));
    let with_alarm = Tank { alarm_at: Some(5), ..Tank::new(9) };
    assert!(refusal(&earlier, with_alarm).ends_with("it lacks the parameter `alarm_at`"));
    let later = refusal(&saved(Tank::new(9)), first::Tank::new(9));
    assert!(later.ends_with("it has a later version of the root `Tank`"), "{later}");

    mod empty {
        use super::*;

        #[atomic]
        pub struct Tank {
            capacity: u32,
        }

        impl Atomic for Tank {}
    }
    assert_eq!(
        refusal(&saved(empty::Tank::new(9)), Tank::new(9)),
        "cannot restore `litres`: the snapshot has no value for it"
    );
}

/// Users have such files. If this fails, make the library read the fixture; do not save it anew.
#[test]
fn a_tally_saved_with_one_sketch_keeps_its_values_and_gets_finer() {
    let snapshot = Snapshot::load("tests/control/fixtures/format-1-gauge.ron").unwrap();
    let mut sim = snapshot.restore(gauge(7.0)).unwrap();
    assert_eq!(sim.model().mode, Mode::Counting { readings: 3000 });
    let level = &sim.model().level;
    assert_eq!(
        (level.count(), level.least(), level.greatest()),
        (3000, Some(995.0), Some(1004.99))
    );
    assert!((level.mean().unwrap() - 999.995).abs() < 1e-9);
    assert!((level.quantile(0.5).unwrap() - 999.99).abs() < 4.0);
    assert_eq!(sim.report().histogram("level").iter().map(|bin| bin.count).sum::<u64>(), 3000);

    sim.run_until(299_999).unwrap();
    assert_eq!(sim.model().level.count(), 300_000);
    for (share, exact) in [(0.1, 995.99), (0.5, 999.99), (0.9, 1003.99)] {
        assert!((sim.model().level.quantile(share).unwrap() - exact).abs() < 0.1, "{share}");
    }
}

#[test]
fn a_tally_of_many_values_continues_exactly() {
    let mut sim = Simulation::new(gauge(7.0));
    sim.run_until(3000).unwrap();
    let mut restored = through_a_file(&sim.snapshot().unwrap()).restore(gauge(7.0)).unwrap();
    sim.run_until(5000).unwrap();
    restored.run_until(5000).unwrap();
    assert!(restored.report() == sim.report());
}

/// Users have such files. If this fails, make the library read the fixture; do not save it anew.
#[test]
fn blocks_saved_before_overtime_had_a_statistic_give_todays_figures() {
    let snapshot = Snapshot::load("tests/control/fixtures/format-1-rota.ron").unwrap();
    let (mut restored, mut unbroken) =
        (snapshot.restore(rota::Rota::new()).unwrap(), rota::at_37());
    assert_eq!(restored.model().desk.overtime.value(), 2.0);
    assert_eq!((restored.model().desk.in_service(), restored.model().beds.in_use()), (3, 2));
    for until in [37, 60, 300] {
        restored.run_until(until).unwrap();
        unbroken.run_until(until).unwrap();
        let found = restored.report();
        for (name, expected) in unbroken.report().iter() {
            let (found, expected) = (found.get(&name).unwrap_or(-1.0), expected.unwrap_or(-1.0));
            assert!((found - expected).abs() < 1e-9, "{name} at {until}: {found}, not {expected}");
        }
    }
}
