//! A logged row, from JSON to the cells of a CSV file.

use crate::tools::spreadsheet::push_inert;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;

/// The names of the row's fields, and a cell for each.
pub(super) fn cells(json: &str) -> Result<(Vec<String>, Vec<String>), &'static str> {
    let fields = serde_json::Deserializer::from_str(json).deserialize_map(Fields);
    fields.map_err(|_| "a row must be a struct with named fields, or a map")
}

/// Keeps the fields in the order in which they were declared.
struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = (Vec<String>, Vec<String>);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut names, mut cells) = (Vec::new(), Vec::new());
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            let mut cell = String::new();
            match value.get() {
                "null" => {}
                text if text.starts_with('"') => {
                    let text: String =
                        serde_json::from_str(text).map_err(serde::de::Error::custom)?;
                    push_inert(&mut cell, &text);
                }
                number_or_nested => cell.push_str(number_or_nested),
            }
            names.push(name);
            cells.push(cell);
        }
        Ok((names, cells))
    }
}
