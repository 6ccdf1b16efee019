//! The files that commands write. None may replace a data file, and those with names are private.

use std::fs::{File, OpenOptions};
use std::io::{self, Read};
use std::path::Path;

const SQLITE_HEADER: &[u8] = b"SQLite format 3\0";

/// SQLite keeps a database's latest changes in files named with these endings.
const WORKING_FILES: [&str; 3] = ["-wal", "-shm", "-journal"];

/// As [`File::create`], but on Unix only its owner can read the file, even if it existed before.
/// A pipe or a device is only opened. It fails as [`refuse_database`] does.
pub(super) fn create(path: &Path) -> io::Result<File> {
    refuse_database(path)?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create(true).truncate(true).open(path)?;
    #[cfg(unix)]
    if file.metadata()?.is_file() {
        restrict_to_owner(&file, path);
    }
    Ok(file)
}

/// Fails if `path` is an SQLite database, as every data file and backup is, or a working file of one.
pub(super) fn refuse_database(path: &Path) -> io::Result<()> {
    let name = path.to_string_lossy();
    let database = (WORKING_FILES.iter()).find_map(|ending| name.strip_suffix(ending));
    let what = if is_database(path)? {
        "an SQLite database"
    } else if database.map_or(Ok(false), |name| is_database(Path::new(name)))? {
        "a working file of an SQLite database"
    } else {
        return Ok(());
    };
    Err(io::Error::new(
        io::ErrorKind::AlreadyExists,
        format!(
            "that would overwrite {what}, such as a data file or a backup. Choose another name"
        ),
    ))
}

fn is_database(path: &Path) -> io::Result<bool> {
    // Reading a pipe would wait, or take bytes that are meant for its reader.
    if !path.is_file() {
        return Ok(false);
    }
    let mut start = Vec::new();
    let length = SQLITE_HEADER.len() as u64;
    File::open(path)?.take(length).read_to_end(&mut start)?;
    Ok(start == SQLITE_HEADER)
}

/// A failure is only a warning, since a memory stick's file system may have no modes to set.
#[cfg(unix)]
fn restrict_to_owner(file: &File, path: &Path) {
    use std::io::Write;
    use std::os::unix::fs::PermissionsExt;
    if let Err(error) = file.set_permissions(PermissionsExt::from_mode(0o600)) {
        let path = path.display();
        let _ = writeln!(
            io::stderr(),
            "laststick: other users may be able to read {path}: {error}"
        );
    }
}
