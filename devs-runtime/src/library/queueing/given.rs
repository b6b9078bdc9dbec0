//! Catches a builder method that is called twice, where the second call would undo the first.

use crate::prelude::*;

/// The names of the settings that a block was given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Given(Vec<&'static str>);

impl Given {
    pub fn note(&mut self, setting: &'static str) {
        self.0.push(setting);
    }

    pub fn note_twice(&mut self, setting: &'static str) {
        self.0.extend([setting; 2]);
    }

    /// Fails the run if a setting was given twice.
    pub fn check(&self, cx: &mut Cx) {
        let is_repeated = |&(place, setting): &(usize, _)| self.0[..place].contains(setting);
        if let Some((_, setting)) = self.0.iter().enumerate().find(is_repeated) {
            cx.fail(format_args!(
                "`{setting}` is set twice, so the first would have no effect; remove one of them"
            ));
        }
    }
}
