//! Who has met whom in a tournament. Everybody gets the same number of matches, so speed wins nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::classroom::class::PlayerId;

/// The computer stands in this often for one player.
const MOST_STAND_INS: u8 = 2;

/// A finished match: the player who chose who starts, and their opponent, who is `None` for the computer.
pub(crate) type Fixture = (PlayerId, Option<PlayerId>);

#[derive(Debug, Default)]
pub(in crate::classroom::class) struct Fixtures {
    /// Each pair is here with the chooser first, so two players can be here twice.
    played: FxHashSet<[PlayerId; 2]>,
    /// This has everybody who has finished a match.
    stand_ins: FxHashMap<PlayerId, u8>,
}

impl Fixtures {
    pub(in crate::classroom::class) fn add(&mut self, (chooser, opponent): Fixture) {
        let stand_ins = self.stand_ins.entry(chooser).or_default();
        if let Some(opponent) = opponent {
            self.played.insert([chooser, opponent]);
            self.stand_ins.entry(opponent).or_default();
        } else {
            *stand_ins = stand_ins.saturating_add(1);
        }
    }

    /// The matches that these two have yet to play, each with its chooser first.
    pub(in crate::classroom::class) fn left(
        &self,
        one: PlayerId,
        other: PlayerId,
    ) -> impl Iterator<Item = [PlayerId; 2]> {
        [[one, other], [other, one]]
            .into_iter()
            .filter(|pair| !self.played.contains(pair))
    }

    pub(in crate::classroom::class) fn has_stand_in_for(&self, id: PlayerId) -> bool {
        self.stand_ins
            .get(&id)
            .is_none_or(|&count| count < MOST_STAND_INS)
    }

    pub(super) fn has_played(&self, id: PlayerId) -> bool {
        self.stand_ins.contains_key(&id)
    }
}
