//! One scoreboard for several servers, through Valkey or Redis. This is the `cluster` feature.
//!
//! Games touch only the local atomics. A thread publishes those four times a second, and adds what
//! the other servers have published.

mod exchange;
mod field;
mod run;
mod store;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, thread};

use redis::RedisResult;
use tokio::sync::oneshot;
use tokio::time::timeout;
use tracing::{info, warn};

use crate::config::{Settings, StoreUrl};
use crate::scoreboard::History;
use crate::session::Shared;
use exchange::{Exchange, MOST_RUNS};
use store::{KEY, PATIENCE, Store};

/// A game takes up to two of these to show on another server: one to publish, and one to read.
const INTERVAL: Duration = Duration::from_millis(250);

/// The handle of the thread that talks to the store. The thread ends when this is dropped.
#[derive(Debug)]
pub(crate) struct Publisher {
    running: mpsc::Sender<()>,
    ended: oneshot::Receiver<()>,
}

impl Publisher {
    /// Waits up to a second for the first sums, so that the first player sees them. A store that is
    /// away is no error: the thread keeps trying.
    ///
    /// Returns `None` if no store is configured.
    pub(crate) async fn start(
        settings: &Settings,
        shared: &Arc<Shared>,
    ) -> io::Result<Option<Self>> {
        let Some(url) = settings.scoreboard.url.clone() else {
            return Ok(None);
        };
        let exchange = match shared.scoreboard.history() {
            Some(history) => Exchange::new(history),
            None => Exchange::new(&History {
                current: getrandom::u64().map_err(io::Error::other)?.to_string(),
                ..History::default()
            }),
        };
        shared.scoreboard.set_store_is_up(false);
        let mut worker = Worker {
            url,
            shared: Arc::clone(shared),
            exchange,
            store: None,
            last_answer: Instant::now(),
            last_report: String::new(),
        };
        let (running, stopped) = mpsc::channel();
        let (first_round, has_first_round) = oneshot::channel::<()>();
        let (last_round, ended) = oneshot::channel();
        thread::Builder::new()
            .name("scoreboard".into())
            .spawn(move || {
                worker.round();
                drop(first_round);
                while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    worker.round();
                }
                worker.round();
                drop(last_round);
            })?;
        let _ = timeout(PATIENCE, has_first_round).await;
        Ok(Some(Self { running, ended }))
    }

    /// Gives the last games a second to be published. Any that are not go out at the next start.
    pub(crate) async fn stop(self) {
        drop(self.running);
        let _ = timeout(PATIENCE, self.ended).await;
    }
}

struct Worker {
    url: StoreUrl,
    shared: Arc<Shared>,
    exchange: Exchange,
    store: Option<Store>,
    last_answer: Instant,
    /// This is what the log last said of the store, so that it says only what is new.
    last_report: String,
}

impl Worker {
    fn round(&mut self) {
        let outcome = self.publish_and_read();
        self.shared.scoreboard.set_store_is_up(outcome.is_ok());
        if outcome.is_err() {
            (self.exchange).show(self.last_answer.elapsed(), &self.shared.scoreboard);
        }
        let report = format!("{outcome:?}");
        if report == self.last_report {
            return;
        }
        self.last_report = report;
        let store = &self.url;
        match outcome {
            Ok(findings) => {
                info!(%store, "sharing the scoreboard");
                if findings.is_full {
                    warn!(%store, "the shared scoreboard has over {MOST_RUNS} runs, and leaves the rest out");
                }
                if let Some(first) = findings.first_bad_field {
                    let fields = findings.bad_fields;
                    warn!(%store, fields, first, "ignoring bad fields of the shared scoreboard; `DEL {KEY}` clears them");
                }
            }
            Err(error) => {
                warn!(%store, %error, "cannot share the scoreboard; playing on, and still trying")
            }
        }
    }

    fn publish_and_read(&mut self) -> RedisResult<Findings> {
        let mut store = match self.store.take() {
            Some(store) => store,
            None => Store::connect(&self.url)?,
        };
        let stored = store.read()?;
        self.last_answer = Instant::now();
        store.correct(self.exchange.compare(&stored.runs, &self.shared.scoreboard))?;
        self.store = Some(store);
        Ok(Findings {
            is_full: stored.runs.len() > MOST_RUNS,
            bad_fields: stored.bad_fields.len(),
            first_bad_field: stored.bad_fields.into_iter().min(),
        })
    }
}

/// What the log should say of the store's contents.
#[derive(Debug)]
struct Findings {
    is_full: bool,
    bad_fields: usize,
    first_bad_field: Option<String>,
}
