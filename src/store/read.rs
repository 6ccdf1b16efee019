//! Reading players and lessons.

use std::time::Duration;

use rusqlite::{Connection, Row};
use serde::Serialize;

use super::deletion::Tombstones;
use super::error::Fault;
use super::figures;
use crate::class::{LessonId, LessonRecord, Name, PlayerId, PlayerRecord, Saved, TournamentRecord};
use crate::scoreboard::Tally;

/// One row of the list of lessons.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LessonHeading {
    pub(super) id: LessonId,
    title: String,
    started_at: String,
}

/// The figures of every lesson but the latest must be up to date.
pub(super) fn class(db: &Connection, tombstones: &Tombstones) -> Result<Saved, Fault> {
    let lesson = db.query_one("SELECT * FROM lessons ORDER BY id DESC LIMIT 1", [], lesson)?;
    let mut players = Vec::new();
    each_player(db, |record, _| {
        players.push(record);
        Ok(())
    })?;
    Ok(Saved {
        players,
        last_player: db.query_one("SELECT last_player FROM server", [], |row| row.get(0))?,
        ledger: figures::of_lesson(db, lesson.id, tombstones)?,
        earlier: figures::tallies(db, "lesson < ?", lesson.id)?,
        lesson,
    })
}

fn lesson(row: &Row<'_>) -> rusqlite::Result<LessonRecord> {
    Ok(LessonRecord {
        id: LessonId(row.get("id")?),
        title: row.get("title")?,
        game: row.get("game")?,
        hints: row.get("hints")?,
        aliases: row.get("aliases")?,
        door_closed: row.get("door_closed")?,
        chart_revealed: row.get("chart_revealed")?,
        pause: row.get("pause")?,
        tournament: TournamentRecord {
            number: row.get("tournament")?,
            left: Duration::from_millis(row.get("tournament_left_ms")?),
            on_board: row.get("tournament_on_board")?,
        },
    })
}

/// Every lesson, the latest first.
pub(super) fn lessons(db: &Connection) -> rusqlite::Result<Vec<LessonHeading>> {
    let mut select = db.prepare_cached(
        "SELECT id, title, started_at FROM lessons WHERE NOT deleted ORDER BY id DESC",
    )?;
    let rows = select.query_map([], |row| {
        Ok(LessonHeading {
            id: LessonId(row.get(0)?),
            title: row.get(1)?,
            started_at: row.get(2)?,
        })
    })?;
    rows.collect()
}

/// Visits everybody in the order of joining, with the time at which they joined.
pub(super) fn each_player(
    db: &Connection,
    mut visit: impl FnMut(PlayerRecord, String) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut select = db.prepare(
        "SELECT id, name, code_hash, guest_won, guest_lost, first_lesson, simulated, removed, joined_at
         FROM players WHERE NOT deleted ORDER BY id",
    )?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let record = PlayerRecord {
            id: PlayerId(row.get(0)?),
            name: Name::trusted(&row.get::<_, String>(1)?),
            code: row.get(2)?,
            as_guest: Tally {
                won: row.get(3)?,
                lost: row.get(4)?,
            },
            first_lesson: LessonId(row.get(5)?),
            simulated: row.get(6)?,
            removed: row.get(7)?,
        };
        visit(record, row.get(8)?)?;
    }
    Ok(())
}
