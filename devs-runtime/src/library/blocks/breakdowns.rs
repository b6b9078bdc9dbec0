//! What a `Machine` and a `Server` that break down have in common.

use crate::Wires;
use crate::prelude::*;

/// The call for a repair from a [`Machine`](super::Machine) or a server: the entity that a crew's [`Server`](super::Server) serves.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// coupled! {
///     struct Shop {
///         #[input] parts: char,
///         #[output] done: char,
///         lathe: Machine<char> = Machine::new(Dist::constant(5.0)).breakdowns(Dist::constant(3.0)),
///         crew: Server<Breakdown> = Server::new(1, Dist::constant(10.0)),
///     }
///     wires {
///         self.parts -> lathe.input;
///         lathe.output -> self.done;
///         lathe.broken -> crew.enter[0];
///         crew.leave[0] -> lathe.repaired;
///     }
/// }
///
/// let mut sim = Simulation::new(Shop::new()).record_outputs();
/// sim.feed(0, |shop| shop.parts.push('a'))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.done), [(Time::new(15), 'a')]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Breakdown {
    /// When the work stopped.
    pub at: Time,
}

/// The methods of a block with the fields `line`, `up_time` and `repair_time`.
macro_rules! breakdown_methods {
    () => {
        /// A unit breaks down after working for a time drawn from `up_time`, and does not wear
        /// while it is idle. The work that it had done on the entity is kept.
        #[must_use]
        pub fn breakdowns(mut self, up_time: Dist) -> Self {
            self.line.terms.given.note("breakdowns");
            Self { up_time: Some(up_time), ..self }
        }

        /// Repairs start at once and take this long. Without it, a crew is called on `broken`.
        #[must_use]
        pub fn repair(mut self, repair_time: Dist) -> Self {
            self.line.terms.given.note("repair");
            Self { repair_time: Some(repair_time), ..self }
        }
    };
}
pub(super) use breakdown_methods;

/// Fails the run unless each breakdown would be repaired in exactly one way.
pub(super) fn check_repairs(breaks_down: bool, repairs_itself: bool, wires: &Wires, cx: &mut Cx) {
    let (broken, repaired) = (wires.output("broken"), wires.input("repaired"));
    if repairs_itself && !breaks_down {
        cx.fail("`repair` needs `breakdowns`, or there would be nothing to repair");
    } else if repairs_itself && broken.reaches_model() {
        cx.fail(
            "with `repair` it never calls the crew that `broken` is wired to; remove one of them",
        );
    } else if breaks_down && !repairs_itself && broken.is_wired() && !repaired.is_wired() {
        cx.fail("it would stay down after a breakdown; wire the crew's answer to `repaired`");
    }
}
