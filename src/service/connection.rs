//! The loop that drives one player's session over any transport.

use std::future::poll_fn;
use std::io;
use std::net::IpAddr;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures::future::BoxFuture;
use futures::{FutureExt, TryFutureExt};
use tokio::time::timeout;
use tokio_util::task::task_tracker::TaskTrackerToken;
use tracing::{Instrument, Span, debug};

use super::admission::Seat;
use super::counters::Counted;
use super::idle::IdleTimer;
use super::{ClassHandle, ClientIo, Received, Sent, Service, Transport};
use crate::protocol::{
    Cause, ClassCommand, Command, Event, Farewell, Notice, Outbox, Prompt, View,
};
use crate::scoreboard::Head;
use crate::session::{Guest, Next};

/// How long a closing connection waits for the client to finish.
pub(crate) const LINGER: Duration = Duration::from_secs(2);

/// How long after Ctrl-C telnet's request for a timing mark may arrive.
const TIMING_MARK_WAIT: Duration = Duration::from_millis(200);

/// Gives a connection its task. While debug logs are off, the task keeps no room for the span.
pub(crate) fn spawn_in(span: Span, connection: impl Future<Output = ()> + Send + 'static) {
    if span.is_disabled() {
        tokio::spawn(connection);
    } else {
        tokio::spawn(connection.boxed().instrument(span));
    }
}

/// Runs a connection from its first byte to its last.
// Not an `async fn`, whose future would hold `io` twice: as an argument and as a field.
pub(crate) fn serve<Io: ClientIo>(
    io: Io,
    socket: TaskTrackerToken,
    address: IpAddr,
    service: Arc<Service>,
    class: Arc<ClassHandle>,
) -> impl Future<Output = ()> + Send {
    let seat = Seat::take(&service, Io::TRANSPORT, address);
    let mut connection = Connection {
        io,
        view: match Io::TRANSPORT {
            Transport::Tcp => View::default(),
            Transport::WebSocket => View::json(),
        },
        guest: Guest::new(fastrand::Rng::new()),
        idle: None,
        wrong_codes: 0,
        service,
        class,
        head: None,
        _socket: socket,
    };
    async move {
        let outcome = match seat {
            Ok(_) => connection.play().await,
            Err(reason) => Box::pin(connection.turn_away(reason)).await,
        };
        // The player's place is free before the wait for their client to finish.
        drop(seat);
        connection.head = None;
        connection.idle = None;
        match outcome {
            Ok(farewell) => debug!(?farewell, "closing"),
            Err(error) => return debug!(%error, "dropped"),
        }
        if connection.service.admission.may_linger() {
            let _ = Box::pin(timeout(LINGER, connection.io.close())).await;
        }
    }
}

pub(super) struct Connection<Io> {
    pub(super) io: Io,
    view: View,
    pub(super) guest: Guest,
    /// It is set once the connection has its task, which the timer must know.
    idle: Option<IdleTimer>,
    pub(super) wrong_codes: u8,
    pub(super) service: Arc<Service>,
    /// This is the class that the player's commands are for, which counts them while they play.
    pub(super) class: Arc<ClassHandle>,
    pub(super) head: Option<Head>,
    /// Declared after `io`, so that the socket is closed before it stops being counted.
    _socket: TaskTrackerToken,
}

/// What a guest's connection has to wait for, other than a line.
enum Detour {
    /// This is the part of a reply that could not be sent at once.
    Send(Vec<u8>),
    Class(ClassCommand),
    End(Farewell),
}

impl<Io: ClientIo> Connection<Io> {
    /// A guest's whole connection. What is rare is boxed, to keep every guest's task small.
    async fn play(&mut self) -> io::Result<Farewell> {
        debug!("opened");
        self.head = Some(self.class.count_in());
        self.idle = Some(poll_fn(|cx| Poll::Ready(self.service.idle.start(cx.waker()))).await);
        Box::pin(self.greet()).await?;
        // Ends when the player quits, the input ends or a write fails.
        loop {
            let detour = poll_fn(|cx| self.poll_moves(cx)).await;
            if let Break(farewell) = self.take_detour(detour).await? {
                return Ok(farewell);
            }
        }
    }

    /// Breaks once the last words have been sent. Each kind of wait has a box of its own size.
    fn take_detour(&mut self, detour: Detour) -> BoxFuture<'_, io::Result<ControlFlow<Farewell>>> {
        match detour {
            Detour::Send(rest) => self.finish_sending(rest).map_ok(Continue).boxed(),
            Detour::Class(command) => self.visit_class(command).boxed(),
            Detour::End(farewell) => self.say_goodbye(farewell).map_ok(Break).boxed(),
        }
    }

    async fn say_goodbye(&mut self, farewell: Farewell) -> io::Result<Farewell> {
        if farewell == Farewell::Interrupted {
            self.answer_timing_mark().await?;
        }
        let score =
            (farewell != Farewell::WrongDoor).then(|| self.guest.score(&self.service.shared));
        let goodbye = self.render(farewell.cause(), farewell.events(score));
        self.send(goodbye).await?;
        Ok(farewell)
    }

    /// Answers lines until one needs more than a write that finishes at once. This is the path of
    /// nearly every move, and it keeps nothing in the task, whose memory is never in the cache.
    fn poll_moves(&mut self, cx: &mut Context<'_>) -> Poll<Detour> {
        loop {
            let mut reply = match ready!(self.poll_input(cx, None)) {
                Received::Line(line) => match self.answer(Command::parse(&line)) {
                    Ok(reply) => reply,
                    Err(detour) => return Poll::Ready(detour),
                },
                Received::Answer(bytes) => bytes.into(),
                Received::AreYouThere => self.reassurance(self.guest.session().prompt()),
                Received::End(farewell) => return Poll::Ready(Detour::End(farewell)),
            };
            if let Sent::Part(sent) = self.io.send_at_once(cx, &reply) {
                return Poll::Ready(Detour::Send(reply.split_off(sent)));
            }
        }
    }

    /// Shutdown, input or the idle time-out. Shutdown comes first, since some input never pauses.
    /// A named player's caller passes the last prompt that the class gave them.
    pub(super) fn poll_input(
        &mut self,
        cx: &mut Context<'_>,
        members_prompt: Option<&Prompt>,
    ) -> Poll<Received> {
        let is_between_games = || match members_prompt {
            Some(prompt) => prompt.is_between_games(),
            None => self.guest.session().prompt().is_between_games(),
        };
        if self.service.shutdown.sends_away(is_between_games) {
            return Poll::Ready(Received::End(Farewell::Shutdown));
        }
        let input = self.io.poll_input(cx);
        if let Some(idle) = &mut self.idle {
            match input {
                Poll::Ready(Received::Line(_)) => idle.restart(),
                Poll::Pending if idle.has_run_out() => {
                    return Poll::Ready(Received::End(Farewell::Idle));
                }
                _ => {}
            }
        }
        input
    }

    async fn greet(&mut self) -> io::Result<()> {
        let banner = self
            .service
            .settings
            .banner
            .then_some(Event::Notice(Notice::Banner));
        let prompt = Event::Prompt(self.guest.session().prompt());
        let greeting = self.render(
            Cause::Asked,
            Self::hello().or(banner).into_iter().chain([prompt]),
        );
        self.send(greeting).await
    }

    fn hello() -> Option<Event> {
        (Io::TRANSPORT == Transport::WebSocket).then_some(Event::Hello)
    }

    /// The whole reply to one line, or what has to happen in its place.
    fn answer(&mut self, command: Command) -> Result<Vec<u8>, Detour> {
        let mut reply = Counted(self.view.reply(Cause::Asked), &self.service.counters);
        match self.guest.handle(
            command,
            &self.service.shared,
            self.class.settings(),
            &mut reply,
        ) {
            Next::Ask(command) => return Err(Detour::Class(command)),
            Next::Quit => return Err(Detour::End(Farewell::Quit)),
            _ => reply.send(Event::Prompt(self.guest.session().prompt())),
        }
        Ok(reply.0.finish())
    }

    pub(super) fn reassurance(&mut self, prompt: Prompt) -> Vec<u8> {
        self.render(
            Cause::Unasked,
            [Event::Notice(Notice::StillHere), Event::Prompt(prompt)],
        )
    }

    /// Telnet discards all output after Ctrl-C until its timing mark is answered.
    pub(super) async fn answer_timing_mark(&mut self) -> io::Result<()> {
        let next = poll_fn(|cx| self.io.poll_input(cx));
        match timeout(TIMING_MARK_WAIT, next).await {
            Ok(Received::Answer(bytes)) => self.send(bytes.into()).await,
            _ => Ok(()),
        }
    }

    async fn turn_away(&mut self, reason: Farewell) -> io::Result<Farewell> {
        let words = self.render(
            Cause::Asked,
            Self::hello().into_iter().chain(reason.events(None)),
        );
        self.send(words).await?;
        Ok(reason)
    }

    pub(super) fn render(
        &mut self,
        cause: Cause,
        events: impl IntoIterator<Item = Event>,
    ) -> Vec<u8> {
        let mut reply = Counted(self.view.reply(cause), &self.service.counters);
        events.into_iter().for_each(|event| reply.send(event));
        reply.0.finish()
    }

    /// Nearly every write finishes at once, so only one that has to wait pays for a timer.
    pub(super) async fn send(&mut self, mut reply: Vec<u8>) -> io::Result<()> {
        match poll_fn(|cx| Poll::Ready(self.io.send_at_once(cx, &reply))).await {
            Sent::All => Ok(()),
            Sent::Part(sent) => Box::pin(self.finish_sending(reply.split_off(sent))).await,
        }
    }

    async fn finish_sending(&mut self, rest: Vec<u8>) -> io::Result<()> {
        timeout(self.service.settings.write_timeout.0, self.io.send(&rest)).await?
    }
}
