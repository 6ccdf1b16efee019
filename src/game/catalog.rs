//! The named games that a server offers.

use std::sync::Arc;

use super::{LastStick, Piles, PilesError, Rules, Solver, Take};

/// The two classroom exercises have habits of their own, as long as they have one pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// Can face the `classic` opponent.
    Sticks,
    /// Ends when one is left, without that one being taken.
    Candies,
    Other,
}

/// A named game with its solver, built once and shared by everyone who plays it.
#[derive(Debug)]
pub(crate) struct Variant {
    pub(crate) family: Family,
    pub(crate) solver: Solver,
    /// What it starts with unless the player chooses.
    pub(crate) piles: Piles,
}

#[derive(Debug)]
pub(crate) struct Catalog {
    pub(crate) sticks: Arc<Variant>,
    pub(crate) candies: Arc<Variant>,
}

impl Catalog {
    pub(crate) fn new(max_pile: u32) -> Result<Self, PilesError> {
        let exercise = |family, most| {
            let piles = Piles::single(21);
            let take = Take::from_counts(1..=most).expect("the range starts at 1");
            let rules = Rules::new(take, LastStick::Loses);
            let solver = Solver::new(rules, max_pile.max(piles.largest()))?;
            Ok(Arc::new(Variant {
                family,
                solver,
                piles,
            }))
        };
        Ok(Self {
            sticks: exercise(Family::Sticks, 3)?,
            candies: exercise(Family::Candies, 4)?,
        })
    }
}
