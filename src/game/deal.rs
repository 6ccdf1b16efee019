//! Piles for challenges and matches.

use fastrand::Rng;

use super::{Piles, Position, Variant};

/// How often to deal again in search of a won or a lost position. About one deal of Nim in 16 is
/// lost for the mover, so this many tries fail only in a game that has no such deal.
const MOST_TRIES: usize = 500;

impl Variant {
    /// Deals as many piles as the game usually has, too large to be won by luck. Half of all deals
    /// are lost for whoever starts.
    pub(crate) fn deal(&self, rng: &mut Rng) -> Piles {
        let sizes = if self.piles.is_single() {
            // The pile lasts for several moves by each side, however much they take.
            let most = self.rules().take().most().unwrap_or(0).clamp(3, 20);
            5 * most + 2..=6 * most + 22
        } else {
            3..=15
        };
        let won = rng.bool();
        let mut piles = self.piles;
        for _ in 0..MOST_TRIES {
            piles = piles.map(|_| rng.u32(sizes.clone()));
            if Position::new(&self.solver, piles).is_won() == won {
                break;
            }
        }
        piles
    }
}
