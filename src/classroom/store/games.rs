//! Games as rows, and back.

use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use rusqlite::{Connection, Params, Row, Statement, params};

use super::error::Fault;
use super::tombstones::Tombstones;
use super::variants::{Variants, parse_piles, piles_text, take_text};

use crate::classroom::class::{FinishedGame, LessonId, PlayerId};
use crate::game::{Game, Move, letter};

pub(super) const INSERT: &str =
    "INSERT INTO games (id, kind, game, take, last_stick, piles, player, rival, computer,
        first, moves, winner, ending, hinted, lesson, tournament, award, after_lesson)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";

/// [`replay`] takes these columns by their place.
const SELECT: &str =
    "SELECT id, ended_at, kind, game, take, last_stick, piles, player, rival, computer,
        first, moves, winner, ending, hinted, lesson, tournament, award, after_lesson FROM games";

/// `statement` must have been prepared from [`INSERT`].
pub(super) fn insert(
    statement: &mut Statement<'_>,
    id: i64,
    finished: &FinishedGame,
) -> rusqlite::Result<()> {
    let record = &finished.record;
    let game = &record.game;
    let rules = game.variant().rules();
    statement.execute(params![
        id,
        <&str>::from(finished.kind),
        game.variant().name,
        take_text(rules),
        rules.last_stick().as_str(),
        piles_text(game.start()),
        finished.people[0].map(|id| id.0),
        finished.people[1].map(|id| id.0),
        finished.computer.map(<&str>::from),
        (!game.is_choosing()).then(|| <&str>::from(game.first())),
        moves_text(game),
        record.winner.map(<&str>::from),
        <&str>::from(record.ending),
        finished.hinted,
        finished.lesson.0,
        finished.tournament,
        <&str>::from(finished.award),
        finished.is_after_lesson,
    ])?;
    Ok(())
}

pub(super) fn moves_text(game: &Game) -> String {
    let moves = game.moves().format_with(" ", |chosen, write| {
        write(&format_args!("{}{}", letter(chosen.pile()), chosen.count()))
    });
    moves.to_string()
}

/// A game as it was stored.
#[derive(Debug)]
pub(crate) struct StoredGame {
    pub(crate) id: i64,
    pub(crate) ended_at: String,
    pub(crate) game: FinishedGame,
}

/// Replays each game that `clauses` select, one at a time, as deletions have left it.
pub(super) fn each_remaining(
    db: &Connection,
    tombstones: &Tombstones,
    clauses: &str,
    params: impl Params,
    mut visit: impl FnMut(StoredGame) -> Result<(), Fault>,
) -> Result<(), Fault> {
    each(db, clauses, params, |mut stored| {
        if tombstones.apply_to(&mut stored.game) {
            visit(stored)
        } else {
            Ok(())
        }
    })
}

/// Replays each game that `clauses` select, one at a time, even if it has been deleted.
pub(super) fn each(
    db: &Connection,
    clauses: &str,
    params: impl Params,
    mut visit: impl FnMut(StoredGame) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut select = db.prepare_cached(&format!("{SELECT} {clauses}"))?;
    let mut rows = select.query(params)?;
    let mut variants = Variants::default();
    while let Some(row) = rows.next()? {
        let id = row.get(0)?;
        let game = replay(row, &mut variants)
            .ok_or_else(|| Fault::Corrupt(format!("game {id} makes no sense")))?;
        visit(StoredGame {
            id,
            ended_at: row.get(1)?,
            game,
        })?;
    }
    Ok(())
}

fn replay(row: &Row<'_>, variants: &mut Variants) -> Option<FinishedGame> {
    let text = |column| row.get_ref(column).ok()?.as_str().ok();
    let person = |column| Some(row.get::<_, Option<u64>>(column).ok()?.map(PlayerId));
    let piles = parse_piles(text(6)?)?;
    let variant = variants.get([text(3)?, text(4)?, text(5)?], piles)?;
    let mut game = Game::new(variant, piles, nullable(text(10))?);
    for written in text(11)?.split_whitespace() {
        let (pile, count) = written.split_at_checked(1)?;
        let pile = pile.bytes().next()?.checked_sub(b'A')?;
        game.play(Move::new(pile.into(), count.parse().ok()?))
            .ok()?;
    }
    Some(FinishedGame {
        record: Arc::new(game.end(nullable(text(12))?, text(13)?.parse().ok()?)),
        kind: text(2)?.parse().ok()?,
        people: [person(7)?, person(8)?],
        computer: nullable(text(9))?,
        hinted: row.get(14).ok()?,
        lesson: LessonId(row.get(15).ok()?),
        tournament: row.get(16).ok()?,
        award: text(17)?.parse().ok()?,
        is_after_lesson: row.get(18).ok()?,
    })
}

/// Fails only on text that does not parse.
fn nullable<T: FromStr>(text: Option<&str>) -> Option<Option<T>> {
    text.map(str::parse).transpose().ok()
}
