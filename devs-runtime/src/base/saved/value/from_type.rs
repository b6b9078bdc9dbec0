//! Builds a [`Value`] from anything that is `Serialize`.

use super::{MAX_DEPTH, Value};
use serde::de::value::Error;
use serde::ser::{self, Error as _, Serialize, Serializer};

type Built = Result<Value, Error>;
type Str = &'static str;
type Naming = fn(super::Name, Box<Value>) -> Value;

#[derive(Clone, Copy)]
pub(super) struct Builder {
    pub depth: usize,
}

/// Gathers the parts of a list, a map, a struct or a variant.
pub(super) struct Parts {
    builder: Builder,
    /// The name of the struct or variant, and what puts it on the parts.
    name: Option<(Str, Naming)>,
    keys: Vec<Value>,
    values: Vec<Value>,
}

impl Builder {
    fn part<T: Serialize + ?Sized>(self, part: &T) -> Built {
        if self.depth == MAX_DEPTH {
            return Err(Error::custom(format_args!(
                "it is nested more than {MAX_DEPTH} levels deep; keep a long list in a `Vec`"
            )));
        }
        part.serialize(Self { depth: self.depth + 1 })
    }

    fn parts(self) -> Parts {
        Parts { builder: self, name: None, keys: Vec::new(), values: Vec::new() }
    }

    fn parts_of_struct(self, name: Str) -> Parts {
        Parts { name: Some((name, Value::Struct)), ..self.parts() }
    }

    fn parts_of_variant(self, name: Str) -> Parts {
        Parts { name: Some((name, Value::Variant)), ..self.parts() }
    }
}

macro_rules! plain_values {
    ($($method:ident($ty:ty) => $variant:ident,)*) => {$(
        fn $method(self, value: $ty) -> Built {
            Ok(Value::$variant(value.to_owned().into()))
        }
    )*};
}

impl Serializer for Builder {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    plain_values! {
        serialize_bool(bool) => Bool,
        serialize_i8(i8) => I8,
        serialize_i16(i16) => I16,
        serialize_i32(i32) => I32,
        serialize_i64(i64) => I64,
        serialize_i128(i128) => I128,
        serialize_u8(u8) => U8,
        serialize_u16(u16) => U16,
        serialize_u32(u32) => U32,
        serialize_u64(u64) => U64,
        serialize_u128(u128) => U128,
        serialize_f32(f32) => F32,
        serialize_f64(f64) => F64,
        serialize_char(char) => Char,
        serialize_str(&str) => Text,
        serialize_bytes(&[u8]) => Bytes,
    }

    fn serialize_unit(self) -> Built {
        Ok(Value::Unit)
    }

    fn serialize_none(self) -> Built {
        Ok(Value::Absent)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Built {
        Ok(Value::Present(self.part(value)?.into()))
    }

    fn serialize_unit_struct(self, name: Str) -> Built {
        self.serialize_newtype_struct(name, &())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Str, value: &T) -> Built {
        Ok(Value::Struct(name.into(), self.part(value)?.into()))
    }

    fn serialize_unit_variant(self, _: Str, _: u32, name: Str) -> Built {
        Ok(Value::UnitVariant(name.into()))
    }

    fn serialize_newtype_variant<T>(self, _: Str, _: u32, name: Str, value: &T) -> Built
    where
        T: Serialize + ?Sized,
    {
        Ok(Value::Variant(name.into(), self.part(value)?.into()))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts, Error> {
        Ok(self.parts())
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts, Error> {
        Ok(self.parts())
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts, Error> {
        Ok(self.parts())
    }

    fn serialize_tuple_struct(self, name: Str, _: usize) -> Result<Parts, Error> {
        Ok(self.parts_of_struct(name))
    }

    fn serialize_struct(self, name: Str, _: usize) -> Result<Parts, Error> {
        Ok(self.parts_of_struct(name))
    }

    fn serialize_tuple_variant(self, _: Str, _: u32, name: Str, _: usize) -> Result<Parts, Error> {
        Ok(self.parts_of_variant(name))
    }

    fn serialize_struct_variant(self, _: Str, _: u32, name: Str, _: usize) -> Result<Parts, Error> {
        Ok(self.parts_of_variant(name))
    }
}

impl Parts {
    fn push<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.builder.part(value).map(|value| self.values.push(value))
    }

    fn finish(self, has_keys: bool) -> Built {
        let parts = match has_keys {
            true => Value::Map(self.keys.into_iter().zip(self.values).collect()),
            false => Value::List(self.values),
        };
        Ok(match self.name {
            Some((name, named)) => named(name.into(), parts.into()),
            None => parts,
        })
    }
}

macro_rules! gathers_parts {
    ($($kind:ident::$method:ident($($key:ident)?) has_keys: $has_keys:literal,)*) => {$(
        impl ser::$kind for Parts {
            type Ok = Value;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Str,)? value: &T) -> Result<(), Error> {
                $(self.keys.push(Value::Text($key.into()));)?
                self.push(value)
            }

            fn end(self) -> Built {
                self.finish($has_keys)
            }
        }
    )*};
}
gathers_parts! {
    SerializeSeq::serialize_element() has_keys: false,
    SerializeTuple::serialize_element() has_keys: false,
    SerializeTupleStruct::serialize_field() has_keys: false,
    SerializeTupleVariant::serialize_field() has_keys: false,
    SerializeStruct::serialize_field(key) has_keys: true,
    SerializeStructVariant::serialize_field(key) has_keys: true,
}

impl ser::SerializeMap for Parts {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.builder.part(key).map(|key| self.keys.push(key))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.push(value)
    }

    fn end(self) -> Built {
        self.finish(true)
    }
}
