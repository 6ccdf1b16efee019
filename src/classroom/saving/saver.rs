//! Batches changes into jobs on the store, and says which have been saved.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tokio::task::{JoinError, JoinHandle, spawn_blocking};
use tracing::{debug, error, warn};

use super::backlog::Backlog;
use super::health::StorageHealth;
use super::job::{Job, Report};
use super::quota::Quotas;
use crate::classroom::class::{
    Changes, ClassId, Deleted, Deletion, PlayerId, Reply, Saved, TeacherError,
};
use crate::classroom::metrics::ClassroomMetrics;
use crate::classroom::store::{LessonHeading, Store, StoreError};
use crate::scoreboard::Tally;
use crate::session::Shared;

/// This often the guests' totals are saved, a failed save is tried again, and the log is moved into
/// the data file.
const ROUTINE: Duration = Duration::from_secs(1);

/// A job that takes longer than this counts as failed until it ends, so that nobody waits longer.
const LONGEST_JOB: Duration = Duration::from_secs(5);

/// Only a teacher's script could have more deletions than this waiting.
const MOST_DELETIONS: usize = 256;

/// Saves are numbered in the order in which they are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SaveNumber(u64);

impl SaveNumber {
    /// What waits for this does not wait.
    pub(crate) const NONE: Self = Self(0);
}

/// How saving is going, and what only the data file knows.
#[derive(Debug)]
pub(crate) struct StorageStatus {
    pub(crate) is_saving: bool,
    /// Whether the disk has stopped answering altogether.
    pub(crate) is_stuck: bool,
    /// Whether the file has every game that the class has counted.
    pub(crate) is_complete: bool,
    /// What the teacher should be told, in whole sentences.
    pub(crate) problem: Option<String>,
    pub(crate) lessons: Arc<[LessonHeading]>,
}

/// Why saving cannot go on, or did not end well.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error(
        "stopped with results that could not be saved ({games} games of named players), because {cause}"
    )]
    Unsaved { games: u64, cause: String },
    #[error(
        "stopped with results that could not be saved ({games} games of named players), because {cause}. \
         They are in {}, and the next start on the same data takes them in", rescue.display()
    )]
    Rescued {
        games: u64,
        cause: String,
        rescue: PathBuf,
    },
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("saving has stopped: {0}")]
    Crashed(#[from] JoinError),
}

/// What the class must do after a job: forget what was deleted, and then let the teacher know.
#[derive(Default)]
pub(crate) struct FinishedJob {
    pub(crate) deleted: Vec<Deleted>,
    pub(crate) replies: Vec<(ClassId, Reply, oneshot::Sender<Reply>)>,
    /// For each proposal, in the order in which they were made, the cause if it was not saved.
    pub(crate) proposals: Vec<Result<(), String>>,
}

struct Running {
    job: JoinHandle<(Store, Report)>,
    since: Instant,
    games: usize,
    /// The guests' totals that will have been saved if it succeeds.
    guests: Tally,
}

/// Runs one job on the store at a time. What changes meanwhile shares the next one, so the more
/// there is to save, the less each change costs.
pub(crate) struct Saver {
    /// Exactly one of these two is set, since a running job has the store.
    store: Option<Store>,
    running: Option<Running>,
    backlog: Backlog,
    deletions: Vec<(ClassId, Deletion, oneshot::Sender<Reply>)>,
    proposals: Vec<Changes>,
    quotas: Quotas,
    /// How many of each class's games its quotas have kept out, since something of it was last deleted.
    over_quota: HashMap<ClassId, u64>,
    /// How many jobs have ended. The running one is the next.
    jobs_done: u64,
    latest_change: SaveNumber,
    last_routine: Instant,
    is_untidy: bool,
    saved_guests: Tally,
    lessons: HashMap<ClassId, Arc<[LessonHeading]>>,
    health: StorageHealth,
    shared: Arc<Shared>,
    metrics: Arc<ClassroomMetrics>,
}

impl Saver {
    pub(crate) fn new(
        mut store: Store,
        classes: impl Iterator<Item = ClassId>,
        shared: Arc<Shared>,
        metrics: Arc<ClassroomMetrics>,
    ) -> Result<Self, StoreError> {
        let (size, limit) = store.size_and_limit();
        metrics.data_bytes.store(size, Relaxed);
        let (mut lessons, mut quotas) = (HashMap::new(), Quotas::new(limit));
        for id in classes {
            lessons.insert(id, store.lessons(id)?.into());
            quotas.set(id, store.usage(id)?);
        }
        Ok(Self {
            lessons,
            quotas,
            over_quota: HashMap::new(),
            proposals: Vec::new(),
            store: Some(store),
            running: None,
            backlog: Backlog::default(),
            deletions: Vec::new(),
            jobs_done: 0,
            latest_change: SaveNumber::NONE,
            last_routine: Instant::now(),
            is_untidy: false,
            saved_guests: Tally::default(),
            health: StorageHealth::default(),
            shared,
            metrics,
        })
    }

    /// Takes out of a class's changes what its quotas have no room for, and returns whose that was.
    pub(crate) fn apply_quotas(&mut self, class: ClassId, changes: &mut Changes) -> Vec<PlayerId> {
        let (losers, games) = self.quotas.admit(changes);
        if games > 0 {
            self.metrics.games_over_quota.fetch_add(games, Relaxed);
            *self.over_quota.entry(class).or_insert_with(|| {
                warn!(class = class.0, "a name or a class has used up its share of store.max_size, so its games are not being saved");
                0
            }) += games;
        }
        losers
    }

    pub(crate) fn has_room_for_name(&self, class: ClassId) -> bool {
        self.quotas.has_room_for_name(class)
    }

    /// Has `changes` saved after all that came before, or not at all. A [`FinishedJob`] says which, unless
    /// this fails at once.
    pub(crate) fn propose(&mut self, changes: Changes) -> Result<(), String> {
        if self.is_stuck() {
            return Err("the disk is not answering".into());
        }
        self.proposals.push(changes);
        Ok(())
    }

    /// Returns the save that has to be waited for. Changes that can wait go with the next, whenever it is.
    pub(crate) fn add(&mut self, changes: Changes) -> SaveNumber {
        let can_wait = changes.can_wait();
        self.backlog.add(changes, self.health.failure().is_some());
        if can_wait {
            SaveNumber::NONE
        } else {
            self.ask_for_save()
        }
    }

    /// The save that will have every change so far, even those that could wait.
    pub(crate) fn everything(&mut self) -> SaveNumber {
        match &self.running {
            _ if !self.backlog.is_empty() => self.ask_for_save(),
            Some(_) => SaveNumber(self.jobs_done + 1),
            None => SaveNumber::NONE,
        }
    }

    fn ask_for_save(&mut self) -> SaveNumber {
        self.latest_change = SaveNumber(self.jobs_done + 1 + u64::from(self.running.is_some()));
        self.latest_change
    }

    /// The deletion follows every change that has been added so far.
    pub(crate) fn delete(
        &mut self,
        class: ClassId,
        deletion: Deletion,
        asker: oneshot::Sender<Reply>,
    ) {
        if self.is_stuck() || self.deletions.len() >= MOST_DELETIONS {
            let refusal = TeacherError::NotDeleted {
                cause: "the disk is not keeping up".into(),
            };
            let _ = asker.send(Reply::TeacherRefused(refusal));
        } else {
            self.deletions.push((class, deletion, asker));
        }
    }

    /// The save that will have every change so far that anybody is told of.
    pub(crate) fn latest_change(&self) -> SaveNumber {
        self.latest_change
    }

    /// Whether there is no point in waiting for that save: it is done, or saving is failing.
    pub(crate) fn is_settled(&self, save: SaveNumber) -> bool {
        save.0 <= self.jobs_done || self.is_failing()
    }

    pub(crate) fn is_failing(&self) -> bool {
        self.health.failure().is_some()
    }

    pub(crate) fn status(&self, class: ClassId) -> StorageStatus {
        let dropped = self.backlog.dropped_of(class);
        let over_quota = self.over_quota.get(&class).map(|games| {
            format!("A name, or this class, has used up its share of store.max_size. Games not saved: {games}. Delete whoever has played far too many games, or an old lesson.")
        });
        StorageStatus {
            is_saving: !self.is_failing(),
            is_stuck: self.is_stuck(),
            is_complete: !self.is_failing() && dropped == 0,
            problem: self
                .health
                .problem(self.unsaved_games(), dropped)
                .into_iter()
                .chain(over_quota)
                .reduce(|first, second| format!("{first} {second}")),
            lessons: self.lessons.get(&class).cloned().unwrap_or_default(),
        }
    }

    pub(crate) fn note_damage(&mut self, damage: &StoreError) {
        error!("{damage}");
        self.health.note_lasting(Some(format!(
            "The data file needs attention: {}.",
            damage.cause()
        )));
    }

    /// Starts a job, if one is due and none is running. A job that runs too long counts as failed.
    pub(crate) fn start_if_due(&mut self) {
        self.metrics
            .is_storage_failing
            .store(self.is_failing(), Relaxed);
        self.metrics
            .unsaved_games
            .store(self.unsaved_games() as u64, Relaxed);
        if self.is_stuck() {
            self.note_failure("the disk is not answering".into());
        } else if self.running.is_none() {
            let is_routine = self.last_routine.elapsed() >= ROUTINE;
            let has_changes = self.latest_change.0 > self.jobs_done && !self.is_failing();
            if is_routine
                || has_changes
                || self.is_untidy
                || !self.deletions.is_empty()
                || !self.proposals.is_empty()
            {
                self.start(is_routine);
            }
        }
    }

    /// Waits for the running job, and for ever if there is none. Cancelling this loses nothing.
    pub(crate) async fn finish_job(&mut self) -> Result<FinishedJob, SaveError> {
        let Some(running) = &mut self.running else {
            return std::future::pending().await;
        };
        let (store, report) = (&mut running.job).await?;
        let guests = running.guests;
        self.running = None;
        self.store = Some(store);
        self.jobs_done += 1;
        match report.saved {
            Ok(()) => {
                self.saved_guests = guests;
                self.health.note_success(self.backlog.dropped());
            }
            Err((error, changes)) => {
                self.metrics.storage_failures.fetch_add(1, Relaxed);
                self.backlog.put_back(changes);
                self.note_failure(error.cause());
            }
        }
        self.lessons.extend(
            report
                .lessons
                .into_iter()
                .map(|(class, lessons)| (class, lessons.into())),
        );
        self.is_untidy = report
            .tidied
            .inspect_err(|error| debug!(%error, "tidying has to wait"))
            .unwrap_or(false);
        report
            .checkpointed
            .inspect(|outcome| self.health.note_checkpoint(outcome));
        self.health.note_lasting(report.warning);
        self.metrics.data_bytes.store(report.size, Relaxed);
        self.quotas.release(&report.deleted, &report.freed);
        for (class, ..) in report
            .replies
            .iter()
            .filter(|(_, reply, _)| matches!(reply, Reply::Done))
        {
            self.over_quota.remove(class);
        }
        let proposals = report
            .proposals
            .into_iter()
            .map(|saved| saved.map(|changes| self.quotas.note_players(&changes)));
        Ok(FinishedJob {
            proposals: proposals.collect(),
            deleted: report.deleted,
            replies: report.replies,
        })
    }

    /// Saves all that is waiting, or fails to. No job is running afterwards.
    pub(crate) async fn flush(&mut self) -> Result<FinishedJob, SaveError> {
        let mut finished = if self.running.is_some() {
            self.finish_job().await?
        } else {
            FinishedJob::default()
        };
        self.start(true);
        let last = self.finish_job().await?;
        finished.deleted.extend(last.deleted);
        finished.replies.extend(last.replies);
        finished.proposals.extend(last.proposals);
        Ok(finished)
    }

    /// Reads a class back, straight after a [`flush`](Self::flush). A deleted one gives nothing.
    pub(crate) async fn reload(&mut self, class: ClassId) -> Result<Option<Saved>, SaveError> {
        let mut store = self.store.take().expect("no job is running");
        let (store, saved) = spawn_blocking(move || {
            let saved = store.load_class(class);
            (store, saved)
        })
        .await?;
        self.store = Some(store);
        Ok(saved?)
    }

    /// Saves all that is waiting, and closes the file. It fails if any result is not in it, even if that is
    /// safe in a rescue file.
    pub(crate) async fn close(&mut self) -> Result<(), SaveError> {
        self.flush().await?;
        let mut store = self.store.take().expect("no job is running");
        if let Some(cause) = self.health.failure().map(str::to_owned) {
            let (games, dropped) = (self.backlog.games() as u64, self.backlog.dropped());
            let (changes, guests) = (
                self.backlog.take(),
                self.shared.scoreboard.guests_since_start() - self.saved_guests,
            );
            let has_any = !changes.is_empty() || !guests.is_empty();
            let rescuing = spawn_blocking(move || has_any.then(|| store.rescue(&changes, guests)));
            return Err(
                match rescuing.await?.and_then(|rescued| {
                    rescued
                        .inspect_err(|error| {
                            error!(cause = error.cause(), "cannot write a rescue file")
                        })
                        .ok()
                }) {
                    Some(rescue) => SaveError::Rescued {
                        games,
                        cause,
                        rescue,
                    },
                    None => SaveError::Unsaved {
                        games: games + dropped,
                        cause,
                    },
                },
            );
        }
        if !spawn_blocking(move || store.checkpoint()).await?? {
            warn!(
                "another program is reading the data file, so the latest results are only in the \
                 -wal file beside it. Keep the two together until the server has run again"
            );
        }
        match self.backlog.dropped() {
            0 => Ok(()),
            games => Err(SaveError::Unsaved {
                games,
                cause: "saving failed for too long earlier on".into(),
            }),
        }
    }

    fn start(&mut self, is_routine: bool) {
        let Some(mut store) = self.store.take() else {
            return;
        };
        let since = Instant::now();
        if is_routine {
            self.last_routine = since;
        }
        let guests = self.shared.scoreboard.guests_since_start();
        let games = self.backlog.games();
        let job = Job {
            changes: self.backlog.take(),
            guests: guests - self.saved_guests,
            deletions: std::mem::take(&mut self.deletions),
            proposals: std::mem::take(&mut self.proposals),
            checkpoint: is_routine,
        };
        let job = spawn_blocking(move || {
            let report = job.run(&mut store);
            (store, report)
        });
        self.running = Some(Running {
            job,
            since,
            games,
            guests,
        });
    }

    fn unsaved_games(&self) -> usize {
        self.backlog.games() + self.running.as_ref().map_or(0, |running| running.games)
    }

    fn is_stuck(&self) -> bool {
        self.running
            .as_ref()
            .is_some_and(|running| running.since.elapsed() > LONGEST_JOB)
    }

    fn note_failure(&mut self, cause: String) {
        self.health
            .note_failure(cause, self.unsaved_games(), self.backlog.dropped());
    }
}
