//! Scenarios from a file.

use crate::launch::{Place, fails, succeeds};
use devs_runtime::prelude::*;
use devs_runtime::study::{Results, StudyError};
use std::fs;

parameters! {
    struct Plan {
        clerks: usize,
        arrival_rate: f64 = 1,
        is_open: bool = true,
        service: Dist = "uniform(1, 2)",
        code: Option<String>,
    }
}

fn run(text: &str) -> Result<Results, StudyError> {
    let place = Place::new();
    fs::write(place.path("plans.csv"), text).unwrap();
    let study = Study::new(|_: Plan| SingleFire::new((), 1)).replications(1);
    study.scenarios(place.path("plans.csv")).run()
}

#[test]
fn a_row_is_a_scenario_however_a_spreadsheet_wrote_it() {
    for text in [
        "name,clerks,arrival_rate,is_open,service,code,Notes\n\
         lean,2,1.5,false,\"uniform(2, 3)\",1.50,cheap\nrich,3,,,,,\n",
        "\u{feff}Plans for 2027\r\n\r\nCode;Name;Clerks;Arrival rate;Is open;Service;\r\n\
         1.50;lean;2,0;1,5;FALSE;uniform(2, 3);\r\n;;;;;;\r\nnone; rich ;3;1;yes;;\r\n",
    ] {
        let results = run(text).unwrap();
        let scenarios = results.scenarios().iter().map(|one| {
            let Plan { clerks, arrival_rate, is_open, service, code } = one.parameters_as();
            (one.name().unwrap(), clerks, arrival_rate, is_open, service.to_string(), code)
        });
        let lean = ("lean", 2, 1.5, false, "uniform(2.0, 3.0)".to_owned(), Some("1.50".to_owned()));
        assert_eq!(
            Vec::from_iter(scenarios),
            [lean, ("rich", 3, 1.0, true, "uniform(1.0, 2.0)".into(), None)]
        );
    }
}

#[test]
fn a_bad_file_is_refused_with_the_place_and_the_cause() {
    for (text, complaint) in [
        ("", "it is empty"),
        ("clerks\n", "line 1: there are no rows"),
        ("clerks,arival_rate\n1,2", "column 2: \"arival_rate\" looks like `arrival_rate`"),
        ("clerks,tills\n1,2", "column 2: no parameter is named `tills`"),
        ("clerks,clerks\n1,2", "heads two columns"),
        ("clerks\n1\ntwo", "line 3, column 1: `clerks` is \"two\""),
        ("clerks\n1.5", "line 2, column 1: `clerks` is \"1.5\""),
        ("clerks;arrival_rate\n1;1,250", "ambiguous; write it with no thousands mark"),
        ("clerks,arrival_rate\n1,2\n1,2,5", "line 3: this row has more cells"),
        ("name,clerks\na,", "line 2: `clerks` is empty, and has no single default"),
        ("name,clerks\na,1\na,2", "line 3: an earlier scenario is named `a` too"),
        ("name,clerks\na,1\nTotal,1", "would be read as data"),
        ("clerks\n1\n2\n1", "line 4: an earlier row has the same values"),
        ("name\na", "the parameter `clerks` has no value"),
    ] {
        let error = run(text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

fn listed() -> Place {
    let place = Place::new();
    fs::write(place.path("list.csv"), "name,draw\n=small,3\n<large>,5\n").unwrap();
    place
}

#[test]
fn names_appear_everywhere_and_rows_combine_with_sweeps() {
    let place = listed();
    assert_eq!(
        succeeds(&mut place.study("--scenarios list.csv --out a")),
        "statistic  name     scale  draw  mean ± 95%  replications  minus the first\n\
         size.mean  =small   1      3     3 ± 0       5\n\
         size.mean  =small   2      3     6 ± 0       5             3 ± 0\n\
         size.mean  <large>  1      5     5 ± 0       5             2 ± 0\n\
         size.mean  <large>  2      5     10 ± 0      5             7 ± 0\n"
    );
    let start = "name,scale,draw,label,fail_in,panic_in,statistic,mean,half_width,replications\n'=small,1,3,";
    assert!(place.read("a/summary.csv").starts_with(start));
    assert!(place.read("a/report.html").contains("&lt;large&gt;"));
}

#[test]
fn the_list_belongs_to_the_study_and_is_never_replaced() {
    let place = listed();
    fails(&mut place.study("--scenarios absent.csv"), "absent.csv: ");
    fails(&mut place.study("--scenarios list.csv --draw 4"), "`draw` has a column in list.csv");
    fails(&mut place.study("--scenarios list.csv --trace list.csv"), "it is an input file");
    let complaint = fails(&mut place.study("--scenarios list.csv --fail-in 1"), "(name==small, ");
    assert!(
        complaint.contains("--draw 3 ") && complaint.contains("--scenarios none"),
        "{complaint}"
    );
    succeeds(&mut place.study("--scenarios list.csv --out a"));
    fs::write(place.path("list.csv"), "name,draw\n<large>,3\n=small,5\n").unwrap();
    fails(
        &mut place.study("--scenarios list.csv --out a"),
        "it has `scenario \"=small\" draw=\"3\"`",
    );
}
