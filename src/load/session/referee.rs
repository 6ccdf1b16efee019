//! Chooses a guest's lines in Sticks, and works out what the computer must do.

use fastrand::Rng;

/// One move in this many is illegal on purpose.
const ILLEGAL_ONE_IN: u32 = 50;

/// One line, and what must come of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    Start {
        sticks: u32,
    },
    Illegal {
        count: u32,
        left: u32,
    },
    /// The player takes `count` and the computer `removed`, which is 0 if the player took the last.
    Round {
        count: u32,
        removed: u32,
        left: u32,
    },
}

impl Turn {
    pub(super) fn typed(self) -> u32 {
        match self {
            Self::Start { sticks } => sticks,
            Self::Illegal { count, .. } | Self::Round { count, .. } => count,
        }
    }

    pub(super) fn left(self) -> u32 {
        match self {
            Self::Start { sticks } => sticks,
            Self::Illegal { left, .. } | Self::Round { left, .. } => left,
        }
    }

    /// Whether the player won, if this ends the game.
    pub(super) fn result(self) -> Option<bool> {
        match self {
            Self::Round {
                removed, left: 0, ..
            } => Some(removed > 0),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(super) struct Referee {
    rng: Rng,
    /// The generator's state as the latest game began. It stands in for a list of the game's lines.
    game_seed: u64,
    lines_in_game: u32,
    max_pile: u32,
    /// This is zero between games.
    sticks: u32,
}

impl Referee {
    pub(super) fn new(rng: Rng, max_pile: u32) -> Self {
        Self {
            game_seed: rng.get_seed(),
            rng,
            lines_in_game: 0,
            max_pile,
            sticks: 0,
        }
    }

    pub(super) fn in_game(&self) -> bool {
        self.sticks > 0
    }

    /// The game stays as it is until the turn is passed to [`accept`](Self::accept).
    pub(super) fn choose(&mut self) -> Turn {
        if !self.in_game() {
            self.game_seed = self.rng.get_seed();
            self.lines_in_game = 1;
            let sticks = self.rng.u32(1..=self.max_pile);
            return Turn::Start { sticks };
        }
        self.lines_in_game += 1;
        let most = self.sticks.min(3);
        if self.rng.u32(..ILLEGAL_ONE_IN) == 0 {
            let count = self.rng.u32(most + 1..=9);
            return Turn::Illegal {
                count,
                left: self.sticks,
            };
        }
        let count = self.rng.u32(1..=most);
        let between = self.sticks - count;
        let removed = match between {
            0 | 1 => between,
            2..=5 => (between + 1) % 3 + 1,
            _ => between % 3 + 1,
        };
        Turn::Round {
            count,
            removed,
            left: between - removed,
        }
    }

    pub(super) fn accept(&mut self, turn: Turn) {
        self.sticks = turn.left();
    }

    /// The lines of the latest game, up to the last that was chosen.
    pub(super) fn game_so_far(&self) -> impl Iterator<Item = String> {
        let mut again = Self::new(Rng::with_seed(self.game_seed), self.max_pile);
        (0..self.lines_in_game).map(move |_| {
            let turn = again.choose();
            again.accept(turn);
            turn.typed().to_string()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_so_far_is_what_was_typed_since_it_began() {
        let mut referee = Referee::new(Rng::with_seed(7), 30);
        let mut typed = Vec::new();
        for _ in 0..500 {
            if !referee.in_game() {
                typed.clear();
            }
            let turn = referee.choose();
            typed.push(turn.typed().to_string());
            assert_eq!(Vec::from_iter(referee.game_so_far()), typed);
            referee.accept(turn);
        }
    }
}
