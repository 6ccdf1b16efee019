//! Every reason for which a line is refused, and the only place where each is put into words.

use std::sync::Arc;

use super::LONGEST_LINE;
use super::keyword::Keyword;
use super::phrases::{counts_briefly, either};
use crate::game::{IllegalMove, MOST_PILES, Move, OwnRules, Position, Take, letter};

/// Each is one line that never repeats what was typed, and has at most 79 columns unless it gives
/// a long address. A variant's name, in snake case, is its stable code in JSON.
#[derive(
    Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Refusal {
    #[error("That line is too long: the limit is {LONGEST_LINE} bytes.")]
    LineTooLong,
    #[error("{0}")]
    NotText(TextFault),
    #[error("{}", unknown_command(*.nearest))]
    UnknownCommand { nearest: Option<Suggestion> },
    #[error("{0}")]
    BadArguments(Usage),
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
    #[error("There is no such pile. Choose {}.", either(.left))]
    NoSuchPile { left: Vec<char> },
    #[error("That pile is empty. Choose {}.", either(.left))]
    EmptyPile { left: Vec<char> },
    #[error("You can only remove {}.", allowed(.take, *.most, *.pile))]
    IllegalMove {
        take: Take,
        /// The largest count that the pile allows.
        most: u32,
        /// The pile's letter, if the game has several.
        pile: Option<char>,
    },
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
    #[error("There is no game to play again yet.")]
    NothingToRepeat,
    #[error("There is nothing to try. Make a claim first: help claim shows how.")]
    NothingToTry,
    #[error("Names and classes are kept at {address}")]
    NamesElsewhere { address: Arc<str> },
}

/// Why a line is not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TextFault {
    #[error("That line has characters that I cannot read. Please type it again.")]
    Unreadable,
    #[error("I cannot read that line. Your terminal or client must be set to use UTF-8.")]
    NotUtf8,
}

/// What a line that is not a command may have been meant as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Suggestion {
    Command(Keyword),
    WholeNumber,
}

/// How to write a command that was followed by the wrong words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Usage {
    #[error("Name a game, and piles if you like: play nim 3 4 5")]
    Play,
    #[error("Write each pile in digits alone, like 1000, with a space between piles.")]
    WholePiles,
    #[error("Choose level easy, level classic or level perfect.")]
    Level,
    #[error("Choose first me or first computer.")]
    First,
    #[error("Name only the game: in a challenge, I deal the piles.")]
    Challenge,
    #[error("Type join and your name, like this: join Sam")]
    Join,
    #[error("Type rejoin and the code that you were given when you joined.")]
    Rejoin,
    #[error("Type take and a number, like take 2, or with several piles, take 2 from b")]
    Take,
    #[error("List the piles that lose, like claim 2 4 6, or give a formula: claim 3n+2")]
    Claim,
    #[error("Name only the game: in a quiz, I deal the piles.")]
    Quiz,
    #[error("Say what may be taken, then wins or loses for the last stick: 1-5 wins")]
    Rules,
    #[error("What may be taken must include 1, and go from there to at most 20.")]
    Counts,
    #[error("This server has a game called own already, so you cannot make one up.")]
    OwnIsTaken,
    #[error("Type class and the six characters that are on the board.")]
    Class,
    #[error("A device is named by 16 random hexadecimal digits.")]
    Device,
    #[error("That command takes nothing after it.")]
    Alone,
}

/// The rule that a name breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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

impl Refusal {
    /// Says what `position` allows in place of `chosen`.
    pub(crate) fn illegal(fault: IllegalMove, chosen: Move, position: Position<'_>) -> Self {
        match fault {
            IllegalMove::NoSuchPile => Self::NoSuchPile {
                left: piles_left(position),
            },
            IllegalMove::EmptyPile => Self::EmptyPile {
                left: piles_left(position),
            },
            IllegalMove::WrongCount => {
                let take = position.rules().take();
                let piles = position.to_piles();
                let size = piles.sizes().get(chosen.pile()).copied().unwrap_or(0);
                Self::IllegalMove {
                    take: take.clone(),
                    most: take.runs(size).last().map_or(0, |run| *run.end()),
                    pile: (!piles.is_single()).then(|| letter(chosen.pile())),
                }
            }
        }
    }

    pub(crate) fn pile_needed(position: Position<'_>) -> Self {
        Self::PileNeeded {
            example: piles_left(position).first().copied().unwrap_or('A'),
        }
    }
}

fn piles_left(position: Position<'_>) -> Vec<char> {
    let piles = position.to_piles();
    let left = piles
        .sizes()
        .iter()
        .enumerate()
        .filter(|&(_, &size)| size > 0);
    left.map(|(index, _)| letter(index)).collect()
}

/// "1 stick", "1 to 3 sticks from B".
fn allowed(take: &Take, most: u32, pile: Option<char>) -> String {
    let counts = counts_briefly(take, most);
    let sticks = if most == 1 { "stick" } else { "sticks" };
    match pile {
        Some(pile) => format!("{counts} {sticks} from {pile}"),
        None => format!("{counts} {sticks}"),
    }
}

fn unknown_command(nearest: Option<Suggestion>) -> String {
    match nearest {
        Some(Suggestion::Command(keyword)) => {
            format!(
                "I do not know that command. Did you mean {}?",
                keyword.as_str()
            )
        }
        Some(Suggestion::WholeNumber) => {
            "Please type a whole number in digits alone, with no comma, point or space.".to_owned()
        }
        None => "Please type a whole number, or help to see the commands.".to_owned(),
    }
}

fn unknown_game(nearest: Option<&str>) -> String {
    match nearest {
        Some(OwnRules::PLAYERS) => "Make it up first, like this: rules 1-5 wins".to_owned(),
        Some(game) => format!("Did you mean {game}?"),
        None => "Type games to see them.".to_owned(),
    }
}
