//! One end of a wire statement.

use super::Names;
use crate::base::path::{Indexed, Key};
use std::ops::Range;
use std::sync::Arc;

/// A member of an array, and an index of its port.
pub(super) type Address = (u32, usize);

/// The children whose members have names.
pub(super) type NamedChildren = Vec<(&'static str, Arc<Names>)>;

/// An end with its indices evaluated.
#[derive(Clone, Copy)]
pub struct WireEnd {
    pub child: &'static str,
    pub members: Members,
    pub port: &'static str,
    pub index: Option<usize>,
}

/// Which models of a field an [`WireEnd`] means.
#[derive(Clone, Copy)]
pub enum Members {
    /// `a`, which may be absent, or `self`.
    Sole { present: bool },
    /// `a[member]`
    One { member: usize, len: usize },
    /// `a[_]`
    All { len: usize },
}

impl WireEnd {
    #[inline]
    pub(super) fn range(&self) -> Range<usize> {
        match self.members {
            Members::Sole { present } => 0..present.into(),
            Members::One { member, len } if member < len => member..member + 1,
            Members::One { .. } => 0..0,
            Members::All { len } => 0..len,
        }
    }

    pub(super) fn describe(&self, (member, index): Address, named: &NamedChildren) -> String {
        let member = match named.iter().find(|(child, _)| *child == self.child) {
            Some((_, names)) if member < names.keys.len() as u32 => {
                Key::Name(&names.keys[member as usize])
            }
            _ => Key::Number(member.into()),
        };
        let member = (!matches!(self.members, Members::Sole { .. })).then_some(member);
        format!(
            "{}.{}",
            Indexed(self.child, member),
            Indexed(self.port, self.index.and(Some(index)))
        )
    }
}
