//! The limits on size, over a coupled model's `new` and all those that it calls.

use crate::base::nesting::MAX_LEVELS;
use std::cell::RefCell;

/// The most members that all the arrays of a model can have together.
const MAX_MEMBERS: usize = 100_000_000;

/// What the outermost `new` has built so far.
#[derive(Default)]
struct Built {
    levels: usize,
    members: usize,
    /// Once past a limit, nothing more is built: a recursion that branches would never end.
    refusal: Option<String>,
}

thread_local! {
    /// A child's `new` is called by the modeller's own code, so no argument can tell it how deep it
    /// is. This is blank again when the outermost `new` ends, so no model affects the next.
    static BUILT: RefCell<Built> = RefCell::default();
}

/// One `new` that is under way.
pub(super) struct Level(usize);

impl Level {
    pub fn enter() -> Self {
        BUILT.with_borrow_mut(|built| {
            built.levels += 1;
            Self(built.levels)
        })
    }

    pub fn number(&self) -> usize {
        self.0
    }

    pub fn refuse(&self, refusal: impl FnOnce() -> String) {
        BUILT.with_borrow_mut(|built| _ = built.refusal.get_or_insert_with(refusal));
    }

    pub fn refusal(&self) -> Option<String> {
        BUILT.with_borrow(|built| built.refusal.clone())
    }

    /// Whether to go on with `child`, which has `height` levels as far as is known.
    pub fn admits_child(&self, child: &str, height: usize) -> bool {
        if self.0 + height > MAX_LEVELS {
            self.refuse(|| {
                format!("`{child}` is nested too deep; the limit is {MAX_LEVELS} levels")
            });
        }
        BUILT.with_borrow(|built| built.refusal.is_none())
    }

    /// How many more members there may be.
    pub fn room(&self) -> usize {
        BUILT.with_borrow(|built| MAX_MEMBERS.saturating_sub(built.members))
    }

    /// Counts the members of the array `child`.
    pub fn add_array(&self, child: &str, len: usize) {
        let members = BUILT.with_borrow_mut(|built| {
            built.members = built.members.saturating_add(len);
            built.members
        });
        if members > MAX_MEMBERS {
            self.refuse(|| {
                format!("`{child}` has length {len}; the limit is {MAX_MEMBERS}, for all arrays together")
            });
        }
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        BUILT.with_borrow_mut(|built| match self.0 {
            1 => *built = Built::default(),
            level => built.levels = level - 1,
        });
    }
}
