//! The workbook behind **Download marks**: the marks, and on further sheets what lies behind them.

use itertools::Itertools;

use super::source::Source;
use super::term::lesson_name;
use super::writer::{Cell, Table};
use super::{games, marks};
use crate::classroom::store::error::Fault;
use crate::classroom::store::results::{Attendance, local};

pub(super) fn tables<'a>(source: &'a Source<'_>) -> Result<Vec<Table<'a>>, Fault> {
    Ok(vec![
        marks::table(source),
        attendance(source)?,
        evidence(source),
        games::gradebook_table(source),
        tasks(source),
    ])
}

/// A row for each pupil, and a column for each lesson.
fn attendance<'a>(source: &'a Source<'_>) -> Result<Table<'a>, Fault> {
    let mut header = ["student_id", "name", "present", "absent"]
        .map(String::from)
        .to_vec();
    let mut rows = source
        .pupils()
        .map(|pupil| (pupil, Vec::new()))
        .collect_vec();
    source.each_lesson(|heading, lesson| {
        if lesson.was_held() {
            header.push(lesson_name(heading));
            rows.iter_mut()
                .for_each(|(pupil, row)| row.push(lesson.attendance(pupil)));
        }
        Ok(())
    })?;
    Ok(Table::new("Attendance", header, 2, move |add| {
        rows.into_iter().try_for_each(|(pupil, row)| {
            let count = |kinds: &[Attendance]| {
                Cell::from(row.iter().flatten().filter(|it| kinds.contains(it)).count() as u64)
            };
            let names = [
                Some(&**pupil.name.text()),
                pupil.other_name(),
                pupil.removed.then_some("(removed)"),
            ];
            let name = names.into_iter().flatten().join(" ");
            let first = [
                pupil.student_id().into(),
                name.into(),
                count(&[Attendance::Played, Attendance::Idle]),
                count(&[Attendance::Absent]),
            ];
            add(first
                .into_iter()
                .chain(row.iter().map(|it| it.map(<&str>::from).into()))
                .collect())
        })
    }))
}

/// A row for each game that each pupil worked on in each lesson.
fn evidence<'a>(source: &'a Source<'_>) -> Table<'a> {
    let header = [
        "student_id",
        "name",
        "lesson",
        "game",
        "understanding",
        "positions met",
        "positions right",
        "claims",
        "rule found at claim",
        "quiz right of 8",
        "why",
    ];
    Table::new("Evidence", header, 2, |add| {
        source.each_lesson(|heading, lesson| {
            for (pupil, study) in source
                .pupils()
                .filter_map(|pupil| Some((pupil, lesson.study(pupil.id)?)))
            {
                for game in study.games() {
                    let (assessment, findings) = (study.assessment(game), study.findings(game));
                    add(vec![
                        pupil.student_id().into(),
                        pupil.name.text().as_ref().into(),
                        lesson_name(heading).into(),
                        game.into(),
                        <&str>::from(assessment.understanding).into(),
                        assessment.chances.into(),
                        assessment.chances_taken.into(),
                        u64::from(findings.claims).into(),
                        findings.rule_found_at.map(u64::from).into(),
                        findings.quiz_right.map(u64::from).into(),
                        study.reason(game).into(),
                    ])?;
                }
            }
            Ok(())
        })
    })
}

/// A row for each column of the marks, with the weight that it has in the total.
fn tasks<'a>(source: &'a Source<'_>) -> Table<'a> {
    Table::new(
        "Tasks",
        [
            "task", "kind", "game", "weight", "set at", "due at", "open", "late",
        ],
        1,
        |add| {
            marks::marked_tasks(source)
                .into_iter()
                .try_for_each(|(heading, task)| {
                    let record = &task.record;
                    let mut late = source
                        .pupils()
                        .filter(|pupil| record.is_late(task.work_of(pupil.id)))
                        .map(|pupil| pupil.name.text());
                    add(vec![
                        heading.into(),
                        record.kind.label().into(),
                        record.game.key.as_str().into(),
                        Cell::Number(record.weight),
                        local(record.set_at).into(),
                        record.due.map(local).into(),
                        record.is_open().into(),
                        late.join(", ").into(),
                    ])
                })
        },
    )
}
