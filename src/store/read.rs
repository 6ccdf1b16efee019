//! Queries.

use std::time::Duration;

use rusqlite::Connection;
use serde::Serialize;

use super::file::Fault;
use super::{Contents, games};
use crate::class::{Ledger, Lesson, LessonId, Name, PlayerId, PlayerRecord, Saved, Tournament};
use crate::scoreboard::Tally;

#[derive(Debug, Serialize)]
pub(crate) struct LessonHeading {
    pub(crate) id: LessonId,
    title: String,
    started_at: String,
}

pub(super) fn contents(db: &Connection) -> Result<Contents, Fault> {
    let select = "SELECT won, lost, code_salt, host_key FROM server";
    let (won, lost, salt, host_key) = db.query_one(select, [], |row| row.try_into())?;
    Ok(Contents {
        totals: Tally { won, lost },
        salt,
        host_key,
        class: class(db)?,
    })
}

pub(super) fn class(db: &Connection) -> Result<Saved, Fault> {
    let lesson = latest_lesson(db)?;
    let mut saved = Saved {
        players: Vec::new(),
        ledger: ledger(db, Some(lesson.id))?,
        lesson,
    };
    for (entry, _) in players(db)? {
        let tally = tally(db, entry.id)?;
        saved.players.push((entry, tally));
    }
    Ok(saved)
}

fn latest_lesson(db: &Connection) -> rusqlite::Result<Lesson> {
    db.query_one(
        "SELECT * FROM lessons ORDER BY id DESC LIMIT 1",
        [],
        |row| {
            Ok(Lesson {
                id: LessonId(row.get("id")?),
                title: row.get("title")?,
                game: row.get("game")?,
                hints: row.get("hints")?,
                aliases: row.get("aliases")?,
                door_closed: row.get("door_closed")?,
                chart_revealed: row.get("chart_revealed")?,
                pause: row.get("pause")?,
                tournament: Tournament {
                    number: row.get("tournament")?,
                    left: Duration::from_millis(row.get("tournament_left_ms")?),
                    on_board: row.get("tournament_on_board")?,
                },
            })
        },
    )
}

/// The latest first.
pub(super) fn lessons(db: &Connection) -> rusqlite::Result<Vec<LessonHeading>> {
    let mut select = db.prepare("SELECT id, title, started_at FROM lessons ORDER BY id DESC")?;
    let rows = select.query_map([], |row| {
        Ok(LessonHeading {
            id: LessonId(row.get(0)?),
            title: row.get(1)?,
            started_at: row.get(2)?,
        })
    })?;
    rows.collect()
}

/// Everybody in the order of joining, and when that was.
pub(super) fn players(db: &Connection) -> rusqlite::Result<Vec<(PlayerRecord, String)>> {
    let mut select = db.prepare("SELECT * FROM players ORDER BY id")?;
    let rows = select.query_map([], |row| {
        let entry = PlayerRecord {
            id: PlayerId(row.get("id")?),
            name: Name::trusted(&row.get::<_, String>("name")?),
            code: row.get("code_hash")?,
            as_guest: Tally {
                won: row.get("guest_won")?,
                lost: row.get("guest_lost")?,
            },
            simulated: row.get("simulated")?,
            removed: row.get("removed")?,
        };
        Ok((entry, row.get("joined_at")?))
    })?;
    rows.collect()
}

/// Over all of a player's stored games, from the indexes alone.
fn tally(db: &Connection, id: PlayerId) -> rusqlite::Result<Tally> {
    let mut select = db.prepare_cached(
        "SELECT count(*) FILTER (WHERE won), count(*) FILTER (WHERE NOT won) FROM (
             SELECT winner = 'player' AS won FROM games WHERE player = ?1
             UNION ALL SELECT winner = 'rival' FROM games WHERE rival = ?1)",
    )?;
    select.query_one([id.0], |row| {
        Ok(Tally {
            won: row.get(0)?,
            lost: row.get(1)?,
        })
    })
}

pub(super) fn ledger(db: &Connection, lesson: Option<LessonId>) -> Result<Ledger, Fault> {
    let mut ledger = Ledger::default();
    games::each_of(db, lesson, |stored| {
        ledger.count(&stored.played);
        Ok(())
    })?;
    Ok(ledger)
}
