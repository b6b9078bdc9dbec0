//! Messages as a Mermaid sequence diagram.

use super::Outcome;
use super::event::{Event, push};
use crate::base::wording::clipped;

const MOST_ARROWS: usize = 200;
const LONGEST_VALUE: usize = 60;
/// Mermaid refuses more than 50,000 characters by default.
const MOST_BYTES: usize = 45_000;
/// No path has a space or a parenthesis.
const OUTSIDE: &str = "(outside)";

pub(super) struct Sequence {
    /// Only ever grows.
    pub text: String,
    participants: Vec<String>,
    arrows: usize,
    left_out: u64,
}

impl Sequence {
    pub fn new() -> Self {
        Self { text: "sequenceDiagram\n".into(), participants: Vec::new(), arrows: 0, left_out: 0 }
    }

    pub fn add(&mut self, event: &Event) {
        let origin = event.origin();
        for (at, outcome) in event.arrivals() {
            if self.arrows == MOST_ARROWS || self.text.len() > MOST_BYTES {
                self.left_out += 1;
                continue;
            }
            self.arrows += 1;
            let from = self.participant(if event.is_fed { OUTSIDE } else { origin.path });
            let to = self.participant(if outcome == Outcome::Left { OUTSIDE } else { at.path });
            let arrow = if outcome == Outcome::Dropped { "-x" } else { "->>" };
            push(&mut self.text, format_args!("    p{from}{arrow}p{to}: [{}] ", event.time));
            let value = clipped(event.value(), LONGEST_VALUE);
            self.end_line_with(&format!("{} {value}", origin.port));
        }
    }

    /// The note that follows [`text`](Self::text), if it is cut short.
    pub fn ending(&self) -> String {
        match self.left_out {
            0 => String::new(),
            count => format!("    Note over p0: and {count} more\n"),
        }
    }

    /// Participants go by number, since a model may be named like a keyword, such as `end`.
    fn participant(&mut self, path: &str) -> usize {
        self.participants.iter().position(|known| known == path).unwrap_or_else(|| {
            let number = self.participants.len();
            self.participants.push(path.to_owned());
            push(&mut self.text, format_args!("    participant p{number} as "));
            self.end_line_with(path);
            number
        })
    }

    /// Writes whatever Mermaid might read as syntax or markup as an entity code.
    fn end_line_with(&mut self, label: &str) {
        for (position, character) in label.char_indices() {
            // Mermaid takes a colon that touches a later code for a style.
            let plain = character.is_alphanumeric()
                || " .,_-+=/()[]{}…".contains(character)
                || label[position..].starts_with(": ");
            match plain {
                true => self.text.push(character),
                false => push(&mut self.text, format_args!("#{};", u32::from(character))),
            }
        }
        self.text.push('\n');
    }
}
