//! Groups of entities with statistics of their own.

use std::fmt;

/// A group of entities with statistics of its own. Names, integers and `bool`s convert to it.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// let mut sim = Simulation::new(Sink::new().class(|parcel: &u32| *parcel > 20));
/// for kilograms in [5, 30, 25] {
///     sim.feed(0, |sink| sink.input.push(kilograms))?;
/// }
/// sim.run()?;
/// assert_eq!(sim.model().arrived_by_class[&Class::from(true)].count(), 2);
/// assert_eq!(sim.report().get("arrived_by_class[false].count"), Some(1.0));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Class {
    /// Such as a triage level.
    Number(i128),
    /// Such as `"urgent"`.
    Name(&'static str),
}

impl From<&'static str> for Class {
    fn from(name: &'static str) -> Self {
        Self::Name(name)
    }
}

impl From<bool> for Class {
    fn from(is_member: bool) -> Self {
        Self::Name(if is_member { "true" } else { "false" })
    }
}

macro_rules! numbered_classes {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Class {
            fn from(number: $integer) -> Self {
                Self::Number(number as i128)
            }
        }
    )*};
}
numbered_classes!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

pub(super) type Classifier<T> = Option<Box<dyn Fn(&T) -> Class>>;

pub(super) fn classifier<T, C: Into<Class>>(class: impl Fn(&T) -> C + 'static) -> Classifier<T> {
    Some(Box::new(move |entity| class(entity).into()))
}

/// Each distinct name that is read stays in memory until the process ends.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Class {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use std::collections::BTreeSet;
        use std::sync::{Mutex, PoisonError};

        #[derive(serde::Deserialize)]
        #[serde(rename = "Class")]
        enum Saved {
            Number(i128),
            Name(String),
        }

        static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        Ok(match Saved::deserialize(deserializer)? {
            Saved::Number(number) => Self::Number(number),
            Saved::Name(name) => {
                let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
                let name = names.get(name.as_str()).copied().unwrap_or_else(|| name.leak());
                names.insert(name);
                Self::Name(name)
            }
        })
    }
}
