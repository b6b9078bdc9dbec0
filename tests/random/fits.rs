//! Fits, against SciPy's.

use devs_runtime::Dist;

/// The family, its parameters, the AIC and the Kolmogorov–Smirnov distance.
type Expected = (String, Vec<f64>, f64, f64);

fn parameters(dist: &Dist) -> Vec<f64> {
    let text = dist.to_string();
    let list = text.split(['(', ')']).nth(1).unwrap();
    list.split(", ").map(|number| number.parse().unwrap()).collect()
}

#[test]
fn parameters_measures_and_ranking_agree_with_scipy() {
    let samples: Vec<(String, Vec<f64>, Vec<Expected>)> =
        serde_json::from_str(include_str!("../data/fits.json")).unwrap();
    assert_eq!(samples.len(), 12);
    for (sample, values, expected) in samples {
        let fits = match sample.starts_with("counts") {
            true => Dist::fit_counts(values.iter().map(|&count| count as u64)),
            false => Dist::fit(values),
        };
        let fits = fits.unwrap();
        assert_eq!(fits.ranked().len(), expected.len(), "{sample}: {fits}");
        for (fit, (family, theirs, aic, distance)) in fits.ranked().iter().zip(expected) {
            assert_eq!(fit.family(), family, "{sample}");
            let ours = parameters(&fit.dist()).into_iter().chain([fit.aic(), fit.distance()]);
            for (ours, theirs) in ours.zip(theirs.into_iter().chain([aic, distance])) {
                assert!((ours - theirs).abs() <= 1e-6 * theirs.abs(), "{sample}: {fit}: {theirs}");
            }
        }
    }
}

#[test]
fn families_that_do_not_suit_are_named_with_the_reason() {
    let fits = Dist::fit([0.0, 0.0, 1.0, 3.0]).unwrap();
    assert!(fits.to_string().contains("Not gamma: 2 observations are 0 or less."), "{fits}");
    let narrow = Dist::fit([1e9, 1e9 + 1.0, 1e9 + 3.0]).unwrap();
    assert!(narrow.to_string().contains("Not gamma: its shape would not be"), "{narrow}");
}

#[test]
fn counts_with_a_zero_give_a_geometric_that_starts_there() {
    let fits = Dist::fit_counts([0, 0, 0, 1, 2, 15]).unwrap();
    assert_eq!(fits.best().dist().to_string(), "geometric(0.25).shifted(-1.0)");
}

#[test]
fn what_cannot_be_fitted_is_refused() {
    for (values, cause) in [
        (&[][..], "there are no observations"),
        (&[2.0, 2.0], "every observation is 2: use `constant(2)`"),
        (&[1.0, f64::NAN], "observation 2 is NaN"),
        (&[f64::MIN, f64::MAX], "no family suits them"),
    ] {
        let error = Dist::fit(values.iter().copied()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
