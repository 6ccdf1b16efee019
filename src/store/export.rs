//! Results as CSV that a spreadsheet opens cleanly.

use std::collections::HashMap;

use csv::{Terminator, Writer, WriterBuilder};
use itertools::Itertools;
use rusqlite::Connection;

use super::file::Fault;
use super::games::{self, Stored, moves_text, piles_text};
use super::{DataLocation, StoreError, read};
use crate::class::{LessonId, PlayerId, PlayerRecord};
use crate::game::Side;

/// What a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sheet {
    Players,
    Games,
}

/// One moment's data, of one lesson or of all, whether or not a server is using the file.
pub(crate) fn export(
    place: &DataLocation,
    sheet: Sheet,
    lesson: Option<LessonId>,
) -> Result<Vec<u8>, StoreError> {
    let write = || {
        let mut db = place.open_to_read()?;
        let snapshot = db.transaction()?;
        if let Some(id) = lesson
            && !read::lessons(&snapshot)?.iter().any(|known| known.id == id)
        {
            return Err(Fault::NoSuchLesson(id.0));
        }
        // Without it, Excel does not read the file as UTF-8.
        let bom = Vec::from("\u{feff}");
        let mut csv = WriterBuilder::new()
            .terminator(Terminator::CRLF)
            .has_headers(false)
            .from_writer(bom);
        match sheet {
            Sheet::Players => players(&snapshot, lesson, &mut csv)?,
            Sheet::Games => all_games(&snapshot, lesson, &mut csv)?,
        }
        Ok(csv.into_inner().map_err(|error| error.into_error())?)
    };
    write().map_err(|fault| place.error(fault))
}

fn players(
    db: &Connection,
    lesson: Option<LessonId>,
    csv: &mut Writer<Vec<u8>>,
) -> Result<(), Fault> {
    csv.write_record([
        "name",
        "won",
        "lost",
        "points",
        "challenges_won",
        "challenges_lost",
        "matches_won",
        "matches_lost",
        "mastered",
        "joined_at",
        "streak",
        "understanding",
        "percent_taken",
        "chances",
        "chances_taken",
        "tournament_points",
        "simulated",
        "removed",
    ])?;
    let ledger = read::ledger(db, lesson)?;
    for (entry, joined_at) in read::players(db)? {
        let progress = ledger.of(entry.id);
        // Games as a guest belong to no lesson.
        let tally = lesson.map_or(progress.games + entry.as_guest, |_| progress.games);
        csv.serialize((
            inert(entry.name.text()),
            (tally.won, tally.lost, progress.points()),
            (progress.challenges.won, progress.challenges.lost),
            (progress.matches.won, progress.matches.lost),
            inert(&progress.streaks.mastered().join(" ")),
            (joined_at, progress.streak, progress.marks.assess()),
            progress.tournament_points,
            (yes_or_no(entry.simulated), yes_or_no(entry.removed)),
        ))?;
    }
    Ok(())
}

fn all_games(
    db: &Connection,
    lesson: Option<LessonId>,
    csv: &mut Writer<Vec<u8>>,
) -> Result<(), Fault> {
    csv.write_record([
        "id",
        "ended_at",
        "kind",
        "game",
        "name",
        "opponent",
        "result",
        "reason",
        "went_first",
        "hint_used",
        "piles",
        "moves",
        "lesson",
        "tournament",
    ])?;
    let cell = |(entry, _): (PlayerRecord, _)| (entry.id, inert(entry.name.text()));
    let names: HashMap<PlayerId, String> = read::players(db)?.into_iter().map(cell).collect();
    let name = |id: Option<PlayerId>| {
        id.and_then(|id| names.get(&id))
            .map_or("(deleted)", String::as_str)
    };
    games::each_of(
        db,
        lesson,
        |Stored {
             id,
             ended_at,
             played,
         }| {
            let (record, game) = (&played.record, &played.record.game);
            let computer = played
                .computer
                .map(|level| format!("computer ({})", <&str>::from(level)));
            Ok(csv.serialize((
                (
                    id,
                    ended_at,
                    <&str>::from(played.kind),
                    inert(&game.variant().name),
                ),
                name(played.people[0]),
                computer.as_deref().unwrap_or(name(played.people[1])),
                record.result(Side::Player),
                <&str>::from(record.ending),
                (!game.is_choosing()).then(|| yes_or_no(game.first() == Side::Player)),
                yes_or_no(played.hinted),
                (piles_text(game), moves_text(game)),
                (played.lesson, played.tournament),
            ))?)
        },
    )
}

fn yes_or_no(fact: bool) -> &'static str {
    if fact { "yes" } else { "no" }
}

/// Puts an apostrophe before whatever would start a formula. In much of Europe a spreadsheet
/// splits cells at semicolons, so each part after one is treated as a cell too.
pub(super) fn inert(text: &str) -> String {
    let defused = |cell: &str| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let runs = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{cell}", if runs { "'" } else { "" })
    };
    text.split(';').map(defused).join(";")
}
