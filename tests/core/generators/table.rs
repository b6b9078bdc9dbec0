//! The two generators that follow a fixed plan.

use super::{BAD_TIMES, assert_refused};
use crate::support::{Sink, after, assert_error};
use devs_runtime::prelude::*;

#[test]
fn table_trace() {
    assert_trace!(6, TableGenerator::new([(2.5, 'b'), (1.0, 'a'), (2.5, 'c')]).repeat_every(4));
}

#[test]
fn single_fire_trace() {
    assert_trace!(9, SingleFire::new("alarm", 7.5));
}

#[test]
fn single_fire_at_the_ends_of_time() {
    assert_eq!(sent!(99, SingleFire::new(1, 0)), "0:1");
    assert_eq!(sent!(Time::NEVER, SingleFire::new(1, Time::NEVER)), "");
}

fn bags(limit: u32, table: TableGenerator<u32>) -> String {
    coupled! {
        struct Listener(table: TableGenerator<u32>) {
            source: TableGenerator<u32> = table,
            sink: Sink<u32> = Sink::new(),
        }
        wires { source.output -> sink.x; }
    }
    after(limit, Listener::new(table)).sink.heard()
}

#[test]
fn equal_times_go_in_one_bag_in_row_order() {
    assert_eq!(
        bags(99, TableGenerator::new([(5, 9), (0, 2), (5, 1), (3, 4), (5, 7)])),
        "0:[2] 3:[4] 5:[9, 1, 7]"
    );
    assert_eq!(
        bags(99, TableGenerator::from_gaps([(0.1, 1), (0.2, 2), (0.0, 3)])),
        "0.1:[1] 0.3:[2, 3]"
    );
}

#[test]
fn repeating() {
    let table = || TableGenerator::new([(3, 2), (1, 1)]);
    assert_eq!(bags(11, table().repeat_every(5)), "1:[1] 3:[2] 6:[1] 8:[2] 11:[1]");
    assert_eq!(bags(7, table().repeat()), "1:[1] 3:[2] 4:[1] 6:[2] 7:[1]");
    assert_eq!(
        bags(7, TableGenerator::from_gaps([(1, 1), (2, 2)]).repeat()),
        "1:[1] 3:[2] 4:[1] 6:[2] 7:[1]"
    );
    assert_eq!(bags(4, TableGenerator::new([(0, 1)]).repeat_every(2)), "0:[1] 2:[1] 4:[1]");
}

#[test]
fn the_end_of_one_round_and_the_start_of_the_next_share_a_bag() {
    let rows = [(0, 1), (3, 2)];
    for table in
        [TableGenerator::new(rows).repeat_every(3), TableGenerator::from_gaps(rows).repeat()]
    {
        assert_eq!(bags(6, table), "0:[1] 3:[2, 1] 6:[2, 1]");
    }
}

#[test]
fn an_empty_table_is_passive() {
    let empty = || TableGenerator::new([(0, 0); 0]);
    for table in [empty(), empty().repeat(), empty().repeat_every(2)] {
        assert_eq!(Simulation::new(table).step(), Ok(false));
    }
}

#[test]
fn bad_parameters() {
    for (time, cause) in BAD_TIMES {
        assert_refused(SingleFire::new((), time), cause);
        assert_refused(TableGenerator::new([(1.0, ()), (time, ())]), cause);
        assert_refused(TableGenerator::from_gaps([(5.0, ()), (time, ())]), "row 2");
        assert_refused(TableGenerator::new([(1, ())]).repeat_every(time), cause);
    }
    assert_refused(TableGenerator::new([(1e10, ())]), "range");
    assert_refused(TableGenerator::from_gaps([(5e9, ()), (5e9, ())]), "range");
    assert_refused(TableGenerator::new([(0, ())]).repeat_every(0), "positive");
    assert_refused(TableGenerator::from_gaps([(0, ())]).repeat(), "positive");
    assert_refused(
        TableGenerator::new([(5, ()), (1, ())]).repeat_every(4),
        "less than the last row",
    );
    assert_refused(TableGenerator::new([(5, ()), (0, ())]).repeat(), "repeat_every");
}

#[test]
fn a_row_that_never_comes_is_refused() {
    let table = TableGenerator::new([(1.0, ()), (f64::INFINITY, ())]);
    assert_error(Simulation::new(table).run(), "TableGenerator", 0, "row 2");
}
