//! One replication's values, in about three bytes each.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Any lower code is the value itself: most values are small counts.
const MISSING: u8 = 254;
const IN_FLOATS: u8 = 255;
const BLOCK: usize = 64;

#[derive(Default, PartialEq)]
pub(in crate::tools::study) struct Values {
    codes: Vec<u8>,
    floats: Vec<f64>,
    /// For each block of codes, how many floats belong to the earlier blocks.
    floats_before: Vec<usize>,
}

impl Values {
    pub fn len(&self) -> usize {
        self.codes.len()
    }

    pub fn push(&mut self, value: Option<f64>) {
        if self.codes.len().is_multiple_of(BLOCK) {
            self.floats_before.push(self.floats.len());
        }
        let code = value.map_or(MISSING, |value| small_count(value).unwrap_or(IN_FLOATS));
        self.floats.extend(value.filter(|_| code == IN_FLOATS));
        self.codes.push(code);
    }

    pub fn get(&self, position: usize) -> Option<f64> {
        match self.codes[position] {
            MISSING => None,
            IN_FLOATS => {
                let block = position / BLOCK;
                let earlier = self.codes[block * BLOCK..position].iter();
                let earlier = earlier.filter(|&&code| code == IN_FLOATS).count();
                Some(self.floats[self.floats_before[block] + earlier])
            }
            count => Some(count.into()),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<f64>> {
        (0..self.len()).map(|position| self.get(position))
    }

    pub fn are_finite(&self) -> bool {
        self.floats.iter().all(|value| value.is_finite())
    }

    pub fn shrink_to_fit(&mut self) {
        self.codes.shrink_to_fit();
        self.floats.shrink_to_fit();
    }
}

fn small_count(value: f64) -> Option<u8> {
    let count = value as u8;
    (count < MISSING && f64::from(count).to_bits() == value.to_bits()).then_some(count)
}

/// A list of numbers and nulls. A small count has no decimal point.
impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|value| match value.and_then(small_count) {
            Some(count) => serde_json::Value::from(count),
            None => value.into(),
        }))
    }
}

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut values = Self::default();
        Vec::deserialize(deserializer)?.into_iter().for_each(|value| values.push(value));
        values.shrink_to_fit();
        Ok(values)
    }
}
