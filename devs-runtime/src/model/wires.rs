//! Which of a model's ports have wires.

use std::ops::Range;

/// Tells an atomic model which of its ports are wired: the type of a `#[wires]` field.
///
/// It is filled in before `start`. A wire counts only if it leads somewhere, through any number of
/// coupled models: one that ends at an absent child, or at a parent's port with no further wire, does not.
///
/// ```
/// use devs_runtime::prelude::*;
/// use devs_runtime::Wires;
///
/// #[atomic]
/// struct Valve {
///     #[input] open: (),
///     #[wires] wires: Wires,
/// }
///
/// impl Atomic for Valve {
///     fn start(&mut self, cx: &mut Cx) {
///         if !self.wires.input("open").is_wired() {
///             cx.fail("nothing could ever open it, so wire `open`");
///         }
///     }
///
///     fn external(&mut self, _: &mut Self::Inputs, _: &mut Cx) {}
/// }
///
/// coupled! {
///     struct Plant { valve: Valve = Valve::new() }
///     wires {}
/// }
///
/// let error = Simulation::new(Plant::new()).run().unwrap_err();
/// assert_eq!(error.to_string(), "`valve` at time 0: nothing could ever open it, so wire `open`");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Wires(Box<[PortWires]>);

/// The wires of one port, from [`Wires`].
#[derive(Clone, Debug)]
pub struct PortWires {
    pub(crate) name: &'static str,
    pub(crate) is_input: bool,
    /// The indices that are wired, in order. A plain port has the index 0.
    pub(crate) indices: Box<[Range<usize>]>,
    pub(crate) reaches_model: bool,
}

impl Wires {
    pub(crate) fn new(ports: Vec<PortWires>) -> Self {
        Self(ports.into())
    }

    /// The wires that end at a port.
    ///
    /// # Panics
    ///
    /// If the model has no input of that name, or the run has not begun.
    #[must_use]
    #[track_caller]
    pub fn input(&self, name: &str) -> &PortWires {
        self.port(name, true)
    }

    /// The wires that leave a port.
    ///
    /// # Panics
    ///
    /// If the model has no output of that name, or the run has not begun.
    #[must_use]
    #[track_caller]
    pub fn output(&self, name: &str) -> &PortWires {
        self.port(name, false)
    }

    #[track_caller]
    fn port(&self, name: &str, is_input: bool) -> &PortWires {
        let side = self.0.iter().filter(|port| port.is_input == is_input);
        let Some(port) = side.clone().find(|port| port.name == name) else {
            let kind = if is_input { "input" } else { "output" };
            panic!("{}", crate::base::wording::unknown(kind, name, side.map(|port| port.name)));
        };
        port
    }
}

impl PortWires {
    /// Whether messages can pass, at any index. The root's own ports count as wired, since they
    /// can be fed and read.
    #[must_use]
    pub fn is_wired(&self) -> bool {
        !self.indices.is_empty()
    }

    /// As [`is_wired`](Self::is_wired), but false if this model is itself the root, where what it
    /// sends may go unread.
    #[must_use]
    pub fn has_wire(&self) -> bool {
        // Only the root has every index wired.
        self.indices.first().is_some_and(|indices| *indices != (0..usize::MAX))
    }

    /// As [`is_wired`](Self::is_wired), for one index of a port array.
    #[must_use]
    pub fn is_wired_at(&self, index: usize) -> bool {
        let next = self.indices.partition_point(|range| range.end <= index);
        self.indices.get(next).is_some_and(|range| range.contains(&index))
    }

    /// Whether there is an atomic model at the other end of a wire, and not just a port of the root.
    #[must_use]
    pub fn reaches_model(&self) -> bool {
        self.reaches_model
    }
}
