//! What the server says that is not a move, a result or a refusal, and needs no class.
//!
//! To add a notice, give it a variant in [`Notice`] and one of the same name in [`Topic`]. The
//! compiler then asks for its words and its fields, further down this file.

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::description::GameDescription;
use super::help::help;
use super::{Farewell, HelpTopic, Status, phrases};
use crate::game::{Game, Level, Piles, Side, Streak, Variant};

const BANNER: &str = "\
Welcome to laststick! Take 1 to 3 sticks a turn.
Whoever takes the last stick loses. Type help for more.";

/// Something to tell a player, whether or not they have a name.
#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Notice {
    /// This greets a terminal as it connects.
    Banner,
    /// This answers `help`.
    Help(Option<HelpTopic>),
    /// This answers telnet's "are you there".
    StillHere,
    /// This answers `games`.
    Games(Vec<Arc<Variant>>),
    /// The player has chosen this opponent for their next games.
    Level(Level),
    /// The player has chosen this side to start their next games.
    First(Side),
    /// These piles have been dealt. They are given in numbers, so that nobody has to count sticks.
    Dealt(Piles),
    /// A challenge has ended, and this is the player's streak now.
    Streak {
        game: String,
        streak: Streak,
        newly_mastered: bool,
    },
    /// This answers `rules`, for a game on these piles. The player may have just made it up.
    Rules {
        variant: Arc<Variant>,
        piles: Piles,
        is_new: bool,
    },
    /// A quiz in this game is beginning, or a returning player is taking theirs up again.
    QuizStarted(Arc<Variant>),
    /// This answers `status`.
    Status(Box<Status>),
    /// The server is about to close the connection, for this reason.
    Leaving(Farewell),
}

/// The fields of a `text` event that needs no class, for each `topic`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "topic", rename_all = "snake_case")]
pub(super) enum Topic<'a> {
    Banner {
        message: String,
    },
    Help {
        message: String,
    },
    StillHere {
        message: String,
    },
    Games {
        message: String,
        games: Vec<ListedGame<'a>>,
    },
    Level {
        message: String,
        level: Level,
    },
    First {
        message: String,
        first: Starter,
    },
    Dealt {
        message: String,
    },
    Streak {
        message: String,
        game: &'a str,
        streak: u32,
        mastered: bool,
        newly_mastered: bool,
    },
    Rules {
        message: String,
        #[serde(flatten)]
        game: GameDescription<'a>,
    },
    QuizStarted {
        message: String,
        #[serde(flatten)]
        game: GameDescription<'a>,
    },
    Status {
        message: String,
        #[serde(flatten)]
        status: &'a Status,
    },
    Leaving {
        message: String,
    },
}

/// One entry in the answer to `games`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ListedGame<'a> {
    #[serde(flatten)]
    description: GameDescription<'a>,
    /// This level plays when `classic` is chosen. On several piles, `perfect` always does.
    classic_level: Level,
}

/// Who starts, in the words of the `first` command.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Starter {
    Me,
    Computer,
}

impl Notice {
    pub(crate) fn rules_of(variant: Arc<Variant>, is_new: bool) -> Self {
        Self::Rules {
            piles: variant.piles,
            variant,
            is_new,
        }
    }

    pub(crate) fn rules_in(game: &Game) -> Self {
        Self::Rules {
            variant: Arc::clone(game.variant()),
            piles: game.piles(),
            is_new: false,
        }
    }

    /// The notice in English. Its lines are joined by `\n`, and are not yet wrapped.
    pub(super) fn message(&self) -> String {
        match self {
            Self::Banner => BANNER.into(),
            Self::Help(topic) => help(*topic).into(),
            Self::StillHere => "Yes, laststick is here.".into(),
            Self::Games(games) => list_games(games),
            Self::Level(Level::Easy) => "From your next game, I will play without thinking.".into(),
            Self::Level(Level::Classic) => {
                "From your next game, I will play sticks by my formula, and the rest perfectly."
                    .into()
            }
            Self::Level(Level::Perfect) => "From your next game, I will never miss a win.".into(),
            Self::First(Side::Player) => "From your next game, you go first.".into(),
            Self::First(Side::Rival) => "From your next game, the computer goes first.".into(),
            Self::Dealt(piles) => match piles.sizes() {
                [size] => format!("The pile has {size}."),
                sizes => format!("The piles are {}.", phrases::sizes(sizes)),
            },
            Self::Streak {
                game,
                streak,
                newly_mastered,
            } => match streak.wins {
                0 => "Your streak is back to 0. Type challenge to try again.".into(),
                wins if *newly_mastered => {
                    format!("That is {wins} in a row. You have mastered {game}!")
                }
                wins if streak.mastered => {
                    format!("Your streak is {wins}, and you have mastered {game}.")
                }
                wins => format!(
                    "Your streak is {wins}. Win {} in a row to master {game}.",
                    Streak::TO_MASTER
                ),
            },
            Self::Rules {
                variant,
                piles,
                is_new: false,
            } => phrases::rules(variant, *piles),
            Self::Rules { variant, piles, .. } => format!(
                "{}\nYour game is called own. Type play own, or claim own and the piles that lose.",
                phrases::rules(variant, *piles)
            ),
            Self::QuizStarted(variant) => format!(
                "A quiz! {}\nFind a winning move each time, if there is one. The marks come at the end.",
                phrases::rules(variant, variant.piles)
            ),
            Self::Status(status) => status.message(),
            Self::Leaving(farewell) => farewell.explanation().unwrap_or_default().into(),
        }
    }

    /// The notice for a program: its message, and the same facts as fields.
    pub(super) fn topic(&self) -> Topic<'_> {
        let message = self.message();
        match self {
            Self::Banner => Topic::Banner { message },
            Self::Help(_) => Topic::Help { message },
            Self::StillHere => Topic::StillHere { message },
            Self::Games(games) => Topic::Games {
                message,
                games: games.iter().map(|game| ListedGame::new(game)).collect(),
            },
            &Self::Level(level) => Topic::Level { message, level },
            Self::First(side) => Topic::First {
                message,
                first: match side {
                    Side::Player => Starter::Me,
                    Side::Rival => Starter::Computer,
                },
            },
            Self::Dealt(_) => Topic::Dealt { message },
            Self::Streak {
                game,
                streak,
                newly_mastered,
            } => Topic::Streak {
                message,
                game,
                streak: streak.wins,
                mastered: streak.mastered,
                newly_mastered: *newly_mastered,
            },
            Self::Rules { variant, piles, .. } => Topic::Rules {
                message,
                game: GameDescription::new(variant, *piles),
            },
            Self::QuizStarted(variant) => Topic::QuizStarted {
                message,
                game: GameDescription::new(variant, variant.piles),
            },
            Self::Status(status) => Topic::Status { message, status },
            Self::Leaving(_) => Topic::Leaving { message },
        }
    }
}

impl<'a> ListedGame<'a> {
    fn new(variant: &'a Variant) -> Self {
        Self {
            description: GameDescription::new(variant, variant.piles),
            classic_level: Level::Classic.for_family(variant.family),
        }
    }
}

fn list_games(games: &[Arc<Variant>]) -> String {
    let width = games
        .iter()
        .map(|variant| variant.name.len())
        .max()
        .unwrap_or(0);
    let mut lines = games.iter().map(|variant| {
        let rules = phrases::rules(variant, variant.piles);
        format!("{:width$}  {rules}", variant.name)
    });
    lines.join("\n")
        + "\nType play and a name, like play nim. Add piles if you like: play nim 5 9 12"
}
