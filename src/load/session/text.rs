//! A guest who plays Sticks in text over TCP.
//!
//! This is the path whose cost is measured. A right reply that arrives in one piece is judged on
//! the stack, so a request allocates nothing and touches little of the task's memory.

use std::future::poll_fn;
use std::io::Write;
use std::mem::{self, MaybeUninit};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use fastrand::Rng;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::ClientSession;
use super::referee::{Referee, Turn};
use super::setup::Setup;
use super::wording::{self, START, Verdict};
use crate::load::client::SHUTTING_DOWN;
use crate::load::failure::{Failure, Kind, quoted};
use crate::scoreboard::Tally;

/// The most bytes that are read as a greeting, a tally, or a wrong reply with a farewell.
const LONGEST_PROSE: usize = 8192;

/// This holds the drawing of the largest pile.
const READ_AT_ONCE: usize = 2560;

pub(in crate::load) struct TextSession {
    stream: TcpStream,
    referee: Referee,
    awaited: Awaited,
    /// What has come of a reply that was not right in one piece.
    reply: Vec<u8>,
    own: Tally,
    /// Whether the player won the game that has just ended, until the caller takes it.
    result: Option<bool>,
}

#[derive(Clone, Copy)]
enum Awaited {
    Greeting,
    Reply(Turn),
    Nothing,
    Tally,
}

impl ClientSession for TextSession {
    async fn open(setup: &Setup, index: u32, rng: Rng) -> Result<Self, Failure> {
        let mut session = Self {
            stream: setup.endpoint.connect(setup.plan.source(index)).await?,
            referee: Referee::new(rng, setup.plan.max_pile.0),
            awaited: Awaited::Greeting,
            reply: Vec::new(),
            own: Tally::default(),
            result: None,
        };
        if !session.read_until(|reply| reply.ends_with(START)).await {
            return Err(session.explain());
        }
        session.reply = Vec::new();
        session.awaited = Awaited::Nothing;
        Ok(session)
    }

    fn in_game(&self) -> bool {
        self.referee.in_game()
    }

    async fn request(&mut self) -> Result<(), Failure> {
        let turn = self.referee.choose();
        self.awaited = Awaited::Reply(turn);
        self.send(turn.typed()).await;
        if !poll_fn(|cx| self.poll_reply(cx, turn)).await {
            return Err(Box::pin(self.read_unasked()).await);
        }
        self.accept(turn);
        Ok(())
    }

    fn take_games(&mut self) -> Tally {
        let mut games = Tally::default();
        if let Some(won) = self.result.take() {
            games.count(won);
        }
        games
    }

    fn poll_unasked(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.poll_more(cx).map(drop)
    }

    async fn read_unasked(&mut self) -> Failure {
        self.read_until(|reply| !may_be_farewell(reply)).await;
        self.explain()
    }

    async fn quit(&mut self) -> Result<Tally, Failure> {
        self.awaited = Awaited::Tally;
        self.send(0).await;
        // Reading to the end lets the server close first, which leaves our port free for reuse.
        self.read_until(|reply| reply.ends_with(START)).await;
        wording::read_tally(&self.reply, self.own).ok_or_else(|| self.explain())
    }

    fn timed_out(&self) -> Failure {
        match self.awaited {
            Awaited::Reply(turn)
                if wording::judge(turn, &self.reply) == Verdict::Wrong
                    && find(&self.reply, SHUTTING_DOWN).is_none() =>
            {
                self.failure(Kind::WrongReply)
            }
            _ => self.failure(Kind::TimedOut),
        }
    }
}

impl TextSession {
    /// A write that fails shows in the next read, after any farewell that is still to be read.
    fn send(&mut self, number: u32) -> impl Future<Output = ()> {
        let mut sent = 0;
        poll_fn(move |cx| {
            let mut buffer = [0; 11];
            let mut rest = &mut buffer[..];
            let _ = writeln!(rest, "{number}");
            let unused = rest.len();
            let line = &buffer[..buffer.len() - unused];
            while sent < line.len()
                && let Ok(written @ 1..) =
                    ready!(Pin::new(&mut self.stream).poll_write(cx, &line[sent..]))
            {
                sent += written;
            }
            Poll::Ready(())
        })
    }

    /// Whether the right reply came. If it did not, `reply` holds what did.
    fn poll_reply(&mut self, cx: &mut Context<'_>, turn: Turn) -> Poll<bool> {
        loop {
            let mut space = [MaybeUninit::uninit(); READ_AT_ONCE];
            let mut buffer = ReadBuf::uninit(&mut space);
            let _ = ready!(Pin::new(&mut self.stream).poll_read(cx, &mut buffer));
            let piece = buffer.filled();
            if self.reply.is_empty() && wording::judge(turn, piece) == Verdict::Right {
                return Poll::Ready(true);
            }
            self.reply.extend(piece);
            match wording::judge(turn, &self.reply) {
                Verdict::Right => {
                    self.reply.clear();
                    return Poll::Ready(true);
                }
                Verdict::Incomplete if !piece.is_empty() => {}
                _ => return Poll::Ready(false),
            }
        }
    }

    /// Adds to `reply`, and returns false if the connection has ended.
    fn poll_more(&mut self, cx: &mut Context<'_>) -> Poll<bool> {
        let mut space = [MaybeUninit::uninit(); READ_AT_ONCE];
        let mut buffer = ReadBuf::uninit(&mut space);
        let _ = ready!(Pin::new(&mut self.stream).poll_read(cx, &mut buffer));
        self.reply.extend(buffer.filled());
        Poll::Ready(!buffer.filled().is_empty())
    }

    /// Returns false if the connection ends, or the reply grows too long, before it `is_enough`.
    async fn read_until(&mut self, is_enough: fn(&[u8]) -> bool) -> bool {
        while !is_enough(&self.reply) {
            if self.reply.len() > LONGEST_PROSE || !poll_fn(|cx| self.poll_more(cx)).await {
                return false;
            }
        }
        true
    }

    fn accept(&mut self, turn: Turn) {
        self.awaited = Awaited::Nothing;
        self.referee.accept(turn);
        if let Some(won) = turn.result() {
            self.own.count(won);
            self.result = Some(won);
        }
    }

    /// Judges all that came in place of what was awaited, and counts any result that is in it.
    fn explain(&mut self) -> Failure {
        let reply = mem::take(&mut self.reply);
        let farewell = find(&reply, SHUTTING_DOWN);
        let (before, after) = reply.split_at(farewell.unwrap_or(reply.len()));
        let awaited = self.awaited;
        let is_right_so_far = self.accept_up_to_farewell(before);
        let tally = after.strip_prefix(format!("{SHUTTING_DOWN}\r\n").as_bytes());
        let is_tally_right = tally.is_some_and(|it| wording::read_tally(it, self.own).is_some());
        let has_tally = reply.ends_with(b" online.\r\n");
        let kind = match awaited {
            _ if is_right_so_far && is_tally_right => return self.with_game(Failure::shutdown()),
            _ if farewell.is_some() && has_tally => Kind::WrongReply,
            Awaited::Greeting if find(&reply, "full").is_some() => Kind::ServerFull,
            Awaited::Greeting if reply.len() > LONGEST_PROSE => Kind::WrongReply,
            // A tally that nobody asked for is the server saying goodbye.
            Awaited::Reply(_) | Awaited::Nothing if has_tally => Kind::ConnectionLost,
            _ if is_right_so_far => Kind::ConnectionLost,
            _ => Kind::WrongReply,
        };
        self.awaited = if farewell.is_some() && is_right_so_far {
            Awaited::Tally
        } else {
            awaited
        };
        self.reply = reply;
        self.failure(kind)
    }

    /// A farewell may come before a reply, after it, or in place of its start prompt.
    fn accept_up_to_farewell(&mut self, before: &[u8]) -> bool {
        // The farewell has a line end before it when it interrupts a prompt.
        let trimmed = before.strip_suffix(b"\r\n").unwrap_or(before);
        let turn = match self.awaited {
            Awaited::Greeting => return true,
            Awaited::Nothing | Awaited::Tally => return trimmed.is_empty(),
            Awaited::Reply(turn) => turn,
        };
        let is_whole = |text: &[u8]| {
            wording::judge(turn, text) == Verdict::Right
                || wording::judge(turn, &[text, START].concat()) == Verdict::Right
        };
        if is_whole(before) || is_whole(trimmed) {
            self.accept(turn);
            return true;
        }
        let is_unfinished = wording::judge(turn, trimmed) == Verdict::Incomplete;
        // Once the server has drawn any of the pile, the game has begun.
        if is_unfinished && !trimmed.is_empty() && matches!(turn, Turn::Start { .. }) {
            self.referee.accept(turn);
        }
        is_unfinished
    }

    fn failure(&self, kind: Kind) -> Failure {
        let Tally { won, lost } = self.own;
        let expected = match self.awaited {
            Awaited::Greeting => format!("on connecting, expected {}", quoted(START)),
            Awaited::Nothing => "between two requests, expected nothing".to_owned(),
            Awaited::Tally => format!("on leaving, expected a tally of {won} won and {lost} lost"),
            Awaited::Reply(turn) => {
                let expected = quoted(wording::expected(turn));
                format!("after \"{}\", expected {expected}", turn.typed())
            }
        };
        let detail = format!("{expected} but got {}", quoted(&self.reply));
        self.with_game(Failure::new(kind, detail))
    }

    fn with_game(&self, failure: Failure) -> Failure {
        if self.in_game() || matches!(self.awaited, Awaited::Reply(_)) {
            failure.in_game(self.referee.game_so_far())
        } else {
            failure
        }
    }
}

/// Whether more bytes could still show that `reply` ends in a farewell.
fn may_be_farewell(reply: &[u8]) -> bool {
    let last_line = reply
        .rsplit(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    let last_line = last_line.strip_prefix(START).unwrap_or(last_line);
    last_line.ends_with(b"\r")
        || SHUTTING_DOWN.as_bytes().starts_with(last_line)
        || find(reply, SHUTTING_DOWN).is_some()
}

fn find(bytes: &[u8], words: &str) -> Option<usize> {
    bytes
        .windows(words.len())
        .position(|window| window == words.as_bytes())
}
