//! One simulated player, from its first connection to its last tally.

use std::sync::Arc;

use fastrand::Rng;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::Run;
use super::failure::Failure;
use super::link::Link;
use super::pace::Pace;
use super::referee::Referee;
use crate::scoreboard::Tally;

#[derive(Debug)]
pub(super) struct Player {
    run: Arc<Run>,
    index: u32,
    stop: CancellationToken,
    arrival: Instant,
    end: Instant,
    referee: Referee,
    pace: Pace,
    /// The games of the current connection.
    own: Tally,
}

impl Player {
    pub(super) fn new(run: Arc<Run>, index: u32, start: Instant) -> Self {
        let plan = &run.plan;
        let mut rng = Rng::with_seed(Rng::with_seed(plan.seed).u64(..) ^ u64::from(index));
        let share = f64::from(index) / f64::from(plan.connections.0);
        let arrival = plan
            .ramp_up
            .map_or(start, |ramp| start + ramp.0.mul_f64(share));
        Self {
            index,
            stop: run.stop.child_token(),
            arrival,
            end: start + plan.duration.0,
            referee: Referee::new(rng.fork(), plan.max_pile.0),
            pace: Pace::new(plan, index, arrival, rng),
            own: Tally::default(),
            run,
        }
    }

    /// Plays until the run stops or something fails. `link` is the connection, if already open.
    pub(super) async fn play(mut self, mut link: Option<Link>) {
        if link.is_none() {
            self.stop
                .run_until_cancelled(sleep_until(self.arrival))
                .await;
            link = self.run.open(self.index).await;
        }
        self.run.stats().connections += u32::from(link.is_some());
        while let Some(open) = link {
            link = match self.visit(open).await {
                Ok(()) if self.stop.is_cancelled() => None,
                Ok(()) => self.run.open(self.index).await,
                Err(failure) => return self.run.stats().fail(failure),
            };
        }
        self.run.stats().unsent += self.pace.backlog(self.end.min(Instant::now()));
    }

    /// One connection's games and its tally.
    async fn visit(&mut self, mut link: Link) -> Result<(), Failure> {
        let games = self
            .run
            .plan
            .reconnect_every
            .map_or(u64::MAX, |n| n.0.into());
        let mut now = Instant::now();
        while self.own.won + self.own.lost < games
            && let Some(due) = self.next_turn(now).await
        {
            self.request(&mut link).await?;
            now = Instant::now();
            self.run.stats().record(now - due);
        }
        // Finishing the game in hand lets the books balance. These requests are not timed.
        while self.referee.in_game() {
            self.request(&mut link).await?;
            self.run.stats().closing_requests += 1;
        }
        link.quit(std::mem::take(&mut self.own)).await.map(drop)
    }

    /// Waits until a request is due and returns the time to measure it from, unless the run stops.
    async fn next_turn(&mut self, now: Instant) -> Option<Instant> {
        let due = self.pace.next_due(now);
        if due.max(now) >= self.end {
            self.stop.cancelled().await;
        } else if due > now {
            self.stop.run_until_cancelled(sleep_until(due)).await;
        }
        (!self.run.stop.is_cancelled()).then(|| match self.pace {
            Pace::Thinking { .. } => Instant::now(),
            _ => due,
        })
    }

    async fn request(&mut self, link: &mut Link) -> Result<(), Failure> {
        let exchange = self.referee.next_exchange();
        link.check(exchange).await?;
        if let Some(won) = exchange.result {
            self.own.count(won);
            self.run.stats().games.count(won);
        }
        Ok(())
    }
}
