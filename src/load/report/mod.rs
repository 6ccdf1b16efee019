//! The result of a load test: as JSON for scripts, as text, and as a page with plots.

mod html;
mod plot;
mod plots;
mod sentences;
mod text;
pub(in crate::load) mod words;

use std::time::SystemTime;

use serde::Serialize;
use serde_json::{Value, json};

use super::Plan;
use super::baseline::{Baseline, Comparison};
use super::capacity::Capacity;
use super::stats::Figures;

/// Serializing this gives the JSON, except for `passed`.
#[derive(Debug, Serialize)]
pub(crate) struct Report {
    #[serde(skip)]
    plan: Plan,
    /// In UTC, as RFC 3339 has it.
    began_at: String,
    missed_threshold: Option<String>,
    #[serde(flatten)]
    search: Option<Capacity>,
    baseline: Option<Comparison>,
    settings: Value,
    #[serde(flatten)]
    figures: Figures,
}

impl Report {
    pub(super) fn new(
        plan: Plan,
        began_at: SystemTime,
        figures: Figures,
        search: Option<Capacity>,
        baseline: Option<Baseline>,
    ) -> Self {
        let settings = plan.settings();
        let capacity = search.as_ref().and_then(|search| search.capacity);
        let missed_threshold = plan.max_p99.and_then(|limit| {
            let limit = limit.0;
            if search.is_some() && capacity.is_none() && figures.errors == 0 {
                return Some(format!("no rate that was tried kept --max-p99 {limit:?}"));
            }
            let p99 = words::latency(figures.latency_ms.p99);
            let missed = format!("p99 was {p99}, above --max-p99 {limit:?}");
            figures.is_slower_than(limit).then_some(missed)
        });
        Self {
            baseline: baseline
                .map(|it| it.compare(&figures, capacity, &settings, plan.max_slowdown)),
            plan,
            began_at: humantime::format_rfc3339_seconds(began_at).to_string(),
            missed_threshold,
            search,
            settings,
            figures,
        }
    }

    pub(crate) fn passed(&self) -> bool {
        self.faults().is_empty()
    }

    pub(crate) fn to_json(&self) -> Value {
        #[derive(Serialize)]
        struct Judged<'a> {
            passed: bool,
            #[serde(flatten)]
            report: &'a Report,
        }
        json!(Judged {
            passed: self.passed(),
            report: self
        })
    }

    /// Every reason why the run failed.
    fn faults(&self) -> Vec<String> {
        let errors = self.figures.errors;
        let too_slow = self.baseline.as_ref().and_then(|it| it.too_slow.clone());
        let errors = (errors > 0).then(|| words::counted(errors, "error"));
        [errors, self.missed_threshold.clone(), too_slow]
            .into_iter()
            .flatten()
            .collect()
    }
}
