//! Changes that take effect only once they are saved.
//!
//! A teacher who removes a pupil or prints cards relies on that lasting. So such a command changes
//! nothing at first. It answers with a [`Proposal`], and the class hears [`Input::Commit`] only
//! when that is on the disk.
//!
//! [`Input::Commit`]: super::Input::Commit

use super::{Changes, Enrolled, PlayerId, PlayerRecord, TaskAmendment, TaskId, TaskRecord};

/// Until it is committed or dropped, the class must get no other proposal and no new name.
#[derive(Debug)]
pub(crate) struct Proposal {
    pub(crate) changes: Changes,
    pub(crate) commit: Commit,
}

/// What the class does once a proposal is saved. It cannot be refused.
#[derive(Debug)]
pub(crate) struct Commit(pub(super) Action);

#[derive(Debug)]
pub(super) enum Action {
    /// Puts these records on the roster, and answers with `answer`.
    Players {
        records: Vec<PlayerRecord>,
        answer: PlayersAnswer,
    },
    /// `starts_at_once` is for those who are connected.
    SetTask {
        record: TaskRecord,
        starts_at_once: bool,
    },
    AmendTask(TaskRecord, TaskAmendment),
    DeleteTask(TaskId),
    AllowRetake(TaskId, PlayerId),
}

#[derive(Debug)]
pub(super) enum PlayersAnswer {
    Done,
    NewCode(String),
    /// Whoever is connected under a name that has a new code is shown it.
    Cards(Vec<Enrolled>),
    /// Nobody is shown a new code, since whoever typed a listed name may not be that pupil.
    Imported(Vec<Enrolled>),
    Delete(Vec<PlayerId>),
}
