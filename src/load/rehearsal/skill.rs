//! The kinds of pupil that a class has.

use fastrand::Rng;

use crate::game::{Move, Position, Solver};

#[derive(Clone, Copy, Debug, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Skill {
    Expert,
    Guesser,
    /// Right only below 9 sticks.
    Endgamer,
    /// Guesses for three games, and has understood by the eighth.
    Learner,
    /// Right three times in four.
    Careless,
}

impl Skill {
    fn sees_it(self, position: Position<'_>, games: u64, rng: &mut Rng) -> bool {
        match self {
            Self::Expert => true,
            Self::Guesser => false,
            Self::Endgamer => position.piles().iter().sum::<u32>() < 9,
            Self::Learner => rng.u64(3..8) <= games,
            Self::Careless => rng.u8(..4) > 0,
        }
    }

    pub(super) fn goes_first(self, position: Position<'_>, games: u64, rng: &mut Rng) -> bool {
        if self.sees_it(position, games, rng) {
            position.is_won()
        } else {
            rng.bool()
        }
    }

    pub(super) fn says_nothing_wins(
        self,
        position: Position<'_>,
        games: u64,
        rng: &mut Rng,
    ) -> bool {
        if self.sees_it(position, games, rng) {
            !position.is_won()
        } else {
            rng.u8(..4) == 0
        }
    }

    /// The piles up to 17 that they think lose. There is always at least one.
    pub(super) fn claim(self, solver: &Solver, games: u64, rng: &mut Rng) -> Vec<u32> {
        let mut seems_lost = |&pile: &u32| match solver.position(&[pile]) {
            Ok(position) if self.sees_it(position, games, rng) => !position.is_won(),
            _ => rng.u8(..5) == 0,
        };
        let piles: Vec<u32> = (1..=17).filter(&mut seems_lost).collect();
        if piles.is_empty() { vec![1] } else { piles }
    }

    pub(super) fn choose(self, position: Position<'_>, games: u64, rng: &mut Rng) -> Option<Move> {
        let mut moves = position.winning_moves();
        if moves.is_empty() || !self.sees_it(position, games, rng) {
            moves = position.legal_moves().collect();
        }
        rng.choice(moves)
    }
}
