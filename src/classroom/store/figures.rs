//! Each lesson's figures, kept in the file so that nothing has to replay every game.
//!
//! They cover the games up to `server.last_game_in_figures`, and are brought up to date every few
//! thousand games. Whoever reads them counts the games after that on top.

use std::collections::HashSet;

use rusqlite::{Connection, OptionalExtension, params};

use super::error::Fault;
use super::games;
use super::tombstones::Tombstones;
use crate::classroom::class::{Charts, FinishedGame, Ledger, LessonId, PlayerId};
use crate::scoreboard::Tally;

/// Catching up with this many games takes some tens of milliseconds.
const MOST_UNCOUNTED_GAMES: u64 = 4000;

/// The figures of all of a lesson's games.
pub(super) fn of_lesson(
    db: &Connection,
    lesson: LessonId,
    tombstones: &Tombstones,
) -> Result<Ledger, Fault> {
    let mut ledger = Ledger::with_charts(charts(db, lesson)?);
    let mut select = db.prepare_cached("SELECT player, progress FROM figures WHERE lesson = ?")?;
    let mut rows = select.query([lesson.0])?;
    while let Some(row) = rows.next()? {
        ledger.insert(
            PlayerId(row.get(0)?),
            serde_json::from_str(&row.get::<_, String>(1)?)?,
        );
    }
    let uncounted =
        "WHERE lesson = ? AND id > (SELECT last_game_in_figures FROM server) ORDER BY id";
    games::each_remaining(db, tombstones, uncounted, [lesson.0], |stored| {
        ledger.count(&stored.game);
        Ok(())
    })?;
    Ok(ledger)
}

/// Each player's tally over the lessons from one id to another. The figures must be up to date.
pub(super) fn tallies(
    db: &Connection,
    lessons: [u64; 2],
) -> rusqlite::Result<Vec<(PlayerId, Tally)>> {
    let mut select = db.prepare_cached("SELECT player, sum(won), sum(lost) FROM figures
         WHERE lesson IN (SELECT id FROM lessons WHERE id BETWEEN ? AND ? AND NOT deleted) GROUP BY +player")?;
    let rows = select.query_map(lessons, |row| {
        Ok((
            PlayerId(row.get(0)?),
            Tally {
                won: row.get(1)?,
                lost: row.get(2)?,
            },
        ))
    })?;
    rows.collect()
}

pub(super) fn uncounted_games(db: &Connection) -> rusqlite::Result<u64> {
    let mut select = db.prepare_cached("SELECT last_game - last_game_in_figures FROM server")?;
    select.query_one([], |row| row.get(0))
}

pub(super) fn are_far_behind(db: &Connection) -> rusqlite::Result<bool> {
    Ok(uncounted_games(db)? >= MOST_UNCOUNTED_GAMES)
}

/// Brings the stored figures up to date with every stored game.
pub(super) fn catch_up(db: &Connection, tombstones: &Tombstones) -> Result<(), Fault> {
    let mut revision = Revision::new(db);
    let uncounted = "WHERE id > (SELECT last_game_in_figures FROM server) ORDER BY +lesson, id";
    games::each_remaining(db, tombstones, uncounted, [], |stored| {
        revision.ledger_for(&stored.game)?.count(&stored.game);
        Ok(())
    })?;
    revision.write_back()?;
    db.execute("UPDATE server SET last_game_in_figures = max(last_game, (SELECT coalesce(max(id), 0) FROM games))", [])?;
    db.execute("UPDATE server SET last_game = last_game_in_figures", [])?;
    Ok(())
}

/// Takes games that had been counted out of the stored figures.
pub(super) fn uncount(db: &Connection, erased: &[FinishedGame]) -> Result<(), Fault> {
    let mut revision = Revision::new(db);
    for game in erased {
        revision.ledger_for(game)?.uncount(game);
    }
    revision.write_back()
}

pub(super) fn charts(db: &Connection, lesson: LessonId) -> Result<Charts, Fault> {
    let mut select =
        db.prepare_cached("SELECT charts FROM lessons WHERE id = ? AND charts IS NOT NULL")?;
    let json: Option<String> = select.query_one([lesson.0], |row| row.get(0)).optional()?;
    Ok(json
        .as_deref()
        .map(serde_json::from_str)
        .transpose()?
        .unwrap_or_default())
}

/// A change to stored figures. It holds one lesson at a time, and only the players concerned.
struct Revision<'db> {
    db: &'db Connection,
    lesson: Option<LessonId>,
    ledger: Ledger,
    loaded: HashSet<PlayerId>,
}

impl<'db> Revision<'db> {
    fn new(db: &'db Connection) -> Self {
        Self {
            db,
            lesson: None,
            ledger: Ledger::default(),
            loaded: HashSet::new(),
        }
    }

    /// A ledger that has all the stored figures which this game bears on.
    fn ledger_for(&mut self, game: &FinishedGame) -> Result<&mut Ledger, Fault> {
        if self.lesson != Some(game.lesson) {
            self.write_back()?;
            self.lesson = Some(game.lesson);
            self.ledger = Ledger::with_charts(charts(self.db, game.lesson)?);
        }
        for (id, _) in game.sides().filter(|&(id, _)| self.loaded.insert(id)) {
            let mut select = self
                .db
                .prepare_cached("SELECT progress FROM figures WHERE lesson = ? AND player = ?")?;
            let json: Option<String> = select
                .query_one([game.lesson.0, id.0], |row| row.get(0))
                .optional()?;
            if let Some(json) = json {
                self.ledger.insert(id, serde_json::from_str(&json)?);
            }
        }
        Ok(&mut self.ledger)
    }

    fn write_back(&mut self) -> Result<(), Fault> {
        let Some(LessonId(lesson)) = self.lesson.take() else {
            return Ok(());
        };
        let charts = serde_json::to_string(self.ledger.charts())?;
        self.db.execute(
            "UPDATE lessons SET charts = ? WHERE id = ?",
            params![charts, lesson],
        )?;
        let mut upsert = self.db.prepare_cached(
            "INSERT INTO figures (lesson, player, won, lost, progress) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT DO UPDATE SET won = ?3, lost = ?4, progress = ?5",
        )?;
        for id in self.loaded.drain() {
            if self.ledger.has_games_of(id) {
                let progress = self.ledger.of(id);
                let Tally { won, lost } = progress.games_with_afterwards();
                upsert.execute(params![
                    lesson,
                    id.0,
                    won,
                    lost,
                    serde_json::to_string(progress)?
                ])?;
            } else {
                self.db.execute(
                    "DELETE FROM figures WHERE lesson = ? AND player = ?",
                    [lesson, id.0],
                )?;
            }
        }
        Ok(())
    }
}
