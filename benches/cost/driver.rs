//! The one client that drives every server, so that each sees the same load.

use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use hdrhistogram::Histogram;
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

use crate::dialect::Dialect;

const BURST: Duration = Duration::from_millis(400);
const PATIENCE: Duration = Duration::from_secs(10);

/// Connections in progress at once during churn.
const VISITORS: usize = 50;

/// Bounds the ports that churn leaves waiting to be reused.
const VISITS_PER_BURST: u64 = 1_000;

/// The client process: one burst for each line of input.
pub(crate) fn obey(dialect: Dialect, address: SocketAddr, connections: usize) -> Result<()> {
    let mut driver = Driver {
        poll: Poll::new()?,
        peers: Vec::new(),
        rng: fastrand::Rng::with_seed(1),
        dialect,
    };
    for _ in 0..connections {
        driver.add_peer(address)?;
    }
    println!("ready");
    for order in io::stdin().lines() {
        let latency = match order?.as_str() {
            "moves" => driver.moves()?,
            _ => driver.churn(address)?,
        };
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

    /// Whether a reply came. Each is one small write, so it arrives whole.
    fn receive(&mut self) -> Result<bool> {
        let mut buffer = [0; 512];
        let reply = match self.stream.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(false),
            read => &buffer[..read?],
        };
        ensure!(
            reply.ends_with(b": ") || reply == b"+PONG\r\n",
            "got {}",
            reply.escape_ascii()
        );
        self.sticks = reply.iter().filter(|&&byte| byte == b'|').count();
        self.replies += 1;
        Ok(true)
    }
}

struct Driver {
    poll: Poll,
    peers: Vec<Peer>,
    rng: fastrand::Rng,
    dialect: Dialect,
}

impl Driver {
    fn add_peer(&mut self, address: SocketAddr) -> Result<()> {
        let mut stream = std::net::TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        if self.dialect == Dialect::Sticks {
            ensure!(stream.read(&mut [0; 512])? > 0, "no greeting");
        }
        stream.set_nonblocking(true)?;
        self.peers.push(Peer::new(
            TcpStream::from_std(stream),
            &self.poll,
            self.peers.len(),
        )?);
        Ok(())
    }

    fn request(&mut self, index: usize) -> Result<()> {
        let peer = &mut self.peers[index];
        let line: &[u8] = match (self.dialect, peer.sticks) {
            (Dialect::Ping, _) => b"PING\r\n",
            (Dialect::Sticks, 0) => b"21\n",
            (Dialect::Sticks, sticks) => [b"1\n", b"2\n", b"3\n"][self.rng.usize(..sticks.min(3))],
        };
        peer.since = Instant::now();
        Ok(peer.stream.write_all(line)?)
    }

    /// Calls `on_reply` for each reply, until it has said `true` (finished) for every peer.
    fn drive(&mut self, mut on_reply: impl FnMut(&mut Self, usize) -> Result<bool>) -> Result<()> {
        let (mut events, mut active) = (Events::with_capacity(1024), self.peers.len());
        while active > 0 {
            self.poll.poll(&mut events, Some(PATIENCE))?;
            if events.is_empty() {
                bail!("the server stopped answering");
            }
            for Token(index) in events.iter().map(mio::event::Event::token) {
                if self.peers[index].receive()? && on_reply(self, index)? {
                    active -= 1;
                }
            }
        }
        Ok(())
    }

    /// Every connection keeps one request in flight.
    fn moves(&mut self) -> Result<Histogram<u64>> {
        let (mut latency, end) = (Histogram::new(3)?, Instant::now() + BURST);
        (0..self.peers.len()).try_for_each(|index| self.request(index))?;
        self.drive(|driver, index| {
            let now = Instant::now();
            latency.record((now - driver.peers[index].since).as_micros() as u64)?;
            if now < end {
                driver.request(index)?;
            }
            Ok(now >= end)
        })?;
        Ok(latency)
    }

    /// Each visit reads the greeting, starts a game, plays a move and closes.
    fn churn(&mut self, address: SocketAddr) -> Result<Histogram<u64>> {
        let mut latency = Histogram::new(3)?;
        let visit = |poll: &Poll, index| Peer::new(TcpStream::connect(address)?, poll, index);
        self.peers = (0..VISITORS)
            .map(|index| visit(&self.poll, index))
            .collect::<Result<_>>()?;
        self.drive(|driver, index| {
            if driver.peers[index].replies < 3 {
                return driver.request(index).map(|()| false);
            }
            latency.record(driver.peers[index].since.elapsed().as_micros() as u64)?;
            let finished = latency.len() >= VISITS_PER_BURST;
            if !finished {
                driver.peers[index] = visit(&driver.poll, index)?;
            }
            Ok(finished)
        })?;
        self.peers.clear();
        // Lets the server finish closing before its CPU time is read.
        std::thread::sleep(Duration::from_millis(50));
        Ok(latency)
    }
}
