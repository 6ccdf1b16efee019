//! The rules of Nim and its relatives, and an exact solver for them.
//!
//! Two players take turns to remove sticks from one of up to eight piles. The [`Rules`] say how
//! many may be taken and whether the last stick wins or loses. A [`Solver`] is built once for a
//! set of rules and judges any [`Position`].
//!
//! ```
//! use laststick::game::{LastStick, Move, Rules, Solver, Take};
//!
//! let sticks = Rules::new(Take::from_counts([1, 2, 3])?, LastStick::Loses);
//! let solver = Solver::new(sticks, 21)?;
//!
//! // From 7 sticks, only taking 2 wins: it leaves 5.
//! let seven = solver.position(&[7])?;
//! assert_eq!(seven.winning_moves(), [Move::new(0, 2)]);
//! assert!(!seven.play(Move::new(0, 2))?.is_won());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod catalog;
mod claim;
#[cfg(test)]
mod conjecture_tests;
mod deal;
mod opponent;
mod own_rules;
mod piles;
mod play;
mod position;
mod quiz;
mod review;
mod rules;
mod solver;
mod step;
mod streak;
#[cfg(test)]
mod tests;

pub use piles::{Move, PilesError};
pub use position::{IllegalMove, Position};
pub use rules::{LastStick, Rules, Take, TakeError};
pub use solver::Solver;

pub(crate) use attempt::Attempt;
pub(crate) use catalog::{Catalog, Definition, Family, Variant};
pub(crate) use claim::{Claim, Counterexample, Term, TestedClaim};
pub(crate) use opponent::{Level, classic};
pub(crate) use own_rules::{LARGEST_STUDIED, OwnRules};
pub(crate) use piles::{LARGEST_PILE, MOST_PILES, Piles, letter};
pub(crate) use play::{Ending, Game, Kind, Record, Side};
pub(crate) use quiz::{Answer, Quiz};
pub(crate) use review::{Conclusion, Review};
pub(crate) use step::{Step, Verdict};
pub(crate) use streak::{Streak, Streaks};
