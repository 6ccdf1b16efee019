//! What the classroom adds to the language of the game: its commands, notices and refusals.

mod command;
mod event;
mod listings;
mod notice;
mod refusal;
mod tasks;
#[cfg(test)]
mod tests;

pub(crate) use command::{ClassCommand, Device, PlayerCommand, VOCABULARY};
pub(crate) use event::{ClassEvent, Welcome, dismissed, waiting};
pub(crate) use listings::{Doing, Presence, Standing};
pub(crate) use notice::{ClassNotice, NoPoint, Voided};
pub(crate) use refusal::{ClassRefusal, NameFault};
pub(crate) use tasks::{Mark, OwnTask, TaskChange, TaskKind, TaskState, serialize_plainly};
