//! Reads anything that is `Deserialize` from a [`Value`].

use super::Value;
use crate::base::time::serialise::SERDE_NAME as TIME;
use serde::de::value::{Error, MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use std::cell::Cell;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub value: &'a Value,
    pub was_asked_for_type: &'a Cell<bool>,
}

impl<'a> Reader<'a> {
    fn at(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    /// A variant is shown as a map from its name to its contents.
    fn variant<'de>(
        self,
        name: &'a str,
        contents: &'a Value,
    ) -> MapDeserializer<'de, std::iter::Once<(&'a str, Self)>, Error> {
        MapDeserializer::new(std::iter::once((name, self.at(contents))))
    }

    fn show<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Unit => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::I8(value) => visitor.visit_i8(*value),
            Value::I16(value) => visitor.visit_i16(*value),
            Value::I32(value) => visitor.visit_i32(*value),
            Value::I64(value) => visitor.visit_i64(*value),
            Value::I128(value) => visitor.visit_i128(*value),
            Value::U8(value) => visitor.visit_u8(*value),
            Value::U16(value) => visitor.visit_u16(*value),
            Value::U32(value) => visitor.visit_u32(*value),
            Value::U64(value) => visitor.visit_u64(*value),
            Value::U128(value) => visitor.visit_u128(*value),
            Value::F32(value) => visitor.visit_f32(*value),
            Value::F64(value) => visitor.visit_f64(*value),
            Value::Char(value) => visitor.visit_char(*value),
            Value::Text(text) | Value::UnitVariant(text) => visitor.visit_str(text),
            Value::Bytes(bytes) => visitor.visit_bytes(bytes),
            Value::Absent => visitor.visit_none(),
            Value::Present(value) => visitor.visit_some(self.at(value)),
            Value::List(items) => SeqDeserializer::new(items.iter().map(|item| self.at(item)))
                .deserialize_any(visitor),
            Value::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| (self.at(key), self.at(value)));
                MapDeserializer::new(entries).deserialize_any(visitor)
            }
            Value::Struct(_, contents) => self.at(contents).show(visitor),
            Value::Variant(name, contents) => visitor.visit_map(self.variant(name, contents)),
        }
    }
}

macro_rules! shows_the_value {
    ($($method:ident($($hint:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $hint,)* visitor: V) -> Result<V::Value, Error> {
            self.show(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.was_asked_for_type.set(true);
        self.show(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.value {
            // A time would ask for its type, since it can be read from a number too.
            _ if name == TIME => self.show(visitor),
            Value::Struct(_, contents) => visitor.visit_newtype_struct(self.at(contents)),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.value {
            Value::UnitVariant(name) => visitor.visit_enum(name.as_ref().into_deserializer()),
            Value::Variant(name, contents) => {
                visitor.visit_enum(MapAccessDeserializer::new(self.variant(name, contents)))
            }
            _ => self.show(visitor),
        }
    }

    shows_the_value! {
        deserialize_bool() deserialize_char() deserialize_f32() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf()
        deserialize_option() deserialize_unit() deserialize_seq() deserialize_map()
        deserialize_identifier() deserialize_ignored_any()
        deserialize_tuple(usize)
        deserialize_unit_struct(&'static str)
        deserialize_tuple_struct(&'static str, usize)
        deserialize_struct(&'static str, &'static [&'static str])
    }
}

impl IntoDeserializer<'_, Error> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
