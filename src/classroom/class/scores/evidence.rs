//! The positions that one pupil has met in one game, and whether they knew what to do.

use serde::{Deserialize, Serialize};

use crate::game::{Attempt, MOST_PILES, Piles};

/// Past this many, the oldest is forgotten. One pile has fewer positions in all that are ever dealt.
const MOST_POSITIONS: usize = 400;

/// Below this many sticks, a child can see to the end without knowing any strategy.
const ENDGAME: u32 = 9;

/// Each position is here once, in the order in which it was first met, so replaying one proves nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Evidence(Vec<Met>);

/// What came of one position. The names are short because the data file has many of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Met {
    #[serde(rename = "at")]
    position: PositionKey,
    /// Whether the first attempt was right, and if that was in practice, the first dealt one too.
    #[serde(rename = "right")]
    is_right: bool,
    #[serde(rename = "dealt")]
    is_dealt: bool,
    /// A guess would be right one time in this many.
    odds: u8,
}

/// A position in eight bytes, whatever the order of its piles. One pile is its size, and several are a
/// byte each, with the largest at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
struct PositionKey([u8; MOST_PILES]);

impl From<u64> for PositionKey {
    fn from(number: u64) -> Self {
        Self(number.to_be_bytes())
    }
}

impl From<PositionKey> for u64 {
    fn from(key: PositionKey) -> Self {
        Self::from_be_bytes(key.0)
    }
}

impl PositionKey {
    /// Several piles have none if one is over 255, which only practice can come to.
    fn of(piles: Piles) -> Option<Self> {
        if piles.largest() == piles.total() {
            return Some(u64::from(piles.total()).into());
        }
        let mut sizes = [0; MOST_PILES];
        for (byte, &size) in sizes.iter_mut().zip(piles.sizes()) {
            *byte = size.try_into().ok()?;
        }
        sizes.sort_unstable_by_key(|&size| std::cmp::Reverse(size));
        Some(Self(sizes))
    }

    fn sizes(self) -> Vec<u32> {
        match self.0 {
            [0, ..] => vec![u64::from(self) as u32],
            sizes => sizes
                .into_iter()
                .take_while(|&size| size > 0)
                .map(u32::from)
                .collect(),
        }
    }

    fn total(self) -> u32 {
        match self.0 {
            [0, ..] => u64::from(self) as u32,
            sizes => sizes.into_iter().map(u32::from).sum(),
        }
    }
}

impl Met {
    pub(super) fn piles(self) -> Vec<u32> {
        self.position.sizes()
    }

    pub(super) fn is_right(self) -> bool {
        self.is_right
    }

    pub(super) fn is_dealt(self) -> bool {
        self.is_dealt
    }

    pub(super) fn odds(self) -> u8 {
        self.odds
    }

    pub(super) fn is_endgame(self) -> bool {
        self.position.total() < ENDGAME
    }
}

impl Evidence {
    pub(super) fn positions(&self) -> &[Met] {
        &self.0
    }

    pub(super) fn has_met(&self, piles: Piles) -> bool {
        PositionKey::of(piles).is_some_and(|key| self.0.iter().any(|met| met.position == key))
    }

    /// Whether [`add`](Self::add) would change anything.
    pub(super) fn is_news(&self, attempt: &Attempt<'_>) -> bool {
        let adds_nothing = |met: &Met| met.is_dealt || !attempt.is_dealt();
        PositionKey::of(attempt.piles()).is_some_and(|key| {
            !self
                .0
                .iter()
                .any(|met| met.position == key && adds_nothing(met))
        })
    }

    pub(super) fn add(&mut self, attempt: &Attempt<'_>) {
        let Some(position) = PositionKey::of(attempt.piles()) else {
            return;
        };
        match self.0.iter_mut().find(|met| met.position == position) {
            Some(met) if attempt.is_dealt() && !met.is_dealt => {
                met.is_dealt = true;
                met.is_right &= attempt.is_right();
            }
            Some(_) => {}
            None => {
                self.0.drain(..usize::from(self.0.len() == MOST_POSITIONS));
                self.0.push(Met {
                    position,
                    is_right: attempt.is_right(),
                    is_dealt: attempt.is_dealt(),
                    odds: attempt.odds_against_guessing(),
                });
            }
        }
    }
}
