//! The modeller's parameters, which are kept as text until a replication needs them.

use std::fmt::Display;
use std::str::FromStr;

/// Declares the parameters of a [`Study`](crate::study::Study): a struct whose fields are flags.
///
/// A field's type is anything with `FromStr`, or an `Option` of one, which takes `none` too. Its
/// default is a literal, written as on the command line; a comma list is a sweep. Without a
/// default an `Option` is `None`, and any other flag is required. The comments become `--help`.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// parameters! {
///     /// A queue with several servers.
///     struct Queue {
///         /// Arrivals per minute.
///         arrival_rate: f64 = 2.4,
///         servers: usize = "3,4",
///         service: Dist = "uniform(1, 2)",
///         waiting_room: Option<usize>,
///     }
/// }
///
/// let station = |queue: Queue| Server::<u64>::new(queue.servers, queue.service);
/// let results = Study::new(station).until(1).run()?;
/// assert_eq!(
///     Vec::from_iter(results.scenarios()[1].parameters()),
///     [("arrival_rate", "2.4"), ("servers", "4"), ("service", "uniform(1, 2)"), ("waiting_room", "none")]
/// );
/// # Ok::<(), devs_runtime::study::StudyError>(())
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __parameters {
    (
        $(#[doc = $about:literal])*
        $visibility:vis struct $name:ident {
            $($(#[doc = $help:literal])* $field:ident: $type:ty $(= $default:literal)?),+ $(,)?
        }
    ) => {
        $(#[doc = $about])*
        $visibility struct $name {
            $($(#[doc = $help])* $visibility $field: $type,)+
        }

        impl $crate::study::Parameters for $name {
            const __ABOUT: &'static str = ::core::concat!($($about, "\n"),*);

            fn __declarations() -> ::std::vec::Vec<$crate::study::Declaration> {
                ::std::vec![$($crate::study::Declaration::new::<$type, _>(
                    ::core::stringify!($field),
                    ::core::concat!($($help),*),
                    &[$(::core::concat!($default))?],
                )),+]
            }

            fn __parse(texts: &[&str]) -> ::core::result::Result<Self, ::std::string::String> {
                let mut texts = texts.iter().copied();
                ::core::result::Result::Ok(Self {
                    $($field: $crate::study::Value::parse(texts.next().unwrap_or_default())?,)+
                })
            }
        }
    };
}

/// A struct declared by [`parameters!`](super::parameters!), or `()` for a study without any.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a study's parameters",
    note = "declare it in `parameters!`, and take it by value; a study without any takes `()`"
)]
pub trait Parameters: Sized {
    #[doc(hidden)]
    const __ABOUT: &'static str;

    #[doc(hidden)]
    fn __declarations() -> Vec<Declaration>;

    #[doc(hidden)]
    fn __parse(texts: &[&str]) -> Result<Self, String>;
}

impl Parameters for () {
    const __ABOUT: &'static str = "";

    fn __declarations() -> Vec<Declaration> {
        Vec::new()
    }

    fn __parse(_: &[&str]) -> Result<Self, String> {
        Ok(())
    }
}

/// `Kind` keeps the two implementations apart, and is inferred.
#[diagnostic::on_unimplemented(
    message = "a parameter is read from text, and `{Self}` cannot be",
    note = "implement `FromStr` for it, with an error that is `Display`"
)]
pub trait Value<Kind>: Sized {
    const ABSENT: Option<&'static str> = None;

    fn parse(text: &str) -> Result<Self, String>;
}

#[allow(unnameable_types, reason = "public for the macros alone")]
pub struct Plain;
#[allow(unnameable_types, reason = "public for the macros alone")]
pub struct Optional;

impl<T: FromStr<Err: Display>> Value<Plain> for T {
    fn parse(text: &str) -> Result<Self, String> {
        text.parse().map_err(|error: T::Err| error.to_string())
    }
}

impl<T: FromStr<Err: Display>> Value<Optional> for Option<T> {
    const ABSENT: Option<&'static str> = Some("none");

    fn parse(text: &str) -> Result<Self, String> {
        if Some(text) == Self::ABSENT { Ok(None) } else { T::parse(text).map(Some) }
    }
}

/// One parameter, with the values that it takes.
pub struct Declaration {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    pub(super) values: Vec<String>,
    pub(super) check: fn(&str) -> Result<(), String>,
}

impl Declaration {
    #[must_use]
    pub fn new<T: Value<Kind>, Kind>(
        name: &'static str,
        help: &'static str,
        default: &[&str],
    ) -> Self {
        Self {
            name: name.trim_start_matches("r#"),
            help: help.trim(),
            values: default.first().copied().or(T::ABSENT).map(split).unwrap_or_default(),
            check: |text| T::parse(text).map(drop),
        }
    }

    /// The name on the command line, without the dashes before it.
    pub(super) fn flag(&self) -> String {
        self.name.replace('_', "-")
    }
}

/// Cuts a list at its commas, other than those in brackets or written `\,`.
pub(super) fn split(list: &str) -> Vec<String> {
    let (mut values, mut value, mut depth) = (Vec::new(), String::new(), 0_usize);
    for character in list.chars() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            ',' if value.ends_with('\\') => drop(value.pop()),
            ',' if depth == 0 => {
                values.push(std::mem::take(&mut value));
                continue;
            }
            _ => {}
        }
        value.push(character);
    }
    values.push(value);
    values.iter().map(|value| value.trim().to_owned()).collect()
}

/// The list that [`split`] cuts into these values.
pub(super) fn join(values: &[impl AsRef<str>]) -> String {
    let escaped = values.iter().map(AsRef::as_ref).map(|value| match split(value) == [value] {
        true => value.to_owned(),
        false => value.replace(',', r"\,"),
    });
    escaped.collect::<Vec<_>>().join(",")
}
