//! Finds out whose code panicked, at no cost until it does.

use crate::Path;
use crate::engine::Run;

/// Where a panic came from.
#[derive(Default)]
pub(crate) struct Culprit {
    pub path: Option<String>,
    /// The model's output port, if the panic was on a wire from it.
    pub port: Option<&'static str>,
}

/// Records its path as the source of a panic, if a panic drops it before `disarm` is called.
///
/// It holds a copy of the path, and its `drop` is one small call. Otherwise the compiler would
/// write it to the stack before each call of a model.
pub struct Blame<'a> {
    path: Path<'a>,
    pub(crate) run: &'a mut Run,
}

/// As [`Blame`], for the wires from one of the model's ports.
pub struct WireBlame<'a> {
    sender: Blame<'a>,
    port: &'static str,
}

impl<'a> Blame<'a> {
    #[inline(always)]
    pub(crate) fn model(path: &Path<'a>, run: &'a mut Run) -> Self {
        Self { path: *path, run }
    }

    #[inline(always)]
    pub fn wire<O>(
        sender: &Path<'a>,
        port: &'static str,
        step: &'a mut crate::engine::Step<O>,
    ) -> WireBlame<'a> {
        WireBlame { sender: Self::model(sender, &mut step.run), port }
    }

    #[inline(always)]
    pub fn disarm(self) {
        std::mem::forget(self);
    }
}

impl WireBlame<'_> {
    #[inline(always)]
    pub fn disarm(self) {
        std::mem::forget(self);
    }
}

impl Drop for Blame<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        let culprit = &mut self.run.culprit;
        self.path.rarely(move |path| culprit.path = Some(path.to_string()));
    }
}

impl Drop for WireBlame<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.sender.run.culprit.port = Some(self.port);
    }
}
