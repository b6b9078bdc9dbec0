//! Gives the random streams in a restored value the numbers of another future.

use crate::base::random::MRG32K3A_SERDE_NAME;
use crate::base::saved::value::Value;
use crate::{Mrg32k3a, RandomStream};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde::de::value::Error;

/// What [`Snapshot::branch`](super::Snapshot::branch) was given.
#[derive(Clone, Copy)]
pub(crate) struct Future {
    pub seed: u64,
    pub replication: u64,
}

impl Future {
    /// A stream may lie anywhere in `value`, where only serde can reach it.
    pub(super) fn of<T: Serialize + DeserializeOwned>(self, value: T) -> Result<T, Error> {
        let mut tree = Value::of(&value)?;
        if self.change_streams(&mut tree)? { tree.read() } else { Ok(value) }
    }

    /// Says whether there were any.
    fn change_streams(self, tree: &mut Value) -> Result<bool, Error> {
        let mut found = false;
        // A stream is known by its fields, since `#[serde(flatten)]` drops its name.
        if field(tree, "path_key").is_some()
            && let Ok(stream) = tree.read::<RandomStream>()
            && let Some(generator) = field(tree, "generator")
        {
            *generator = Value::of(&stream.generator_for_future(self.seed, self.replication))?;
            found = true;
        }
        let parts = match tree {
            Value::Struct(name, _) if name == MRG32K3A_SERDE_NAME => {
                let saved: Mrg32k3a = tree.read()?;
                *tree = Value::of(&saved.substream(1).substream(self.replication))?;
                return Ok(true);
            }
            Value::Present(part) | Value::Struct(_, part) | Value::Variant(_, part) => {
                vec![&mut **part]
            }
            Value::List(items) => items.iter_mut().collect(),
            Value::Map(entries) => entries.iter_mut().map(|(_, value)| value).collect(),
            _ => Vec::new(),
        };
        for part in parts {
            found |= self.change_streams(part)?;
        }
        Ok(found)
    }
}

fn field<'a>(tree: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    let Value::Map(entries) = tree else { return None };
    let mut entries = entries.iter_mut();
    entries.find(|(key, _)| matches!(key, Value::Text(key) if key == name)).map(|(_, value)| value)
}
