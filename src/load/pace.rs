//! When each of a connection's requests is due.

use std::time::Duration;

use fastrand::Rng;
use tokio::time::Instant;

use super::Plan;

#[derive(Debug)]
pub(super) enum Pace {
    FlatOut,
    Thinking {
        average: Duration,
        rng: Rng,
    },
    /// A timetable that does not slip when the server does, so a stall counts against every
    /// request that it delayed.
    Timetable {
        next: Instant,
        interval: Duration,
    },
}

impl Pace {
    /// For connection number `index`, which starts playing at `start`.
    pub(super) fn new(plan: &Plan, index: u32, start: Instant, rng: Rng) -> Self {
        match (plan.rate, plan.think) {
            (Some(rate), _) => {
                // Connections take turns. A ramp-up has already spread them out.
                let turn = if plan.ramp_up.is_some() { 0 } else { index };
                Self::Timetable {
                    next: start + Duration::from_secs_f64(f64::from(turn) / rate),
                    interval: Duration::from_secs_f64(f64::from(plan.connections.0) / rate),
                }
            }
            (None, Some(think)) => Self::Thinking {
                average: think.0,
                rng,
            },
            (None, None) => Self::FlatOut,
        }
    }

    pub(super) fn next_due(&mut self, now: Instant) -> Instant {
        match self {
            Self::FlatOut => now,
            Self::Thinking { average, rng } => now + average.mul_f64(0.5 + rng.f64()),
            Self::Timetable { next, interval } => std::mem::replace(next, *next + *interval),
        }
    }

    /// How many requests were due before `end` and have not been handed out.
    pub(super) fn backlog(&self, end: Instant) -> u64 {
        match self {
            Self::Timetable { next, interval } => (end - *next).div_duration_f64(*interval) as u64,
            _ => 0,
        }
    }
}
