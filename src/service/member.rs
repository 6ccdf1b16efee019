//! A connection's dealings with the class. Once it has a name, it only carries lines in and
//! deliveries out: the session lives in the class, where it outlasts the connection.

use std::future::poll_fn;
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::alarms::Alarms;
use super::class_handle::Membership;
use super::connection::Connection;
use super::{ClientIo, Received};
use crate::class::{Delivery, Reply};
use crate::protocol::{Cause, ClassCommand, Command, Event, Farewell, Prompt, Refusal};

const WRONG_CODE_DELAY: Duration = Duration::from_secs(1);
const MOST_WRONG_CODES: u8 = 5;

/// Wi-Fi drops without a word. Noticing that within a move's time stops the player's clock.
const SILENCE_ON_THE_CLOCK: Duration = Duration::from_secs(10);

impl<Io: ClientIo> Connection<Io> {
    /// Answers a guest's command. If that gives them a name, this runs the rest of the connection.
    /// It breaks once the last words have been sent.
    pub(super) async fn visit_class(
        &mut self,
        command: ClassCommand,
        alarms: &mut Alarms<'_>,
    ) -> io::Result<ControlFlow<Farewell>> {
        // These waits are boxed so that an idle named player's task does not keep room for them.
        let (reply, membership) = Box::pin(
            self.service
                .class
                .ask_as_guest(command, self.guest.as_newcomer()),
        )
        .await?;
        match reply {
            Reply::Done => self.relay(membership, alarms).await.map(Break),
            other => {
                drop(membership);
                Box::pin(self.answer_guest(other)).await
            }
        }
    }

    async fn answer_guest(&mut self, reply: Reply) -> io::Result<ControlFlow<Farewell>> {
        let mut events = Vec::new();
        match reply {
            Reply::Notice(notice) => events.push(Event::ClassNotice(notice)),
            Reply::GuestRefused(refusal) => {
                if refusal == Refusal::WrongCode {
                    self.wrong_codes += 1;
                    sleep(WRONG_CODE_DELAY).await;
                }
                events.push(Event::refused(refusal, self.guest.session().game()));
            }
            // The other replies are for the teacher.
            _ => {}
        }
        let flow = if self.wrong_codes < MOST_WRONG_CODES {
            events.push(Event::Prompt(self.guest.session().prompt()));
            Continue(())
        } else {
            events.extend(
                Farewell::TooManyTries.events(Some(self.guest.score(&self.service.shared))),
            );
            Break(Farewell::TooManyTries)
        };
        let reply = self.render(Cause::Asked, events);
        self.send(reply).await?;
        Ok(flow)
    }

    /// Runs until the class's farewell, or until a write fails. It reads no line before the last
    /// has been answered, so a flood takes one place in the class's queue.
    async fn relay(
        &mut self,
        mut membership: Membership,
        alarms: &mut Alarms<'_>,
    ) -> io::Result<Farewell> {
        let mut prompt = Prompt::Start;
        let mut is_listening = false;
        loop {
            let input = tokio::select! {
                biased;
                delivery = membership.receive() => {
                    let Delivery { cause, events, .. } = delivery.ok_or(io::ErrorKind::TimedOut)?;
                    let was_timed = prompt.is_timed();
                    let mut farewell = None;
                    match events.last() {
                        Some(Event::Bye(reason)) => farewell = Some(*reason),
                        Some(Event::Prompt(asked)) => prompt = asked.clone(),
                        _ => {}
                    }
                    // On TCP this is a system call, which a game without a clock can do without.
                    if was_timed || prompt.is_timed() {
                        self.io.set_confirmation_limit(prompt.is_timed().then_some(SILENCE_ON_THE_CLOCK));
                    }
                    let words = self.render(cause, events);
                    self.send(words).await?;
                    if let Some(farewell) = farewell {
                        return Ok(farewell);
                    }
                    is_listening |= cause == Cause::Asked;
                    continue;
                }
                input = poll_fn(|cx| self.poll_input(cx, alarms)), if is_listening => input,
            };
            match input {
                Received::Line(line) => {
                    self.last_line = Instant::now();
                    is_listening = false;
                    membership.send_line(Command::parse(&line)).await?;
                }
                Received::Answer(bytes) => self.send(bytes.into()).await?,
                Received::AreYouThere => {
                    let words = self.reassurance(prompt.clone());
                    self.send(words).await?;
                }
                Received::End(farewell) => {
                    is_listening = false;
                    if farewell == Farewell::Interrupted {
                        Box::pin(self.answer_timing_mark()).await?;
                    }
                    membership.leave(farewell).await?;
                }
            }
        }
    }
}
