//! What each pupil has shown in each lesson, as rows.

use std::collections::BTreeMap;

use rusqlite::{Connection, params};

use super::error::Fault;
use super::tombstones::Tombstones;
use super::{figures, games};
use crate::classroom::class::{
    FinishedGame, LessonId, MOST_MOVES_JUDGED, PlayerId, Study, main_game,
};
use crate::game::{Attempt, Kind};

pub(super) fn save(
    db: &Connection,
    lesson: LessonId,
    player: PlayerId,
    study: &Study,
) -> Result<(), Fault> {
    let mut upsert = db.prepare_cached("INSERT INTO studies (lesson, player, study) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET study = ?3")?;
    upsert.execute(params![lesson.0, player.0, serde_json::to_string(study)?])?;
    Ok(())
}

pub(super) fn of_lesson(
    db: &Connection,
    lesson: LessonId,
) -> Result<BTreeMap<PlayerId, Study>, Fault> {
    let mut select = db.prepare_cached("SELECT player, study FROM studies WHERE lesson = ?")?;
    let studies = select.query_and_then([lesson.0], |row| {
        Ok((
            PlayerId(row.get(0)?),
            serde_json::from_str(&row.get::<_, String>(1)?)?,
        ))
    })?;
    studies.collect()
}

/// Before format 6 a lesson's labels were those of whichever game had been selected last.
pub(super) fn derive_main_games_if_missing(db: &mut Connection) -> Result<(), Fault> {
    if db.query_one("SELECT has_main_games FROM server", [], |row| row.get(0))? {
        return Ok(());
    }
    let db = db.transaction()?;
    figures::catch_up(&db, &Tombstones::in_file(&db)?)?;
    let ended: Vec<LessonId> = db
        .prepare("SELECT id FROM lessons WHERE ended_at IS NOT NULL")?
        .query_map([], |row| row.get(0).map(LessonId))?
        .collect::<Result<_, _>>()?;
    for lesson in ended {
        let game = main_game(
            of_lesson(&db, lesson)?.values(),
            &figures::charts(&db, lesson)?,
        );
        db.execute(
            "UPDATE lessons SET marked_game = coalesce(?, marked_game) WHERE id = ?",
            params![game, lesson.0],
        )?;
    }
    db.execute("UPDATE server SET has_main_games = 1", [])?;
    Ok(db.commit()?)
}

/// Before format 5 only games were stored, so their moves are all the evidence that there is.
pub(super) fn derive_if_missing(db: &mut Connection) -> Result<(), Fault> {
    if db.query_one("SELECT has_studies FROM server", [], |row| row.get(0))? {
        return Ok(());
    }
    let db = db.transaction()?;
    let tombstones = Tombstones::in_file(&db)?;
    let lessons: Vec<u64> = db
        .prepare("SELECT id FROM lessons")?
        .query_map([], |row| row.get(0))?
        .collect::<Result<_, _>>()?;
    for lesson in lessons {
        let mut studies = BTreeMap::new();
        // It was not recorded when a hint was asked for, so no move of such a game counts.
        games::each_remaining(
            &db,
            &tombstones,
            "WHERE lesson = ? AND NOT hinted ORDER BY id",
            [lesson],
            |stored| {
                add_moves(&stored.game, &mut studies);
                Ok(())
            },
        )?;
        studies
            .iter()
            .try_for_each(|(&player, study)| save(&db, LessonId(lesson), player, study))?;
    }
    db.execute("UPDATE server SET has_studies = 1", [])?;
    Ok(db.commit()?)
}

fn add_moves(finished: &FinishedGame, studies: &mut BTreeMap<PlayerId, Study>) {
    let game = &finished.record.game;
    for (id, side) in finished.sides() {
        let own = game
            .last_steps(MOST_MOVES_JUDGED)
            .filter(|step| step.side == side);
        for attempt in own.filter_map(|step| {
            Attempt::of_move(step.before, step.chosen, finished.kind != Kind::Practice)
        }) {
            studies
                .entry(id)
                .or_default()
                .add_attempt(game.variant(), &attempt);
        }
    }
}
