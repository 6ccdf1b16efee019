//! The two ways to reach a student's work, behind one interface: a terminal and a socket.

mod processes;
mod program;
mod socket;
mod terminal;
mod waiting;

use std::io;
use std::time::Duration;

use super::reader::Question;
pub(crate) use processes::end_every_program;
pub(super) use program::Program;

/// A reply that is longer than this is a flood.
pub(super) const LONGEST_REPLY: usize = 64 * 1024;
/// The resident memory of all the processes of one run.
pub(super) const MOST_MEMORY: u64 = 512 << 20;
pub(super) const MOST_PROCESSES: usize = 64;

/// What is to be marked.
#[derive(Debug)]
pub(super) enum Target {
    Program(Program),
    /// A server's host and port.
    Server(String),
}

impl Target {
    /// Starts a fresh process, or makes a fresh connection.
    pub(super) fn open(&self, timeout: Duration) -> io::Result<Box<dyn Link>> {
        Ok(match self {
            Self::Program(program) => Box::new(program.start()?),
            Self::Server(address) => Box::new(socket::Socket::connect(address, timeout)?),
        })
    }
}

/// One conversation with a program. Dropping it ends whatever it started.
pub(super) trait Link {
    /// What the Enter key sends.
    fn enter(&self) -> &'static str;

    /// Sends `text` in one write. If the other side has gone, the next `listen` says so.
    fn send(&mut self, text: &str);

    /// Collects output until the program wants input, ends or breaks a limit.
    fn listen(&mut self, timeout: Duration) -> io::Result<(Vec<u8>, Stop)>;
}

/// Why a reply is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Waiting,
    Ended,
    /// A signal ended it.
    Crashed,
    /// It has done nothing for the length of the timeout, or the system does not say what it does.
    TimedOut,
    /// It has used the processor for the length of the timeout.
    Spinning,
    Flooded,
    /// It used too much memory or too many processes.
    TooBig,
}

/// Where nothing but silence shows that a program waits, this is how long the silence after `text`
/// must last. It is long unless the text ends like a prompt, since programs pause for effect.
fn quiet_time(text: &[u8], timeout: Duration) -> Duration {
    let text = super::reader::plain_text(text);
    let question = Question::read(&text);
    let milliseconds = if question.is_plain_prompt() {
        60
    } else if question.asks() && !question.trails_off() {
        250
    } else {
        3000
    };
    Duration::from_millis(milliseconds).min(timeout.mul_f32(0.75))
}
