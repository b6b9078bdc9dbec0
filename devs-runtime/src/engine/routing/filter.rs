//! Wires that pass only some messages.

use crate::engine::Step;
use crate::model::observer::Endpoint;
use crate::model::port::PortIndex;
use crate::{ErrorKind, Path};

/// Calls a wire's `filter`. As an argument, the closure needs no type for its parameter.
#[inline(always)]
pub fn passes<T>(message: &T, filter: impl FnOnce(&T) -> bool) -> bool {
    filter(message)
}

/// A message on a required port must not be lost, whatever the filters say.
#[cold]
pub fn refuse_untaken<O>(
    path: Path<'_>,
    port: &'static str,
    index: impl PortIndex,
    step: &mut Step<O>,
) {
    let from = Endpoint { path, port, index: index.get() };
    let cause = format!(
        "sent on the required port `{}`, and no wire took the message; add one for what the filters leave",
        from.port_name()
    );
    step.run.fail(ErrorKind::Structure, path, &cause);
}
