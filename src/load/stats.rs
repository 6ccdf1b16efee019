//! What a run has counted, in constant memory.

use std::collections::BTreeMap;
use std::time::Duration;

use hdrhistogram::Histogram;

use super::failure::{Failure, Kind};
use crate::scoreboard::Tally;

const HOUR_IN_MICROSECONDS: u64 = 3_600_000_000;

#[derive(Debug)]
pub(super) struct Stats {
    /// Microseconds, to three significant figures.
    pub(super) latency: Histogram<u64>,
    /// Players that got in.
    pub(super) connections: u32,
    /// The same, with every reconnection.
    pub(super) connects: u64,
    pub(super) closing_requests: u64,
    /// Requests that were due at the fixed rate but never got their turn.
    pub(super) unsent: u64,
    pub(super) games: Tally,
    /// How many of each kind, and the first one's detail.
    pub(super) failures: BTreeMap<Kind, (u64, String)>,
    /// Games on the scoreboard beyond ours, once it is known to hold all of ours.
    pub(super) others: Option<u64>,
    pub(super) elapsed: Duration,
    /// How much of that time the tester's one thread was working.
    pub(super) busy: Duration,
}

impl Default for Stats {
    fn default() -> Self {
        Self {
            latency: Histogram::new_with_max(HOUR_IN_MICROSECONDS, 3)
                .expect("the bounds are valid"),
            connections: 0,
            connects: 0,
            closing_requests: 0,
            unsent: 0,
            games: Tally::default(),
            failures: BTreeMap::new(),
            others: None,
            elapsed: Duration::ZERO,
            busy: Duration::ZERO,
        }
    }
}

impl Stats {
    pub(super) fn record(&mut self, latency: Duration) {
        self.latency.saturating_record(latency.as_micros() as u64);
    }

    pub(super) fn fail(&mut self, Failure { kind, detail }: Failure) {
        self.failures.entry(kind).or_insert((0, detail)).0 += 1;
    }

    pub(super) fn requests(&self) -> u64 {
        self.latency.len()
    }

    pub(super) fn errors(&self) -> u64 {
        self.failures.values().map(|(count, _)| count).sum()
    }

    /// The latency at a quantile, if any request succeeded.
    pub(super) fn quantile(&self, quantile: f64) -> Option<Duration> {
        (!self.latency.is_empty())
            .then(|| Duration::from_micros(self.latency.value_at_quantile(quantile)))
    }

    /// Compares our games with how far the scoreboard moved during the run.
    pub(super) fn reconcile(&mut self, before: Tally, after: Result<Tally, Failure>) {
        let after = match after {
            Ok(after) => after,
            Err(failure) => return self.fail(failure),
        };
        let surplus = |after: u64, before, ours| after.checked_sub(before)?.checked_sub(ours);
        let won = surplus(after.won, before.won, self.games.won);
        let lost = surplus(after.lost, before.lost, self.games.lost);
        self.others = won.zip(lost).map(|(won, lost)| won.saturating_add(lost));
        if self.others.is_none() {
            let detail = format!(
                "we won {} and lost {}, but it went from {} and {} to {} and {}",
                self.games.won, self.games.lost, before.won, before.lost, after.won, after.lost,
            );
            self.fail(Failure::new(Kind::ScoreboardShort, detail));
        }
    }
}
