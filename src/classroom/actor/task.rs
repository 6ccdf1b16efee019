//! The one task that owns the classes. It never waits for a player, nor for the disk unless a class
//! has to be read back.

use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, MissedTickBehavior, interval};

use super::classes::{ClassRecipe, Classes};
use super::directory::Directory;
use super::outgoing::{Message, Outgoing};
use super::owner::{OwnerCommand, OwnerReply};
use super::published::Published;
use super::requests::{Request, Requests};
use crate::classroom::class::{Changes, ClassId, Deleted, Deletion, Input, Reply, Saved};
use crate::classroom::metrics::ClassroomMetrics;
use crate::classroom::protocol::ClassRefusal;
use crate::classroom::saving::{FinishedJob, SaveError, SaveNumber, Saver};
use crate::classroom::store::{self, Contents, DataLocation, Store, StoreError};
use crate::protocol::Farewell;

/// After this many requests, the clocks and the disk get a turn.
const BATCH: usize = 128;

/// The classes' clocks run in steps of this length.
const TICK: Duration = Duration::from_millis(100);

/// A longer gap between ticks is the server's doing, such as a shut laptop, and costs no player.
const LONGEST_TICK: Duration = Duration::from_secs(1);

/// Feeds requests and the passing of time to the [`Classes`], hands their changes to the [`Saver`],
/// and lets their answers out through [`Outgoing`].
pub(crate) struct ClassActor {
    classes: Classes,
    /// A strong reference would keep the queue open, and so this task alive, for ever.
    directory: Weak<Directory>,
    requests: mpsc::Receiver<Request>,
    saver: Saver,
    outgoing: Outgoing,
    location: DataLocation,
    is_file_unchecked: bool,
    last_tick: Instant,
}

impl std::fmt::Debug for ClassActor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ClassActor").finish_non_exhaustive()
    }
}

impl ClassActor {
    pub(crate) fn new(
        recipe: ClassRecipe,
        store: Store,
        contents: Contents,
        metrics: Arc<ClassroomMetrics>,
    ) -> Result<(Self, Arc<Directory>), StoreError> {
        let location = store.location().clone();
        let is_file_unchecked = store.is_unchecked();
        let ids = contents.classes.iter().map(|(class, _)| class.id);
        let saver = Saver::new(store, ids, Arc::clone(&recipe.shared), metrics)?;
        let mut classes = Classes::new(recipe);
        let started = contents.classes.into_iter().map(|(record, saved)| {
            let published = Arc::<Published>::default();
            classes.start(record.id, record.salt, saved, Arc::clone(&published));
            (record, published)
        });
        let (sender, requests) = Requests::new();
        let directory = Arc::new(Directory::new(
            sender,
            started.collect(),
            contents.last_class,
        ));
        let actor = Self {
            classes,
            directory: Arc::downgrade(&directory),
            requests,
            saver,
            outgoing: Outgoing::default(),
            location,
            is_file_unchecked,
            last_tick: Instant::now(),
        };
        Ok((actor, directory))
    }

    /// Runs until it is stopped or every handle is dropped, and then saves what is left.
    pub(crate) async fn run(mut self) -> Result<(), SaveError> {
        let mut ticks = interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let location = self.location.clone();
        let mut check = self
            .is_file_unchecked
            .then(|| spawn_blocking(move || store::check(&location)));
        let mut batch = Vec::new();
        loop {
            tokio::select! {
                biased;
                finished = self.saver.finish_job() => self.follow_job(finished?),
                _ = ticks.tick() => self.tick(),
                count = self.requests.recv_many(&mut batch, BATCH) => match count {
                    0 => return self.saver.close().await,
                    _ => batch.drain(..).for_each(|request| self.serve(request)),
                },
            }
            if let Some(check) = check.take_if(|check| check.is_finished())
                && let Err(damage) = check.await?
            {
                self.saver.note_damage(&damage);
            }
            while let Some((class, connection)) = self.outgoing.take_broken() {
                self.step(class, Input::Left(connection, Farewell::EndOfInput), None);
            }
            if let Some(class) = self.classes.first_broken() {
                self.recover(class).await?;
            }
            self.saver.start_if_due();
            if self.saver.is_failing() {
                self.outgoing.release(&self.saver);
            }
        }
    }

    fn tick(&mut self) {
        let before = std::mem::replace(&mut self.last_tick, Instant::now());
        let elapsed = (self.last_tick - before).min(LONGEST_TICK);
        for class in self.classes.with_clocks_running() {
            self.step(class, Input::Elapsed(elapsed), None);
        }
    }

    fn follow_job(&mut self, FinishedJob { deleted, replies }: FinishedJob) {
        self.outgoing.release(&self.saver);
        for (class, deleted) in deleted.into_iter().flat_map(Deleted::by_class) {
            let is_whole_class = matches!(deleted, Deleted::Class(_));
            self.step(class, Input::Deleted(deleted), None);
            if is_whole_class {
                self.classes.remove(class);
                self.directory
                    .upgrade()
                    .inspect(|directory| directory.remove(class));
            }
        }
        for (reply, asker) in replies {
            self.outgoing.send(
                Message::Reply(reply, asker),
                self.saver.latest_change(),
                &self.saver,
            );
        }
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Tell(class, input) => self.step(class, input, None),
            // A guest may have chosen a class that has been deleted since.
            Request::Ask(class, Input::Guest(..), asker) if !self.classes.exists(class) => {
                drop(asker.send(Reply::GuestRefused(ClassRefusal::NoSuchClass)))
            }
            Request::Ask(class, input, asker) => self.step(class, input, Some(asker)),
            Request::Read(class, read) => self.classes.read(class, read),
            Request::Subscribe(class, connection, mailbox) => {
                self.outgoing.subscribe(class, connection, mailbox)
            }
            Request::Unsubscribe(class, connection) => {
                self.outgoing.unsubscribe(connection);
                self.step(class, Input::Left(connection, Farewell::EndOfInput), None);
            }
            Request::Storage(class, asker) => {
                let save = self.saver.everything();
                self.outgoing
                    .send(Message::Storage(class, asker), save, &self.saver);
            }
            Request::FindCode(code, asker) => drop(asker.send(self.classes.with_code(&code))),
            Request::Owner(command, asker) => {
                if let Some(directory) = self.directory.upgrade() {
                    drop(asker.send(self.handle_owner(command, &directory)));
                }
            }
            Request::DeleteClass(class, asker) => self.saver.delete(Deletion::Class(class), asker),
            // The requests that are in the queue already are still served.
            Request::Stop => self.requests.close(),
        }
    }

    fn handle_owner(&mut self, command: OwnerCommand, directory: &Directory) -> OwnerReply {
        let mut changes = Changes::default();
        let (record, key) = match command {
            OwnerCommand::Amend(id, change) => {
                directory.amend(id, change, self.classes.entropy())?
            }
            OwnerCommand::Create { title } => {
                let published = Arc::<Published>::default();
                let (record, key) =
                    directory.create(&title, Arc::clone(&published), self.classes.entropy())?;
                let saved = Saved::new(record.id);
                changes
                    .lessons
                    .insert(saved.lesson.id, saved.lesson.clone());
                self.classes.start(record.id, record.salt, saved, published);
                (record, key)
            }
        };
        changes.classes.insert(record.id, record.clone());
        self.saver.add(changes);
        Ok((record, key))
    }

    fn step(&mut self, class: ClassId, input: Input, asker: Option<oneshot::Sender<Reply>>) {
        // A player who comes back hears how their last game ended, which may not be saved yet.
        let tells_of_the_past = matches!(input, Input::Guest(..));
        let Some(effects) = self.classes.handle(class, input) else {
            return;
        };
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

    /// Starts a class that has panicked again from the data file, as after a restart. Its players have
    /// to rejoin. While saving fails the file would lack results, so the class stays closed until then.
    async fn recover(&mut self, class: ClassId) -> Result<(), SaveError> {
        if !self.saver.is_failing() {
            let finished = self.saver.flush().await?;
            self.follow_job(finished);
            if !self.saver.is_failing()
                && let Some(saved) = self.saver.reload(class).await?
            {
                self.classes.restart(class, saved);
            }
        }
        self.outgoing.unsubscribe_all(class);
        Ok(())
    }
}
