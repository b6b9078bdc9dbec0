//! A binary heap of alarms.
//!
//! `BinaryHeap` stores an item field by field and then loads it whole, which stalls the processor.
//! With a few timers that took a quarter of a run. Here the moving alarm stays in registers.

use super::WaitId;
use crate::Time;

#[derive(Clone, Copy)]
pub(super) struct Alarm {
    pub time: Time,
    /// Breaks ties, and tells this alarm from a later one whose wait has the same number.
    pub serial: u64,
    pub wait: WaitId,
    /// The slot of the process, so that it can be loaded at the same time as the wait.
    pub process: u32,
}

impl Alarm {
    /// One number compares without a branch, where a pair would take one. No time is negative.
    #[inline(always)]
    fn key(self) -> u128 {
        (self.time.ticks() as u128) << 64 | u128::from(self.serial)
    }
}

#[derive(Default)]
pub(super) struct AlarmHeap(Vec<Alarm>);

impl AlarmHeap {
    #[inline(always)]
    pub fn first(&self) -> Option<&Alarm> {
        self.0.first()
    }

    #[inline(always)]
    pub fn push(&mut self, alarm: Alarm) {
        let hole = self.0.len();
        self.0.push(alarm);
        rise(&mut self.0, hole, alarm);
    }

    #[inline(always)]
    pub fn remove_first(&mut self) {
        let Some(last) = self.0.pop() else { return };
        let (alarms, mut hole) = (&mut self.0[..], 0);
        if alarms.is_empty() {
            return;
        }
        // The last alarm probably belongs near the bottom, so the hole goes there first.
        while 2 * hole + 1 < alarms.len() {
            let (left, right) = (2 * hole + 1, (2 * hole + 2).min(alarms.len() - 1));
            let child = left + usize::from(alarms[right].key() < alarms[left].key());
            alarms[hole] = alarms[child];
            hole = child;
        }
        rise(alarms, hole, last);
    }

    pub fn retain(&mut self, keeps: impl Fn(&Alarm) -> bool) {
        self.0.retain(keeps);
        // A sorted list is a heap.
        self.0.sort_unstable_by_key(|alarm| alarm.key());
    }
}

#[inline(always)]
fn rise(alarms: &mut [Alarm], mut hole: usize, alarm: Alarm) {
    while hole > 0 {
        let parent = alarms[(hole - 1) / 2];
        if parent.key() < alarm.key() {
            break;
        }
        alarms[hole] = parent;
        hole = (hole - 1) / 2;
    }
    alarms[hole] = alarm;
}
