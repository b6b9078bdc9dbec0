//! Each layer of the runtime uses only the layers below it. `docs/architecture.md` describes them.

mod imports;

use imports::{Segments, paths, re_exports};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const SOURCE: &str = "devs-runtime/src";
const LAYERS: [&str; 6] = ["base", "model", "engine", "run", "library", "tools"];

fn rank(layer: &str) -> Option<usize> {
    LAYERS.iter().position(|name| *name == layer)
}

/// What the crate root and its prelude re-export.
struct Root {
    names: Vec<Segments>,
    prelude: Vec<Segments>,
}

impl Root {
    fn read() -> Self {
        let text = fs::read_to_string(Path::new(SOURCE).join("lib.rs")).unwrap();
        Self { names: re_exports(&text, None), prelude: re_exports(&text, Some("prelude")) }
    }

    /// The layer that a path from the crate root leads into. Other crates lie in none.
    fn layer_of(&self, path: &[String]) -> Option<usize> {
        let source = |list: &[Segments], name: &str| {
            self.layer_of(list.iter().find(|path| path.len() > 1 && path.last().unwrap() == name)?)
        };
        match path.first()?.as_str() {
            "crate" => self.layer_of(&path[1..]),
            "prelude" => source(&self.prelude, path.get(1)?),
            // These reach every layer.
            "glue" | "*" => Some(LAYERS.len()),
            name => rank(name).or_else(|| source(&self.names, name)),
        }
    }

    /// The paths in `text` that the file at `file`, relative to the source folder, must not use.
    fn faults(&self, file: &Path, text: &str) -> BTreeSet<String> {
        let layer = file.iter().next().unwrap().to_str().unwrap();
        let depth = file.iter().count() - usize::from(file.ends_with("mod.rs"));
        let mentioned = paths(text.parse().unwrap());
        let mut used = Vec::from_iter(mentioned.iter().filter_map(|path| from_root(path, depth)));
        if used.contains(&vec!["prelude".to_owned(), "*".to_owned()]) {
            let types = mentioned.iter().filter(|path| path[0].starts_with(char::is_uppercase));
            used.extend(types.map(|path| vec!["prelude".to_owned(), path[0].clone()]));
        }
        used.retain(|path| {
            let is_private_to_it = match layer {
                "library" => rank(&path[0]).is_some() && path[0] != layer,
                "tools" => path[0] == "engine",
                _ => false,
            };
            is_private_to_it || self.layer_of(path) > rank(layer)
        });
        used.iter().map(|path| path.join("::")).collect()
    }
}

/// The rest of a path that leads through the crate root, from a module `depth` levels below it.
fn from_root(path: &[String], depth: usize) -> Option<Segments> {
    let steps_up = path.iter().take_while(|segment| *segment == "super").count();
    let rest = match path[0].as_str() {
        "crate" | "devs_runtime" => &path[1..],
        _ if steps_up >= depth => &path[steps_up..],
        _ => &[],
    };
    (!rest.is_empty()).then(|| rest.to_vec())
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn imports_run_one_way() {
    let (root, mut faults) = (Root::read(), Vec::new());
    for path in rust_files(Path::new(SOURCE)) {
        let file = path.strip_prefix(SOURCE).unwrap();
        if file != Path::new("lib.rs") {
            let layer = file.iter().next().unwrap().to_str().unwrap();
            assert!(rank(layer).is_some(), "{} is in no layer", file.display());
            let found = root.faults(file, &fs::read_to_string(&path).unwrap());
            faults.extend(found.iter().map(|used| format!("{} uses {used}", file.display())));
        }
    }
    assert!(faults.is_empty(), "imports against the order of the layers:\n{}", faults.join("\n"));
}

#[test]
fn each_way_of_writing_a_wrong_import_is_found() {
    let root = Root::read();
    for (file, text, fault) in [
        ("model/a.rs", "use crate::engine::Step;", "engine::Step"),
        ("model/a.rs", "use crate::{Time, run::{simulation}};", "run::simulation"),
        ("base/a.rs", "use crate::{Cx, Time};", "Cx"),
        ("engine/a.rs", "fn f(_: crate::Simulation<M>) {}", "Simulation"),
        ("engine/a.rs", "use crate::observe::Trace;", "observe::Trace"),
        ("engine/a.rs", "macro_rules! m { () => { $crate::Trace::new() } }", "Trace::new"),
        ("engine/a/mod.rs", "use super::super::run::save;", "run::save"),
        ("run/a.rs", "use crate::prelude::*; type T = Channel<Time>;", "prelude::Channel"),
        ("run/a.rs", "use crate::*;", "*"),
        ("library/a.rs", "use crate::prelude::*; type T = Trace;", "prelude::Trace"),
        ("library/a.rs", "use crate::base::time::Time;", "base::time::Time"),
        ("library/a.rs", "use devs_runtime::glue::Due;", "glue::Due"),
        ("tools/a.rs", "use crate::{Model, engine::Step};", "engine::Step"),
    ] {
        assert_eq!(Vec::from_iter(root.faults(Path::new(file), text)), [fault], "{file}: {text}");
    }
}
