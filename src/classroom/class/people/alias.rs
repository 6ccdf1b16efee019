//! Harmless names for other players to see.

use std::sync::Arc;

use crate::classroom::class::PlayerId;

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

/// Different for every player, and the same on every day, without being stored. The lists'
/// lengths share no factor, so every pair comes up before any repeats.
pub(super) fn alias(id: PlayerId, simulated: bool) -> Arc<str> {
    let id = id.number() as usize;
    let label = if simulated { SIMULATED } else { "" };
    let quality = QUALITIES[id % QUALITIES.len() * 13 % QUALITIES.len()];
    let animal = ANIMALS[id % ANIMALS.len() * 11 % ANIMALS.len()];
    match id / (QUALITIES.len() * ANIMALS.len()) {
        0 => format!("{label}{quality} {animal}").into(),
        round => format!("{label}{quality} {animal} {}", round + 1).into(),
    }
}

#[test]
fn no_two_players_share_an_alias() {
    use itertools::Itertools;
    assert!(
        (1..=20_000)
            .map(|id| alias(PlayerId(id), false))
            .all_unique()
    );
}
