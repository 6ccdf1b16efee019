//! One turn of work on the data file, done on a thread that may block.

use std::collections::BTreeSet;

use tokio::sync::oneshot;

use crate::classroom::class::{Changes, ClassId, Deleted, Deletion, PlayerId, Reply, TeacherError};
use crate::classroom::store::{LessonHeading, Store, StoreError};
use crate::scoreboard::Tally;

/// What to do, in the order of these fields. Some tidying is done too, if any is due.
pub(crate) struct Job {
    pub(crate) changes: Changes,
    /// The games that guests have finished since the last save.
    pub(crate) guests: Tally,
    pub(crate) deletions: Vec<(ClassId, Deletion, oneshot::Sender<Reply>)>,
    /// Each is saved whole or not at all, and is not tried again.
    pub(crate) proposals: Vec<Changes>,
    pub(crate) checkpoint: bool,
}

/// What came of a [`Job`].
pub(crate) struct Report {
    /// If saving failed, this has the changes, for another try.
    pub(crate) saved: Result<(), (StoreError, Changes)>,
    /// The class must hear of these, in this order, before the `replies` are sent.
    pub(crate) deleted: Vec<Deleted>,
    pub(crate) replies: Vec<(ClassId, Reply, oneshot::Sender<Reply>)>,
    /// For each proposal in turn, the changes that were saved, or why they were not.
    pub(crate) proposals: Vec<Result<Changes, String>>,
    /// The bytes that players had stored in the lessons that were deleted.
    pub(crate) freed: Vec<(PlayerId, u64)>,
    /// The size of the data in bytes.
    pub(crate) size: u64,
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
            .filter_map(|(_, deletion, _)| deletion.class_of_lessons());
        let with_other_lessons: BTreeSet<_> = self
            .proposals
            .iter()
            .chain([&self.changes])
            .flat_map(|changes| changes.lessons.keys())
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

        let (mut replies, mut freed) = (Vec::new(), Vec::new());
        for (class, deletion, asker) in self.deletions {
            let stored = match deletion {
                Deletion::Lesson(id) => store.usage_in(id).unwrap_or_default(),
                _ => Vec::new(),
            };
            let outcome = saved
                .as_ref()
                .map_err(refusal)
                .and_then(|()| store.delete(&deletion).map_err(|error| refusal(&error)));
            let outcome = outcome.map(|gone| {
                deleted.push(gone);
                freed.extend(stored);
            });
            replies.push((
                class,
                outcome.map_or_else(Reply::TeacherRefused, |()| Reply::Done),
                asker,
            ));
        }
        // A proposal builds on the changes before it, so it is refused unless those are saved.
        let save_proposal = |changes: Changes| {
            saved.as_ref().map_err(StoreError::cause)?;
            store
                .save(&changes, Tally::default())
                .map(|_| changes)
                .map_err(|error| error.cause())
        };
        let proposals = self.proposals.into_iter().map(save_proposal).collect();
        let is_tidying = store.is_untidy();
        let tidied = if is_tidying {
            store.tidy()
        } else {
            Ok(Vec::new())
        };
        let tidied = tidied.map(|erased| deleted.push(Deleted::Games(erased)));
        Report {
            saved: saved.map_err(|error| (error, self.changes)),
            deleted,
            replies,
            proposals,
            freed,
            size: store.size_and_limit().0,
            lessons: with_other_lessons
                .into_iter()
                .filter_map(|class| Some((class, store.lessons(class).ok()?)))
                .collect(),
            tidied: tidied.map(|()| store.is_untidy()),
            // A deleted name stays in the log until a checkpoint. Erasing writes many pages, and a result
            // would have to wait for a checkpoint of a whole second's worth of those.
            checkpointed: (self.checkpoint || is_deleting || is_tidying)
                .then(|| store.checkpoint()),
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
