//! The term's gradebook: a row for each pupil, and a few columns for each lesson.

use std::collections::HashMap;

use rusqlite::Connection;

use super::attendance::Attendance;
use super::marks::Marks;
use super::writer::{AddRow, Cell};
use crate::classroom::class::{ClassId, LessonId, PlayerId};
use crate::classroom::store::error::Fault;
use crate::classroom::store::tombstones::Tombstones;
use crate::classroom::store::{LessonHeading, figures, read};

/// The id comes first, where a spreadsheet's look-up functions want it.
const FIRST_COLUMNS: [&str; 4] = ["student_id", "name", "points", "lessons_played"];
const LESSON_COLUMNS: [&str; 3] = ["attendance", "points", "understanding"];

/// What one pupil did in one lesson.
struct Entry {
    points: u64,
    understanding: &'static str,
}

/// A lesson's columns are headed like "3. Nim (2026-09-14): points".
pub(super) fn header(lessons: &[LessonHeading]) -> Vec<String> {
    let of_lessons = lessons.iter().flat_map(|lesson| {
        let day = lesson.started_at.split('T').next().unwrap_or_default();
        LESSON_COLUMNS
            .map(|column| format!("{}. {} ({day}): {column}", lesson.id.number(), lesson.title))
    });
    FIRST_COLUMNS
        .map(String::from)
        .into_iter()
        .chain(of_lessons)
        .collect()
}

/// Simulated pupils are left out. A lesson from before a pupil joined is blank for them.
pub(super) fn rows(
    db: &Connection,
    class: ClassId,
    lessons: &[LessonId],
    tombstones: &Tombstones,
    add: AddRow<'_>,
) -> Result<(), Fault> {
    let mut entries: HashMap<(PlayerId, LessonId), Entry> = HashMap::new();
    let mut attendances = Vec::new();
    for &lesson in lessons {
        attendances.push(Attendance::read(db, [lesson.0; 2])?);
        let ledger = figures::of_lesson(db, lesson, tombstones)?;
        let marks = Marks::of_lesson(db, lesson)?;
        for id in ledger
            .players()
            .map(|(id, _)| id)
            .chain(marks.keys().copied())
        {
            let assessment = marks.get(&id).copied().unwrap_or_default().assessment;
            entries.insert(
                (id, lesson),
                Entry {
                    points: ledger.of(id).points(),
                    understanding: assessment.understanding.into(),
                },
            );
        }
    }
    read::each_player(db, class, |player, _| {
        if player.simulated {
            return Ok(());
        }
        let own = || {
            lessons
                .iter()
                .map(|&lesson| entries.get(&(player.id, lesson)))
        };
        let mut row: Vec<Cell> = vec![
            player.student_id.as_deref().into(),
            player.name.text().as_ref().into(),
            own()
                .flatten()
                .map(|entry| entry.points)
                .sum::<u64>()
                .into(),
            (own().flatten().count() as u64).into(),
        ];
        for ((&lesson, attendance), entry) in lessons.iter().zip(&attendances).zip(own()) {
            let was_in_class = entry.is_some() || lesson >= player.first_lesson;
            row.push(
                was_in_class
                    .then(|| attendance.describe(player.id, entry.is_some()))
                    .into(),
            );
            row.push(entry.map(|entry| entry.points).into());
            row.push(entry.map(|entry| entry.understanding).into());
        }
        add(row)
    })
}
