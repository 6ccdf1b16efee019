//! Piles of sticks, and a move on them.

/// The most piles that a game can have.
pub(crate) const MOST_PILES: usize = 8;

/// The largest pile that a solver can be built for.
pub(crate) const LARGEST_PILE: u32 = 1_000_000;

/// The sizes of one to eight piles, held inline so that a move allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "Vec<u32>"))]
pub(crate) struct Piles {
    sizes: [u32; MOST_PILES],
    len: u8,
}

/// Why a list of pile sizes cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PilesError {
    /// There were no piles, or more than eight.
    #[error("a game has 1 to {MOST_PILES} piles")]
    WrongNumber,
    /// A pile was over the limit.
    #[error("a pile holds at most {limit} sticks")]
    #[non_exhaustive]
    TooLarge {
        /// The largest pile allowed.
        limit: u32,
    },
}

impl Piles {
    pub(crate) fn new(sizes: &[u32], limit: u32) -> Result<Self, PilesError> {
        if !(1..=MOST_PILES).contains(&sizes.len()) {
            return Err(PilesError::WrongNumber);
        }
        if sizes.iter().any(|&size| size > limit) {
            return Err(PilesError::TooLarge { limit });
        }
        let mut piles = Self {
            sizes: [0; MOST_PILES],
            len: sizes.len() as u8,
        };
        piles.sizes[..sizes.len()].copy_from_slice(sizes);
        Ok(piles)
    }

    pub(crate) fn single(size: u32) -> Self {
        let mut sizes = [0; MOST_PILES];
        sizes[0] = size;
        Self { sizes, len: 1 }
    }

    pub(crate) fn sizes(&self) -> &[u32] {
        &self.sizes[..usize::from(self.len)]
    }

    pub(crate) fn is_single(&self) -> bool {
        self.len == 1
    }

    pub(crate) fn total(&self) -> u32 {
        self.sizes().iter().sum()
    }

    pub(crate) fn largest(&self) -> u32 {
        self.sizes().iter().copied().max().unwrap_or(0)
    }

    /// The same number of piles, each with the size that `resize` gives it.
    pub(crate) fn map(mut self, mut resize: impl FnMut(u32) -> u32) -> Self {
        for size in &mut self.sizes[..usize::from(self.len)] {
            *size = resize(*size);
        }
        self
    }

    /// The piles with a move taken back.
    pub(crate) fn before(mut self, played: Move) -> Self {
        if let Some(size) = self.sizes.get_mut(played.pile()) {
            *size = size.saturating_add(played.count);
        }
        self
    }

    /// The piles after a move that the rules have already allowed.
    pub(crate) fn after(mut self, chosen: Move) -> Self {
        if let Some(size) = self.sizes.get_mut(chosen.pile()) {
            *size = size.saturating_sub(chosen.count);
        }
        self
    }
}

impl serde::Serialize for Piles {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.sizes().serialize(serializer)
    }
}

/// The letter by which players know the pile at `index`.
pub(crate) fn letter(index: usize) -> char {
    ('A'..='Z').nth(index).unwrap_or('?')
}

/// Taking some sticks from one pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pile: u32,
    count: u32,
}

impl Move {
    /// Takes `count` sticks from the pile at index `pile`; pile A is 0.
    pub fn new(pile: usize, count: u32) -> Self {
        let pile = u32::try_from(pile).unwrap_or(u32::MAX);
        Self { pile, count }
    }

    /// The index of the pile.
    pub fn pile(self) -> usize {
        self.pile as usize
    }

    /// How many sticks are taken.
    pub fn count(self) -> u32 {
        self.count
    }
}
