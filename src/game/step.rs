//! A game's history, as moves that can be judged one by one.

use super::{Game, Move, Piles, Position, Side};

/// What a move did with the position in which it was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    /// It kept a won position.
    Right,
    /// It gave a won position away.
    Mistake,
    /// The position was already lost.
    Hopeless,
}

/// One move of a game, with the side that played it and the position that they faced.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step<'g> {
    pub(crate) side: Side,
    pub(crate) before: Position<'g>,
    pub(crate) chosen: Move,
}

impl Step<'_> {
    /// Whether the move tested its player: the position could be won, and could be thrown away too.
    pub(crate) fn is_chance(&self) -> bool {
        self.before.is_won() && self.before.has_losing_move()
    }

    pub(crate) fn verdict(&self) -> Verdict {
        if !self.before.is_won() {
            Verdict::Hopeless
        } else if self.before.after(self.chosen).is_won() {
            Verdict::Mistake
        } else {
            Verdict::Right
        }
    }
}

impl Game {
    /// The last `count` moves, by both sides, in the order of play. A shorter game yields all of
    /// its moves. The cost is in proportion to `count`, however long the game is.
    pub(crate) fn last_steps(&self, count: usize) -> impl Iterator<Item = Step<'_>> {
        let piles = self.last_moves(count).fold(self.piles(), Piles::before);
        let moves = self.last_moves(count);
        let mut before = Position::new(&self.variant().solver, piles);
        let mut side = if moves.len().is_multiple_of(2) {
            self.to_move()
        } else {
            self.to_move().other()
        };
        moves.map(move |chosen| {
            let step = Step {
                side,
                before,
                chosen,
            };
            side = side.other();
            before = before.after(chosen);
            step
        })
    }
}
