//! Numbers as spreadsheets write them.

/// What separates a number's whole part from its fraction.
///
/// ```
/// use devs_runtime::data::{Csv, DecimalMark};
///
/// #[derive(serde::Deserialize)]
/// struct Load { tonnes: f64 }
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("loads.csv");
/// std::fs::write(&path, "Tonnes\n1.250\n")?;
/// for (mark, tonnes) in [(DecimalMark::Point, 1.25), (DecimalMark::Comma, 1250.0)] {
///     assert_eq!(Csv::new(&path).decimal_mark(mark).load::<Load>()?[0].tonnes, tonnes);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl DecimalMark {
    pub(super) const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    pub(super) fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }

    fn character(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    pub(super) fn is_in(self, text: &str) -> bool {
        text.contains(self.character())
    }

    /// `text` as Rust writes numbers, if it is a number with this mark.
    pub(super) fn plain(self, text: &str) -> Option<String> {
        let text = text.replace('\u{2212}', "-");
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
        let sign = &text[..text.len() - unsigned.len()];
        let end = unsigned.find([self.character(), 'e', 'E']).unwrap_or(unsigned.len());
        let (whole, rest) = unsigned.split_at(end);
        // A number with an exponent has no thousands, so `1.234e+05` has only one reading.
        if rest.starts_with(['e', 'E']) && self.other().is_in(whole) {
            return None;
        }
        let plain = [sign, &self.ungrouped(whole)?, &rest.replace(self.character(), ".")].concat();
        (!self.other().is_in(rest) && plain.parse::<f64>().is_ok()).then_some(plain)
    }

    /// The digits of a whole number whose thousands may be set apart.
    fn ungrouped(self, whole: &str) -> Option<String> {
        let Some(separator) = whole.chars().find(|c| !c.is_ascii_digit()) else {
            return Some(whole.to_owned());
        };
        let mut groups = whole.split(separator);
        let first = groups.next()?;
        let grouped = (separator.is_whitespace()
            || [self.other().character(), '\'', '\u{2019}'].contains(&separator))
            && (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups.all(|group| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit()));
        grouped.then(|| whole.replace(separator, ""))
    }
}

/// The digits and sign of `plain`, a number as Rust writes it, if it is whole: `3.0` or `1.5e+05`.
///
/// It moves the point in the text, since a float would round a long number.
pub(super) fn whole(plain: &str) -> Option<String> {
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((plain, "0"));
    let (before, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [before, fraction].concat();
    let significant = digits.trim_end_matches('0');
    if !significant.contains(|c: char| c.is_ascii_digit()) {
        return Some("0".to_owned());
    }
    let point = before.len().checked_add_signed(exponent.parse::<i8>().ok()?.into())?;
    Some(significant.to_owned() + &"0".repeat(point.checked_sub(significant.len())?))
}
