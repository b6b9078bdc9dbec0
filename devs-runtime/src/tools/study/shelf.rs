//! Replications as lines of text, each of which shows whether it is whole and of this study.

use super::inputs::Origin;
use super::plan::Job;
use super::record::{Layout, Notes, Record, Values};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};
use std::sync::Arc;

/// A stored replication, and what gave it if that is known.
#[derive(Clone)]
pub(super) struct Shelved {
    pub record: Arc<Record>,
    pub origin: Option<Arc<Origin>>,
}

/// What the lines of one file have said so far. A later line for a job replaces an earlier one.
pub(super) struct Shelf {
    /// The checksum of the study's settings, from which that of each line starts.
    salt: u32,
    layouts: FxHashMap<u64, Arc<Layout>>,
    ids: FxHashMap<Arc<Layout>, u64>,
    last_origin: Option<Arc<Origin>>,
    pub replications: BTreeMap<Job, Shelved>,
}

/// It borrows to be written, and owns when it is read.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line<L, V, N, O> {
    Layout(u64, L),
    Replication {
        scenario: usize,
        number: u64,
        layout: u64,
        values: V,
        notes: N,
        #[serde(skip_serializing_if = "Option::is_none")]
        origin: Option<O>,
    },
    /// The origins in the lines above are not to be believed.
    Distrust,
}

impl Shelf {
    pub fn new(manifest: &str) -> Self {
        let (layouts, ids, last_origin, replications) = Default::default();
        Self { salt: crc32fast::hash(manifest.as_bytes()), layouts, ids, last_origin, replications }
    }

    /// Passes over a line that is cut short, garbled or of another study, and any that needs it.
    pub fn read(&mut self, text: impl BufRead) -> io::Result<()> {
        for line in text.split(b'\n') {
            match self.decode(&line?) {
                Some(Line::Layout(id, layout)) => self.learn(id, Arc::new(layout)),
                Some(Line::Replication { scenario, number, layout, values, notes, origin }) => {
                    let layout = self.layouts.get(&layout).cloned();
                    if let Some(layout) = layout.filter(|it| it.index.len() == values.len()) {
                        let record = Arc::new(Record { layout, values, notes });
                        self.keep(Job { replication: number, scenario }, record, origin);
                    }
                }
                Some(Line::Distrust) => self.forget_origins(),
                None => {}
            }
        }
        Ok(())
    }

    /// Writes a replication, after its layout if that is new.
    pub fn write(
        &mut self,
        out: &mut dyn Write,
        job: Job,
        record: &Arc<Record>,
        origin: Option<Origin>,
    ) -> io::Result<()> {
        let Record { layout, values, notes } = &**record;
        let id = match self.ids.get(layout) {
            Some(&id) => id,
            None => {
                let id = fnv_1a(&serde_json::to_vec(&**layout)?);
                self.encode(out, Line::Layout(id, layout))?;
                self.learn(id, Arc::clone(layout));
                id
            }
        };
        // A path that is not Unicode cannot be written, and the job is then never trusted.
        let origin = origin.filter(|origin| serde_json::to_vec(origin).is_ok());
        let Job { scenario, replication: number } = job;
        let line = Line::Replication {
            scenario,
            number,
            layout: id,
            values,
            notes,
            origin: origin.as_ref(),
        };
        self.encode(out, line)?;
        self.keep(job, Arc::clone(record), origin);
        Ok(())
    }

    pub fn write_distrust(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.forget_origins();
        self.encode(out, Line::Distrust)
    }

    fn learn(&mut self, id: u64, layout: Arc<Layout>) {
        self.ids.insert(Arc::clone(&layout), id);
        self.layouts.insert(id, layout);
    }

    fn keep(&mut self, job: Job, record: Arc<Record>, origin: Option<Origin>) {
        if self.last_origin.as_deref() != origin.as_ref() {
            self.last_origin = origin.map(Arc::new);
        }
        self.replications.insert(job, Shelved { record, origin: self.last_origin.clone() });
    }

    fn forget_origins(&mut self) {
        self.replications.values_mut().for_each(|shelved| shelved.origin = None);
    }

    fn encode(
        &self,
        out: &mut dyn Write,
        line: Line<&Layout, &Values, &Notes, &Origin>,
    ) -> io::Result<()> {
        let json = serde_json::to_vec(&line)?;
        [self.prefix(&json).as_bytes(), &json, b"\n"].iter().try_for_each(|it| out.write_all(it))
    }

    fn decode(&self, line: &[u8]) -> Option<Line<Layout, Values, Notes, Origin>> {
        let (prefix, json) = line.split_at_checked("00000000 ".len())?;
        (prefix == self.prefix(json).as_bytes()).then(|| serde_json::from_slice(json).ok())?
    }

    fn prefix(&self, json: &[u8]) -> String {
        let mut checksum = crc32fast::Hasher::new_with_initial(self.salt);
        checksum.update(json);
        format!("{:08x} ", checksum.finalize())
    }
}

/// A layout is known by its contents, so that the loss of a line cannot give another its number.
fn fnv_1a(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}
