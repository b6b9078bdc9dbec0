//! Text for a CSV cell.

/// Appends `text`, after an apostrophe if a spreadsheet would run it as a formula.
pub(crate) fn push_inert(cell: &mut String, text: &str) {
    let suspect =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if suspect && !text.parse().is_ok_and(f64::is_finite) {
        cell.push('\'');
    }
    cell.push_str(text);
}
