//! Named players and what they do together, as one state machine with no I/O, clock or thread.

mod arrivals;
mod countdowns;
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

pub(crate) use input::{
    Adjustment, Amendment, ConnectionId, Contact, Delivery, Effects, Input, Reply, TeacherCommand,
    TeacherError,
};
pub(crate) use machine::{Class, Policy};
pub(crate) use names::Name;
#[cfg(fuzzing)]
pub(crate) use names::properties::check_names;
pub(crate) use people::{CodeHash, Codes, Salt};
pub(crate) use records::{
    Award, Changes, Deleted, Deletion, FinishedGame, LessonId, LessonRecord, PlayerId,
    PlayerRecord, Saved, TournamentRecord,
};
pub(crate) use scores::{Charts, Ledger, Progress};
pub(crate) use views::{Board, Lobby, Overview, Pupil, View};
