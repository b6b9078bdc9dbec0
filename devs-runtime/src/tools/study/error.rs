//! What a study returns when it cannot go on.

use super::plan::Job;
use crate::base::wording::debug_as_display;
use std::fmt::{self, Display};
use std::path::Path;

/// A wrong setting, a failed replication or an unusable folder.
///
/// `Debug` prints the same sentence as `Display`, so `?` in `main` reads well.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let error = Study::new(|()| Arrivals::new(-1.0)).until(100).run().unwrap_err();
/// assert!(error.to_string().starts_with("replication 0 (seed 0) failed: `Arrivals` at time 0"));
/// ```
#[derive(Clone)]
pub struct StudyError {
    message: String,
    /// The replication at fault, if one is.
    pub(super) job: Option<Job>,
}

impl StudyError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), job: None }
    }

    pub(super) fn file(action: &str, path: &Path, cause: impl Display) -> Self {
        Self::new(format!("cannot {action} {}: {cause}", path.display()))
    }
}

impl Display for StudyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

debug_as_display!(StudyError);

impl std::error::Error for StudyError {}
