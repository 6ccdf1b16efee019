//! Games as rows, and back.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use rusqlite::{Connection, Params, Row, Statement, params};

use super::error::Fault;
use super::tombstones::Tombstones;

use crate::classroom::class::{FinishedGame, LessonId, PlayerId};
use crate::game::{
    Definition, Game, LARGEST_PILE, LastStick, Move, Piles, Rules, Take, Variant, letter,
};

pub(super) const INSERT: &str =
    "INSERT INTO games (id, kind, game, take, last_stick, piles, player, rival, computer,
        first, moves, winner, ending, hinted, lesson, tournament, award)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";

/// [`replay`] takes these columns by their place.
const SELECT: &str =
    "SELECT id, ended_at, kind, game, take, last_stick, piles, player, rival, computer,
        first, moves, winner, ending, hinted, lesson, tournament, award
    FROM games";

/// `statement` must have been prepared from [`INSERT`].
pub(super) fn insert(
    statement: &mut Statement<'_>,
    id: i64,
    finished: &FinishedGame,
) -> rusqlite::Result<()> {
    let record = &finished.record;
    let game = &record.game;
    let rules = game.variant().rules();
    let take = rules
        .take()
        .most()
        .map(|most| rules.take().counts(most).join(" "));
    statement.execute(params![
        id,
        <&str>::from(finished.kind),
        game.variant().name,
        take.as_deref().unwrap_or("any"),
        rules.last_stick().as_str(),
        piles_text(game),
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
    ])?;
    Ok(())
}

pub(super) fn piles_text(game: &Game) -> String {
    game.start().sizes().iter().join(" ")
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
    let piles = Piles::new(&numbers(text(6)?)?, LARGEST_PILE).ok()?;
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
    })
}

/// Fails only on text that does not parse.
fn nullable<T: FromStr>(text: Option<&str>) -> Option<Option<T>> {
    text.map(str::parse).transpose().ok()
}

fn numbers(text: &str) -> Option<Vec<u32>> {
    text.split_whitespace()
        .map(|number| number.parse().ok())
        .collect()
}

const MOST_SOLVERS: usize = 256;

/// The solvers built so far, by a game's name and rules, each with the largest pile it takes.
#[derive(Default)]
struct Variants(HashMap<String, (Arc<Variant>, u32)>);

impl Variants {
    fn get(&mut self, columns: [&str; 3], piles: Piles) -> Option<Arc<Variant>> {
        let (key, [name, take, last_stick]) = (columns.join("/"), columns);
        if let Some((variant, limit)) = self.0.get(&key)
            && piles.largest() <= *limit
        {
            return Some(Arc::clone(variant));
        }
        let take = match take {
            "any" => Take::any(),
            counts => Take::from_counts(numbers(counts)?).ok()?,
        };
        let rules = Rules::new(take, LastStick::from_word(last_stick)?);
        // Doubling keeps the number of rebuilds small.
        let limit = (2 * piles.largest()).min(LARGEST_PILE);
        let definition = Definition {
            name: name.to_owned(),
            rules,
            piles,
        };
        let variant = Arc::new(Variant::new(definition, limit).ok()?);
        // Players can make up two million games, so the solvers of those gone by are let go.
        if self.0.len() >= MOST_SOLVERS {
            self.0.clear();
        }
        self.0.insert(key, (Arc::clone(&variant), limit));
        Some(variant)
    }
}
