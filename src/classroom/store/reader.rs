//! Reading the data without changing it, leaving files behind or holding up a server.

use std::fs;
use std::path::Path;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags};
use tempfile::TempDir;

use super::error::Fault;
use super::location::{companion, connect_to_file_alone};
use super::stamps::{has_foreign_log, log_has_content};
use super::{DataLocation, schema};

/// Lets `work` read one moment's data in the latest format. An older file is upgraded in a copy.
pub(super) fn read<T>(
    location: &DataLocation,
    work: impl FnOnce(&Connection) -> Result<T, Fault>,
) -> Result<T, Fault> {
    read_as_stored(location, |db| {
        if schema::format_of(db)? == schema::LATEST_FORMAT {
            return work(db);
        }
        // With no name, this is a temporary file that SQLite deletes.
        let mut copy = Connection::open("")?;
        copy_into(db, &mut copy)?;
        schema::upgrade(&mut copy)?;
        work(&copy)
    })
}

/// Lets `work` read one moment's data in whichever of our formats it has.
pub(super) fn read_as_stored<T>(
    location: &DataLocation,
    work: impl FnOnce(&Connection) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let in_snapshot = |mut db: Connection| {
        let snapshot = db.transaction()?;
        schema::format_of(&snapshot)?;
        work(&snapshot)
    };
    let Some(path) = location.path() else {
        return in_snapshot(location.connect(OpenFlags::SQLITE_OPEN_READ_ONLY)?);
    };
    if path.is_dir() {
        return Err(Fault::Folder);
    } else if !path.try_exists()? {
        return Err(Fault::Missing);
    } else if log_has_content(path) && path.metadata()?.len() == 0 {
        return Err(Fault::LogWithoutFile);
    }
    // SQLite reads a log only through an -shm file. It would create that, and then leave it there.
    // A start on a full disk leaves one that is too short, and that cannot be made longer.
    let has_shared_memory = companion(path, "-wal").exists()
        && companion(path, "-shm")
            .metadata()
            .is_ok_and(|it| it.len() >= SMALLEST_SHARED_MEMORY);
    let mut copied = None;
    let path = match (has_shared_memory, log_has_content(path)) {
        (true, _) => path.to_owned(),
        (false, true) => copied.insert(copy_with_log(path)?).path().join(COPY),
        (false, false) => return read_file_alone(path, in_snapshot),
    };
    if has_foreign_log(&path)? {
        return read_file_alone(&path, in_snapshot);
    }
    in_snapshot(DataLocation::File(path).connect(OpenFlags::SQLITE_OPEN_READ_ONLY)?)
}

const SMALLEST_SHARED_MEMORY: u64 = 32 * 1024;

const COPY: &str = "copy.db";

fn copy_with_log(path: &Path) -> Result<TempDir, Fault> {
    let folder = TempDir::new()?;
    let copy = folder.path().join(COPY);
    fs::copy(path, &copy)?;
    fs::copy(companion(path, "-wal"), companion(&copy, "-wal"))?;
    Ok(folder)
}

/// This takes no lock, so a server that starts meanwhile has to be noticed afterwards.
fn read_file_alone<T>(
    path: &Path,
    work: impl FnOnce(Connection) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let before = path.metadata()?.modified()?;
    let outcome = work(connect_to_file_alone(path)?);
    if path.metadata()?.modified()? != before {
        return Err(Fault::ChangedWhileRead);
    }
    outcome
}

pub(super) fn copy_into(db: &Connection, copy: &mut Connection) -> Result<(), Fault> {
    const ALL_PAGES: i32 = -1;
    match Backup::new(db, copy)?.step(ALL_PAGES)? {
        StepResult::Done => Ok(()),
        _ => Err(Fault::Locked),
    }
}
