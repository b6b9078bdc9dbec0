//! White's marginal standard error rule (MSER), which finds where a series has settled.

use crate::stats::Moments;

/// A departure this small, for the size of the values, does not count even if there is no noise.
const NEGLIGIBLE: f64 = 1e-3;

#[derive(Debug, PartialEq)]
pub(super) enum Settling {
    /// After so many points.
    After(usize),
    NotByHalfway,
}

/// Drops as many points, up to half, as leaves the mean of the rest with the least standard error.
pub(super) fn settling(series: &[Option<f64>]) -> Settling {
    let (places, values): (Vec<_>, Vec<_>) =
        series.iter().enumerate().filter_map(|(place, value)| Some((place, (*value)?))).unzip();
    let errors = (0..values.len()).take_while(|&first| places[first] <= series.len() / 2);
    let errors = Vec::from_iter(errors.map_while(|first| squared_error(&values[first..])));
    match (0..errors.len()).min_by(|&a, &b| errors[a].total_cmp(&errors[b])) {
        None | Some(0) => Settling::After(0),
        Some(best) if best + 1 == errors.len() => Settling::NotByHalfway,
        Some(best) => Settling::After(places[best]),
    }
}

fn squared_error(values: &[f64]) -> Option<f64> {
    let (moments, count) = (Moments::of(values), values.len() as f64);
    let (deviation, floor) = (moments.deviation()?, NEGLIGIBLE * moments.mean()?);
    Some((deviation * deviation * (count - 1.0) / count + floor * floor) / count)
}

#[cfg(test)]
mod tests {
    use super::Settling::{After, NotByHalfway};
    use super::settling;

    #[test]
    fn series_that_are_worked_out_by_hand() {
        let of = |value: fn(u32) -> Option<f64>| settling(&Vec::from_iter((0..20).map(value)));
        assert_eq!(of(|_| Some(0.1)), After(0));
        assert_eq!(of(|_| None), After(0));
        assert_eq!(of(|at| Some(if at < 3 { 9.0 } else { f64::from(at % 2) })), After(3));
        assert_eq!(of(|at| (at % 2 == 0).then_some(if at < 3 { 9.0 } else { 1.0 })), After(4));
        assert_eq!(of(|at| Some(at.into())), NotByHalfway);
        // It never quite arrives, but is within 1% from the third point on.
        assert_eq!(of(|at| Some(1.0 - 0.1f64.powi(at as i32))), After(3));
    }
}
