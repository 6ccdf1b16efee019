//! One simulated player, from its first connection to its last: when it connects, and what each
//! ending counts as.

use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::pace::Pace;
use super::turns::{Turns, Wake};
use super::worker::Worker;
use crate::load::failure::{Failure, Kind};
use crate::load::session::ClientSession;

/// The average pause between a player's tries to connect.
const RETRY_PAUSE: Duration = Duration::from_millis(100);

/// With more players than this the pause grows, so that their tries do not use up the tester.
const PLAYERS_AT_SHORTEST_PAUSE: u32 = 500;

/// A connection that ends sooner than this, with no request answered, has not really worked.
const SHORTEST_USEFUL_CONNECTION: Duration = Duration::from_secs(1);

/// All that is needed only between two connections. It is boxed, to keep the task small.
struct Player {
    worker: Rc<Worker>,
    index: u32,
    rng: Rng,
    has_tried: bool,
    has_connected: bool,
    tried_at: Instant,
    is_in_outage: bool,
    /// When the server began rejecting every new connection, if it still does.
    rejected_since: Option<Instant>,
}

/// Plays until the run is over.
pub(super) async fn play<S: ClientSession>(worker: Rc<Worker>, index: u32) {
    worker.wake_on_change(poll_fn(|cx| Poll::Ready(cx.waker().clone())).await);
    let (mut player, mut turns, mut pause_until) = Player::new(worker, index);
    // This ends with the run, since each pass either plays or waits.
    loop {
        if let Some(time) = pause_until
            && turns.wait(time, |_| Poll::Pending).await == Wake::Over
        {
            return;
        }
        let mut session = match Box::pin(player.open::<S>(&mut turns)).await {
            Ok(Some(session)) => session,
            Ok(None) => return,
            Err(failure) => {
                pause_until = player.recover(failure, false, &mut turns);
                continue;
            }
        };
        pause_until = match turns.play(&mut session).await {
            Ok(()) => None,
            Err(failure) => player.recover(failure, session.in_game(), &mut turns),
        };
    }
}

impl Player {
    /// The last part is when the player arrives, if that is not before the clock starts.
    fn new(worker: Rc<Worker>, index: u32) -> (Box<Self>, Turns, Option<Duration>) {
        let run = worker.run();
        let plan = &run.setup().plan;
        let mut rng = Rng::with_seed(Rng::with_seed(plan.seed).u64(..) ^ u64::from(index));
        let share = f64::from(index) / f64::from(plan.players());
        let arrival = plan.ramp_up.map(|ramp| ramp.0.mul_f64(share));
        let pace = Pace::new(
            plan,
            run.rate(),
            index,
            arrival.unwrap_or_default(),
            rng.fork(),
        );
        let turns = Turns::new(Rc::clone(&worker), pace);
        let player = Box::new(Self {
            worker,
            index,
            rng,
            has_tried: false,
            has_connected: false,
            tried_at: Instant::now(),
            is_in_outage: false,
            rejected_since: None,
        });
        (player, turns, arrival)
    }

    /// Nothing, if the run is over.
    async fn open<S: ClientSession>(&mut self, turns: &mut Turns) -> Result<Option<S>, Failure> {
        let worker = &self.worker;
        let setup = worker.run().setup();
        let permit = worker.acquire_connect_permit().await;
        if worker.is_over() {
            return Ok(None);
        }
        self.tried_at = Instant::now();
        let opened = match permit {
            Ok(_permit) => {
                let opened = turns
                    .limit(S::open(setup, self.index, self.rng.fork()))
                    .await;
                opened.unwrap_or_else(|| {
                    worker.note_opening_timed_out();
                    Err(setup.opening_timed_out())
                })
            }
            Err(failure) => Err(failure),
        };
        if !std::mem::replace(&mut self.has_tried, true) {
            worker.run().note_tried_to_connect();
        }
        let session = opened?;
        if !self.is_in_outage {
            worker.note_answer(self.tried_at, worker.time());
        }
        let mut totals = worker.run().totals();
        let is_first = !std::mem::replace(&mut self.has_connected, true);
        totals.note_connected(setup.plan.connections_each(), is_first);
        if std::mem::take(&mut self.is_in_outage) {
            totals
                .outages()
                .note_back(worker.time(), setup.plan.connections_each());
        }
        Ok(Some(session))
    }

    /// Counts the end of a connection, or of a try to open one. Returns the time until which to
    /// wait, if the player is not to connect again at once.
    fn recover(&mut self, failure: Failure, in_game: bool, turns: &mut Turns) -> Option<Duration> {
        let worker = Rc::clone(&self.worker);
        let plan = &worker.run().setup().plan;
        let now = Instant::now();
        let had_worked =
            turns.take_has_been_answered() || now - self.tried_at >= SHORTEST_USEFUL_CONNECTION;
        let is_sent_away = plan.keep_going && failure.is_shutdown() && !in_game;
        if had_worked || !is_sent_away {
            self.rejected_since = None;
        }
        let began = if is_sent_away {
            Some(*self.rejected_since.get_or_insert(now))
                .filter(|&since| now - since > plan.timeout.0)
        } else if failure.kind() == Kind::TimedOut {
            Some(turns.asked_at())
        } else {
            Some(now)
        };
        match began {
            Some(began) => self.count_error(failure, in_game, began),
            None => worker
                .run()
                .totals()
                .note_sent_away(plan.connections_each()),
        }
        if !plan.keep_going {
            worker.run().note_gave_up();
            return Some(Duration::MAX);
        }
        let crowding = f64::from(plan.players()) / f64::from(PLAYERS_AT_SHORTEST_PAUSE);
        let pause = RETRY_PAUSE.mul_f64(crowding.max(1.0) * (0.5 + self.rng.f64()));
        (!(had_worked && is_sent_away)).then(|| worker.time_of(now) + pause)
    }

    /// The player has been without a server since `began`.
    fn count_error(&mut self, failure: Failure, in_game: bool, began: Instant) {
        let plan = &self.worker.run().setup().plan;
        let mut totals = self.worker.run().totals();
        // A server that answers wrongly is still there.
        if plan.keep_going && failure.kind() != Kind::WrongReply && !self.is_in_outage {
            self.is_in_outage = true;
            totals
                .outages()
                .note_out(self.worker.time_of(began), plan.connections_each());
        }
        if in_game {
            totals.note_game_cut_short();
        }
        totals.fail(self.worker.time(), &failure);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::load::session::TextSession;

    /// With many connections, what a request costs is the cache lines that its task touches.
    #[test]
    fn a_guests_task_stays_small() {
        fn size_of_task<F>(_: fn(Rc<Worker>, u32) -> F) -> usize {
            size_of::<F>()
        }
        let size = size_of_task(play::<TextSession>);
        assert!(size <= 512, "{size} bytes");
    }
}
