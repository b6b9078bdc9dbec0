//! Times and distributions. Whatever is accepted must be usable, and must print as itself.
//! Whatever is refused must be refused for a cause that is true of it.

use crate::damage::damaged;
use devs_runtime::TimeError;
use devs_runtime::prelude::*;
use devs_runtime::rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use proptest::prelude::*;

const TIMES: &[&str] = &["0", "2.5", "-1e3", ".5E-8", "never", "9223372036.854775806", "-9e9"];

const DISTS: &[&str] = &[
    "2.5",
    "constant(1)",
    "uniform(1, 2)",
    "Exponential Mean(2)",
    "exponential_rate(2)",
    "normal(1, 2)",
    "lognormal(1, 2)",
    "triangular(1, 2, 3)",
    "gamma(0.5, 2)",
    "erlang(3, 2)",
    "weibull(1, 2)",
    "beta(1, 2)",
    "pareto(1, 2)",
    "poisson(30)",
    "binomial(100, 0.5)",
    "geometric(0.5)",
    "empirical([1, 2, 3])",
    "weighted([(1, 2), (3, 4)])",
];

/// Whether `error` quotes the piece of `text` that is at fault, or says which parameter is.
fn names_the_cause(error: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    let name = text.split('(').next().unwrap().split_whitespace().collect::<Vec<_>>().join("_");
    let name = if text.trim().parse::<f64>().is_ok() { "constant" } else { &name };
    if let Some(rest) = error.strip_prefix(&format!("Dist::{name}: ")) {
        return rest.contains(" must be ") && rest.contains(", but is ");
    }
    let Some((cause, advice)) = error.rsplit_once(": write ") else { return false };
    if let Some(written) = cause.strip_suffix("` is not a distribution") {
        let is_known = advice.contains(&format!(" {name}("));
        return text.trim().starts_with(&written[1..]) && !is_known;
    }
    let piece = |ending| cause.strip_prefix('`')?.strip_suffix(ending);
    let is_true = if let Some(piece) = piece("` is not a number") {
        text.contains(piece) && piece.parse::<f64>().is_err()
    } else if let Some(piece) = piece("` is not a pair") {
        text.contains(piece)
    } else if let Some((_, found)) = cause.split_once(", but found `") {
        found.strip_suffix('`').is_some_and(|piece| text.contains(piece))
    } else if let Some(number) = cause.strip_suffix(" is not a count") {
        number.parse::<u32>().is_err()
    } else {
        let given = cause.strip_prefix("wrong number of parameters (");
        given.is_some_and(|given| given != format!("{})", advice.split(',').count()))
    };
    let is_about_a_change = text.contains(").") && advice.starts_with('.');
    is_true && (is_about_a_change || advice.starts_with(&format!("{name}(")))
}

#[test]
fn the_undamaged_texts_are_accepted() {
    for text in TIMES {
        assert_eq!(text.parse::<Time>().err(), None, "{text}");
    }
    for text in DISTS {
        assert_eq!(text.parse::<Dist>().err(), None, "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded::cases(2000))]

    /// The standard library's reading of the text, as a float, is the judge.
    #[test]
    fn times(text in damaged(TIMES)) {
        let has_digits = text.contains(|character: char| character.is_ascii_digit());
        let number = text.trim().parse::<f64>().ok().filter(|_| has_digits);
        let is_never = ["never", "inf", "infinity"].contains(&text.trim().to_lowercase().as_str());
        let result = text.parse::<Time>();
        let is_right = match (&result, number) {
            (_, None) if is_never => result == Ok(Time::NEVER),
            (_, None) => result == Err(TimeError::Malformed),
            (Ok(time), Some(number)) => {
                number.is_finite() && (time.as_f64() - number).abs() <= 1e-9 + 1e-15 * number.abs()
            }
            (Err(TimeError::Malformed), Some(_)) => false,
            (Err(TimeError::OutOfRange(_)), Some(number)) => number.abs() > 9.223e9,
            // Only a time of a few ticks can suffer from rounding.
            (Err(_), Some(number)) => number != 0.0 && number.abs() < 2e-5,
        };
        prop_assert!(is_right, "{result:?}");
        if let Ok(time) = result {
            prop_assert_eq!(time.to_string().parse::<Time>()?, time);
        }
    }

    #[test]
    fn distributions(text in damaged(DISTS)) {
        match text.parse::<Dist>() {
            Ok(dist) => {
                prop_assert_eq!(dist.to_string().parse::<Dist>()?.to_string(), dist.to_string());
                prop_assert!(!dist.sample(&mut Xoshiro256PlusPlus::seed_from_u64(1)).is_nan());
                prop_assert!(dist.quantile(0.1) <= dist.quantile(0.9));
            }
            Err(error) => prop_assert!(names_the_cause(&error.to_string(), &text), "{error}"),
        }
    }
}
