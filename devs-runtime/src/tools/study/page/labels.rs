//! What a statistic is, from the doc comment of its field, and the unit of time.

use super::{Page, charts, name};
use crate::base::wording::clipped;
use crate::study::names::shape;
use crate::study::outline::is_within;
use crate::{Model, Observer, Simulation, Time, Unit};
use maud::{Markup, html};
use std::collections::BTreeMap;

const MOST_LABELS: usize = 1000;

/// By the [shape] of a field's name, the first sentence of its doc comment.
pub(in crate::tools::study) type Labels = BTreeMap<String, String>;

pub(in crate::tools::study) fn labels<M: Model, O: Observer>(sim: &Simulation<M, O>) -> Labels {
    let mut labels = Labels::new();
    sim.each_statistic_field(&mut |field, comment| {
        if !comment.is_empty() && labels.len() < MOST_LABELS {
            labels.entry(shape(field)).or_insert_with(|| first_sentence(comment));
        }
    });
    labels
}

/// Without Markdown's marks for code and links.
fn first_sentence(comment: &str) -> String {
    let lines = comment.trim().lines().map(str::trim).take_while(|line| !line.is_empty());
    let paragraph = Vec::from_iter(lines).join(" ").replace("[`", "`");
    let mut pieces = paragraph.split("`]");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let after_target = piece.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        text += after_target.map_or(piece, |(_, rest)| rest);
    }
    let mut stops = text.match_indices(". ").map(|(stop, _)| stop + 1);
    let end = stops.find(|&end| text[end + 1..].starts_with(char::is_uppercase));
    clipped(&text[..end.unwrap_or(text.len())].replace('`', ""), 200)
}

impl Page<'_> {
    /// The name of a statistic or of one of its values, with what it is.
    pub(super) fn caption(&self, statistic: &str) -> Markup {
        html! { figcaption { (name(statistic)) (self.label(statistic)) } }
    }

    pub(super) fn label(&self, statistic: &str) -> Markup {
        let shape = shape(statistic);
        let mut labels = self.plot_data.iter().flat_map(|(_, data)| &data.labels);
        let comment = labels.find(|(field, _)| **field == shape || is_within(&shape, field));
        let comment = comment.map(|(_, comment)| comment.as_str());
        let unit = self.unit.and_then(|unit| self.unit_of(statistic, comment, noun(unit)));
        let text = Vec::from_iter(comment.into_iter().chain(unit.as_deref())).join(" ");
        html! { @if !text.is_empty() { " " small.label { (text) } } }
    }

    /// A tally does not know what it measures, but one of waits or whose comment says so has times.
    fn unit_of(&self, statistic: &str, comment: Option<&str>, unit: &str) -> Option<String> {
        let is_tally = |name: &str| self.results.catalogue().contains(&format!("{name}.p50"));
        let (owner, measure) = statistic.rsplit_once('.').unwrap_or_default();
        let words = [statistic, comment.unwrap_or_default()].join(" ").to_lowercase();
        let mut words = words.split(|letter: char| !letter.is_alphabetic());
        let has_values = is_tally(statistic) || (is_tally(owner) && measure != "count");
        if measure == "rate" {
            Some(format!("Per {unit}."))
        } else {
            (has_values && words.any(|word| ["time", "wait"].contains(&word)))
                .then(|| format!("Times are in {unit}s."))
        }
    }

    /// As in `480 minutes`.
    pub(super) fn length(&self, time: Time) -> String {
        let number = charts::number(time.as_f64(), 15);
        match self.unit.map(noun) {
            Some(unit) => format!("{number} {unit}{}", if number == "1" { "" } else { "s" }),
            None => number,
        }
    }
}

pub(super) fn noun(unit: Unit) -> &'static str {
    match unit {
        Unit::Nanoseconds => "nanosecond",
        Unit::Microseconds => "microsecond",
        Unit::Milliseconds => "millisecond",
        Unit::Seconds => "second",
        Unit::Minutes => "minute",
        Unit::Hours => "hour",
        Unit::Days => "day",
    }
}
