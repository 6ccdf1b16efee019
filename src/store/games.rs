//! Games as rows, and back.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use rusqlite::{Connection, Params, Row, params};

use super::file::Fault;
use crate::class::{FinishedGame, LessonId, PlayerId};
use crate::game::{
    Definition, Game, LARGEST_PILE, LastStick, Move, Piles, Rules, Take, Variant, letter,
};

pub(super) fn insert(db: &Connection, played: &FinishedGame) -> rusqlite::Result<()> {
    let (record, game) = (&played.record, &played.record.game);
    let rules = game.variant().rules();
    let take = rules
        .take()
        .most()
        .map(|most| rules.take().counts(most).join(" "));
    db.prepare_cached(
        "INSERT INTO games (kind, game, take, last_stick, piles, player, rival, computer, first,
                            moves, winner, ending, hinted, lesson, tournament)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?
    .execute(params![
        <&str>::from(played.kind),
        game.variant().name,
        take.as_deref().unwrap_or("any"),
        rules.last_stick().as_str(),
        piles_text(game),
        played.people[0].map(|id| id.0),
        played.people[1].map(|id| id.0),
        played.computer.map(<&str>::from),
        (!game.is_choosing()).then(|| <&str>::from(game.first())),
        moves_text(game),
        record.winner.map(<&str>::from),
        <&str>::from(record.ending),
        played.hinted,
        played.lesson.0,
        played.tournament,
    ])?;
    Ok(())
}

pub(super) fn piles_text(game: &Game) -> String {
    game.start().sizes().iter().join(" ")
}

pub(super) fn moves_text(game: &Game) -> String {
    let written = |chosen: Move| format!("{}{}", letter(chosen.pile()), chosen.count());
    game.moves().map(written).join(" ")
}

/// A game as it was stored.
#[derive(Debug)]
pub(crate) struct Stored {
    pub(crate) id: i64,
    pub(crate) ended_at: String,
    pub(crate) played: FinishedGame,
}

/// Replays the games of one lesson or of all, in the order in which they ended.
pub(super) fn each_of(
    db: &Connection,
    lesson: Option<LessonId>,
    visit: impl FnMut(Stored) -> Result<(), Fault>,
) -> Result<(), Fault> {
    match lesson {
        Some(LessonId(id)) => each(db, "WHERE lesson = ? ORDER BY id", [id], visit),
        None => each(db, "ORDER BY id", [], visit),
    }
}

/// Replays each game that `clauses` select, one at a time.
pub(super) fn each(
    db: &Connection,
    clauses: &str,
    params: impl Params,
    mut visit: impl FnMut(Stored) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut select = db.prepare(&format!(
        "SELECT id, ended_at, kind, game, take, last_stick, piles, player, rival, computer, first,
                moves, winner, ending, hinted, lesson, tournament
         FROM games {clauses}"
    ))?;
    let (mut rows, mut variants) = (select.query(params)?, Variants::default());
    while let Some(row) = rows.next()? {
        let id = row.get(0)?;
        let played = replay(row, &mut variants)
            .ok_or_else(|| Fault::Corrupt(format!("game {id} makes no sense")))?;
        visit(Stored {
            id,
            ended_at: row.get(1)?,
            played,
        })?;
    }
    Ok(())
}

fn replay(row: &Row<'_>, variants: &mut Variants) -> Option<FinishedGame> {
    let text = |column| row.get_ref(column).ok()?.as_str().ok();
    let person = |column| Some(row.get::<_, Option<u32>>(column).ok()?.map(PlayerId));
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
        record: game.end(nullable(text(12))?, text(13)?.parse().ok()?),
        kind: text(2)?.parse().ok()?,
        people: [person(7)?, person(8)?],
        computer: nullable(text(9))?,
        hinted: row.get(14).ok()?,
        lesson: LessonId(row.get(15).ok()?),
        tournament: row.get(16).ok()?,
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
        self.0.insert(key, (Arc::clone(&variant), limit));
        Some(variant)
    }
}
