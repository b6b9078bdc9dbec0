//! Files that appear whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::Path;
use tempfile::TempPath;

/// Writes `parts` to `path`, by way of a temporary file in `folder`, which is on the same file
/// system. A file that is already there keeps its permissions.
#[cfg(feature = "serde")]
pub(crate) fn replace(path: &Path, folder: &Path, parts: &[&[u8]]) -> io::Result<()> {
    replace_with(path, folder, |file| write_parts(file, parts))
}

/// As `replace`, for contents that are too large to hold. `write` may be called a second time.
pub(crate) fn replace_with(
    path: &Path,
    folder: &Path,
    write: impl Fn(&File) -> io::Result<()>,
) -> io::Result<()> {
    let permissions = fs::metadata(path).ok().map(|earlier| earlier.permissions());
    Ok(write_temporary(folder, write, permissions)?.persist(path)?)
}

/// As `replace`, but fails if a file is already there.
#[cfg(feature = "study")]
pub(crate) fn create(path: &Path, folder: &Path, parts: &[&[u8]]) -> io::Result<()> {
    Ok(write_temporary(folder, |file| write_parts(file, parts), None)?.persist_noclobber(path)?)
}

fn write_parts(mut file: &File, parts: &[&[u8]]) -> io::Result<()> {
    parts.iter().try_for_each(|part| file.write_all(part))
}

fn write_temporary(
    folder: &Path,
    write: impl Fn(&File) -> io::Result<()>,
    permissions: Option<Permissions>,
) -> io::Result<TempPath> {
    let fill = |file: &File| {
        permissions.clone().map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        write(file)?;
        file.sync_all()
    };
    #[cfg(target_os = "linux")]
    if let Ok(path) = fill_before_naming(folder, fill) {
        return Ok(path);
    }
    // Made by `File`, so that it gets the usual permissions and not a temporary file's.
    let named = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    fill(named.as_file())?;
    Ok(named.into_temp_path())
}

/// The system frees a file without a name if the process is killed. Some file systems, such as
/// NFS, have no such files.
#[cfg(target_os = "linux")]
fn fill_before_naming(
    folder: &Path,
    fill: impl Fn(&File) -> io::Result<()>,
) -> io::Result<TempPath> {
    use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};
    use std::os::fd::AsRawFd;

    // The folder of a bare file name is empty, which `open` does not take for the current one.
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = File::from(open(folder.join("."), flags, 0o666.into())?);
    fill(&file)?;
    let unnamed = format!("/proc/self/fd/{}", file.as_raw_fd());
    let link = |path: &Path| Ok(linkat(CWD, &unnamed, CWD, path, AtFlags::SYMLINK_FOLLOW)?);
    Ok(tempfile::Builder::new().make_in(folder, link)?.into_temp_path())
}
