//! Marking a game move by move.

use super::{Game, Move, Position, Side};

/// What a move did with the position that it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, serde::Serialize)]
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

/// One move, with what its player saw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step<'g> {
    pub(crate) side: Side,
    pub(crate) before: Position<'g>,
    pub(crate) chosen: Move,
}

impl Step<'_> {
    /// Whether it tested the player: the position could be won, and could be thrown away too.
    pub(crate) fn is_chance(&self) -> bool {
        let before = self.before;
        before.is_won()
            && before
                .legal_moves()
                .any(|other| before.after(other).is_won())
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match (
            self.before.is_won(),
            self.before.after(self.chosen).is_won(),
        ) {
            (false, _) => Verdict::Hopeless,
            (true, false) => Verdict::Right,
            (true, true) => Verdict::Mistake,
        }
    }
}

impl Game {
    /// Every move so far, by both sides.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        let start = (
            self.first(),
            Position::new(&self.variant().solver, self.start()),
        );
        self.moves().scan(start, |next, chosen| {
            let (side, before) = *next;
            *next = (side.other(), before.after(chosen));
            Some(Step {
                side,
                before,
                chosen,
            })
        })
    }
}
