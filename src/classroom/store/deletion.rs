//! Deleting for good, without keeping anybody waiting.
//!
//! One small transaction blanks the player or the lesson, leaves the row as a tombstone, and takes
//! its results off the scoreboard. From then on every reader passes over its games. They are erased
//! afterwards, a hundred at a time, and after a crash that simply goes on.

use std::collections::BTreeMap;

use rusqlite::{Connection, OptionalExtension, params};

use super::error::Fault;
use super::tombstones::Tombstones;
use super::{figures, games, tasks};
use crate::classroom::class::{ClassId, Deleted, Deletion, FinishedGame, LessonId, PlayerId};
use crate::scoreboard::Tally;

/// A result may have to wait for two pieces. In a large file each game rewrites up to two pages of
/// the indexes, so this many take ten or twenty milliseconds.
const GAMES_IN_A_PIECE: usize = 100;

/// A piece is held in memory, so it ends early once its games have this many moves.
const MOVES_IN_A_PIECE: usize = 1_000_000;

/// The one transaction of a deletion. It leaves the figures up to date.
pub(super) fn delete(
    db: &Connection,
    deletion: &Deletion,
    tombstones: &Tombstones,
) -> Result<Deleted, Fault> {
    figures::catch_up(db, tombstones)?;
    match deletion {
        Deletion::Players(ids) => {
            let ids: Vec<PlayerId> = ids
                .iter()
                .copied()
                .filter(|&id| !tombstones.has_player(id))
                .collect();
            ids.iter().try_for_each(|&id| delete_player(db, id))?;
            Ok(Deleted::Players(ids))
        }
        Deletion::Lesson(id) => delete_lesson(db, *id),
        Deletion::Class(id) => Ok(delete_class(db, *id)?),
    }
}

fn delete_player(db: &Connection, PlayerId(id): PlayerId) -> rusqlite::Result<()> {
    for statement in [
        "UPDATE server SET (won, lost) = (
             SELECT max(0, server.won - guest_won - coalesce(sum(figures.won), 0)),
                    max(0, server.lost - guest_lost - coalesce(sum(figures.lost), 0))
             FROM players LEFT JOIN figures
                 ON player = players.id AND (SELECT NOT deleted FROM lessons WHERE id = lesson)
             WHERE players.id = ?)",
        "UPDATE players SET deleted = 1, name = '', code_hash = x'', joined_at = '', student_id = NULL,
             listed_name = NULL, other_name = NULL, number = NULL, before_import = NULL, code_seed = NULL
         WHERE id = ?",
        "DELETE FROM figures WHERE player = ?",
        "DELETE FROM studies WHERE player = ?",
        "DELETE FROM attendance WHERE player = ?",
        "DELETE FROM work WHERE player = ?",
        "DELETE FROM usage WHERE player = ?1
         AND lesson IN (SELECT id FROM lessons WHERE id BETWEEN ?1 & ~0xffffffff AND ?1 | 0xffffffff)",
    ] {
        db.prepare_cached(statement)?.execute([id])?;
    }
    Ok(())
}

fn delete_lesson(db: &Connection, id: LessonId) -> Result<Deleted, Fault> {
    let blank = "UPDATE lessons SET deleted = 1, title = '', pause = NULL, charts = NULL WHERE id = ? AND NOT deleted";
    let tallies = figures::tallies(db, [id.0, id.0])?;
    if db.execute(blank, [id.0])? == 0 {
        return Err(Fault::NoSuchLesson(id.number()));
    }
    db.execute("DELETE FROM usage WHERE lesson = ?", [id.0])?;
    // A class always has a current lesson. The class starts the same one when it hears of this.
    db.execute(
        "INSERT INTO lessons (id, title, game, rules, hints, aliases, list_only, has_attendance)
         SELECT id + 1, 'Lesson ' || ?2, game, rules, hints, aliases, list_only, 1 FROM lessons
         WHERE id = ?1 AND id = (SELECT max(id) FROM lessons WHERE id <= ?3)",
        params![id.0, id.number() + 1, id.class().lesson(u32::MAX).0],
    )?;
    strike_off(db, tallies.iter().map(|&(_, tally)| tally))?;
    Ok(Deleted::Lesson(id, tallies))
}

fn delete_class(db: &Connection, class: ClassId) -> rusqlite::Result<Deleted> {
    let mut select =
        db.prepare("SELECT id FROM players WHERE id BETWEEN ? AND ? AND NOT deleted")?;
    let players: Vec<_> = select
        .query_map(class.id_range(), |row| row.get(0).map(PlayerId))?
        .collect::<Result<_, _>>()?;
    players
        .into_iter()
        .try_for_each(|id| delete_player(db, id))?;
    let blank_lessons = "UPDATE lessons SET deleted = 1, title = '', pause = NULL, charts = NULL WHERE id BETWEEN ? AND ?";
    db.execute(blank_lessons, class.id_range())?;
    tasks::delete(db, class.id_range())?;
    db.execute(
        "UPDATE classes SET deleted = 1, code = '', title = '', key_hash = NULL WHERE id = ?",
        [class.0],
    )?;
    Ok(Deleted::Class(class))
}

/// Erases the next few games of what has been deleted, and any tombstone that has none left.
/// Returns those games that were still counted somewhere, or `None` if nothing was left to do.
pub(super) fn erase_a_piece(
    db: &Connection,
    tombstones: &Tombstones,
) -> Result<Option<Vec<FinishedGame>>, Fault> {
    let lesson: Option<u64> = db
        .query_row("SELECT id FROM lessons WHERE deleted", [], |row| row.get(0))
        .optional()?;
    if let Some(lesson) = lesson {
        let erase = |table| {
            let rows = format!("SELECT rowid FROM {table} WHERE lesson = ? LIMIT ?");
            db.execute(
                &format!("DELETE FROM {table} WHERE rowid IN ({rows})"),
                params![lesson, GAMES_IN_A_PIECE],
            )
        };
        if erase("games")?
            .max(erase("figures")?)
            .max(erase("studies")?)
            < GAMES_IN_A_PIECE
        {
            db.execute("DELETE FROM attendance WHERE lesson = ?", [lesson])?;
            db.execute("DELETE FROM lessons WHERE id = ?", [lesson])?;
        }
        return Ok(Some(Vec::new()));
    }
    let mut select = db.prepare("SELECT id FROM players WHERE deleted LIMIT ?")?;
    let players: Vec<u64> = select
        .query_map([GAMES_IN_A_PIECE], |row| row.get(0))?
        .collect::<Result<_, _>>()?;
    if players.is_empty() {
        return Ok(None);
    }
    let mut piece = Piece::default();
    for player in players {
        if !piece.take_games_of(db, player, tombstones)? {
            break;
        }
        piece.emptied.push(player);
    }
    piece.erase(db).map(Some)
}

/// The games that one transaction deals with.
#[derive(Default)]
struct Piece {
    /// Each game's id, what is left of it, and whether it is kept for a player who remains.
    games: BTreeMap<i64, (FinishedGame, bool)>,
    moves: usize,
    /// The deleted players who have no games but these.
    emptied: Vec<u64>,
}

impl Piece {
    /// Returns whether all of this player's games fitted in.
    fn take_games_of(
        &mut self,
        db: &Connection,
        player: u64,
        tombstones: &Tombstones,
    ) -> Result<bool, Fault> {
        let mut all_fitted = true;
        let clauses = "WHERE player = ?1 OR rival = ?1 LIMIT ?2";
        let one_too_many = GAMES_IN_A_PIECE + 1;
        games::each(db, clauses, params![player, one_too_many], |mut stored| {
            all_fitted &= self.games.len() < GAMES_IN_A_PIECE && self.moves < MOVES_IN_A_PIECE;
            if all_fitted {
                self.moves += stored.game.record.game.moves().len();
                let is_kept = tombstones.apply_to(&mut stored.game);
                self.games.insert(stored.id, (stored.game, is_kept));
            }
            Ok(())
        })?;
        Ok(all_fitted)
    }

    fn erase(self, db: &Connection) -> Result<Vec<FinishedGame>, Fault> {
        let mut erased = Vec::new();
        for (id, (game, is_kept)) in self.games {
            if is_kept {
                let [player, rival] = game.people.map(|seat| seat.map(|id| id.0));
                db.prepare_cached("UPDATE games SET player = ?, rival = ? WHERE id = ?")?
                    .execute(params![player, rival, id])?;
            } else {
                db.prepare_cached("DELETE FROM games WHERE id = ?")?
                    .execute([id])?;
                erased.push(game);
            }
        }
        for player in self.emptied {
            db.prepare_cached("DELETE FROM players WHERE id = ?")?
                .execute([player])?;
        }
        figures::uncount(db, &erased)?;
        strike_off(db, erased.iter().map(FinishedGame::tally))?;
        Ok(erased)
    }
}

fn strike_off(db: &Connection, tallies: impl Iterator<Item = Tally>) -> rusqlite::Result<()> {
    let Tally { won, lost } = tallies.fold(Tally::default(), |sum, tally| sum + tally);
    db.execute(
        "UPDATE server SET won = max(0, won - ?), lost = max(0, lost - ?)",
        [won, lost],
    )?;
    Ok(())
}
