//! Asks the row type whether it is a struct or a map.

use super::error::Fault;
use super::names::Names;
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, Visitor};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// A struct with these fields.
    Struct(Names),
    /// A map, which takes whatever columns there are.
    Map,
}

impl Shape {
    pub fn of<Row: DeserializeOwned>() -> Result<Self, Fault> {
        let mut shape = None;
        let _ = Row::deserialize(Probe(&mut shape));
        shape.ok_or_else(|| {
            Fault::new(
                "the row type must be a struct with named fields, none of them flattened, or a map",
            )
        })
    }
}

/// Notes what a type asks for, and gives it nothing.
struct Probe<'a>(&'a mut Option<Shape>);

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Fault> {
        Err(Fault::new("no data"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        *self.0 = Some(Shape::Struct(fields));
        self.deserialize_any(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        *self.0 = Some(Shape::Map);
        visitor.visit_map(self)
    }

    /// A struct with a flattened field asks for a map too, but then for identifiers as its keys.
    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        *self.0 = None;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct enum ignored_any
    }
}

impl<'de> MapAccess<'de> for Probe<'_> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Fault> {
        seed.deserialize(Probe(self.0)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, _: V) -> Result<V::Value, Fault> {
        Err(Fault::new("no data"))
    }
}
