//! The seven generators: each port, option and bad value.

/// A recording simulation of a generator, fed `port: value => time` in the order given.
macro_rules! fed {
    ($generator:expr $(, $port:ident: $value:expr => $time:expr)* $(,)?) => {{
        #[allow(unused_mut, reason = "there may be nothing to feed")]
        let mut sim = Simulation::new($generator).record_outputs();
        $(sim.feed($time, |input| input.$port.push($value)).unwrap();)*
        sim
    }};
}

/// Each `(time, value)` sent up to the limit.
macro_rules! outputs {
    ($limit:expr, $sim:expr) => {{
        let mut sim = $sim;
        sim.run_until($limit).unwrap();
        sim.outputs(|out| &out.output)
    }};
}

/// What a generator, fed as in `fed!`, sends up to the limit, as `time:value time:value`.
macro_rules! sent {
    ($limit:expr, $($generator_and_feeds:tt)*) => {
        crate::support::timeline(outputs!($limit, fed!($($generator_and_feeds)*)))
    };
}

macro_rules! assert_trace {
    ($limit:expr, $($generator_and_feeds:tt)*) => {{
        let mut sim = fed!($($generator_and_feeds)*).observe(Trace::new());
        sim.run_until($limit).unwrap();
        insta::assert_snapshot!(sim.observer().to_string());
    }};
}

mod bulk;
mod periodic;
mod random_delay;
mod reading;
mod streams;
mod table;

use crate::support::assert_error;
use devs_runtime::prelude::*;

const BAD_TIMES: [(f64, &str); 3] = [(-1.0, "negative"), (-1e-12, "negative"), (f64::NAN, "NaN")];

fn t(time: impl IntoTime) -> Time {
    Time::new(time)
}

/// The generator must fail before its first event, under its path.
#[track_caller]
fn assert_refused(generator: impl Model, cause: &str) {
    coupled! {
        struct Host<M: Model>(model: M) {
            source: M = model,
        }
        wires {}
    }
    assert_error(Simulation::new(Host::new(generator)).run_before(0), "source", 0, cause);
}

#[test]
fn the_generators_that_count_say_how_many_they_have_sent() {
    macro_rules! assert_count {
        ($count:expr, $($generator_and_feeds:tt)*) => {{
            let mut sim = fed!($($generator_and_feeds)*);
            sim.run_until(5).unwrap();
            assert_eq!(sim.model().sent(), $count);
        }};
    }
    assert_count!(3, FunctionGenerator::counter(2));
    assert_count!(2, RandomDelayGenerator::new(Dist::constant(3.0)).base(100));
    assert_count!(4, BulkGenerator::new(1), input: 9 => 2);
}
