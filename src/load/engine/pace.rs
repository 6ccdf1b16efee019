//! When each of a player's requests is due. Every time here is counted from the start of the run.

use std::time::Duration;

use fastrand::Rng;

use crate::load::Plan;

/// The requests that were never sent are recorded in at most this many groups for each player.
const MOST_GROUPS: u64 = 200;

#[derive(Debug)]
pub(super) struct Pace {
    next: Duration,
    rule: Rule,
}

#[derive(Debug)]
enum Rule {
    FlatOut,
    Thinking {
        average: Duration,
        rng: Rng,
    },
    /// A timetable does not slip when the server does, so a stall counts against every request
    /// that it delayed.
    Timetable {
        interval: Duration,
    },
}

impl Pace {
    /// For player number `index`, who connects at `arrival`.
    pub(super) fn new(
        plan: &Plan,
        rate: Option<f64>,
        index: u32,
        arrival: Duration,
        rng: Rng,
    ) -> Self {
        let mut next = arrival;
        let rule = match (rate, plan.think) {
            (Some(rate), _) => {
                // Players take turns. A ramp-up has already spread them out.
                if plan.ramp_up.is_none() {
                    next = Duration::from_secs_f64(f64::from(index) / rate);
                }
                let interval = Duration::from_secs_f64(f64::from(plan.players()) / rate);
                Rule::Timetable {
                    interval: interval.max(Duration::from_nanos(1)),
                }
            }
            (None, Some(think)) => Rule::Thinking {
                average: think.0,
                rng,
            },
            (None, None) => Rule::FlatOut,
        };
        let mut pace = Self { next, rule };
        if !pace.is_timetable() {
            pace.advance(arrival);
        }
        pace
    }

    pub(super) fn next_due(&self) -> Duration {
        self.next
    }

    pub(super) fn is_timetable(&self) -> bool {
        matches!(self.rule, Rule::Timetable { .. })
    }

    /// Moves on from a request that was over at `now`.
    pub(super) fn advance(&mut self, now: Duration) {
        self.next = match &mut self.rule {
            Rule::FlatOut => now,
            Rule::Thinking { average, rng } => now + average.mul_f64(0.5 + rng.f64()),
            Rule::Timetable { interval } => self.next + *interval,
        };
    }

    /// Gives up every request that was due before `end`. It returns how long they had waited by
    /// `now`, each with the number of requests for which that wait stands.
    pub(super) fn take_backlog(&mut self, end: Duration, now: Duration) -> Vec<(Duration, u64)> {
        let Rule::Timetable { interval } = self.rule else {
            return Vec::new();
        };
        let overdue = end.saturating_sub(self.next).as_nanos();
        let count = overdue.div_ceil(interval.as_nanos()) as u64;
        let group = count.div_ceil(MOST_GROUPS).max(1);
        let longest = now.saturating_sub(self.next);
        self.next = self.next.max(end);
        let firsts = (0..count).step_by(group as usize);
        let wait = |first: u64| longest.saturating_sub(interval.mul_f64(first as f64));
        firsts
            .map(|first| (wait(first), group.min(count - first)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timetable(next: Duration, interval: Duration) -> Pace {
        Pace {
            next,
            rule: Rule::Timetable { interval },
        }
    }

    #[test]
    fn each_request_due_before_the_end_is_given_up_once_with_its_wait() {
        let seconds = Duration::from_secs;
        let mut pace = timetable(seconds(5), seconds(2));
        let waits = [(seconds(7), 1), (seconds(5), 1), (seconds(3), 1)];
        assert_eq!(pace.take_backlog(seconds(10), seconds(12)), waits);
        assert_eq!(pace.take_backlog(seconds(10), seconds(13)), []);
    }

    #[test]
    fn a_huge_backlog_is_counted_exactly_in_few_groups() {
        let end = Duration::from_secs(1000);
        let groups = timetable(Duration::ZERO, Duration::from_nanos(3)).take_backlog(end, end);
        assert_eq!(groups.len() as u64, MOST_GROUPS);
        assert_eq!(
            groups.iter().map(|(_, count)| count).sum::<u64>(),
            333_333_333_334
        );
    }
}
