//! Challenges won in a row.

use itertools::Itertools;

use super::Variant;

/// How many challenges in a row one player has won at one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Streak {
    pub(crate) wins: u32,
    /// Mastery is kept when the streak that earned it ends.
    pub(crate) mastered: bool,
}

impl Streak {
    /// This many wins in a row master a game.
    pub(crate) const TO_MASTER: u32 = 3;
}

/// One player's streaks, by the [key](Variant::key) of the game, so that new rules start a new one.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Streaks(Vec<(String, Streak)>);

impl Streaks {
    pub(crate) fn of(&self, game: &Variant) -> Streak {
        self.with_key(&game.key)
    }

    /// Each game's key and its streak.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, Streak)> {
        self.0.iter().map(|(key, streak)| (key.as_str(), *streak))
    }

    /// The names of the games that the player has mastered, under whichever rules.
    pub(crate) fn mastered(&self) -> impl Iterator<Item = &str> {
        let mastered = self.iter().filter(|(_, streak)| streak.mastered);
        mastered.map(|(key, _)| Variant::name_in_key(key)).unique()
    }

    /// Goes on with the streaks of a later period, in which they had started again. What was mastered stays so.
    pub(crate) fn append(&mut self, later: &Self) {
        self.0.iter_mut().for_each(|(_, streak)| streak.wins = 0);
        for (game, streak) in &later.0 {
            let mastered = streak.mastered || self.with_key(game).mastered;
            self.set(
                game,
                Streak {
                    mastered,
                    ..*streak
                },
            );
        }
    }

    /// Counts a challenge. Anything but a win ends the streak.
    pub(crate) fn count(&mut self, game: &Variant, won: bool) -> Streak {
        // A player can make up rules without end, so only their latest have a streak.
        if game.is_private {
            self.0
                .retain(|(key, _)| *key == game.key || Variant::name_in_key(key) != game.name);
        }
        let before = self.of(game);
        let wins = if won {
            before.wins.saturating_add(1)
        } else {
            0
        };
        let mastered = before.mastered || wins >= Streak::TO_MASTER;
        let streak = Streak { wins, mastered };
        self.set(&game.key, streak);
        streak
    }

    fn with_key(&self, key: &str) -> Streak {
        self.iter()
            .find(|&(known, _)| known == key)
            .map_or_else(Streak::default, |(_, streak)| streak)
    }

    fn set(&mut self, game: &str, streak: Streak) {
        match self.0.iter_mut().find(|(name, _)| name == game) {
            Some((_, known)) => *known = streak,
            None => self.0.push((game.to_owned(), streak)),
        }
    }
}
