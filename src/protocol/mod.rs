//! The language of the game: commands in, events out. Nothing here does I/O.
//!
//! A [`Line`] that a player typed is parsed into a [`Command`]. The server answers with [`Event`]s,
//! which are data. The connection's [`View`] turns those into bytes, as text for a terminal or as
//! JSON for a program.

mod class_notice;
mod class_topic;
mod command;
mod conjecture;
mod description;
mod event;
mod farewell;
mod help;
mod hint;
mod json;
mod keyword;
mod line;
mod listings;
mod marks;
mod notice;
mod number;
mod phrases;
#[cfg(any(test, fuzzing))]
pub(crate) mod properties;
mod refusal;
mod review;
mod status;
mod taking;
#[cfg(test)]
mod tests;
mod text;
mod turns;
#[cfg(test)]
mod typescript;
mod view;

pub(crate) use class_notice::{ClassNotice, NoPoint, Voided};
pub(crate) use command::{ClassCommand, Command, Device, nearest};
pub(crate) use conjecture::own_rules;
pub(crate) use event::{Actor, Event, Look, Opponent, Outbox, Prompt, Waiting};
pub(crate) use farewell::Farewell;
pub(crate) use help::HelpTopic;
pub(crate) use hint::HintStep;
pub(crate) use json::legal;
pub(crate) use line::{LONGEST_LINE, Line, MOST_WITHOUT_LINE_END};
pub(crate) use listings::{Doing, Presence, Standing};
pub(crate) use marks::{ClaimReport, QuizReport};
pub(crate) use notice::Notice;
pub(crate) use phrases::rules;
pub(crate) use refusal::{NameFault, Refusal, Usage};
pub(crate) use review::MarkedMove;
pub(crate) use status::{GameStreak, LastGame, Status};
pub(crate) use taking::Taking;
#[cfg(test)]
pub(crate) use typescript::Declarations;
pub(crate) use view::{Cause, Reply, View};
