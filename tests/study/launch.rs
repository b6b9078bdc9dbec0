//! Runs `under_test.rs` as a user would.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_study-under-test");

/// A temporary working directory.
pub struct Place(tempfile::TempDir);

impl Place {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The tests may themselves be running under Slurm or MPI.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for (name, _) in std::env::vars_os() {
            if ["SLURM_", "OMPI_", "PMI_"]
                .iter()
                .any(|ours| name.to_string_lossy().starts_with(ours))
            {
                command.env_remove(name);
            }
        }
        command.current_dir(&self.0);
        command
    }

    /// The program with these flags, which are separated by spaces.
    pub fn study(&self, flags: &str) -> Command {
        let mut command = self.command(PROGRAM);
        command.args(flags.split_whitespace());
        command
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The lines in which a finished or unfinished study has stored its replications.
    pub fn stored(&self, folder: &str) -> Vec<String> {
        let text = self.read(&self.store(folder));
        text.lines().filter(|line| line.contains(r#"{"replication":"#)).map(Into::into).collect()
    }

    /// Replaces the stored line of a replication, such as `(1, 4)` for number 4 of scenario 1.
    pub fn edit_stored(&self, folder: &str, job: (usize, usize), edit: impl Fn(&str) -> String) {
        let (file, line) = (self.store(folder), self.stored_line(folder, job));
        fs::write(self.path(&file), self.read(&file).replace(&line, &edit(&line))).unwrap();
    }

    pub fn stored_line(&self, folder: &str, (scenario, number): (usize, usize)) -> String {
        let label = format!(r#""scenario":{scenario},"number":{number},"#);
        self.stored(folder).into_iter().find(|line| line.contains(&label)).unwrap()
    }

    fn store(&self, folder: &str) -> String {
        let files =
            ["replications.txt", "progress/journal"].map(|it| format!("{folder}/parts/{it}"));
        files.into_iter().find(|file| self.path(file).exists()).unwrap()
    }

    /// Every file in a study's folder, at any depth.
    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, String> {
        let root = self.path(folder);
        let (mut files, mut paths) = (BTreeMap::new(), vec![root.clone()]);
        while let Some(path) = paths.pop() {
            if path.is_dir() {
                paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else {
                let text = fs::read_to_string(&path).unwrap();
                files.insert(path.strip_prefix(&root).unwrap().to_owned(), text);
            }
        }
        files
    }

    /// The files, other than those that only an unfinished study needs.
    pub fn results(&self, folder: &str) -> BTreeMap<PathBuf, String> {
        let mut files = self.files(folder);
        files.retain(|path, _| !path.starts_with("parts/progress"));
        files
    }
}

/// Starts the command, and returns when it has printed this line.
pub fn started_until(command: &mut Command, expected: &str) -> Child {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next();
    assert_eq!(line.unwrap().unwrap(), expected);
    child
}

/// Kills a study on one thread during its fourth replication.
pub fn kill_part_way(command: &mut Command) {
    let mut child = started_until(command.args(["--threads", "1"]).env("HANG_IN", "3"), "hanging");
    child.kill().unwrap();
    child.wait().unwrap();
}

/// The command must succeed, and its standard error must include `expected`.
#[track_caller]
pub fn tells(command: &mut Command, expected: &str) {
    let output = command.output().unwrap();
    let told = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && told.contains(expected), "{told}");
}

/// What the command printed.
#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What the command complained of, which must include `expected`.
#[track_caller]
pub fn fails(command: &mut Command, expected: &str) -> String {
    let output = command.output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && complaint.contains(expected), "{complaint}");
    complaint
}
