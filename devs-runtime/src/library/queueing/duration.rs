//! How long something takes for an entity.

use crate::prelude::*;
use std::rc::Rc;

type Draw<T> = Rc<dyn Fn(&str, &T, &mut RandomStream, &mut Cx) -> Time>;

#[derive(Clone)]
pub(crate) enum Duration<T> {
    Sampled(Dist),
    Computed(Draw<T>),
}

impl<T> Duration<T> {
    pub fn computed<D: IntoTime>(time: impl Fn(&T, &mut RandomStream) -> D + 'static) -> Self {
        Self::Computed(Rc::new(move |name, entity, rng, cx| cx.delay(name, time(entity, rng))))
    }

    #[inline(always)]
    pub fn draw(&self, name: &str, entity: &T, rng: &mut RandomStream, cx: &mut Cx) -> Time {
        match self {
            Self::Sampled(dist) => cx.delay(name, dist.sample(rng)),
            Self::Computed(draw) => draw(name, entity, rng, cx),
        }
    }
}

/// The time `delay` from now, or `NEVER` if that is beyond the range.
#[inline]
pub fn after(delay: Time, cx: &Cx) -> Time {
    cx.now().saturating_add(delay)
}

/// For comparison with a snapshot: the distribution, or `None` for a closure.
#[cfg(feature = "serde")]
impl<T> serde::Serialize for Duration<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Sampled(dist) => dist.serialize(serializer),
            Self::Computed(_) => serializer.serialize_none(),
        }
    }
}
