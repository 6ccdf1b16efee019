//! The search for the highest rate that keeps a p99 with no error. It makes no load itself.

#[cfg(test)]
mod tests;

use std::mem;
use std::time::Duration;

use serde::Serialize;

use super::stats::{Figures, milliseconds};

const MOST_STEPS: usize = 20;

/// The search is done when the lowest rate that failed is this close to the highest that held.
const CLOSE_ENOUGH: f64 = 1.05;

/// A backlog that is still small at the end of a short step would grow without end in a long one.
const MOST_UNSENT_SHARE: f64 = 0.01;

/// Fewer requests than this in a step say nothing about a percentile.
const FEWEST_REQUESTS: f64 = 10.0;

const HIGHEST_RATE: f64 = 1e9;

/// What kept the rate from going higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Limit {
    Server,
    /// One of the tester's threads had no time to spare.
    Tester,
    /// Each connection waits for its reply, and all of them together never made a queue.
    Connections,
}

/// The result of a search. A field's name is its name in the JSON.
#[derive(Debug, Default, Serialize)]
pub(super) struct Capacity {
    pub(super) capacity: Option<f64>,
    /// There is none if the search ended before it had closed in.
    pub(super) limited_by: Option<Limit>,
    pub(super) steps: Vec<SearchStep>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct SearchStep {
    /// There is none for the step that is flat out.
    pub(super) rate: Option<f64>,
    pub(super) held: bool,
    pub(super) requests_per_second: f64,
    pub(super) p50_ms: Option<f64>,
    pub(super) p99_ms: Option<f64>,
    pub(super) unsent_requests: u64,
    pub(super) errors: u64,
    pub(super) won: u64,
    pub(super) lost: u64,
    pub(super) tester_busy: f64,
}

/// Measure at [`next_rate`](Self::next_rate) and pass the figures to [`judge`](Self::judge), until
/// that gives the result.
pub(super) struct Search {
    max_p99: Duration,
    lowest_rate: f64,
    next_rate: Option<f64>,
    steps: Vec<SearchStep>,
    highest_held: Option<(f64, Figures)>,
    lowest_failed: Option<(f64, Limit)>,
    /// The fastest reply of any step, which shows what a reply takes with no queue. Flat out alone
    /// cannot show that, since every reply may then wait in an equally long one.
    fastest: Duration,
}

impl Search {
    /// Without a `first_rate`, a step flat out shows where to begin.
    pub(super) fn new(first_rate: Option<f64>, max_p99: Duration, step_time: Duration) -> Self {
        Self {
            max_p99,
            lowest_rate: FEWEST_REQUESTS / step_time.as_secs_f64(),
            next_rate: first_rate,
            steps: Vec::new(),
            highest_held: None,
            lowest_failed: None,
            fastest: Duration::MAX,
        }
    }

    pub(super) fn next_rate(&self) -> Option<f64> {
        self.next_rate
    }

    pub(super) fn steps(&self) -> usize {
        self.steps.len()
    }

    /// The result has the figures of the highest rate that held. It has these figures if none did,
    /// or if they show a fault that no lower rate would cure.
    pub(super) fn judge(
        &mut self,
        figures: Figures,
        is_interrupted: bool,
    ) -> Option<(Figures, Capacity)> {
        let is_broken = match figures.requests {
            0 => !is_interrupted,
            _ => figures.failures.iter().any(|it| !it.kind.may_be_overload()),
        };
        if is_broken {
            self.record(&figures);
            self.highest_held = None;
        }
        if is_broken || is_interrupted {
            return self.finish(Some(figures), None);
        }
        let held = self.record(&figures);
        let Some(rate) = self.next_rate else {
            self.next_rate = Some(rounded(figures.requests_per_second.max(self.lowest_rate)));
            return None;
        };
        let failed = if held {
            self.highest_held = Some((rate, figures));
            None
        } else {
            self.lowest_failed = Some((rate, self.limit_at(rate, &figures)));
            Some(figures)
        };
        let low = self.highest_held.as_ref().map(|(rate, _)| *rate);
        let next = match (low, self.lowest_failed) {
            (Some(low), Some((high, limit))) if high <= low * CLOSE_ENOUGH => {
                return self.finish(failed, Some(limit));
            }
            (Some(low), Some((high, _))) => (low * high).sqrt(),
            (Some(low), None) => low * 1.5,
            (None, _) if rate <= self.lowest_rate * CLOSE_ENOUGH => {
                return self.finish(failed, None);
            }
            // Each failure in a row makes a longer stride, so that a hopeless search is short.
            (None, _) => (rate / self.steps.len().max(2) as f64).max(self.lowest_rate),
        };
        if next > HIGHEST_RATE || self.steps.len() == MOST_STEPS {
            return self.finish(failed, None);
        }
        self.next_rate = Some(rounded(next));
        None
    }

    /// Whether flat out came close to `rate` with replies hardly slower than the fastest.
    fn is_unqueued_near(&self, rate: f64) -> bool {
        self.steps.iter().any(|step| {
            step.rate.is_none()
                && rate >= 0.8 * step.requests_per_second
                && (step.p50_ms).is_some_and(|p50| p50 <= 2.0 * milliseconds(self.fastest))
        })
    }

    /// Adds the step to the list, and returns whether its rate held.
    fn record(&mut self, figures: &Figures) -> bool {
        self.fastest = self.fastest.min(figures.fastest.unwrap_or(Duration::MAX));
        let due = (figures.requests + figures.unsent_requests) as f64;
        let held = self.next_rate.is_some()
            && figures.errors == 0
            && !figures.is_slower_than(self.max_p99)
            && figures.unsent_requests as f64 <= due * MOST_UNSENT_SHARE;
        self.steps.push(SearchStep {
            rate: self.next_rate,
            held,
            requests_per_second: figures.requests_per_second,
            p50_ms: figures.latency_ms.p50,
            p99_ms: figures.latency_ms.p99,
            unsent_requests: figures.unsent_requests,
            errors: figures.errors,
            won: figures.won,
            lost: figures.lost,
            tester_busy: figures.tester_busy,
        });
        held
    }

    fn limit_at(&self, failed_rate: f64, figures: &Figures) -> Limit {
        if figures.is_tester_saturated() {
            Limit::Tester
        } else if self.is_unqueued_near(failed_rate) {
            Limit::Connections
        } else {
            Limit::Server
        }
    }

    /// The figures of the latest step are `failed`, unless that step is the highest that held.
    fn finish(
        &mut self,
        failed: Option<Figures>,
        limited_by: Option<Limit>,
    ) -> Option<(Figures, Capacity)> {
        let (capacity, held) = self.highest_held.take().unzip();
        let steps = mem::take(&mut self.steps);
        Some((
            held.or(failed)?,
            Capacity {
                capacity,
                limited_by,
                steps,
            },
        ))
    }
}

/// Three significant figures are more than the search can tell apart.
fn rounded(rate: f64) -> f64 {
    format!("{rate:.2e}").parse().unwrap_or(rate)
}
