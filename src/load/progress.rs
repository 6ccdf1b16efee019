//! The live display. It draws only when standard error is a terminal.

use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use super::Plan;
use super::engine::Run;
use super::report::words;
use super::stats::{Figures, Row};

const REDRAW: Duration = Duration::from_millis(250);

/// The small plots show this many of the latest rows of the timeline.
const PLOTTED_ROWS: usize = 40;
const LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub(super) struct Progress {
    bar: ProgressBar,
    title: String,
    connections: u32,
}

impl Progress {
    pub(super) fn new(plan: &Plan, title: &str) -> Self {
        let style = ProgressStyle::with_template("{prefix:11} {bar:24} {msg}");
        Self {
            bar: ProgressBar::new(plan.duration.0.as_millis() as u64)
                .with_style(style.expect("the template is valid"))
                .with_finish(ProgressFinish::AndClear),
            title: title.to_owned(),
            connections: plan.connections.0,
        }
    }

    /// Redraws until it is dropped.
    pub(super) async fn follow<T>(&self, run: &Run) -> T {
        while !self.bar.is_hidden() {
            tokio::time::sleep(REDRAW).await;
            let (stage, elapsed, length) = match run.clock() {
                None => ("connecting", Duration::ZERO, Duration::ZERO),
                Some((elapsed, length)) if elapsed < length => ("playing", elapsed, length),
                Some((_, length)) => ("finishing", length, length),
            };
            let figures = run.totals().figures(elapsed);
            self.bar.set_prefix(stage);
            self.bar.set_position(elapsed.as_millis() as u64);
            let left = Duration::from_secs((length - elapsed).as_secs_f64().ceil() as u64);
            let left = humantime::format_duration(left);
            let lines = lines(&figures, self.connections);
            self.bar
                .set_message(format!("{left} left  {}\n{lines}", self.title));
        }
        std::future::pending().await
    }
}

fn lines(figures: &Figures, connections: u32) -> String {
    // The newest row is left out, since the threads have not reported all of it.
    let whole = &figures.timeline[..figures.timeline.len().saturating_sub(1)];
    let rows = &whole[whole.len().saturating_sub(PLOTTED_ROWS)..];
    let latest = rows.last().copied().unwrap_or_default();
    let outage = figures.outages.last().filter(|outage| !outage.recovered);
    let state = match outage {
        Some(outage) => format!("OUTAGE for {:.1}s", outage.seconds),
        None => format!(
            "{} of {} connections",
            HumanCount(figures.connections.into()),
            HumanCount(connections.into())
        ),
    };
    let throughput = format!(
        "{} a second",
        words::number(latest.per_second(latest.requests))
    );
    format!(
        "throughput  {throughput:24} {}\np99         {:24} {}\nerrors      {:24} {}\n\
         so far      {} requests, p50 {}, p99 {}, {state}",
        small_plot(rows, |row| row.requests as f64),
        words::latency(latest.p99_ms),
        small_plot(rows, |row| row.p99_ms.unwrap_or(0.0)),
        HumanCount(figures.errors).to_string(),
        small_plot(rows, |row| row.errors as f64),
        HumanCount(figures.requests),
        words::latency(figures.latency_ms.p50),
        words::latency(figures.latency_ms.p99),
    )
}

/// One character for each row. Zero is a space, so that a stall stands out.
fn small_plot(rows: &[Row], value: fn(&Row) -> f64) -> String {
    let highest = rows.iter().map(value).fold(0.0, f64::max);
    let level = |value: f64| {
        if value > 0.0 {
            LEVELS[(value / highest * 7.0).round() as usize]
        } else {
            ' '
        }
    };
    rows.iter().map(value).map(level).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_plot_is_scaled_to_its_highest_row() {
        let rows = [700, 0, 1, 400].map(|requests| Row {
            requests,
            ..Row::default()
        });
        assert_eq!(small_plot(&rows, |row| row.requests as f64), "█ ▁▅");
    }
}
