//! One connection's task: read a line, let the session answer it, and write the reply.
//!
//! The game lives in the task, so it needs no lock and no channel. All that it shares with other
//! connections' games is the scoreboard, which is atomic.

use std::io;
use std::net::IpAddr;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep, timeout};
use tracing::debug;

use super::admission::SocketGuard;
use super::shutdown::ShutdownSignal;
use super::state::ServerState;
use super::transport::{LINGER, Received, TelnetRequest, Transport};
use crate::protocol::{Cause, Event, Farewell, Message, Notice, Prompt, Role, View};
use crate::session::{GameSettings, Guest, Outcome};

/// How long after Ctrl-C telnet's request for a timing mark may arrive.
const TIMING_MARK_WAIT: Duration = Duration::from_millis(200);

/// What can be added to the plain game. Each connection has a value of its own.
pub(crate) trait Extension<T: Transport>: Send + 'static {
    /// The settings in force for this player. It is called for every line, so it must not lock.
    fn settings(&self) -> GameSettings;

    /// Is shown the guest after each of their commands, and `None` when they quit.
    fn keep(&self, _guest: Option<&Guest>) {}

    /// Answers a `line` that begins with a word of the server's
    /// [`Vocabulary`](crate::protocol::Vocabulary).
    ///
    /// The extension has the connection for as long as it likes. It returns `Continue` once it has
    /// sent a reply that ends in the guest's prompt, or `Break` once it has said goodbye.
    fn handle(
        &mut self,
        line: String,
        guest: &mut Guest,
        connection: &mut Connection<T>,
    ) -> impl Future<Output = io::Result<ControlFlow<Farewell>>> + Send;
}

/// Runs a connection from its first byte to its last.
///
/// It is not an `async fn`, which would keep room for its arguments beside the variables that they
/// move into, for as long as the connection lasts.
pub(crate) fn serve<T: Transport, E: Extension<T>>(
    transport: T,
    socket: SocketGuard,
    address: IpAddr,
    server: Arc<ServerState>,
    attach: impl FnOnce(IpAddr) -> E,
) -> impl Future<Output = ()> {
    let mut connection = Connection::new(transport, server);
    async move {
        let outcome = match connection.server.admission.admit(&socket, address) {
            // The permit counts the player as online until the end of this arm.
            Ok(_permit) => play(&mut connection, &mut attach(address)).await,
            Err(reason) => connection.reject(reason).await,
        };
        match outcome {
            Ok(farewell) => {
                debug!(?farewell, "closing");
                connection.close().await;
            }
            // A write has failed or timed out, so there is nobody left to tell.
            Err(error) => debug!(%error, "dropped"),
        }
    }
}

/// The dialogue with one player, from the greeting to the goodbye.
async fn play<T: Transport>(
    connection: &mut Connection<T>,
    extension: &mut impl Extension<T>,
) -> io::Result<Farewell> {
    debug!("opened");
    let shared = Arc::clone(&connection.server.shared);
    let mut guest = Guest::new(fastrand::Rng::new());
    connection.greet().await?;

    // The next line is not read until the reply to the last one has been written. That is the
    // backpressure: a client that does not read its replies stalls only itself, and nothing queues
    // up for it in the server.
    let farewell = loop {
        let line = match connection.receive(guest.is_between_games()).await {
            Received::Line(line) => line,
            Received::End(farewell) => break farewell,
            Received::Telnet(request) => {
                connection.answer_telnet(request, || guest.prompt()).await?;
                continue;
            }
        };

        // The session is a plain function from a command to events. It does no I/O, so it cannot be
        // cancelled halfway through a move.
        let mut reply = Vec::new();
        match guest.handle(
            shared.parse(&line),
            &shared,
            extension.settings(),
            &mut reply,
        ) {
            Outcome::Quit => {
                extension.keep(None);
                break Farewell::Quit;
            }
            Outcome::Extension(line) => {
                // A task is as large as its largest state. The box keeps an extension's state, of
                // whatever size, out of the tasks of players who never use it.
                let handled = Box::pin(extension.handle(line, &mut guest, connection)).await?;
                if let ControlFlow::Break(farewell) = handled {
                    return Ok(farewell);
                }
            }
            _ => {
                extension.keep(Some(&guest));
                reply.push(Event::Prompt(guest.prompt()));
                connection.send(Cause::Asked, reply).await?;
            }
        }
    };

    connection.prepare_goodbye(farewell).await?;
    let goodbye = farewell.events(Some(guest.score(&shared))).collect();
    connection.send(farewell.cause(), goodbye).await?;
    Ok(farewell)
}

/// A client's transport, with the limits on every wait for it.
pub(crate) struct Connection<T> {
    transport: T,
    view: View,
    /// Fires when the client has sent no line for `idle_timeout`. A `Sleep` must be pinned to be
    /// awaited more than once, and the box pins it.
    idle: Pin<Box<Sleep>>,
    shutdown: ShutdownSignal,
    server: Arc<ServerState>,
}

impl<T: Transport> Connection<T> {
    fn new(transport: T, server: Arc<ServerState>) -> Self {
        Self {
            transport,
            view: if T::SPEAKS_JSON {
                View::json()
            } else {
                View::default()
            },
            idle: Box::pin(sleep(server.settings.idle_timeout.0)),
            shutdown: server.shutdown.subscribe(),
            server,
        }
    }

    /// Waits for the client's next input, the idle time-out or shutdown, whichever comes first.
    ///
    /// # Cancel safety
    ///
    /// `select!` drops the branches that lose, so none may hold anything that matters. Half a line
    /// is kept in the transport's codec, the deadline in `self.idle`, and cancellation is a state
    /// and not a message. So this method is cancel-safe too, and an extension can race it.
    pub(crate) async fn receive(&mut self, is_between_games: bool) -> Received {
        let received = tokio::select! {
            // The branches are polled in this order. Shutdown is first, or a client that never
            // pauses could keep the server running. The timer is last, so that a line which
            // arrives at the deadline is still answered.
            biased;
            () = self.shutdown.wait(is_between_games) => Received::End(Farewell::Shutdown),
            received = self.transport.receive() => received,
            () = &mut self.idle => Received::End(Farewell::Idle),
        };
        if let Received::Line(_) = received {
            // Moving a deadline later is one atomic write, where a new timer would take a lock.
            let deadline = Instant::now() + self.server.settings.idle_timeout.0;
            self.idle.as_mut().reset(deadline);
        }
        received
    }

    /// Sends one reply in one write.
    ///
    /// # Cancel safety
    ///
    /// This is not cancel-safe, since part of the reply may have been written. That is why it is
    /// never a branch of the `select!` above, and why a time-out here ends the connection.
    pub(crate) async fn send(&mut self, cause: Cause, reply: Vec<impl Message>) -> io::Result<()> {
        let mut is_costly = false;
        for role in reply.iter().map(Message::role) {
            self.server.metrics.count(role);
            is_costly |= role == Role::Costly;
        }
        let permit = if is_costly {
            Some(self.server.costly.acquire().await)
        } else {
            None
        };
        let bytes = self.view.render(cause, &reply);
        // A client that is slow to read must hold on to nothing but its own bytes.
        drop((permit, reply));
        self.write(&bytes).await
    }

    /// Answers telnet's own traffic, which is no part of the game. `prompt` gives the one on screen.
    /// It is a function because a [`Prompt`] held across the write would enlarge every task.
    pub(crate) async fn answer_telnet(
        &mut self,
        request: TelnetRequest,
        prompt: impl FnOnce() -> Prompt,
    ) -> io::Result<()> {
        match request {
            TelnetRequest::Negotiation { answer } => self.write(&answer).await,
            TelnetRequest::AreYouThere => {
                let reply = vec![Event::Notice(Notice::StillHere), Event::Prompt(prompt())];
                self.send(Cause::Unasked, reply).await
            }
        }
    }

    /// Makes sure that the client will show a goodbye. After Ctrl-C, telnet discards all output
    /// until its request for a timing mark has been answered.
    pub(crate) async fn prepare_goodbye(&mut self, farewell: Farewell) -> io::Result<()> {
        if farewell == Farewell::Interrupted
            && let Ok(Received::Telnet(TelnetRequest::Negotiation { answer })) =
                timeout(TIMING_MARK_WAIT, self.transport.receive()).await
        {
            self.write(&answer).await?;
        }
        Ok(())
    }

    pub(crate) fn transport(&mut self) -> &mut T {
        &mut self.transport
    }

    async fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        timeout(
            self.server.settings.write_timeout.0,
            self.transport.send(bytes),
        )
        .await?
    }

    async fn greet(&mut self) -> io::Result<()> {
        let mut greeting = Vec::new();
        if T::SPEAKS_JSON {
            greeting.push(Event::Hello);
        } else if self.server.settings.banner {
            greeting.push(Event::Notice(Notice::Banner));
        }
        greeting.push(Event::Prompt(Prompt::Start));
        self.send(Cause::Asked, greeting).await
    }

    async fn reject(&mut self, reason: Farewell) -> io::Result<Farewell> {
        let hello = T::SPEAKS_JSON.then_some(Event::Hello);
        let goodbye = reason.events(None);
        self.send(Cause::Asked, hello.into_iter().chain(goodbye).collect())
            .await?;
        Ok(reason)
    }

    /// Gives the client a moment to read its goodbye, unless the descriptor is needed.
    async fn close(&mut self) {
        if !self.server.admission.is_short_of_descriptors() {
            let _ = timeout(LINGER, self.transport.close()).await;
        }
    }
}
