//! What the text and the page both say.

use indicatif::HumanCount;

use super::Report;
use super::words::{counted, latency, number, pace};
use crate::load::baseline::Change;
use crate::load::capacity::{Limit, SearchStep};
use crate::load::plan::Scenario;
use crate::load::stats::Outage;

pub(super) const STEP_HEADINGS: [&str; 6] =
    ["rate", "answered", "p99", "errors", "tester", "result"];
pub(super) const CHANGE_HEADINGS: [&str; 4] = ["figure", "baseline", "now", "change"];

impl Report {
    pub(super) fn verdict(&self) -> String {
        match self.faults().join("; ") {
            faults if faults.is_empty() => "PASSED: every reply was right.".to_owned(),
            faults => format!("FAILED: {faults}."),
        }
    }

    /// The main figures, each with its label.
    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let figures = &self.figures;
        let [opened, asked] =
            [figures.connections, self.plan.connections.0].map(|n| HumanCount(n.into()));
        let playing = match self.plan.scenario {
            Scenario::Guests => "",
            Scenario::Challenges => ", playing challenges",
            Scenario::Matches => ", playing matches",
        };
        let server = format!(
            "{}, {opened} of {asked} connections{playing}",
            self.plan.target
        );
        let mut facts = vec![("server", server), ("began", self.began_at.clone())];
        if let Some(capacity) = self.capacity() {
            facts.push(("capacity", pace(Some(capacity))));
        }
        if figures.requests > 0 {
            facts.extend(self.measurements());
        }
        if self.plan.keep_going || figures.games_cut_short > 0 {
            facts.push((
                "cut short",
                format!("{} in hand", counted(figures.games_cut_short, "game")),
            ));
        }
        if self.plan.keep_going {
            let outages = figures.outages.len() as u64 + figures.outages_omitted;
            facts.push((
                "sent away",
                format!("{} between games", counted(figures.sent_away, "connection")),
            ));
            let seconds = number(figures.seconds_of_outage());
            facts.push((
                "outages",
                format!("{}, {seconds}s in all", HumanCount(outages)),
            ));
        }
        facts
    }

    pub(super) fn capacity(&self) -> Option<f64> {
        self.search.as_ref()?.capacity
    }

    fn measurements(&self) -> [(&'static str, String); 4] {
        let figures = &self.figures;
        let mut requests = format!(
            "{} in {:.1}s, {}",
            HumanCount(figures.requests),
            figures.seconds,
            pace(Some(figures.requests_per_second))
        );
        if let Some(rate) = self.plan.rate.filter(|_| self.search.is_none()) {
            requests += &format!(" (asked for {})", number(rate));
        }
        let [games, won, lost] = [figures.games, figures.won, figures.lost].map(HumanCount);
        let scoreboard = match figures.games_by_others {
            Some(0) => "agrees exactly".to_owned(),
            Some(more) if figures.games_cut_short > 0 => {
                format!(
                    "has {} more: other people's, or ours that were cut short",
                    counted(more, "game")
                )
            }
            Some(more) => format!(
                "has {} more: other people were playing",
                counted(more, "game")
            ),
            None if self.plan.no_scoreboard => "not checked".to_owned(),
            None => "not confirmed".to_owned(),
        };
        let percentiles = figures
            .latency_ms
            .named()
            .map(|(name, ms)| format!("{name} {}", latency(ms)));
        [
            ("requests", requests),
            ("games", format!("{games} ({won} won, {lost} lost)")),
            ("scoreboard", scoreboard),
            ("latency", percentiles.join("  ")),
        ]
    }

    /// What a reader must know so as not to misread the figures.
    pub(super) fn notes(&self) -> Vec<String> {
        let figures = &self.figures;
        let mut notes = Vec::from_iter(self.search_note().map(str::to_owned));
        if figures.unsent_requests > 0 && self.capacity().is_none() {
            notes.push(format!(
                "The rate was not kept: {} fell due but never got sent. The latency counts each \
                 with the time that it had waited.",
                counted(figures.unsent_requests, "request")
            ));
        }
        if figures.is_tester_saturated() && self.capacity().is_none() {
            let note = "A thread of the tester's own was saturated, so the server may be able to \
                        do more. Raise --threads, or use another machine.";
            notes.push(note.to_owned());
        }
        if self.plan.scenario != Scenario::Guests && figures.connections > 0 {
            let note = "The run has left simulated pupils named \"Sim load ...\" in the class. The \
                        teacher's page can delete them all in one step.";
            notes.push(note.to_owned());
        }
        notes
    }

    fn search_note(&self) -> Option<&'static str> {
        self.capacity()?;
        Some(match self.search.as_ref()?.limited_by {
            Some(Limit::Server) => {
                "The server could not keep a higher rate. The figures are those of the highest \
                 step that held."
            }
            Some(Limit::Tester) => {
                "The tester itself was the bottleneck, so the server can do at least this much. \
                 Raise --threads, or use another machine."
            }
            Some(Limit::Connections) => {
                "Each connection waits for its reply, and these were too few to make a queue, so \
                 the server can do at least this much. Raise --connections."
            }
            None => {
                "The search ended before it had closed in, so the server can do at least this much."
            }
        })
    }
}

pub(super) fn outage(outage: &Outage) -> String {
    format!(
        "from {:.2}s for {:.2}s, with {} out{}",
        outage.start,
        outage.seconds,
        counted(outage.connections.into(), "connection"),
        if outage.recovered {
            ""
        } else {
            ", until the run ended"
        }
    )
}

pub(super) fn step_cells(step: &SearchStep) -> [String; 6] {
    let result = match (step.rate, step.held) {
        (None, _) => "",
        (_, true) => "held",
        (_, false) => "failed",
    };
    [
        step.rate.map_or("flat out".to_owned(), number),
        number(step.requests_per_second),
        latency(step.p99_ms),
        HumanCount(step.errors).to_string(),
        format!("{:.0}% busy", 100.0 * step.tester_busy),
        result.to_owned(),
    ]
}

pub(super) fn change_cells(change: &Change) -> [String; 4] {
    let worded = if change.figure.is_rate() {
        pace
    } else {
        latency
    };
    let direction = if change.slowdown_percent > 0.0 {
        "worse"
    } else {
        "better"
    };
    [
        change.figure.to_string(),
        worded(Some(change.baseline)),
        worded(Some(change.now)),
        match change.slowdown_percent.abs() {
            ..0.05 => "the same".to_owned(),
            percent => format!("{}% {direction}", number(percent)),
        },
    ]
}
