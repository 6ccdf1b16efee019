//! The language of the game: commands in, events out. Nothing here does I/O.

mod class_notice;
mod command;
mod event;
mod farewell;
mod json;
mod keyword;
mod line;
mod notice;
mod number;
mod phrases;
#[cfg(any(test, fuzzing))]
pub(crate) mod properties;
mod refusal;
mod teaching;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub(crate) use class_notice::{ClassNotice, Doing, Presence, Standing};
pub(crate) use command::{ClassCommand, Command, nearest};
pub(crate) use event::{Actor, Event, Look, Opponent, Outbox, Prompt, Waiting};
pub(crate) use farewell::Farewell;
pub(crate) use json::marked;
pub(crate) use line::{LONGEST_LINE, Line, MOST_WITHOUT_LINE_END};
pub(crate) use notice::Notice;
pub(crate) use phrases::rules;
pub(crate) use refusal::{NameFault, Refusal};
pub(crate) use view::{Cause, Reply, View};
