//! A value of any type, as the tree that its `Serialize` describes.
//!
//! Unlike RON text, the tree tells the type of each part. So it can hold what RON cannot, and the
//! random streams in it can be found.

mod from_type;
mod into_type;

use serde::de::DeserializeOwned;
use serde::de::value::Error;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::cell::Cell;

/// The most levels of a tree. A boxed list takes two for each node.
pub(crate) const MAX_DEPTH: usize = 2_500;

type Name = Cow<'static, str>;

/// These names are in the file: see `docs/saving.md`.
#[derive(Serialize, Deserialize)]
pub(crate) enum Value {
    Unit,
    Bool(bool),
    I8(i8),
    I16(i16),
    I32(i32),
    I64(i64),
    I128(i128),
    U8(u8),
    U16(u16),
    U32(u32),
    U64(u64),
    U128(u128),
    F32(f32),
    F64(f64),
    Char(char),
    Text(Name),
    Bytes(Vec<u8>),
    Absent,
    Present(Box<Value>),
    /// A sequence or a tuple.
    List(Vec<Value>),
    /// A map, or fields by name.
    Map(Vec<(Value, Value)>),
    Struct(Name, Box<Value>),
    UnitVariant(Name),
    Variant(Name, Box<Value>),
}

impl Value {
    pub fn of(value: &impl Serialize) -> Result<Self, Error> {
        value.serialize(from_type::Builder { depth: 0 })
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        T::deserialize(into_type::Reader { value: self, was_asked_for_type: &Cell::new(false) })
    }

    /// Whether a `T` is read by asking what type each part has, as serde does for `tag`,
    /// `untagged` and `flatten`.
    pub fn needs_types_to_read<T: DeserializeOwned>(&self) -> bool {
        let was_asked_for_type = &Cell::new(false);
        T::deserialize(into_type::Reader { value: self, was_asked_for_type }).is_ok()
            && was_asked_for_type.get()
    }
}
