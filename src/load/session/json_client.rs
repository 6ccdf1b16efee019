//! One connection in JSON mode: reads its events, compares them, and keeps its tally.

use std::future::poll_fn;
use std::net::IpAddr;
use std::task::{Context, Poll, ready};

use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::event::{Event, Prompt, Question, Waiting};
use crate::load::client::{Endpoint, JsonLink};
use crate::load::failure::{Failure, Kind, quoted, shown_json};
use crate::scoreboard::Tally;

/// Notices that end a game or an invitation before its time.
const INTERRUPTIONS: [&str; 6] = [
    "void",
    "forfeit",
    "abandoned",
    "no_answer",
    "quiz_set",
    "quiz_started",
];

/// Refusals that come from how the class is set up, and are no fault of the server's.
const CLASS_REFUSALS: [&str; 2] = ["paused", "no_such_player"];

/// The most events in a reply that is read whole.
const MOST_EVENTS: usize = 64;

pub(in crate::load) struct JsonClient {
    link: JsonLink,
    /// What other players must call this one.
    name: String,
    /// What the server must say that this player has won and lost.
    tally: Tally,
    turn: u64,
    last_event: Utf8Bytes,
    /// What was read while nothing was awaited.
    unasked: Option<Result<Event, Failure>>,
    /// While it joins or leaves, the end of an earlier game or invitation is no failure.
    is_playing: bool,
    has_left: bool,
}

impl JsonClient {
    /// Connects as a guest, and reads the start prompt.
    pub(in crate::load) async fn open(
        endpoint: &Endpoint,
        source: Option<IpAddr>,
    ) -> Result<Self, Failure> {
        let mut client = Self {
            link: JsonLink::open(endpoint, source).await?,
            name: String::new(),
            tally: Tally::default(),
            turn: 0,
            last_event: Utf8Bytes::default(),
            unasked: None,
            is_playing: false,
            has_left: false,
        };
        client.expect_prompt(Question::Start).await?;
        Ok(client)
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// From here on, the player goes by `name` and its games add to `tally`.
    pub(super) fn begin(&mut self, name: String, tally: Tally) {
        self.name = name;
        self.tally = tally;
        self.is_playing = true;
    }

    pub(super) fn count(&mut self, won: bool) {
        let count = if won {
            &mut self.tally.won
        } else {
            &mut self.tally.lost
        };
        // The server gave the starting count, so it may be any number.
        *count = count.saturating_add(1);
    }

    pub(super) async fn send(&mut self, line: &str) {
        self.link.send(line).await;
    }

    /// The next event that is more than words for a person.
    pub(super) async fn next(&mut self) -> Result<Event, Failure> {
        match self.unasked.take() {
            Some(unasked) => unasked,
            None => poll_fn(|cx| self.poll_event(cx)).await,
        }
    }

    /// Ready when [`next`](Self::next) has something.
    pub(super) fn poll_unasked(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        if self.unasked.is_none() {
            self.unasked = Some(ready!(self.poll_event(cx)));
        }
        Poll::Ready(())
    }

    pub(super) fn has_unasked(&self) -> bool {
        self.unasked.is_some()
    }

    /// Whether the server has said goodbye.
    pub(super) fn has_left(&self) -> bool {
        self.has_left
    }

    fn poll_event(&mut self, cx: &mut Context<'_>) -> Poll<Result<Event, Failure>> {
        loop {
            self.last_event = ready!(self.link.poll_receive(cx))?;
            let Ok(event) = serde_json::from_str(&self.last_event) else {
                return Poll::Ready(Err(self.wrong("a well-formed event")));
            };
            self.has_left |= matches!(event, Event::Bye { .. });
            let Event::Text {
                topic,
                message,
                over_quota,
            } = &event
            else {
                if event == Event::Unknown {
                    continue;
                }
                return Poll::Ready(Ok(event));
            };
            let kind = match topic.as_str() {
                // A long run is meant to reach a name's storage quota, and the server plays on.
                "not_saved" if !over_quota => Kind::NotSaved,
                "paused" => Kind::ClassRefused,
                topic if self.is_playing && INTERRUPTIONS.contains(&topic) => Kind::GameInterrupted,
                _ => continue,
            };
            return Poll::Ready(Err(said(kind, message)));
        }
    }

    pub(super) async fn expect(&mut self, wanted: Event) -> Result<(), Failure> {
        let got = self.next().await?;
        self.compare(got, &wanted).await
    }

    pub(super) async fn compare(&mut self, got: Event, wanted: &Event) -> Result<(), Failure> {
        if got == *wanted {
            return Ok(());
        }
        let wanted = serde_json::to_string(wanted).unwrap_or_default();
        Err(self.reject(got, &shown_json(&wanted)).await)
    }

    /// Reads a prompt that asks something new, so that its `turn` must have risen.
    pub(super) async fn expect_prompt(&mut self, question: Question) -> Result<(), Failure> {
        let got = self.next().await?;
        self.compare_prompt(got, question).await
    }

    pub(super) async fn compare_prompt(
        &mut self,
        got: Event,
        question: Question,
    ) -> Result<(), Failure> {
        self.turn = match &got {
            Event::Prompt(prompt) if prompt.turn > self.turn => prompt.turn,
            _ => self.turn.wrapping_add(1),
        };
        let turn = self.turn;
        self.compare(got, &Event::Prompt(Prompt { turn, question }))
            .await
    }

    /// Reads the prompt after a refusal, whose `turn` must be the same as before.
    pub(super) async fn expect_same_prompt(&mut self, question: Question) -> Result<(), Failure> {
        let turn = self.turn;
        self.expect(Event::Prompt(Prompt { turn, question })).await
    }

    /// Sends a line whose reply cannot be foretold, and returns its events and its question.
    pub(super) async fn ask(&mut self, line: &str) -> Result<(Vec<Event>, Question), Failure> {
        self.send(line).await;
        let mut events = Vec::new();
        while events.len() < MOST_EVENTS {
            match self.next().await? {
                Event::Prompt(Prompt { turn, question }) => {
                    self.turn = turn;
                    return Ok((events, question));
                }
                Event::Bye { reason } => return Err(farewell(&reason)),
                event => events.push(event),
            }
        }
        Err(self.wrong("a prompt"))
    }

    /// Quits from the start prompt, checks the tally, and returns everybody's totals.
    pub(in crate::load) async fn quit(&mut self) -> Result<Tally, Failure> {
        self.is_playing = false;
        self.send("quit").await;
        let score = self.next().await?;
        self.read_farewell(score).await
    }

    /// The same as [`quit`](Self::quit) for a player whose partner has gone, and who may therefore
    /// have a refusal or a prompt still to read.
    pub(super) async fn quit_alone(&mut self) -> Result<Tally, Failure> {
        self.is_playing = false;
        self.send("quit").await;
        // The caller's time limit ends an endless run of these.
        loop {
            match self.next().await {
                Ok(Event::Prompt(_) | Event::Error { .. }) => {}
                Err(failure) if failure.kind() == Kind::GameInterrupted => {}
                score => return self.read_farewell(score?).await,
            }
        }
    }

    /// Succeeds only for the farewell that answers `quit`.
    async fn read_farewell(&mut self, score: Event) -> Result<Tally, Failure> {
        let Tally { won, lost } = self.tally;
        let totals = match score {
            Event::Score {
                won,
                lost,
                all_won,
                all_lost,
            } if self.tally == (Tally { won, lost }) => Tally {
                won: all_won,
                lost: all_lost,
            },
            _ => return Err(self.wrong(&format!("a score of {won} won and {lost} lost"))),
        };
        match self.next().await? {
            Event::Bye { reason } if reason == "quit" => {}
            Event::Bye { reason } => return Err(farewell(&reason)),
            _ => return Err(self.wrong("a bye")),
        }
        // Reading to the end lets the server close first, which leaves our port free for reuse.
        match self.next().await {
            Err(closed) if closed.kind() == Kind::ConnectionLost => Ok(totals),
            _ => Err(self.wrong("nothing after bye")),
        }
    }

    /// Names the failure when `got` has come in place of what was `expected`.
    pub(super) async fn reject(&mut self, got: Event, expected: &str) -> Failure {
        let wrong = self.wrong(expected);
        match got {
            Event::Score { .. } => Box::pin(self.read_farewell(got))
                .await
                .err()
                .unwrap_or(wrong),
            // The farewell of a server that stops must have a score before it.
            Event::Bye { reason } if reason != "shutdown" => farewell(&reason),
            Event::Error { code, message } if CLASS_REFUSALS.contains(&code.as_str()) => {
                said(Kind::ClassRefused, &message)
            }
            Event::Prompt(Prompt {
                question:
                    Question::Wait {
                        why: Waiting::Paused,
                    },
                ..
            }) => Failure::new(Kind::ClassRefused, "the class is paused"),
            _ => wrong,
        }
    }

    pub(super) fn wrong(&self, expected: &str) -> Failure {
        let detail = format!("expected {expected} but got {}", self.last_event());
        Failure::new(Kind::WrongReply, detail)
    }

    pub(super) fn last_event(&self) -> String {
        shown_json(&self.last_event)
    }
}

pub(super) fn said(kind: Kind, message: &str) -> Failure {
    Failure::new(kind, format!("the server said {}", quoted(message)))
}

fn farewell(reason: &str) -> Failure {
    let kind = match reason {
        "shutdown" => return Failure::shutdown(),
        "server_full" | "address_full" => Kind::ServerFull,
        _ => Kind::ConnectionLost,
    };
    let reason = quoted(reason);
    Failure::new(
        kind,
        format!("the server said bye, with the reason {reason}"),
    )
}
