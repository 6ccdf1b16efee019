//! What one pupil has done, read for the teacher's page.

use rusqlite::params;

use super::error::{Fault, StoreError};
use super::games::{StoredGame, each_remaining};
use super::tombstones::Tombstones;
use super::{DataLocation, reader};
use crate::classroom::class::PlayerId;

/// How many of a player's games the teacher's page shows. The export has them all.
const LATEST_GAMES: u32 = 50;

/// Visits a player's last 50 games of the lesson in progress, the latest first. Only one is in
/// memory at a time.
pub(crate) fn visit_latest_games(
    location: &DataLocation,
    player: PlayerId,
    mut visit: impl FnMut(StoredGame),
) -> Result<(), StoreError> {
    // The + keeps SQLite from scanning the whole lesson in place of the player's own games.
    const CLAUSES: &str = "WHERE id IN (
            SELECT id FROM games WHERE (player = ?1 OR rival = ?1) AND +lesson = (SELECT max(id) FROM lessons WHERE id <= ?3)
            ORDER BY id DESC LIMIT ?2)
        ORDER BY id DESC";
    let read = reader::read(location, |db| {
        if !db
            .prepare("SELECT * FROM players WHERE id = ? AND NOT deleted")?
            .exists([player.0])?
        {
            return Err(Fault::NoSuchPlayer(player.number()));
        }
        each_remaining(
            db,
            &Tombstones::in_file(db)?,
            CLAUSES,
            params![player.0, LATEST_GAMES, player.class().lesson(u32::MAX).0],
            |stored| {
                visit(stored);
                Ok(())
            },
        )
    });
    read.map_err(|fault| location.error(fault))
}
