//! The export with a row for each player.

use std::collections::HashMap;

use itertools::Itertools;

use super::source::Source;
use super::writer::{AddRow, Table};
use crate::classroom::class::{PlayerId, Progress, Study};
use crate::classroom::protocol::{TaskKind, TaskState};
use crate::classroom::store::error::Fault;
use crate::classroom::store::read;
use crate::classroom::store::results::{Attendance, Marks};

// Programs rely on these names and their order, so a new column goes at the end.
#[rustfmt::skip]
const COLUMNS: [&str; 24] = [
    "name", "won", "lost", "points", "challenges_won", "challenges_lost", "matches_won",
    "matches_lost", "mastered", "joined_at", "streak", "understanding", "percent_taken", "chances",
    "chances_taken", "tournament_points", "simulated", "removed", "attendance", "claims",
    "rule_found_at", "quiz_right", "student_id", "game",
];

/// One player's figures over the lessons that are exported.
struct Totals {
    progress: Progress,
    marks: Marks,
    /// The most that they did in any of them.
    attendance: Option<Attendance>,
    is_included: bool,
}

pub(super) fn table<'a>(source: &'a Source<'_>) -> Table<'a> {
    Table::new("Players", COLUMNS, 1, |add| rows(source, add))
}

fn totals(source: &Source<'_>) -> Result<HashMap<PlayerId, Totals>, Fault> {
    let is_whole = source.only_lesson.is_none();
    let nothing_yet = || Totals {
        progress: Progress::default(),
        marks: Marks::new(&Study::default(), None),
        attendance: None,
        is_included: is_whole,
    };
    let mut all: HashMap<_, _> = source
        .players
        .iter()
        .map(|player| (player.id, nothing_yet()))
        .collect();
    source.each_lesson(|_, lesson| {
        for player in &source.players {
            let totals = all.entry(player.id).or_insert_with(nothing_yet);
            let progress = lesson.progress(player.id);
            let parts = [progress]
                .into_iter()
                .chain(is_whole.then(|| progress.afterwards()));
            parts
                .filter(|part| part.has_games())
                .for_each(|part| totals.progress.append(part));
            if !is_whole || lesson.study(player.id).is_some() {
                totals.marks.follow_with(lesson.marks(player.id));
            }
            // This sheet has a column of its own for removal.
            let attendance = lesson
                .attendance(player)
                .map(|it| it.min(Attendance::Absent));
            totals.attendance = totals.attendance.into_iter().chain(attendance).min();
            totals.is_included |= lesson.includes(player);
        }
        Ok(())
    })?;
    Ok(all)
}

/// How many answers were right in the latest quiz of the teacher's that a pupil has done.
fn teachers_quiz(source: &Source<'_>, id: PlayerId) -> Option<u64> {
    let quizzes = source
        .tasks
        .iter()
        .filter(|task| task.record.kind == TaskKind::Quiz);
    let done = quizzes
        .filter_map(|task| task.work_of(id))
        .rfind(|work| work.state == TaskState::Done);
    done.map(|work| work.right.into())
}

fn rows(source: &Source<'_>, add: AddRow<'_>) -> Result<(), Fault> {
    let mut all = totals(source)?;
    read::each_player(source.db, source.class, |player, joined_at| {
        let Some(Totals {
            progress,
            marks,
            attendance,
            is_included: true,
        }) = all.remove(&player.id)
        else {
            return Ok(());
        };
        let Marks {
            game,
            assessment,
            findings,
        } = marks;
        let own_quiz = findings.quiz_right.map(u64::from);
        // Neither a guest's games nor a task belongs to any one lesson.
        let (tally, quiz_right) = match source.only_lesson {
            Some(_) => (progress.games(), own_quiz),
            None => (
                progress.games() + player.as_guest,
                teachers_quiz(source, player.id).or(own_quiz),
            ),
        };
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
            attendance.map(<&str>::from).into(),
            u64::from(findings.claims).into(),
            findings.rule_found_at.map(u64::from).into(),
            quiz_right.into(),
            player.student_id().into(),
            game.into(),
        ])
    })
}
