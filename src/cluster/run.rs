//! What one run of a server publishes, and how those publications add up. It is pure.
//!
//! A run is one process, from its start to its stop. Every game belongs to the run in which it was
//! played, wherever its data file is later copied or imported. So a sum that takes each run once
//! takes each game once.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::scoreboard::{Counts, History, Tally};

/// A publication lists this many earlier runs at most. Older ones are added to the first.
pub(super) const LONGEST_HISTORY: usize = 2000;

/// It is far above any real count, and far enough below `u64::MAX` that no sum overflows.
const LARGEST_COUNT: u64 = 1_000_000_000_000;

/// The public name of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct RunId(pub(super) u64);

impl RunId {
    /// It is a hash, because a data file's first run is named after the file's secret salt.
    fn of(name: &str) -> Self {
        let hash = Sha256::new_with_prefix("scoreboard")
            .chain_update(name)
            .finalize();
        Self(u64::from_be_bytes(std::array::from_fn(|index| hash[index])))
    }
}

/// A run's publication. It has counts so far and never an increment, so repeating it changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Run {
    pub(super) id: RunId,
    /// The data file's first run, which every copy of that file shares.
    pub(super) origin: RunId,
    /// The run that used the data file before this one.
    pub(super) parent: RunId,
    /// It rises with each publication, so of two copies the one with the higher number is right.
    pub(super) version: u64,
    pub(super) online: u32,
    /// The games in the data file, by the run that counted them. This run is among them.
    pub(super) counts: BTreeMap<RunId, Counts>,
    /// The stopped runs whose place this one has taken, each with its last version.
    pub(super) replaced: BTreeMap<RunId, u64>,
}

impl Run {
    pub(super) fn new(history: &History) -> Self {
        let id = RunId::of(&history.current);
        let first = history.earlier.first();
        let origin = first.map_or(id, |(name, _)| RunId::of(name));
        let too_old = history.earlier.len().saturating_sub(LONGEST_HISTORY);
        let mut counts = BTreeMap::from([(id, Counts::default())]);
        for (index, (name, more)) in history.earlier.iter().enumerate() {
            let run = if index > too_old {
                RunId::of(name)
            } else {
                origin
            };
            let sum = counts.entry(run).or_default();
            *sum = *sum + *more;
        }
        Self {
            id,
            origin,
            parent: RunId::of(&history.previous),
            version: 0,
            online: 0,
            counts,
            replaced: BTreeMap::new(),
        }
    }

    /// Whether this run's data file stands in the place of `other`'s, supposing that `other` has
    /// stopped. It does if `other` went on from the state that this run began with, as after a
    /// restart or a restore, or if `other` has no games that this run lacks.
    pub(super) fn succeeds(&self, other: &Self) -> bool {
        let is_covered = |(run, theirs): (&RunId, &Counts)| {
            let ours = self.counts.get(run).copied().unwrap_or_default();
            ours.at_least(*theirs) == ours
        };
        self.origin == other.origin
            && (other.counts.contains_key(&self.parent) || other.counts.iter().all(is_covered))
    }

    pub(super) fn is_plausible(&self) -> bool {
        let tallies = self.counts.values().flat_map(|it| [it.played, it.deleted]);
        let mut numbers = tallies
            .flat_map(|it| [it.won, it.lost])
            .chain([self.version]);
        numbers.all(|number| number <= LARGEST_COUNT)
    }
}

/// The games in all these runs' data files. A run that several files hold counts once, as far as
/// the file that has most of it.
pub(super) fn games<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Tally {
    let mut highest = HashMap::<RunId, Counts>::new();
    for (&run, &counts) in runs.into_iter().flat_map(|run| &run.counts) {
        let known = highest.entry(run).or_default();
        *known = known.at_least(counts);
    }
    highest.into_values().sum::<Counts>().net()
}
