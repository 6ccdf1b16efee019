//! The language of the game: commands in, events out. Nothing here does I/O.

mod command;
mod event;
mod line;
mod refusal;
mod text;
mod view;

pub(crate) use command::Command;
pub(crate) use event::{Actor, Event, Farewell, Look, Notice, Outbox, Prompt, allowed};
pub(crate) use line::{LONGEST_LINE, Line};
pub(crate) use refusal::Refusal;
pub(crate) use view::{Cause, View};
