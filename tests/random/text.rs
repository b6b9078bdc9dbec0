//! Printing and parsing.

use devs_runtime::Dist;

#[test]
fn prints_and_parses_like_its_constructor() {
    macro_rules! assert_prints_as_written {
        ($($name:ident $arguments:tt),* $(,)?) => {$(
            let dist = Dist::$name $arguments;
            let call = concat!(stringify!($name), stringify!($arguments));
            assert_eq!(format!("{dist} {dist:#?}"), format!("{call} {call}"));
            assert_eq!(call.parse::<Dist>().unwrap().to_string(), call);
        )*};
    }
    assert_prints_as_written! {
        constant(1e300), uniform(0.0, 1.5), exponential_mean(0.8), exponential_rate(49.0),
        normal(-1.0, 2.0), lognormal(1.0, 2.0), triangular(1.0, 2.0, 4.0), gamma(1.0, 2.0),
        erlang(3, 49.0), weibull(1.0, 2.0), beta(1.0, 2.0), pareto(1.0, 2.0), poisson(4.0),
        binomial(20, 0.9), geometric(0.2), empirical([1.0, 2.0]), weighted([(1.0, 3.0)]),
        lognormal_mean(4.0, 3.0),
    }
    assert_eq!(Dist::empirical([1.0; 7]).to_string(), "empirical(7 values)");
    assert_eq!(Dist::inverse_cdf(|u| u).to_string(), "inverse_cdf(..)");
}

#[test]
fn parsing_tolerates_case_and_spaces() {
    for (text, expected) in [
        (" 2.5 ", "constant(2.5)"),
        ("Uniform ( 1 ,2 )", "uniform(1.0, 2.0)"),
        ("EXPONENTIAL MEAN(8E-1)", "exponential_mean(0.8)"),
        ("binomial(1e3, .5)", "binomial(1000, 0.5)"),
        ("weighted( [ (2,1) , ( 1, 3 ), ] )", "weighted([(1.0, 3.0), (2.0, 1.0)])"),
        ("Gamma(2,3) . Shifted (.5).scaled(2)", "gamma(2.0, 3.0).shifted(0.5).scaled(2.0)"),
        ("weighted([(1,1)]).truncated(-inf, 2)", "weighted([(1.0, 1.0)]).truncated(-inf, 2.0)"),
        ("empirical([1,2,3,4,5,6,7])", "empirical(7 values)"),
    ] {
        assert_eq!(text.parse::<Dist>().unwrap().to_string(), expected);
    }
}

#[test]
fn bad_text_is_explained() {
    for (text, expected) in [
        ("", "is not a distribution: write a number, or constant(value), "),
        ("exponential(2)", "exponential_mean(mean), exponential_rate(rate)"),
        ("inverse_cdf(..)", "`inverse_cdf` is not a distribution"),
        ("nan", "value must be finite"),
        ("uniform", "expected `(...)`"),
        ("uniform(1, 2", "but found `(1, 2`: write uniform(low, high)"),
        ("uniform(1 000, 2000)", "`1 000` is not a number"),
        ("uniform(2, 1)", "high must be finite and at least 2.0, but is 1.0"),
        ("poisson(0,8)", "wrong number of parameters (2): write poisson(mean)"),
        ("erlang(2.5, 1)", "2.5 is not a count"),
        ("binomial(-1, 1)", "-1.0 is not a count"),
        ("empirical(7 values)", "write empirical([value, ...])"),
        ("poisson(1).shift(2)", "`.shift(2)` cannot follow a distribution: write .shifted(offset)"),
        ("poisson(1).scaled(0)", "factor must be positive"),
        ("poisson(1).shifted(inf)", "offset must be finite"),
        ("poisson(1).truncated(2, 1)", "high must be at least 2.0, but is 1.0"),
        ("poisson(1).truncated(nan, 1)", "low must be a number"),
        ("poisson(1).truncated(1.2, 1.8)", "the probability from low to high must be"),
        ("lognormal_mean(0, 1)", "mean must be positive"),
        (&format!("poisson(1){}", ".scaled(1)".repeat(100_000)), "the number of changes must be"),
        ("empirical([])", "must be at least 1"),
        ("weighted([(1, 2, 3)])", "`(1, 2, 3)` is not a pair"),
    ] {
        let message = text.parse::<Dist>().unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}
