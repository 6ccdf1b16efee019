//! The totals that every connection shares.

use std::iter::Sum;
use std::ops::{Add, Sub};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

/// Games won and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Tally {
    pub(crate) won: u64,
    pub(crate) lost: u64,
}

impl Tally {
    pub(crate) fn count(&mut self, won: bool) {
        if won {
            self.won += 1;
        } else {
            self.lost += 1;
        }
    }

    /// Each count is raised to that of `floor`, if it is lower.
    pub(crate) fn at_least(self, floor: Self) -> Self {
        Self {
            won: self.won.max(floor.won),
            lost: self.lost.max(floor.lost),
        }
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::default()
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            won: self.won.saturating_add(other.won),
            lost: self.lost.saturating_add(other.lost),
        }
    }
}

/// Neither count goes below zero.
impl Sub for Tally {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            won: self.won.saturating_sub(other.won),
            lost: self.lost.saturating_sub(other.lost),
        }
    }
}

/// What one run of a server has added to the totals, and taken off them. Both only ever rise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Counts {
    pub(crate) played: Tally,
    pub(crate) deleted: Tally,
}

impl Counts {
    /// The later of two readings of the same run.
    pub(crate) fn at_least(self, floor: Self) -> Self {
        Self {
            played: self.played.at_least(floor.played),
            deleted: self.deleted.at_least(floor.deleted),
        }
    }

    pub(crate) fn net(self) -> Tally {
        self.played - self.deleted
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            played: self.played + other.played,
            deleted: self.deleted + other.deleted,
        }
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(runs: I) -> Self {
        runs.fold(Self::default(), Add::add)
    }
}

/// The runs that a data file's totals come from. Each has a random name, which may be secret.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// The file's own first run comes first. Those of imported files are among the rest.
    pub(crate) earlier: Vec<(String, Counts)>,
    /// The run that last used the file.
    pub(crate) previous: String,
    pub(crate) current: String,
}

#[derive(Debug, Default)]
struct AtomicTally {
    won: AtomicU64,
    lost: AtomicU64,
}

impl AtomicTally {
    fn count(&self, won: bool) {
        let counter = if won { &self.won } else { &self.lost };
        counter.fetch_add(1, Relaxed);
    }

    fn add(&self, more: Tally) {
        self.won.fetch_add(more.won, Relaxed);
        self.lost.fetch_add(more.lost, Relaxed);
    }

    fn set(&self, tally: Tally) {
        self.won.store(tally.won, Relaxed);
        self.lost.store(tally.lost, Relaxed);
    }

    fn get(&self) -> Tally {
        Tally {
            won: self.won.load(Relaxed),
            lost: self.lost.load(Relaxed),
        }
    }
}

/// Everybody's results, and how many are online. Each counter stands alone and guards no other
/// memory, so relaxed ordering keeps it exact.
///
/// The plain game only ever adds to `guests` and `online`. The other parts of the total belong to the
/// optional features, and are kept apart so that each can save or publish exactly its own share.
#[derive(Debug, Default)]
pub(crate) struct Scoreboard {
    guests: AtomicTally,
    /// The games of players who have taken a name.
    named: AtomicTally,
    /// The games of earlier runs of the server.
    before_start: AtomicTally,
    /// Games that have been taken off the total again.
    deleted: AtomicTally,
    online: AtomicUsize,
    /// The games and the players of other servers, as they last reported them.
    elsewhere: AtomicTally,
    online_elsewhere: AtomicUsize,
    /// Where `before_start` comes from. It is unset if the server has no data file.
    history: OnceLock<History>,
    /// Whether the store of a shared scoreboard answers. It is unset if none is configured.
    store_is_up: OnceLock<AtomicBool>,
}

impl Scoreboard {
    pub(crate) fn count_guest(&self, won: bool) {
        self.guests.count(won);
    }

    pub(crate) fn count_named(&self, won: bool) {
        self.named.count(won);
    }

    /// Adds the games from before this start.
    pub(crate) fn carry_over(&self, earlier: Tally) {
        self.before_start.add(earlier);
    }

    /// Takes deleted games off the totals.
    pub(crate) fn strike_off(&self, deleted: Tally) {
        let more_than_there_is = deleted - self.totals();
        self.deleted.add(deleted - more_than_there_is);
    }

    pub(crate) fn guests_since_start(&self) -> Tally {
        self.guests.get()
    }

    pub(crate) fn since_start(&self) -> Tally {
        self.guests.get() + self.named.get()
    }

    /// Only the first call has any effect.
    pub(crate) fn set_history(&self, history: History) {
        let _ = self.history.set(history);
    }

    pub(crate) fn history(&self) -> Option<&History> {
        self.history.get()
    }

    pub(crate) fn set_store_is_up(&self, is_up: bool) {
        let flag = self.store_is_up.get_or_init(AtomicBool::default);
        flag.store(is_up, Relaxed);
    }

    /// `None` if the scoreboard is not shared.
    pub(crate) fn store_is_up(&self) -> Option<bool> {
        self.store_is_up.get().map(|flag| flag.load(Relaxed))
    }

    pub(crate) fn deleted(&self) -> Tally {
        self.deleted.get()
    }

    pub(crate) fn set_elsewhere(&self, games: Tally, online: usize) {
        self.elsewhere.set(games);
        self.online_elsewhere.store(online, Relaxed);
    }

    /// What players are shown: this server's totals, and those of any that share its scoreboard.
    pub(crate) fn totals_everywhere(&self) -> Tally {
        self.totals() + self.elsewhere.get()
    }

    pub(crate) fn online_everywhere(&self) -> usize {
        self.online()
            .saturating_add(self.online_elsewhere.load(Relaxed))
    }

    pub(crate) fn totals(&self) -> Tally {
        self.since_start() + self.before_start.get() - self.deleted.get()
    }

    pub(crate) fn online(&self) -> usize {
        self.online.load(Relaxed)
    }

    /// Counts one more player online, unless that would pass `limit`.
    pub(crate) fn try_enter(&self, limit: usize) -> bool {
        let one_more = |online| (online < limit).then_some(online + 1);
        self.online.fetch_update(Relaxed, Relaxed, one_more).is_ok()
    }

    /// Undoes one successful [`try_enter`](Self::try_enter).
    pub(crate) fn leave(&self) {
        self.online.fetch_sub(1, Relaxed);
    }
}
