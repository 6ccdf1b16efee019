//! The result of one run, as plain data. A field's name is its name in the JSON.

use std::time::Duration;

use serde::Serialize;

use super::{Outage, Percentiles, Row};
use crate::load::failure::{Failure, Kind};

/// Above this share of a thread, the tester itself holds the figures back.
const SATURATED: f64 = 0.9;

#[derive(Debug, Serialize)]
pub(in crate::load) struct Figures {
    pub(in crate::load) connections: u32,
    pub(in crate::load) connects: u64,
    pub(in crate::load) seconds: f64,
    pub(in crate::load) requests: u64,
    pub(in crate::load) requests_per_second: f64,
    pub(in crate::load) closing_requests: u64,
    pub(in crate::load) unsent_requests: u64,
    pub(in crate::load) unanswered_requests: u64,
    pub(in crate::load) games: u64,
    pub(in crate::load) won: u64,
    pub(in crate::load) lost: u64,
    pub(in crate::load) games_cut_short: u64,
    pub(in crate::load) sent_away: u64,
    pub(in crate::load) games_by_others: Option<u64>,
    pub(in crate::load) latency_ms: Percentiles,
    pub(in crate::load) errors: u64,
    pub(in crate::load) failures: Vec<FailureCount>,
    pub(in crate::load) tester_busy: f64,
    pub(in crate::load) outages: Vec<Outage>,
    pub(in crate::load) outages_omitted: u64,
    pub(in crate::load) timeline: Vec<Row>,
    #[serde(skip)]
    pub(in crate::load) fastest: Option<Duration>,
    /// Each bar has its upper bound and its number of requests.
    #[serde(skip)]
    pub(in crate::load) histogram: Vec<(Duration, u64)>,
}

impl Figures {
    pub(in crate::load) fn seconds_of_outage(&self) -> f64 {
        self.outages.iter().map(|outage| outage.seconds).sum()
    }

    pub(in crate::load) fn is_tester_saturated(&self) -> bool {
        self.tester_busy > SATURATED
    }

    /// Whether p99 was above `limit`. A run without one has failed in another way.
    pub(in crate::load) fn is_slower_than(&self, limit: Duration) -> bool {
        self.latency_ms
            .p99
            .is_some_and(|p99| p99 > super::milliseconds(limit))
    }
}

/// How often one kind of failure happened, and its first case.
#[derive(Clone, Debug, Serialize)]
pub(in crate::load) struct FailureCount {
    pub(in crate::load) kind: Kind,
    pub(in crate::load) count: u64,
    pub(in crate::load) first: String,
    pub(in crate::load) input: Vec<String>,
    pub(in crate::load) advice: &'static str,
}

impl FailureCount {
    pub(super) fn new(first: &Failure) -> Self {
        Self {
            kind: first.kind(),
            count: 0,
            first: first.detail().to_owned(),
            input: first.input().to_vec(),
            advice: first.kind().advice(),
        }
    }

    pub(in crate::load) fn title(&self) -> String {
        <&str>::from(self.kind).replace('_', " ")
    }
}
