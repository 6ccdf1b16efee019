//! The export with a row for each game.

use super::source::Source;
use super::writer::{Cell, Table};
use crate::classroom::store::games::{StoredGame, each_remaining, moves_text};
use crate::classroom::store::results::local;
use crate::classroom::store::variants::piles_text;
use crate::game::Side;

// Programs rely on these names and their order, so a new column goes at the end.
#[rustfmt::skip]
const COLUMNS: [&str; 14] = [
    "id", "ended_at", "kind", "game", "name", "opponent", "result", "reason", "went_first",
    "hint_used", "piles", "moves", "lesson", "tournament",
];

/// The gradebook has this many games, so that a bot cannot make it slow. The export has them all.
const MOST_IN_GRADEBOOK: u32 = 5000;

pub(super) fn table<'a>(source: &'a Source<'_>) -> Table<'a> {
    Table::new("Games", COLUMNS, 0, |add| {
        let clauses = "WHERE lesson = ? AND NOT (after_lesson AND ?) ORDER BY id";
        source.lessons.iter().try_for_each(|lesson| {
            let params = (lesson.id.0, source.only_lesson.is_some());
            each_remaining(source.db, &source.tombstones, clauses, params, |stored| {
                add(row(source, &stored))
            })
        })
    })
}

/// The class's latest games, the latest first, with local times.
pub(super) fn gradebook_table<'a>(source: &'a Source<'_>) -> Table<'a> {
    Table::new("Games", COLUMNS, 0, |add| {
        let [first, last] = source.class.id_range();
        let clauses = "WHERE lesson BETWEEN ? AND ? ORDER BY lesson DESC, id DESC LIMIT ?";
        let mut count = 0;
        each_remaining(
            source.db,
            &source.tombstones,
            clauses,
            (first, last, MOST_IN_GRADEBOOK),
            |stored| {
                count += 1;
                let mut row = row(source, &stored);
                row[1] = stored.ended_at.parse().ok().map(local).into();
                add(row)
            },
        )?;
        if count == MOST_IN_GRADEBOOK {
            add(vec![
                format!("These are the latest {count} games. The download of games has them all.")
                    .into(),
            ])?;
        }
        Ok(())
    })
}

fn row(source: &Source<'_>, stored: &StoredGame) -> Vec<Cell> {
    let finished = &stored.game;
    let (record, game) = (&finished.record, &finished.record.game);
    let computer = finished
        .computer
        .map(|level| format!("computer ({})", <&str>::from(level)));
    vec![
        stored.id.unsigned_abs().into(),
        stored.ended_at.as_str().into(),
        <&str>::from(finished.kind).into(),
        game.variant().name.as_str().into(),
        source.name_of(finished.people[0]).into(),
        computer
            .as_deref()
            .unwrap_or(source.name_of(finished.people[1]))
            .into(),
        record.result(Side::Player).into(),
        <&str>::from(record.ending).into(),
        (!game.is_choosing())
            .then(|| game.first() == Side::Player)
            .into(),
        finished.hinted.into(),
        piles_text(game.start()).into(),
        moves_text(game).into(),
        (!finished.is_after_lesson)
            .then(|| u64::from(finished.lesson.number()))
            .into(),
        finished.tournament.map(u64::from).into(),
    ]
}
