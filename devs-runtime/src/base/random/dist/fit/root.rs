//! Solving a likelihood equation, with Brent's method from the `argmin` crate.

use argmin::core::{CostFunction, Error, Executor};
use argmin::solver::brent::BrentRoot;
use libm::{exp, log};

struct OfLogarithm<F>(F);

impl<F: Fn(f64) -> f64> CostFunction for OfLogarithm<F> {
    type Param = f64;
    type Output = f64;

    fn cost(&self, logarithm: &f64) -> Result<f64, Error> {
        let value = self.0(exp(*logarithm));
        if value.is_nan() { Err(Error::msg("not a number")) } else { Ok(value) }
    }
}

/// The positive shape at which a monotonic `equation` is 0.
pub(super) fn shape(least: f64, most: f64, equation: impl Fn(f64) -> f64) -> Result<f64, String> {
    let solver = BrentRoot::new(log(least), log(most), 1e-13);
    let search =
        Executor::new(OfLogarithm(equation), solver).configure(|state| state.max_iters(500));
    let root = search.run().ok().and_then(|found| found.state.param);
    root.map(exp).ok_or_else(|| format!("its shape would not be from {least:?} to {most:?}"))
}
