//! Saving and deleting, each in one transaction.

use rusqlite::{Connection, Result, params};

use super::file::Fault;
use super::{games, read};
use crate::class::{Changes, Lesson, LessonId, PlayerId, PlayerRecord, Saved};
use crate::scoreboard::Tally;

#[derive(Debug)]
pub(crate) enum Deletion {
    /// With their games. A match stays for the opponent, with nobody's name on the other side.
    Players(Vec<PlayerId>),
    /// With its games. It must not be the one in progress.
    Lesson(LessonId),
}

pub(super) fn save(db: &mut Connection, changes: &Changes, totals: Tally) -> Result<()> {
    let db = db.transaction()?;
    for entry in changes.players.values() {
        save_player(&db, entry)?;
    }
    for lesson in changes.lessons.values() {
        save_lesson(&db, lesson)?;
    }
    for played in &changes.games {
        games::insert(&db, played)?;
    }
    db.prepare_cached("UPDATE server SET won = ?1, lost = ?2")?
        .execute([totals.won, totals.lost])?;
    db.commit()
}

fn save_player(db: &Connection, entry: &PlayerRecord) -> Result<usize> {
    db.prepare_cached(
        "INSERT INTO players (id, name, code_hash, removed, simulated, guest_won, guest_lost)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
         ON CONFLICT DO UPDATE SET name = ?2, code_hash = ?3, removed = ?4",
    )?
    .execute(params![
        entry.id.0,
        entry.name.text(),
        entry.code,
        entry.removed,
        entry.simulated,
        entry.as_guest.won,
        entry.as_guest.lost
    ])
}

fn save_lesson(db: &Connection, lesson: &Lesson) -> Result<usize> {
    db.execute(
        "INSERT OR IGNORE INTO lessons (id, title) VALUES (?, ?)",
        params![lesson.id.0, lesson.title],
    )?;
    db.execute(
        "UPDATE lessons SET game = ?, hints = ?, aliases = ?, door_closed = ?, chart_revealed = ?,
                pause = ?, tournament = ?, tournament_left_ms = ?, tournament_on_board = ?
         WHERE id = ?",
        params![
            lesson.game,
            lesson.hints,
            lesson.aliases,
            lesson.door_closed,
            lesson.chart_revealed,
            lesson.pause,
            lesson.tournament.number,
            lesson.tournament.left.as_millis() as u64,
            lesson.tournament.on_board,
            lesson.id.0,
        ],
    )
}

pub(super) fn delete(db: &mut Connection, deletion: &Deletion) -> Result<Saved, Fault> {
    let change = db.transaction()?;
    match deletion {
        Deletion::Players(ids) => {
            for id in ids {
                change.execute("DELETE FROM players WHERE id = ?", [id.0])?;
            }
            change.execute(
                "DELETE FROM games WHERE player IS NULL AND rival IS NULL",
                [],
            )?;
        }
        Deletion::Lesson(id) => {
            change.execute("DELETE FROM games WHERE lesson = ?", [id.0])?;
            change.execute("DELETE FROM lessons WHERE id = ?", [id.0])?;
        }
    }
    let left = read::class(&change)?;
    change.commit()?;
    // The log still has the old pages. If a reader is in the way, they go at the next checkpoint.
    let _ = db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
    Ok(left)
}
