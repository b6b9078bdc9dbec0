use crate::TimeError;
use crate::library::parameter::sorted_rows;
use crate::prelude::*;

/// A value that changes at given times: the rate of [`Arrivals`](crate::blocks::Arrivals), or the shifts
/// of a [`Server`](crate::blocks::Server).
///
/// Each row is `(time, value)` and holds until the next. The rows may be in any order.
///
/// ```
/// use devs_runtime::blocks::*;
/// use devs_runtime::prelude::*;
///
/// // Three on duty from 8 to 20 each day, and one through the night.
/// let shifts = Timetable::new([(8, 3), (20, 1)]).repeat_every(24);
/// let mut sim = Simulation::new(Server::<u64>::new(0, Dist::constant(0.5)).shifts(shifts));
/// sim.run_until(48)?;
/// assert_eq!(sim.report().get("on_duty.mean"), Some(2.0));
/// # Ok::<(), devs_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Timetable<V> {
    /// Sorted by time.
    rows: Vec<(Time, V)>,
    bad_row: Option<String>,
    period: Result<Time, TimeError>,
}

impl<V: Copy> Timetable<V> {
    /// A table whose last row holds for ever.
    #[must_use]
    pub fn new(rows: impl IntoIterator<Item = (impl IntoTime, V)>) -> Self {
        let (rows, bad_row) = sorted_rows(rows, IntoTime::try_into_delay);
        Self { rows, bad_row, period: Ok(Time::NEVER) }
    }

    /// Starts over at each multiple of `period`, which must be later than every row. The last row
    /// also holds before the first, as a night shift does.
    #[must_use]
    pub fn repeat_every(self, period: impl IntoTime) -> Self {
        let is_repeated = self.period != Ok(Time::NEVER);
        let bad_row = self.bad_row.or(is_repeated.then(|| "`repeat_every` is set twice".into()));
        Self { period: period.try_into_interval(), bad_row, ..self }
    }

    /// Says whether the table is usable, and fails the run if not.
    pub(crate) fn check(&self, name: &str, cx: &mut Cx) -> bool {
        cx.check_setting("period", self.period);
        let problem = self.problem();
        problem.iter().for_each(|problem| cx.fail(format_args!("invalid {name}: {problem}")));
        problem.is_none()
    }

    pub(crate) fn problem(&self) -> Option<String> {
        let twins = self.rows.windows(2).find(|pair| pair[0].0 == pair[1].0);
        match (&self.bad_row, self.period, twins, self.rows.last()) {
            (Some(bad_row), ..) => Some(bad_row.clone()),
            (_, Err(error), ..) => Some(format!("the period: {error}")),
            (.., Some(twins), _) => Some(format!("two rows have the time {}", twins[0].0)),
            (.., None) => Some("it has no rows".to_owned()),
            (_, Ok(period), _, Some((last, _))) => (*last >= period)
                .then(|| format!("the row at {last} is not within the period, {period}")),
        }
    }

    pub(crate) fn rows(&self) -> &[(Time, V)] {
        &self.rows
    }

    /// `NEVER` for a table that does not repeat.
    pub(crate) fn period(&self) -> Time {
        self.period.unwrap_or(Time::NEVER)
    }

    /// The value at `time`, if any row has begun, and when it next changes.
    pub(crate) fn at(&self, time: Time) -> (Option<V>, Time) {
        let (period, phase) = (self.period(), time % self.period());
        let begun = self.rows.partition_point(|(start, _)| *start <= phase);
        let overnight = self.rows.last().filter(|_| period != Time::NEVER);
        let value = self.rows[..begun].last().or(overnight).map(|(_, value)| *value);
        let wait = match self.rows.get(begun) {
            Some((next, _)) => Some(*next - phase),
            None => (period - phase).checked_add(self.rows[0].0),
        };
        (value, wait.and_then(|wait| time.checked_add(wait)).unwrap_or(Time::NEVER))
    }
}
