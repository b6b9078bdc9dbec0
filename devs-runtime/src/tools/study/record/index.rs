//! The names of a replication's values, and where each value is.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

/// The measure of a derived statistic, whose name is the whole name of its value.
pub(in crate::tools::study) const NO_MEASURE: &str = "";

type Measures = Vec<Cow<'static, str>>;

/// Names such as `desk.wait.mean`, held as statistics (`desk.wait`) and lists of their measures,
/// since a large model has millions of names and only a few such lists.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(into = "Listed", try_from = "Listed")]
pub(in crate::tools::study) struct Index {
    /// The names of the statistics, end to end.
    text: String,
    statistics: Vec<Statistic>,
    measures: Vec<Measures>,
    values: usize,
    /// The numbers of the statistics, sorted by name.
    sorted: OnceLock<Vec<usize>>,
}

#[derive(Clone, PartialEq)]
struct Statistic {
    name_end: usize,
    first_value: u32,
    measures: u32,
}

impl Index {
    /// The number of values.
    pub fn len(&self) -> usize {
        self.values
    }

    pub fn push(&mut self, statistic: &str, measures: impl Iterator<Item = &'static str> + Clone) {
        let known = self.measures.iter().position(|known| known.iter().eq(measures.clone()));
        let list = known.unwrap_or_else(|| {
            self.measures.push(measures.map(Cow::Borrowed).collect());
            self.measures.len() - 1
        });
        self.push_with_list(statistic, list);
    }

    fn push_with_list(&mut self, statistic: &str, list: usize) {
        self.sorted.take();
        self.text.push_str(statistic);
        let first_value = self.values.try_into().expect("a report has under 4 billion values");
        let name_end = self.text.len();
        self.statistics.push(Statistic { name_end, first_value, measures: list as u32 });
        self.values += self.measures[list].len();
    }

    /// Every name, in the order of the values.
    pub fn names(&self) -> impl Iterator<Item = String> {
        (0..self.statistics.len()).flat_map(move |number| {
            self.measures_of(number).iter().map(move |measure| match &**measure {
                NO_MEASURE => self.name_of(number).to_owned(),
                measure => [self.name_of(number), measure].join("."),
            })
        })
    }

    /// Where the value of this name is.
    pub fn position(&self, name: &str) -> Option<usize> {
        // A measure may have a dot of its own, as in `p99.9`.
        let splits = name.rmatch_indices('.').map(|(dot, _)| (&name[..dot], &name[dot + 1..]));
        let mut splits = splits.filter(|split| split.1 != NO_MEASURE).chain([(name, NO_MEASURE)]);
        splits.find_map(|(statistic, measure)| self.position_of(statistic, measure))
    }

    fn position_of(&self, statistic: &str, measure: &str) -> Option<usize> {
        let sorted = self.sorted.get_or_init(|| {
            let mut numbers = Vec::from_iter(0..self.statistics.len());
            numbers.sort_unstable_by_key(|&number| self.name_of(number));
            numbers
        });
        let first = sorted.partition_point(|&number| self.name_of(number) < statistic);
        // A derived statistic may be named like a field of the root.
        let mut named = sorted[first..].iter().take_while(|&&one| self.name_of(one) == statistic);
        named.find_map(|&number| {
            let place = self.measures_of(number).iter().position(|known| known == measure)?;
            Some(self.statistics[number].first_value as usize + place)
        })
    }

    fn name_of(&self, number: usize) -> &str {
        let start = number.checked_sub(1).map_or(0, |before| self.statistics[before].name_end);
        &self.text[start..self.statistics[number].name_end]
    }

    fn measures_of(&self, number: usize) -> &Measures {
        &self.measures[self.statistics[number].measures as usize]
    }
}

impl PartialEq for Index {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, &self.statistics, &self.measures)
            == (&other.text, &other.statistics, &other.measures)
    }
}

impl Hash for Index {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text.hash(hasher);
    }
}

/// The stored form, in which each statistic has the number of its list of measures.
#[derive(Serialize, Deserialize)]
struct Listed {
    measures: Vec<Measures>,
    statistics: Vec<(String, usize)>,
}

impl From<Index> for Listed {
    fn from(index: Index) -> Self {
        let statistics = index.statistics.iter().enumerate();
        let statistics =
            statistics.map(|(number, one)| (index.name_of(number).into(), one.measures as usize));
        Self { statistics: statistics.collect(), measures: index.measures }
    }
}

impl TryFrom<Listed> for Index {
    type Error = &'static str;

    fn try_from(Listed { measures, statistics }: Listed) -> Result<Self, Self::Error> {
        let mut index = Self { measures, ..Self::default() };
        for (statistic, list) in statistics {
            index.measures.get(list).ok_or("no such list of measures")?;
            index.push_with_list(&statistic, list);
        }
        Ok(index)
    }
}
