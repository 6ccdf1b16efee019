//! An earlier run's JSON, and how this run compares with it.

use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::read_file;
use super::report::words::{number, setting};
use super::stats::{Figures, Percentiles, Row};

const LARGEST_FILE: u64 = 32 << 20;

/// The first three fields are in the JSON of every release.
#[derive(Debug, Deserialize)]
pub(super) struct Baseline {
    connections: u64,
    requests_per_second: f64,
    latency_ms: Percentiles,
    capacity: Option<f64>,
    settings: Option<Map<String, Value>>,
    #[serde(default)]
    timeline: Vec<Row>,
}

/// A field's name is its name in the JSON.
#[derive(Debug, Serialize)]
pub(super) struct Comparison {
    pub(super) changes: Vec<Change>,
    /// Each is a sentence.
    pub(super) settings_differ: Vec<String>,
    /// Why `--max-slowdown` failed.
    pub(super) too_slow: Option<String>,
    #[serde(skip)]
    pub(super) timeline: Vec<Row>,
}

#[derive(Debug, Serialize)]
pub(super) struct Change {
    pub(super) figure: Figure,
    pub(super) baseline: f64,
    pub(super) now: f64,
    /// This is negative if the run did better than the baseline.
    pub(super) slowdown_percent: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(super) enum Figure {
    Capacity,
    Throughput,
    P50,
    P99,
}

impl Figure {
    /// Whether it is in requests a second. The others are in milliseconds.
    pub(super) fn is_rate(self) -> bool {
        matches!(self, Self::Capacity | Self::Throughput)
    }
}

impl Baseline {
    pub(super) fn read(path: &Path) -> anyhow::Result<Self> {
        let bytes = read_file(path, LARGEST_FILE)?;
        // A byte order mark overrides the encoding. PowerShell's `>` writes one, and UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let baseline: Self =
            serde_json::from_str(&text).context("it is not the output of laststick load --json")?;
        ensure!(
            baseline.requests_per_second > 0.0 && baseline.latency_ms.p99.is_some(),
            "that run had no request answered"
        );
        Ok(baseline)
    }

    pub(super) fn compare(
        self,
        figures: &Figures,
        capacity: Option<f64>,
        settings: &Value,
        max_slowdown: Option<f64>,
    ) -> Comparison {
        let pairs = [
            (Figure::Capacity, self.capacity, capacity),
            (
                Figure::Throughput,
                Some(self.requests_per_second),
                Some(figures.requests_per_second),
            ),
            (Figure::P50, self.latency_ms.p50, figures.latency_ms.p50),
            (Figure::P99, self.latency_ms.p99, figures.latency_ms.p99),
        ];
        let changes = Vec::from_iter(pairs.into_iter().filter_map(|(figure, baseline, now)| {
            let (baseline, now) = (baseline.filter(|&value| value > 0.0)?, now?);
            let worse_by = if figure.is_rate() {
                baseline - now
            } else {
                now - baseline
            };
            Some(Change {
                figure,
                baseline,
                now,
                slowdown_percent: 100.0 * worse_by / baseline,
            })
        }));
        // A search ends just under its limit on p99, so its latency says nothing about a slowdown.
        let judged: &[Figure] = match self.capacity.and(capacity) {
            Some(_) => &[Figure::Capacity],
            None => &[Figure::Throughput, Figure::P99],
        };
        let too_slow = max_slowdown.and_then(|most| {
            let mut judged = changes
                .iter()
                .filter(|change| judged.contains(&change.figure));
            let change = judged.find(|change| change.slowdown_percent > most)?;
            Some(format!(
                "{} was {}% worse than the baseline's, above --max-slowdown {most}",
                change.figure,
                number(change.slowdown_percent)
            ))
        });
        Comparison {
            changes,
            settings_differ: self.differences(settings, figures.connections),
            too_slow,
            timeline: self.timeline,
        }
    }

    fn differences(&self, settings: &Value, connections: u32) -> Vec<String> {
        let Some(earlier) = &self.settings else {
            let mut notes = vec!["The baseline does not record its settings.".to_owned()];
            if self.connections != u64::from(connections) {
                notes.push(format!(
                    "connections was {}, and is now {connections}.",
                    self.connections
                ));
            }
            return notes;
        };
        let settings = settings.as_object().into_iter().flatten();
        let differ = settings.filter_map(|(name, now)| {
            let was = earlier.get(name).filter(|was| *was != now)?;
            let [was, now] = [was, now].map(|value| setting(value).unwrap_or("off".into()));
            Some(format!("{name} was {was}, and is now {now}."))
        });
        differ.collect()
    }
}
