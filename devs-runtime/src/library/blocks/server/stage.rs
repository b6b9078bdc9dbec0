use crate::library::queueing::{Duration, Terms, terms_methods};
use crate::prelude::*;
use std::collections::BTreeMap;

/// One of several kinds of work that the units of a [`Server`](super::Server) share: see
/// [`Server::stage`](super::Server::stage).
///
/// It takes the server's priority and patience unless it sets its own.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// const REVIEW: usize = 1;
///
/// let doctor = Server::new(1, Dist::constant(10.0)).stage(REVIEW, Stage::new(Dist::constant(2.0)));
/// let mut sim = Simulation::new(doctor).record_outputs();
/// sim.feed(0, |doctor| doctor.input.push("Ada"))?;
/// sim.feed(1, |doctor| doctor.enter.push_to(REVIEW, "Ben"))?;
/// sim.run()?;
/// assert_eq!(sim.outputs(|out| &out.leave), [(Time::new(12), (REVIEW, "Ben"))]);
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(crate::SaveFields)]
pub struct Stage<T> {
    pub(super) service: Duration<T>,
    #[state]
    pub(super) terms: Terms<T>,
    #[state]
    pub(super) service_rng: RandomStream,
    #[state]
    pub(super) patience_rng: RandomStream,
}

impl<T> Stage<T> {
    /// Draws the service times from `service`.
    #[must_use]
    pub fn new(service: Dist) -> Self {
        Self::lasting(Duration::Sampled(service))
    }

    /// Works each service time out from the entity, when it arrives.
    #[must_use]
    pub fn new_with<D: IntoTime>(service: impl Fn(&T, &mut RandomStream) -> D + 'static) -> Self {
        Self::lasting(Duration::computed(service))
    }

    terms_methods!(terms);

    fn lasting(service: Duration<T>) -> Self {
        let (terms, service_rng, patience_rng) = Default::default();
        Self { service, terms, service_rng, patience_rng }
    }
}

/// A server's stages, by their index.
pub(super) struct Stages<T>(pub BTreeMap<usize, Stage<T>>);

impl<T> Default for Stages<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

#[cfg(feature = "serde")]
impl<T> crate::save::SaveFields for Stages<T> {
    fn save(&self, saver: &mut crate::save::Saver) {
        self.0.iter().for_each(|(index, stage)| saver.state(&format!("[{index}]"), stage));
    }

    fn restore(&mut self, restorer: &mut crate::save::Restorer<'_>) {
        self.0.iter_mut().for_each(|(index, stage)| restorer.state(&format!("[{index}]"), stage));
    }
}
