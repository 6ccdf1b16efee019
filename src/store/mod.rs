//! The SQLite file: one writer, any number of readers, and CSV.

mod export;
mod file;
mod games;
mod read;
#[cfg(test)]
mod tests;

use std::fs::File;

use rusqlite::{Connection, params};

pub(crate) use export::{Sheet, export};
pub(crate) use file::{Place, StoreError};

use crate::class::{Changes, Salt, Saved};
use crate::scoreboard::Tally;

/// The only connection that writes.
#[derive(Debug)]
pub(crate) struct Store {
    db: Connection,
    /// Keeps a second server out. The system lets go of it however this process ends.
    _lock: Option<File>,
}

/// What a server carries on from.
#[derive(Debug)]
pub(crate) struct Contents {
    pub(crate) totals: Tally,
    pub(crate) salt: Salt,
    pub(crate) class: Saved,
}

impl Store {
    /// Creates or upgrades the file as needed. One that cannot be used is left untouched.
    pub(crate) fn open(place: &Place) -> Result<(Self, Contents), StoreError> {
        let open = || {
            let (db, lock) = place.open_to_write()?;
            let contents = read::contents(&db)?;
            Ok((Self { db, _lock: lock }, contents))
        };
        open().map_err(|fault| place.error(fault))
    }

    /// Saves all of it or none of it, and returns once it is on the disk.
    pub(crate) fn save(&mut self, changes: &Changes, totals: Tally) -> rusqlite::Result<()> {
        let db = self.db.transaction()?;
        for entry in changes.players.values() {
            db.prepare_cached(
                "INSERT INTO players (id, name, code_hash, guest_won, guest_lost)
                 VALUES (?1, ?2, ?3, ?4, ?5)
                 ON CONFLICT DO UPDATE SET name = ?2, code_hash = ?3",
            )?
            .execute(params![
                entry.id.0,
                entry.name.text(),
                entry.code,
                entry.as_guest.won,
                entry.as_guest.lost
            ])?;
        }
        for played in &changes.games {
            games::insert(&db, played)?;
        }
        db.prepare_cached("UPDATE server SET won = ?1, lost = ?2")?
            .execute([totals.won, totals.lost])?;
        db.commit()
    }
}
