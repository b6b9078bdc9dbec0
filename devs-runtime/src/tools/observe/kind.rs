//! The kinds of event in a trace.

use super::TransitionKind;
use std::fmt::{self, Display};
use std::str::FromStr;

/// A kind of event, for [`Filter::kind`](super::Filter::kind). It prints and parses as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Any message.
    #[default]
    Message,
    /// A message that reached a port which no wire leaves.
    Dropped,
    /// A model's start.
    Start,
    /// An internal transition.
    Internal,
    /// An external transition.
    External,
    /// A confluent transition.
    Confluent,
}

impl Kind {
    const ALL: [Self; 6] = [
        Self::Message,
        Self::Dropped,
        Self::Start,
        Self::Internal,
        Self::External,
        Self::Confluent,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Message => "message",
            Self::Dropped => "dropped",
            Self::Start => "start",
            Self::Internal => "internal",
            Self::External => "external",
            Self::Confluent => "confluent",
        }
    }
}

impl From<TransitionKind> for Kind {
    fn from(kind: TransitionKind) -> Self {
        match kind {
            TransitionKind::Start => Self::Start,
            TransitionKind::Internal => Self::Internal,
            TransitionKind::External => Self::External,
            TransitionKind::Confluent => Self::Confluent,
        }
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|kind| kind.name() == text).ok_or_else(|| {
            format!("`{text}` is no kind of event; use {}", Self::ALL.map(Self::name).join(", "))
        })
    }
}
