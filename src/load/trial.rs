//! One measurement from the scoreboard before to the scoreboard after, and a search made of them.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use super::capacity::{Capacity, Search};
use super::engine::{self, Run};
use super::failure::{Failure, Kind};
use super::interrupts::Interrupts;
use super::probe;
use super::progress::Progress;
use super::report::words;
use super::session::Setup;
use super::stats::{Figures, Totals};

/// The figures of a run that failed before its first player connected.
pub(super) fn not_begun(failure: &Failure) -> Figures {
    let mut totals = Totals::new(Duration::ZERO);
    totals.fail(Duration::ZERO, failure);
    totals.figures(Duration::ZERO)
}

/// Makes one run at `rate`, or flat out. The live display shows it under `title`.
pub(super) async fn measure(
    setup: &Arc<Setup>,
    rate: Option<f64>,
    title: &str,
    interrupts: &Interrupts,
) -> anyhow::Result<Figures> {
    let before = if setup.plan.no_scoreboard {
        None
    } else {
        match probe::read_scoreboard(setup).await {
            Ok(before) => Some(before),
            Err(failure) if probe::outlasts(&setup.plan, &failure) => None,
            Err(failure) => return Ok(not_begun(&failure)),
        }
    };
    let run = Run::new(Arc::clone(setup), rate);
    let mut playing = pin!(engine::play(&run));
    let mut abandoned = pin!(interrupts.second(|| run.stop()));
    let progress = Progress::new(&setup.plan, title);
    let is_finished = tokio::select! {
        played = &mut playing => played.map(|()| true)?,
        () = &mut abandoned => {
            run.abandon();
            playing.await.map(|()| false)?
        }
        never = progress.follow(&run) => never,
    };
    let (_, elapsed) = run.clock().unwrap_or_default();
    if is_finished && let Some(before) = before {
        let ours = run.totals().games();
        tokio::select! {
            others = probe::games_by_others(setup, before, ours) => match others {
                Ok(others) => run.totals().note_games_by_others(others),
                Err(failure) => run.totals().fail(elapsed, &failure),
            },
            () = abandoned => {}
        }
    }
    let mut totals = run.totals();
    let figures = totals.figures(elapsed);
    if figures.requests > 0 || figures.errors > 0 {
        return Ok(figures);
    }
    let detail = "the run ended before its first request was answered";
    totals.fail(elapsed, &Failure::new(Kind::NoRequests, detail));
    Ok(totals.figures(elapsed))
}

/// Measures at each rate that `search` asks for. The figures are those of the step that it chose.
pub(super) async fn search(
    setup: &Arc<Setup>,
    mut search: Search,
    interrupts: &Interrupts,
) -> anyhow::Result<(Figures, Capacity)> {
    // The search ends itself after a bounded number of steps.
    loop {
        let rate = search.next_rate();
        let title = format!("step {}, {}", search.steps() + 1, words::pace(rate));
        let figures = measure(setup, rate, &title, interrupts).await?;
        if let Some(result) = search.judge(figures, interrupts.has_come()) {
            return Ok(result);
        }
    }
}
