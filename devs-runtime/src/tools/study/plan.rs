//! Everything that decides a study's results, apart from the model.

use super::list::{List, NAME, Row};
use super::ratio::Ratios;
use super::search::Goal;
use super::warm_up::WarmUp;
use super::{Declaration, Parameters, Precision, StudyError, sheets};
use crate::Time;
use crate::base::wording::unknown;
use std::collections::{BTreeMap, BTreeSet};

/// Keeps a mistyped number from filling the memory before anything has run.
const MOST_JOBS: u64 = 100_000_000;

pub(super) struct Plan {
    pub about: &'static str,
    pub parameters: Vec<Declaration>,
    pub list: Option<List>,
    pub goal: Goal,
    pub until: Time,
    pub warm_up: WarmUp,
    pub seed: u64,
    pub replications: u64,
    pub max_replications: u64,
    pub precisions: BTreeMap<String, Precision>,
    pub max_steps_per_instant: Option<u64>,
    pub ratios: Ratios,
    pub periods: Option<Time>,
    pub cycle: Option<Time>,
    pub max_members: Option<usize>,
}

/// One replication of one scenario. Jobs run in this order, so every scenario is tried early.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Job {
    pub replication: u64,
    pub scenario: usize,
}

impl Job {
    /// As in `1-4`, for replication 4 of scenario 1.
    pub fn file_stem(self) -> String {
        format!("{}-{}", self.scenario, self.replication)
    }

    pub fn from_file_stem(stem: &str) -> Option<Self> {
        let (scenario, replication) = stem.split_once('-')?;
        Some(Self { scenario: scenario.parse().ok()?, replication: replication.parse().ok()? })
    }
}

impl Plan {
    pub fn new<P: Parameters>() -> Self {
        Self {
            about: P::__ABOUT,
            parameters: P::__declarations(),
            list: None,
            goal: Goal::default(),
            until: Time::NEVER,
            warm_up: WarmUp::Given(Time::ZERO),
            seed: 0,
            replications: 10,
            max_replications: 1000,
            precisions: BTreeMap::new(),
            max_steps_per_instant: None,
            ratios: Ratios::new(),
            periods: None,
            cycle: None,
            max_members: None,
        }
    }

    pub fn sweep(&mut self, name: &str, values: Vec<String>) -> Result<(), StudyError> {
        let Some(number) = self.names().position(|known| known == name) else {
            return Err(StudyError::new(unknown("parameter", name, self.names())));
        };
        self.check_unlisted(number)?;
        self.parameters[number].values = values;
        Ok(())
    }

    pub fn check(&self) -> Result<(), StudyError> {
        self.list.as_ref().and_then(|list| list.mistake.clone()).map_or(Ok(()), Err)?;
        self.parameters.iter().try_for_each(check_parameter).map_err(StudyError::new)?;
        self.check_goal().map_err(StudyError::new)?;
        let (until, warm_up) = (self.until, self.warm_up.given().unwrap_or_default());
        let mut counts = self.choices().map(|count| count as u64);
        let jobs = counts.try_fold(self.most_replications(), u64::checked_mul);
        let invalid = self.precisions.iter().find(|(_, precision)| !precision.is_valid());
        let mistake = if self.replications == 0 {
            "a study needs at least one replication".to_owned()
        } else if jobs.is_none_or(|jobs| jobs > MOST_JOBS) {
            format!("a study can have at most {MOST_JOBS} replications over all its scenarios")
        } else if warm_up < Time::ZERO || until < Time::ZERO {
            format!("the time {} is negative", warm_up.min(until))
        } else if warm_up > Time::ZERO && warm_up >= until {
            format!("the warm-up, {warm_up}, must end before the run does, at {until}")
        } else if let Some((statistic, precision)) = invalid {
            format!("the precision of `{statistic}` must be positive, and is {precision}")
        } else {
            return Ok(());
        };
        Err(StudyError::new(mistake))
    }

    pub fn most_replications(&self) -> u64 {
        match self.precisions.is_empty() && !self.is_search() {
            true => self.replications,
            false => self.max_replications.max(self.replications),
        }
    }

    /// The number of replications in the round after one of this many, if there may be another.
    /// The sizes are fixed, so that where the rounds stop depends on the results alone.
    pub fn after(&self, replications: u64) -> Option<u64> {
        let most = self.most_replications();
        (replications < most).then(|| (replications + replications.div_ceil(2)).min(most))
    }

    /// Whether the study could come to this job. A search numbers its winner's fresh replications
    /// after all the others.
    pub fn may_run(&self, job: Job) -> bool {
        let sets = 1 + u64::from(self.is_search());
        job.scenario < self.scenarios() && job.replication < sets * self.most_replications()
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.parameters.iter().map(|parameter| parameter.name)
    }

    pub fn has_parameter_with_flag(&self, flag: &str) -> bool {
        self.parameters.iter().any(|parameter| parameter.flag() == flag)
    }

    pub fn scenarios(&self) -> usize {
        self.choices().product()
    }

    /// The number of the list's rows, and then of the values of each parameter that it lacks.
    fn choices(&self) -> impl Iterator<Item = usize> {
        let parameters = self.parameters.iter().enumerate();
        let unlisted = parameters.filter(|&(number, _)| !self.is_listed(number));
        let rows = self.list.iter().map(|list| list.rows.len());
        rows.chain(unlisted.map(|(_, parameter)| parameter.values.len()))
    }

    fn row(&self, scenario: usize) -> Option<&Row> {
        let rows = &self.list.as_ref()?.rows;
        Some(&rows[scenario / (self.scenarios() / rows.len())])
    }

    /// The scenario's name, if its list has a column of them.
    pub fn name(&self, scenario: usize) -> Option<&str> {
        self.row(scenario)?.name.as_deref()
    }

    /// Each parameter's value in a scenario. The list's rows change slowest, and the last parameter
    /// fastest.
    pub fn values(&self, scenario: usize) -> Vec<&str> {
        let row = self.row(scenario);
        let mut stride = self.scenarios() / self.list.as_ref().map_or(1, |list| list.rows.len());
        let values =
            self.parameters.iter().enumerate().map(|(number, Declaration { values, .. })| {
                let listed = row.and_then(|row| row.places.get(&number).copied());
                let place = listed.unwrap_or_else(|| {
                    stride /= values.len();
                    scenario / stride % values.len()
                });
                values[place].as_str()
            });
        values.collect()
    }

    /// What tells a scenario from the others: its name, and the parameters that have several values.
    pub fn swept(&self, scenario: usize) -> impl Iterator<Item = (&'static str, &str)> {
        let parameters = self.parameters.iter().zip(self.values(scenario));
        let swept = parameters.filter(|(parameter, _)| parameter.values.len() > 1);
        let name = self.name(scenario).map(|name| (NAME, name));
        name.into_iter().chain(swept.map(|(parameter, value)| (parameter.name, value)))
    }

    /// The first `replications` of every scenario.
    pub fn jobs(&self, replications: u64) -> impl Iterator<Item = Job> + use<> {
        let scenarios = self.scenarios();
        (0..replications).flat_map(move |replication| {
            (0..scenarios).map(move |scenario| Job { replication, scenario })
        })
    }

    /// As in `replication 3 (doctors=2, seed 0)`.
    pub fn describe(&self, job: Job) -> String {
        let name = self.name(job.scenario).map(|name| (NAME, name));
        let settings = name.into_iter().chain(self.names().zip(self.values(job.scenario)));
        let settings: String = settings.map(|(name, value)| format!("{name}={value}, ")).collect();
        format!("replication {} ({settings}seed {})", job.replication, self.seed)
    }
}

fn check_parameter(Declaration { name, values, check, .. }: &Declaration) -> Result<(), String> {
    if sheets::is_column(name) {
        return Err(format!("the results have a column `{name}`; rename that parameter"));
    }
    if values.is_empty() {
        return Err(format!("the parameter `{name}` has no value"));
    }
    let mut seen = BTreeSet::new();
    values.iter().try_for_each(|value| {
        check(value).map_err(|cause| format!("invalid value `{value}` for `{name}`: {cause}"))?;
        match seen.insert(value) {
            true => Ok(()),
            false => Err(format!("the value `{value}` is given twice for `{name}`")),
        }
    })
}
