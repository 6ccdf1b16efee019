//! Results as a table that a spreadsheet opens cleanly.

mod attendance;
mod marks;
mod term;
mod writer;

use std::collections::HashMap;
use std::io::Write;

use itertools::Itertools;
use rusqlite::Connection;

use attendance::Attendance;
use marks::Marks;
pub(crate) use writer::Format;
use writer::{AddRow, write_table};

use super::error::{Fault, StoreError};
use super::games::{self, StoredGame, moves_text, piles_text};
use super::tombstones::Tombstones;
use super::{DataLocation, figures, read, reader};
use crate::classroom::class::{ClassId, LessonId, PlayerId, Progress};
use crate::game::Side;

/// What a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sheet {
    Players,
    Games,
    /// A row is a pupil, with a few columns for each lesson.
    Term,
}

impl Sheet {
    /// The sheet that the options `games` and `term` ask for.
    pub(crate) fn chosen(games: bool, term: bool) -> Self {
        match (games, term) {
            (true, _) => Self::Games,
            (_, true) => Self::Term,
            _ => Self::Players,
        }
    }
}

/// What to export.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Export {
    pub(crate) class: ClassId,
    pub(crate) sheet: Sheet,
    /// Without one, it covers them all.
    pub(crate) lesson: Option<LessonId>,
    pub(crate) format: Format,
}

// Programs rely on these names and their order, so a new column goes at the end.
#[rustfmt::skip]
const PLAYER_COLUMNS: [&str; 23] = [
    "name", "won", "lost", "points", "challenges_won", "challenges_lost", "matches_won",
    "matches_lost", "mastered", "joined_at", "streak", "understanding", "percent_taken", "chances",
    "chances_taken", "tournament_points", "simulated", "removed", "attendance", "claims",
    "rule_found_at", "quiz_right", "student_id",
];
#[rustfmt::skip]
const GAME_COLUMNS: [&str; 14] = [
    "id", "ended_at", "kind", "game", "name", "opponent", "result", "reason", "went_first",
    "hint_used", "piles", "moves", "lesson", "tournament",
];

impl Export {
    /// Writes one moment's data, whether or not a server is using the file.
    pub(crate) fn write(
        self,
        location: &DataLocation,
        out: impl Write + Send,
    ) -> Result<(), StoreError> {
        let written = reader::read(location, |db| {
            let mut headings = read::lessons(db, self.class)?;
            headings.reverse();
            if let Some(wanted) = self.lesson {
                headings.retain(|lesson| lesson.id == wanted);
                headings
                    .first()
                    .ok_or(Fault::NoSuchLesson(wanted.number()))?;
            }
            let lessons = headings.iter().map(|lesson| lesson.id).collect_vec();
            let tombstones = Tombstones::in_file(db)?;
            match self.sheet {
                Sheet::Players => write_table(self.format, out, &PLAYER_COLUMNS, |add| {
                    self.player_rows(db, &lessons, &tombstones, add)
                }),
                Sheet::Term => write_table(self.format, out, &term::header(&headings), |add| {
                    term::rows(db, self.class, &lessons, &tombstones, add)
                }),
                Sheet::Games => write_table(self.format, out, &GAME_COLUMNS, |add| {
                    game_rows(db, self.class, &lessons, &tombstones, add)
                }),
            }
        });
        written.map_err(|fault| location.error(fault))
    }

    fn player_rows(
        self,
        db: &Connection,
        lessons: &[LessonId],
        tombstones: &Tombstones,
        add: AddRow<'_>,
    ) -> Result<(), Fault> {
        let mut totals: HashMap<PlayerId, Progress> = HashMap::new();
        let mut marks: HashMap<PlayerId, Marks> = HashMap::new();
        for &lesson in lessons {
            for (id, later) in Marks::of_lesson(db, lesson)? {
                marks.entry(id).or_default().follow_with(later);
            }
            for (id, progress) in figures::of_lesson(db, lesson, tombstones)?.players() {
                totals.entry(id).or_default().append(progress);
            }
        }
        let attendance = Attendance::read(
            db,
            self.lesson.map_or(self.class.id_range(), |id| [id.0; 2]),
        )?;
        read::each_player(db, self.class, |player, joined_at| {
            let progress = totals.remove(&player.id);
            let marks = marks.remove(&player.id);
            let has_played = progress.is_some() || marks.is_some();
            if !has_played
                && self
                    .lesson
                    .is_some_and(|lesson| lesson < player.first_lesson)
            {
                return Ok(());
            }
            let attendance = attendance.describe(player.id, has_played);
            let progress = progress.unwrap_or_default();
            // Games as a guest belong to no lesson.
            let tally = self
                .lesson
                .map_or(progress.games() + player.as_guest, |_| progress.games());
            let Marks {
                assessment,
                findings,
            } = marks.unwrap_or_default();
            add(vec![
                player.name.text().as_ref().into(),
                tally.won.into(),
                tally.lost.into(),
                progress.points().into(),
                progress.challenges().won.into(),
                progress.challenges().lost.into(),
                progress.matches().won.into(),
                progress.matches().lost.into(),
                progress.streaks().mastered().join(" ").into(),
                joined_at.into(),
                u64::from(progress.streak()).into(),
                <&str>::from(assessment.understanding).into(),
                assessment.percent_taken.into(),
                assessment.chances.into(),
                assessment.chances_taken.into(),
                progress.points_in_all_tournaments().into(),
                player.simulated.into(),
                player.removed.into(),
                attendance.into(),
                u64::from(findings.claims).into(),
                findings.rule_found_at.map(u64::from).into(),
                findings.quiz_right.map(u64::from).into(),
                player.student_id.as_deref().into(),
            ])
        })
    }
}

fn game_rows(
    db: &Connection,
    class: ClassId,
    lessons: &[LessonId],
    tombstones: &Tombstones,
    add: AddRow<'_>,
) -> Result<(), Fault> {
    let mut names = HashMap::new();
    read::each_player(db, class, |player, _| {
        names.insert(player.id, player.name);
        Ok(())
    })?;
    let name = |id: Option<PlayerId>| {
        id.and_then(|id| names.get(&id))
            .map_or("(deleted)", |name| name.text())
    };
    let mut add_game = |StoredGame {
                            id,
                            ended_at,
                            game: finished,
                        }| {
        let record = &finished.record;
        let game = &record.game;
        let computer = finished
            .computer
            .map(|level| format!("computer ({})", <&str>::from(level)));
        add(vec![
            id.unsigned_abs().into(),
            ended_at.into(),
            <&str>::from(finished.kind).into(),
            game.variant().name.as_str().into(),
            name(finished.people[0]).into(),
            computer
                .as_deref()
                .unwrap_or(name(finished.people[1]))
                .into(),
            record.result(Side::Player).into(),
            <&str>::from(record.ending).into(),
            (!game.is_choosing())
                .then(|| game.first() == Side::Player)
                .into(),
            finished.hinted.into(),
            piles_text(game).into(),
            moves_text(game).into(),
            u64::from(finished.lesson.number()).into(),
            finished.tournament.map(u64::from).into(),
        ])
    };
    lessons.iter().try_for_each(|lesson| {
        games::each_remaining(
            db,
            tombstones,
            "WHERE lesson = ? ORDER BY id",
            [lesson.0],
            &mut add_game,
        )
    })
}
