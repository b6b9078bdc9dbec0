//! Gives a cell to serde as the type that its field asks for.

use super::error::{Fault, quoted};
use super::names::{Names, find_name};
use super::notation::Notation;
use crate::base::time::serialise::SERDE_NAME as TIME;
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use std::fmt::Display;

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    /// Where the row starts in the text.
    pub offset: usize,
    pub column: usize,
    pub name: &'a str,
}

impl Place<'_> {
    pub fn fault(self, text: &str, cause: impl Display) -> Fault {
        let cause = format!("`{}` is {}: {cause}", self.name, quoted(text));
        Fault::new(cause).in_row(self.offset).in_column(self.column)
    }
}

pub(super) struct Cell<'a, 'csv> {
    pub text: &'a str,
    /// Whether an `Option` is `None`, even if its type could read the text.
    pub is_none: bool,
    pub place: Place<'a>,
    pub notation: &'a mut Notation<'csv>,
}

pub(super) fn truth(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "1" | "1.0" => Some(true),
        "false" | "no" | "0" | "0.0" => Some(false),
        _ => None,
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $integer:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            let plain = self.notation.whole_number(self.text, self.place)?;
            let (least, most) = (<$integer>::MIN, <$integer>::MAX);
            visitor.$visit(plain.parse().map_err(|_| {
                Fault::new(format!("write a whole number from {least} to {most}"))
            })?)
        }
    )*};
}

macro_rules! floats {
    ($($method:ident $visit:ident $float:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            match self.notation.number(self.text, self.place)?.parse::<$float>() {
                Ok(value) if value.is_finite() => visitor.$visit(value),
                _ => Err(Fault::new(format!("write a number up to {:e}", <$float>::MAX))),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Cell<'_, '_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_string(self.text.replace("\r\n", "\n"))
    }

    integers! {
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64, deserialize_i128 visit_i128 i128,
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_u128 visit_u128 u128
    }

    floats!(deserialize_f32 visit_f32 f32, deserialize_f64 visit_f64 f64);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let advice = || Fault::new("write true or false, yes or no, or 1 or 0");
        visitor.visit_bool(truth(self.text).ok_or_else(advice)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.is_none { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match name {
            TIME => visitor.visit_str(&self.notation.time(self.text, self.place)?.to_string()),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(find_name(self.text, variants).unwrap_or(self.text).into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map struct
        identifier ignored_any
    }
}
