//! The example `schedulers` against queueing theory.

#[allow(dead_code, reason = "its `main`")]
#[path = "../../examples/schedulers.rs"]
mod example;

const RESPONSE: &str = "exit.response.mean";

/// Phipps' formula for M/M/1 with work of mean 1: a job of size x waits load / (1 - load(x))²,
/// where load(x) is that of the smaller jobs.
fn shortest_first_response(load: f64) -> f64 {
    let wait = |x: f64| load / (1.0 - load * (1.0 - (1.0 + x) * (-x).exp())).powi(2);
    let sizes = (0..40_000).map(|step| (f64::from(step) + 0.5) / 1000.0);
    1.0 + sizes.map(|x| wait(x) * (-x).exp() / 1000.0).sum::<f64>()
}

#[test]
fn the_policies_meet_their_closed_forms_and_are_paired() {
    assert!((shortest_first_response(0.8) - 2.88).abs() < 0.005);
    let results = example::study().until(21_000).replications(8).run().unwrap();
    let [fifo, sjf, sharing] = results.scenarios() else { panic!("there are three policies") };
    for (policy, right) in [(fifo, 5.0), (sjf, shortest_first_response(0.8)), (sharing, 5.0)] {
        let estimate = policy.estimate(RESPONSE);
        let (mean, margin) = (estimate.mean().unwrap(), estimate.half_width_at(0.99).unwrap());
        assert!((mean - right).abs() < margin && margin < 0.1 * right, "{mean} ± {margin}");
        assert_eq!(policy.values("source.arrived.count"), fifo.values("source.arrived.count"));
    }
    // Unpaired, the difference would have a wider interval than either mean.
    let paired = sharing.minus(fifo, RESPONSE).half_width().unwrap();
    assert!(paired < fifo.estimate(RESPONSE).half_width().unwrap() / 2.0);
}
