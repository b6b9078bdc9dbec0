//! Turns at a `Stock` and a `Store`.

use crate::support::*;
use devs_runtime::process::*;

#[test]
fn a_stock_serves_takers_and_putters_each_in_turn() {
    let sim = tank(10.0, 4.0).run(|lab| {
        for (number, (arrival, amount)) in (1..).zip([(0, -6), (1, -1), (2, 9), (3, 2), (5, -8)]) {
            lab.at(arrival, async move |lab| {
                if amount < 0 {
                    lab.tank.take(-amount).await
                } else {
                    lab.tank.put(amount).await
                }
                lab.note(number);
            });
        }
    });
    // The first taker lacks 2 and the first putter lacks room, so nobody behind them goes either.
    assert_eq!(sim.model().log.get(), []);
    let remark = sim.report().remarks()[0].to_string();
    assert!(remark.starts_with("`Lab`: nothing is due, but `process#1` waits for `tank`; "));

    let log = tank(10.0, 4.0).log(|lab| {
        let impatient = lab.at(0, async |lab| lab.tank.take(6).await);
        lab.at(1, async |lab| {
            lab.tank.take(3).await;
            lab.note(2);
        });
        lab.at(2, async |lab| {
            lab.tank.put(9).await;
            lab.note(3);
        });
        lab.at(7, async move |_| impatient.cancel());
    });
    assert_eq!(log, [(7.0, 2), (7.0, 3)]);
}

#[test]
fn rounding_does_not_leave_a_taker_waiting() {
    let sim = tank(0.3, 0.3).run(|lab| {
        lab.spawn(async |lab| {
            for _ in 0..3 {
                lab.tank.take(0.1).await;
            }
            lab.note(1);
        });
    });
    assert_eq!((sim.model().log.get(), sim.model().tank.level()), (vec![(0.0, 1)], 0.0));
}

#[test]
fn a_full_store_holds_up_its_producer() {
    let sim = rack(Store::new(2)).run(|lab| {
        lab.spawn(async |lab| {
            for item in 1..=4 {
                lab.rack.put(item).await;
            }
            lab.note(0);
        });
        lab.spawn(async |lab| {
            for _ in 0..4 {
                lab.wait(5).await;
                lab.note(lab.rack.take().await);
            }
        });
    });
    assert_eq!(sim.model().log.get(), [(5.0, 1), (10.0, 2), (10.0, 0), (15.0, 3), (20.0, 4)]);
    assert_reports(&sim.report(), &[("rack.stock.mean", 1.75), ("rack.put_wait.mean", 2.5)]);
}

#[test]
fn a_store_by_priority_hears_the_whole_instant() {
    let log = rack(Store::by_priority(None, |item: &u32| item / 10)).log(|lab| {
        lab.spawn(async |lab| {
            loop {
                lab.note(lab.rack.take().await);
            }
        });
        for item in [35, 12, 31, 4] {
            lab.at(1, async move |lab| lab.rack.put(item).await);
        }
    });
    assert_eq!(log, [(1.0, 4), (1.0, 12), (1.0, 35), (1.0, 31)]);
}

#[test]
fn a_taker_with_a_predicate_holds_up_nobody() {
    let log = bare().log(|lab| {
        for remainder in [1, 0, 0] {
            lab.at(0, async move |lab| {
                lab.note(lab.rack.take_if(move |item| item % 3 == remainder).await);
            });
        }
        for (time, item) in [(1, 5), (2, 6), (3, 7), (4, 9)] {
            lab.at(time, async move |lab| lab.rack.put(item).await);
        }
        lab.at(5, async |lab| lab.note(lab.rack.take().await));
    });
    assert_eq!(log, [(2.0, 6), (3.0, 7), (4.0, 9), (5.0, 5)]);
}

#[test]
fn a_take_that_loses_a_race_leaves_its_item_to_the_next() {
    let log = bare().log(|lab| {
        lab.at(0, async |lab| {
            assert!(matches!(first(lab.bell.wait(), lab.rack.take()).await, Left(())))
        });
        lab.at(0, async |lab| lab.note(lab.rack.take().await));
        lab.at(1, async |lab| {
            lab.rack.put(7).await;
            lab.bell.fire();
        });
    });
    assert_eq!(log, [(1.0, 7)]);
}

#[test]
fn a_put_that_gives_up_returns_its_item() {
    let log = rack(Store::new(1)).log(|lab| {
        lab.spawn(async |lab| {
            lab.rack.put(1).await;
            let mut put = lab.rack.put(2);
            assert!(lab.timeout(3, &mut put).await.is_none());
            lab.note(put.into_item().unwrap());
        });
    });
    assert_eq!(log, [(3.0, 2)]);
}
