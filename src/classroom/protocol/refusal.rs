//! Every reason for which the classroom refuses a player's line, and its words.

use std::sync::Arc;

use itertools::Itertools;
use strum::VariantNames;

use crate::protocol::Refusal;
use crate::protocol::json::RefusalDetails;

/// Why a class refused a line. Each message is one line that never repeats what was typed, and has
/// at most 79 columns unless it gives a long address. A variant's name, in snake case, is its stable
/// code in JSON.
#[derive(
    Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ClassRefusal {
    /// The plain game refuses the line, with a code of its own.
    #[error(transparent)]
    Session(#[from] Refusal),
    #[error("{0}")]
    BadArguments(ClassUsage),
    #[error("{0}")]
    BadName(NameFault),
    #[error("That name is taken. If it is yours, type rejoin and your code.")]
    NameTaken,
    #[error("That looks too much like a name that is taken. Please choose another.")]
    NameLooksTaken,
    #[error("This class has all the {limit} names it can hold. Play as a guest.")]
    ClassFull { limit: usize },
    #[error("You have a name already. To use another, quit and connect again.")]
    AlreadyJoined,
    #[error("That code is not right. Check it and try again.")]
    WrongCode,
    #[error("Too many wrong codes are coming from your network. Please try yours again.")]
    TooManyGuesses,
    #[error("You need a name for that. Type join and your name, like this: join Sam")]
    NameNeeded,
    #[error("Nobody else here has that name. Type who to see who is here.")]
    NoSuchPlayer,
    #[error("That player is in a match. Try again when it is over.")]
    PlayerBusy,
    #[error("That is too many invitations. Wait a few seconds, or type just match.")]
    TooManyInvitations,
    #[error("You are waiting for a match. Type cancel to stop waiting.")]
    Waiting,
    #[error("You are not waiting for a match.")]
    NotWaiting,
    #[error("It is not your turn yet.")]
    NotYourTurn,
    #[error("That came too late: the game had just ended.")]
    LateMove,
    #[error("The teacher has paused the class. Your game will be just as you left it.")]
    Paused,
    #[error("No new names are being taken just now. If you have a code, rejoin with it.")]
    DoorClosed,
    #[error("The teacher has taken you out of the class. Ask to be let back in.")]
    Removed,
    #[error("You have no such invitation.")]
    NotInvited,
    #[error("You are playing somewhere else. To play here, type rejoin and your code.")]
    Elsewhere,
    #[error("No class has that code. Check it and try again.")]
    NoSuchClass,
    #[error("This class is only for those on its list. Rejoin with the code on your card.")]
    NotOnList,
    #[error("Names and classes are kept at {address}")]
    NamesElsewhere { address: Arc<str> },
    #[error("There is no such task. Type tasks to see yours.")]
    NoSuchTask,
    #[error("You have finished that task, or it is closed. Type tasks to see yours.")]
    TaskOver,
    #[error("No help until you have finished your quiz. Type tasks to find it.")]
    QuizUnfinished,
    #[error("No new name can be saved just now. Tell your teacher, and play as a guest.")]
    NoRoom,
}

impl ClassRefusal {
    pub(crate) fn code(&self) -> &'static str {
        match self {
            Self::Session(refusal) => refusal.into(),
            own => own.into(),
        }
    }

    pub(super) fn details(&self) -> RefusalDetails<'_> {
        let mut details = RefusalDetails::default();
        match self {
            Self::BadName(fault) => {
                details.fault = Some(fault.into());
                if let NameFault::Length { most } | NameFault::TooManyBytes { most } = fault {
                    details.limit = Some(*most);
                }
            }
            Self::ClassFull { limit } => details.limit = Some(*limit),
            Self::NamesElsewhere { address } => details.address = Some(address),
            _ => {}
        }
        details
    }

    /// The code of every refusal, the plain game's included.
    pub(crate) fn codes() -> impl Iterator<Item = &'static str> {
        let own = Self::VARIANTS.iter().filter(|&&name| name != "session");
        Refusal::VARIANTS.iter().chain(own).copied().unique()
    }
}

/// How to write a class's command that was followed by the wrong words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ClassUsage {
    #[error("Type join and your name, like this: join Sam")]
    Join,
    #[error("Type rejoin and the code that you were given when you joined.")]
    Rejoin,
    #[error("Type class and the six characters that are on the board.")]
    Class,
    #[error("A device is named by 16 random hexadecimal digits.")]
    Device,
    #[error("Type just task, or task and its number. Type tasks to see the numbers.")]
    Task,
}

/// The rule that a name breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum NameFault {
    #[error("A name has 1 to {most} characters.")]
    Length { most: usize },
    #[error("That name takes more than {most} bytes. Please shorten it.")]
    TooManyBytes { most: usize },
    #[error("A name cannot have invisible or control characters in it.")]
    Invisible,
    #[error("That name has accents with no letter to sit on.")]
    LooseMarks,
    #[error("That name is kept for the game itself. Please choose another.")]
    Reserved,
}
