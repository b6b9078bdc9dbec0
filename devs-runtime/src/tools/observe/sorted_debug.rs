//! `Debug` text that is the same in every run.
//!
//! A `HashMap` prints in an order that changes from run to run, and it may sit at any depth of a
//! modeller's type, where only its text can be reached.

use std::fmt::{Debug, Write};

/// Appends the value's `Debug` text on one line, with the entries of each map and set in order.
pub(super) fn push_sorted_debug(text: &mut String, value: &dyn Debug) {
    let start = text.len();
    // What a failing `Debug` has printed is all there is to show.
    let _ = write!(text, "{value:?}");
    if needs_tidying(&text.as_bytes()[start..]) {
        let line = text.split_off(start).replace('\n', "\\n").replace('\r', "\\r");
        text.push_str(&sort_entries(&line).unwrap_or(line));
    }
}

/// Whether there is a line break, or what may be a map or set of several entries.
fn needs_tidying(text: &[u8]) -> bool {
    let mut after_map_opens = false;
    text.iter().enumerate().any(|(position, byte)| match byte {
        b'\n' | b'\r' => true,
        b',' => after_map_opens,
        b'{' => {
            after_map_opens |= !matches!(text.get(position + 1), Some(b' ' | b'}'));
            false
        }
        _ => false,
    })
}

/// What lies between a pair of brackets.
#[derive(Default)]
struct Group {
    sorted: bool,
    entries: Vec<String>,
    current: String,
}

/// Gives `None` for text with unmatched brackets or quotes, as a hand-written `Debug` may print.
fn sort_entries(mut text: &str) -> Option<String> {
    let (mut group, mut enclosing) = (Group::default(), Vec::new());
    while let Some(next) = text.chars().next() {
        let len = match next {
            '"' | '\'' => quoted_len(text, next)?,
            ',' if text.starts_with(", ") && group.sorted => 2,
            _ => next.len_utf8(),
        };
        let token;
        (token, text) = text.split_at(len);
        match token {
            "{" | "[" | "(" => {
                // A struct prints `Name { field: … }`, and a map or set has no space inside.
                let sorted = token == "{" && !text.starts_with(' ');
                group.current += token;
                enclosing.push(std::mem::replace(&mut group, Group { sorted, ..Group::default() }));
            }
            "}" | "]" | ")" => {
                let mut inner = std::mem::replace(&mut group, enclosing.pop()?);
                inner.entries.push(inner.current);
                inner.entries.sort_by_cached_key(|entry| numbers_by_value(entry));
                group.current.extend([&inner.entries.join(", "), token]);
            }
            ", " => group.entries.push(std::mem::take(&mut group.current)),
            _ => group.current += token,
        }
    }
    enclosing.is_empty().then_some(group.current)
}

fn quoted_len(text: &str, quote: char) -> Option<usize> {
    let mut characters = text.char_indices().skip(1);
    loop {
        match characters.next()? {
            (_, '\\') => drop(characters.next()),
            (position, character) if character == quote => return Some(position + 1),
            _ => {}
        }
    }
}

/// A key that puts 9 before 10.
fn numbers_by_value(entry: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = entry.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (run.len(), run.to_vec())).collect()
}
