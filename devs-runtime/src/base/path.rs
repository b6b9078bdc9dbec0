//! Where a model sits in the tree.

use crate::base::wording::debug_as_display;
use std::fmt;

/// A model's place below the root. It prints as `shop.stage[2]`, and the root as its type's name.
///
/// A path is a chain of references on the stack: no text exists until it is printed. An
/// [`Observer`](crate::Observer) is given one with each event.
#[derive(Clone, Copy)]
pub struct Path<'a> {
    parent: Option<&'a Path<'a>>,
    name: &'static str,
    /// Or `NO_INDEX`. An `Option` would cost instructions in every loop over members.
    index: u32,
}

const NO_INDEX: u32 = u32::MAX;

impl<'a> Path<'a> {
    #[inline(always)]
    pub(crate) fn root(name: &'static str) -> Self {
        Self { parent: None, name, index: NO_INDEX }
    }

    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn child(&'a self, name: &'static str) -> Self {
        Self { parent: Some(self), name, index: NO_INDEX }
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
            name: &'static str,
            index: u32,
            call: impl FnOnce(Path<'a>),
        ) {
            call(Path { parent, name, index });
        }
        assemble(self.parent, self.name, self.index, call);
    }

    fn index(&self) -> Option<u32> {
        (self.index != NO_INDEX).then_some(self.index)
    }

    /// Whether this is the model given to [`Simulation::new`](crate::Simulation::new).
    #[must_use]
    pub fn is_root(&self) -> bool {
        self.parent.is_none()
    }

    /// Names and indices from this model up to, but without, the root.
    pub(crate) fn segments_upward(&self) -> impl Iterator<Item = (&'static str, Option<u32>)> {
        std::iter::successors(Some(self), |path| path.parent)
            .take_while(|path| !path.is_root())
            .map(|path| (path.name, path.index()))
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(parent) = self.parent.filter(|parent| !parent.is_root()) {
            write!(f, "{parent}.")?;
        }
        write!(f, "{}", Indexed(self.name, self.index()))
    }
}

debug_as_display!(Path<'_>);

/// Prints `name` or `name[index]`.
pub(crate) struct Indexed<I>(pub &'static str, pub Option<I>);

impl<I: fmt::Display> fmt::Display for Indexed<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)?;
        self.1.as_ref().map_or(Ok(()), |index| write!(f, "[{index}]"))
    }
}
