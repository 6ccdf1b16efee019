//! A histogram of waits, to three significant figures.

use std::collections::BTreeMap;
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};

/// A longer wait is recorded as this.
const HOUR_IN_MICROSECONDS: u64 = 3_600_000_000;

#[derive(Clone, Debug)]
pub(super) struct Latency(Histogram<u64>);

/// These are in milliseconds, and there are none if nothing was recorded.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub(in crate::load) struct Percentiles {
    pub(in crate::load) p50: Option<f64>,
    pub(in crate::load) p90: Option<f64>,
    pub(in crate::load) p99: Option<f64>,
    pub(in crate::load) p999: Option<f64>,
    pub(in crate::load) max: Option<f64>,
}

impl Percentiles {
    pub(in crate::load) fn named(self) -> [(&'static str, Option<f64>); 5] {
        let Self {
            p50,
            p90,
            p99,
            p999,
            max,
        } = self;
        [
            ("p50", p50),
            ("p90", p90),
            ("p99", p99),
            ("p999", p999),
            ("max", max),
        ]
    }
}

pub(in crate::load) fn milliseconds(wait: Duration) -> f64 {
    wait.as_micros() as f64 / 1e3
}

impl Default for Latency {
    fn default() -> Self {
        Self(Histogram::new_with_max(HOUR_IN_MICROSECONDS, 3).expect("the bounds are valid"))
    }
}

impl Latency {
    pub(super) fn record(&mut self, wait: Duration, count: u64) {
        self.0.saturating_record_n(wait.as_micros() as u64, count);
    }

    pub(super) fn add(&mut self, other: &Self) {
        // This fails only for a histogram with a wider range, and all have the same.
        let _ = self.0.add(&other.0);
    }

    pub(super) fn clear(&mut self) {
        self.0.reset();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn quantile(&self, quantile: f64) -> Option<Duration> {
        (!self.is_empty()).then(|| Duration::from_micros(self.0.value_at_quantile(quantile)))
    }

    pub(super) fn percentiles(&self) -> Percentiles {
        let [p50, p90, p99, p999, max] =
            [0.5, 0.9, 0.99, 0.999, 1.0].map(|quantile| self.quantile(quantile).map(milliseconds));
        Percentiles {
            p50,
            p90,
            p99,
            p999,
            max,
        }
    }

    /// One bar for each step of 1, 3, 10, 30... microseconds between the fastest and the slowest.
    pub(super) fn bars(&self) -> Vec<(Duration, u64)> {
        let bound = |step: u32| 10_u64.pow(step / 2) * if step.is_multiple_of(2) { 1 } else { 3 };
        let mut counts: BTreeMap<u32, u64> = BTreeMap::new();
        for recorded in self.0.iter_recorded() {
            let below = (0..20).take_while(|&step| bound(step) < recorded.value_iterated_to());
            *counts.entry(below.count() as u32).or_default() += recorded.count_at_value();
        }
        let first = counts.keys().next().copied().unwrap_or(1);
        let last = counts.keys().next_back().copied().unwrap_or(0);
        let count = |step| counts.get(&step).copied().unwrap_or(0);
        (first..=last)
            .map(|step| (Duration::from_micros(bound(step)), count(step)))
            .collect()
    }
}
