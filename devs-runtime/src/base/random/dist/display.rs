//! Prints a distribution like the call that made it.

use super::changed::{Change, Window};
use super::{Dist, Family};
use std::fmt::{self, Debug, Display, Formatter};

/// A longer table prints only its length, to keep lines of a trace short.
const LONGEST_PRINTED_TABLE: usize = 6;

impl Display for Dist {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // Not `pad`: a precision meant for the floats of an enclosing struct would cut this short.
        f.write_str(&self.0.call(LONGEST_PRINTED_TABLE))
    }
}

/// As `Display`. `{:-?}` prints all of a long table, also within a type that derives `Debug`.
impl Debug for Dist {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.call(if f.sign_minus() { usize::MAX } else { LONGEST_PRINTED_TABLE }))
    }
}

impl Family {
    fn call(&self, longest_table: usize) -> String {
        match self {
            Self::Constant(value) => format!("constant({value:?})"),
            Self::Uniform { low, high } => format!("uniform({low:?}, {high:?})"),
            Self::Exponential { mean, rate } => match rate {
                Some(rate) => format!("exponential_rate({rate:?})"),
                None => format!("exponential_mean({mean:?})"),
            },
            Self::Normal { mean, std_dev } => format!("normal({mean:?}, {std_dev:?})"),
            Self::Lognormal { mean_of_log, std_dev_of_log } => {
                format!("lognormal({mean_of_log:?}, {std_dev_of_log:?})")
            }
            Self::Triangular { min, mode, max } => {
                format!("triangular({min:?}, {mode:?}, {max:?})")
            }
            Self::Gamma { shape, scale } => format!("gamma({shape:?}, {scale:?})"),
            Self::Erlang { stages, rate_per_stage } => {
                format!("erlang({stages}, {rate_per_stage:?})")
            }
            Self::Weibull { shape, scale } => format!("weibull({shape:?}, {scale:?})"),
            Self::Beta { alpha, beta } => format!("beta({alpha:?}, {beta:?})"),
            Self::Pareto { shape, minimum } => format!("pareto({shape:?}, {minimum:?})"),
            Self::Poisson(poisson) => format!("poisson({:?})", poisson.mean),
            Self::Binomial(binomial) => {
                format!("binomial({}, {:?})", binomial.trials, binomial.success_probability)
            }
            Self::Geometric { success_probability, .. } => {
                format!("geometric({success_probability:?})")
            }
            Self::Empirical(table) => {
                format!("empirical({})", list(table.observations.iter(), longest_table))
            }
            Self::Weighted(table) => {
                let pairs = table.rows.iter().map(|row| (row.value, row.weight));
                format!("weighted({})", list(pairs, longest_table))
            }
            Self::InverseCdf(_) => "inverse_cdf(..)".to_owned(),
            Self::Changed(changed) => {
                let base = changed.base.0.call(longest_table);
                match changed.change {
                    Change::Shifted(offset) => format!("{base}.shifted({offset:?})"),
                    Change::Scaled(factor) => format!("{base}.scaled({factor:?})"),
                    Change::Truncated(Window { low, high, .. }) => {
                        format!("{base}.truncated({low:?}, {high:?})")
                    }
                    Change::GivenByMean { mean, std_dev } => {
                        format!("lognormal_mean({mean:?}, {std_dev:?})")
                    }
                }
            }
        }
    }
}

fn list(items: impl ExactSizeIterator<Item: Debug>, longest: usize) -> String {
    match items.len() {
        length if length <= longest => format!("{:?}", items.collect::<Vec<_>>()),
        length => format!("{length} values"),
    }
}

/// As the call that made it. One from `inverse_cdf` cannot be read back.
#[cfg(feature = "serde")]
impl serde::Serialize for Dist {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.call(usize::MAX))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Dist {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
