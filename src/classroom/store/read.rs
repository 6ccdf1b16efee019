//! Reading classes, players and lessons.

use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row};
use serde::Serialize;

use super::error::Fault;
use super::tombstones::Tombstones;
use super::{DataLocation, StoreError, figures, reader, studies, tasks};
use crate::classroom::class::{
    ClassCode, ClassId, ClassRecord, CodeSeed, Fixture, LessonId, LessonPhase, LessonRecord,
    ListEntry, Listing, Name, PlayerId, PlayerRecord, Saved, TournamentRecord,
};
use crate::protocol::own_rules;
use crate::scoreboard::Tally;

/// One row of the list of lessons.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LessonHeading {
    pub(super) id: LessonId,
    pub(super) title: String,
    #[cfg_attr(test, ts(as = "String"))]
    pub(super) started_at: Timestamp,
    pub(super) ended: bool,
}

/// Every class, the first first.
pub(super) fn classes(db: &Connection) -> rusqlite::Result<Vec<ClassRecord>> {
    let mut select = db.prepare(
        "SELECT id, code, title, key_hash, code_salt FROM classes WHERE NOT deleted ORDER BY id",
    )?;
    let rows = select.query_map([], |row| {
        Ok(ClassRecord {
            id: ClassId(row.get(0)?),
            code: ClassCode::typed(&row.get::<_, String>(1)?),
            title: row.get(2)?,
            key: row.get(3)?,
            salt: row.get(4)?,
        })
    })?;
    rows.collect()
}

/// The class that has this code. A server may be running.
pub(crate) fn find_class(location: &DataLocation, code: &ClassCode) -> Result<ClassId, StoreError> {
    let found = reader::read(location, |db| {
        let class = classes(db)?.into_iter().find(|class| class.code == *code);
        class.map(|class| class.id).ok_or(Fault::NoSuchClass)
    });
    found.map_err(|fault| location.error(fault))
}

/// The figures of every lesson but the latest must be up to date.
pub(super) fn class(
    db: &Connection,
    class: ClassId,
    tombstones: &Tombstones,
) -> Result<Saved, Fault> {
    let latest = "SELECT * FROM lessons WHERE id BETWEEN ? AND ? ORDER BY id DESC LIMIT 1";
    let lesson = db.query_one(latest, class.id_range(), lesson)?;
    let mut attendees =
        db.prepare("SELECT player FROM attendance WHERE lesson = ? AND NOT removed")?;
    let attendees = attendees.query_map([lesson.id.0], |row| row.get(0).map(PlayerId))?;
    let (last_player, last_task) = db.query_one(
        "SELECT last_player, last_task FROM classes WHERE id = ?",
        [class.0],
        |row| row.try_into(),
    )?;
    let earlier_ids = [class.lesson(0).0, lesson.id.0 - 1];
    Ok(Saved {
        studies: studies::of_lesson(db, lesson.id)?.into_iter().collect(),
        attendees: attendees.collect::<Result<_, _>>()?,
        earlier_lessons: db.query_one(
            "SELECT count(*) FROM lessons WHERE id BETWEEN ? AND ? AND NOT deleted",
            earlier_ids,
            |row| row.get(0),
        )?,
        tasks: tasks::of_class(db, class)?,
        last_task,
        players: players(db, class)?,
        last_player,
        ledger: figures::of_lesson(db, lesson.id, tombstones)?,
        fixtures: fixtures(db, &lesson)?,
        earlier: figures::tallies(db, earlier_ids)?,
        lesson,
    })
}

fn fixtures(db: &Connection, lesson: &LessonRecord) -> rusqlite::Result<Vec<Fixture>> {
    if lesson.tournament.left.is_zero() {
        return Ok(Vec::new());
    }
    // A match against a deleted player has neither a rival nor a computer.
    let mut select = db.prepare(
        "SELECT player, rival FROM games WHERE lesson = ? AND tournament = ?
         AND player IS NOT NULL AND coalesce(rival, computer) IS NOT NULL",
    )?;
    let fixture = |row: &Row<'_>| {
        Ok((
            PlayerId(row.get(0)?),
            row.get::<_, Option<u64>>(1)?.map(PlayerId),
        ))
    };
    select
        .query_map((lesson.id.0, lesson.tournament.number), fixture)?
        .collect()
}

pub(super) fn lesson(row: &Row<'_>) -> rusqlite::Result<LessonRecord> {
    Ok(LessonRecord {
        id: LessonId(row.get("id")?),
        title: row.get("title")?,
        phase: match row.get("ended_at")? {
            Some(at) => LessonPhase::Ended { at },
            None => LessonPhase::InProgress {
                active_at: row.get("active_at")?,
            },
        },
        is_automatic: row.get("automatic")?,
        game: row.get("game")?,
        rules: row
            .get::<_, Option<String>>("rules")?
            .and_then(|rules| own_rules(&rules).ok()),
        marked_game: row.get("marked_game")?,
        claims: row
            .get::<_, String>("claims_shown")?
            .parse()
            .unwrap_or_default(),
        hints: row.get("hints")?,
        aliases: row.get("aliases")?,
        door_closed: row.get("door_closed")?,
        list_only: row.get("list_only")?,
        chart_revealed: row.get("chart_revealed")?,
        pause: row.get("pause")?,
        tournament: TournamentRecord {
            number: row.get("tournament")?,
            left: Duration::from_millis(row.get("tournament_left_ms")?),
            on_board: row.get("tournament_on_board")?,
        },
    })
}

/// A class's lessons, the latest first. An automatic one that nobody attended is left out once the
/// class has moved on.
pub(super) fn lessons(db: &Connection, class: ClassId) -> rusqlite::Result<Vec<LessonHeading>> {
    let mut select = db.prepare_cached(
        "SELECT id, title, started_at, ended_at IS NOT NULL FROM lessons
         WHERE id BETWEEN ?1 AND ?2 AND NOT deleted AND (
           NOT automatic OR id = (SELECT max(id) FROM lessons WHERE id <= ?2)
           OR EXISTS (SELECT * FROM attendance WHERE lesson = lessons.id AND NOT removed)
           OR EXISTS (SELECT * FROM games WHERE lesson = lessons.id))
         ORDER BY id DESC",
    )?;
    select.query_map(class.id_range(), heading_in)?.collect()
}

/// Any lesson that has not been deleted, whether or not it is listed.
pub(super) fn heading(db: &Connection, id: LessonId) -> rusqlite::Result<Option<LessonHeading>> {
    let select = "SELECT id, title, started_at, ended_at IS NOT NULL FROM lessons WHERE id = ? AND NOT deleted";
    db.query_one(select, [id.0], heading_in).optional()
}

fn heading_in(row: &Row<'_>) -> rusqlite::Result<LessonHeading> {
    Ok(LessonHeading {
        id: LessonId(row.get(0)?),
        title: row.get(1)?,
        started_at: row.get(2)?,
        ended: row.get(3)?,
    })
}

/// A class's players in the order of joining.
pub(super) fn players(db: &Connection, class: ClassId) -> Result<Vec<PlayerRecord>, Fault> {
    let mut players = Vec::new();
    each_player(db, class, |record, _| {
        players.push(record);
        Ok(())
    })?;
    Ok(players)
}

/// Visits a class's players in the order of joining, with the time at which they joined.
pub(super) fn each_player(
    db: &Connection,
    class: ClassId,
    mut visit: impl FnMut(PlayerRecord, String) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut select = db.prepare(
        "SELECT id, name, code_hash, guest_won, guest_lost, first_lesson, simulated, removed, joined_at,
                student_id, listed_name, other_name, number, place, before_import, code_seed
         FROM players WHERE id BETWEEN ? AND ? AND NOT deleted ORDER BY id",
    )?;
    let mut rows = select.query(class.id_range())?;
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
            listing: listing(row)?,
            before_import: row
                .get::<_, Option<String>>("before_import")?
                .and_then(|json| serde_json::from_str(&json).ok()),
            code_seed: row.get::<_, Option<u64>>("code_seed")?.map(CodeSeed),
        };
        visit(record, row.get(8)?)?;
    }
    Ok(())
}

fn listing(row: &Row<'_>) -> rusqlite::Result<Option<Box<Listing>>> {
    let Some(name) = row.get("listed_name")? else {
        return Ok(None);
    };
    let entry = ListEntry {
        name,
        other_name: row.get("other_name")?,
        student_id: row.get("student_id")?,
        number: row.get("number")?,
    };
    Ok(Some(Box::new(Listing {
        entry,
        place: row.get("place")?,
    })))
}
