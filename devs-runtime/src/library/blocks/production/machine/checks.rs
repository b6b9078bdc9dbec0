//! Refuses the settings and wires of a `Machine` that would have no effect.

use super::Machine;
use crate::blocks::breakdowns::check_repairs;
use crate::prelude::*;

impl<T> Machine<T> {
    pub(super) fn check(&mut self, cx: &mut Cx) {
        let wires = std::mem::take(&mut self.wires);
        self.line.terms.given.check(cx);
        check_repairs(self.up_time.is_some(), self.repair_time.is_some(), &wires, cx);

        let line_settings = [
            ("priority", self.line.terms.priority.is_some()),
            ("patience", self.line.terms.patience.is_some()),
            ("lifo", self.line.lifo),
            ("waiting_room", self.line.limit != usize::MAX),
        ];
        if let Some((setting, _)) = line_settings.into_iter().find(|(_, is_set)| *is_set)
            && !wires.input("input").is_wired()
        {
            cx.fail(format_args!(
                "`{setting}` applies to the machine's own queue, but `input` has no wire, and a \
                 `Buffer` hands its parts over in order; wire the parts to `input`, or remove it"
            ));
        }

        let mut rows = self.shifts.iter().flat_map(|shifts| shifts.rows());
        let takes_parts = wires.input("upstream").reaches_model();
        let problems = [
            (
                self.supply.is_some() && takes_parts,
                "with `supply` it never takes a part from `upstream`; remove one of them",
            ),
            (
                wires.output("upstream").reaches_model() && !takes_parts,
                "it asks for parts on `upstream`, but no wire brings any; join it with `<->`",
            ),
            (
                !self.is_blocking && wires.output("downstream").reaches_model(),
                "`downstream` is wired, but only a machine that is `blocking()` sends parts there",
            ),
            (
                self.is_blocking && wires.output("output").reaches_model(),
                "`output` is wired, but a machine that is `blocking()` sends parts on `downstream`",
            ),
            (
                wires.output("downstream").is_wired() && !wires.input("downstream").is_wired(),
                "it would wait for room on `downstream`, but no wire answers; join it with `<->`",
            ),
            (
                self.pauses_at_shift_end && self.shifts.is_none(),
                "`preempt_at_shift_end` needs `shifts`",
            ),
            (
                rows.any(|(_, units)| *units > 1),
                "invalid shift table: a machine is one unit, so each row must give 0 or 1",
            ),
        ];
        if let Some((_, problem)) = problems.into_iter().find(|(is_found, _)| *is_found) {
            cx.fail(problem);
        }
    }
}
