//! Piles under a set of rules: what can be played, and what wins.

use super::{LastStick, Move, Piles, Rules, Solver};

/// Piles under a [`Solver`]'s rules, seen by the player whose turn it is.
///
/// ```
/// use laststick::game::{LastStick, Move, Rules, Solver, Take};
///
/// let nim = Solver::new(Rules::new(Take::any(), LastStick::Wins), 10)?;
/// let start = nim.position(&[3, 4, 5])?;
/// assert_eq!(start.winning_moves(), [Move::new(0, 2)]);
///
/// let balanced = start.play(Move::new(0, 2))?;
/// assert_eq!(balanced.piles(), [1, 4, 5]);
/// assert!(balanced.winning_moves().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position<'s> {
    solver: &'s Solver,
    piles: Piles,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The position has fewer piles.
    #[error("there is no such pile")]
    NoSuchPile,
    /// The pile has no sticks left.
    #[error("that pile is empty")]
    EmptyPile,
    /// The rules, or the pile's size, do not allow that count.
    #[error("that many sticks cannot be taken")]
    WrongCount,
}

impl<'s> Position<'s> {
    /// The piles must be within the solver's limit.
    pub(crate) fn new(solver: &'s Solver, piles: Piles) -> Self {
        Self { solver, piles }
    }

    /// The size of each pile.
    pub fn piles(&self) -> &[u32] {
        self.piles.sizes()
    }

    /// Whether no sticks are left.
    pub fn is_over(&self) -> bool {
        self.piles.total() == 0
    }

    /// Whether the player to move wins with best play.
    pub fn is_won(&self) -> bool {
        (self.nim_sum() != 0) != self.is_twisted()
    }

    /// The position after `chosen`, for the other player.
    ///
    /// # Errors
    ///
    /// Says which rule the move breaks.
    pub fn play(&self, chosen: Move) -> Result<Self, IllegalMove> {
        match self.piles().get(chosen.pile()) {
            None => Err(IllegalMove::NoSuchPile),
            Some(0) => Err(IllegalMove::EmptyPile),
            Some(&size) if chosen.count() <= size && self.rules().take().allows(chosen.count()) => {
                Ok(self.after(chosen))
            }
            Some(_) => Err(IllegalMove::WrongCount),
        }
    }

    /// Every move that the rules allow, by pile and then by count.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let take = self.rules().take();
        self.piles()
            .iter()
            .enumerate()
            .flat_map(move |(pile, &size)| take.counts(size).map(move |n| Move::new(pile, n)))
    }

    /// Every move that leaves the opponent a lost position, by pile and then by count.
    pub fn winning_moves(&self) -> Vec<Move> {
        let mut moves: Vec<Move> = match self.rules().take().most() {
            Some(_) => self.legal_moves().collect(),
            None => self.balancing_moves(),
        };
        moves.retain(|&candidate| !self.after(candidate).is_won());
        moves
    }

    /// When any number may be taken, a winning move either cancels the nim-sum or, for the
    /// twisted ending, leaves 0 or 1. Trying only those keeps large piles cheap.
    fn balancing_moves(&self) -> Vec<Move> {
        let sum = self.nim_sum();
        let mut moves = Vec::new();
        for (pile, &size) in self.piles().iter().enumerate() {
            let targets = [size ^ sum, 0, 1].into_iter().filter(|&left| left < size);
            moves.extend(targets.map(|left| Move::new(pile, size - left)));
        }
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    pub(crate) fn rules(&self) -> &'s Rules {
        self.solver.rules()
    }

    /// The Grundy value of each pile.
    pub(crate) fn values(&self) -> impl Iterator<Item = u32> {
        self.piles().iter().map(|&size| self.solver.value(size))
    }

    pub(crate) fn nim_sum(&self) -> u32 {
        self.values().fold(0, |sum, value| sum ^ value)
    }

    /// When the last stick loses and no pile is worth more than 1, the nim-sum rule flips.
    pub(crate) fn is_twisted(&self) -> bool {
        self.rules().last_stick() == LastStick::Loses && self.values().all(|value| value <= 1)
    }

    /// [`play`](Self::play), for a move known to be legal.
    pub(crate) fn after(&self, chosen: Move) -> Self {
        Self::new(self.solver, self.piles.after(chosen))
    }
}
