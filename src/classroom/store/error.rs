//! What can go wrong with the data, in words that name the cause and the way out.

use std::io;

use rusqlite::ErrorCode;

use crate::classroom::class::MOST_CLASSES;

/// Why the data cannot be used. It names the file.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {location}: {fault}")]
pub(crate) struct StoreError {
    location: String,
    fault: Box<Fault>,
}

/// Each reads as the end of a sentence about the data file.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("this user has no home folder. Name a file with --data")]
    NoHome,
    #[error("there is no such file. Name the server's file with --data")]
    Missing,
    #[error("it has no lesson {0}")]
    NoSuchLesson(u32),
    #[error("it has no class with that code. The owner's page lists the classes")]
    NoSuchClass,
    #[error("it would have more than {MOST_CLASSES} classes")]
    TooManyClasses,
    #[error("it has some of that file's pupils already, so nothing was brought in")]
    ImportedAlready,
    #[error("it has all of that file's results already, so nothing was brought in")]
    NothingNew,
    #[error("it has no player {0}")]
    NoSuchPlayer(u32),
    #[error("it is a folder. Name a file with --data")]
    Folder,
    #[error(
        "it is in use by another laststick server. Stop that one, or name another file with --data"
    )]
    InUse,
    #[error("it is not a laststick data file. Name another file with --data")]
    Foreign,
    #[error(
        "it is from a newer version of laststick (format {found}; this one reads up to {latest}). Upgrade laststick"
    )]
    Newer { found: usize, latest: usize },
    #[error("it is corrupt ({0}). Put a backup in its place, or name another file with --data")]
    Corrupt(String),
    #[error(
        "it is missing or empty, but the -wal file beside it holds results. Put the data file back \
         there, or to start afresh, move the -wal file away"
    )]
    LogWithoutFile,
    #[error(
        "another file has been put in the data file's place. Restart the server to use that one"
    )]
    Replaced,
    #[error(
        "the data file has reached its limit, store.max_size. Raise that, or delete old lessons"
    )]
    SizeLimit,
    #[error("the disk is full")]
    DiskFull,
    #[error("another program has locked the data file")]
    Locked,
    #[error("the data file's folder cannot be written to ({0})")]
    Unwritable(io::Error),
    #[error("a server changed it while it was being read. Try again")]
    ChangedWhileRead,
    #[error("a spreadsheet cannot hold so many rows. Choose one lesson, or CSV")]
    TooManyRows,
    #[error(transparent)]
    Sqlite(rusqlite::Error),
    #[error(transparent)]
    Migration(rusqlite_migration::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Csv(#[from] csv::Error),
    #[error(transparent)]
    Xlsx(#[from] rust_xlsxwriter::XlsxError),
}

impl StoreError {
    pub(super) fn new(location: impl ToString, fault: Fault) -> Self {
        Self {
            location: location.to_string(),
            fault: Box::new(fault),
        }
    }

    /// The same fault, found in a copy of the file at `location`.
    pub(super) fn about(self, location: impl ToString) -> Self {
        Self::new(location, *self.fault)
    }

    /// The cause without the file's path, which pupils and web pages have no use for.
    pub(crate) fn cause(&self) -> String {
        self.fault.to_string()
    }

    pub(crate) fn is_no_such_lesson(&self) -> bool {
        matches!(*self.fault, Fault::NoSuchLesson(_))
    }

    pub(crate) fn is_no_such_player(&self) -> bool {
        matches!(*self.fault, Fault::NoSuchPlayer(_))
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
                Self::Corrupt(error.to_string())
            }
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::DatabaseBusy) => Self::Locked,
            _ => Self::Sqlite(error),
        }
    }
}

impl From<rusqlite_migration::Error> for Fault {
    fn from(error: rusqlite_migration::Error) -> Self {
        match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => Self::Migration(other),
        }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::Corrupt(format!("its figures make no sense: {error}"))
    }
}
