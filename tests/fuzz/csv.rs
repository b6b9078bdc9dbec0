//! CSV files, and the settings that say how to read them.

use crate::damage::{damage, perhaps_damaged};
use devs_runtime::Time;
use devs_runtime::data::{Csv, DecimalMark, Unit};
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::BTreeMap;

#[derive(serde::Deserialize)]
enum Class {
    Walk,
    Urgent,
}

#[derive(serde::Deserialize)]
#[allow(dead_code, reason = "the other fields are there to be parsed")]
struct Row {
    time: Time,
    rate: f64,
    count: Option<u16>,
    open: Option<bool>,
    class: Option<Class>,
    note: Option<String>,
}

const FILES: &[&str] = &[
    "time,rate\n1,2.5\n",
    "time,rate,count,open,class,note\r\n1.5,\"1,234.5\",7,yes,walk,\"a \"\"b\"\"\r\nc\"\r\n2,1e3,,0,Urgent,é\r\n",
    "\u{feff}A title;\n;\nTime;Rate\n0:00;1,5\n7:30:15,5 pm;1.234,5\n",
    "sep=;\ntime;rate\n25:30;\u{2212}1 234\n",
    "time\trate\n2024-03-01 08:05\t1\n2024-03-02T09:30:00.5\t2\n",
    "time,rate\n2024-03-01T08:05+01:00,1\n9999-12-31T23:59Z,2\n",
    "\"\",\"time\",\"rate\",\"count\",\"note\",\"id\"\n\"1\",7 pm,2,1e+02,NA,5\n\"2\",1 days 02:00:00,3,NA,\"NA\",6\n",
    "time,rate,note\n8,1,200,\n9,2, a,,\n",
    "time,rate\n02/03/2024 8:05,1\n31/12/2024,2\n",
];

fn encoded(text: &str, utf16: bool) -> Vec<u8> {
    match utf16 {
        true => "\u{feff}"
            .encode_utf16()
            .chain(text.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect(),
        false => text.into(),
    }
}

proptest! {
    #![proptest_config(crate::seeded::cases(1000))]

    #[test]
    fn files(
        bytes in (select(FILES), prop::bool::weighted(0.1), damage())
            .prop_map(|(text, utf16, damage)| damage.to(&encoded(text, utf16))),
        unit in select(&[Unit::Seconds, Unit::Minutes, Unit::Days][..]),
        origin in prop::option::of(perhaps_damaged(&["2024-03-01", "2024-03-01 00:00Z"])),
        format in perhaps_damaged(&["%d/%m/%Y", "%e %b %y", "%s"]),
        mark in select(&[None, None, Some(DecimalMark::Point), Some(DecimalMark::Comma)][..]),
    ) {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, bytes)?;
        let csv = Csv::new(file.path()).unit(unit).date_format(format);
        let csv = origin.into_iter().fold(csv, Csv::origin);
        let csv = mark.into_iter().fold(csv, Csv::decimal_mark);
        if let Ok(maps) = csv.load::<BTreeMap<String, Option<String>>>() {
            prop_assert!(maps.iter().all(|map| map.keys().eq(maps[0].keys())));
        }
        match csv.load::<Row>() {
            Ok(rows) => {
                prop_assert!(!rows.is_empty() && rows.iter().all(|row| row.rate.is_finite()));
            }
            Err(error) => prop_assert!(error.to_string().contains(file.path().to_str().unwrap())),
        }
    }
}
