//! What a search is asked for.

use crate::base::wording::unknown;
use crate::study::Precision;
use crate::study::names::is_pattern;
use crate::study::plan::Plan;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

const DEFAULT_TOLERANCE: Precision = Precision::Percent(2.0);
const EVERY_PERIOD: &str = "in every period";

/// Without an objective there is no search.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::tools::study) struct Goal {
    pub objective: Option<Objective>,
    pub constraints: Vec<Constraint>,
    pub tolerances: BTreeMap<String, Precision>,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::tools::study) struct Objective {
    pub name: String,
    pub is_minimised: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::tools::study) struct Constraint {
    pub name: String,
    pub is_upper: bool,
    pub limit: f64,
    pub is_of_every_period: bool,
}

impl Goal {
    /// The statistics and parameters that it is about.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let objective = self.objective.iter().map(|objective| &objective.name);
        objective.chain(self.constraints.iter().map(|constraint| &constraint.name))
    }

    /// In the unit of `name`. A percentage is of `size`.
    pub fn tolerance(&self, name: &str, size: f64) -> f64 {
        self.tolerances.get(name).unwrap_or(&DEFAULT_TOLERANCE).of(size)
    }

    /// The flags that ask for it, each with its value.
    pub fn flags(&self) -> Vec<(&'static str, String)> {
        let objective = self.objective.iter().map(|Objective { name, is_minimised }| {
            (if *is_minimised { "minimise" } else { "maximise" }, name.clone())
        });
        let constraints = self.constraints.iter().map(|it| ("subject-to", it.to_string()));
        let tolerances = self.tolerances.iter();
        let tolerances = tolerances.map(|(name, size)| ("tolerance", format!("{name}={size}")));
        objective.chain(constraints).chain(tolerances).collect()
    }
}

impl Objective {
    /// The value with the sign that makes less better.
    pub fn as_cost(&self, value: f64) -> f64 {
        if self.is_minimised { value } else { -value }
    }
}

impl Constraint {
    /// How far the value is on the right side of the limit.
    pub fn margin(&self, value: f64) -> f64 {
        if self.is_upper { self.limit - value } else { value - self.limit }
    }
}

impl FromStr for Constraint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "expected a name, `<=` or `>=`, and a number, as in \
            'desk.wait.mean<=5', which a shell needs in quotes; `in every period` may follow";
        let by_period = text.trim_end().strip_suffix(EVERY_PERIOD);
        let text = by_period.unwrap_or(text);
        let at = text.rfind("<=").max(text.rfind(">=")).ok_or(FORM)?;
        let (name, limit) = (text[..at].trim(), text[at + 2..].trim().parse::<f64>());
        match limit {
            Ok(limit) if limit.is_finite() && !name.is_empty() => Ok(Self {
                name: name.to_owned(),
                is_upper: text[at..].starts_with('<'),
                limit,
                is_of_every_period: by_period.is_some(),
            }),
            _ => Err(FORM),
        }
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.name, if self.is_upper { "<=" } else { ">=" }, self.limit)?;
        if self.is_of_every_period { write!(f, " {EVERY_PERIOD}") } else { Ok(()) }
    }
}

impl Plan {
    pub(in crate::tools::study) fn is_search(&self) -> bool {
        self.goal.objective.is_some()
    }

    /// The names in the goal that are not those of parameters.
    pub(in crate::tools::study) fn goal_statistics(&self) -> impl Iterator<Item = &String> {
        self.goal.names().filter(|name| !self.names().any(|parameter| parameter == *name))
    }

    pub(in crate::tools::study) fn check_goal(&self) -> Result<(), String> {
        let Goal { objective, constraints, tolerances } = &self.goal;
        let Some(Objective { name, .. }) = objective else {
            let is_plain = constraints.is_empty() && tolerances.is_empty();
            let mistake = "a constraint or a tolerance needs something to `minimise` or `maximise`";
            return if is_plain { Ok(()) } else { Err(mistake.to_owned()) };
        };
        if is_pattern(name) {
            return Err(format!("the objective is one statistic, and `{name}` is a pattern"));
        }
        if self.most_replications() < 2 {
            return Err("a search needs `max-replications` to be at least 2".to_owned());
        }
        for (name, tolerance) in tolerances {
            if !self.goal.names().any(|known| known == name) {
                return Err(unknown("objective or constraint", name, self.goal.names()));
            } else if !(0.0..f64::INFINITY).contains(&tolerance.of(1.0)) {
                return Err(format!(
                    "the tolerance of `{name}` must be 0 or more, and is {tolerance}"
                ));
            }
        }
        for one in self.parameters.iter().filter(|it| self.goal.names().any(|name| name == it.name))
        {
            if let Some(value) = one.values.iter().find(|it| !it.parse().is_ok_and(f64::is_finite))
            {
                return Err(format!(
                    "a search needs `{}` to be a number, and it is `{value}`",
                    one.name
                ));
            }
        }
        match constraints.iter().find(|it| it.is_of_every_period && self.periods.is_none()) {
            Some(constraint) => Err(format!("`{constraint}` needs `periods` to be set")),
            None => Ok(()),
        }
    }
}
