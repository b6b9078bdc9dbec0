//! Quantities that are worked out from each replication's report.

use super::plan::Plan;
use super::{Parameters, Study, StudyError};
use crate::stats::Report;

/// Takes the scenario's values as text.
pub(super) type Formula<'a> = dyn Fn(&[&str], &Report) -> Result<Option<f64>, String> + Sync + 'a;

impl<'a> Study<'a> {
    /// Adds a statistic that `formula` works out for each replication, such as a total cost. It
    /// has an interval and paired differences like any other, and can be given a precision.
    ///
    /// The formula takes the study's parameters, or `()` if it needs none, and gives `None` for a
    /// missing value. The name is a letter, then letters, digits and underscores. A class that
    /// did not occur has a count of 0, but one that occurs nowhere in the study is a misspelling.
    ///
    /// With the model of [`Study`]:
    ///
    /// ```
    /// # use devs_runtime::blocks::*;
    /// # use devs_runtime::prelude::*;
    /// # parameters! {
    /// #     struct Plan {
    /// #         period: u32 = "2,5",
    /// #     }
    /// # }
    /// # coupled! {
    /// #     struct Line(plan: Plan) {
    /// #         press: ConstantGenerator<()> = ConstantGenerator::new((), plan.period),
    /// #         store: Sink<()> = Sink::new(),
    /// #     }
    /// #     wires {
    /// #         press.output -> store.input;
    /// #     }
    /// # }
    /// let study = Study::new(Line::new).until(100).derive("profit", |plan: Plan, report| {
    ///     Some(3.0 * report.get("store.arrived.count")? - 200.0 / f64::from(plan.period))
    /// });
    /// assert_eq!(study.run()?.scenarios()[0].estimate("profit").mean(), Some(3.0 * 50.0 - 100.0));
    /// # Ok::<(), devs_runtime::study::StudyError>(())
    /// ```
    pub fn derive<P: Parameters>(
        mut self,
        name: &str,
        formula: impl Fn(P, &Report) -> Option<f64> + Sync + 'a,
    ) -> Self {
        let formula: Box<Formula<'a>> =
            Box::new(move |values, report| Ok(formula(P::__parse(values)?, report)));
        let is_repeated = self.derived.insert(name.to_owned(), formula).is_some();
        let fault = fault::<P>(name, &self.plan).or(is_repeated.then_some("it is derived twice"));
        let mistake =
            fault.map(|fault| StudyError::new(format!("cannot derive `{name}`: {fault}")));
        self.mistake = self.mistake.or(mistake);
        self
    }
}

pub(super) fn fault<P: Parameters>(name: &str, plan: &Plan) -> Option<&'static str> {
    let is_word = name.starts_with(char::is_alphabetic)
        && name.chars().all(|character| character.is_alphanumeric() || character == '_');
    let taken = P::__declarations();
    if !is_word {
        Some("a name is a letter, then letters, digits and underscores")
    } else if !taken.is_empty() && !taken.iter().map(|parameter| parameter.name).eq(plan.names()) {
        Some("its formula must take the study's own parameters, or `()`")
    } else {
        None
    }
}
