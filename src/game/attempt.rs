//! One test of whether a player knows what to do in a position.

use super::{Move, Piles, Position};

/// What a player did in a position where they could have gone wrong.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt<'g> {
    position: Position<'g>,
    /// In a quiz, a player may also answer that nothing wins.
    is_in_quiz: bool,
    is_right: bool,
    /// Whether the server chose the start. A player who chooses it can stay with what they know.
    is_dealt: bool,
}

impl<'g> Attempt<'g> {
    /// A legal move is an attempt only if the position could be won, and thrown away too.
    pub(crate) fn of_move(position: Position<'g>, chosen: Move, is_dealt: bool) -> Option<Self> {
        (position.is_won() && position.has_losing_move()).then(|| Self {
            position,
            is_in_quiz: false,
            is_right: !position.after(chosen).is_won(),
            is_dealt,
        })
    }

    /// An answer in a quiz is a legal move, or none for "nothing wins".
    pub(crate) fn of_answer(position: Position<'g>, chosen: Option<Move>) -> Self {
        let is_right = !chosen
            .map_or(position, |chosen| position.after(chosen))
            .is_won();
        Self {
            position,
            is_in_quiz: true,
            is_right,
            is_dealt: true,
        }
    }

    pub(crate) fn piles(&self) -> Piles {
        self.position.to_piles()
    }

    pub(crate) fn is_right(&self) -> bool {
        self.is_right
    }

    pub(crate) fn is_dealt(&self) -> bool {
        self.is_dealt
    }

    /// A guess would be right one time in this many, rounded down.
    pub(crate) fn odds_against_guessing(&self) -> u8 {
        const MOST_COUNTED: usize = u8::MAX as usize;
        let choices = self.position.legal_moves().take(MOST_COUNTED - 1).count()
            + usize::from(self.is_in_quiz);
        (choices / self.position.find_winning_moves().count().max(1)).max(1) as u8
    }
}
