//! Finding the data file, and deciding whether it is safe to open.

use std::fmt;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf, absolute};
use std::time::Duration;

use directories::ProjectDirs;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use rusqlite_migration::{M, Migrations};

use crate::config::Data;

/// Never edit one that has shipped: add the next.
const MIGRATIONS: &[M<'static>] = &[
    M::up(include_str!("migrations/1.sql")),
    M::up(include_str!("migrations/2.sql")),
];

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"LSTK");

/// How long to wait for another program that is writing to the file.
pub(super) const BUSY_WAIT: Duration = Duration::from_secs(2);

/// Where a database is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DataLocation {
    File(PathBuf),
    /// Numbered, so that a reader can find it while the writer has it open.
    Memory(u64),
}

/// Why the data cannot be used. It names the file.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {place}: {fault}")]
pub(crate) struct StoreError {
    place: String,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("this user has no home folder. Name a file with --data")]
    NoHome,
    #[error("there is no such file. Name the server's file with --data")]
    Missing,
    #[error("it has no lesson {0}")]
    NoSuchLesson(u32),
    #[error("it is a folder. Name a file with --data")]
    Folder,
    #[error(
        "it is in use by another laststick server. Stop that one, or name another file with --data"
    )]
    InUse,
    #[error("it is not a laststick data file. Name another file with --data")]
    Foreign,
    #[error("it is from a newer version of laststick (format {0}; this one reads up to {max}). Upgrade laststick", max = MIGRATIONS.len())]
    Newer(usize),
    #[error("it is corrupt ({0}). Restore a copy, or name another file with --data")]
    Corrupt(String),
    #[error("{0}")]
    Sqlite(rusqlite::Error),
    #[error("{0}")]
    Migration(#[from] rusqlite_migration::Error),
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Csv(#[from] csv::Error),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
                Self::Corrupt(error.to_string())
            }
            _ => Self::Sqlite(error),
        }
    }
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
                None => Err(StoreError {
                    place: "the data folder".into(),
                    fault: Fault::NoHome,
                }),
            },
        }
    }

    pub(super) fn error(&self, fault: Fault) -> StoreError {
        StoreError {
            place: self.to_string(),
            fault,
        }
    }

    pub(super) fn open_to_write(&self) -> Result<(Connection, Option<File>), Fault> {
        let lock = match self {
            Self::File(path) => Some(claim(path)?),
            Self::Memory(_) => None,
        };
        if lock.is_some() {
            // A connection that can write would checkpoint even a file that is then refused.
            let reader = self.connect(OpenFlags::SQLITE_OPEN_READ_ONLY)?;
            version(&reader)?;
            check_pages(&reader)?;
        }
        let mut db =
            self.connect(OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        db.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;",
        )?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut db)?;
        Ok((db, lock))
    }

    /// A connection in the latest format that changes nothing, and does not hold up a server.
    pub(super) fn open_to_read(&self) -> Result<Connection, Fault> {
        match self {
            Self::File(path) if path.is_dir() => return Err(Fault::Folder),
            Self::File(path) if !path.try_exists()? => return Err(Fault::Missing),
            _ => {}
        }
        let db = self.connect(OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        if version(&db)? == MIGRATIONS.len() {
            return Ok(db);
        }
        let mut copy = Connection::open_in_memory()?;
        rusqlite::backup::Backup::new(&db, &mut copy)?.step(-1)?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut copy)?;
        Ok(copy)
    }

    fn connect(&self, flags: OpenFlags) -> rusqlite::Result<Connection> {
        let db = match self {
            Self::File(path) => Connection::open_with_flags(path, flags),
            Self::Memory(number) => {
                Connection::open_with_flags_and_vfs(format!("/{number}"), flags, "memdb")
            }
        }?;
        db.busy_timeout(BUSY_WAIT)?;
        Ok(db)
    }
}

/// Creates the file if it is missing, for this user only, and takes the lock beside it. SQLite's
/// own exclusive lock would shut out `laststick export` too.
fn claim(path: &Path) -> Result<File, Fault> {
    if path.is_dir() {
        return Err(Fault::Folder);
    }
    let mut options = OpenOptions::new();
    options.create(true).append(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    if !path.try_exists()? {
        path.parent().map(fs::create_dir_all).transpose()?;
        options.open(path)?;
    }
    let mut beside = path.canonicalize()?.into_os_string();
    beside.push(".lock");
    let lock = options.read(true).open(beside)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(Fault::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// The format of a file that is ours and not from the future; 0 for an empty one.
fn version(db: &Connection) -> Result<usize, Fault> {
    let (application, version, tables): (i32, i32, i64) = db.query_one(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    match (application, usize::try_from(version), tables) {
        (0, Ok(0), 0) => Ok(0),
        (APPLICATION_ID, Ok(version), _) if version > MIGRATIONS.len() => {
            Err(Fault::Newer(version))
        }
        (APPLICATION_ID, Ok(version @ 1..), _) => Ok(version),
        _ => Err(Fault::Foreign),
    }
}

fn check_pages(db: &Connection) -> Result<(), Fault> {
    let finding: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    match finding.lines().last() {
        Some("ok") => Ok(()),
        last => Err(Fault::Corrupt(last.unwrap_or_default().to_owned())),
    }
}
