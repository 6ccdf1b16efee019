//! What a run counts, in memory that does not grow with the number of requests.

mod figures;
mod latency;
mod outages;
mod timeline;

use std::collections::BTreeMap;
use std::time::Duration;

pub(in crate::load) use figures::{FailureCount, Figures};
pub(in crate::load) use latency::{Percentiles, milliseconds};
pub(in crate::load) use outages::{Outage, Outages};
pub(in crate::load) use timeline::Row;

use super::failure::{Failure, Kind};
use crate::scoreboard::Tally;
use latency::Latency;
use timeline::Timeline;

/// The counts of requests and games, which one thread gathers for a short while.
#[derive(Default)]
pub(in crate::load) struct Batch {
    /// Every timed request is in this, whether it was answered or not.
    latency: Latency,
    answered: u64,
    unanswered: u64,
    unsent: u64,
    closing: u64,
    games: Tally,
}

impl Batch {
    pub(in crate::load) fn answered(&mut self, latency: Duration) {
        self.answered += 1;
        self.latency.record(latency, 1);
    }

    /// The request was sent, and given up after `wait`.
    pub(in crate::load) fn unanswered(&mut self, wait: Duration) {
        self.unanswered += 1;
        self.latency.record(wait, 1);
    }

    /// These requests were due, and had waited this long for their turn when the run ended.
    pub(in crate::load) fn unsent(&mut self, wait: Duration, count: u64) {
        self.unsent += count;
        self.latency.record(wait, count);
    }

    /// A request after the end of the run has been answered.
    pub(in crate::load) fn closed(&mut self) {
        self.closing += 1;
    }

    pub(in crate::load) fn finished(&mut self, games: Tally) {
        self.games = self.games + games;
    }

    /// Leaves `other` empty.
    fn take_from(&mut self, other: &mut Self) {
        use std::mem::take;
        self.latency.add(&other.latency);
        other.latency.clear();
        self.answered += take(&mut other.answered);
        self.unanswered += take(&mut other.unanswered);
        self.unsent += take(&mut other.unsent);
        self.closing += take(&mut other.closing);
        self.finished(take(&mut other.games));
    }
}

/// Everything that a run has counted. Every time here is counted from the start of the run.
pub(in crate::load) struct Totals {
    sum: Batch,
    timeline: Timeline,
    outages: Outages,
    /// This has one entry for each kind of failure.
    failures: BTreeMap<Kind, FailureCount>,
    connections: u32,
    connects: u64,
    sent_away: u64,
    games_cut_short: u64,
    games_by_others: Option<u64>,
    /// This is the working time of the busiest thread.
    busy: Duration,
}

impl Totals {
    pub(in crate::load) fn new(duration: Duration) -> Self {
        Self {
            sum: Batch::default(),
            timeline: Timeline::new(duration),
            outages: Outages::default(),
            failures: BTreeMap::new(),
            connections: 0,
            connects: 0,
            sent_away: 0,
            games_cut_short: 0,
            games_by_others: None,
            busy: Duration::ZERO,
        }
    }

    /// Empties a batch that began at `time`.
    pub(in crate::load) fn absorb(&mut self, time: Duration, batch: &mut Batch) {
        self.timeline
            .add_requests(time, batch.answered, &batch.latency);
        self.sum.take_from(batch);
    }

    pub(in crate::load) fn fail(&mut self, time: Duration, failure: &Failure) {
        self.timeline.add_error(time);
        let entry = self.failures.entry(failure.kind());
        entry.or_insert_with(|| FailureCount::new(failure)).count += 1;
    }

    pub(in crate::load) fn outages(&mut self) -> &mut Outages {
        &mut self.outages
    }

    pub(in crate::load) fn note_connected(&mut self, connections: u32, is_first_time: bool) {
        self.connects += u64::from(connections);
        if is_first_time {
            self.connections += connections;
        }
    }

    pub(in crate::load) fn note_sent_away(&mut self, connections: u32) {
        self.sent_away += u64::from(connections);
    }

    pub(in crate::load) fn note_game_cut_short(&mut self) {
        self.games_cut_short += 1;
    }

    /// The scoreboard holds all of our games, and this many more.
    pub(in crate::load) fn note_games_by_others(&mut self, games: u64) {
        self.games_by_others = Some(games);
    }

    pub(in crate::load) fn note_busy(&mut self, busy: Duration) {
        self.busy = self.busy.max(busy);
    }

    pub(in crate::load) fn games(&self) -> Tally {
        self.sum.games
    }

    /// The figures of the first `elapsed` of the run. Whatever was counted later is put at its end.
    pub(in crate::load) fn figures(&self, elapsed: Duration) -> Figures {
        let sum = &self.sum;
        let seconds = elapsed.as_secs_f64();
        let per_second = |amount: f64| if seconds > 0.0 { amount / seconds } else { 0.0 };
        let (outages, outages_omitted) = self.outages.list(elapsed);
        Figures {
            connections: self.connections,
            connects: self.connects,
            seconds,
            requests: sum.answered,
            requests_per_second: per_second(sum.answered as f64),
            closing_requests: sum.closing,
            unsent_requests: sum.unsent,
            unanswered_requests: sum.unanswered,
            games: sum.games.won + sum.games.lost,
            won: sum.games.won,
            lost: sum.games.lost,
            games_cut_short: self.games_cut_short,
            sent_away: self.sent_away,
            games_by_others: self.games_by_others,
            latency_ms: if sum.answered > 0 {
                sum.latency.percentiles()
            } else {
                Percentiles::default()
            },
            errors: self.failures.values().map(|failure| failure.count).sum(),
            failures: self.failures.values().cloned().collect(),
            tester_busy: per_second(self.busy.as_secs_f64()).min(1.0),
            outages,
            outages_omitted,
            timeline: self.timeline.rows(elapsed),
            fastest: sum.latency.quantile(0.0),
            histogram: sum.latency.bars(),
        }
    }
}
