//! A named player who plays at human speed in JSON mode, and checks every reply.

use std::net::SocketAddr;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::Value;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};
use tokio_util::codec::{Framed, LinesCodec};

use crate::json_client::{JsonClient, SWITCH_TO_JSON};
use crate::rounds::PATIENCE;

/// Each pause is between a half and one and a half of this.
const THINK: Duration = Duration::from_secs(3);

/// Up to so many first answers are hurried, so that games are at every stage when timing begins.
const MOST_HURRIED: u32 = 8;
const HURRIED_THINK: Duration = Duration::from_millis(150);

pub(crate) struct Pupil {
    link: Framed<TcpStream, LinesCodec>,
    json: JsonClient,
    rng: fastrand::Rng,
    prompt: Value,
    /// The pile of the game in hand, by the pupil's own count.
    sticks: u64,
    /// How long each move waited for its reply, unless it ended a game.
    pub(crate) moves: Vec<Duration>,
    /// The same for those that did, which wait for the disk.
    pub(crate) results: Vec<Duration>,
}

impl Pupil {
    pub(crate) async fn rejoin(
        address: SocketAddr,
        class_code: &str,
        code: &str,
        seed: u64,
    ) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let mut pupil = Self {
            link: Framed::new(stream, LinesCodec::new()),
            json: JsonClient::before_greeting(),
            rng: fastrand::Rng::with_seed(seed),
            prompt: Value::Null,
            sticks: 0,
            moves: Vec::new(),
            results: Vec::new(),
        };
        pupil.ask(SWITCH_TO_JSON, "hello").await?;
        pupil.ask(&format!("class {class_code}"), "text").await?;
        pupil.ask(&format!("rejoin {code}"), "joined").await?;
        Ok(pupil)
    }

    /// Starts game after game with `command` until `timed` ends, and times the moves made within it.
    pub(crate) async fn play(mut self, command: &str, timed: Range<Instant>) -> Result<Self> {
        let mut hurried = self.rng.u32(..=MOST_HURRIED);
        loop {
            if self.prompt["for"] == "wait" {
                match timeout_at(timed.end, self.read_through_prompt()).await {
                    Ok(events) => events?,
                    Err(_) => return Ok(self),
                };
                continue;
            }
            let think = if hurried > 0 { HURRIED_THINK } else { THINK };
            hurried = hurried.saturating_sub(1);
            let due = Instant::now() + think.mul_f64(0.5 + self.rng.f64());
            if due >= timed.end {
                return Ok(self);
            }
            sleep_until(due).await;
            match self.prompt["for"].as_str() {
                Some("move") => self.make_move(timed.contains(&due)).await?,
                Some("first") => self.start("yes").await?,
                _ => self.start(command).await?,
            }
        }
    }

    /// Says a line that must lead on from the question that was asked.
    async fn start(&mut self, line: &str) -> Result<()> {
        let turn = self.prompt["turn"].clone();
        let reply = self.say(line).await?;
        ensure!(self.prompt["turn"] != turn, "{line:?} got {reply:?}");
        Ok(())
    }

    async fn make_move(&mut self, is_timed: bool) -> Result<()> {
        let count = self.rng.u64(1..=self.sticks.min(3));
        let sent = Instant::now();
        let reply = self.ask(&count.to_string(), "moved").await?;
        let wait = sent.elapsed();
        let is_mine = |event: &Value| event["by"] == "you" && event["count"] == count;
        ensure!(reply.iter().any(is_mine), "taking {count} got {reply:?}");
        let is_over = reply.iter().any(|event| event["event"] == "over");
        ensure!(is_over == (self.sticks == 0), "a move got {reply:?}");
        match (is_timed, is_over) {
            (true, false) => self.moves.push(wait),
            (true, true) => self.results.push(wait),
            (false, _) => {}
        }
        Ok(())
    }

    /// The reply must have an event of the `expected` kind.
    async fn ask(&mut self, line: &str, expected: &str) -> Result<Vec<Value>> {
        let reply = self.say(line).await?;
        let is_expected = reply.iter().any(|event| event["event"] == expected);
        ensure!(is_expected, "{line:?} got {reply:?}");
        Ok(reply)
    }

    async fn say(&mut self, line: &str) -> Result<Vec<Value>> {
        self.link.send(line).await?;
        timeout(PATIENCE, self.read_through_prompt()).await?
    }

    async fn read_through_prompt(&mut self) -> Result<Vec<Value>> {
        loop {
            let line = self.link.next().await.context("the server hung up")??;
            if let Some((events, prompt)) = self.json.receive(&line)? {
                for event in events.iter().chain([&prompt]) {
                    self.follow(event).with_context(|| event.to_string())?;
                }
                self.prompt = prompt;
                return Ok(events);
            }
        }
    }

    /// Checks an event against the pupil's own count of the pile.
    fn follow(&mut self, event: &Value) -> Result<()> {
        match event["event"].as_str() {
            Some("error" | "bye") => bail!("the server refused a pupil"),
            Some("text") => ensure!(event["topic"] != "not_saved", "a result was not saved"),
            Some("started") => self.sticks = u64::deserialize(&event["piles"][0])?,
            Some("moved") => {
                let left = self.sticks.checked_sub(u64::deserialize(&event["count"])?);
                self.sticks = left.context("too many sticks were taken")?;
            }
            _ => {}
        }
        let pile = &event["piles"][0];
        ensure!(pile.is_null() || *pile == self.sticks, "the pile is wrong");
        Ok(())
    }
}
