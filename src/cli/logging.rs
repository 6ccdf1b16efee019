//! The server's log and its other output, none of which may hold it up.
//!
//! A write to a pipe that nobody reads, or to a terminal that is paused, blocks for ever. So every
//! write is made by a thread that nothing waits for without a limit.

use std::backtrace::Backtrace;
use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, panic, thread};

use tracing::{error, warn};
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::Layer;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use crate::config::LogFormat;

/// While this many lines are waiting to be written, further ones are dropped.
const MOST_WAITING_LINES: usize = 4096;

/// How long the process waits for a reader to take one piece of output.
const READER_PATIENCE: Duration = Duration::from_secs(1);

/// The running log. Dropping it writes the lines that are still waiting, if anybody reads them.
#[must_use]
pub(super) struct Log {
    /// This is `None` only while the log is being dropped.
    writer: Option<WorkerGuard>,
    losses: ErrorCounter,
}

impl Log {
    /// Sends this process's events and panics to standard error.
    pub(super) fn start(format: LogFormat) -> Self {
        let (queue, writer) = NonBlockingBuilder::default()
            .buffered_lines_limit(MOST_WAITING_LINES)
            .lossy(true)
            .thread_name("log")
            .finish(io::stderr());
        let losses = queue.error_counter();
        let lines = tracing_subscriber::fmt::layer()
            .with_writer(queue)
            .log_internal_errors(false);
        let lines = match format {
            LogFormat::Text => lines.with_ansi(wants_colour()).boxed(),
            LogFormat::Json => lines.json().boxed(),
        };
        let installed = tracing_subscriber::registry()
            .with(lines)
            .with(filter())
            .try_init();
        // A program that embeds this one may have a subscriber already, and then keeps its hook too.
        if installed.is_ok() {
            panic::set_hook(Box::new(log_panic));
        }
        Self {
            writer: Some(writer),
            losses,
        }
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let lines = self.losses.dropped_lines();
        if lines > 0 {
            warn!(lines, "the log was not read in time, so lines were dropped");
        }
        // If the queue is full, the guard's own drop complains on standard output, which can block.
        let writer = self.writer.take();
        write_or_give_up(move || drop(writer));
    }
}

/// Runs `write` on a thread of its own, and waits for it no longer than [`READER_PATIENCE`].
/// A write that takes longer still completes if a reader comes before the process ends.
pub(super) fn write_or_give_up(write: impl FnOnce() + Send + 'static) {
    let (done, wait) = mpsc::channel();
    // If no thread can be started, `done` is dropped and the wait ends at once.
    let _ = thread::Builder::new().spawn(move || {
        write();
        let _ = done.send(());
    });
    let _ = wait.recv_timeout(READER_PATIENCE);
}

fn filter() -> Targets {
    let asked = env::var("RUST_LOG")
        .ok()
        .and_then(|targets| targets.parse().ok());
    let usual = || {
        Targets::new()
            .with_default(LevelFilter::WARN)
            .with_target("laststick", LevelFilter::INFO)
    };
    // The WebSocket library would log whole messages, and with them names and rejoin codes.
    asked
        .unwrap_or_else(usual)
        .with_target("tungstenite", LevelFilter::OFF)
}

/// Follows <https://no-color.org>, where an empty value counts as unset.
fn wants_colour() -> bool {
    io::stderr().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && super::console::enable_colours()
}

/// The standard hook writes to standard error itself, which could block the panicking thread.
fn log_panic(panic: &panic::PanicHookInfo<'_>) {
    let thread = thread::current();
    error!(thread = thread.name(), backtrace = %Backtrace::capture(), "{panic}");
}
