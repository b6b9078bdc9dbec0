//! A model whose tally and parameters were once saved less fully than they are now.
//!
//! `fixtures/format-1-gauge.ron` was saved from it then, at time 2,999, so it must stay as it is.

use devs_runtime::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Debug)]
pub struct Spec {
    #[allow(dead_code, reason = "it is only compared")]
    errors: Dist,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum Mode {
    Counting { readings: u32 },
}

#[atomic]
pub struct Gauge {
    spec: Spec,
    correct: Option<fn(f64) -> f64>,
    #[state(init = Mode::Counting { readings: 0 })]
    pub mode: Mode,
    #[stat]
    pub level: Tally,
}

/// Goes through 995.00, 995.01 and so on to 1004.99, in a mixed order.
fn reading(number: u32) -> f64 {
    995.0 + f64::from(number * 377 % 1000) / 100.0
}

pub fn gauge(last_error: f64) -> Gauge {
    Gauge::new(Spec { errors: Dist::empirical([1.0, 2.0, 3.0, 4.0, 5.0, 6.0, last_error]) }, None)
}

impl Atomic for Gauge {
    fn start(&mut self, cx: &mut Cx) {
        self.internal(cx);
    }

    fn internal(&mut self, cx: &mut Cx) {
        let Mode::Counting { readings } = &mut self.mode;
        self.level.record(reading(*readings));
        *readings += 1;
        cx.hold(1);
    }
}
