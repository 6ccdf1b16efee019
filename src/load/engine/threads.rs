//! Starts a run's threads, and on each of them its share of the players.

use std::rc::Rc;
use std::sync::Arc;
use std::{io, thread};

use anyhow::Context;
use tokio::runtime::{Builder, LocalOptions};
use tokio::sync::oneshot;
use tokio::task::JoinSet;

use super::player;
use super::run::Run;
use super::worker::Worker;
use crate::load::plan::Scenario;
use crate::load::session::{JsonSession, TextSession};

/// Returns when every player has left. Each of their waits is bounded, so it always does.
pub(in crate::load) async fn play(run: &Arc<Run>) -> anyhow::Result<()> {
    let plan = &run.setup().plan;
    if plan.ramp_up.is_some() {
        run.start();
    }
    let mut outcomes = Vec::new();
    for number in 0..plan.threads() {
        let run = Arc::clone(run);
        let (sender, outcome) = oneshot::channel();
        thread::Builder::new()
            .name(format!("load-{number}"))
            .spawn(move || sender.send(work(run, number)))
            .context("cannot start a thread")?;
        outcomes.push(async {
            let worked = outcome.await.context("a thread of the tester failed")?;
            worked.context("cannot set up a thread")
        });
    }
    futures::future::try_join_all(outcomes).await.map(drop)
}

/// Plays thread `number`'s share of the players to their end.
fn work(run: Arc<Run>, number: u32) -> io::Result<()> {
    let runtime = Builder::new_current_thread()
        .enable_all()
        .build_local(LocalOptions::default())?;
    let worker = Rc::new(Worker::new(run));
    runtime.block_on(async { worker.supervise(spawn_players(&worker, number)).await });
    Ok(())
}

fn spawn_players(worker: &Rc<Worker>, number: u32) -> JoinSet<()> {
    let plan = &worker.run().setup().plan;
    let is_text = plan.scenario == Scenario::Guests && !plan.target.is_web();
    let mut players = JoinSet::new();
    for index in (number..plan.players()).step_by(plan.threads() as usize) {
        if is_text {
            players.spawn_local(player::play::<TextSession>(Rc::clone(worker), index));
        } else {
            players.spawn_local(player::play::<JsonSession>(Rc::clone(worker), index));
        }
    }
    players
}
