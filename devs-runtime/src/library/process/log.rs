//! The rows that processes log, which wait for the end of their model's transition.

use crate::Cx;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use std::cell::{Cell, RefCell};

#[derive(Default)]
pub(super) struct Rows {
    is_logging: Cell<bool>,
    waiting: RefCell<Vec<(&'static str, Box<RawValue>)>>,
}

impl Rows {
    #[inline]
    pub fn begin(&self, cx: &Cx) {
        self.is_logging.set(cx.is_logging());
    }

    #[inline]
    pub fn add(&self, name: &'static str, row: &impl Serialize) -> serde_json::Result<()> {
        if self.is_logging.get() {
            let row = to_raw_value(row)?;
            self.waiting.borrow_mut().push((name, row));
        }
        Ok(())
    }

    #[inline]
    pub fn hand_over(&self, cx: &mut Cx) {
        if self.is_logging.get() {
            self.waiting.borrow_mut().drain(..).for_each(|(name, row)| cx.log(name, &row));
        }
    }
}
