//! Where the data is, and the ways to connect to it.

use std::fmt;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf, absolute};
use std::time::Duration;

use directories::ProjectDirs;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::error::{Fault, StoreError};
use crate::config::Data;

/// Where a database is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DataLocation {
    File(PathBuf),
    /// It has a number so that a reader can find it while the writer has it open.
    Memory(u64),
}

impl fmt::Display for DataLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Memory(_) => f.write_str("the results in memory"),
        }
    }
}

impl DataLocation {
    pub(crate) fn of(data: Option<&Data>) -> Result<Self, StoreError> {
        match data {
            Some(Data::Memory) => Ok(Self::Memory(fastrand::u64(..))),
            // An absolute path cannot be mistaken by SQLite for `:memory:` or a URI.
            Some(Data::File(path)) => {
                Ok(Self::File(absolute(path).unwrap_or_else(|_| path.clone())))
            }
            None => match ProjectDirs::from("", "", "laststick") {
                Some(folders) => Ok(Self::File(folders.data_local_dir().join("laststick.db"))),
                None => Err(StoreError::new("the data folder", Fault::NoHome)),
            },
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Memory(_) => None,
        }
    }

    /// Whether `other` is the data file or one that is kept beside it, existing or not.
    pub(crate) fn owns(&self, other: &Path) -> bool {
        let resolved = |path: &Path| {
            let in_real_folder = || {
                Some(
                    absolute(path)
                        .ok()?
                        .parent()?
                        .canonicalize()
                        .ok()?
                        .join(path.file_name()?),
                )
            };
            path.canonicalize().ok().or_else(in_real_folder)
        };
        self.path().is_some_and(|data| {
            let own = ["", "-wal", "-shm", "-journal", ".lock"]
                .map(|suffix| resolved(&companion(data, suffix)));
            resolved(other).is_some_and(|other| own.contains(&Some(other)))
        })
    }

    pub(super) fn error(&self, fault: Fault) -> StoreError {
        StoreError::new(self, fault)
    }

    /// SQLite reports a full disk or a read-only folder as "disk I/O error" and the like, so this
    /// asks the system for the cause by trying to write beside the file.
    pub(super) fn explain(&self, fault: Fault) -> Fault {
        use ErrorCode::{CannotOpen, ReadOnly, SystemIoFailure};
        let Fault::Sqlite(error) = &fault else {
            return fault;
        };
        if !matches!(
            error.sqlite_error_code(),
            Some(SystemIoFailure | CannotOpen | ReadOnly)
        ) {
            return fault;
        }
        match self.try_writing_beside() {
            Err(error) if is_full(&error) => Fault::DiskFull,
            Err(error) => Fault::Unwritable(error),
            Ok(()) => fault,
        }
    }

    pub(super) fn is_disk_full(&self) -> bool {
        self.try_writing_beside()
            .is_err_and(|error| is_full(&error))
    }

    fn try_writing_beside(&self) -> io::Result<()> {
        let Some(folder) = self.path().and_then(Path::parent) else {
            return Ok(());
        };
        // SQLite needs 32 KiB for its -shm file alone.
        tempfile::tempfile_in(folder)?.write_all(&vec![0; 64 * 1024])
    }

    /// How long to wait for a lock. A file is locked only by another program that writes to it.
    /// Memory has no write-ahead log, so there the server's own readers and writer take turns.
    pub(super) fn lock_wait(&self) -> Duration {
        Duration::from_secs(if self.path().is_some() { 1 } else { 60 })
    }

    pub(super) fn connect(&self, flags: OpenFlags) -> rusqlite::Result<Connection> {
        let flags = flags | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let db = match self {
            Self::File(path) => Connection::open_with_flags(path, flags),
            Self::Memory(number) => {
                Connection::open_with_flags_and_vfs(format!("/{number}"), flags, "memdb")
            }
        }?;
        db.busy_timeout(self.lock_wait())?;
        Ok(db)
    }
}

/// Reads the file as it is on the disk. SQLite then ignores any `-wal`, takes no lock and creates
/// no file, so this works in a folder that cannot be written to.
pub(super) fn connect_to_file_alone(path: &Path) -> rusqlite::Result<Connection> {
    let path = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    Connection::open_with_flags(format!("file:{path}?immutable=1"), flags)
}

/// The path of a file that accompanies the data file, such as its `-wal`. Like SQLite, this follows
/// a symbolic link first.
pub(super) fn companion(path: &Path, suffix: &str) -> PathBuf {
    // The standard library's form begins with `\\?\` on Windows, which would show in messages.
    let mut name = dunce::canonicalize(path)
        .unwrap_or_else(|_| path.to_owned())
        .into_os_string();
    name.push(suffix);
    name.into()
}

fn is_full(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded
    )
}
