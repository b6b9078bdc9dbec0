//! Headers, delimiters, encodings and rows.

use crate::{Rate, assert_refused, load};
use devs_runtime::Time;
use devs_runtime::data::Csv;
use serde::Deserialize;

#[test]
fn files_as_spreadsheets_save_them_read_like_a_clean_one() {
    let expected =
        [(0.0, 1.5), (8.25, 12.0)].map(|(t, rate)| Rate { start_time: Time::new(t), rate });
    for text in [
        "start_time,rate\n0,1.5\n8.25,12\n",
        "\u{feff}start_time,rate\r\n0,1.5\r\n8.25,12",
        "start_time,rate\r0,1.5\r8.25,12\r",
        "start_time;rate\n0;1,5\n8,25;12\n",
        "start_time\trate\n0\t1,5\n8,25\t12\n",
        "\"start_time\",\"rate\"\n\"0\",\"1,5\"\n\"8,25\",\"12\"\n",
        " RATE , Start Time\n 1.5 , 0\n12,8.25\n",
        "\n,,,\n,start_time,rate,\n\n,0,1.5,\n, ,,\n,8.25,12\n,,,\n",
        "Arrivals, by hour;\nRate;\n\nstart_time;rate\n0;1,5\n8,25;12\n",
        "sep=;\nstart_time;rate\n0;1.5\n8.25;12\n",
    ] {
        assert_eq!(load::<Rate>(text, |csv| csv).unwrap(), expected, "{text:?}");
    }
    let wide = "\u{feff}start_time\trate\r\n0\t1.5\r\n8.25\t12\r\n".encode_utf16();
    let bytes: Vec<_> = wide.flat_map(u16::to_le_bytes).collect();
    assert_eq!(load::<Rate>(bytes, |csv| csv).unwrap(), expected);
}

#[test]
fn nothing_is_dropped_in_silence() {
    for (text, expected) in [
        ("", ": it is empty"),
        ("0,1\n", ", line 1, column 1: found \"0,1\", but no header"),
        ("start_time,rate\n", ", line 1: there are no rows"),
        ("Title\nstart_time\n0\n", ", line 2: the header has no column `rate`"),
        ("start_time,rate,Rate\n0,1,2\n", ", line 1, column 3: \"Rate\" heads two columns"),
        ("start_time,rate\n0,1,5\n", ", line 2, column 3: \"5\" has no column name"),
        ("start_time,rate\r\n\r\n0,1\r\n\r\n8\r\n", ", line 5, column 2: `rate` is empty"),
        ("start_time,rate\r0,1\rTotal,1\r", ", line 3, column 1: `start_time` is \"Total\""),
        ("0,1\nstart_time,rate\n8,2\n", ", line 1: this row of data is above the header"),
        ("start_time,rate\n0,1\nstart_time,rate\n", ", line 3: the header is repeated"),
    ] {
        assert_refused(load::<Rate>(text, |csv| csv), expected);
    }
    assert_refused(load::<(f64, f64)>("a,b\n1,2", |csv| csv), ": the row type must be a struct");
    assert_refused(Csv::new("no such file.csv").load::<Rate>(), ": ");
}

#[test]
fn another_encoding_loads_once_it_is_stated() {
    type Row = std::collections::BTreeMap<String, String>;
    let bytes = b"name\nZo\xeb \x80\n";
    assert_refused(
        load::<Row>(bytes, |csv| csv),
        ", line 2: this is not UTF-8 text; state the file's encoding, as in \
         .encoding(\"windows-1252\")",
    );
    assert_eq!(load::<Row>(bytes, |csv| csv.encoding("windows-1252")).unwrap()[0]["name"], "Zoë €");
    assert_refused(
        load::<Row>(bytes, |csv| csv.encoding("ansi")),
        ": no encoding is named \"ansi\"",
    );
}

#[test]
fn a_quoted_cell_may_hold_lines_and_delimiters() {
    let text = "start_time,Note,rate\n0,\"two\nlines, \"\"quoted\"\"\",4\n";
    let rows = load::<Rate>(text, |csv| csv.ignore_columns(["note"])).unwrap();
    assert_eq!(rows, [Rate { start_time: Time::ZERO, rate: 4.0 }]);
}

#[test]
fn a_stray_quote_does_not_swallow_rows() {
    for text in
        ["start_time,rate,note\n0,1,\"a\n8,2,b\n", "start_time,rate,note\n0,1,\"a\n8,2,\"b\n"]
    {
        let error = load::<Rate>(text, |csv| csv.ignore_columns(["note"])).unwrap_err();
        assert_eq!((error.line(), error.column()), (Some(2), Some(3)), "{error}");
    }
}

#[test]
fn fields_take_their_own_types() {
    #[derive(Debug, Deserialize, PartialEq)]
    enum Kind {
        WalkIn,
    }
    #[derive(Debug, Deserialize, PartialEq)]
    struct Patient {
        id: String,
        kind: Kind,
        urgent: bool,
        deadline: Option<Time>,
        #[serde(default)]
        escorts: u8,
    }
    let header = "id,kind,urgent,deadline,escorts\n";
    let rows =
        load::<Patient>(format!("{header}007,walk-in,TRUE,,\n\"1,5\",WalkIn,no,4,2.0"), |csv| csv);
    let patient = |id: &str, urgent, deadline, escorts| Patient {
        id: id.into(),
        kind: Kind::WalkIn,
        urgent,
        deadline,
        escorts,
    };
    assert_eq!(
        rows.unwrap(),
        [patient("007", true, None, 0), patient("1,5", false, Some(Time::new(4)), 2)]
    );
    for (row, expected) in [
        ("a,car,1,,", ", line 2, column 2: `kind` is \"car\": unknown variant"),
        ("a,WalkIn,x,,", ", line 2, column 3: `urgent` is \"x\": write true or false"),
        ("a,WalkIn,1,,2.5", ", line 2, column 5: `escorts` is \"2.5\": write a whole number"),
    ] {
        assert_refused(load::<Patient>(format!("{header}{row}"), |csv| csv), expected);
    }
}
