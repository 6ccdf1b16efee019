//! One server's side of the shared scoreboard, given whatever the store holds. It is pure.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::runs::{DataId, Run, Runs};
use crate::scoreboard::Scoreboard;

/// A server learns of no further run once it knows this many.
pub(super) const MOST_RUNS: usize = 10_000;

/// What would bring the store up to date with a server.
#[derive(Debug, Default)]
pub(super) struct Corrections {
    pub(super) write: Vec<(String, Run)>,
    pub(super) remove: Vec<String>,
}

/// Reads a local [`Scoreboard`] for the store, and tells it what the other servers add.
#[derive(Debug)]
pub(super) struct Exchange {
    id: String,
    data: DataId,
    /// This is what was last published. There is nothing until the store has first answered.
    own: Option<Run>,
    runs: Runs,
}

impl Exchange {
    /// `id` must be one that no other run has had.
    pub(super) fn new(id: String, data: DataId) -> Self {
        Self {
            id,
            data,
            own: None,
            runs: Runs::default(),
        }
    }

    /// Takes in all that the store holds at `now` by its clock. It does no harm if the corrections
    /// are lost, repeated or overtaken, since the next call makes them afresh.
    pub(super) fn compare(
        &mut self,
        stored: &HashMap<String, Run>,
        now: u64,
        local: &Scoreboard,
    ) -> Corrections {
        for (id, run) in stored {
            if self.runs.len() < MOST_RUNS || self.runs.contains(id) {
                self.runs.learn(id, run);
            }
        }
        let unknown: HashSet<_> = stored.keys().filter(|id| !self.runs.contains(id)).collect();
        let own = self.describe(local, now);
        self.runs.learn(&self.id, &own);
        self.own = Some(own);
        self.runs.forget_covered(now);
        self.show(Duration::ZERO, local);
        let newer = self.runs.newer_than(stored);
        let is_forgotten = |id: &&String| !self.runs.contains(id) && !unknown.contains(id);
        Corrections {
            write: newer.map(|(id, run)| (id.clone(), run.clone())).collect(),
            remove: stored.keys().filter(is_forgotten).cloned().collect(),
        }
    }

    /// Tells `local` what is known of the others, `age` after the store last answered. Their games
    /// stay however long that is, and their players do not.
    pub(super) fn show(&self, age: Duration, local: &Scoreboard) {
        if let Some(own) = &self.own {
            let counted_here = local.before_start() + own.played - own.deleted;
            let now = own.last_heard.saturating_add(age.as_millis() as u64);
            let online = self.runs.online_except(&self.id, now);
            local.set_elsewhere(self.runs.games() - counted_here, online);
        }
    }

    fn describe(&self, local: &Scoreboard, now: u64) -> Run {
        let last = self.own.as_ref();
        let before = last.map_or(local.before_start(), |last| last.before);
        let earlier_runs = self.runs.total_before(&self.id, now);
        Run {
            data: self.data,
            first_heard: last.map_or(now, |last| last.first_heard),
            last_heard: now,
            version: last.map_or(0, |last| last.version + 1),
            before: before.at_least(earlier_runs.unwrap_or_default()),
            // Read in this order, no game is deleted that has not been played.
            deleted: local.deleted(),
            played: local.since_start(),
            online: local.online().try_into().unwrap_or(u32::MAX),
        }
    }
}
