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
        self.find_winning_moves().collect()
    }

    /// The same moves as [`winning_moves`](Self::winning_moves), found only as they are asked for.
    /// There can be 2,040 of them, and finding them all takes at most as many table look-ups.
    pub(crate) fn find_winning_moves(&self) -> impl Iterator<Item = Move> {
        self.piles().iter().enumerate().flat_map(|(pile, &size)| {
            self.solver
                .counts_leaving(size, self.winning_value(pile))
                .map(move |count| Move::new(pile, count))
        })
    }

    /// Whether some move leaves the opponent a won position.
    pub(crate) fn has_losing_move(&self) -> bool {
        self.piles().iter().enumerate().any(|(pile, &size)| {
            let winning_value = self.winning_value(pile);
            let mut counts = self.rules().take().counts(size);
            counts.any(|count| self.solver.value(size - count) != winning_value)
        })
    }

    /// The Grundy value that a move on `pile` must leave there in order to win.
    ///
    /// It is the one that makes the nim-sum 0, or makes it 1 if the position that is left will be
    /// [twisted](Self::is_twisted).
    fn winning_value(&self, pile: usize) -> u32 {
        let size = self.piles()[pile];
        let others = self.after(Move::new(pile, size));
        others.nim_sum() ^ u32::from(others.is_twisted())
    }

    pub(crate) fn to_piles(self) -> Piles {
        self.piles
    }

    pub(crate) fn rules(&self) -> &'s Rules {
        self.solver.rules()
    }

    /// The Grundy value of each pile.
    pub(crate) fn values(&self) -> impl Iterator<Item = u32> {
        self.piles().iter().map(|&size| self.solver.value(size))
    }

    /// The exclusive or of the piles' values. Unless the position is twisted, 0 means it is lost.
    pub(crate) fn nim_sum(&self) -> u32 {
        self.values().fold(0, |sum, value| sum ^ value)
    }

    /// Whether the last stick loses and no pile is worth more than 1. The usual rule then flips:
    /// a nim-sum of 0 is won.
    pub(crate) fn is_twisted(&self) -> bool {
        self.rules().last_stick() == LastStick::Loses && self.values().all(|value| value <= 1)
    }

    /// The position after `chosen`. Unlike [`play`](Self::play), it does not check the move.
    pub(crate) fn after(&self, chosen: Move) -> Self {
        Self::new(self.solver, self.piles.after(chosen))
    }
}
