//! What results depend on besides the settings: the program, and its input files. Those are the
//! files that a parameter names or that the process has read through `Csv`.

use super::StudyError;
use super::plan::Plan;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

/// The length and CRC-32 of some bytes.
type Fingerprint = (u64, u32);

/// What each file held when `Csv` last read it. It is kept for the whole process, because a program
/// may read a file before its study exists, and on any thread.
static READ: Mutex<BTreeMap<PathBuf, Fingerprint>> = Mutex::new(BTreeMap::new());

static PROGRAM: LazyLock<Option<Fingerprint>> =
    LazyLock::new(|| fingerprint(&std::env::current_exe().ok()?));

pub(crate) fn note_input(path: &Path, bytes: &[u8]) {
    let fingerprint = (bytes.len() as u64, crc32fast::hash(bytes));
    locked(&READ).insert(path.to_owned(), fingerprint);
}

/// The program and input files that gave a replication.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Origin {
    program: Option<Fingerprint>,
    /// One checksum for all the files that parameters name.
    named: u32,
    /// The other files. One that changed during the study is listed with both its contents.
    read: BTreeSet<(PathBuf, Option<Fingerprint>)>,
}

pub(super) struct Inputs {
    named: BTreeMap<PathBuf, Option<Fingerprint>>,
    named_checksum: u32,
    read_before_the_study: BTreeSet<PathBuf>,
    /// What each file held when this study first met it.
    first_seen: Mutex<BTreeMap<PathBuf, Option<Fingerprint>>>,
}

impl Inputs {
    pub fn new(plan: &Plan) -> Self {
        let values = plan.parameters.iter().flat_map(|parameter| &parameter.values);
        let files = values.map(PathBuf::from).filter(|path| path.exists() && !path.is_dir());
        let with_fingerprint = |path: PathBuf| (path.clone(), fingerprint(&path));
        let named: BTreeMap<_, _> = files.map(with_fingerprint).collect();
        let read = locked(&READ).clone();
        // A pipe cannot be read again, so what it gave is all that there is to go by.
        let seen = read.iter().map(|(path, &was)| (path.clone(), fingerprint(path).or(Some(was))));
        Self {
            first_seen: Mutex::new(seen.chain(named.clone()).collect()),
            named_checksum: crc32fast::hash(&serde_json::to_vec(&named).unwrap_or_default()),
            read_before_the_study: read.into_keys().collect(),
            named,
        }
    }

    /// Reads the program now, before it can be built again.
    pub fn identify_program() {
        LazyLock::force(&PROGRAM);
    }

    /// The origin of a replication that has just run.
    pub fn origin(&self) -> Origin {
        let (mut first_seen, mut read) = (locked(&self.first_seen), BTreeSet::new());
        for (path, &latest) in locked(&READ).iter() {
            let first = *first_seen.entry(path.clone()).or_insert(Some(latest));
            if self.named.get(path) != Some(&Some(latest)) {
                read.extend([(path.clone(), first), (path.clone(), Some(latest))]);
            }
        }
        Origin { program: *PROGRAM, named: self.named_checksum, read }
    }

    /// Notes the files that a replication has read, for [`changed`](Self::changed).
    pub fn note_reads(&self) {
        let mut first_seen = locked(&self.first_seen);
        for (path, &latest) in locked(&READ).iter() {
            if !first_seen.contains_key(path) {
                first_seen.insert(path.clone(), Some(latest));
            }
        }
    }

    /// Whether a replication of that origin came from this program and these input files.
    pub fn are_those_of(&self, origin: &Origin) -> bool {
        let mut first_seen = locked(&self.first_seen);
        let is_listed = |path: &PathBuf| {
            origin.read.contains(&(path.clone(), first_seen[path]))
                || self.named.get(path).is_some_and(Option::is_some)
        };
        origin.program.is_some_and(|program| Some(program) == *PROGRAM)
            && origin.named == self.named_checksum
            && self.read_before_the_study.iter().all(is_listed)
            && origin.read.iter().all(|(path, was)| {
                first_seen.entry(path.clone()).or_insert_with(|| fingerprint(path)) == was
            })
    }

    /// An input file that has changed since this study first met it.
    pub fn changed(&self) -> Option<PathBuf> {
        let first_seen = locked(&self.first_seen);
        let mut files = first_seen.iter();
        let changed =
            files.find(|(path, was)| fingerprint(path).is_some_and(|is| Some(is) != **was));
        changed.map(|(path, _)| path.clone())
    }

    /// Refuses an output that is an input file, under any of its names.
    pub fn check_output(&self, output: &Path) -> Result<(), StudyError> {
        let read = Vec::from_iter(locked(&READ).keys().cloned());
        // Opening a pipe to compare it could wait for ever.
        let is_output = |input: &PathBuf| {
            input.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
        };
        match output.is_file() && self.named.keys().chain(&read).any(is_output) {
            true => Err(StudyError::file("write", output, "it is an input file of this study")),
            false => Ok(()),
        }
    }
}

/// Gives nothing for what is not a readable, regular file.
fn fingerprint(path: &Path) -> Option<Fingerprint> {
    let mut reader = BufReader::new(path.is_file().then(|| File::open(path))?.ok()?);
    let (mut length, mut hasher) = (0, crc32fast::Hasher::new());
    loop {
        let bytes = reader.fill_buf().ok()?;
        let count = bytes.len();
        if count == 0 {
            return Some((length, hasher.finalize()));
        }
        hasher.update(bytes);
        length += count as u64;
        reader.consume(count);
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
