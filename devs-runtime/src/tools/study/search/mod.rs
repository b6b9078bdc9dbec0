//! The search for the best scenario under constraints. `docs/decisions.md` describes the procedure.

mod answer;
mod goal;
mod judgement;
mod rounds;
mod wording;

pub(super) use answer::Answer;
pub(super) use goal::{Constraint, Goal, Objective};
pub(super) use rounds::search;
pub(super) use wording::Table;

use super::{Precision, Results, Scenario, Study};

impl Study<'_> {
    /// Searches the scenarios for the one in which a statistic, or a numeric parameter, is least.
    ///
    /// Hopeless scenarios are dropped early, and close ones get more replications. With 95%
    /// confidence, the [`best`](Results::best) meets every [constraint](Self::subject_to), and is
    /// within the [tolerance](Self::tolerance) of any scenario that meets them with their
    /// tolerances to spare.
    ///
    /// ```
    /// use devs_runtime::blocks::*;
    /// use devs_runtime::prelude::*;
    ///
    /// parameters! {
    ///     struct Staffing {
    ///         clerks: usize = "1,2,3,4",
    ///     }
    /// }
    ///
    /// coupled! {
    ///     struct Bank(staffing: Staffing) {
    ///         door: Arrivals = Arrivals::new(1.5),
    ///         desk: Server<u64> = Server::new(staffing.clerks, Dist::exponential_mean(1.0)),
    ///         exit: Sink<u64> = Sink::new(),
    ///     }
    ///     wires {
    ///         door.output -> desk.input;
    ///         desk.output -> exit.input;
    ///     }
    /// }
    ///
    /// // By Erlang's formula the mean wait is 1.29 with two clerks, and 0.16 with three.
    /// let study = Study::new(Bank::new).until(1000).minimise("clerks");
    /// let results = study.subject_to("desk.wait.mean <= 0.5").run()?;
    /// assert_eq!(results.best().unwrap().parameters_as::<Staffing>().clerks, 3);
    /// # Ok::<(), devs_runtime::study::StudyError>(())
    /// ```
    pub fn minimise(mut self, name: &str) -> Self {
        self.plan.goal.objective = Some(Objective { name: name.to_owned(), is_minimised: true });
        self
    }

    /// As [`minimise`](Self::minimise), for the scenario in which it is greatest.
    pub fn maximise(mut self, name: &str) -> Self {
        self.plan.goal.objective = Some(Objective { name: name.to_owned(), is_minimised: false });
        self
    }

    /// Adds a constraint to the search, such as `desk.wait.mean <= 5` or `served >= 0.8`, on the
    /// mean of a statistic or on a numeric parameter. An incomplete statistic meets none.
    ///
    /// With a pattern such as `ward[*].wait.mean`, each statistic that matches must meet it. With
    /// `in every period` at its end, each of the [`periods`](Self::periods) must.
    pub fn subject_to(mut self, constraint: &str) -> Self {
        match constraint.parse() {
            Ok(constraint) => self.plan.goal.constraints.push(constraint),
            Err(cause) => {
                let mistake = format!("invalid constraint `{constraint}`: {cause}");
                self.mistake.get_or_insert(super::StudyError::new(mistake));
            }
        }
        self
    }

    /// Sets the difference that does not matter, in the objective or in a constraint of that name.
    ///
    /// A percentage is of the constraint's limit, or of the leading scenario's objective. The
    /// default is 2%, and none for an objective that is worked out from the parameters alone.
    pub fn tolerance(mut self, name: &str, tolerance: Precision) -> Self {
        self.plan.goal.tolerances.insert(name.to_owned(), tolerance);
        self
    }
}

impl Results {
    /// The scenario that a [search](Study::minimise) chose, with fresh replications that had no part
    /// in the choice. There is none if no scenario was shown to meet the constraints.
    #[must_use]
    pub fn best(&self) -> Option<&Scenario> {
        Some(&self.answer.as_ref()?.best.as_ref()?.fresh)
    }

    /// The scenarios that a search could neither choose nor rule out within
    /// [`max_replications`](Study::max_replications). Any of them may be better than the best.
    pub fn undecided(&self) -> impl Iterator<Item = &Scenario> {
        let undecided = self.answer.iter().flat_map(|answer| &answer.undecided);
        undecided.map(|&index| &self.scenarios()[index])
    }
}
