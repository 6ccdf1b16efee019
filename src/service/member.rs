//! A connection's dealings with the class. Once it has a name, it only carries lines in and
//! deliveries out: the session lives in the class, where it outlasts the connection.

use std::future::poll_fn;
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::alarms::Alarms;
use super::connection::Connection;
use super::desk::Closed;
use super::office::Membership;
use super::{ClientIo, Received};
use crate::class::Delivery;
use crate::protocol::{Cause, ClassCommand, Command, Event, Farewell, Prompt, Refusal};

const WRONG_CODE_DELAY: Duration = Duration::from_secs(1);
const MOST_WRONG_CODES: u8 = 5;

/// Wi-Fi drops without a word. Noticing that within a move's time stops the player's clock.
const SILENCE_ON_THE_CLOCK: Duration = Duration::from_secs(10);

/// What the class says to a guest.
enum Answer {
    Event(Event),
    Admitted(Membership),
}

impl<D: ClientIo> Connection<D> {
    /// Answers a guest's command. If that gives them a name, this runs the rest of the connection.
    /// It breaks once the last words have been sent.
    pub(super) async fn visit_class(
        &mut self,
        command: ClassCommand,
        alarms: &mut Alarms<'_>,
    ) -> io::Result<ControlFlow<Farewell>> {
        let event = match self.ask_class(command).await? {
            Ok(Answer::Admitted(membership)) => {
                return self.relay(membership, alarms).await.map(Break);
            }
            Ok(Answer::Event(event)) => event,
            Err(refusal) => {
                if refusal == Refusal::WrongCode {
                    self.wrong_codes += 1;
                    sleep(WRONG_CODE_DELAY).await;
                }
                Event::refused(refusal, self.session.game())
            }
        };
        let (events, flow) = if self.wrong_codes < MOST_WRONG_CODES {
            (vec![Event::Prompt(self.session.prompt())], Continue(()))
        } else {
            let score = self.session.score(&self.service.shared);
            (
                Farewell::TooManyTries.events(Some(score)).collect(),
                Break(Farewell::TooManyTries),
            )
        };
        let reply = self.render(Cause::Asked, [event].into_iter().chain(events));
        self.send(reply).await?;
        Ok(flow)
    }

    async fn ask_class(
        &mut self,
        command: ClassCommand,
    ) -> Result<Result<Answer, Refusal>, Closed> {
        let guest = self.session.clone();
        let news = |news| Ok(Answer::Event(Event::ClassNotice(news)));
        self.service
            .desk
            .ask(move |office| match command {
                ClassCommand::Who => news(office.class.who(None)),
                ClassCommand::Top => news(office.class.top(None)),
                ClassCommand::Cancel => Err(Refusal::NotWaiting),
                _ if guest.game().is_some() => Err(Refusal::GameInProgress),
                ClassCommand::Match(_) => Err(Refusal::NameNeeded),
                ClassCommand::Join(ref name) | ClassCommand::Rehearse(ref name) => {
                    let simulated = matches!(command, ClassCommand::Rehearse(_));
                    office
                        .admit(|class, link| class.join(link, name, simulated, guest))
                        .map(Answer::Admitted)
                }
                ClassCommand::Rejoin(code) => office
                    .admit(|class, link| class.rejoin(link, &code, &guest))
                    .map(Answer::Admitted),
            })
            .await
    }

    /// Reads no line until the last has been answered, so a flood takes one place in the queue.
    async fn relay(
        &mut self,
        Membership { link, mut mailbox }: Membership,
        alarms: &mut Alarms<'_>,
    ) -> io::Result<Farewell> {
        let (mut prompt, mut listening) = (Prompt::Start, false);
        // Ends with the class's farewell, or when a write fails.
        loop {
            let input = tokio::select! {
                biased;
                delivery = mailbox.recv() => {
                    let Delivery { cause, events, .. } = delivery.ok_or(io::ErrorKind::TimedOut)?;
                    let mut farewell = None;
                    match events.last() {
                        Some(Event::Bye(reason)) => farewell = Some(*reason),
                        Some(Event::Prompt(asked)) => prompt = asked.clone(),
                        _ => {}
                    }
                    self.io.set_confirmation_limit(prompt.is_timed().then_some(SILENCE_ON_THE_CLOCK));
                    let words = self.render(cause, events);
                    self.send(words).await?;
                    if let Some(farewell) = farewell {
                        return Ok(farewell);
                    }
                    listening |= cause == Cause::Asked;
                    continue;
                }
                input = poll_fn(|cx| self.poll_input(cx, alarms)), if listening => input,
            };
            match input {
                Received::Line(line) => {
                    (self.last_line, listening) = (Instant::now(), false);
                    let command = Command::parse(&line);
                    self.service
                        .desk
                        .post(move |office| office.class.line(link, command))
                        .await?;
                }
                Received::Answer(bytes) => self.send(bytes.into()).await?,
                Received::AreYouThere => {
                    let words = self.reassurance(prompt.clone());
                    self.send(words).await?;
                }
                Received::End(farewell) => {
                    listening = false;
                    if farewell == Farewell::Interrupted {
                        self.answer_timing_mark().await?;
                    }
                    self.service
                        .desk
                        .post(move |office| office.class.leave(link, farewell))
                        .await?;
                }
            }
        }
    }
}
