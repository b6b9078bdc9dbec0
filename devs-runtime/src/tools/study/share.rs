//! This process's place among the tasks of a cluster, by the variables of Slurm and MPI.
//!
//! The variables may be inherited, and the other tasks may be running other studies. So they only
//! decide which replications a task takes first, and never which it may leave undone.

/// Open MPI and MPICH come first, because under Slurm their ranks inherit the variables of their
/// own daemons. `SLURM_NTASKS` would not do: a batch script has it without `srun`.
const LAUNCHERS: [(&str, &str); 3] = [
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ("PMI_RANK", "PMI_SIZE"),
    ("SLURM_PROCID", "SLURM_STEP_NUM_TASKS"),
];

#[derive(Clone, Copy)]
pub(super) struct Share {
    pub index: u64,
    pub count: u64,
    /// The number of the job array, and of this job within it.
    array: Option<(u64, u64)>,
}

impl Share {
    pub const WHOLE: Self = Self { index: 0, count: 1, array: None };

    /// Each job of an array may itself start several tasks.
    pub fn from_environment() -> Self {
        let mut launchers = LAUNCHERS.iter();
        let task = launchers.find_map(|(rank, size)| number(rank).zip(number(size)));
        let (task, tasks) = task.filter(|(task, tasks)| task < tasks).unwrap_or((0, 1));
        let (job, jobs) = place_in_array().unwrap_or((0, 1));
        let array = number("SLURM_ARRAY_JOB_ID").zip(number("SLURM_ARRAY_TASK_ID"));
        Self { index: job * tasks + task, count: jobs * tasks, array }
    }

    pub fn is_whole(self) -> bool {
        self.count == 1
    }

    /// Whether the job at this place in a list is among those that this task takes first.
    pub fn holds(self, place: usize) -> bool {
        place as u64 % self.count == self.index
    }

    pub fn is_in_array(self) -> bool {
        self.array.is_some()
    }

    /// Whether the process of that [`name`](Self::name) was another job of the same array.
    pub fn is_in_array_with(self, name: &str) -> bool {
        let is_of = |(array, _)| name.starts_with(&format!("array {array}, "));
        self.array.is_some_and(is_of) && name != self.name()
    }

    pub fn name(self) -> String {
        match self.array {
            Some((array, job)) => format!("array {array}, job {job}\n"),
            None => "no array\n".to_owned(),
        }
    }
}

/// It is exact for evenly spaced indices, and near enough for others.
fn place_in_array() -> Option<(u64, u64)> {
    let array = |name: &str| number(&format!("SLURM_ARRAY_TASK_{name}"));
    let (id, count) = (array("ID")?, array("COUNT")?.max(1));
    let (first, last) = (array("MIN").unwrap_or(0), array("MAX").unwrap_or(0));
    // Slurm gives a list such as `0,2,4` the step 1, so its own variable is of no use.
    let step = (last.saturating_sub(first) / (count - 1).max(1)).max(1);
    Some((id.saturating_sub(first) / step % count, count))
}

fn number(variable: &str) -> Option<u64> {
    std::env::var(variable).ok()?.parse::<u32>().ok().map(u64::from)
}
