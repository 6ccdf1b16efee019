//! What each run of each server has counted, and how that adds up. It is pure.
//!
//! A run is one process, from its start to its stop. It publishes its counts so far and never an
//! increment, so saying anything twice changes nothing.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::scoreboard::Tally;

/// The players of a run that has published nothing for this long are taken to be gone.
pub(super) const LONGEST_SILENCE: Duration = Duration::from_secs(5);

/// It is the same for every run on one data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct DataId([u8; 8]);

impl DataId {
    /// `secret` is something random that the data file keeps, and cannot be told from the id.
    pub(crate) fn of(secret: &[u8]) -> Self {
        let hash = Sha256::new_with_prefix("scoreboard")
            .chain_update(secret)
            .finalize();
        Self(std::array::from_fn(|index| hash[index]))
    }
}

/// One run's word on itself. Times are milliseconds on the store's clock, so that the servers'
/// clocks need not agree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Run {
    pub(super) data: DataId,
    pub(super) first_heard: u64,
    pub(super) last_heard: u64,
    /// It rises with each publication, so of two copies the one with the higher number is right.
    pub(super) version: u64,
    /// These are the games of all earlier runs on this data file, as far as this run knows them.
    pub(super) before: Tally,
    pub(super) played: Tally,
    pub(super) deleted: Tally,
    pub(super) online: u32,
}

impl Run {
    /// The data file's games after this run, given what its earlier runs are known to add up to.
    ///
    /// Either figure for those can be short: `before` after a crash, which loses the file's last
    /// second, and `earlier` if the store was away when a run stopped. So the larger is right.
    pub(super) fn total_after(&self, earlier: Tally) -> Tally {
        earlier.at_least(self.before) + self.played - self.deleted
    }

    fn is_silent(&self, now: u64) -> bool {
        now.abs_diff(self.last_heard) >= LONGEST_SILENCE.as_millis() as u64
    }
}

/// The latest known word of each run, by its id. Every server keeps all of them, so any one can
/// refill a store that has lost them.
#[derive(Clone, Debug, Default)]
pub(super) struct Runs(HashMap<String, Run>);

impl Runs {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn contains(&self, id: &str) -> bool {
        self.0.contains_key(id)
    }

    /// Keeps `run` unless a later version is known.
    pub(super) fn learn(&mut self, id: &str, run: &Run) {
        if self
            .0
            .get(id)
            .is_none_or(|known| known.version < run.version)
        {
            self.0.insert(id.to_owned(), run.clone());
        }
    }

    /// The runs that `stored` lacks, or has an older version of.
    pub(super) fn newer_than<'a>(
        &'a self,
        stored: &'a HashMap<String, Run>,
    ) -> impl Iterator<Item = (&'a String, &'a Run)> {
        let is_newer = |&(id, run): &(&String, &Run)| {
            stored.get(id).is_none_or(|old| old.version < run.version)
        };
        self.0.iter().filter(is_newer)
    }

    pub(super) fn games(&self) -> Tally {
        let files = self.by_file().into_values().map(|runs| total(&runs));
        files.fold(Tally::default(), |sum, file| sum + file)
    }

    pub(super) fn online_except(&self, own_id: &str, now: u64) -> usize {
        let others = self
            .0
            .iter()
            .filter(|(id, run)| *id != own_id && !run.is_silent(now));
        others.map(|(_, run)| run.online as usize).sum()
    }

    /// What the runs before `id` on its data file add up to, once all of them have fallen silent.
    /// A run that publishes this as its `before` lets them be forgotten.
    pub(super) fn total_before(&self, id: &str, now: u64) -> Option<Tally> {
        let runs = self.by_file().remove(&self.0.get(id)?.data)?;
        let earlier = &runs[..runs.iter().position(|(it, _)| *it == id)?];
        (earlier.iter().all(|(_, run)| run.is_silent(now))).then(|| total(earlier))
    }

    /// Forgets the silent runs whose games a later run's `before` covers. This changes no sum, nor
    /// does learning of them again.
    pub(super) fn forget_covered(&mut self, now: u64) {
        let mut covered = Vec::new();
        for runs in self.by_file().into_values() {
            let silent = runs
                .iter()
                .take_while(|(_, run)| run.is_silent(now))
                .count();
            let covers_all_earlier = |&index: &usize| {
                let before = runs[index].1.before;
                before.at_least(total(&runs[..index])) == before
            };
            let first_kept = (0..runs.len().min(silent + 1)).rfind(covers_all_earlier);
            covered.extend(
                runs[..first_kept.unwrap_or(0)]
                    .iter()
                    .map(|(id, _)| (*id).to_owned()),
            );
        }
        for id in covered {
            self.0.remove(&id);
        }
    }

    /// Each data file's runs, the oldest first.
    fn by_file(&self) -> BTreeMap<DataId, Vec<(&str, &Run)>> {
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for (id, run) in &self.0 {
            files.entry(run.data).or_default().push((id.as_str(), run));
        }
        for runs in files.values_mut() {
            runs.sort_by_key(|&(id, run)| (run.first_heard, id));
        }
        files
    }
}

fn total(runs: &[(&str, &Run)]) -> Tally {
    runs.iter().fold(Tally::default(), |earlier, (_, run)| {
        run.total_after(earlier)
    })
}
