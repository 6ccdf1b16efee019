//! Every reason for which a line is refused.

use super::LONGEST_LINE;
use super::phrases::{counts_briefly, either};
use crate::game::{Game, IllegalMove, MOST_PILES, Move, letter};

/// Each is one line of at most 79 columns that never repeats what was typed. A variant's name,
/// in snake case, is its stable code in JSON.
#[derive(
    Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Refusal {
    #[error("That line is too long: the limit is {LONGEST_LINE} bytes.")]
    LineTooLong,
    #[error("That line has characters that I cannot read. Please type it again.")]
    NotText,
    #[error("{}", unknown_command(*.nearest))]
    UnknownCommand { nearest: Option<&'static str> },
    #[error("{0}")]
    BadArguments(&'static str),
    #[error("There is no such game. {}", unknown_game(.nearest.as_deref()))]
    UnknownGame { nearest: Option<String> },
    #[error("A game has at most {MOST_PILES} piles.")]
    TooManyPiles,
    #[error("A pile needs at least 1 stick.")]
    PileTooSmall,
    #[error("That is too many: a pile holds at most {limit} sticks.")]
    PileTooLarge { limit: u32 },
    #[error("Say which pile too: a letter and a number, like {example} 1.")]
    PileNeeded { example: char },
    #[error("There is no such pile. Choose {left}.")]
    NoSuchPile { left: String },
    #[error("That pile is empty. Choose {left}.")]
    EmptyPile { left: String },
    #[error("You can only remove {allowed}.")]
    IllegalMove { allowed: String, most: u32 },
    #[error("Please answer yes or no.")]
    AnswerNeeded,
    #[error("I did not ask a yes or no question. Type help to see the commands.")]
    NoQuestion,
    #[error("You are not in a game just now.")]
    NoGame,
    #[error("Finish this game first, or type resign.")]
    GameInProgress,
    #[error("Hints and reviews are turned off just now.")]
    HintsOff,
    #[error("No hints in this game: it is all yours! You can review it afterwards.")]
    NoHintHere,
    #[error("There is no game to review yet. Finish one first.")]
    NothingToReview,
    #[error("{0}")]
    BadName(&'static str),
    #[error("That name is taken. If it is yours, type rejoin and your code.")]
    NameTaken,
    #[error("That looks too much like a name that is taken. Please choose another.")]
    NameLooksTaken,
    #[error("This server has all the {limit} names it can hold. Play as a guest.")]
    ClassFull { limit: usize },
    #[error("You have a name already. To use another, quit and connect again.")]
    AlreadyJoined,
    #[error("That code is not right. Check it and try again.")]
    WrongCode,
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
}

impl Refusal {
    /// Says what `game` allows in place of `chosen`.
    pub(crate) fn illegal(fault: IllegalMove, chosen: Move, game: &Game) -> Self {
        let left = || either(piles_left(game));
        match fault {
            IllegalMove::NoSuchPile => Self::NoSuchPile { left: left() },
            IllegalMove::EmptyPile => Self::EmptyPile { left: left() },
            IllegalMove::WrongCount => {
                let (take, piles) = (game.variant().rules().take(), game.piles());
                let size = piles.sizes().get(chosen.pile()).copied().unwrap_or(0);
                let most = take.runs(size).last().map_or(0, |run| *run.end());
                let mut allowed = counts_briefly(take, size);
                allowed += if most == 1 { " stick" } else { " sticks" };
                if !piles.is_single() {
                    allowed += &format!(" from {}", letter(chosen.pile()));
                }
                Self::IllegalMove { allowed, most }
            }
        }
    }

    pub(crate) fn pile_needed(game: &Game) -> Self {
        Self::PileNeeded {
            example: piles_left(game).first().copied().unwrap_or('A'),
        }
    }
}

fn piles_left(game: &Game) -> Vec<char> {
    let piles = game.piles();
    let left = piles
        .sizes()
        .iter()
        .enumerate()
        .filter(|&(_, &size)| size > 0);
    left.map(|(index, _)| letter(index)).collect()
}

fn unknown_command(nearest: Option<&str>) -> String {
    match nearest {
        Some(command) => format!("I do not know that command. Did you mean {command}?"),
        None => "Please type a whole number, or help to see the commands.".to_owned(),
    }
}

fn unknown_game(nearest: Option<&str>) -> String {
    match nearest {
        Some(game) => format!("Did you mean {game}?"),
        None => "Type games to see them.".to_owned(),
    }
}
