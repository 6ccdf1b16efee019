//! The one connection that writes, and the care that keeps the data in the one file.

use std::fs;
use std::time::Duration;

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};
use tracing::warn;

use super::error::Fault;
use super::file::{ClaimedFile, Found};
use super::location::companion;
use super::stamps::Stamps;
use super::{DataLocation, backup, schema};

/// A larger file would hold up the start, so its pages are checked while the server runs.
const LARGEST_CHECKED_AT_START: u64 = 32 << 20;

/// Whether a transaction must keep the file within `store.max_size`. One that deletes need not,
/// since deleting is the way out of a file that has reached it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Growth {
    Limited,
    Unlimited,
}

/// How the write-ahead log stands to the data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Log {
    Empty,
    /// The file has all of it, but a reader keeps it from being emptied.
    Copied,
    /// It has a transaction that the file lacks, and so has the stamps.
    Ahead,
}

/// A database in the latest format. Whatever [`write`](Self::write) has returned from is synced to
/// the disk, and [`checkpoint`](Self::checkpoint) moves it from the `-wal` into the file itself.
#[derive(Debug)]
pub(super) struct Database {
    db: Connection,
    location: DataLocation,
    /// A database in memory has none.
    file: Option<ClaimedFile>,
    page_size: u64,
    max_pages: u64,
    limit_in_force: Growth,
    stamps: Stamps,
    log: Log,
    warning: Option<String>,
}

impl Database {
    /// Creates or upgrades the file as needed. One that cannot be used is left untouched.
    pub(super) fn open(location: &DataLocation, max_size: u64) -> Result<Self, Fault> {
        let file = location.path().map(ClaimedFile::claim).transpose()?;
        if let Some(file) = &file {
            for log in file.set_aside_foreign_logs()? {
                warn!(file = %log.display(), "a file that a crash left could have spoilt this copy of the data, so it was set aside");
            }
        }
        let db = connect(location, file.as_ref())?;
        let page_size: u64 = db.pragma_query_value(None, "page_size", |row| row.get(0))?;
        let mut database = Self {
            stamps: Stamps::read(&db)?,
            db,
            location: location.clone(),
            file,
            page_size,
            max_pages: (max_size / page_size).clamp(1, u64::from(u32::MAX - 1)),
            limit_in_force: Growth::Unlimited,
            // A crash may have left a log, and an upgrade has just written to one.
            log: Log::Ahead,
            warning: None,
        };
        database.checkpoint()?;
        Ok(database)
    }

    pub(super) fn location(&self) -> &DataLocation {
        &self.location
    }

    pub(super) fn connection(&self) -> &Connection {
        &self.db
    }

    pub(super) fn size_and_limit(&self) -> (u64, u64) {
        let pages: rusqlite::Result<u64> = self
            .db
            .pragma_query_value(None, "page_count", |row| row.get(0));
        (
            pages.unwrap_or(0) * self.page_size,
            self.max_pages * self.page_size,
        )
    }

    /// Whether the file was too large to have all its pages checked as it was opened.
    pub(super) fn is_unchecked(&self) -> bool {
        self.file
            .as_ref()
            .is_some_and(|file| file.size() > LARGEST_CHECKED_AT_START)
    }

    /// What has happened to the file during this run that the teacher should know of.
    pub(super) fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Does all of `work` or none of it.
    pub(super) fn write<T>(
        &mut self,
        growth: Growth,
        work: impl FnOnce(&Transaction<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.check_file()?;
        if self.limit_in_force != growth {
            let pages = if growth == Growth::Limited {
                self.max_pages
            } else {
                u64::from(u32::MAX - 1)
            };
            self.db.pragma_update(None, "max_page_count", pages)?;
            self.limit_in_force = growth;
        }
        let attempt = || {
            let change = self
                .db
                .transaction_with_behavior(TransactionBehavior::Immediate)?;
            if self.log != Log::Ahead {
                self.stamps.write(&change)?;
            }
            let done = work(&change)?;
            change.commit()?;
            Ok(done)
        };
        let outcome = attempt();
        if outcome.is_ok() {
            self.log = Log::Ahead;
        }
        outcome.map_err(|fault| match fault {
            // SQLite reports its own limit and a full disk alike.
            Fault::DiskFull if growth == Growth::Limited && !self.location.is_disk_full() => {
                Fault::SizeLimit
            }
            other => other,
        })
    }

    /// Empties the log into the file, and so erases what was deleted. Returns whether the file is
    /// now complete: it is not while a reader holds on to an earlier state, and nothing waits for that.
    pub(super) fn checkpoint(&mut self) -> Result<bool, Fault> {
        self.check_file()?;
        if self.file.is_none() || self.log == Log::Empty {
            return Ok(true);
        }
        let outcome = self.empty_log();
        match outcome {
            Ok(log @ (Log::Empty | Log::Copied)) => {
                // From here on SQLite may begin a new log, which builds on the file as it is now.
                if self.log == Log::Ahead {
                    self.stamps = self.stamps.next();
                }
                self.log = log;
            }
            _ => self
                .file
                .iter_mut()
                .for_each(ClaimedFile::accept_own_writing),
        }
        outcome.map(|log| log != Log::Ahead)
    }

    fn empty_log(&self) -> Result<Log, Fault> {
        #[cfg(test)]
        super::tests::crashes::before_checkpoint(&self.location);
        self.db.busy_timeout(Duration::ZERO)?;
        let outcome: rusqlite::Result<(bool, i64, i64)> =
            self.db
                .query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.try_into());
        self.db.busy_timeout(self.location.lock_wait())?;
        let (was_blocked, frames, copied) = outcome?;
        Ok(match was_blocked {
            false => Log::Empty,
            // Both counts are -1 if the checkpoint could not begin.
            true if frames >= 0 && copied == frames => Log::Copied,
            true => Log::Ahead,
        })
    }

    /// Fails if another file has taken the data file's place, and writes a missing one out again.
    pub(super) fn check_file(&mut self) -> Result<(), Fault> {
        let found = self
            .file
            .as_mut()
            .map(|file| file.look(self.stamps))
            .transpose()?;
        // Closing must not empty our log into somebody else's file.
        self.db.set_db_config(
            SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
            found == Some(Found::AnotherFile),
        )?;
        match found {
            None | Some(Found::TheSameFile) => Ok(()),
            Some(Found::AnotherFile) => Err(Fault::Replaced),
            Some(found @ (Found::Nothing | Found::NoLog)) => self.write_file_again(found),
        }
    }

    /// The open connection still reads a file that has been moved or deleted, so nothing is lost yet.
    fn write_file_again(&mut self, found: Found) -> Result<(), Fault> {
        let Some(path) = self.file.as_ref().map(|file| file.path().to_owned()) else {
            return Ok(());
        };
        // This completes the file where it has been moved to. The copy below does not depend on it.
        let _ = self.empty_log();
        let folder = path.with_file_name("");
        fs::create_dir_all(&folder)?;
        let copy = tempfile::NamedTempFile::with_prefix_in(".laststick-", folder)?.into_temp_path();
        backup::write_copy(&self.db, &copy)?;
        for suffix in ["-wal", "-shm", ".lock"] {
            let _ = fs::remove_file(companion(&path, suffix));
        }
        let (put_in_place, what) = match found {
            Found::NoLog => (copy.persist(&path), "A working file beside the data file"),
            _ => (copy.persist_noclobber(&path), "The data file"),
        };
        put_in_place.map_err(|failure| failure.error)?;
        let file = ClaimedFile::claim(&path)?;
        self.db = connect(&DataLocation::File(path), Some(&file))?;
        self.file = Some(file);
        self.limit_in_force = Growth::Unlimited;
        self.stamps = Stamps::read(&self.db)?.next();
        self.log = Log::Empty;
        let warning = format!(
            "{what} was moved or deleted while in use, so the data has been written out again, whole, as {}. \
             A copy that was moved gets no further results.",
            self.location
        );
        warn!("{warning}");
        self.warning = Some(warning);
        Ok(())
    }
}

fn connect(location: &DataLocation, file: Option<&ClaimedFile>) -> Result<Connection, Fault> {
    // Only a connection that can write is able to undo a first start that crashed. It must not
    // change a file that it then refuses, as it would by emptying the log when it closes.
    let mut db =
        location.connect(OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let format = schema::format_of(&db)?;
    if format < schema::LATEST_FORMAT
        || file.is_some_and(|file| file.size() <= LARGEST_CHECKED_AT_START)
    {
        schema::check_pages(&db)?;
    }
    // A checkpoint of SQLite's own would begin a new log under the old stamps.
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0;
         PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;",
    )?;
    schema::upgrade(&mut db)?;
    Ok(db)
}
