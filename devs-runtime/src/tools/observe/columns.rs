//! Events as aligned lines.

use super::event::{Event, push};

/// Columns are padded no wider than this, so that one long cell leaves the other lines alone.
const WIDEST_COLUMN: usize = 36;

/// The time, who, and what are padded. The value comes last, at any length.
const PADDED: usize = 3;

/// Gathers lines, to print them with the widths that they and all earlier lines need.
#[derive(Default)]
pub(super) struct Columns {
    text: String,
    cell_ends: Vec<[usize; PADDED + 1]>,
    widths: [usize; PADDED],
}

impl Columns {
    pub fn add(&mut self, event: &Event) {
        let text = &mut self.text;
        let mut start = text.len();
        push(text, event.time);
        let time_end = text.len();
        text.push_str(event.origin().whole);
        let who_end = text.len();
        if event.is_message() {
            text.push_str(if event.arrivals().next().is_some() { "-> " } else { "" });
            event.push_receivers(text);
        } else {
            text.push_str(event.kind.name());
        }
        let what_end = text.len();
        text.push_str(event.value());
        if !event.is_message() {
            text.extend([if event.value().is_empty() { "" } else { " " }, "next=", event.next()]);
        }
        let ends = [time_end, who_end, what_end, text.len()];
        for (widest, end) in self.widths.iter_mut().zip(ends) {
            let width = text[start..end].chars().count();
            if width <= WIDEST_COLUMN {
                *widest = width.max(*widest);
            }
            start = end;
        }
        self.cell_ends.push(ends);
    }

    /// Has the gathered lines printed with no padding.
    pub fn forget_widths(&mut self) {
        self.widths = [0; PADDED];
    }

    /// Appends the gathered lines to `page`, and forgets them.
    pub fn print(&mut self, page: &mut String) {
        let mut start = 0;
        for ends in self.cell_ends.drain(..) {
            for (width, end) in self.widths.into_iter().zip(ends) {
                let cell = &self.text[start..end];
                page.push_str(cell);
                page.extend(std::iter::repeat_n(
                    ' ',
                    width.saturating_sub(cell.chars().count()) + 2,
                ));
                start = end;
            }
            page.extend([&self.text[start..ends[PADDED]], "\n"]);
            start = ends[PADDED];
        }
        self.text.clear();
    }
}
