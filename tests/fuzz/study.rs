//! A study's command line and its stored files.

use crate::damage::{damage, damaged};
use crate::launch::{Place, succeeds};
use proptest::prelude::*;
use proptest::sample::select;
use std::process::Command;

const SMALL: &str = "--until 3 --replications 2 --threads 1";

/// One of these flags with one of its values: first sound, and then damaged.
fn flag(flags: &'static [(&str, &[&str])]) -> impl Strategy<Value = [String; 2]> {
    select(flags).prop_flat_map(|(flag, values)| {
        // A command line cannot hold a null.
        (select(values), damaged(values)).prop_map(move |(sound, damaged)| {
            [sound, &damaged].map(|value| format!("--{flag}={}", value.replace('\0', "")))
        })
    })
}

/// Says whether the program succeeded. Otherwise it must have explained itself.
fn ends_well(command: &mut Command) -> Result<bool, TestCaseError> {
    let output = command.output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let explained = complaint.contains("error: ") && matches!(output.status.code(), Some(1 | 2));
    prop_assert!(output.status.success() || explained, "{complaint}");
    // A huge value is read correctly, and then overflows in the model.
    let overflowed = complaint.contains("a statistic takes finite values");
    prop_assert!(overflowed || !complaint.contains("panicked"), "{complaint}");
    Ok(output.status.success())
}

proptest! {
    #![proptest_config(crate::seeded::cases(25))]

    #[test]
    fn sweep_lists_and_precisions([sound, damaged] in flag(&[
        ("scale", &["1,2", "0.5, -3"]),
        ("draw", &["uniform(1, 2),3", "weighted([(1, 2), (3, 4)]), normal(0, 1)"]),
        ("label", &["none,a\\,b", "[x,y],\"z\""]),
        ("precision", &["size.mean=5%", "size.greatest=0.1"]),
        ("show", &["size.mean"]),
        ("warm-up", &["1.5"]),
    ])) {
        for flag in [&sound, &damaged] {
            let place = Place::new();
            let succeeded = ends_well(place.study(SMALL).args(["--max-replications=3", "--out=a", flag]))?;
            prop_assert!(succeeded || *flag != sound, "{flag} was refused");
            prop_assert!(!succeeded || place.read("a/summary.csv").contains(",size.mean,"));
        }
    }

    #[test]
    fn trace_filters(
        file in select(&["t.txt", "t.csv", "t.jsonl", "t.vcd", "t.json", "t.mmd"][..]),
        [sound, damaged] in flag(&[
            ("trace-path", &["Dr*ws,*", "*r*a*s"]),
            ("trace-port", &["drawn", "d*n"]),
            ("trace-kind", &["message,start"]),
            ("trace-from", &["1.5"]),
            ("trace-until", &["2"]),
            ("trace-last", &["2"]),
            ("trace-replication", &["1"]),
        ]),
    ) {
        for flag in [&sound, &damaged] {
            let place = Place::new();
            let succeeded = ends_well(place.study(SMALL).args(["--trace", file, flag]))?;
            prop_assert!(succeeded || *flag != sound, "{flag} was refused");
            prop_assert!(!succeeded || place.path(file).exists());
            prop_assert!(*flag != sound || place.read(file).contains("Draws"), "{flag}");
        }
    }

    #[test]
    fn stored_files_are_mended_or_refused(
        file in select(&["study.txt", "parts/replications.txt", "parts/1-0.json", "summary.csv"][..]),
        damage in damage(),
    ) {
        let (place, flags) = (Place::new(), format!("{SMALL} --out a"));
        succeeds(&mut place.study(&flags));
        let (whole, path) = (place.read("a/summary.csv"), place.path("a").join(file));
        std::fs::write(&path, damage.to(&std::fs::read(&path)?))?;
        if ends_well(&mut place.study(&flags))? {
            prop_assert_eq!(place.read("a/summary.csv"), whole);
        } else {
            prop_assert_eq!(file, "study.txt");
        }
    }
}
