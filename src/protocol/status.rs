//! The answer to `status`: what a player cannot tell from the game in front of them.

use serde::Serialize;

use crate::game::{Ending, Level, Record, Side, Streak, Variant};

/// What the settings allow this player just now, and what they have to their name.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Status {
    /// This is the game of challenges and matches.
    pub(crate) game: String,
    /// Whether a practice game that began now would have hints.
    pub(crate) hints: bool,
    /// Whether the game in hand has hints.
    pub(crate) can_hint: bool,
    /// Whether `review` would be answered between games.
    pub(crate) can_review: bool,
    /// This is how the player has defined `own`, as they would type it after `rules`.
    pub(crate) own_rules: Option<String>,
    pub(crate) level: Level,
    pub(crate) streaks: Vec<GameStreak>,
    /// This is null if no game has ended since the server started.
    pub(crate) last: Option<LastGame>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameStreak {
    game: String,
    streak: u32,
    mastered: bool,
}

/// How the player's last game ended, for one who may have missed it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LastGame {
    game: String,
    #[cfg_attr(test, ts(type = r#""won" | "lost" | "abandoned""#))]
    result: &'static str,
    reason: Ending,
    /// These are the piles as it ended.
    piles: Vec<u32>,
}

impl GameStreak {
    pub(crate) fn new(key: &str, streak: Streak) -> Self {
        Self {
            game: Variant::name_in_key(key).to_owned(),
            streak: streak.wins,
            mastered: streak.mastered,
        }
    }
}

impl LastGame {
    pub(crate) fn new(record: &Record, side: Side) -> Self {
        Self {
            game: record.game.variant().name.clone(),
            result: record.result(side),
            reason: record.ending,
            piles: record.game.piles().sizes().to_vec(),
        }
    }
}

impl Status {
    pub(super) fn message(&self) -> String {
        let hints = if self.hints { "on" } else { "off" };
        let mut lines = vec![format!(
            "Challenges and matches are in {}. Hints are {hints}.",
            self.game
        )];
        lines.extend(self.streaks.iter().map(|it| {
            let mastery = if it.mastered {
                ", and you have mastered it"
            } else {
                ""
            };
            format!("Your streak in {} is {}{mastery}.", it.game, it.streak)
        }));
        lines.extend(
            self.last
                .as_ref()
                .map(|last| format!("Your last game was {}.", last.result)),
        );
        lines.join("\n")
    }
}
