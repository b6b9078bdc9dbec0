//! What loading returns when it cannot go on.

use crate::base::wording::debug_as_display;
use std::fmt;
use std::path::{Path, PathBuf};

/// A file that could not be loaded: where, why, and what to change.
///
/// `Debug` prints the same sentence as `Display`, so `?` in `main` reads well.
///
/// ```
/// use devs_runtime::data::Csv;
///
/// #[derive(Debug, serde::Deserialize)]
/// struct Shift { name: String, doctors: u8 }
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("shifts.csv");
/// std::fs::write(&path, "Name,Doctors\nday,4\nnight,two\n")?;
/// let error = Csv::new(&path).load::<Shift>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(3), Some(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct DataError {
    pub(super) file: PathBuf,
    pub(super) line: Option<usize>,
    pub(super) column: Option<usize>,
    pub(super) cause: String,
}

impl DataError {
    /// The file at fault.
    #[must_use]
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line on which the row at fault starts, from 1.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The column at fault, from 1.
    #[must_use]
    pub fn column(&self) -> Option<usize> {
        self.column
    }
}

impl fmt::Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        if let Some(column) = self.column {
            write!(f, ", column {column}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

debug_as_display!(DataError);

impl std::error::Error for DataError {}

/// An error on its way up, gaining its place as it goes.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    /// Where the row starts in the text.
    pub offset: Option<usize>,
    /// From 0.
    pub column: Option<usize>,
    pub cause: String,
    /// The field that serde got no value for.
    pub missing: Option<&'static str>,
}

impl Fault {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { offset: None, column: None, cause: cause.to_string(), missing: None }
    }

    pub fn in_row(self, offset: usize) -> Self {
        Self { offset: Some(offset), ..self }
    }

    pub fn in_column(self, column: usize) -> Self {
        Self { column: Some(column), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Fault {}

impl serde::de::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(cause)
    }

    fn missing_field(field: &'static str) -> Self {
        Self { missing: Some(field), ..Self::new(format_args!("`{field}` is missing")) }
    }
}

/// Text from the file, short and printable enough for a message.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
