//! Telling a data file's own write-ahead log from another's.
//!
//! SQLite replays whatever `-wal` it finds beside a file. After a crash, that would corrupt a backup
//! which has been put in the file's place. So the file carries a random stamp that changes each time
//! the log has been emptied into it, and every transaction in the log names the stamp it builds on.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use super::DataLocation;
use super::error::Fault;
use super::location::{companion, connect_to_file_alone};
use super::schema::{LATEST_FORMAT, check_pages, format_of};

/// The formats before this one have no stamps.
const FIRST_STAMPED_FORMAT: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stamps {
    /// What the file will carry once the log has been emptied into it.
    current: Option<i64>,
    /// What it carries until then.
    previous: Option<i64>,
}

impl Stamps {
    pub(super) fn read(db: &Connection) -> Result<Self, Fault> {
        if format_of(db)? < FIRST_STAMPED_FORMAT {
            return Ok(Self::default());
        }
        let select = "SELECT stamp, previous_stamp FROM server";
        let read = db.query_one(select, [], |row| row.try_into());
        let (current, previous) = read.map_err(|error| match error.into() {
            Fault::Sqlite(error) => Fault::Corrupt(error.to_string()),
            fault => fault,
        })?;
        Ok(Self { current, previous })
    }

    /// The stamps for the next log, once this one has been emptied into the file.
    pub(super) fn next(self) -> Self {
        Self {
            current: Some(fastrand::i64(..)),
            previous: self.current,
        }
    }

    pub(super) fn write(self, db: &Connection) -> rusqlite::Result<()> {
        // This puts the header into the log too, so that the stamps are found over an older format.
        db.pragma_update(None, "user_version", LATEST_FORMAT)?;
        db.execute(
            "UPDATE server SET stamp = ?, previous_stamp = ?",
            [self.current, self.previous],
        )?;
        Ok(())
    }

    /// Whether the file at `path`, which no checkpoint has left half written, is plainly not the
    /// one that a log with these stamps builds on.
    pub(super) fn rule_out(self, path: &Path) -> bool {
        matches!(
            self.fit(path),
            Ok(false) | Err(Fault::Corrupt(_) | Fault::Foreign | Fault::Newer { .. })
        )
    }

    /// Whether a log with these stamps builds on the file at `path`. It fails if the file cannot be
    /// read alone, as happens while a log is being emptied into it.
    fn fit(self, path: &Path) -> Result<bool, Fault> {
        let alone = connect_to_file_alone(path)?;
        // An upgrade is in the file before any log is stamped.
        if format_of(&alone)? < FIRST_STAMPED_FORMAT {
            return Ok(self.current.is_none());
        }
        Ok([self.current, self.previous].contains(&Self::read(&alone)?.current))
    }
}

pub(super) fn log_has_content(path: &Path) -> bool {
    companion(path, "-wal")
        .metadata()
        .is_ok_and(|log| log.len() > 0)
}

/// Whether the `-wal` beside this file was written for another file. It changes neither of them.
pub(super) fn has_foreign_log(path: &Path) -> Result<bool, Fault> {
    if !log_has_content(path) {
        return Ok(false);
    }
    let mut db = DataLocation::File(path.to_owned()).connect(OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // While this is open, a running server cannot move on to other stamps.
    let with_log = db.transaction()?;
    let judged = Stamps::read(&with_log).and_then(|stamps| match stamps.fit(path) {
        Ok(fits) if stamps.current.is_some() || !fits => Ok(!fits),
        _ if is_of_another_file(&with_log, path) => Ok(true),
        _ => check_pages(&with_log).map(|()| false),
    });
    match judged {
        // With no stamps to go by, a log is foreign if it spoils a file that is whole without it.
        Err(Fault::Corrupt(_)) => Ok(check_pages(&connect_to_file_alone(path)?).is_ok()),
        other => other,
    }
}

/// Every format has a salt, which is drawn at the first start and never changes.
fn is_of_another_file(with_log: &Connection, path: &Path) -> bool {
    let salt = |db: &Connection| {
        db.query_one("SELECT code_salt FROM server", [], |row| {
            row.get::<_, Vec<u8>>(0)
        })
    };
    let alone = connect_to_file_alone(path).and_then(|db| salt(&db));
    matches!((salt(with_log), alone), (Ok(one), Ok(other)) if one != other)
}
