//! Every reason for which a teacher's command is refused, and its words.

use crate::classroom::protocol::ClassRefusal;
use crate::protocol::{Refusal, Usage};

/// Why a teacher's command was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TeacherError {
    #[error("There is no such player.")]
    NoSuchPlayer,
    #[error("There is no such lesson.")]
    NoSuchLesson,
    #[error("There is no such task.")]
    NoSuchTask,
    #[error("A task has a game or made-up rules, but not both.")]
    GameAndRules,
    #[error("Finding the rule needs a game with one pile, and {game} has several piles.")]
    ClaimOfSeveralPiles { game: String },
    #[error(
        "The due date cannot be read. Give a date, a time and an offset, like 2027-01-15T16:00:00+08:00."
    )]
    BadDueDate,
    #[error("A weight is a number from 0 to {most}.")]
    BadWeight { most: u32 },
    #[error("A class has at most {limit} tasks. Delete an old one first.")]
    TooManyTasks { limit: usize },
    #[error("A class has at most {limit} lessons. Delete an old one first.")]
    TooManyLessons { limit: usize },
    #[error("There is no such game.")]
    NoSuchGame,
    #[error("Another player has that name, or one that looks like it.")]
    NameTaken,
    #[error(transparent)]
    BadName(ClassRefusal),
    #[error("That is too long: the limit is {limit} characters.")]
    TooLong { limit: usize },
    #[error("A tournament lasts more than 0 and at most 240 minutes.")]
    BadMinutes,
    #[error("A tournament is running. End it first.")]
    TournamentRunning,
    #[error("Nobody was added, because of the name {name:?}. {refusal}")]
    BadListedName { name: String, refusal: ClassRefusal },
    #[error("Nobody was added, because a class holds at most {limit} names.")]
    ClassFull { limit: usize },
    #[error(
        "In row {row}, {cause}. Say who is who, or whether to match by id or by name. Rows to settle: {count}."
    )]
    ListConflict {
        row: usize,
        cause: String,
        count: usize,
    },
    #[error("Two rows cannot be the same pupil.")]
    PlayerInTwoRows,
    #[error("There is no import to undo.")]
    NothingToUndo,
    #[error("Cards can be made for at most {limit} pupils at a time.")]
    TooManyCards { limit: usize },
    #[error(transparent)]
    BadRules(Usage),
    #[error("A game on the board has 1 to 8 piles, of 1 to 200 each.")]
    BadPiles,
    #[error(transparent)]
    BadMove(Refusal),
    #[error("No game on the board is waiting for a move.")]
    NoDemonstration,
    #[error("There is no such class.")]
    NoSuchClass,
    #[error("A class needs a title.")]
    NoTitle,
    #[error("A server holds at most {limit} classes.")]
    TooManyClasses { limit: usize },
    #[error("The first class cannot be deleted, since the server's plain address leads to it.")]
    FirstClass,
    #[error("Nothing was changed, because {cause}.")]
    NotSaved { cause: String },
    #[error(
        "Nobody was added, because too many of those names are alike, or like names in the class."
    )]
    ListTooSlow,
    #[error("Nothing was deleted, because {cause}.")]
    NotDeleted { cause: String },
}
