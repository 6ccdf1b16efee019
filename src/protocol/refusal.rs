//! Every reason for which a line is refused.

use super::LONGEST_LINE;

/// Each is one line of at most 79 columns that never repeats what was typed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("That line is too long: the limit is {LONGEST_LINE} bytes.")]
    LineTooLong,
    #[error("That line has characters that I cannot read. Please type it again.")]
    NotText,
    #[error("Please type a whole number, or help to see the commands.")]
    UnknownCommand,
    #[error("That is too many: a pile holds at most {limit} sticks.")]
    PileTooLarge { limit: u32 },
    #[error("You can only remove {allowed}.")]
    IllegalMove { allowed: String },
    #[error("You are not in a game just now.")]
    NoGame,
    #[error("Finish this game first, or type resign.")]
    GameInProgress,
}
