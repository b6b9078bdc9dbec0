//! The patterns of a filter that have yet to match anything.

use crate::Path;
use crate::observe::event::push;
use crate::observe::filter::covers;
use crate::observe::{Endpoint, Filter};
use std::fmt::Display;
use std::slice;
use wildmatch::WildMatch;

pub(super) struct Unmatched {
    paths: Vec<WildMatch>,
    ports: Vec<WildMatch>,
    name: String,
}

impl Unmatched {
    pub fn new(filter: &Filter) -> Self {
        Self { paths: filter.paths.clone(), ports: filter.ports.clone(), name: String::new() }
    }

    pub fn see_path(&mut self, path: Path<'_>) {
        strike_off(&mut self.paths, path, &mut self.name);
    }

    pub fn see_port(&mut self, endpoint: &Endpoint<'_>) {
        self.see_path(endpoint.path);
        strike_off(&mut self.ports, endpoint.port_name(), &mut self.name);
    }

    pub fn complaint(&self) -> Option<String> {
        let paths = self.paths.iter().map(|path| format!("the path `{path}` matched no model"));
        let ports = self.ports.iter().map(|port| format!("the port `{port}` matched no message"));
        let all: Vec<_> = paths.chain(ports).collect();
        (!all.is_empty()).then(|| format!("in the whole run, {}", all.join(", and ")))
    }
}

fn strike_off(patterns: &mut Vec<WildMatch>, seen: impl Display, name: &mut String) {
    if !patterns.is_empty() {
        name.clear();
        push(name, seen);
        patterns.retain(|pattern| !covers(slice::from_ref(pattern), name));
    }
}
