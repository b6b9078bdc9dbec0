use crate::TimeError;
use crate::library::next_output::{next_output_method, next_output_upgrade};
use crate::library::parameter::sorted_rows;
use crate::prelude::*;

/// Sends the rows of a table on `output`. Rows with equal times go in one bag, in row order.
///
/// ```
/// use devs_runtime::prelude::*;
///
/// let shifts = TableGenerator::new([(8, "day"), (20, "night")]).repeat_every(24);
/// let mut sim = Simulation::new(shifts).record_outputs();
/// sim.run_until(40)?;
/// assert_eq!(sim.outputs(|out| &out.output).last(), Some(&(Time::new(32), "day")));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[atomic(new = build)]
#[derive(Clone, Debug)]
pub struct TableGenerator<T> {
    #[output]
    output: T,
    /// Sorted by time.
    rows: Vec<(Time, T)>,
    bad_row: Option<String>,
    given_as_gaps: bool,
    #[setting(Repeat::No)]
    repeat: Repeat,
    #[state(hidden, init = Time::NEVER)]
    period: Time,
    #[state]
    next_row: usize,
    #[state(hidden)]
    gap: Time,
    #[state(hidden, init = Time::NEVER)]
    next_output: Time,
}

#[derive(Clone, Copy, Debug)]
enum Repeat {
    No,
    AtLastRow,
    Every(Result<Time, TimeError>),
}

impl<T> TableGenerator<T> {
    /// Each row is `(time, value)`. The times are absolute, in any order.
    #[must_use]
    pub fn new(rows: impl IntoIterator<Item = (impl IntoTime, T)>) -> Self {
        let (rows, bad_row) = sorted_rows(rows, IntoTime::try_into_delay);
        Self::build(rows, bad_row, false)
    }

    /// Each row is `(delay after the row before, value)`.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// let table = TableGenerator::from_gaps([(2, 'a'), (3, 'b')]);
    /// let mut sim = Simulation::new(table).record_outputs();
    /// sim.run()?;
    /// assert_eq!(sim.outputs(|out| &out.output), [(Time::new(2), 'a'), (Time::new(5), 'b')]);
    /// # Ok::<(), devs_runtime::Error>(())
    /// ```
    #[must_use]
    pub fn from_gaps(rows: impl IntoIterator<Item = (impl IntoTime, T)>) -> Self {
        let (gaps, values): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let (rows, bad_row) = sorted_rows(Time::running_totals(gaps).zip(values), |time| time);
        Self::build(rows, bad_row, true)
    }

    /// Starts over at each multiple of `period`, which must be positive and no less than the last
    /// row's time.
    #[must_use]
    pub fn repeat_every(self, period: impl IntoTime) -> Self {
        Self { repeat: Repeat::Every(period.try_into_interval()), ..self }
    }

    /// Repeats with the last row's time as the period.
    ///
    /// With absolute times and a row at 0 that would leave the last row no duration, so it is an
    /// error: use [`repeat_every`](Self::repeat_every).
    #[must_use]
    pub fn repeat(self) -> Self {
        Self { repeat: Repeat::AtLastRow, ..self }
    }

    /// `NEVER` for a table that does not repeat.
    fn checked_period(&self, cx: &mut Cx) -> Time {
        let [first, last] =
            [self.rows.first(), self.rows.last()].map(|row| row.map(|(time, _)| *time));
        let period = match self.repeat {
            Repeat::No => Time::NEVER,
            Repeat::Every(period) => cx.check_setting("period", period),
            Repeat::AtLastRow => {
                if first == Some(Time::ZERO) && !self.given_as_gaps {
                    cx.fail("`repeat` with a row at time 0 leaves the last row no duration; give the period with `repeat_every`");
                }
                last.unwrap_or(Time::NEVER)
            }
        };
        if period == Time::ZERO {
            cx.fail("invalid period: it must be positive, and is 0");
        } else if let Some(last) = last.filter(|last| *last > period) {
            cx.fail(format_args!(
                "invalid period: {period} is less than the last row's time, {last}"
            ));
        }
        period
    }

    /// The value of the next row to be sent, if there is one.
    #[must_use]
    pub fn value(&self) -> Option<&T> {
        self.rows.get(self.next_row).map(|(_, value)| value)
    }

    next_output_method!();
}

impl<T: Message> Atomic for TableGenerator<T> {
    next_output_upgrade!();

    fn start(&mut self, cx: &mut Cx) {
        if let Some(bad_row) = &self.bad_row {
            return cx.fail(format_args!("invalid table: {bad_row}"));
        }
        self.period = self.checked_period(cx);
        if let Some((time, _)) = self.rows.first() {
            cx.hold(time);
        }
        self.next_output = cx.deadline();
    }

    #[inline]
    fn output(&mut self, out: &mut Self::Outputs, _: &Cx) {
        loop {
            let (time, value) = &self.rows[self.next_row];
            out.output.send(value.clone());
            self.next_row += 1;
            self.gap = match self.rows.get(self.next_row) {
                Some((next, _)) => *next - *time,
                None if self.period == Time::NEVER => Time::NEVER,
                None => {
                    self.next_row = 0;
                    self.period - *time + self.rows[0].0
                }
            };
            if self.gap > Time::ZERO {
                return;
            }
        }
    }

    #[inline]
    fn internal(&mut self, cx: &mut Cx) {
        cx.hold(self.gap);
        self.next_output = cx.deadline();
    }
}
