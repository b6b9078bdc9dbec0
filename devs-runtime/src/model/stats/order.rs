//! The order in which names are listed.

use std::cmp::Ordering;

/// Compares names as text, but the numbers within them by value: `till[9]` is before `till[10]`.
pub(crate) fn natural_order(a: &str, b: &str) -> Ordering {
    let (mut rest_a, mut rest_b) = (a, b);
    while !rest_a.is_empty() || !rest_b.is_empty() {
        let ((text_a, number_a), (text_b, number_b)) = (take(&mut rest_a), take(&mut rest_b));
        let order = text_a.cmp(text_b).then(number_a.total_cmp(&number_b));
        if order.is_ne() {
            return order;
        }
    }
    a.cmp(b)
}

/// Takes the text before the next number, and that number. A hyphen is a minus sign only at the
/// start of a name or of a class.
fn take<'a>(rest: &mut &'a str) -> (&'a str, f64) {
    let is_digit = |character: char| character.is_ascii_digit();
    let after_digits = |text: &'a str| text.trim_start_matches(is_digit);
    let (text, number) = rest.split_at(rest.find(is_digit).unwrap_or(rest.len()));
    *rest = after_digits(number);
    if let Some(fraction) = rest.strip_prefix('.').filter(|text| text.starts_with(is_digit)) {
        *rest = after_digits(fraction);
    }
    let size = number[..number.len() - rest.len()].parse().unwrap_or(f64::NEG_INFINITY);
    match text.strip_suffix('-').filter(|text| text.is_empty() || text.ends_with('[')) {
        Some(text) => (text, -size),
        None => (text, size),
    }
}
