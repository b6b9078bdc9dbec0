//! Ends a zero-delay loop whose messages multiply and own much memory.
//!
//! What a message owns shows only in the memory of the process. That is slow to read, and other
//! threads change it too, so it counts only while the bags of this run keep doubling.

use super::FLOOD;
use crate::engine::Run;
use crate::{Path, Time};
use rustc_hash::FxHashMap;
use std::any::type_name;
use std::time::{Duration, Instant};

const COPIES_PER_SAMPLE: isize = 16;
/// A reading takes microseconds, and memory fills by some tens of megabytes in this time.
const BETWEEN_READINGS: Duration = Duration::from_millis(5);
/// Bags that merely vary stop setting records early. Those that fill the memory are still
/// doubling after this fraction of the limit.
const LATE: u64 = 16;

/// A port's name and the type of its messages. Models of one type count together.
type PortKind = (&'static str, &'static str);

#[derive(Default)]
pub(crate) struct Swelling {
    /// The bytes by which the process may grow in one instant.
    pub(super) limit: u64,
    copies_to_sample: isize,
    time: Time,
    /// The bag that each port has to double, at this instant.
    records: FxHashMap<PortKind, usize>,
    /// From the first doubling of this instant on.
    growth: Option<Growth>,
}

struct Growth {
    last_read: Instant,
    first_reading: Option<u64>,
    bytes: u64,
    doubled_late: bool,
}

impl Run {
    /// Notes the `copies` of one message out of a `bag` of that many. Plain data costs nothing here.
    #[inline(always)]
    pub(crate) fn watch_memory<T>(
        &mut self,
        path: &Path<'_>,
        port: &'static str,
        bag: usize,
        copies: usize,
    ) {
        // WebAssembly has neither the clock nor the reading.
        if !std::mem::needs_drop::<T>() || cfg!(target_family = "wasm") {
            return;
        }
        self.swelling.copies_to_sample -= copies as isize;
        if self.swelling.copies_to_sample < 0 {
            path.rarely(move |path| {
                if self.swelling.is_past_limit(self.now, (port, type_name::<T>()), bag) {
                    // With no budget, the rest of the step delivers no bags.
                    self.budget = -1;
                    self.fail(path, &FLOOD);
                }
            });
        }
    }
}

impl Swelling {
    fn is_past_limit(&mut self, now: Time, port: PortKind, bag: usize) -> bool {
        self.copies_to_sample = COPIES_PER_SAMPLE;
        if self.time != now {
            (self.time, self.growth) = (now, None);
            self.records.clear();
            return false;
        }
        let record = self.records.entry(port).or_insert(bag);
        if bag / 2 >= *record {
            *record = bag;
            let growth = self.growth.get_or_insert_with(Growth::new);
            growth.doubled_late |= growth.read() > self.limit / LATE;
        }
        self.growth.as_mut().is_some_and(|growth| growth.read() > self.limit && growth.doubled_late)
    }
}

impl Growth {
    fn new() -> Self {
        Self { last_read: Instant::now(), first_reading: None, bytes: 0, doubled_late: false }
    }

    fn read(&mut self) -> u64 {
        if self.last_read.elapsed() >= BETWEEN_READINGS {
            self.last_read = Instant::now();
            if let Some(memory) = memory_stats::memory_stats() {
                let resident = memory.physical_mem as u64;
                self.bytes = resident.saturating_sub(*self.first_reading.get_or_insert(resident));
            }
        }
        self.bytes
    }
}
