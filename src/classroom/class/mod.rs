//! Named players and what they do together, as one state machine with no I/O, clock or thread.

mod arrivals;
mod countdowns;
mod error;
mod ids;
mod input;
mod lesson;
mod list;
mod machine;
mod names;
mod people;
mod play;
mod policy;
mod proposal;
mod records;
mod saved;
mod scores;
mod step;
mod tasks;
mod teacher;
#[cfg(test)]
pub(crate) mod tests;
mod views;

pub(crate) use error::TeacherError;
pub(crate) use ids::{ClassId, LessonId, MOST_CLASSES, PlayerId, TaskId};
pub(crate) use input::{
    Adjustment, Amendment, ConnectionId, Contact, Delivery, Effects, Input, Newcomer, Reply,
    TeacherCommand,
};
pub(crate) use lesson::{DemonstrationStep, Fixture, teachers_text};
pub(crate) use list::{
    BeforeImport, Comparison, Enrolled, ListEntry, ListMatcher, ListedPupil, Listing,
    MOST_LISTED_PUPILS, MatchBy, RowComparison, Settlement,
};
pub(crate) use machine::Class;
#[cfg(fuzzing)]
pub(crate) use names::properties::check_names;
pub(crate) use names::{Name, plain_text};
pub(crate) use people::{ClassCode, CodeHash, CodeSeed, Codes, Salt, hash_code};
pub(crate) use policy::Policy;
pub(crate) use proposal::{Commit, Proposal};
pub(crate) use records::{
    Attendee, Award, Changes, ClaimsShown, ClassRecord, Deleted, Deletion, FinishedGame,
    LessonPhase, LessonRecord, PlayerRecord, TournamentRecord,
};
pub(crate) use saved::Saved;
pub(crate) use scores::{
    Assessment, Charts, Findings, GameEvidence, Ledger, MOST_MOVES_JUDGED, Progress, Study,
    Understanding, main_game,
};
pub(crate) use tasks::{
    NewTask, Task, TaskAmendment, TaskChanges, TaskRecord, Work, weighted_mean,
};
pub(crate) use views::{Board, ClassView, Lobby, Overview, Pupil, TaskDetails, TaskSummary};
