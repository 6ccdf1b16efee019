//! The summary of a run, for people and for scripts.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use indicatif::HumanCount;
use serde_json::{Map, Value, json};

use super::Plan;
use super::failure::{Failure, Kind};
use super::stats::Stats;

const QUANTILES: [(&str, f64); 5] = [
    ("p50", 0.5),
    ("p90", 0.9),
    ("p99", 0.99),
    ("p999", 0.999),
    ("max", 1.0),
];

/// Above this share of its thread, the tester itself holds the figures back.
const SATURATED: f64 = 0.9;

#[derive(Debug)]
pub(crate) struct Report {
    plan: Plan,
    stats: Stats,
}

impl Report {
    pub(super) fn new(plan: Plan, mut stats: Stats) -> Self {
        if stats.requests() == 0 && stats.errors() == 0 {
            stats.fail(Failure::new(
                Kind::NoRequests,
                "the run ended before its first request",
            ));
        }
        Self { plan, stats }
    }

    pub(super) fn unreachable(plan: Plan, failure: Failure) -> Self {
        let mut stats = Stats::default();
        stats.fail(failure);
        Self { plan, stats }
    }

    pub(crate) fn passed(&self) -> bool {
        self.stats.errors() == 0 && self.missed_threshold().is_none()
    }

    pub(crate) fn to_json(&self) -> Value {
        let stats = &self.stats;
        let milliseconds = |quantile| stats.quantile(quantile).map(|d| d.as_micros() as f64 / 1e3);
        let latency =
            QUANTILES.map(|(name, quantile)| (name.to_owned(), json!(milliseconds(quantile))));
        let failures = stats.failures.iter().map(|(&kind, (count, first))| {
            json!({"kind": <&str>::from(kind), "count": count, "first": first, "advice": kind.advice()})
        });
        json!({
            "passed": self.passed(),
            "connections": stats.connections,
            "connects": stats.connects,
            "seconds": stats.elapsed.as_secs_f64(),
            "requests": stats.requests(),
            "requests_per_second": self.per_second(stats.requests() as f64),
            "closing_requests": stats.closing_requests,
            "unsent_requests": stats.unsent,
            "games": stats.games.won + stats.games.lost,
            "won": stats.games.won,
            "lost": stats.games.lost,
            "games_by_others": stats.others,
            "latency_ms": Map::from_iter(latency),
            "errors": stats.errors(),
            "failures": Vec::from_iter(failures),
            "missed_threshold": self.missed_threshold(),
            "tester_busy": self.busy_share(),
        })
    }

    fn missed_threshold(&self) -> Option<String> {
        let (limit, p99) = (self.plan.max_p99?.0, self.stats.quantile(0.99)?);
        (p99 > limit).then(|| format!("p99 was {p99:.2?}, above --max-p99 {limit:?}"))
    }

    fn per_second(&self, amount: f64) -> f64 {
        if self.stats.elapsed.is_zero() {
            return 0.0;
        }
        amount / self.stats.elapsed.as_secs_f64()
    }

    fn busy_share(&self) -> f64 {
        self.per_second(self.stats.busy.as_secs_f64()).min(1.0)
    }

    fn write_measurements(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stats = &self.stats;
        let rate = HumanCount(self.per_second(stats.requests() as f64).round() as u64);
        writeln!(
            f,
            "requests    {} in {:.1?}, {rate} a second",
            HumanCount(stats.requests()),
            stats.elapsed
        )?;
        let [games, won, lost] = [
            stats.games.won + stats.games.lost,
            stats.games.won,
            stats.games.lost,
        ]
        .map(HumanCount);
        writeln!(f, "games       {games} ({won} won, {lost} lost)")?;
        match stats.others {
            Some(0) => writeln!(f, "scoreboard  agrees exactly"),
            Some(more) => writeln!(
                f,
                "scoreboard  has {} more games: other people were playing",
                HumanCount(more)
            ),
            None => writeln!(f, "scoreboard  not confirmed"),
        }?;
        write!(f, "latency   ")?;
        for (name, quantile) in QUANTILES {
            write!(
                f,
                "  {name} {:.1?}",
                stats.quantile(quantile).unwrap_or_default()
            )?;
        }
        writeln!(f, "\n")?;
        self.write_histogram(f)?;
        if stats.unsent > 0 {
            let unsent = HumanCount(stats.unsent);
            writeln!(
                f,
                "\nThe rate was not kept: {unsent} requests were due but never sent."
            )?;
        }
        if self.busy_share() > SATURATED {
            writeln!(
                f,
                "\nThe tester's own thread was saturated, so the server may be able to do more."
            )?;
        }
        Ok(())
    }

    /// One bar for each step of 1, 3, 10, 30... microseconds between the fastest and the slowest.
    fn write_histogram(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = |step: u32| 10_u64.pow(step / 2) * if step.is_multiple_of(2) { 1 } else { 3 };
        let mut bars: BTreeMap<u32, u64> = BTreeMap::new();
        for recorded in self.stats.latency.iter_recorded() {
            let step = (0..20)
                .take_while(|&step| bound(step) < recorded.value_iterated_to())
                .count();
            *bars.entry(step as u32).or_default() += recorded.count_at_value();
        }
        let tallest = bars.values().copied().max().unwrap_or(1);
        let (first, last) = (bars.keys().next(), bars.keys().next_back());
        for step in *first.unwrap_or(&1)..=*last.unwrap_or(&0) {
            let count = bars.get(&step).copied().unwrap_or(0);
            let bar = "#".repeat((40 * count).div_ceil(tallest) as usize);
            let limit = Duration::from_micros(bound(step));
            writeln!(f, "  up to {limit:>5?}  {bar:40}  {}", HumanCount(count))?;
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [opened, asked] =
            [self.stats.connections, self.plan.connections.0].map(|n| HumanCount(n.into()));
        writeln!(
            f,
            "server      {}, {opened} of {asked} connections",
            self.plan.target
        )?;
        if self.stats.requests() > 0 {
            self.write_measurements(f)?;
        }
        for (&kind, (count, first)) in &self.stats.failures {
            let name = <&str>::from(kind).replace('_', " ");
            writeln!(
                f,
                "\n{name}: {}\n  First: {first}\n  {}",
                HumanCount(*count),
                kind.advice()
            )?;
        }
        match (self.stats.errors(), self.missed_threshold()) {
            (0, None) => writeln!(f, "\nPASSED: every reply was right."),
            (0, Some(missed)) => writeln!(f, "\nFAILED: {missed}."),
            (1, _) => writeln!(f, "\nFAILED: 1 error."),
            (errors, _) => writeln!(f, "\nFAILED: {} errors.", HumanCount(errors)),
        }
    }
}
