//! The one task that owns the class. It never waits for the disk or for a player.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use tokio::sync::{mpsc, oneshot};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, MissedTickBehavior, interval};
use tracing::error;

use super::class_handle::{ClassHandle, PublishedSettings, Request};
use super::counters::Counters;
use super::outgoing::{Message, Outgoing};
use super::saver::{Aftermath, SaveError, SaveNumber, Saver};
use crate::class::{Class, Codes, Input, Policy, Reply};
use crate::protocol::Farewell;
use crate::session::Shared;
use crate::store::{self, Contents, DataLocation, Store, StoreError};

/// After this many requests, the clocks and the disk get a turn.
const BATCH: usize = 128;

/// The class's clocks run in steps of this length.
const TICK: Duration = Duration::from_millis(100);

/// A longer gap between ticks is the server's doing, such as a shut laptop, and costs no player.
const LONGEST_TICK: Duration = Duration::from_secs(1);

/// What a class is made of, besides what has been saved.
pub(super) struct ClassRecipe {
    pub(super) shared: Arc<Shared>,
    pub(super) policy: Policy,
    /// The source of the secret numbers from which codes are made.
    pub(super) entropy: fn() -> u64,
}

impl ClassRecipe {
    fn build(&self, contents: Contents) -> Class {
        let codes = Codes::new(contents.salt, self.entropy);
        Class::new(
            Arc::clone(&self.shared),
            &self.policy,
            contents.class,
            codes,
            Rng::new(),
        )
    }
}

/// Feeds requests and the passing of time to the [`Class`], hands its changes to the [`Saver`], and
/// lets its answers out through [`Outgoing`].
pub(crate) struct ClassActor {
    class: Class,
    recipe: ClassRecipe,
    requests: mpsc::Receiver<Request>,
    saver: Saver,
    outgoing: Outgoing,
    settings: Arc<PublishedSettings>,
    location: DataLocation,
    is_file_unchecked: bool,
    last_tick: Instant,
}

impl std::fmt::Debug for ClassActor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ClassActor").finish_non_exhaustive()
    }
}

/// Why the actor has woken.
enum Wakeup {
    Requests,
    Tick,
    JobEnded(Aftermath),
}

impl ClassActor {
    pub(super) fn new(
        recipe: ClassRecipe,
        store: Store,
        contents: Contents,
        counters: Arc<Counters>,
    ) -> Result<(Self, ClassHandle), StoreError> {
        let class = recipe.build(contents);
        let settings = Arc::new(PublishedSettings::default());
        settings.publish(class.settings());
        let (handle, requests) = ClassHandle::new(Arc::clone(&settings));
        let actor = Self {
            location: store.location().clone(),
            is_file_unchecked: store.is_unchecked(),
            saver: Saver::new(store, Arc::clone(&recipe.shared), counters)?,
            outgoing: Outgoing::default(),
            last_tick: Instant::now(),
            class,
            recipe,
            requests,
            settings,
        };
        Ok((actor, handle))
    }

    /// Runs until it is stopped or the handle is dropped, and then saves what is left.
    pub(crate) async fn run(mut self) -> Result<(), SaveError> {
        let mut ticks = interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let location = self.location.clone();
        let mut check = self
            .is_file_unchecked
            .then(|| spawn_blocking(move || store::check(&location)));
        let mut batch = Vec::new();
        loop {
            let wakeup = tokio::select! {
                biased;
                aftermath = self.saver.finish_job() => Wakeup::JobEnded(aftermath?),
                _ = ticks.tick() => Wakeup::Tick,
                count = self.requests.recv_many(&mut batch, BATCH) => match count {
                    0 => return self.saver.close().await,
                    _ => Wakeup::Requests,
                },
            };
            if let Some(check) = check.take_if(|check| check.is_finished())
                && let Err(damage) = check.await?
            {
                self.saver.note_damage(&damage);
            }
            if catch_unwind(AssertUnwindSafe(|| self.react(wakeup, &mut batch))).is_err() {
                self.recover().await?;
            }
        }
    }

    fn react(&mut self, wakeup: Wakeup, batch: &mut Vec<Request>) {
        match wakeup {
            Wakeup::Requests => batch.drain(..).for_each(|request| self.serve(request)),
            Wakeup::Tick => {
                let before = std::mem::replace(&mut self.last_tick, Instant::now());
                self.step(
                    Input::Elapsed((self.last_tick - before).min(LONGEST_TICK)),
                    None,
                );
            }
            Wakeup::JobEnded(Aftermath { deleted, replies }) => {
                self.outgoing.release(&self.saver);
                deleted
                    .into_iter()
                    .for_each(|deleted| self.step(Input::Deleted(deleted), None));
                for (reply, asker) in replies {
                    self.outgoing.send(
                        Message::Reply(reply, asker),
                        self.saver.latest_change(),
                        &self.saver,
                    );
                }
            }
        }
        while let Some(connection) = self.outgoing.take_broken() {
            self.step(Input::Left(connection, Farewell::EndOfInput), None);
        }
        self.saver.start_if_due();
        if self.saver.is_failing() {
            self.outgoing.release(&self.saver);
        }
    }

    fn serve(&mut self, request: Request) {
        let view = self.class.view();
        match request {
            Request::Tell(input) => self.step(input, None),
            Request::Ask(input, asker) => self.step(input, Some(asker)),
            Request::Subscribe(connection, mailbox) => self.outgoing.subscribe(connection, mailbox),
            Request::Unsubscribe(connection) => {
                self.outgoing.unsubscribe(connection);
                self.step(Input::Left(connection, Farewell::EndOfInput), None);
            }
            Request::Board(asker) => drop(asker.send(view.board())),
            Request::Lobby(asker) => drop(asker.send(view.lobby())),
            Request::Overview(asker) => drop(asker.send(view.overview())),
            Request::Pupils(first, count, asker) => drop(asker.send(view.pupils(first, count))),
            Request::Storage(asker) => self.outgoing.send(
                Message::Storage(asker),
                self.saver.latest_change(),
                &self.saver,
            ),
            // The requests that are in the queue already are still served.
            Request::Stop => self.requests.close(),
        }
    }

    fn step(&mut self, input: Input, asker: Option<oneshot::Sender<Reply>>) {
        // A player who comes back hears how their last game ended, which may not be saved yet.
        let tells_of_the_past = matches!(input, Input::Guest(..));
        let is_from_teacher = matches!(input, Input::Teacher(_));
        let effects = self.class.handle(input);
        if is_from_teacher {
            self.settings.publish(self.class.settings());
        }
        let own_save = if effects.changes.is_empty() {
            SaveNumber::NONE
        } else {
            self.saver.add(effects.changes)
        };
        let delivery_save = match self.location {
            DataLocation::Memory(_) => SaveNumber::NONE,
            DataLocation::File(_) if tells_of_the_past => self.saver.latest_change(),
            DataLocation::File(_) => own_save,
        };
        for delivery in effects.deliveries {
            self.outgoing
                .send(Message::Delivery(delivery), delivery_save, &self.saver);
        }
        match (effects.reply, asker) {
            (Reply::Delete(deletion), Some(asker)) => self.saver.delete(deletion, asker),
            (reply, Some(asker)) => {
                self.outgoing
                    .send(Message::Reply(reply, asker), own_save, &self.saver)
            }
            (_, None) => {}
        }
    }

    /// After a panic the class may be in any state, so it starts again from the data file, as after
    /// a restart. Its players have to rejoin; guests play on.
    async fn recover(&mut self) -> Result<(), SaveError> {
        error!("the class has met a fault, and is starting again from what was saved");
        let (contents, aftermath) = self.saver.reload().await?;
        self.class = self.recipe.build(contents);
        self.settings.publish(self.class.settings());
        self.outgoing.release(&self.saver);
        self.outgoing.unsubscribe_all();
        for (reply, asker) in aftermath.replies {
            self.outgoing
                .send(Message::Reply(reply, asker), SaveNumber::NONE, &self.saver);
        }
        Ok(())
    }
}
