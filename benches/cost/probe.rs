//! One named player who plays steadily, to find how long the server makes a player wait.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use hdrhistogram::Histogram;

use crate::data_file::rejoin_line;
use crate::dialect::{Dialect, check_names};
use crate::rounds::PATIENCE;
use crate::target::Target;

/// The pause after each reply. It is short, so that no stall can pass between two moves.
const PAUSE: Duration = Duration::from_millis(1);

pub(crate) struct Probe {
    stream: TcpStream,
    sticks: usize,
    rng: fastrand::Rng,
}

/// How long the replies took.
pub(crate) struct Waits {
    /// This is in microseconds, and leaves out the moves that end a game.
    moves: Histogram<u64>,
    pub(crate) longest_move: Duration,
    /// The reply that ends a game waits until the game is on the disk.
    pub(crate) longest_result: Duration,
}

impl Waits {
    /// A stall counts once for every move that it kept the probe from making.
    pub(crate) fn p99_of_moves(&self) -> Duration {
        let corrected = self.moves.clone_correct(PAUSE.as_micros() as u64);
        Duration::from_micros(corrected.value_at_quantile(0.99))
    }
}

impl Probe {
    /// Connects as this pupil of a generated data file.
    pub(crate) fn rejoin(target: &Target, number: usize) -> Result<Self> {
        Self::sign_in(target, &rejoin_line(number))
    }

    /// `line` must sign in somebody whose name begins with "Pupil".
    pub(crate) fn sign_in(target: &Target, line: &str) -> Result<Self> {
        let stream = TcpStream::connect(target.address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let mut probe = Self {
            stream,
            sticks: 0,
            rng: fastrand::Rng::with_seed(1),
        };
        check_names(&probe.receive()?, 0)?;
        probe.stream.write_all(line.as_bytes())?;
        check_names(&probe.receive()?, 1)?;
        Ok(probe)
    }

    /// Plays for as long as `work` runs on another thread.
    pub(crate) fn play_during(
        &mut self,
        work: impl FnOnce() -> Result<()> + Send,
    ) -> Result<Waits> {
        let mut waits = Waits {
            moves: Histogram::new(3)?,
            longest_move: Duration::ZERO,
            longest_result: Duration::ZERO,
        };
        scope(|scope| {
            let work = scope.spawn(work);
            while !work.is_finished() {
                self.make_move(&mut waits)?;
                sleep(PAUSE);
            }
            work.join().map_err(|_| anyhow!("the load panicked"))?
        })?;
        Ok(waits)
    }

    fn make_move(&mut self, waits: &mut Waits) -> Result<()> {
        let line = Dialect::Text.next_move(self.sticks, &mut self.rng);
        let sent = Instant::now();
        self.stream.write_all(line)?;
        let reply = self.receive()?;
        let wait = sent.elapsed();
        self.sticks = Dialect::Text.sticks_after(&reply)?;
        if self.sticks == 0 {
            waits.longest_result = waits.longest_result.max(wait);
        } else {
            waits.longest_move = waits.longest_move.max(wait);
            waits.moves.record(wait.as_micros() as u64)?;
        }
        Ok(())
    }

    /// Each reply is one small write, so it arrives whole.
    fn receive(&mut self) -> Result<String> {
        let mut buffer = [0; 512];
        let length = self.stream.read(&mut buffer)?;
        Ok(str::from_utf8(&buffer[..length])?.to_owned())
    }
}
