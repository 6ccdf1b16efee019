//! One server's side of the shared scoreboard, given whatever the store holds. It is pure.
//!
//! No clock is shared. A run is alive while its version keeps rising, and silence is counted in this
//! server's own exchanges with the store, so an outage of the store makes nobody look stopped.

use std::collections::HashMap;
use std::time::Duration;

use super::INTERVAL;
use super::run::{self, Run, RunId};
use crate::scoreboard::{Counts, History, Scoreboard};

/// A server learns of no further run once it knows this many.
pub(super) const MOST_RUNS: usize = 10_000;

/// A run that has published nothing for this long is taken to have stopped.
pub(super) const LONGEST_SILENCE: Duration = Duration::from_secs(5);

/// A run whose version has risen this often has been running beside this one. Once or twice proves
/// nothing, since other servers write a stopped run's last version over an old snapshot's.
const RISES_OF_A_LIVE_RUN: u32 = 4;

/// What would bring the store up to date with a server.
#[derive(Debug, Default)]
pub(super) struct Corrections {
    pub(super) write: Vec<Run>,
    pub(super) remove: Vec<RunId>,
}

/// Another server's run, as last seen.
#[derive(Debug)]
struct Peer {
    run: Run,
    /// How often its version has been seen to rise.
    rises: u32,
    silence: Duration,
}

/// Reads a local [`Scoreboard`] for the store, and tells it what the other servers add.
#[derive(Debug)]
pub(super) struct Exchange {
    own: Run,
    /// Every server keeps all of these, so any one can refill a store that has lost them.
    peers: HashMap<RunId, Peer>,
    /// The runs that have been replaced, up to these versions. An old snapshot may bring them back.
    tombstones: HashMap<RunId, u64>,
}

impl Exchange {
    pub(super) fn new(history: &History) -> Self {
        Self {
            own: Run::new(history),
            peers: HashMap::new(),
            tombstones: HashMap::new(),
        }
    }

    /// Takes in all that the store holds, once every [`INTERVAL`]. It does no harm if the
    /// corrections are lost, repeated or overtaken, since the next call makes them afresh.
    pub(super) fn compare(
        &mut self,
        stored: &HashMap<RunId, Run>,
        local: &Scoreboard,
    ) -> Corrections {
        self.update_own(local);
        for peer in self.peers.values_mut() {
            peer.silence = peer.silence.saturating_add(INTERVAL);
        }
        stored.values().for_each(|run| self.learn(run));
        self.replace_predecessors();
        self.forget_replaced();
        self.show(Duration::ZERO, local);

        let remove = self.obsolete_fields(stored);
        let is_newer = |run: &&Run| (stored.get(&run.id)).is_none_or(|it| it.version < run.version);
        let peers = self.peers.values().map(|peer| &peer.run).filter(is_newer);
        let write = peers.chain([&self.own]).cloned().collect();
        Corrections { write, remove }
    }

    /// Tells `local` what is known of the others, `age` after the store last answered. Their games
    /// stay however long that is, and their players do not.
    pub(super) fn show(&self, age: Duration, local: &Scoreboard) {
        let is_alive =
            |peer: &&Peer| peer.rises > 0 && peer.silence.saturating_add(age) < LONGEST_SILENCE;
        let online = (self.peers.values().filter(is_alive)).fold(0_usize, |sum, peer| {
            sum.saturating_add(peer.run.online as usize)
        });
        let all = self.peers.values().map(|peer| &peer.run).chain([&self.own]);
        local.set_elsewhere(run::games(all) - run::games([&self.own]), online);
    }

    fn update_own(&mut self, local: &Scoreboard) {
        let counts = Counts {
            // Read in this order, no game is deleted that has not been played.
            deleted: local.deleted(),
            played: local.since_start(),
        };
        self.own.counts.insert(self.own.id, counts);
        self.own.online = local.online().try_into().unwrap_or(u32::MAX);
        self.own.version += 1;
    }

    fn learn(&mut self, run: &Run) {
        if run.id == self.own.id || self.is_replaced(run) {
            return;
        }
        let rises = match self.peers.get(&run.id) {
            Some(known) if known.run.version < run.version => known.rises.saturating_add(1),
            None if self.peers.len() < MOST_RUNS => 0,
            _ => return,
        };
        let peer = Peer {
            run: run.clone(),
            rises,
            silence: Duration::ZERO,
        };
        self.peers.insert(run.id, peer);
        for (&id, &version) in &run.replaced {
            self.add_tombstone(id, version);
        }
    }

    /// A run that was ever alive beside this one is on a copy of the data file, and keeps its place.
    fn replace_predecessors(&mut self) {
        let is_predecessor = |peer: &&Peer| {
            peer.silence >= LONGEST_SILENCE
                && peer.rises < RISES_OF_A_LIVE_RUN
                && self.own.succeeds(&peer.run)
        };
        let predecessors = self.peers.values().filter(is_predecessor);
        for (id, version) in Vec::from_iter(predecessors.map(|it| (it.run.id, it.run.version))) {
            self.replace(id, version);
        }
    }

    /// The replaced runs that the store still has. Whoever wrote one back has not heard that it was
    /// replaced, so this run publishes that too.
    fn obsolete_fields(&mut self, stored: &HashMap<RunId, Run>) -> Vec<RunId> {
        let is_obsolete = |run: &&Run| {
            run.id != self.own.id && !self.peers.contains_key(&run.id) && self.is_replaced(run)
        };
        let obsolete = Vec::from_iter(stored.values().filter(is_obsolete));
        for run in &obsolete {
            self.replace(run.id, run.version);
        }
        obsolete.iter().map(|run| run.id).collect()
    }

    fn replace(&mut self, id: RunId, version: u64) {
        if self.own.replaced.len() < MOST_RUNS {
            let last = self.own.replaced.entry(id).or_default();
            *last = version.max(*last);
        }
        self.add_tombstone(id, version);
    }

    fn add_tombstone(&mut self, id: RunId, version: u64) {
        // Any that still matters is learnt again from the next publication that lists it.
        if self.tombstones.len() >= 2 * MOST_RUNS {
            self.tombstones.clear();
        }
        let known = self.tombstones.entry(id).or_default();
        *known = version.max(*known);
    }

    fn forget_replaced(&mut self) {
        let mut peers = std::mem::take(&mut self.peers);
        peers.retain(|_, peer| !self.is_replaced(&peer.run));
        self.peers = peers;
    }

    /// A run that was only cut off comes back with a higher version, and so counts again.
    fn is_replaced(&self, run: &Run) -> bool {
        (self.tombstones.get(&run.id)).is_some_and(|&last| run.version <= last)
    }
}
