//! Everything that decides a study's results, apart from the model.

use super::ratio::Ratios;
use super::{Declaration, Parameters, Precision, StudyError, sheets};
use crate::Time;
use crate::base::wording::unknown;
use std::collections::{BTreeMap, BTreeSet};

/// Keeps a mistyped number from filling the memory before anything has run.
const MOST_JOBS: u64 = 100_000_000;

pub(super) struct Plan {
    pub about: &'static str,
    pub parameters: Vec<Declaration>,
    pub until: Time,
    pub warm_up: Time,
    pub seed: u64,
    pub replications: u64,
    pub max_replications: u64,
    pub precisions: BTreeMap<String, Precision>,
    pub max_steps_per_instant: Option<u64>,
    pub ratios: Ratios,
    pub periods: Option<Time>,
    pub cycle: Option<Time>,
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
            until: Time::NEVER,
            warm_up: Time::ZERO,
            seed: 0,
            replications: 10,
            max_replications: 1000,
            precisions: BTreeMap::new(),
            max_steps_per_instant: None,
            ratios: Ratios::new(),
            periods: None,
            cycle: None,
        }
    }

    pub fn sweep(&mut self, name: &str, values: Vec<String>) -> Result<(), StudyError> {
        let Some(parameter) = self.parameters.iter_mut().find(|known| known.name == name) else {
            return Err(StudyError::new(unknown("parameter", name, self.names())));
        };
        parameter.values = values;
        Ok(())
    }

    pub fn check(&self) -> Result<(), StudyError> {
        self.parameters.iter().try_for_each(check_parameter).map_err(StudyError::new)?;
        let Self { until, warm_up, .. } = *self;
        let mut counts = self.parameters.iter().map(|parameter| parameter.values.len() as u64);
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
        match self.precisions.is_empty() {
            true => self.replications,
            false => self.max_replications.max(self.replications),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.parameters.iter().map(|parameter| parameter.name)
    }

    pub fn has_parameter_with_flag(&self, flag: &str) -> bool {
        self.parameters.iter().any(|parameter| parameter.flag() == flag)
    }

    pub fn scenarios(&self) -> usize {
        self.parameters.iter().map(|parameter| parameter.values.len()).product()
    }

    /// Each parameter's value in a scenario. The last parameter changes fastest.
    pub fn values(&self, scenario: usize) -> Vec<&str> {
        let mut stride = self.scenarios();
        let values = self.parameters.iter().map(|Declaration { values, .. }| {
            stride /= values.len();
            values[scenario / stride % values.len()].as_str()
        });
        values.collect()
    }

    /// The parameters that have several values, with their values in a scenario.
    pub fn swept(&self, scenario: usize) -> impl Iterator<Item = (&'static str, &str)> {
        let parameters = self.parameters.iter().zip(self.values(scenario));
        let swept = parameters.filter(|(parameter, _)| parameter.values.len() > 1);
        swept.map(|(parameter, value)| (parameter.name, value))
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
        let settings = self.names().zip(self.values(job.scenario));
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
