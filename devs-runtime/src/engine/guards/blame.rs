//! Finds out whose code panicked, at no cost until it does.

use crate::Path;
use crate::engine::Run;

/// Where a panic came from.
pub(crate) struct Culprit {
    pub path: String,
    /// The model's output port, if the panic was on a wire from it.
    pub port: Option<&'static str>,
}

/// Records its path as the source of a panic, if a panic drops it before `lift` is called.
///
/// It holds a copy of the path, since a reference would keep the path out of registers.
pub struct Blame<'a> {
    path: Path<'a>,
    port: Option<&'static str>,
    pub(crate) run: &'a mut Run,
}

impl<'a> Blame<'a> {
    #[inline(always)]
    pub(crate) fn model(path: &Path<'a>, run: &'a mut Run) -> Self {
        Self { path: *path, port: None, run }
    }

    #[inline(always)]
    pub fn wire<O>(
        sender: &Path<'a>,
        port: &'static str,
        step: &'a mut crate::engine::Step<O>,
    ) -> Self {
        Self { path: *sender, port: Some(port), run: &mut step.run }
    }

    #[inline(always)]
    pub fn lift(self) {
        std::mem::forget(self);
    }
}

impl Drop for Blame<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        let (port, culprit) = (self.port, &mut self.run.culprit);
        self.path.rarely(move |path| *culprit = Some(Culprit { path: path.to_string(), port }));
    }
}
