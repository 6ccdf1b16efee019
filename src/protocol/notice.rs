//! Prose: what the server says that is not a move, a result or a refusal.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Farewell, json, phrases};
use crate::game::{Level, Piles, Side, Streak, Variant};

const BANNER: &str = "\
Welcome to laststick! Take 1 to 3 sticks a turn.
Whoever takes the last stick loses. Type help for more.";

const HELP: &str = "\
Type a number to start with that many sticks, then 1, 2 or 3 to remove some.
Whoever takes the last stick loses.
Basics   score               your wins and losses, and everybody's
         resign, quit        give up this game; leave
Games    candies             play 21 Candies
         games               list all the games
         play nim 3 4 5      start one; there, b 2 takes 2 from pile B
         level easy          choose the opponent: easy, classic or perfect
         first computer      choose who starts: me or computer
Learn    hint                can this be won, and how?
         review              see where your last game was won or lost
         challenge           beat the perfect opponent three times in a row
People   join NAME           take a name; rejoin CODE gets it back later
         who, top            see who is here; the leaderboard
         match, match NAME   play whoever asks next; invite somebody
         cancel              stop waiting for a match
Bots     json                switch to JSON lines";

/// A variant's name, in snake case, is its `topic` in JSON.
#[derive(Clone, Debug, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Notice {
    Banner,
    Help,
    StillHere,
    Games(Vec<Arc<Variant>>),
    Level(Level),
    First(Side),
    /// The piles of a challenge, counted.
    Dealt(Piles),
    /// After a challenge.
    Streak {
        game: String,
        streak: Streak,
        newly_mastered: bool,
    },
    Leaving(Farewell),
}

impl Notice {
    /// Lines joined by `\n`, not yet wrapped.
    pub(super) fn message(&self) -> String {
        match self {
            Self::Banner => BANNER.into(),
            Self::Help => HELP.into(),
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
            Self::Leaving(farewell) => farewell.explanation().unwrap_or_default().into(),
        }
    }

    /// The same facts as fields, for programs.
    pub(super) fn fields(&self) -> Value {
        match self {
            Self::Games(games) => {
                let games = games
                    .iter()
                    .map(|variant| json::game(variant, variant.piles));
                json!({"games": games.collect_vec()})
            }
            Self::Level(level) => json!({"level": <&str>::from(level)}),
            Self::First(side) => {
                json!({"first": if *side == Side::Player { "me" } else { "computer" }})
            }
            Self::Streak { game, streak, .. } => {
                json!({"game": game, "streak": streak.wins, "mastered": streak.mastered})
            }
            _ => json!({}),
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
