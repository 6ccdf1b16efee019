//! A class of simulated pupils, so that a teacher can try a lesson alone.

mod pupil;
mod skill;

use std::fmt;

use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::{Plan, find_server, interruptions};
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
pub(crate) async fn rehearse(plan: Plan, size: u32) -> Summary {
    let mut summary = Summary::default();
    let address = match find_server(&plan).await {
        Ok((address, _)) => address,
        Err(failure) => {
            summary.fail(format!("{}. {}", failure.detail, failure.kind.advice()));
            return summary;
        }
    };
    let (stop, mut pupils) = (CancellationToken::new(), JoinSet::new());
    for number in 1..=size {
        pupils.spawn(Pupil::new(&plan, number, size).attend(address, stop.clone()));
    }
    let collect = async {
        while let Some(Ok((pupil, outcome))) = pupils.join_next().await {
            summary.joined += u32::from(pupil.has_joined);
            summary.games += pupil.games;
            if let Err(error) = outcome {
                summary.fail(error.to_string());
            }
        }
    };
    let timer = async {
        sleep(plan.duration.0).await;
        stop.cancel();
        std::future::pending().await
    };
    tokio::select! {
        () = collect => {}
        () = timer => {}
        () = interruptions(&stop) => {}
    }
    summary
}

impl Summary {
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
