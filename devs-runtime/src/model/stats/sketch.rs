//! Approximate counts of floats, in bounded memory.
//!
//! An HDR histogram counts integers to a fixed relative precision, with no logarithm whose last
//! digit could differ between platforms. To cover every float, the number line is cut into bands
//! of one sign and 32 powers of two, each scaled to integers. Most data lie in a single band.

use hdrhistogram::Histogram;

const SIGNIFICANT_DIGITS: u8 = 2;
/// The bits after the leading one that this many digits tell apart.
const FRACTION_BITS: u32 = 7;
const BAND_WIDTH: u32 = 32;
const GREATEST_SCALED: u64 = (1 << (FRACTION_BITS + BAND_WIDTH)) - 1;
/// Added to a float's stored exponent, so that one band runs from 2^-14 to 2^18.
const EXPONENT_OFFSET: u32 = 15;
const MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: i32 = f64::MAX_EXP - 1;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "SavedSketch", try_from = "SavedSketch"))]
pub(super) struct Sketch {
    bands: Vec<(Band, Histogram<u64>)>,
    zeros: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Band {
    negative: bool,
    number: u32,
}

impl Band {
    /// The band of a value other than zero, and the integer that stands for it there.
    #[inline]
    fn locate(value: f64) -> (Self, u64) {
        let bits = value.abs().to_bits();
        let exponent = (bits >> MANTISSA_BITS) as u32 + EXPONENT_OFFSET;
        let one = 1 << FRACTION_BITS;
        let leading = one | (bits >> (MANTISSA_BITS - FRACTION_BITS)) & (one - 1);
        let band = Self { negative: value.is_sign_negative(), number: exponent / BAND_WIDTH };
        (band, leading << (exponent % BAND_WIDTH))
    }

    fn value(self, scaled: f64) -> f64 {
        let exponent = (self.number * BAND_WIDTH) as i32 - (EXPONENT_OFFSET + FRACTION_BITS) as i32;
        let size = libm::scalbn(scaled, exponent - EXPONENT_BIAS);
        if self.negative { -size } else { size }
    }
}

impl Sketch {
    /// Counts `values`, and overwrites them.
    pub fn absorb(&mut self, values: &mut [f64]) {
        // Waits of zero come at random, so they are sifted out without a branch.
        let mut kept = 0;
        for index in 0..values.len() {
            let value = values[index];
            values[kept] = value;
            kept += usize::from(value != 0.0);
        }
        self.zeros += (values.len() - kept) as u64;
        for &value in &values[..kept] {
            self.add_other_than_zero(value, 1);
        }
    }

    /// Counts one value several times.
    pub fn add(&mut self, value: f64, count: u64) {
        match value == 0.0 {
            true => self.zeros += count,
            false => self.add_other_than_zero(value, count),
        }
    }

    #[inline(always)]
    fn add_other_than_zero(&mut self, value: f64, count: u64) {
        let (band, scaled) = Band::locate(value);
        let found = self.bands.iter().position(|(known, _)| *known == band);
        let index = found.unwrap_or_else(|| self.open(band));
        self.bands[index].1.record_n(scaled, count).expect("a band holds all its values");
    }

    #[cold]
    fn open(&mut self, band: Band) -> usize {
        let histogram = Histogram::new_with_max(GREATEST_SCALED, SIGNIFICANT_DIGITS)
            .expect("the bounds are valid");
        self.bands.push((band, histogram));
        self.bands.len() - 1
    }

    /// Each occupied cell, in no order: its edge nearer to 0, its other edge and its count.
    pub fn cells(&self) -> impl Iterator<Item = (f64, f64, u64)> {
        let cells = self.bands.iter().flat_map(|(band, histogram)| {
            histogram.iter_recorded().map(|cell| {
                let scaled = cell.value_iterated_to();
                let [inner, outer] =
                    [histogram.lowest_equivalent(scaled), histogram.next_non_equivalent(scaled)]
                        .map(|edge| band.value(edge as f64));
                (inner, outer, cell.count_at_value())
            })
        });
        cells.chain((self.zeros > 0).then_some((0.0, 0.0, self.zeros)))
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct SavedSketch {
    /// With `(scaled value, count)` for each cell in use.
    bands: Vec<(Band, Vec<(u64, u64)>)>,
    zeros: u64,
}

#[cfg(feature = "serde")]
impl From<Sketch> for SavedSketch {
    fn from(Sketch { bands, zeros }: Sketch) -> Self {
        let bands = bands.iter().map(|(band, histogram)| {
            let cells = histogram.iter_recorded();
            (*band, cells.map(|cell| (cell.value_iterated_to(), cell.count_at_value())).collect())
        });
        Self { bands: bands.collect(), zeros }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<SavedSketch> for Sketch {
    type Error = hdrhistogram::RecordError;

    fn try_from(SavedSketch { bands, zeros }: SavedSketch) -> Result<Self, Self::Error> {
        let mut sketch = Self { bands: Vec::new(), zeros };
        for (band, cells) in bands {
            let index = sketch.open(band);
            for (scaled, count) in cells {
                sketch.bands[index].1.record_n(scaled, count)?;
            }
        }
        Ok(sketch)
    }
}
