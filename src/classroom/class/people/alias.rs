//! Harmless names for other players to see.

use std::sync::Arc;

use fastrand::Rng;
use sha2::{Digest, Sha256};

use crate::classroom::class::{ClassId, PlayerId, Salt};

/// Begins the name and the alias of every simulated pupil.
pub(super) const SIMULATED: &str = "Sim ";

const QUALITIES: [&str; 32] = [
    "Amber", "Bold", "Brave", "Bright", "Calm", "Cheery", "Clever", "Cosmic", "Daring", "Eager",
    "Gentle", "Golden", "Grand", "Happy", "Jolly", "Keen", "Kind", "Lively", "Lucky", "Merry",
    "Mighty", "Nimble", "Noble", "Polar", "Quick", "Royal", "Silver", "Snowy", "Sunny", "Swift",
    "Wise", "Witty",
];

const ANIMALS: [&str; 31] = [
    "Badger", "Bison", "Cheetah", "Condor", "Crane", "Dolphin", "Eagle", "Falcon", "Finch", "Fox",
    "Gecko", "Heron", "Ibis", "Jaguar", "Koala", "Lark", "Lion", "Lynx", "Marten", "Narwhal",
    "Orca", "Osprey", "Otter", "Owl", "Penguin", "Puffin", "Raven", "Robin", "Tiger", "Wren",
    "Zebra",
];

/// One class's aliases: different for every player, and the same on every day, without being stored.
#[derive(Clone)]
pub(super) struct Aliases {
    /// Every pair of a quality and an animal, shuffled with a secret, so that an alias says nothing
    /// about a pupil's place in the class list.
    pairs: Arc<[u16]>,
}

impl Aliases {
    pub(super) fn new(class: ClassId, secret: &Salt) -> Self {
        let hash = Sha256::new()
            .chain_update("aliases")
            .chain_update(secret)
            .chain_update(class.0.to_le_bytes())
            .finalize();
        let seed = hash
            .iter()
            .take(8)
            .fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        let mut pairs: Vec<_> = (0..(QUALITIES.len() * ANIMALS.len()) as u16).collect();
        Rng::with_seed(seed).shuffle(&mut pairs);
        Self {
            pairs: pairs.into(),
        }
    }

    pub(super) fn of(&self, id: PlayerId, simulated: bool) -> Arc<str> {
        let number = id.number() as usize;
        let label = if simulated { SIMULATED } else { "" };
        let pair = usize::from(self.pairs[number % self.pairs.len()]);
        let (quality, animal) = (
            QUALITIES[pair / ANIMALS.len()],
            ANIMALS[pair % ANIMALS.len()],
        );
        match number / self.pairs.len() {
            0 => format!("{label}{quality} {animal}").into(),
            round => format!("{label}{quality} {animal} {}", round + 1).into(),
        }
    }
}

#[test]
fn no_two_players_share_an_alias_and_no_two_classes_their_order() {
    use itertools::Itertools;
    let first = |count, class, secret| {
        let aliases = Aliases::new(ClassId(class), &[secret; 16]);
        (1..=count)
            .map(|id| aliases.of(PlayerId(id), false))
            .collect_vec()
    };
    assert!(first(20_000, 0, 7).iter().all_unique());
    assert!(
        [first(3, 0, 7), first(3, 1, 7), first(3, 0, 8)]
            .iter()
            .all_unique()
    );
}
