//! Grundy values: the table from which every position is judged.

use itertools::Either;

use super::{LARGEST_PILE, LastStick, Piles, PilesError, Position, Rules};

/// Solves one set of rules for piles up to a given size.
///
/// Building one takes time and memory in proportion to that size, so build it once and share it.
#[derive(Clone, Debug)]
pub struct Solver {
    rules: Rules,
    largest_pile: u32,
    /// The value of each pile size: the smallest number that no pile one move away is worth.
    /// It is empty when any number may be taken, since a pile is then worth its size.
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

    pub(crate) fn largest_pile(&self) -> u32 {
        self.largest_pile
    }

    /// The Grundy value of one pile, which must be within the solver's limit.
    pub(crate) fn value(&self, size: u32) -> u32 {
        self.grundy
            .get(size as usize)
            .map_or(size, |&value| value.into())
    }

    /// The counts that turn a pile of `size` into one that is worth `value`, in ascending order.
    pub(crate) fn counts_leaving(&self, size: u32, value: u32) -> impl Iterator<Item = u32> {
        let take = self.rules.take();
        if take.most().is_none() {
            Either::Left((value < size).then(|| size - value).into_iter())
        } else if self.value(size) == value {
            // By the definition of a Grundy value, every move changes it.
            Either::Left(None.into_iter())
        } else {
            let counts = take.counts(size);
            Either::Right(counts.filter(move |count| self.value(size - count) == value))
        }
    }

    /// The sizes up to `largest` at which a lone pile is lost for the mover, in ascending order.
    pub(crate) fn lost_sizes(&self, largest: u32) -> impl DoubleEndedIterator<Item = u32> {
        let lost_value = u32::from(self.rules.last_stick() == LastStick::Loses);
        let largest = match self.rules.take().most() {
            Some(_) => largest,
            // Each pile is worth its size, so no larger one can have that value.
            None => largest.min(lost_value),
        };
        (0..=largest).filter(move |&size| self.value(size) == lost_value)
    }
}
