//! One connection to the server under test.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::Pin;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::{Instant, Sleep, sleep, timeout};

use super::failure::{Failure, Kind, quoted};
use super::referee::{Exchange, START, Verdict, read_tally};
use crate::scoreboard::Tally;

/// The most bytes accepted as a greeting or a tally.
const LONGEST_PROSE: usize = 4096;

#[derive(Debug)]
pub(super) struct Link {
    stream: TcpStream,
    reply: Vec<u8>,
    patience: Duration,
    /// Moving one timer on is much cheaper than setting a new one for each request.
    deadline: Pin<Box<Sleep>>,
}

impl Link {
    /// Connects, and reads up to the start prompt.
    pub(super) async fn open(
        address: SocketAddr,
        source: Option<IpAddr>,
        patience: Duration,
    ) -> Result<Self, Failure> {
        let stream = match timeout(patience, connect(address, source)).await {
            Ok(connected) => connected.map_err(|error| Failure::connecting(&error))?,
            Err(_) => return Err(Failure::connecting(&io::ErrorKind::TimedOut.into())),
        };
        let mut link = Self {
            stream,
            reply: Vec::with_capacity(256),
            patience,
            deadline: Box::pin(sleep(patience)),
        };
        let greeted = link.ask(b"", |reply| prose_ending_in(reply, START)).await;
        match greeted {
            Ok(()) => Ok(link),
            Err(Kind::ConnectionLost) if link.heard("full") => {
                Err(link.failure(Kind::ServerFull, b"", START))
            }
            Err(kind) => Err(link.failure(kind, b"", START)),
        }
    }

    pub(super) async fn check(&mut self, exchange: &Exchange) -> Result<(), Failure> {
        let answered = self
            .ask(&exchange.line, |reply| exchange.judge(reply))
            .await;
        answered.map_err(|kind| {
            // A tally that nobody asked for is the server saying goodbye.
            let kind = if self.heard("All players") {
                Kind::ConnectionLost
            } else {
                kind
            };
            self.failure(kind, &exchange.line, &exchange.expected)
        })
    }

    /// Quits from the start prompt, checks the tally against `own`, and returns everybody's.
    pub(super) async fn quit(mut self, own: Tally) -> Result<Tally, Failure> {
        // Reading to the end lets the server close first, which leaves our port free for reuse.
        let kind = match self
            .ask(b"0\n", |reply| prose_ending_in(reply, b"): "))
            .await
        {
            Err(Kind::ConnectionLost) if self.reply.is_empty() => Kind::ConnectionLost,
            Err(Kind::ConnectionLost) => match read_tally(&self.reply, own) {
                Some(totals) => return Ok(totals),
                None => Kind::WrongReply,
            },
            Err(kind) => kind,
            Ok(()) => Kind::WrongReply,
        };
        let expected = format!("a tally of {} won and {} lost", own.won, own.lost);
        Err(self.failure(kind, b"0\n", expected.as_bytes()))
    }

    /// Sends `line`, and reads until `judge` can decide.
    async fn ask(&mut self, line: &[u8], judge: impl Fn(&[u8]) -> Verdict) -> Result<(), Kind> {
        self.reply.clear();
        let exchange = async {
            self.stream
                .write_all(line)
                .await
                .or(Err(Kind::ConnectionLost))?;
            while let Ok(1..) = self.stream.read_buf(&mut self.reply).await {
                match judge(&self.reply) {
                    Verdict::Right => return Ok(()),
                    Verdict::Wrong => return Err(Kind::WrongReply),
                    Verdict::Incomplete => {}
                }
            }
            Err(Kind::ConnectionLost)
        };
        self.deadline.as_mut().reset(Instant::now() + self.patience);
        tokio::select! {
            biased;
            answered = exchange => answered,
            () = &mut self.deadline => Err(Kind::TimedOut),
        }
    }

    fn heard(&self, words: &str) -> bool {
        String::from_utf8_lossy(&self.reply).contains(words)
    }

    fn failure(&self, kind: Kind, sent: &[u8], expected: &[u8]) -> Failure {
        let when = match sent {
            [] => "on connecting".to_owned(),
            sent => format!("after {}", quoted(sent)),
        };
        let (expected, got) = (quoted(expected), quoted(&self.reply));
        Failure::new(kind, format!("{when}, expected {expected} but got {got}"))
    }
}

fn prose_ending_in(reply: &[u8], end: &[u8]) -> Verdict {
    if reply.ends_with(end) {
        Verdict::Right
    } else if reply.len() > LONGEST_PROSE {
        Verdict::Wrong
    } else {
        Verdict::Incomplete
    }
}

pub(super) async fn connect(address: SocketAddr, source: Option<IpAddr>) -> io::Result<TcpStream> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    socket.set_nodelay(true)?;
    if let Some(source) = source {
        socket.bind((source, 0).into())?;
    }
    socket.connect(address).await
}
