//! A class of simulated pupils, so that a teacher can try a lesson alone.

mod attendance;
mod pupil;
mod skill;

use std::fmt;
use std::panic::resume_unwind;
use std::sync::Arc;

use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::failure::Failure;
use super::interrupts::Interrupts;
use super::session::Setup;
use attendance::{attend, explained};
use pupil::Pupil;

/// How a rehearsal went.
#[derive(Debug, Default)]
pub(crate) struct Summary {
    joined: u32,
    games: u64,
    errors: u32,
    first_error: Option<String>,
}

/// Runs until the time is up, Ctrl-C, or the teacher has deleted every pupil.
pub(super) async fn rehearse(setup: Arc<Setup>, size: u32) -> Summary {
    let mut summary = Summary::default();
    let interrupts = Interrupts::listen();
    let (stop, mut pupils) = (CancellationToken::new(), JoinSet::new());
    for number in 1..=size {
        let mut pupil = Pupil::new(&setup.plan, number, size);
        let (setup, stop) = (Arc::clone(&setup), stop.clone());
        pupils.spawn(async move {
            let outcome = attend(&mut pupil, &setup, &stop).await;
            (pupil, outcome)
        });
    }
    let collect = async {
        while let Some(left) = pupils.join_next().await {
            let (pupil, outcome) = left.unwrap_or_else(|error| resume_unwind(error.into_panic()));
            summary.joined += u32::from(pupil.has_joined);
            summary.games += pupil.games;
            if let Err(error) = outcome {
                summary.fail(error.to_string());
            }
        }
    };
    let timer = async {
        sleep(setup.plan.duration.0).await;
        stop.cancel();
        std::future::pending().await
    };
    tokio::select! {
        () = collect => {}
        () = timer => {}
        () = interrupts.second(|| stop.cancel()) => {}
    }
    if summary.joined == 0 && summary.passed() && !interrupts.has_come() {
        summary.fail("no pupil had joined by the end. Raise --duration, or lower --think.".into());
    }
    summary
}

impl Summary {
    pub(super) fn not_begun(failure: &Failure) -> Self {
        let mut summary = Self::default();
        summary.fail(explained(failure).to_string());
        summary
    }

    fn fail(&mut self, error: String) {
        self.errors += 1;
        self.first_error.get_or_insert(error);
    }

    pub(crate) fn passed(&self) -> bool {
        self.errors == 0
    }

    pub(crate) fn to_json(&self) -> Value {
        json!({
            "passed": self.passed(),
            "pupils": self.joined,
            "games": self.games,
            "errors": self.errors,
            "first_error": self.first_error,
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} simulated pupils finished {} games.",
            self.joined, self.games
        )?;
        match &self.first_error {
            Some(error) => writeln!(f, "FAILED {} times. The first: {error}", self.errors),
            None => writeln!(f, "The teacher's page can delete them all in one step."),
        }
    }
}
