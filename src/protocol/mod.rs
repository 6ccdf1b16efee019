//! The language of the game: commands in, events out. Nothing here does I/O.
//!
//! A [`Line`] that a player typed is parsed into a [`Command`]. The server answers with [`Event`]s,
//! which are data. The connection's [`View`] turns those into bytes, as text for a terminal or as
//! JSON for a program.
//!
//! An extension of the server adds commands through a [`Vocabulary`], and says things of its own by
//! implementing [`Message`].

mod command;
mod conjecture;
pub(crate) mod description;
mod event;
mod farewell;
mod formula;
mod help;
mod hint;
pub(crate) mod json;
mod keyword;
mod line;
mod marks;
mod message;
mod notice;
mod number;
pub(crate) mod phrases;
#[cfg(any(test, fuzzing))]
pub(crate) mod properties;
mod refusal;
mod review;
mod status;
mod taking;
pub(crate) mod text;
mod turns;

mod view;
mod vocabulary;

pub(crate) use command::{Command, nearest};
pub(crate) use conjecture::own_rules;
pub(crate) use event::{Actor, Event, Look, Opponent, Outbox, Prompt, Wait};
pub(crate) use farewell::{Dismissal, Farewell};
pub(crate) use help::HelpTopic;
pub(crate) use hint::HintStep;
pub(crate) use line::{LONGEST_LINE, Line, MOST_WITHOUT_LINE_END};
pub(crate) use marks::{ClaimReport, QuizReport};
pub(crate) use notice::{ListedGame, Notice};
pub(crate) use refusal::{Refusal, Usage};
pub(crate) use review::MarkedMove;
pub(crate) use status::{GameStreak, LastGame, Status};
pub(crate) use taking::Taking;

pub(crate) use message::{Cause, Message, Role};
pub(crate) use number::number;
pub(crate) use turns::PromptHeader;
pub(crate) use view::View;
pub(crate) use vocabulary::Vocabulary;
