//! The property that makes marks records: no input changes a finished lesson's rows or a finished
//! task's mark, except a deletion or the teacher's permission to retake.

use std::collections::BTreeMap;

use super::Simulation;
use crate::classroom::class::{LessonId, PlayerId, TaskId, Work};
use crate::classroom::store::{Export, Format, Sheet};

/// Who a row is about can change, as when a pupil is renamed.
const NOT_MARKS: [&str; 3] = ["name", "student_id", "removed"];

/// What was first seen of everything that is finished.
#[derive(Default)]
pub(super) struct FixedMarks {
    lessons: BTreeMap<LessonId, Vec<Vec<String>>>,
    work: BTreeMap<(TaskId, PlayerId), Work>,
}

impl FixedMarks {
    pub(super) fn forget_work(&mut self, is_meant: impl Fn(TaskId, PlayerId) -> bool) {
        self.work.retain(|&(task, id), _| !is_meant(task, id));
    }

    pub(super) fn forget_lessons(&mut self) {
        self.lessons.clear();
    }
}

impl Simulation {
    pub(super) fn check_finished_work(&mut self) {
        let finished: BTreeMap<_, _> = self.room.finished_work().collect();
        for (key, first_seen) in &self.fixed.work {
            assert_eq!(finished.get(key), Some(&first_seen), "{key:?}");
        }
        for (key, work) in finished {
            self.fixed.work.entry(key).or_insert_with(|| work.clone());
            self.happened.insert(
                if work.right > 0 {
                    "a mark above 0"
                } else {
                    "a mark of 0"
                }
                .to_owned(),
            );
        }
    }

    /// Exports the two latest lessons that have ended. That is slow, so it is not done at every step.
    pub(super) fn check_finished_lessons(&mut self) {
        let latest = self.room.lesson().0 - u64::from(!self.room.has_lesson_ended());
        for lesson in [latest, latest.saturating_sub(1)].map(LessonId) {
            let Some(rows) = self.export(lesson) else {
                continue;
            };
            if let Some(first_seen) = self.fixed.lessons.insert(lesson, rows) {
                assert_eq!(self.fixed.lessons[&lesson], first_seen, "{lesson:?}");
                self.note("a finished lesson read again");
            }
        }
    }

    /// There are no rows if there is no such lesson.
    fn export(&self, lesson: LessonId) -> Option<Vec<Vec<String>>> {
        let export = Export {
            class: self.room.lesson().class(),
            sheet: Sheet::Players,
            lesson: Some(lesson),
            format: Format::Csv,
        };
        let mut file = Vec::new();
        export
            .write(&self.location, &mut file)
            .inspect_err(|error| assert!(error.is_no_such_lesson(), "{error}"))
            .ok()?;
        let mut table = csv::Reader::from_reader(&file[..]);
        let header = table.headers().unwrap().clone();
        let marks_in = |row: csv::StringRecord| {
            let cells = header
                .iter()
                .zip(&row)
                .filter(|(column, _)| !NOT_MARKS.contains(column));
            cells.map(|(_, cell)| cell.to_owned()).collect()
        };
        Some(table.records().map(Result::unwrap).map(marks_in).collect())
    }
}
