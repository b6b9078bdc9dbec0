//! Exact time.

use devs_runtime::prelude::*;
use devs_runtime::rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use std::collections::HashSet;
use std::panic::catch_unwind;

fn text(time: impl IntoTime) -> String {
    time.try_into_time().unwrap().to_string()
}

#[test]
fn a_float_means_the_decimal_that_it_prints_as() {
    for decimal in ["0", "0.1", "0.3", "5", "-2.5", "0.000000001", "50000000.3", "9000000000.1"] {
        assert_eq!(text(decimal.parse::<f64>().unwrap()), decimal);
    }
    for decimal in ["0.1", "0.7", "1234.56", "100000.1", "16777216"] {
        assert_eq!(text(decimal.parse::<f32>().unwrap()), decimal);
    }
    assert_eq!(text(-0.0), "0");
}

#[test]
fn a_float_rounds_to_the_nearest_tick_but_a_positive_one_never_to_zero() {
    assert_eq!(text(0.1 + 0.2), "0.3");
    assert_eq!(text(1.0 / 3.0), "0.333333333");
    assert_eq!(text(2.0 / 3.0), "0.666666667");
    assert_eq!(text(-2.0 / 3.0), "-0.666666667");
    assert_eq!(text(0.9999999996), "1");
    for tiny in [4e-10, 1e-300, 5e-324] {
        assert_eq!(text(tiny), "0.000000001");
    }
}

/// Rounds the printed digits of a positive number, in whole-number arithmetic.
fn ticks_of(printed: &str) -> u128 {
    let (whole, fraction) = printed.split_once('.').unwrap_or((printed, ""));
    let tenths_of_ticks: u128 = format!("{whole}{fraction:0<10.10}").parse().unwrap();
    ((tenths_of_ticks + 5) / 10).max(1)
}

#[test]
fn converting_a_float_agrees_with_reading_its_printed_digits() {
    fn check(float: impl IntoTime + ToString + Copy) {
        let printed = float.to_string();
        assert_eq!(ticks_of(&text(float)), ticks_of(&printed), "{printed}");
        // Shorter ones may be refused for their rounding.
        if ticks_of(&printed) >= 16_000 {
            assert_eq!(Ok(Time::new(float)), printed.parse(), "{printed}");
            assert_eq!(float.try_into_delay(), float.try_into_time(), "{printed}");
        }
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..4000 {
        let any = rng.random_range(1.0..9.0) * 10_f64.powi(rng.random_range(-11..=9));
        let between_ticks = (ticks_of(&any.to_string()) as f64 + 0.5) / 1e9;
        for float in [any, between_ticks, between_ticks.next_up(), between_ticks.next_down()] {
            check(float);
            check(float as f32);
        }
    }
}

#[test]
fn as_f64_gives_back_the_float() {
    for float in [0.0, 0.1, -2.5, 1e-9, 50000000.3, 9000000000.1, f64::INFINITY] {
        assert_eq!(Time::new(float).as_f64(), float);
    }
}

#[test]
fn parsing() {
    let exact = "1234567890.123456789";
    for (written, read) in [
        (exact, exact),
        ("2.50", "2.5"),
        ("+7", "7"),
        (".5", "0.5"),
        ("-1e3", "-1000"),
        ("25E-1", "2.5"),
        ("1e-99", "0.000000001"),
        ("0e99", "0"),
        ("never", "never"),
        ("inf", "never"),
    ] {
        assert_eq!(written.parse::<Time>().unwrap().to_string(), read);
    }
    for bad in [
        "",
        ".",
        "-",
        "1.2.3",
        "1,5",
        "5s",
        "1e",
        "--1",
        "NaN",
        "-inf",
        "1e10",
        "1e99999999999",
        "9223372036.854775807",
    ] {
        assert!(bad.parse::<Time>().is_err(), "{bad}");
    }
}

#[test]
fn printing() {
    let time = Time::new(2.5);
    assert_eq!(format!("{time:?}|{time:>5}|{time:<5}|{time:.2}"), "2.5|  2.5|2.5  |2.50");
    assert_eq!(
        format!("{} {:?} {}", Time::new(100), Time::NEVER, Time::new(-0.5)),
        "100 never -0.5"
    );
}

#[test]
fn arithmetic_is_exact() {
    assert_eq!([0.1; 10].iter().sum::<Time>(), Time::new(1));
    assert_eq!(text(Time::new(50000000.3) + 0.1 - 50_000_000), "0.4");
    assert_eq!(text(Time::new(1) - 2.5), "-1.5");
    assert_eq!(text(Time::new(50.5) % 24), "2.5");
    assert_eq!(Time::new(0.3) / Time::new(0.1), 3.0);
    let mut time = Time::default();
    time += 5;
    time -= 0.5;
    time *= 2;
    time /= 4;
    assert_eq!(text(time), "2.25");
}

#[test]
fn scaling_is_to_the_nearest_tick() {
    let large = Time::new(50000000.3);
    assert_eq!(text(large * 3), "150000000.9");
    assert_eq!(text(large * 0.1), "5000000.03");
    assert_eq!(text(large / 0.1), "500000003");
    assert_eq!(text(large * 1.0), "50000000.3");
    assert_eq!(text(-1.5 * large), "-75000000.45");
    assert_eq!(text(large * 0.0), "0");
    assert_eq!(text(Time::new(2) / 3), "0.666666667");
    assert_eq!(text(Time::new(3) * (1.0 / 3.0)), "1");
    assert_eq!(text(Time::new(1e-9) / 1000), "0.000000001");
}

#[test]
fn order_and_hash_follow_the_value() {
    let rising = [Time::new(-1), Time::ZERO, Time::new(1e-9), Time::new(9e9), Time::NEVER];
    assert!(rising.is_sorted_by(|a, b| a < b));
    assert_eq!(HashSet::from([Time::new(3), Time::new(3.0), Time::new(0.1) * 30]).len(), 1);
}

#[test]
fn never_absorbs() {
    let never = Time::NEVER;
    for time in [
        Time::new(f32::INFINITY),
        never + 1,
        Time::new(-1) + never,
        never + never,
        never - 5,
        never * 2,
        never / 2.0,
    ] {
        assert_eq!(time, never);
    }
}

#[test]
fn what_has_no_value_panics_and_never_wraps() {
    let impossible: [fn() -> Time; 13] = [
        || Time::new(f64::NAN),
        || Time::new(f64::NEG_INFINITY),
        || Time::new(9.3e9),
        || Time::new(9_223_372_037_i64),
        || Time::new(u128::MAX),
        || Time::new(9e9) + 9e9,
        || Time::new(-9e9) - 9e9,
        || Time::new(9e9) * 2,
        || Time::new(1) * 1e300,
        || Time::new(1) / 1e-300,
        || Time::new(1) * f64::NAN,
        || Time::new(1) / 0,
        || Time::new(1) - Time::NEVER,
    ];
    for (row, time) in impossible.into_iter().enumerate() {
        assert!(catch_unwind(time).is_err(), "row {row}");
    }
}
