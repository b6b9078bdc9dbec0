//! Each case makes one mistake, and must get one error in the modeller's words.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const CASES: &str = "tests/ui";
const CHECKED: [&str; 3] = ["wires", "declarations", "processes"];
const BUILT: &str = "on_build";

fn compile(root: &Path) {
    let cases = trybuild::TestCases::new();
    for folder in CHECKED {
        cases.compile_fail(root.join(folder).join("*.rs"));
    }
    drop(cases);

    // A passing case makes trybuild build the others, where it would only check them.
    let cases = trybuild::TestCases::new();
    cases.pass(root.join(BUILT).join("inputs_with_external.rs"));
    cases.compile_fail(root.join(BUILT).join("inputs_without_external.rs"));
}

/// The files with this extension in the folders of cases.
fn files(extension: &str) -> Vec<PathBuf> {
    let folders = CHECKED.into_iter().chain([BUILT]);
    let files = folders.flat_map(|folder| fs::read_dir(Path::new(CASES).join(folder)).unwrap());
    let paths = files.map(|file| file.unwrap().path());
    paths.filter(|path| path.extension().unwrap() == extension).collect()
}

// `#[test]` sees the `ignore` only if `rustversion` comes first.
#[rustversion::attr(not(stable(1.95)), ignore = "the compiler's wording differs between versions")]
#[test]
fn mistakes_give_their_recorded_errors() {
    compile(Path::new(CASES));
}

/// trybuild accepts any wording only while it records errors, which it does on a sign from the
/// environment. So this test runs itself again with that sign, on a copy of the cases.
#[rustversion::attr(stable(1.95), ignore = "the test of the recorded errors shows more")]
#[test]
fn mistakes_fail_to_compile() {
    const COPY: &str = "DEVS_UI_COPY";
    if let Some(copy) = env::var_os(COPY) {
        return compile(&Path::new(&copy).join(CASES));
    }
    let copy = tempfile::tempdir().unwrap();
    for path in files("rs").into_iter().chain([Path::new(CASES).join("models.rs")]) {
        let target = copy.path().join(&path);
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::copy(path, target).unwrap();
    }
    let run = Command::new(env::current_exe().unwrap())
        .args(["--exact", "mistakes_fail_to_compile", "--include-ignored"])
        .env(COPY, copy.path())
        .env("TRYBUILD", "overwrite")
        .output()
        .unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));

    // A case must fail for its own mistake, so its error must point at the recorded line.
    for path in files("stderr") {
        let recorded = fs::read_to_string(&path).unwrap();
        let fresh = fs::read_to_string(copy.path().join(&path)).unwrap();
        let place = recorded.lines().find_map(|line| line.split_once("--> ")).unwrap().1;
        let file_and_line = place.trim_end_matches(|character: char| character.is_ascii_digit());
        assert!(fresh.contains(file_and_line), "no error at {place}:\n{fresh}");
    }
}

#[test]
fn each_recorded_error_stands_alone_and_shows_no_generated_name() {
    let recorded = files("stderr");
    assert!(recorded.len() >= 40);
    for path in recorded {
        let text = fs::read_to_string(&path).unwrap();
        let diagnostics =
            text.lines().filter(|line| line.starts_with("error") || line.starts_with("warning"));
        assert_eq!(diagnostics.count(), 1, "{}", path.display());
        assert!(!text.contains("__"), "{}", path.display());
    }
}
