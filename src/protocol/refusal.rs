//! Every reason for which a line is refused, and the only place where each is put into words.

use super::LONGEST_LINE;

use super::phrases::{counts_briefly, either};
use crate::game::{IllegalMove, MOST_PILES, Move, OwnRules, Position, Take, letter};

/// Why a line was refused. Each message is one line of at most 79 columns that never repeats what
/// was typed. A variant's name, in snake case, is its stable code in JSON.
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
    #[error("There is no game to play again yet.")]
    NothingToRepeat,
    #[error("There is nothing to try. Make a claim first: help claim shows how.")]
    NothingToTry,
    #[cfg_attr(feature = "classroom", expect(dead_code))]
    #[error("That command was left out when this server was built.")]
    LeftOut,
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
    Command(&'static str),
    WholeNumber,
    /// This number, alone and in digits.
    Digits(u16),
    Leave,
    /// The extension's way to play a person, as a sentence.
    PlayPerson(&'static str),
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
    #[error("That command takes nothing after it.")]
    Alone,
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
        Some(Suggestion::Command(word)) => {
            format!("I do not know that command. Did you mean {word}?")
        }
        Some(Suggestion::WholeNumber) => {
            "Please type a whole number in digits alone, with no comma, point or space.".to_owned()
        }
        Some(Suggestion::Digits(number)) => {
            format!("Please type just the number, like this: {number}")
        }
        Some(Suggestion::Leave) => {
            "To leave, type quit. To give up one game, type resign.".to_owned()
        }
        Some(Suggestion::PlayPerson(sentence)) => sentence.to_owned(),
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
