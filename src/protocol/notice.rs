//! What the server says that is not a move, a result or a refusal.
//!
//! To add a notice, give it a variant in [`Notice`]. The compiler then asks for its words.

use itertools::Itertools;
use serde::Serialize;

use super::description::GameDescription;
use super::help::help;
use super::{HelpTopic, Status, phrases};
use crate::game::{Level, Piles, Side, Streak, Variant};

const BANNER: &str = "\
Welcome to laststick! Take 1 to 3 sticks a turn.
Whoever takes the last stick loses. Type help for more.";

/// Something to tell a player in prose. In JSON it is a `text` event, whose `topic` is the variant's
/// name in snake case and whose further fields are the variant's.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(
    test,
    derive(ts_rs::TS, strum::VariantNames),
    strum(serialize_all = "snake_case")
)]
#[serde(tag = "topic", rename_all = "snake_case")]
pub(crate) enum Notice {
    /// The greeting for a terminal that has just connected.
    Banner,
    /// The answer to `help`.
    Help {
        #[serde(skip)]
        subject: Option<HelpTopic>,
        /// The lines that describe an extension's commands.
        #[serde(skip)]
        extension: &'static str,
    },
    /// The answer to telnet's "are you there".
    StillHere,
    /// The answer to `games`.
    Games { games: Vec<ListedGame> },
    /// The player has chosen this opponent for their next games.
    Level { level: Level },
    /// The player has chosen who starts their next games.
    First { first: Starter },
    /// The piles that have been dealt, in numbers, so that nobody has to count sticks.
    Dealt {
        #[serde(skip)]
        piles: Piles,
    },
    /// The player has lost a game before their first turn, so it is in no tally.
    NotCounted,
    /// A challenge has ended, and this is the player's streak now.
    Streak {
        game: String,
        streak: u32,
        mastered: bool,
        newly_mastered: bool,
    },
    /// The answer to `rules`.
    Rules {
        #[serde(flatten)]
        game: GameDescription,
        /// Whether the player has just made the game up.
        #[serde(skip)]
        is_new: bool,
    },
    /// A quiz is beginning, or a returning player is taking theirs up again.
    QuizStarted {
        #[serde(flatten)]
        game: GameDescription,
    },
    /// The answer to `status`.
    Status(Box<Status>),
    /// The server is about to close the connection.
    Leaving {
        #[serde(skip)]
        explanation: &'static str,
    },
}

/// One entry in the answer to `games`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ListedGame {
    #[serde(flatten)]
    description: GameDescription,
    /// This level plays when `classic` is chosen. On several piles, `perfect` always does.
    classic_level: Level,
}

/// Who starts, in the words of the `first` command.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Starter {
    Me,
    Computer,
}

impl Notice {
    /// The rules of `variant`, for a game that is played on `piles`.
    pub(crate) fn rules(variant: &Variant, piles: Piles) -> Self {
        Self::Rules {
            game: GameDescription::new(variant, piles),
            is_new: false,
        }
    }

    /// The rules of a game that the player has just made up.
    pub(crate) fn new_rules(variant: &Variant) -> Self {
        Self::Rules {
            game: GameDescription::new(variant, variant.piles),
            is_new: true,
        }
    }

    pub(crate) fn quiz_started(variant: &Variant) -> Self {
        Self::QuizStarted {
            game: GameDescription::new(variant, variant.piles),
        }
    }

    /// The notice in English. Its lines are joined by `\n`, and are not yet wrapped.
    pub(super) fn message(&self) -> String {
        match self {
            Self::Banner => BANNER.into(),
            Self::Help { subject, extension } => help(*subject, extension),
            Self::StillHere => "Yes, laststick is here.".into(),
            Self::Games { games } => list_games(games),
            Self::Level { level: Level::Easy } => {
                "From your next game, I will play without thinking.".into()
            }
            Self::Level {
                level: Level::Classic,
            } => "From your next game, I will play sticks by my formula, and the rest perfectly."
                .into(),
            Self::Level {
                level: Level::Perfect,
            } => "From your next game, I will never miss a win.".into(),
            Self::First { first: Starter::Me } => "From your next game, you go first.".into(),
            Self::First {
                first: Starter::Computer,
            } => "From your next game, the computer goes first.".into(),
            Self::Dealt { piles } => match piles.sizes() {
                [size] => format!("The pile has {size}."),
                sizes => format!("The piles are {}.", phrases::sizes(sizes)),
            },
            Self::NotCounted => {
                "That game was lost before you could move, so it does not count.".into()
            }
            Self::Streak {
                game,
                streak,
                mastered,
                newly_mastered,
            } => match streak {
                0 => "Your streak is back to 0. Type challenge to try again.".into(),
                wins if *newly_mastered => {
                    format!("That is {wins} in a row. You have mastered {game}!")
                }
                wins if *mastered => {
                    format!("Your streak is {wins}, and you have mastered {game}.")
                }
                wins => format!(
                    "Your streak is {wins}. Win {} in a row to master {game}.",
                    Streak::TO_MASTER
                ),
            },
            Self::Rules {
                game,
                is_new: false,
            } => game.rules.clone(),
            Self::Rules { game, .. } => format!(
                "{}\nYour game is called own. Type play own, or claim own and the piles that lose.",
                game.rules
            ),
            Self::QuizStarted { game } => format!(
                "A quiz! {}\nFind a winning move each time, if there is one. The marks come at the end.",
                game.rules
            ),
            Self::Status(status) => status.message(),
            Self::Leaving { explanation } => (*explanation).into(),
        }
    }
}

impl From<Side> for Starter {
    fn from(side: Side) -> Self {
        match side {
            Side::Player => Self::Me,
            Side::Rival => Self::Computer,
        }
    }
}

impl ListedGame {
    pub(crate) fn new(variant: &Variant) -> Self {
        Self {
            description: GameDescription::new(variant, variant.piles),
            classic_level: Level::Classic.for_family(variant.family),
        }
    }
}

fn list_games(games: &[ListedGame]) -> String {
    let games = games.iter().map(|listed| &listed.description);
    let width = games.clone().map(|it| it.game.len()).max().unwrap_or(0);
    let mut lines = games.map(|it| format!("{:width$}  {}", it.game, it.rules));
    lines.join("\n")
        + "\nType play and a name, like play nim. Add piles if you like: play nim 5 9 12"
}
