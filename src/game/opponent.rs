//! How the computer chooses its move.

use fastrand::Rng;

use super::{Family, LastStick, Move, Position};

/// The computer's strength.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString, serde::Serialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub(crate) enum Level {
    /// It plays at random.
    Easy,
    /// It follows the formula of the Sticks exercise, and can play no other game.
    Classic,
    /// It never misses a win.
    Perfect,
}

impl Level {
    /// The level that really plays a game of `family` when a player has asked for this one.
    pub(crate) fn for_family(self, family: Family) -> Self {
        match self {
            Self::Classic if family != Family::Sticks => Self::Perfect,
            level => level,
        }
    }

    /// Chooses a legal move. The position must not be over.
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

/// The exercise's formula, which is imperfect on purpose: it first misses a win at 10.
pub(crate) fn classic(sticks: u32) -> u32 {
    match sticks {
        0 | 1 => 1,
        2..=5 => (sticks + 1) % 3 + 1,
        _ => sticks % 3 + 1,
    }
}

/// Chooses a small move at random, but takes a losing last stick only when it must.
fn wander(position: Position<'_>, rng: &mut Rng) -> Move {
    let last_loses = position.rules().last_stick() == LastStick::Loses;
    let moves = small_moves(position, 8);
    prefer(moves, rng, |m| !(last_loses && position.after(m).is_over()))
}

/// Chooses a move in a lost position. A small one leaves the opponent the most room to go wrong.
fn hold_out(position: Position<'_>, rng: &mut Rng) -> Move {
    prefer(small_moves(position, 2), rng, |m| {
        let next = position.after(m);
        let finishes = |reply| next.after(reply).is_over();
        !next.is_over() && !next.find_winning_moves().any(finishes)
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

/// Chooses at random among the moves that are `good`, or among all of them if none is.
fn prefer(mut moves: Vec<Move>, rng: &mut Rng, good: impl Fn(Move) -> bool) -> Move {
    rng.shuffle(&mut moves);
    let chosen = moves.iter().find(|&&m| good(m)).or(moves.first());
    chosen.copied().unwrap_or(Move::new(0, 1))
}
