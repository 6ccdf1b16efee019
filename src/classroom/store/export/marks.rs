//! The marks: a row for each pupil, a column for each marked task, and the weighted total.

use std::collections::HashSet;

use itertools::Itertools;

use super::source::Source;
use super::writer::{Cell, Table};
use crate::classroom::class::{Task, weighted_mean};

const FIRST_COLUMNS: [&str; 3] = ["student_id", "number", "name"];
const LAST_COLUMN: &str = "total";

/// The tasks that have marks, each with a heading that no other column has. A second "Quiz" becomes
/// "Quiz (2)", since a program that imports marks knows a column only by its heading.
pub(super) fn marked_tasks<'a>(source: &'a Source<'_>) -> Vec<(String, &'a Task)> {
    let mut taken: HashSet<_> = FIRST_COLUMNS
        .into_iter()
        .chain([LAST_COLUMN])
        .map(String::from)
        .collect();
    let marked = source
        .tasks
        .iter()
        .filter(|task| task.record.kind.out_of().is_some());
    let with_heading = |task: &'a Task| {
        let title = &task.record.title;
        let mut candidates = [title.clone()]
            .into_iter()
            .chain((2..).map(|count| format!("{title} ({count})")));
        Some((
            candidates.find(|heading| taken.insert(heading.to_lowercase()))?,
            task,
        ))
    };
    marked.filter_map(with_heading).collect()
}

pub(super) fn table<'a>(source: &'a Source<'_>) -> Table<'a> {
    let (headings, tasks): (Vec<_>, Vec<_>) = marked_tasks(source).into_iter().unzip();
    let header = FIRST_COLUMNS
        .map(String::from)
        .into_iter()
        .chain(headings)
        .chain([LAST_COLUMN.to_owned()]);
    Table::new("Marks", header, FIRST_COLUMNS.len() as u16, move |add| {
        source
            .pupils()
            .filter(|pupil| !pupil.removed)
            .try_for_each(|pupil| {
                let marks = tasks
                    .iter()
                    .map(|task| task.record.counted_mark(pupil.id, task.work_of(pupil.id)))
                    .collect_vec();
                let total = weighted_mean(
                    marks
                        .iter()
                        .zip(&tasks)
                        .filter_map(|(&mark, task)| Some((mark?, task.record.weight))),
                );
                let first = [
                    pupil.student_id().into(),
                    pupil.number().map(u64::from).into(),
                    pupil.name.text().as_ref().into(),
                ];
                add(first
                    .into_iter()
                    .chain(marks.into_iter().chain([total]).map(Cell::from))
                    .collect())
            })
    })
}
