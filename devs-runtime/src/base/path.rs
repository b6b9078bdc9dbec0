//! Where a model sits in the tree.

use crate::base::wording::debug_as_display;
use std::fmt;
use std::panic::RefUnwindSafe;

/// A model's place below the root. It prints as `shop.stage[2]`, and the root as its type's name.
///
/// A path is a chain of references on the stack: no text exists until it is printed. An
/// [`Observer`](crate::Observer) is given one with each event.
#[derive(Clone, Copy)]
pub struct Path<'a> {
    parent: Option<&'a Path<'a>>,
    field: &'a dyn Field,
    /// The member's place in its field, or `NO_INDEX`. An `Option` would cost instructions in every
    /// loop over members.
    index: u32,
}

const NO_INDEX: u32 = u32::MAX;

/// A field's name, and the keys of its members. An enum here, or a further word for the keys, costs
/// a model without keys up to 15% more instructions.
trait Field: Sync + RefUnwindSafe {
    fn name(&self) -> &'static str;

    fn key(&self, place: usize) -> Key<'_>;
}

impl Field for &'static str {
    fn name(&self) -> &'static str {
        self
    }

    fn key(&self, place: usize) -> Key<'_> {
        Key::Number(place as u64)
    }
}

/// What stands between the brackets of a path, and picks a member's random streams.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Key<'a> {
    /// The member's index, unless its field has [`Keys`].
    Number(u64),
    Name(&'a str),
}

/// The keys of a field's members, by their places.
#[allow(missing_docs, reason = "public for the macros alone")]
#[derive(Clone, Copy)]
pub enum Keys<'a> {
    Numbers(&'a [u64]),
    Names(&'a [Box<str>]),
}

/// A field whose members are known by keys. A key is looked up only when it is needed.
#[allow(unnameable_types, reason = "public for the macros alone")]
pub struct KeyedField<'a> {
    parent: Option<&'a Path<'a>>,
    name: &'static str,
    keys: Keys<'a>,
}

impl KeyedField<'_> {
    /// The field's path, whose members print with their keys.
    #[inline(always)]
    #[must_use]
    pub fn path(&self) -> Path<'_> {
        Path { parent: self.parent, field: self, index: NO_INDEX }
    }
}

impl Field for KeyedField<'_> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn key(&self, place: usize) -> Key<'_> {
        match self.keys {
            Keys::Numbers(numbers) => Key::Number(numbers[place]),
            Keys::Names(names) => Key::Name(&names[place]),
        }
    }
}

impl<'a> Path<'a> {
    #[inline(always)]
    pub(crate) fn root(name: &'a &'static str) -> Self {
        Self { parent: None, field: name, index: NO_INDEX }
    }

    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn child(&'a self, name: &'a &'static str) -> Self {
        Self { parent: Some(self), field: name, index: NO_INDEX }
    }

    /// Gives keys to the members of the field at this path.
    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn with_keys(&self, keys: Keys<'a>) -> KeyedField<'a> {
        KeyedField { parent: self.parent, name: self.field.name(), keys }
    }

    #[inline(always)]
    pub(crate) fn member(self, index: usize) -> Self {
        Self { index: index as u32, ..self }
    }

    /// Makes a rare call. The path travels in parts: whole, it would be kept in memory all along.
    #[inline(always)]
    pub(crate) fn rarely(&self, call: impl FnOnce(Self)) {
        #[cold]
        #[inline(never)]
        fn assemble<'a>(
            parent: Option<&'a Path<'a>>,
            field: &'a dyn Field,
            index: u32,
            call: impl FnOnce(Path<'a>),
        ) {
            call(Path { parent, field, index });
        }
        assemble(self.parent, self.field, self.index, call);
    }

    #[inline]
    fn index(&self) -> Option<u32> {
        (self.index != NO_INDEX).then_some(self.index)
    }

    /// `None` unless the model is a member of an array or the like.
    #[inline]
    pub(crate) fn key(&self) -> Option<Key<'a>> {
        self.index().map(|index| self.field.key(index as usize))
    }

    /// The key of a member of a `Named` array.
    #[doc(hidden)]
    #[must_use]
    pub fn __member_name(&self) -> &'a str {
        let Some(Key::Name(name)) = self.key() else { unreachable!("`{self}` has no name") };
        name
    }

    /// Whether this is the model given to [`Simulation::new`](crate::Simulation::new).
    #[must_use]
    pub fn is_root(&self) -> bool {
        self.parent.is_none()
    }

    /// Names and places from this model up to, but without, the root: the way to the model.
    pub(crate) fn segments_upward(&self) -> impl Iterator<Item = (&'static str, Option<u32>)> {
        self.upward().map(|path| (path.field.name(), path.index()))
    }

    /// Names and keys in the same order: who the model is, wherever it is kept.
    pub(crate) fn keys_upward(&self) -> impl Iterator<Item = (&'static str, Option<Key<'_>>)> {
        self.upward().map(|path| (path.field.name(), path.key()))
    }

    fn upward(&self) -> impl Iterator<Item = &Path<'_>> {
        std::iter::successors(Some(self), |path| path.parent).take_while(|path| !path.is_root())
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(parent) = self.parent.filter(|parent| !parent.is_root()) {
            write!(f, "{parent}.")?;
        }
        write!(f, "{}", Indexed(self.field.name(), self.key()))
    }
}

debug_as_display!(Path<'_>);

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => f.write_str(name),
        }
    }
}

/// Prints `name` or `name[index]`.
pub(crate) struct Indexed<I>(pub &'static str, pub Option<I>);

impl<I: fmt::Display> fmt::Display for Indexed<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)?;
        self.1.as_ref().map_or(Ok(()), |index| write!(f, "[{index}]"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_member_prints_its_key_and_keeps_its_place() {
        let (root, names) = (Path::root(&"Map"), ["Bonn".into(), "Berlin".into()]);
        let nodes = root.child(&"node").with_keys(Keys::Names(&names));
        let node = nodes.path().member(1);
        let cells = node.child(&"cell").with_keys(Keys::Numbers(&[1 << 40]));
        let cell = cells.path().member(0);
        assert_eq!(cell.to_string(), "node[Berlin].cell[1099511627776]");
        assert_eq!(Vec::from_iter(cell.segments_upward()), [("cell", Some(0)), ("node", Some(1))]);
    }
}
