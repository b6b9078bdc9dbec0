//! Messages for the person who runs a study program.

use std::fmt::Display;
use std::io::Write;

/// Prints to standard error in one piece, since other threads and tasks may be printing too.
/// A closed stream is no reason to stop a study, and `eprintln!` would panic.
pub(super) fn tell(message: impl Display) {
    let _ = std::io::stderr().write_all(format!("{message}\n").as_bytes());
}
