//! Times given to a constructor, which has no way to report a bad one. `start` does.

use crate::Time;
use std::fmt::Display;

/// A table's rows by time, with ties in the order given. Or no rows, and what is wrong with one.
pub(crate) fn sorted_rows<T, V, E: Display>(
    rows: impl IntoIterator<Item = (T, V)>,
    mut convert: impl FnMut(T) -> Result<Time, E>,
) -> (Vec<(Time, V)>, Option<String>) {
    let mut sorted = Vec::new();
    for (row, (time, value)) in (1_usize..).zip(rows) {
        let refusal =
            |problem: &dyn Display| (Vec::new(), Some(format!("the time in row {row}: {problem}")));
        match convert(time) {
            Ok(Time::NEVER) => return refusal(&"it is beyond the range of time"),
            Ok(time) => sorted.push((time, value)),
            Err(error) => return refusal(&error),
        }
    }
    sorted.sort_by_key(|(time, _)| *time);
    (sorted, None)
}
