//! A snapshot on disk: a line with its format, a line with its length and checksum, and RON text.

use super::Contents;
use crate::base::whole_file;
use ron::ser::PrettyConfig;
use std::error::Error;
use std::fs;
use std::path::Path;

const SIGNATURE: &str = "// devs snapshot format ";
const FORMAT: &str = "1";
const TRUNCATED: &str = "it is truncated";

pub(super) fn write(path: &Path, contents: &Contents) -> Result<(), Box<dyn Error>> {
    let layout = PrettyConfig::new().new_line("\n").indentor("\t").escape_strings(false);
    let body = ron::ser::to_string_pretty(contents, layout.compact_structs(true))? + "\n";
    let (length, checksum) = (body.len(), crc32fast::hash(body.as_bytes()));
    let header = format!("{SIGNATURE}{FORMAT}\n// bytes {length} crc32 {checksum:08x}\n");

    Ok(whole_file::replace(
        path,
        path.parent().unwrap_or(path),
        &[header.as_bytes(), body.as_bytes()],
    )?)
}

pub(super) fn read(path: &Path) -> Result<Contents, Box<dyn Error>> {
    let mut bytes = fs::read(path)?;
    // Git and other tools may have changed the line ends.
    if first_line(&bytes).is_some_and(|(line, _)| line.ends_with('\r')) {
        bytes = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").into_bytes();
    }
    let Some(rest) = bytes.strip_prefix(SIGNATURE.as_bytes()) else {
        let is_cut = SIGNATURE.as_bytes().starts_with(&bytes);
        return Err(if is_cut { TRUNCATED } else { "it is not a snapshot" }.into());
    };
    let (format, rest) = first_line(rest).ok_or(TRUNCATED)?;
    if format != FORMAT {
        return Err(format!("it has format {format:.20?}, and this release reads {FORMAT}").into());
    }
    let (length_line, body) = first_line(rest).ok_or(TRUNCATED)?;
    let (length, checksum) =
        read_length_line(&length_line).ok_or("it is corrupt: its second line is garbled")?;
    if body.len() < length {
        return Err(format!("{TRUNCATED}: {} of {length} bytes are there", body.len()).into());
    }
    if body.len() > length || crc32fast::hash(body) != checksum {
        return Err("it is corrupt: its checksum does not match".into());
    }
    ron::de::from_bytes(body).map_err(|error| format!("it is corrupt: {error}").into())
}

fn first_line(bytes: &[u8]) -> Option<(String, &[u8])> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    Some((String::from_utf8_lossy(&bytes[..end]).into_owned(), &bytes[end + 1..]))
}

fn read_length_line(line: &str) -> Option<(usize, u32)> {
    let (length, checksum) = line.strip_prefix("// bytes ")?.split_once(" crc32 ")?;
    Some((length.parse().ok()?, u32::from_str_radix(checksum, 16).ok()?))
}
