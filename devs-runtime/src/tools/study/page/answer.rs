//! The answer of a search, with which the report begins.

use super::{Page, name, sentences};
use crate::study::search::Table;
use maud::{Markup, html};

impl Page<'_> {
    pub(super) fn answer(&self) -> Markup {
        let Some(answer) = &self.results.answer else { return html! {} };
        let (warnings, others) = (answer.warnings(), answer.others(self.results));
        html! {
            section.answer.none[answer.best.is_none()] {
                h2 { (crate::base::wording::clipped(&answer.headline(), 1000)) }
                (table(&answer.margins()))
                p.note { (answer.basis(self.results).join(" ")) }
                @if !warnings.is_empty() { div.warning { (sentences(&warnings)) } }
                @if !others.is_empty() {
                    h3 { @if answer.best.is_some() { "Runners-up" } @else { "The nearest plans" } }
                    (table(&others))
                }
            }
        }
    }
}

/// Each cell carries its heading, which a narrow screen shows beside it.
fn table(rows: &Table) -> Markup {
    let Some((header, rows)) = rows.split_first() else { return html! {} };
    html! {
        div.scrolls {
            table.list.cards {
                tr { @for heading in header { th { (name(heading)) } } }
                @for row in rows {
                    tr { @for (cell, heading) in row.iter().zip(header) { td data-heading=(name(heading)) { (name(cell)) } } }
                }
            }
        }
    }
}
