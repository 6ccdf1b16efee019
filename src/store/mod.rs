//! The SQLite file: one writer, any number of readers, and CSV.

mod export;
mod file;
mod games;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::fs::File;
use std::time::Duration;

use rusqlite::Connection;

pub(crate) use export::{Sheet, export};
use file::Fault;
pub(crate) use file::{DataLocation, StoreError};
pub(crate) use games::Stored;
pub(crate) use read::LessonHeading;
pub(crate) use write::Deletion;

use crate::class::{Changes, LessonId, PlayerId, Salt, Saved};
use crate::scoreboard::Tally;

/// How many of a player's games the teacher's page shows. The export has them all.
const LATEST_GAMES: u32 = 50;

/// The only connection that writes.
#[derive(Debug)]
pub(crate) struct Store {
    db: Connection,
    place: DataLocation,
    /// Keeps a second server out. The system lets go of it however this process ends.
    _lock: Option<File>,
}

/// What a server carries on from.
#[derive(Debug)]
pub(crate) struct Contents {
    pub(crate) totals: Tally,
    pub(crate) salt: Salt,
    pub(crate) host_key: String,
    pub(crate) class: Saved,
}

impl Store {
    /// Creates or upgrades the file as needed, with `new_host_key` if it has none. One that cannot
    /// be used is left untouched.
    pub(crate) fn open(
        place: &DataLocation,
        new_host_key: &str,
    ) -> Result<(Self, Contents), StoreError> {
        let open = || {
            let (db, lock) = place.open_to_write()?;
            db.execute(
                "UPDATE server SET host_key = ? WHERE host_key IS NULL",
                [new_host_key],
            )?;
            let contents = read::contents(&db)?;
            Ok((
                Self {
                    db,
                    place: place.clone(),
                    _lock: lock,
                },
                contents,
            ))
        };
        open().map_err(|fault| place.error(fault))
    }

    /// Saves all of it or none of it, and returns once it is on the disk.
    pub(crate) fn save(&mut self, changes: &Changes, totals: Tally) -> Result<(), StoreError> {
        self.with(|db| {
            let saved = write::save(db, changes, totals);
            // Players wait while this does, so a program that holds the file is waited for once.
            db.busy_timeout(if saved.is_ok() {
                file::BUSY_WAIT
            } else {
                Duration::ZERO
            })?;
            Ok(saved?)
        })
    }

    /// Deletes for good, and returns what is left.
    pub(crate) fn delete(&mut self, deletion: &Deletion) -> Result<Saved, StoreError> {
        self.with(|db| write::delete(db, deletion))
    }

    pub(crate) fn lessons(&mut self) -> Result<Vec<LessonHeading>, StoreError> {
        self.with(|db| Ok(read::lessons(db)?))
    }

    /// The latest first.
    pub(crate) fn games_of(
        &mut self,
        player: PlayerId,
        lesson: LessonId,
    ) -> Result<Vec<Stored>, StoreError> {
        // The + keeps SQLite from scanning the whole lesson in place of the player's own games.
        let clauses =
            "WHERE (player = ?1 OR rival = ?1) AND +lesson = ?2 ORDER BY id DESC LIMIT ?3";
        let mut found = Vec::new();
        self.with(|db| {
            games::each(db, clauses, [player.0, lesson.0, LATEST_GAMES], |stored| {
                found.push(stored);
                Ok(())
            })
        })?;
        Ok(found)
    }

    fn with<T>(
        &mut self,
        work: impl FnOnce(&mut Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        work(&mut self.db).map_err(|fault| self.place.error(fault))
    }
}
