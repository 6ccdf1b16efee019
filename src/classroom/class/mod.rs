//! Named players and what they do together, as one state machine with no I/O, clock or thread.

mod arrivals;
mod countdowns;
mod ids;
mod input;
mod lesson;
mod machine;
mod names;
mod people;
mod play;
mod records;
mod scores;
mod step;
mod teacher;
#[cfg(test)]
pub(crate) mod tests;
mod views;

pub(crate) use ids::{ClassId, LessonId, MOST_CLASSES, PlayerId};
pub(crate) use input::{
    Adjustment, Amendment, ConnectionId, Contact, Delivery, Effects, Input, Reply, TeacherCommand,
    TeacherError,
};
pub(crate) use lesson::{DemonstrationStep, teachers_text};
pub(crate) use machine::{Class, Policy};
#[cfg(fuzzing)]
pub(crate) use names::properties::check_names;
pub(crate) use names::{Name, plain_text};
pub(crate) use people::{
    ClassCode, CodeHash, Codes, Enrolled, ListedPupil, MOST_LISTED_PUPILS, Salt, hash_code,
};
pub(crate) use records::{
    Award, Changes, ClaimsShown, ClassRecord, Deleted, Deletion, FinishedGame, LessonRecord,
    PlayerRecord, Saved, TournamentRecord,
};
pub(crate) use scores::{
    Assessment, Charts, Findings, GameEvidence, Ledger, MOST_MOVES_JUDGED, Progress, Study,
    Understanding,
};
pub(crate) use views::{Board, ClassView, Lobby, Overview, Pupil};
