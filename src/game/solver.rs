//! Grundy values: the table from which every position is judged.

use super::{LARGEST_PILE, Piles, PilesError, Position, Rules};

/// Solves one set of rules for piles up to a given size.
///
/// Building one takes time and memory in proportion to that size, so build it once and share it.
#[derive(Clone, Debug)]
pub struct Solver {
    rules: Rules,
    largest_pile: u32,
    /// Indexed by pile size. Empty when any number may be taken: a pile is then worth its size.
    grundy: Vec<u8>,
}

impl Solver {
    /// Solves `rules` for piles of up to `largest_pile` sticks.
    ///
    /// # Errors
    ///
    /// `largest_pile` must be at most 1,000,000.
    pub fn new(rules: Rules, largest_pile: u32) -> Result<Self, PilesError> {
        if largest_pile > LARGEST_PILE {
            let limit = LARGEST_PILE;
            return Err(PilesError::TooLarge { limit });
        }
        let mut grundy: Vec<u8> = Vec::new();
        if rules.take().most().is_some() {
            for size in 0..=largest_pile {
                let mut reachable = [false; 256];
                for count in rules.take().counts(size) {
                    reachable[usize::from(grundy[(size - count) as usize])] = true;
                }
                let least_unreachable = reachable.iter().take_while(|&&seen| seen).count();
                grundy.push(least_unreachable as u8);
            }
        }
        Ok(Self {
            rules,
            largest_pile,
            grundy,
        })
    }

    /// The rules being solved.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The position with these pile sizes.
    ///
    /// # Errors
    ///
    /// There must be one to eight piles, none larger than the solver was built for.
    pub fn position(&self, sizes: &[u32]) -> Result<Position<'_>, PilesError> {
        Ok(Position::new(self, Piles::new(sizes, self.largest_pile)?))
    }

    /// The Grundy value of one pile, which must be within the solver's limit.
    pub(crate) fn value(&self, size: u32) -> u32 {
        self.grundy
            .get(size as usize)
            .map_or(size, |&value| value.into())
    }
}
