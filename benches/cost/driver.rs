//! The one client that drives every server, so that each sees the same load.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hdrhistogram::Histogram;
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

use crate::data_file::rejoin_line;
use crate::dialect::{Dialect, check_names};
use crate::frames;
use crate::order::Order;
use crate::rounds::{BURST, PATIENCE};

/// This many connections churn or ask for a list at once, however many are open.
const AT_ONCE: usize = 50;

/// Bounds the ports that churn leaves waiting to be reused.
const VISITS_PER_BURST: u64 = 1_000;

/// The lengths of the lists that `who` and `top` give in a large class.
const NAMES_IN_WHO: usize = 35;
const NAMES_IN_TOP: usize = 10;

/// The client process, which carries out one order for each line of input.
pub(crate) fn run(dialect: Dialect, address: SocketAddr, connections: usize) -> Result<()> {
    let mut driver = Driver {
        poll: Poll::new()?,
        peers: Vec::new(),
        rng: fastrand::Rng::with_seed(1),
        latency: Histogram::new(3)?,
        dialect,
    };
    for _ in 0..connections {
        driver.add_peer(address)?;
    }
    println!("ready");
    for order in io::stdin().lines() {
        driver.latency.reset();
        match order?.parse()? {
            Order::Join => driver.take_names(|number| format!("join Pupil {number}\n")),
            Order::Rejoin => driver.take_names(rejoin_line),
            Order::Json => driver.switch_to_json(),
            Order::Moves => {
                let end = Instant::now() + BURST;
                driver.play_until(|_| Instant::now() >= end)
            }
            Order::OneGame => driver.play_until(|sticks| sticks == 0),
            Order::Who => driver.ask_for_list(b"who\n", NAMES_IN_WHO),
            Order::Top => driver.ask_for_list(b"top\n", NAMES_IN_TOP),
            Order::Churn => driver.churn(address),
        }?;
        let latency = &driver.latency;
        println!("done {} {}", latency.len(), latency.value_at_quantile(0.99));
    }
    Ok(())
}

struct Peer {
    stream: TcpStream,
    since: Instant,
    replies: u32,
    /// From the last reply; zero between games.
    sticks: usize,
}

impl Peer {
    fn new(mut stream: TcpStream, poll: &Poll, index: usize) -> Result<Self> {
        poll.registry()
            .register(&mut stream, Token(index), Interest::READABLE)?;
        Ok(Self {
            stream,
            since: Instant::now(),
            replies: 0,
            sticks: 0,
        })
    }

    fn send(&mut self, line: &[u8]) -> Result<()> {
        self.since = Instant::now();
        Ok(self.stream.write_all(line)?)
    }

    /// The reply, if one came. Each is one small write, so it arrives whole.
    fn receive<'a>(&mut self, buffer: &'a mut [u8]) -> Result<Option<&'a [u8]>> {
        let length = match self.stream.read(buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
            read => read?,
        };
        self.replies += 1;
        Ok(Some(&buffer[..length]))
    }
}

struct Driver {
    poll: Poll,
    peers: Vec<Peer>,
    rng: fastrand::Rng,
    /// This has one entry for each request or visit of the order in hand, in microseconds.
    latency: Histogram<u64>,
    dialect: Dialect,
}

impl Driver {
    fn add_peer(&mut self, address: SocketAddr) -> Result<()> {
        let mut stream = std::net::TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        match self.dialect {
            Dialect::Ping => {}
            Dialect::WebSocket => frames::open(&stream)?,
            _ => ensure!(stream.read(&mut [0; 512])? > 0, "no greeting"),
        }
        stream.set_nonblocking(true)?;
        let peer = Peer::new(TcpStream::from_std(stream), &self.poll, self.peers.len())?;
        self.peers.push(peer);
        Ok(())
    }

    fn make_move(&mut self, index: usize) -> Result<()> {
        let peer = &mut self.peers[index];
        let line = self.dialect.next_move(peer.sticks, &mut self.rng);
        match self.dialect {
            Dialect::WebSocket => peer.send(&frames::wrap(line)?),
            _ => peer.send(line),
        }
    }

    fn record_wait(&mut self, index: usize) -> Result<()> {
        let wait = self.peers[index].since.elapsed();
        Ok(self.latency.record(wait.as_micros() as u64)?)
    }

    /// Calls `on_reply` for each reply, until it has said `true` (finished) for `active` peers.
    fn drive(
        &mut self,
        mut active: usize,
        mut on_reply: impl FnMut(&mut Self, usize, &str) -> Result<bool>,
    ) -> Result<()> {
        let (mut events, mut buffer) = (Events::with_capacity(1024), [0; 4096]);
        while active > 0 {
            self.poll.poll(&mut events, Some(PATIENCE))?;
            ensure!(!events.is_empty(), "the server stopped answering");
            for Token(index) in events.iter().map(mio::event::Event::token) {
                let Some(bytes) = self.peers[index].receive(&mut buffer)? else {
                    continue;
                };
                let reply = match self.dialect {
                    Dialect::WebSocket => Cow::Owned(frames::unwrap(bytes)?),
                    _ => Cow::Borrowed(bytes),
                };
                if !reply.is_empty() && on_reply(self, index, str::from_utf8(&reply)?)? {
                    active -= 1;
                }
            }
        }
        Ok(())
    }

    /// `line` is given each pupil's number, from 1.
    fn take_names(&mut self, line: fn(usize) -> String) -> Result<()> {
        for (peer, number) in self.peers.iter_mut().zip(1..) {
            peer.send(line(number).as_bytes())?;
        }
        self.drive(self.peers.len(), |_, _, reply| {
            check_names(reply, 1).map(|()| true)
        })
    }

    fn switch_to_json(&mut self) -> Result<()> {
        self.dialect = Dialect::Json;
        for peer in &mut self.peers {
            peer.send(b"json\n")?;
        }
        self.drive(self.peers.len(), |_, _, reply| {
            ensure!(reply.contains(r#"{"event":"hello""#), "got {reply:?}");
            Ok(true)
        })
    }

    /// Every connection keeps one request in flight. `is_finished` is given the sticks that it has.
    fn play_until(&mut self, is_finished: impl Fn(usize) -> bool) -> Result<()> {
        (0..self.peers.len()).try_for_each(|index| self.make_move(index))?;
        self.drive(self.peers.len(), |driver, index, reply| {
            driver.record_wait(index)?;
            driver.peers[index].sticks = driver.dialect.sticks_after(reply)?;
            let finished = is_finished(driver.peers[index].sticks);
            if !finished {
                driver.make_move(index)?;
            }
            Ok(finished)
        })
    }

    fn ask_for_list(&mut self, line: &[u8], names: usize) -> Result<()> {
        let end = Instant::now() + BURST;
        for peer in &mut self.peers[..AT_ONCE] {
            peer.send(line)?;
        }
        self.drive(AT_ONCE, |driver, index, reply| {
            driver.record_wait(index)?;
            check_names(reply, names)?;
            let finished = Instant::now() >= end;
            if !finished {
                driver.peers[index].send(line)?;
            }
            Ok(finished)
        })
    }

    /// Each visit reads the greeting, starts a game, plays a move and closes.
    fn churn(&mut self, address: SocketAddr) -> Result<()> {
        let visit = |poll: &Poll, index| Peer::new(TcpStream::connect(address)?, poll, index);
        self.peers = (0..AT_ONCE)
            .map(|index| visit(&self.poll, index))
            .collect::<Result<_>>()?;
        self.drive(AT_ONCE, |driver, index, reply| {
            let peer = &mut driver.peers[index];
            if peer.replies == 1 {
                ensure!(reply.ends_with(": "), "the greeting was {reply:?}");
            } else {
                peer.sticks = driver.dialect.sticks_after(reply)?;
            }
            if peer.replies < 3 {
                return driver.make_move(index).map(|()| false);
            }
            driver.record_wait(index)?;
            let finished = driver.latency.len() >= VISITS_PER_BURST;
            if !finished {
                driver.peers[index] = visit(&driver.poll, index)?;
            }
            Ok(finished)
        })?;
        self.peers.clear();
        // Lets the server finish closing before its CPU time is read.
        std::thread::sleep(Duration::from_millis(50));
        Ok(())
    }
}
