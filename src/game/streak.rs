//! Challenges won in a row.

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

/// One player's streaks, by the name of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Streaks(Vec<(String, Streak)>);

impl Streaks {
    pub(crate) fn of(&self, game: &str) -> Streak {
        let found = self.0.iter().find(|(name, _)| name == game);
        found.map_or_else(Streak::default, |&(_, streak)| streak)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, Streak)> {
        self.0.iter().map(|(game, streak)| (game.as_str(), *streak))
    }

    /// The names of the games that the player has mastered.
    pub(crate) fn mastered(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(|(_, streak)| streak.mastered)
            .map(|(name, _)| name.as_str())
    }

    /// Goes on with the streaks of a later period, in which they had started again. What was mastered stays so.
    pub(crate) fn append(&mut self, later: &Self) {
        self.0.iter_mut().for_each(|(_, streak)| streak.wins = 0);
        for (game, streak) in &later.0 {
            let mastered = streak.mastered || self.of(game).mastered;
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
    pub(crate) fn count(&mut self, game: &str, won: bool) -> Streak {
        let before = self.of(game);
        let wins = if won {
            before.wins.saturating_add(1)
        } else {
            0
        };
        let mastered = before.mastered || wins >= Streak::TO_MASTER;
        let streak = Streak { wins, mastered };
        self.set(game, streak);
        streak
    }

    fn set(&mut self, game: &str, streak: Streak) {
        match self.0.iter_mut().find(|(name, _)| name == game) {
            Some((_, known)) => *known = streak,
            None => self.0.push((game.to_owned(), streak)),
        }
    }
}
