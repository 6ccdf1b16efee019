//! How tasks reach the office's thread.

use std::io;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::time::{MissedTickBehavior, interval};
use tokio_util::sync::CancellationToken;

use super::office::{Job, Office};

/// Each connection has at most one job here; when it is full, they wait their turn.
const QUEUE: usize = 1024;

/// How finely the class's clocks run.
const TICK: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub(crate) struct Desk {
    queue: mpsc::Sender<Option<Job>>,
    /// Cancelled once the thread has closed the data file.
    done: CancellationToken,
}

#[derive(Debug, thiserror::Error)]
#[error("the thread that runs the class has stopped")]
pub(crate) struct Closed;

impl From<Closed> for io::Error {
    fn from(closed: Closed) -> Self {
        Self::other(closed)
    }
}

impl Desk {
    /// Starts the thread. It ends with [`close`](Self::close), or when the desk is dropped.
    pub(super) fn open(office: Office) -> io::Result<Self> {
        let ((queue, jobs), done) = (mpsc::channel(QUEUE), CancellationToken::new());
        let finished = done.clone().drop_guard();
        std::thread::Builder::new()
            .name("class".into())
            .spawn(move || {
                let _finished = finished;
                office.run(jobs);
            })?;
        Ok(Self { queue, done })
    }

    pub(super) async fn post(
        &self,
        job: impl FnOnce(&mut Office) + Send + 'static,
    ) -> Result<(), Closed> {
        self.queue.send(Some(Box::new(job))).await.or(Err(Closed))
    }

    /// Runs `job`, and returns its answer once what it changed is saved.
    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Office) -> T + Send + 'static,
    ) -> Result<T, Closed> {
        let (sender, receiver) = oneshot::channel();
        self.post(|office| {
            let answer = job(office);
            office.after_commit(|| drop(sender.send(answer)));
        })
        .await?;
        receiver.await.or(Err(Closed))
    }

    /// Keeps the class's clocks running. It returns only if the thread has stopped.
    pub(crate) async fn keep_time(&self) -> Closed {
        let mut ticks = interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while self.post(Office::tick).await.is_ok() {
            ticks.tick().await;
        }
        Closed
    }

    /// Returns when everything is saved and the data file is free.
    pub(crate) async fn close(&self) {
        let _ = self.queue.send(None).await;
        self.done.cancelled().await;
    }
}
