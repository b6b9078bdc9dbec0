//! Loads CSV files into your own row type. It needs the cargo feature `csv`.

mod cell;
mod error;
mod header;
mod names;
mod notation;
mod numbers;
mod row;
mod shape;
mod source;
mod split_values;
mod table;
#[cfg(feature = "study")]
mod texts;
mod times;

pub use crate::Unit;
pub use error::DataError;
pub use numbers::DecimalMark;
#[cfg(feature = "study")]
pub(crate) use texts::Check;

use serde::de::DeserializeOwned;
use std::path::PathBuf;

/// A CSV file of up to 256 MiB, and what its text alone cannot say.
///
/// ```
/// use devs_runtime::data::{Csv, Unit};
/// use devs_runtime::prelude::*;
///
/// #[derive(serde::Deserialize)]
/// struct Arrival {
///     time: Time,
///     patient: String,
/// }
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("arrivals.csv");
/// std::fs::write(&path, "Time,Patient\n1:30,Ada\n")?;
/// let rows: Vec<Arrival> = Csv::new(&path).unit(Unit::Minutes).load()?;
/// let arrivals = TableGenerator::new(rows.into_iter().map(|row| (row.time, row.patient)));
///
/// let mut sim = Simulation::new(arrivals).record_outputs();
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.output), [(Time::new(90), "Ada".to_owned())]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Csv {
    path: PathBuf,
    encoding: String,
    unit: Option<Unit>,
    origin: Option<String>,
    date_format: Option<String>,
    decimal_mark: Option<DecimalMark>,
    ignored: Vec<String>,
}

impl Csv {
    /// Names the file. Nothing is read before [`load`](Self::load).
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            encoding: "UTF-8".to_owned(),
            unit: None,
            origin: None,
            date_format: None,
            decimal_mark: None,
            ignored: Vec::new(),
        }
    }

    /// The file's encoding, by its name on the web: `windows-1252`, `shift_jis` or `utf-16le`.
    ///
    /// The default is UTF-8. A byte-order mark in the file overrides it.
    ///
    /// ```
    /// # use devs_runtime::data::Csv;
    /// #[derive(serde::Deserialize)]
    /// struct Stop { town: String }
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("stops.csv");
    /// std::fs::write(&path, b"Town\nK\xf6ln\n")?;
    /// assert_eq!(Csv::new(&path).encoding("windows-1252").load::<Stop>()?[0].town, "Köln");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn encoding(self, name: impl Into<String>) -> Self {
        Self { encoding: name.into(), ..self }
    }

    /// The model's unit of time, which clock times and dates are converted to.
    pub fn unit(self, unit: Unit) -> Self {
        Self { unit: Some(unit), ..self }
    }

    /// The ISO date, such as `2024-03-01` or `2024-03-01 08:00`, that dates count from.
    ///
    /// Clock times without a date always count from `0:00`, so that they can be durations. A file
    /// with no dates, whose times may have been meant to count from the origin, is an error.
    pub fn origin(self, origin: impl Into<String>) -> Self {
        Self { origin: Some(origin.into()), ..self }
    }

    /// How dates other than ISO ones are written, as for `strptime`: `%d/%m/%Y`.
    ///
    /// It describes the date alone. A clock time may follow the date, after a space.
    ///
    /// ```
    /// # use devs_runtime::{Time, Unit, data::Csv};
    /// #[derive(serde::Deserialize)]
    /// struct Order { placed: Time }
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("orders.csv");
    /// std::fs::write(&path, "Placed\n02/03/2024 6:00\n")?;
    /// let file = Csv::new(&path).unit(Unit::Hours).origin("2024-03-01").date_format("%d/%m/%Y");
    /// assert_eq!(file.load::<Order>()?[0].placed, Time::new(30));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn date_format(self, format: impl Into<String>) -> Self {
        Self { date_format: Some(format.into()), ..self }
    }

    /// Settles whether `1,234` and `1.234` are fractions or thousands.
    pub fn decimal_mark(self, mark: DecimalMark) -> Self {
        Self { decimal_mark: Some(mark), ..self }
    }

    /// Columns to leave out of a map, or not to take for a misspelling of a struct's field.
    pub fn ignore_columns(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.ignored.extend(names.into_iter().map(Into::into));
        self
    }

    /// Reads every row, in file order.
    ///
    /// `Row` is a struct whose fields are named like the columns that it wants, or a map such as
    /// `BTreeMap<String, f64>`, which gets every column under its name.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or has no rows, or anything in it is wrong or ambiguous.
    pub fn load<Row: DeserializeOwned>(&self) -> Result<Vec<Row>, DataError> {
        let source = source::Source::read(&self.path, &self.encoding)?;
        table::rows(self, &source).map_err(|fault| source.error(fault))
    }
}
