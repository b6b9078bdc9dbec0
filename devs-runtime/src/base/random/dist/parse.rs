//! Reads a distribution from the text that it prints as.

use super::validate::BadParameter;
use super::{Dist, Family};
use crate::base::wording::debug_as_display;
use std::fmt;
use std::str::FromStr;

/// Every call that can be read, as the error lists them.
const CALLS: [&str; 18] = [
    "constant(value)",
    "uniform(low, high)",
    "exponential_mean(mean)",
    "exponential_rate(rate)",
    "normal(mean, std_dev)",
    "lognormal(mean_of_log, std_dev_of_log)",
    "lognormal_mean(mean, std_dev)",
    "triangular(min, mode, max)",
    "gamma(shape, scale)",
    "erlang(stages, rate_per_stage)",
    "weibull(shape, scale)",
    "beta(alpha, beta)",
    "pareto(shape, minimum)",
    "poisson(mean)",
    "binomial(trials, success_probability)",
    "geometric(success_probability)",
    "empirical([value, ...])",
    "weighted([(value, weight), ...])",
];

/// What may follow a call.
const CHANGES: &str = ".shifted(offset), .scaled(factor) or .truncated(low, high)";

/// Why text is not a [`Dist`]. It prints the cause, and what to write instead.
///
/// ```
/// use devs_runtime::Dist;
///
/// assert_eq!("uniform(1, 2)".parse::<Dist>()?.quantile(0.5), 1.5);
/// let error = "uniform(1)".parse::<Dist>().unwrap_err();
/// assert_eq!(error.to_string(), "wrong number of parameters (1): write uniform(low, high)");
/// # Ok::<(), devs_runtime::ParseDistError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct ParseDistError(String);

impl fmt::Display for ParseDistError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

debug_as_display!(ParseDistError);

impl std::error::Error for ParseDistError {}

/// Reads a call such as `uniform(1, 2)` or `gamma(2, 3).shifted(1)`, in any case and spacing. A bare
/// number is a constant.
impl FromStr for Dist {
    type Err = ParseDistError;

    fn from_str(text: &str) -> Result<Self, ParseDistError> {
        let lowercase = text.trim().to_lowercase();
        let checked = match lowercase.parse() {
            Ok(value) => Family::constant(value),
            Err(_) => chain(&lowercase).map_err(ParseDistError)?,
        };
        checked.map(Self).map_err(|bad| ParseDistError(bad.to_string()))
    }
}

/// The outer error is in the text, and the inner one in a parameter's value.
fn chain(text: &str) -> Result<Result<Family, BadParameter>, String> {
    let mut after_call = false;
    let mut links = text.split(|character: char| {
        let is_link = after_call && character == '.';
        after_call = character == ')' || after_call && character.is_whitespace();
        is_link
    });
    let first = call(links.next().unwrap_or_default())?;
    links.try_fold(first, |base, link| match base {
        Ok(base) => change(base, link).map_err(|cause| format!("{cause}: write {CHANGES}")),
        Err(bad) => Ok(Err(bad)),
    })
}

fn change(base: Family, text: &str) -> Result<Result<Family, BadParameter>, String> {
    let (name, arguments) = text.split_at(text.find('(').unwrap_or(text.len()));
    Ok(match (name.trim(), &numbers(enclosed(arguments, '(', ')')?)?[..]) {
        ("shifted", &[offset]) => base.shifted(offset),
        ("scaled", &[factor]) => base.scaled(factor),
        ("truncated", &[low, high]) => base.truncated(low, high),
        _ => return Err(format!("`.{}` cannot follow a distribution", text.trim())),
    })
}

fn call(text: &str) -> Result<Result<Family, BadParameter>, String> {
    let (written, arguments) = text.split_at(text.find('(').unwrap_or(text.len()));
    let name = written.split_whitespace().collect::<Vec<_>>().join("_");
    let Some(usage) = CALLS.iter().find(|call| call.split('(').next() == Some(&name)) else {
        let (written, choices) = (written.trim(), CALLS.join(", "));
        return Err(format!("`{written}` is not a distribution: write a number, or {choices}"));
    };
    enclosed(arguments, '(', ')')
        .and_then(|arguments| family(&name, arguments))
        .map_err(|cause| format!("{cause}: write {usage}"))
}

fn family(name: &str, arguments: &str) -> Result<Result<Family, BadParameter>, String> {
    Ok(match name {
        "empirical" => Family::empirical(numbers(enclosed(arguments, '[', ']')?)?),
        "weighted" => {
            let pairs = items(enclosed(arguments, '[', ']')?).map(pair);
            Family::weighted(pairs.collect::<Result<_, _>>()?)
        }
        _ => match (name, &numbers(arguments)?[..]) {
            ("constant", &[value]) => Family::constant(value),
            ("uniform", &[low, high]) => Family::uniform(low, high),
            ("exponential_mean", &[mean]) => Family::exponential_mean(mean),
            ("exponential_rate", &[rate]) => Family::exponential_rate(rate),
            ("normal", &[mean, std_dev]) => Family::normal(mean, std_dev),
            ("lognormal", &[mean, std_dev]) => Family::lognormal(mean, std_dev),
            ("lognormal_mean", &[mean, std_dev]) => Family::lognormal_mean(mean, std_dev),
            ("triangular", &[min, mode, max]) => Family::triangular(min, mode, max),
            ("gamma", &[shape, scale]) => Family::gamma(shape, scale),
            ("erlang", &[stages, rate]) => Family::erlang(count(stages)?, rate),
            ("weibull", &[shape, scale]) => Family::weibull(shape, scale),
            ("beta", &[alpha, beta]) => Family::beta(alpha, beta),
            ("pareto", &[shape, minimum]) => Family::pareto(shape, minimum),
            ("poisson", &[mean]) => Family::poisson(mean),
            ("binomial", &[trials, probability]) => Family::binomial(count(trials)?, probability),
            ("geometric", &[probability]) => Family::geometric(probability),
            (_, given) => return Err(format!("wrong number of parameters ({})", given.len())),
        },
    })
}

fn enclosed(text: &str, open: char, close: char) -> Result<&str, String> {
    let text = text.trim();
    let inside = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
    inside.ok_or_else(|| format!("expected `{open}...{close}`, but found `{text}`"))
}

/// Splits at the commas outside parentheses.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut in_pair = false;
    list.trim().split_terminator(move |character| {
        in_pair = character == '(' || in_pair && character != ')';
        character == ',' && !in_pair
    })
}

fn numbers(list: &str) -> Result<Vec<f64>, String> {
    let number = |item: &str| item.parse().map_err(|_| format!("`{item}` is not a number"));
    items(list).map(str::trim).map(number).collect()
}

fn pair(text: &str) -> Result<(f64, f64), String> {
    match numbers(enclosed(text, '(', ')')?)?[..] {
        [value, weight] => Ok((value, weight)),
        _ => Err(format!("`{}` is not a pair", text.trim())),
    }
}

fn count(number: f64) -> Result<u64, String> {
    let count = number as u64;
    (count as f64 == number).then_some(count).ok_or_else(|| format!("{number:?} is not a count"))
}
