//! The term's export: a row for each pupil, and a few columns for each lesson.

use itertools::Itertools;

use super::source::Source;
use super::writer::{Cell, Table};
use crate::classroom::store::LessonHeading;
use crate::classroom::store::error::Fault;
use crate::classroom::store::results::local;

/// The id comes first, where a spreadsheet's look-up functions want it.
const FIRST_COLUMNS: [&str; 4] = ["student_id", "name", "points", "lessons_played"];
const LESSON_COLUMNS: [&str; 3] = ["attendance", "points", "understanding"];

#[derive(Default)]
struct Row {
    points: u64,
    lessons_played: u64,
    lessons: Vec<Cell>,
}

/// It is like "3. Nim (2026-09-14)".
pub(super) fn lesson_name(lesson: &LessonHeading) -> String {
    format!(
        "{}. {} ({})",
        lesson.id.number(),
        lesson.title,
        local(lesson.started_at).date()
    )
}

/// Simulated pupils are left out. If any pupil has been removed, a last column says who.
pub(super) fn table<'a>(source: &'a Source<'_>) -> Result<Table<'a>, Fault> {
    let mut header = FIRST_COLUMNS.map(String::from).to_vec();
    let mut rows = source
        .pupils()
        .map(|pupil| (pupil, Row::default()))
        .collect_vec();
    source.each_lesson(|heading, lesson| {
        if !lesson.was_held() {
            return Ok(());
        }
        header.extend(LESSON_COLUMNS.map(|column| format!("{}: {column}", lesson_name(heading))));
        for (pupil, row) in &mut rows {
            let (has_played, points) = (
                lesson.has_played(pupil.id),
                lesson.progress(pupil.id).points(),
            );
            row.points += points;
            row.lessons_played += u64::from(has_played);
            row.lessons.extend([
                lesson.attendance(pupil).map(<&str>::from).into(),
                has_played.then_some(points).into(),
                has_played
                    .then(|| <&str>::from(lesson.marks(pupil.id).assessment.understanding))
                    .into(),
            ]);
        }
        Ok(())
    })?;
    let has_removed = source.pupils().any(|pupil| pupil.removed);
    header.extend(has_removed.then(|| "status".to_owned()));

    Ok(Table::new("Term", header, 2, move |add| {
        rows.into_iter().try_for_each(|(pupil, row)| {
            let mut cells: Vec<Cell> = vec![
                pupil.student_id().into(),
                pupil.name.text().as_ref().into(),
                row.points.into(),
                row.lessons_played.into(),
            ];
            cells.extend(row.lessons);
            cells.extend(has_removed.then(|| pupil.removed.then_some("removed").into()));
            add(cells)
        })
    }))
}
