//! One turn of work on the data file, done on a thread that may block.

use std::collections::BTreeSet;

use tokio::sync::oneshot;

use crate::classroom::class::{Changes, ClassId, Deleted, Deletion, Reply, TeacherError};
use crate::classroom::store::{LessonHeading, Store, StoreError};
use crate::scoreboard::Tally;

/// What to do, in the order of these fields. Some tidying is done too, if any is due.
pub(crate) struct Job {
    pub(crate) changes: Changes,
    /// The games that guests have finished since the last save.
    pub(crate) guests: Tally,
    pub(crate) deletions: Vec<(Deletion, oneshot::Sender<Reply>)>,
    pub(crate) checkpoint: bool,
}

/// What came of a [`Job`].
pub(crate) struct Report {
    /// If saving failed, this has the changes, for another try.
    pub(crate) saved: Result<(), (StoreError, Changes)>,
    /// The class must hear of these, in this order, before the `replies` are sent.
    pub(crate) deleted: Vec<Deleted>,
    pub(crate) replies: Vec<(Reply, oneshot::Sender<Reply>)>,
    /// The lists of lessons that may have changed.
    pub(crate) lessons: Vec<(ClassId, Vec<LessonHeading>)>,
    /// Whether there is more to tidy.
    pub(crate) tidied: Result<bool, StoreError>,
    /// Whether the data file alone is complete, if there was a checkpoint.
    pub(crate) checkpointed: Option<Result<bool, StoreError>>,
    pub(crate) warning: Option<String>,
}

impl Job {
    pub(crate) fn run(self, store: &mut Store) -> Report {
        let is_deleting = !self.deletions.is_empty();
        let of_deletions = self
            .deletions
            .iter()
            .filter_map(|(deletion, _)| deletion.class_of_lessons());
        let with_other_lessons: BTreeSet<_> = self
            .changes
            .lessons
            .keys()
            .map(|id| id.class())
            .chain(of_deletions)
            .collect();
        let mut deleted = Vec::new();
        let saved = match (
            is_deleting,
            self.changes.is_empty() && self.guests.is_empty(),
        ) {
            // With nothing to save, it still matters whether the file has what was saved before.
            (_, true) => store.check_file().map(|()| Vec::new()),
            (true, _) => store.save_before_deleting(&self.changes, self.guests),
            (false, _) => store.save(&self.changes, self.guests),
        };
        let saved = saved.map(|passed_over| deleted.push(Deleted::Games(passed_over)));

        let mut replies = Vec::new();
        for (deletion, asker) in self.deletions {
            let outcome = saved
                .as_ref()
                .map_err(refusal)
                .and_then(|()| store.delete(&deletion).map_err(|error| refusal(&error)));
            let outcome = outcome.map(|gone| deleted.push(gone));
            replies.push((
                outcome.map_or_else(Reply::TeacherRefused, |()| Reply::Done),
                asker,
            ));
        }
        let tidied = if store.is_untidy() {
            store.tidy()
        } else {
            Ok(Vec::new())
        };
        let tidied = tidied.map(|erased| deleted.push(Deleted::Games(erased)));
        Report {
            saved: saved.map_err(|error| (error, self.changes)),
            deleted,
            replies,
            lessons: with_other_lessons
                .into_iter()
                .filter_map(|class| Some((class, store.lessons(class).ok()?)))
                .collect(),
            tidied: tidied.map(|()| store.is_untidy()),
            // A deleted name stays in the log until a checkpoint.
            checkpointed: (self.checkpoint || is_deleting).then(|| store.checkpoint()),
            warning: store.warning().map(str::to_owned),
        }
    }
}

fn refusal(error: &StoreError) -> TeacherError {
    if error.is_no_such_lesson() {
        TeacherError::NoSuchLesson
    } else {
        TeacherError::NotDeleted {
            cause: error.cause(),
        }
    }
}
