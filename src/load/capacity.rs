//! The search for the highest rate that keeps a p99 with no error. It makes no load itself.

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
    pub(super) steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Step {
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
    steps: Vec<Step>,
    highest_held: Option<(f64, Figures)>,
    lowest_failed: Option<(f64, Limit)>,
    /// The flat-out throughput, if the replies were then hardly slower than the fastest.
    unqueued_throughput: Option<f64>,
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
            unqueued_throughput: None,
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
        let is_broken = figures.requests == 0 && !is_interrupted
            || figures
                .failures
                .iter()
                .any(|failure| !failure.kind.may_be_overload())
                && figures.requests > 0;
        if is_interrupted && !is_broken {
            return Some(self.finish(figures, None));
        }
        let held = self.record(&figures);
        if is_broken {
            self.highest_held = None;
            return Some(self.finish(figures, None));
        }
        let Some(rate) = self.next_rate else {
            let quickest = figures
                .fastest
                .map(milliseconds)
                .zip(figures.latency_ms.p50);
            let is_unqueued = quickest.is_some_and(|(fastest, p50)| p50 <= 2.0 * fastest);
            self.unqueued_throughput = is_unqueued.then_some(figures.requests_per_second);
            self.next_rate = Some(rounded(figures.requests_per_second.max(self.lowest_rate)));
            return None;
        };
        if !held {
            self.lowest_failed = Some((rate, self.limit_at(rate, &figures)));
        }
        let low = if held {
            Some(rate)
        } else {
            self.highest_held.as_ref().map(|(rate, _)| *rate)
        };
        let (next, limit) = match (low, self.lowest_failed) {
            (Some(low), Some((high, limit))) if high <= low * CLOSE_ENOUGH => (None, Some(limit)),
            (Some(low), Some((high, _))) => (Some((low * high).sqrt()), None),
            (Some(low), None) => (Some(low * 1.5).filter(|&rate| rate <= HIGHEST_RATE), None),
            // Each failure in a row makes a longer stride, so that a hopeless search is short.
            (None, _) => {
                let lower = rate / self.steps.len().max(2) as f64;
                (
                    (rate > self.lowest_rate * CLOSE_ENOUGH).then_some(lower.max(self.lowest_rate)),
                    None,
                )
            }
        };
        self.next_rate = next.map(rounded).filter(|_| self.steps.len() < MOST_STEPS);
        match (held, self.next_rate) {
            (true, Some(_)) => self.highest_held = Some((rate, figures)),
            (true, None) => {
                self.highest_held = None;
                let (figures, capacity) = self.finish(figures, limit);
                return Some((
                    figures,
                    Capacity {
                        capacity: Some(rate),
                        ..capacity
                    },
                ));
            }
            (false, Some(_)) => {}
            (false, None) => return Some(self.finish(figures, limit)),
        }
        None
    }

    /// Adds the step to the list, and returns whether its rate held.
    fn record(&mut self, figures: &Figures) -> bool {
        let due = (figures.requests + figures.unsent_requests) as f64;
        let held = self.next_rate.is_some()
            && figures.errors == 0
            && !figures.is_slower_than(self.max_p99)
            && figures.unsent_requests as f64 <= due * MOST_UNSENT_SHARE;
        self.steps.push(Step {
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
        } else if self
            .unqueued_throughput
            .is_some_and(|most| failed_rate >= 0.8 * most)
        {
            Limit::Connections
        } else {
            Limit::Server
        }
    }

    fn finish(&mut self, latest: Figures, limited_by: Option<Limit>) -> (Figures, Capacity) {
        let (capacity, figures) = self.highest_held.take().unzip();
        let steps = mem::take(&mut self.steps);
        (
            figures.unwrap_or(latest),
            Capacity {
                capacity,
                limited_by,
                steps,
            },
        )
    }
}

/// Three significant figures are more than the search can tell apart.
fn rounded(rate: f64) -> f64 {
    format!("{rate:.2e}").parse().unwrap_or(rate)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::load::failure::{Failure, Kind};
    use crate::load::stats::{Batch, Totals};

    const SECOND: Duration = Duration::from_secs(1);

    /// One second against a server that answers in 1 ms up to `most` a second, and in 90 above it.
    fn step(rate: Option<f64>, most: f64) -> Totals {
        let wait = if rate.is_some_and(|rate| rate <= most) {
            1
        } else {
            90
        };
        let mut batch = Batch::default();
        batch.answered(Duration::from_millis(1));
        for _ in 1..rate.unwrap_or(5000.0) as u32 {
            batch.answered(Duration::from_millis(wait));
        }
        let mut totals = Totals::new(SECOND);
        totals.absorb(Duration::ZERO, &mut batch);
        totals
    }

    fn search(first: Option<f64>, measure: impl Fn(Option<f64>) -> Totals) -> (Figures, Capacity) {
        let mut search = Search::new(first, Duration::from_millis(50), SECOND);
        loop {
            let figures = measure(search.next_rate()).figures(SECOND);
            if let Some(result) = search.judge(figures, false) {
                return result;
            }
        }
    }

    #[test]
    fn it_closes_in_from_above_and_from_below() {
        for (first, most) in [
            (None, 3000.0),
            (None, 40.0),
            (None, 9000.0),
            (Some(100.0), 777.0),
        ] {
            let (figures, found) = search(first, |rate| step(rate, most));
            let capacity = found.capacity.unwrap();
            assert!(
                (most / CLOSE_ENOUGH..=most).contains(&capacity),
                "{found:?}"
            );
            assert_eq!(figures.requests, capacity as u64);
            assert_eq!(found.limited_by, Some(Limit::Server));
        }
    }

    #[test]
    fn a_limit_that_no_rate_keeps_gives_no_capacity() {
        let (_, found) = search(None, |rate| step(rate, 0.0));
        assert_eq!(found.capacity, None);
        assert_eq!(found.steps.last().unwrap().rate, Some(FEWEST_REQUESTS));
    }

    #[test]
    fn a_saturated_tester_is_named_in_place_of_the_server() {
        let (_, found) = search(None, |rate| {
            let mut totals = step(rate, 3000.0);
            totals.note_busy(SECOND.mul_f64(rate.unwrap_or(5000.0) / 3000.0));
            totals
        });
        assert_eq!(found.limited_by, Some(Limit::Tester));
    }

    #[test]
    fn too_few_connections_are_named_when_flat_out_made_no_queue() {
        let (_, found) = search(None, |rate| step(rate.or(Some(3000.0)), 3000.0));
        assert_eq!(found.limited_by, Some(Limit::Connections));
    }

    #[test]
    fn a_time_out_fails_its_step_but_a_wrong_reply_fails_the_search() {
        for (kind, has_capacity) in [(Kind::TimedOut, true), (Kind::WrongReply, false)] {
            let (figures, found) = search(Some(100.0), |rate| {
                let mut totals = step(rate, 9000.0);
                if rate > Some(500.0) {
                    totals.fail(SECOND, &Failure::new(kind, "failed"));
                }
                totals
            });
            assert_eq!(
                found.capacity.is_some_and(|rate| rate <= 500.0),
                has_capacity
            );
            assert_eq!(figures.errors == 0, has_capacity);
        }
    }
}
