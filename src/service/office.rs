//! The one thread that owns the class and writes the data file.
//!
//! It takes whatever jobs are waiting, saves what they changed in one commit, and only then lets
//! anybody hear of it. It never waits on a player.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;
use tracing::{error, info};

use super::counters::Counters;
use crate::class::{Changes, Class, ConnectionId, Delivery};
use crate::protocol::{ClassNotice, Event, Farewell};
use crate::scoreboard::Tally;
use crate::session::Shared;
use crate::store::{Deletion, Store, StoreError};

/// The most jobs that share a commit.
const BATCH: usize = 128;

/// Deliveries that may wait for one connection: more than a batch can bring it.
const MAILBOX: usize = 2 * BATCH;

/// How often the totals are saved, and how often a failed save is tried again.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// A longer gap between ticks is the server's doing, such as a shut laptop, and costs no player.
const LONGEST_TICK: Duration = Duration::from_secs(1);

const COMPLAINT_INTERVAL: Duration = Duration::from_secs(30);

pub(super) type Job = Box<dyn FnOnce(&mut Office) + Send>;

/// A named player's end of their link.
#[derive(Debug)]
pub(super) struct Membership {
    pub(super) link: ConnectionId,
    pub(super) mailbox: mpsc::Receiver<Delivery>,
}

pub(crate) struct Office {
    pub(crate) class: Class,
    pub(crate) store: Store,
    shared: Arc<Shared>,
    counters: Arc<Counters>,
    mailboxes: HashMap<ConnectionId, mpsc::Sender<Delivery>>,
    last_link: u64,
    /// Answers that wait for the commit.
    answers: Vec<Box<dyn FnOnce() + Send>>,
    saved_totals: Tally,
    last_save: Instant,
    last_tick: Instant,
    /// While saving fails, when the log last said so.
    failing: Option<Instant>,
}

impl Office {
    pub(super) fn new(
        class: Class,
        store: Store,
        shared: Arc<Shared>,
        counters: Arc<Counters>,
    ) -> Self {
        Self {
            class,
            store,
            saved_totals: shared.scoreboard.totals(),
            shared,
            counters,
            mailboxes: HashMap::new(),
            last_link: 0,
            answers: Vec::new(),
            last_save: Instant::now(),
            last_tick: Instant::now(),
            failing: None,
        }
    }

    /// Returns, having saved everything, when the queue closes or brings a `None`.
    pub(super) fn run(mut self, mut queue: mpsc::Receiver<Option<Job>>) {
        let (mut batch, mut open) = (Vec::new(), true);
        while open && queue.blocking_recv_many(&mut batch, BATCH) > 0 {
            for job in batch.drain(..) {
                match job {
                    Some(job) => job(&mut self),
                    None => open = false,
                }
            }
            self.save_if_due();
            self.answers.drain(..).for_each(|answer| answer());
            self.deliver();
        }
        if let Err(error) = self.save() {
            let games = self.class.unsaved.games.len();
            error!(%error, games, "stopping with results that could not be saved");
        }
    }

    pub(super) fn after_commit(&mut self, answer: impl FnOnce() + Send + 'static) {
        self.answers.push(Box::new(answer));
    }

    /// Offers the class a new link, and gives it a mailbox if the class takes it.
    pub(super) fn admit<E>(
        &mut self,
        offer: impl FnOnce(&mut Class, ConnectionId) -> Result<(), E>,
    ) -> Result<Membership, E> {
        self.last_link += 1;
        let link = ConnectionId(self.last_link);
        offer(&mut self.class, link)?;
        let (sender, mailbox) = mpsc::channel(MAILBOX);
        self.mailboxes.insert(link, sender);
        Ok(Membership { link, mailbox })
    }

    /// Runs the clocks, and notices connections that ended without a word.
    pub(super) fn tick(&mut self) {
        for (link, _) in self.mailboxes.extract_if(|_, mailbox| mailbox.is_closed()) {
            self.class.leave(link, Farewell::EndOfInput);
        }
        let before = std::mem::replace(&mut self.last_tick, Instant::now());
        self.class
            .advance((self.last_tick - before).min(LONGEST_TICK));
    }

    pub(crate) fn is_saving(&self) -> bool {
        self.failing.is_none()
    }

    /// Players must have been removed first, and a lesson must be over.
    pub(crate) fn delete(&mut self, deletion: &Deletion) -> Result<(), StoreError> {
        self.save()?;
        self.class.reload(self.store.delete(deletion)?);
        self.save()
    }

    fn save_if_due(&mut self) {
        let is_urgent = self.failing.is_none() && !self.class.unsaved.is_empty();
        if !is_urgent && self.last_save.elapsed() < SAVE_INTERVAL {
            return;
        }
        match (self.save(), self.failing) {
            (Ok(()), None) => {}
            (Ok(()), Some(_)) => {
                self.failing = None;
                info!("results are being saved again");
            }
            (Err(_), Some(logged)) if logged.elapsed() < COMPLAINT_INTERVAL => {}
            (Err(error), _) => {
                self.failing = Some(Instant::now());
                error!(%error, "results are not being saved; is the disk full? Play goes on");
            }
        }
    }

    /// What cannot be saved stays for the next try.
    fn save(&mut self) -> Result<(), StoreError> {
        let totals = self.shared.scoreboard.totals();
        if totals != self.saved_totals || !self.class.unsaved.is_empty() {
            let saved = self.store.save(&self.class.unsaved, totals);
            self.last_save = Instant::now();
            saved.inspect_err(|_| self.counters.storage_failures.add_one())?;
            self.class.unsaved = Changes::default();
            self.saved_totals = totals;
        }
        Ok(())
    }

    fn deliver(&mut self) {
        for mut delivery in std::mem::take(&mut self.class.deliveries) {
            let is_lasting =
                |event: &Event| matches!(event, Event::Over { .. } | Event::Joined { .. });
            if self.failing.is_some()
                && let Some(index) = delivery.events.iter().rposition(is_lasting)
            {
                delivery
                    .events
                    .insert(index + 1, Event::ClassNotice(ClassNotice::NotSaved));
            }
            let (link, is_last) = (
                delivery.link,
                matches!(delivery.events.last(), Some(Event::Bye(_))),
            );
            let sent = self
                .mailboxes
                .get(&link)
                .is_some_and(|mailbox| mailbox.try_send(delivery).is_ok());
            if is_last || !sent {
                self.mailboxes.remove(&link);
                self.class.leave(link, Farewell::EndOfInput);
            }
        }
    }
}
