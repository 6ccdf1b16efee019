//! How the computer chooses its move.

use fastrand::Rng;

use super::{LastStick, Move, Position};

/// The computer's strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub(crate) enum Level {
    Easy,
    /// The formula of the Sticks exercise. Only for one pile under its rules.
    Classic,
    Perfect,
}

impl Level {
    /// A legal move in a position that is not over.
    pub(crate) fn choose(self, position: Position<'_>, rng: &mut Rng) -> Move {
        match self {
            Self::Easy => wander(position, rng),
            Self::Classic => Move::new(0, classic(position.piles()[0])),
            Self::Perfect => rng
                .choice(position.winning_moves())
                .unwrap_or_else(|| hold_out(position, rng)),
        }
    }
}

/// Imperfect on purpose: it first misses a win at 10.
fn classic(sticks: u32) -> u32 {
    match sticks {
        0 | 1 => 1,
        2..=5 => (sticks + 1) % 3 + 1,
        _ => sticks % 3 + 1,
    }
}

/// Any move at random, short of taking a last stick that loses.
fn wander(position: Position<'_>, rng: &mut Rng) -> Move {
    let last_loses = position.rules().last_stick() == LastStick::Loses;
    let moves = small_moves(position, 8);
    prefer(moves, rng, |m| !(last_loses && position.after(m).is_over()))
}

/// In a lost position: a small move, which leaves the most room for the opponent to go wrong.
fn hold_out(position: Position<'_>, rng: &mut Rng) -> Move {
    prefer(small_moves(position, 2), rng, |m| {
        let next = position.after(m);
        let finishes = |reply: &Move| next.after(*reply).is_over();
        !next.is_over() && !next.winning_moves().iter().any(finishes)
    })
}

/// The smallest `per_pile` moves of each pile.
fn small_moves(position: Position<'_>, per_pile: usize) -> Vec<Move> {
    let take = position.rules().take();
    let mut moves = Vec::new();
    for (pile, &size) in position.piles().iter().enumerate() {
        moves.extend(take.counts(size).take(per_pile).map(|n| Move::new(pile, n)));
    }
    moves
}

/// A random move that is `good`, or failing that any of them.
fn prefer(mut moves: Vec<Move>, rng: &mut Rng, good: impl Fn(Move) -> bool) -> Move {
    rng.shuffle(&mut moves);
    let chosen = moves.iter().find(|&&m| good(m)).or(moves.first());
    chosen.copied().unwrap_or(Move::new(0, 1))
}
