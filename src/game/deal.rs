//! Piles for challenges and matches.

use fastrand::Rng;

use super::{Piles, Position, Variant};

/// No dealt pile is larger.
pub(super) const LARGEST_DEAL: u32 = 150;

/// About one deal of Nim in 16 is lost for the mover, so this many fail only if none is.
const MOST_TRIES: usize = 500;

impl Variant {
    /// As many piles as the game has, too large to win by luck, and lost for whoever starts as
    /// often as won.
    pub(crate) fn deal(&self, rng: &mut Rng) -> Piles {
        let sizes = if self.piles.is_single() {
            // Several moves each, whatever is taken.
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
