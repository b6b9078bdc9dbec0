//! Wakers, for the futures of other crates. Those of this crate wake their process directly.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Wake, Waker};

/// The slots of the processes whose wakers were called.
#[derive(Default)]
pub(super) struct Woken {
    has_any: AtomicBool,
    slots: Mutex<Vec<u32>>,
}

struct WakeSlot {
    slot: u32,
    woken: Arc<Woken>,
}

impl Woken {
    pub fn waker(self: &Arc<Self>, slot: u32) -> Waker {
        Arc::new(WakeSlot { slot, woken: Arc::clone(self) }).into()
    }

    #[inline]
    pub fn take(&self) -> Option<Vec<u32>> {
        self.has_any.load(Ordering::Relaxed).then(|| {
            let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
            self.has_any.store(false, Ordering::Relaxed);
            std::mem::take(&mut *slots)
        })
    }
}

impl Wake for WakeSlot {
    fn wake(self: Arc<Self>) {
        let mut slots = self.woken.slots.lock().unwrap_or_else(PoisonError::into_inner);
        slots.push(self.slot);
        self.woken.has_any.store(true, Ordering::Relaxed);
    }
}
