//! The load tester: many connections playing real games, with every reply checked.

mod failure;
mod link;
mod pace;
mod plan;
mod player;
mod progress;
mod referee;
mod rehearsal;
mod report;
mod stats;

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures::future::join_all;
use tokio::net::lookup_host;
use tokio::runtime::Handle;
use tokio::signal::ctrl_c;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

pub(crate) use plan::Plan;
pub(crate) use rehearsal::rehearse;
pub(crate) use report::Report;

use crate::scoreboard::Tally;
use failure::{Failure, Kind};
use link::Link;
use player::Player;
use progress::Progress;
use stats::Stats;

/// Opening more at once would overflow the server's backlog and measure TCP's retries.
const OPENING_AT_ONCE: usize = 256;

/// What the players of one run share.
#[derive(Debug)]
struct Run {
    plan: Plan,
    address: SocketAddr,
    opening: Semaphore,
    /// Cancelled when the time is up, or by Ctrl-C.
    stop: CancellationToken,
    stats: Mutex<Stats>,
}

impl Run {
    fn stats(&self) -> MutexGuard<'_, Stats> {
        self.stats.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Opens connection number `index`. A failure is counted here.
    async fn open(&self, index: u32) -> Option<Link> {
        let opened = match self.opening.acquire().await {
            Ok(_) if self.stop.is_cancelled() => return None,
            Ok(_permit) => {
                Link::open(self.address, self.plan.source(index), self.plan.timeout.0).await
            }
            Err(_) => Err(Failure::new(Kind::TimedOut, "not tried, after a time-out")),
        };
        match opened {
            Ok(link) => {
                self.stats().connects += 1;
                Some(link)
            }
            Err(failure) => {
                // Otherwise a silent server would cost one time-out for each batch.
                if failure.kind == Kind::TimedOut {
                    self.opening.close();
                }
                self.stats().fail(failure);
                None
            }
        }
    }
}

/// Runs the plan. Every wait in it is bounded, so it always returns.
pub(crate) async fn run(plan: Plan) -> Report {
    let (address, before) = match find_server(&plan).await {
        Ok(found) => found,
        Err(failure) => return Report::unreachable(plan, failure),
    };
    let run = Arc::new(Run {
        plan,
        address,
        opening: Semaphore::new(OPENING_AT_ONCE),
        stop: CancellationToken::new(),
        stats: Mutex::default(),
    });
    let progress = Progress::new(&run.plan);
    let finished = tokio::select! {
        () = play(&run, &progress) => true,
        () = interruptions(&run.stop) => false,
        never = progress.follow(&run) => never,
    };
    if finished {
        let after = read_scoreboard(address, &run.plan).await;
        run.stats().reconcile(before, after);
    }
    Report::new(run.plan.clone(), std::mem::take(&mut run.stats()))
}

async fn play(run: &Arc<Run>, progress: &Progress) {
    let indexes = 0..run.plan.connections.0;
    // Without a ramp-up, the clock starts once everybody is in.
    let starters: Vec<(u32, Option<Link>)> = if run.plan.ramp_up.is_some() {
        indexes.map(|index| (index, None)).collect()
    } else {
        let open = async |index| Some((index, Some(run.open(index).await?)));
        join_all(indexes.map(open))
            .await
            .into_iter()
            .flatten()
            .collect()
    };

    progress.start();
    let busy = || Handle::current().metrics().worker_total_busy_duration(0);
    let (start, busy_before) = (Instant::now(), busy());
    let mut players = JoinSet::new();
    for (index, link) in starters {
        players.spawn(Player::new(Arc::clone(run), index, start).play(link));
    }
    let mut all_done = std::pin::pin!(players.join_all());
    let done_early = tokio::select! {
        () = sleep_until(start + run.plan.duration.0) => false,
        () = run.stop.cancelled() => false,
        _ = &mut all_done => true,
    };
    run.stop.cancel();
    run.stats().elapsed = start.elapsed().min(run.plan.duration.0);
    run.stats().busy = busy().saturating_sub(busy_before);
    if !done_early {
        all_done.await;
    }
}

/// The first Ctrl-C ends the run in good order. This returns at the second, which does not wait.
async fn interruptions(stop: &CancellationToken) {
    for _ in 0..2 {
        if ctrl_c().await.is_err() {
            return std::future::pending().await;
        }
        stop.cancel();
    }
}

/// The first of the target's addresses that plays, with its scoreboard.
async fn find_server(plan: &Plan) -> Result<(SocketAddr, Tally), Failure> {
    let mut failure = Failure::new(Kind::Refused, format!("cannot look up {}", plan.target));
    if let Ok(Ok(addresses)) = timeout(plan.timeout.0, lookup_host(&plan.target)).await {
        for address in addresses {
            match read_scoreboard(address, plan).await {
                Ok(totals) => return Ok((address, totals)),
                Err(refused) if refused.kind == Kind::Refused => failure = refused,
                Err(other) => return Err(other),
            }
        }
    }
    Err(failure)
}

async fn read_scoreboard(address: SocketAddr, plan: &Plan) -> Result<Tally, Failure> {
    let link = Link::open(address, plan.source(0), plan.timeout.0).await?;
    link.quit(Tally::default()).await
}
