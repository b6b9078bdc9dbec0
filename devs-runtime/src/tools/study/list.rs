//! Scenarios that are listed in a file, a row for each.

use super::plan::Plan;
use super::{Study, StudyError};
use crate::data::{Check, Csv};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The column that names the scenarios, unless a parameter has this name.
pub(super) const NAME: &str = "name";

/// A parameter that has a column takes as its values those that occur in that column.
#[derive(Default)]
pub(super) struct List {
    pub file: PathBuf,
    /// By the number of each parameter that has a column: the values that it had before.
    pub replaced: BTreeMap<usize, Vec<String>>,
    pub rows: Vec<Row>,
    /// Why the file could not be read. It is kept because a flag may yet name another.
    pub mistake: Option<StudyError>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row {
    pub name: Option<String>,
    /// By the number of each parameter that has a column: the place of this row's value.
    pub places: BTreeMap<usize, usize>,
}

impl Study<'_> {
    /// Takes the scenarios from a CSV file, with a row for each, a column for each parameter that
    /// differs, and optionally a column `name`. An empty cell means the parameter's default.
    ///
    /// Every row is combined with the values of the parameters that have no column.
    /// [`Scenario::name`](super::Scenario::name) has an example.
    pub fn scenarios(mut self, file: impl AsRef<Path>) -> Self {
        self.plan.take_list();
        self.plan.read_list(file.as_ref());
        self
    }
}

impl Plan {
    pub(super) fn read_list(&mut self, file: &Path) {
        let mut list = List { file: file.to_owned(), ..List::default() };
        match self.rows_of(file) {
            Ok((rows, columns)) => {
                list.rows = rows;
                list.replaced.extend(columns.into_iter().map(|(number, values)| {
                    (number, std::mem::replace(&mut self.parameters[number].values, values))
                }));
            }
            Err(mistake) => list.mistake = Some(mistake),
        }
        self.list = Some(list);
    }

    /// Undoes [`read_list`](Self::read_list), and gives the file.
    pub(super) fn take_list(&mut self) -> Option<PathBuf> {
        let List { file, replaced, .. } = self.list.take()?;
        replaced.into_iter().for_each(|(number, values)| self.parameters[number].values = values);
        Some(file)
    }

    pub(super) fn is_listed(&self, parameter: usize) -> bool {
        self.list.as_ref().is_some_and(|list| list.replaced.contains_key(&parameter))
    }

    /// Refuses values for a parameter that has a column, since one or the other would be ignored.
    pub(super) fn check_unlisted(&self, parameter: usize) -> Result<(), StudyError> {
        let Some(list) = self.list.as_ref().filter(|_| self.is_listed(parameter)) else {
            return Ok(());
        };
        let (name, file) = (self.parameters[parameter].name, list.file.display());
        Err(StudyError::new(format!(
            "`{name}` has a column in {file}, so it cannot be given other values too"
        )))
    }

    /// The rows, and the distinct values of each column.
    fn rows_of(&self, file: &Path) -> Result<(Vec<Row>, Columns), StudyError> {
        let mut names = Vec::from_iter(self.names());
        let mut checks: Vec<Check> = self.parameters.iter().map(|one| one.check).collect();
        if !names.contains(&NAME) {
            names.push(NAME);
            checks.push(|_| Ok(()));
        }
        let (mut rows, mut seen) = (Vec::new(), BTreeSet::new());
        let mut columns: BTreeMap<usize, BTreeMap<String, usize>> = BTreeMap::new();
        let mut take = |mut cells: Vec<Option<String>>| {
            let name = cells.split_off(self.parameters.len()).pop().flatten();
            let mut row = Row { name, places: BTreeMap::new() };
            for (number, cell) in cells.into_iter().enumerate() {
                let Some(cell) = cell else { continue };
                let column = columns.entry(number).or_default();
                let next = column.len();
                row.places
                    .insert(number, *column.entry(self.or_default(number, cell)?).or_insert(next));
            }
            // A row is known by its name, or else by its values.
            let name = row.name.clone().filter(|name| !name.is_empty());
            let is_new = seen.insert(name.clone().ok_or_else(|| row.places.clone()));
            rows.push(row);
            match name {
                _ if is_new => Ok(()),
                Some(name) => Err(format!("an earlier scenario is named `{name}` too")),
                None => Err("an earlier row has the same values; remove one".to_owned()),
            }
        };
        // The reader wants names that last, as those of a struct's fields do. They are a few bytes.
        let loaded = Csv::new(file).load_texts(names.leak(), &checks, &mut take);
        loaded.map_err(|error| StudyError::new(error.to_string()))?;
        let in_order = |(number, column): (usize, BTreeMap<String, usize>)| {
            let by_place = BTreeMap::from_iter(column.into_iter().map(|(text, at)| (at, text)));
            (number, by_place.into_values().collect())
        };
        Ok((rows, columns.into_iter().map(in_order).collect()))
    }

    fn or_default(&self, parameter: usize, cell: String) -> Result<String, String> {
        let parameter = &self.parameters[parameter];
        match &parameter.values[..] {
            _ if !cell.is_empty() => Ok(cell),
            [default] => Ok(default.clone()),
            _ => {
                Err(format!("`{}` is empty, and has no single default; fill it in", parameter.name))
            }
        }
    }
}

type Columns = BTreeMap<usize, Vec<String>>;
