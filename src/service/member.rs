//! A connection's dealings with the class. Once it has a name, it only carries lines in and
//! deliveries out: the session lives in the class, where it outlasts the connection.

use std::future::poll_fn;
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use futures::future::poll_immediate;
use tokio::time::{sleep, timeout};

use super::class_handle::Membership;
use super::connection::Connection;
use super::contact_watch::ContactWatch;
use super::{ClientIo, FoundClass, Received};
use crate::classroom::class::{Contact, Delivery, Reply};
use crate::protocol::{
    Cause, ClassCommand, ClassNotice, Command, Event, Farewell, Prompt, Refusal,
};

const WRONG_CODE_DELAY: Duration = Duration::from_secs(1);
const MOST_WRONG_CODES: u8 = 5;
const STALL_REPORT_INTERVAL: Duration = Duration::from_millis(500);

/// What has come of a guest's command.
enum Visit {
    /// They are now a named player. If their code has led to another class, they are to be told which.
    Admitted(Membership, Option<Box<ClassNotice>>),
    Answered(Reply),
}

impl From<(Reply, Membership)> for Visit {
    fn from((reply, membership): (Reply, Membership)) -> Self {
        match reply {
            Reply::Done => Self::Admitted(membership, None),
            reply => Self::Answered(reply),
        }
    }
}

/// What a named player's connection has to pass on to the class.
enum Inbound {
    Received(Received),
    Contact(Contact),
}

impl<Io: ClientIo> Connection<Io> {
    /// Answers a guest's command. If that gives them a name, this runs the rest of the connection.
    /// It breaks once the last words have been sent.
    pub(super) async fn visit_class(
        &mut self,
        command: ClassCommand,
    ) -> io::Result<ControlFlow<Farewell>> {
        // These waits are boxed so that an idle named player's task does not keep room for them.
        match Box::pin(self.ask_class(command)).await? {
            Visit::Admitted(membership, new_class) => {
                self.relay(membership, new_class).await.map(Break)
            }
            Visit::Answered(reply) => Box::pin(self.answer_guest(reply)).await,
        }
    }

    async fn ask_class(&mut self, command: ClassCommand) -> io::Result<Visit> {
        if let Some(address) = &self.service.names_elsewhere
            && command.takes_a_name_or_class()
        {
            let address = Arc::clone(&address.0);
            let refusal = Refusal::NamesElsewhere { address };
            return Ok(Visit::Answered(Reply::GuestRefused(refusal)));
        }
        let code = match &command {
            ClassCommand::Choose(code) => {
                let found = self.service.classes.with_code(code);
                return Ok(Visit::Answered(match found {
                    Some(class) => Reply::Notice(self.move_to(class)),
                    None => Reply::GuestRefused(Refusal::NoSuchClass),
                }));
            }
            ClassCommand::Rejoin(code) | ClassCommand::Resume(code) => Some(code.clone()),
            _ => None,
        };
        let visit = Visit::from(
            self.class
                .ask_as_guest(command.clone(), self.guest.as_newcomer())
                .await?,
        );
        let (
            Some(code),
            Visit::Answered(Reply::GuestRefused(Refusal::WrongCode | Refusal::NoSuchClass)),
        ) = (code, &visit)
        else {
            return Ok(visit);
        };
        let Some(own_class) = self.service.classes.with_player(&code).await? else {
            return Ok(Visit::Answered(Reply::GuestRefused(Refusal::WrongCode)));
        };
        let visit = Visit::from(
            own_class
                .handle
                .ask_as_guest(command, self.guest.as_newcomer())
                .await?,
        );
        Ok(match visit {
            Visit::Admitted(membership, _) => {
                Visit::Admitted(membership, Some(Box::new(self.move_to(own_class))))
            }
            refused => refused,
        })
    }

    fn move_to(&mut self, class: FoundClass) -> ClassNotice {
        self.head = Some(class.handle.count_in());
        self.class = class.handle;
        ClassNotice::Class {
            title: class.record.title.clone(),
            code: class.record.code.as_str().to_owned(),
        }
    }

    async fn answer_guest(&mut self, reply: Reply) -> io::Result<ControlFlow<Farewell>> {
        let mut events = Vec::new();
        match reply {
            Reply::Notice(notice) => events.push(Event::ClassNotice(notice)),
            Reply::GuestRefused(refusal) => {
                if matches!(refusal, Refusal::WrongCode | Refusal::NoSuchClass) {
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
        mut new_class: Option<Box<ClassNotice>>,
    ) -> io::Result<Farewell> {
        let mut prompt = Prompt::Start;
        let mut is_listening = false;
        let mut watch = None;
        loop {
            let input = tokio::select! {
                biased;
                delivery = membership.receive() => {
                    let Delivery { cause, events, .. } = delivery.ok_or(io::ErrorKind::TimedOut)?;
                    let mut farewell = None;
                    match events.last() {
                        Some(Event::Bye(reason)) => farewell = Some(*reason),
                        Some(Event::Prompt(asked)) => prompt = asked.clone(),
                        _ => {}
                    }
                    ContactWatch::follow(&mut watch, &events, &prompt, &mut self.io);
                    let opening = new_class.take().map(|notice| Event::ClassNotice(*notice));
                    let words = self.render(cause, opening.into_iter().chain(events));
                    self.send_to_member(words, &membership).await?;
                    if let Some(farewell) = farewell {
                        return Ok(farewell);
                    }
                    is_listening |= cause == Cause::Asked;
                    continue;
                }
                input = poll_fn(|cx| self.poll_inbound(cx, &prompt, &mut watch)), if is_listening => input,
            };
            match input {
                Inbound::Contact(contact) => membership.report(contact).await?,
                Inbound::Received(Received::Line(line)) => {
                    is_listening = false;
                    membership.send_line(Command::parse(&line)).await?;
                }
                Inbound::Received(Received::Answer(bytes)) => {
                    self.send_to_member(bytes.into(), &membership).await?
                }
                Inbound::Received(Received::AreYouThere) => {
                    let words = self.reassurance(prompt.clone());
                    self.send_to_member(words, &membership).await?;
                }
                Inbound::Received(Received::End(farewell)) => {
                    is_listening = false;
                    Box::pin(self.leave(farewell, watch.take(), &membership)).await?;
                }
            }
        }
    }

    /// Only a client that asks for much and reads none of it makes a write wait. It is there and
    /// stalling, so its clock must go on counting.
    async fn send_to_member(&mut self, words: Vec<u8>, membership: &Membership) -> io::Result<()> {
        let mut sending = pin!(self.send(words));
        if let Some(sent) = poll_immediate(&mut sending).await {
            return sent;
        }
        // This ends with the write, which has a time limit.
        loop {
            match Box::pin(timeout(STALL_REPORT_INTERVAL, &mut sending)).await {
                Ok(sent) => return sent,
                Err(_) => {
                    Box::pin(membership.report(Contact::Heard {
                        ago: Duration::ZERO,
                    }))
                    .await?
                }
            }
        }
    }

    /// Checks come before lines, so that a flood of lines cannot keep a clock from running out.
    fn poll_inbound(
        &mut self,
        cx: &mut Context<'_>,
        prompt: &Prompt,
        watch: &mut Option<ContactWatch>,
    ) -> Poll<Inbound> {
        match watch.as_mut().map(|watch| watch.poll(cx, &mut self.io)) {
            Some(Poll::Ready(contact)) => Poll::Ready(Inbound::Contact(contact)),
            _ => self.poll_input(cx, Some(prompt)).map(Inbound::Received),
        }
    }

    async fn leave(
        &mut self,
        farewell: Farewell,
        mut watch: Option<ContactWatch>,
        membership: &Membership,
    ) -> io::Result<()> {
        let last_report = poll_fn(|cx| {
            Poll::Ready(
                watch
                    .as_mut()
                    .and_then(|watch| watch.last_report(cx, &mut self.io)),
            )
        });
        if let Some(contact) = last_report.await {
            membership.report(contact).await?;
        }
        if farewell == Farewell::Interrupted {
            self.answer_timing_mark().await?;
        }
        Ok(membership.leave(farewell).await?)
    }
}
