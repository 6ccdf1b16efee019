//! A student's program, under a pseudo-terminal.

use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};

use tempfile::TempDir;

use super::processes::{ProcessTree, processor_time};
use super::waiting::{Activity, Watch};
use super::{LONGEST_REPLY, Link, Stop, quiet_time};
use crate::check::reader::plain_text;

/// On a busy machine a reply is awaited for up to this many times the timeout.
const MOST_TIMEOUTS: u32 = 20;

/// The fields are dropped in order, so the processes end before their terminal closes.
pub(super) struct Terminal {
    processes: ProcessTree,
    keyboard: Box<dyn Write + Send>,
    _master: Box<dyn MasterPty + Send>,
    output: Output,
    watch: Watch,
    /// The last line typed, which the terminal will show again.
    typed: Option<String>,
    _working_folder: Option<TempDir>,
}

impl Terminal {
    pub(super) fn start(
        builder: CommandBuilder,
        working_folder: Option<TempDir>,
    ) -> io::Result<Self> {
        let size = PtySize {
            rows: 50,
            cols: 200,
            ..PtySize::default()
        };
        let pair = native_pty_system()
            .openpty(size)
            .map_err(io::Error::other)?;
        let processes = ProcessTree::start(|| {
            pair.slave
                .spawn_command(builder)
                .map_err(|_| not_a_program())
        })?;
        Ok(Self {
            processes,
            keyboard: pair.master.take_writer().map_err(io::Error::other)?,
            output: Output::of(&*pair.master)?,
            watch: Watch::new(&*pair.master),
            _master: pair.master,
            typed: None,
            _working_folder: working_folder,
        })
    }

    /// Returns what a program printed that needs no input. Silence does not end it.
    pub(super) fn run_to_end(&mut self, timeout: Duration) -> Vec<u8> {
        let (start, mut printed) = (Instant::now(), Vec::new());
        while self.wait_for_stop(&mut printed, timeout) == Stop::Waiting
            && start.elapsed() < timeout
        {}
        printed
    }

    /// Adds what has been printed to `reply`, waiting up to `wait` for the first of it.
    fn collect(&mut self, reply: &mut Vec<u8>, mut wait: Duration) -> bool {
        let before = reply.len();
        while reply.len() <= LONGEST_REPLY {
            let Some(chunk) = self.output.next(wait) else {
                break;
            };
            // Windows' console does not go on until it is told where the cursor is.
            if chunk.windows(4).any(|code| code == b"\x1b[6n") && cfg!(windows) {
                let _ = self.keyboard.write_all(b"\x1b[1;1R");
            }
            reply.extend(chunk);
            wait = Duration::ZERO;
        }
        reply.len() > before
    }

    /// The timeout counts the time that the program spends on the processor or asleep, and not the time
    /// that it waits for the processor, so a busy machine changes no mark.
    fn wait_for_stop(&mut self, reply: &mut Vec<u8>, timeout: Duration) -> Stop {
        let start = Instant::now();
        let (mut last_activity, mut last_look, mut asleep) = (start, start, Duration::ZERO);
        let mut used_before = None;
        loop {
            // Looking often at first keeps a quick program quick, and a slow one cheap to watch.
            let pause =
                (start.elapsed() / 8).clamp(Duration::from_millis(1), Duration::from_millis(20));
            if self.collect(reply, pause) {
                last_activity = Instant::now();
            }
            if reply.len() > LONGEST_REPLY {
                return Stop::Flooded;
            }
            if let Some(stop) = self.processes.ending() {
                self.collect(
                    reply,
                    Duration::from_millis(if cfg!(unix) { 0 } else { 200 }),
                );
                return stop;
            }
            let Some(members) = self.processes.members_within_limits() else {
                return Stop::TooBig;
            };
            let since_last_look = std::mem::replace(&mut last_look, Instant::now()).elapsed();
            let activity = self.watch.look(&members);
            match activity {
                Activity::Reading => {
                    self.collect(reply, Duration::ZERO);
                    return Stop::Waiting;
                }
                Activity::Unknown => {
                    let has_spoken = self.typed.is_some() || !plain_text(reply).trim().is_empty();
                    if has_spoken && last_activity.elapsed() >= quiet_time(reply, timeout) {
                        self.watch.settle(&members);
                        return Stop::Waiting;
                    }
                }
                Activity::Running => last_activity = Instant::now(),
                Activity::Sleeping => {}
            }
            if activity != Activity::Running {
                asleep += since_last_look;
            }
            let used = processor_time(&members);
            if used.saturating_sub(*used_before.get_or_insert(used)) >= timeout {
                return Stop::Spinning;
            } else if asleep >= timeout || start.elapsed() >= timeout * MOST_TIMEOUTS {
                return Stop::TimedOut;
            }
        }
    }
}

fn not_a_program() -> io::Error {
    io::Error::other("it was not found, or is not a program that may be run")
}

impl Link for Terminal {
    fn enter(&self) -> &'static str {
        "\r"
    }

    fn send(&mut self, text: &str) {
        self.typed = Some(text.trim_end().to_owned());
        let _ = self.keyboard.write_all(text.as_bytes());
        let _ = self.keyboard.flush();
    }

    fn listen(&mut self, timeout: Duration) -> io::Result<(Vec<u8>, Stop)> {
        let mut reply = Vec::new();
        let stop = self.wait_for_stop(&mut reply, timeout);
        // The library closes the pipe by which a child reports that it could not become the
        // program, as with a wrong `#!` line. The child then aborts with these words.
        if self.typed.is_none()
            && stop == Stop::Crashed
            && plain_text(&reply).contains("output.write(&bytes)")
        {
            return Err(not_a_program());
        }
        if let Some(end) = reply.iter().position(|&byte| byte == b'\n')
            && self.typed.as_deref() == Some(plain_text(&reply[..end]).trim())
        {
            reply.drain(..=end);
        }
        Ok((reply, stop))
    }
}

/// The terminal's output, read on the caller's thread. Polling makes the system hand over all that
/// was written, so a reply is whole once its program is seen to wait.
#[cfg(unix)]
struct Output {
    reader: Box<dyn Read + Send>,
    descriptor: std::os::fd::RawFd,
}

#[cfg(unix)]
impl Output {
    fn of(master: &dyn MasterPty) -> io::Result<Self> {
        Ok(Self {
            reader: master.try_clone_reader().map_err(io::Error::other)?,
            descriptor: master.as_raw_fd().ok_or(io::ErrorKind::Unsupported)?,
        })
    }

    fn next(&mut self, wait: Duration) -> Option<Vec<u8>> {
        use filedescriptor::{POLLIN, poll, pollfd};
        let mut watched = [pollfd {
            fd: self.descriptor,
            events: POLLIN,
            revents: 0,
        }];
        poll(&mut watched, Some(wait))
            .ok()
            .filter(|&ready| ready > 0)?;
        let chunk = read_chunk(&mut self.reader);
        if chunk.is_none() {
            // A closed terminal is always ready, and must not make the caller spin.
            std::thread::sleep(wait);
        }
        chunk
    }
}

/// The terminal's output, which Windows offers only to a thread that blocks.
#[cfg(not(unix))]
struct Output(std::sync::mpsc::Receiver<Vec<u8>>);

#[cfg(not(unix))]
impl Output {
    fn of(master: &dyn MasterPty) -> io::Result<Self> {
        let mut reader = master.try_clone_reader().map_err(io::Error::other)?;
        let (sender, receiver) = std::sync::mpsc::sync_channel(64);
        std::thread::spawn(move || {
            // Closing the console blocks unless its output is still read, so the excess is dropped.
            while let Some(chunk) = read_chunk(&mut reader) {
                let _ = sender.try_send(chunk);
            }
        });
        Ok(Self(receiver))
    }

    fn next(&mut self, wait: Duration) -> Option<Vec<u8>> {
        self.0.recv_timeout(wait).ok()
    }
}

fn read_chunk(reader: &mut impl Read) -> Option<Vec<u8>> {
    let mut chunk = [0; 4096];
    let length = reader.read(&mut chunk).ok().filter(|&length| length > 0)?;
    Some(chunk[..length].to_vec())
}
