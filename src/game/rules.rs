//! What may be taken, and who wins.

use std::ops::RangeInclusive;
use std::sync::Arc;

/// A Grundy value never exceeds the number of choices, so this keeps each in one byte.
const MOST_COUNTS: usize = 255;

/// How many sticks may be taken in one move. Taking 1 is always allowed, so every game ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Take(Counts);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Counts {
    Any,
    UpTo(u32),
    /// The counts are in ascending order and have a gap, or they would be `UpTo`.
    Listed(Arc<[u32]>),
}

/// Why a list of counts cannot be a [`Take`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TakeError {
    /// The list lacked 1.
    #[error("take must contain 1, or a game could get stuck")]
    MissingOne,
    /// The list held 0.
    #[error("take cannot contain 0: a move must take something")]
    ContainsZero,
    /// The list held more than 255 different counts.
    #[error("take holds at most {MOST_COUNTS} different numbers")]
    TooMany,
}

impl Take {
    /// Any number of sticks from one pile.
    pub fn any() -> Self {
        Self(Counts::Any)
    }

    /// Exactly these counts, in any order.
    ///
    /// # Errors
    ///
    /// The counts must include 1, exclude 0 and number at most 255.
    ///
    /// ```
    /// use laststick::game::{Take, TakeError};
    ///
    /// assert!(Take::from_counts([4, 1, 3])?.allows(3));
    /// assert_eq!(Take::from_counts([2, 3]), Err(TakeError::MissingOne));
    /// # Ok::<(), TakeError>(())
    /// ```
    pub fn from_counts(counts: impl IntoIterator<Item = u32>) -> Result<Self, TakeError> {
        let mut counts: Vec<u32> = counts.into_iter().collect();
        counts.sort_unstable();
        counts.dedup();
        match counts[..] {
            [0, ..] => Err(TakeError::ContainsZero),
            [1, ..] if counts.len() > MOST_COUNTS => Err(TakeError::TooMany),
            [1, ..] if counts.last() == Some(&(counts.len() as u32)) => {
                Ok(Self(Counts::UpTo(counts.len() as u32)))
            }
            [1, ..] => Ok(Self(Counts::Listed(counts.into()))),
            _ => Err(TakeError::MissingOne),
        }
    }

    /// Whether a move may take `count` sticks from a pile that is large enough.
    pub fn allows(&self, count: u32) -> bool {
        match &self.0 {
            Counts::Any => count >= 1,
            Counts::UpTo(most) => (1..=*most).contains(&count),
            Counts::Listed(counts) => counts.binary_search(&count).is_ok(),
        }
    }

    /// The largest count, unless any number may be taken.
    pub(crate) fn most(&self) -> Option<u32> {
        match &self.0 {
            Counts::Any => None,
            Counts::UpTo(most) => Some(*most),
            Counts::Listed(counts) => counts.last().copied(),
        }
    }

    /// The counts that a pile of `size` allows, in ascending order.
    pub(crate) fn counts(&self, size: u32) -> impl Iterator<Item = u32> {
        let run = match &self.0 {
            Counts::Any => size,
            Counts::UpTo(most) => size.min(*most),
            Counts::Listed(_) => 0,
        };
        let listed: &[u32] = match &self.0 {
            Counts::Listed(counts) => &counts[..counts.partition_point(|&n| n <= size)],
            Counts::Any | Counts::UpTo(_) => &[],
        };
        (1..run.saturating_add(1)).chain(listed.iter().copied())
    }

    /// The counts that a pile of `size` allows, as unbroken runs: 1, 3, 4 is `1..=1` and `3..=4`.
    /// There are at most 255 runs, however large the pile is.
    pub(crate) fn runs(&self, size: u32) -> Vec<RangeInclusive<u32>> {
        if self.0 == Counts::Any && size > 0 {
            return vec![1..=size];
        }
        let mut runs: Vec<RangeInclusive<u32>> = Vec::new();
        for count in self.counts(size) {
            match runs.last_mut() {
                Some(run) if run.end() + 1 == count => *run = *run.start()..=count,
                _ => runs.push(count..=count),
            }
        }
        runs
    }
}

/// What happens to whoever takes the last stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LastStick {
    /// Whoever takes it wins, which is known as normal play.
    Wins,
    /// Whoever takes it loses, which is known as misère play.
    Loses,
}

impl LastStick {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Wins => "wins",
            Self::Loses => "loses",
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        [Self::Wins, Self::Loses]
            .into_iter()
            .find(|it| word.eq_ignore_ascii_case(it.as_str()))
    }
}

/// A complete set of rules, for any number of piles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    take: Take,
    last_stick: LastStick,
}

impl Rules {
    /// Rules from their two parts.
    pub fn new(take: Take, last_stick: LastStick) -> Self {
        Self { take, last_stick }
    }

    /// What a move may take.
    pub fn take(&self) -> &Take {
        &self.take
    }

    /// Whether the last stick wins or loses.
    pub fn last_stick(&self) -> LastStick {
        self.last_stick
    }
}
