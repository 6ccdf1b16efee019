//! The run, second by second.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::latency::Latency;

/// This is four hours of seconds. In a longer run, each row covers several.
const MOST_ROWS: u64 = 14_400;

/// Only the latest rows keep a histogram, for the threads that have yet to report on them.
const OPEN_ROWS: usize = 3;

/// What ended in the `seconds` that begin at `second`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(in crate::load) struct Row {
    pub(in crate::load) second: u64,
    pub(in crate::load) seconds: f64,
    pub(in crate::load) requests: u64,
    pub(in crate::load) errors: u64,
    pub(in crate::load) p50_ms: Option<f64>,
    pub(in crate::load) p99_ms: Option<f64>,
}

impl Row {
    /// Percentiles cannot be added, so of two the worse is kept.
    pub(in crate::load) fn merge(&mut self, other: &Self) {
        let worse =
            |one: Option<f64>, other: Option<f64>| one.into_iter().chain(other).reduce(f64::max);
        self.seconds += other.seconds;
        self.requests = self.requests.saturating_add(other.requests);
        self.errors = self.errors.saturating_add(other.errors);
        self.p50_ms = worse(self.p50_ms, other.p50_ms);
        self.p99_ms = worse(self.p99_ms, other.p99_ms);
    }

    pub(in crate::load) fn per_second(&self, count: u64) -> f64 {
        if self.seconds > 0.0 {
            count as f64 / self.seconds
        } else {
            0.0
        }
    }

    fn add_latency(&mut self, latency: &Latency) {
        let percentiles = latency.percentiles();
        self.merge(&Self {
            p50_ms: percentiles.p50,
            p99_ms: percentiles.p99,
            ..Self::default()
        });
    }
}

pub(super) struct Timeline {
    seconds_a_row: u64,
    most_rows: usize,
    rows: Vec<Row>,
    open: BTreeMap<usize, Latency>,
}

impl Timeline {
    pub(super) fn new(duration: Duration) -> Self {
        let seconds = (duration.as_secs_f64().ceil() as u64).max(1);
        let seconds_a_row = seconds.div_ceil(MOST_ROWS);
        Self {
            seconds_a_row,
            most_rows: seconds.div_ceil(seconds_a_row) as usize,
            rows: Vec::new(),
            open: BTreeMap::new(),
        }
    }

    /// Makes sure that there is a row for `time`, and returns its index.
    fn reach(&mut self, time: Duration) -> usize {
        let index = ((time.as_secs() / self.seconds_a_row) as usize).min(self.most_rows - 1);
        self.rows
            .resize(self.rows.len().max(index + 1), Row::default());
        index
    }

    pub(super) fn add_error(&mut self, time: Duration) {
        let index = self.reach(time);
        self.rows[index].errors += 1;
    }

    pub(super) fn add_requests(&mut self, time: Duration, answered: u64, latency: &Latency) {
        if latency.is_empty() {
            return;
        }
        let index = self.reach(time);
        self.rows[index].requests += answered;
        self.open.entry(index).or_default().add(latency);
        if self.open.len() > OPEN_ROWS
            && let Some((oldest, latency)) = self.open.pop_first()
        {
            self.rows[oldest].add_latency(&latency);
        }
    }

    /// A row for each step of `elapsed`. The last also has all that came later.
    pub(super) fn rows(&self, elapsed: Duration) -> Vec<Row> {
        let step = self.seconds_a_row as f64;
        let count = ((elapsed.as_secs_f64() / step).ceil() as usize).min(self.most_rows);
        let mut rows = self.rows.clone();
        for (&index, latency) in &self.open {
            rows[index].add_latency(latency);
        }
        rows.resize(rows.len().max(count), Row::default());
        let later = rows.split_off(count);
        if let Some(last) = rows.last_mut() {
            later.iter().for_each(|row| last.merge(row));
        }
        for (index, row) in (0..).zip(&mut rows) {
            row.second = index * self.seconds_a_row;
            row.seconds = step.min(elapsed.as_secs_f64() - row.second as f64);
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(timeline: &mut Timeline, second: u64, wait_ms: u64) {
        let mut latency = Latency::default();
        latency.record(Duration::from_millis(wait_ms), 1);
        timeline.add_requests(Duration::from_secs(second), 1, &latency);
    }

    #[test]
    fn quiet_seconds_have_rows_and_late_counts_are_not_lost() {
        let mut timeline = Timeline::new(Duration::from_secs(10));
        for (second, wait_ms) in [(0, 1), (2, 1), (3, 1), (4, 1), (0, 2), (30, 2)] {
            add(&mut timeline, second, wait_ms);
        }
        timeline.add_error(Duration::from_secs(1));
        let rows = timeline.rows(Duration::from_millis(4500));
        let seen = rows
            .iter()
            .map(|row| (row.requests, row.errors, row.p99_ms));
        let (one, two) = (Some(1.0), Some(2.0));
        assert_eq!(
            Vec::from_iter(seen),
            [
                (2, 0, two),
                (0, 1, None),
                (1, 0, one),
                (1, 0, one),
                (2, 0, two)
            ]
        );
        assert_eq!((rows[4].second, rows[4].seconds), (4, 0.5));
    }

    #[test]
    fn a_long_run_has_wider_rows_and_no_more_of_them() {
        let week = Duration::from_secs(7 * 24 * 3600);
        let mut timeline = Timeline::new(week);
        add(&mut timeline, week.as_secs() + 5, 1);
        let rows = timeline.rows(week);
        assert_eq!((rows.len() as u64, rows[1].second), (MOST_ROWS, 42));
        assert_eq!(rows.last().unwrap().requests, 1);
    }
}
