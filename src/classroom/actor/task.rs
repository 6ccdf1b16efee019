//! The one task that owns the classes. It never waits for a player, nor for the disk unless a class
//! has to be read back.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::sync::{OwnedMutexGuard, OwnedRwLockWriteGuard, mpsc, oneshot};
use tokio::task::{spawn_blocking, yield_now};
use tokio::time::{Instant, MissedTickBehavior, interval};

use super::classes::{ClassRecipe, Classes};
use super::directory::Directory;
use super::fair_queue::FairQueue;
use super::outgoing::{Message, Outgoing, warn_of_unsaved};
use super::published::Published;
use super::requests::{Request, Requests};
use crate::classroom::class::{
    Changes, ClassId, ClassRecord, Commit, Deleted, Deletion, Input, Reply, Saved, TeacherError,
};
use crate::classroom::metrics::ClassroomMetrics;
use crate::classroom::protocol::{ClassCommand, ClassRefusal};
use crate::classroom::saving::{FinishedJob, SaveError, SaveNumber, Saver};
use crate::classroom::store::{self, Contents, DataLocation, Store, StoreError};
use crate::protocol::Farewell;

/// After serving requests for this long, the actor lets the clocks, the disk and other tasks have a turn.
const TIME_SLICE: Duration = Duration::from_millis(2);

/// With this many requests waiting for their class's turn, no more are taken from the channel.
const MOST_WAITING: usize = 1 << 16;

/// A class forgets this many deleted players in one turn.
const PLAYERS_IN_A_PIECE: usize = 100;

/// The longest wait is reported for the metrics this often.
const DELAY_REPORTS: Duration = Duration::from_secs(1);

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
    /// Each request is here with the time at which it was taken from the channel.
    waiting: FairQueue<Option<ClassId>, (Instant, Request)>,
    /// The proposals that the saver has, in the same order.
    proposed: VecDeque<(Proposed, oneshot::Sender<Reply>)>,
    saver: Saver,
    outgoing: Outgoing,
    location: DataLocation,
    is_file_unchecked: bool,
    last_tick: Instant,
    metrics: Arc<ClassroomMetrics>,
    /// The longest that a request or a tick has waited since `last_report`.
    longest_wait: Duration,
    last_report: Instant,
}

/// What to do once a proposal is saved. Its guard keeps out whatever could conflict with it until then.
enum Proposed {
    InClass {
        class: ClassId,
        commit: Commit,
        _guard: OwnedRwLockWriteGuard<()>,
    },
    Class {
        record: ClassRecord,
        is_new: bool,
        _guard: OwnedMutexGuard<()>,
    },
    /// The asker puts the key in force.
    OwnerKey,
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
        let saver = Saver::new(store, ids, Arc::clone(&recipe.shared), Arc::clone(&metrics))?;
        let entropy = recipe.entropy;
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
            entropy,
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
            waiting: FairQueue::default(),
            proposed: VecDeque::new(),
            metrics,
            longest_wait: Duration::ZERO,
            last_report: Instant::now(),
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
        // A lesson that timed out while the server was stopped ends before anybody asks about it.
        self.tick();
        let mut batch = Vec::new();
        loop {
            let (room, has_waiting) = (
                MOST_WAITING.saturating_sub(self.waiting.len()),
                self.waiting.len() > 0,
            );
            let has_more = !(self.requests.is_closed() && self.requests.is_empty());
            if !has_more && !has_waiting {
                return self.saver.close().await;
            }
            tokio::select! {
                biased;
                finished = self.saver.finish_job() => self.follow_job(finished?),
                _ = ticks.tick() => self.tick(),
                _ = self.requests.recv_many(&mut batch, room), if has_more && room > 0 => {
                    batch.drain(..).for_each(|request| self.enqueue(request));
                }
                () = std::future::ready(()), if has_waiting => {}
            }
            self.serve_for_a_time_slice();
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
            if self.waiting.len() > 0 {
                yield_now().await;
            }
        }
    }

    fn enqueue(&mut self, request: Request) {
        self.waiting
            .push(request.class(), (Instant::now(), request));
    }

    fn serve_for_a_time_slice(&mut self) {
        let start = Instant::now();
        let mut now = start;
        while now - start < TIME_SLICE
            && let Some((since, request)) = self.waiting.pop()
        {
            self.longest_wait = self.longest_wait.max(now - since);
            self.serve(request);
            now = Instant::now();
        }
    }

    fn tick(&mut self) {
        let before = std::mem::replace(&mut self.last_tick, Instant::now());
        let elapsed = (self.last_tick - before).min(LONGEST_TICK);
        self.longest_wait = self
            .longest_wait
            .max((self.last_tick - before).saturating_sub(TICK));
        if self.last_tick - self.last_report >= DELAY_REPORTS {
            self.last_report = self.last_tick;
            self.metrics
                .actor_delay
                .report(std::mem::take(&mut self.longest_wait), DELAY_REPORTS + TICK);
            self.waiting.shrink();
        }
        for class in self.classes.with_clocks_running() {
            self.step(class, Input::Elapsed(elapsed), None);
        }
    }

    fn follow_job(
        &mut self,
        FinishedJob {
            deleted,
            replies,
            proposals,
        }: FinishedJob,
    ) {
        self.outgoing.release(&self.saver);
        for (class, deleted) in deleted.into_iter().flat_map(Deleted::by_class) {
            self.forget(class, deleted);
        }
        for (class, reply, asker) in replies {
            self.enqueue(Request::Answer(class, reply, asker));
        }
        for outcome in proposals {
            match (self.proposed.pop_front(), outcome) {
                (Some((proposed, asker)), Ok(())) => self.commit(proposed, asker),
                (Some((_, asker)), Err(cause)) => refuse_as_unsaved(asker, cause),
                (None, _) => {}
            }
        }
    }

    /// Tells a class what the store has deleted.
    fn forget(&mut self, class: ClassId, deleted: Deleted) {
        match deleted {
            // Ten thousand at once would hold up every other class.
            Deleted::Players(ids) if ids.len() > PLAYERS_IN_A_PIECE => {
                for piece in ids.chunks(PLAYERS_IN_A_PIECE) {
                    self.enqueue(Request::Tell(
                        class,
                        Input::Deleted(Deleted::Players(piece.to_vec())),
                    ));
                }
            }
            Deleted::Class(_) => {
                self.step(class, Input::Deleted(deleted), None);
                self.classes.remove(class);
                self.directory
                    .upgrade()
                    .inspect(|directory| directory.remove(class));
            }
            _ => self.step(class, Input::Deleted(deleted), None),
        }
    }

    fn propose(&mut self, changes: Changes, proposed: Proposed, asker: oneshot::Sender<Reply>) {
        if changes.is_empty() {
            return self.commit(proposed, asker);
        }
        match self.saver.propose(changes) {
            Ok(()) => self.proposed.push_back((proposed, asker)),
            Err(cause) => refuse_as_unsaved(asker, cause),
        }
    }

    fn commit(&mut self, proposed: Proposed, asker: oneshot::Sender<Reply>) {
        match proposed {
            Proposed::InClass {
                class,
                commit,
                _guard,
            } => self.step(class, Input::Commit(Box::new(commit)), Some(asker)),
            Proposed::Class {
                record,
                is_new,
                _guard,
            } => {
                let Some(directory) = self.directory.upgrade() else {
                    return;
                };
                if is_new {
                    let published = Arc::<Published>::default();
                    self.classes.start(
                        record.id,
                        record.salt,
                        Saved::new(record.id),
                        Arc::clone(&published),
                    );
                    directory.insert(record, published);
                } else {
                    directory.replace(record);
                }
                let _ = asker.send(Reply::Done);
            }
            Proposed::OwnerKey => drop(asker.send(Reply::Done)),
        }
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Tell(class, input) => self.step(class, input, None),
            // A guest may have chosen a class that has been deleted since.
            Request::Ask(class, Input::Guest(..), asker) if !self.classes.exists(class) => {
                drop(asker.send(Reply::GuestRefused(ClassRefusal::NoSuchClass)))
            }
            Request::Ask(
                class,
                Input::Guest(_, ClassCommand::Join(_) | ClassCommand::Rehearse(_), _),
                asker,
            ) if !self.saver.has_room_for_name(class) => {
                drop(asker.send(Reply::GuestRefused(ClassRefusal::NoRoom)))
            }
            Request::Ask(class, input, asker) => self.step(class, input, Some(asker)),
            Request::Propose(class, command, _guard, asker) => {
                match self.run_step(class, Input::Teacher(command)) {
                    Some((Reply::Propose(proposal), _)) => self.propose(
                        proposal.changes,
                        Proposed::InClass {
                            class,
                            commit: proposal.commit,
                            _guard,
                        },
                        asker,
                    ),
                    Some((refusal, _)) => drop(asker.send(refusal)),
                    None => {}
                }
            }
            Request::Answer(_, reply, asker) => self.outgoing.send(
                Message::Reply(reply, asker),
                self.saver.latest_change(),
                &self.saver,
            ),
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
            Request::PutClass(record, guard, asker) => self.propose_class(record, guard, asker),
            Request::SaveOwnerKey(key, asker) => {
                let changes = Changes {
                    host_key: Some(key),
                    ..Changes::default()
                };
                self.propose(changes, Proposed::OwnerKey, asker)
            }
            Request::DeleteClass(class, asker) => {
                self.saver.delete(class, Deletion::Class(class), asker)
            }
            // The requests that are in the queue already are still served.
            Request::Stop => self.requests.close(),
        }
    }

    fn propose_class(
        &mut self,
        record: ClassRecord,
        _guard: OwnedMutexGuard<()>,
        asker: oneshot::Sender<Reply>,
    ) {
        let is_new = self
            .directory
            .upgrade()
            .is_some_and(|directory| directory.is_next(record.id));
        let mut changes = Changes::default();
        changes.classes.insert(record.id, record.clone());
        changes.lessons.extend(
            is_new
                .then(|| Saved::new(record.id).lesson)
                .map(|lesson| (lesson.id, lesson)),
        );
        self.propose(
            changes,
            Proposed::Class {
                record,
                is_new,
                _guard,
            },
            asker,
        );
    }

    fn step(&mut self, class: ClassId, input: Input, asker: Option<oneshot::Sender<Reply>>) {
        match (self.run_step(class, input), asker) {
            (Some((Reply::Delete(deletion), _)), Some(asker)) => {
                self.saver.delete(class, deletion, asker)
            }
            (Some((reply, save)), Some(asker)) => {
                self.outgoing
                    .send(Message::Reply(reply, asker), save, &self.saver)
            }
            _ => {}
        }
    }

    /// Has a class take a step, and sends on its changes and deliveries. Returns its reply, and the save
    /// that the reply has to wait for.
    fn run_step(&mut self, class: ClassId, input: Input) -> Option<(Reply, SaveNumber)> {
        // A player who comes back hears how their last game ended, which may not be saved yet.
        let tells_of_the_past = matches!(input, Input::Guest(..));
        let mut effects = self.classes.handle(class, input)?;
        let (mut over_quota, mut own_save) = (Vec::new(), SaveNumber::NONE);
        if !effects.changes.is_empty() {
            over_quota = self.saver.apply_quotas(class, &mut effects.changes);
            own_save = self.saver.add(effects.changes);
        }
        let delivery_save = match self.location {
            DataLocation::Memory(_) => SaveNumber::NONE,
            DataLocation::File(_) if tells_of_the_past => self.saver.latest_change(),
            DataLocation::File(_) => own_save,
        };
        for mut delivery in effects.deliveries {
            if over_quota.contains(&delivery.player) {
                warn_of_unsaved(&mut delivery.events, true);
            }
            self.outgoing
                .send(Message::Delivery(delivery), delivery_save, &self.saver);
        }
        Some((effects.reply, own_save))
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

fn refuse_as_unsaved(asker: oneshot::Sender<Reply>, cause: String) {
    // The teacher may have stopped waiting.
    let _ = asker.send(Reply::TeacherRefused(TeacherError::NotSaved { cause }));
}
