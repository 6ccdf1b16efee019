//! How connections and web requests reach the class.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use futures::StreamExt;
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};

use super::outgoing::{MailboxSender, mailbox};
use super::saver::StorageStatus;
use super::snapshot::Snapshot;
use crate::class::{
    Board, ConnectionId, Contact, Delivery, Input, Lobby, Overview, PlayerId, Pupil, Reply,
    TeacherCommand,
};
use crate::protocol::{ClassCommand, Command, Farewell};
use crate::session::{LessonSettings, Newcomer};

/// Each connection has at most one request in the queue. When it is full, they wait their turn.
const QUEUE: usize = 1024;

/// The register is read this many players at a time, so that moves can pass in between.
const PUPILS_IN_A_PIECE: usize = 500;

/// What the [`ClassActor`](super::ClassActor) is asked to do.
pub(super) enum Request {
    /// Nobody waits for a reply to this.
    Tell(Input),
    Ask(Input, oneshot::Sender<Reply>),
    /// The connection's deliveries go here, from now until its farewell or [`Request::Unsubscribe`].
    Subscribe(ConnectionId, MailboxSender),
    Unsubscribe(ConnectionId),
    Board(oneshot::Sender<Board>),
    Lobby(oneshot::Sender<Lobby>),
    Overview(oneshot::Sender<Overview>),
    Pupils(PlayerId, usize, oneshot::Sender<Vec<Pupil>>),
    /// It is answered once all that has happened so far is saved, or has failed to be.
    Storage(oneshot::Sender<StorageStatus>),
    Stop,
}

#[derive(Debug, thiserror::Error)]
#[error("The server is stopping.")]
pub(crate) struct Stopped;

impl From<Stopped> for io::Error {
    fn from(stopped: Stopped) -> Self {
        Self::other(stopped)
    }
}

/// The way to the class for everything outside it. A change is answered only once it is saved.
#[derive(Debug)]
pub(crate) struct ClassHandle {
    requests: mpsc::Sender<Request>,
    settings: Arc<PublishedSettings>,
    last_connection: AtomicU64,
    board: Snapshot<Board>,
    lobby: Snapshot<Lobby>,
}

/// A copy of the lesson's settings that a guest's move can read without a lock.
#[derive(Debug, Default)]
pub(super) struct PublishedSettings {
    game: AtomicUsize,
    hints: AtomicBool,
}

impl PublishedSettings {
    pub(super) fn publish(&self, settings: LessonSettings) {
        self.game.store(settings.game, Relaxed);
        self.hints.store(settings.hints, Relaxed);
    }
}

impl ClassHandle {
    pub(super) fn new(settings: Arc<PublishedSettings>) -> (Self, mpsc::Receiver<Request>) {
        let (requests, queue) = mpsc::channel(QUEUE);
        let handle = Self {
            requests,
            settings,
            last_connection: AtomicU64::new(0),
            board: Snapshot::default(),
            lobby: Snapshot::default(),
        };
        (handle, queue)
    }

    pub(super) fn settings(&self) -> LessonSettings {
        LessonSettings {
            game: self.settings.game.load(Relaxed),
            hints: self.settings.hints.load(Relaxed),
        }
    }

    /// Passes on a guest's command. If the reply is [`Reply::Done`], they have become a named player,
    /// and the rest of their dialogue goes through the membership.
    pub(super) async fn ask_as_guest(
        &self,
        command: ClassCommand,
        newcomer: Option<Box<Newcomer>>,
    ) -> Result<(Reply, Membership), Stopped> {
        let connection = ConnectionId(self.last_connection.fetch_add(1, Relaxed));
        let (sender, mailbox) = mailbox();
        let membership = Membership {
            connection,
            mailbox,
            requests: self.requests.clone(),
        };
        self.send(Request::Subscribe(connection, sender)).await?;
        let reply =
            self.ask(|reply| Request::Ask(Input::Guest(connection, command, newcomer), reply));
        Ok((reply.await?, membership))
    }

    /// A deletion is answered once it is done, and never with [`Reply::Delete`].
    pub(crate) async fn command(&self, command: TeacherCommand) -> Result<Reply, Stopped> {
        self.ask(|reply| Request::Ask(Input::Teacher(command), reply))
            .await
    }

    pub(crate) async fn board(&self) -> Result<Arc<Board>, Stopped> {
        self.board.get(self.ask(Request::Board)).await
    }

    pub(crate) async fn lobby(&self) -> Result<Arc<Lobby>, Stopped> {
        self.lobby.get(self.ask(Request::Lobby)).await
    }

    pub(crate) async fn overview(&self) -> Result<Overview, Stopped> {
        self.ask(Request::Overview).await
    }

    /// Up to `most` players from `first` on, in the order in which they joined.
    pub(crate) async fn pupils(
        &self,
        mut first: PlayerId,
        most: usize,
    ) -> Result<Vec<Pupil>, Stopped> {
        let mut pupils = Vec::new();
        loop {
            let count = PUPILS_IN_A_PIECE.min(most - pupils.len());
            let piece = self
                .ask(|reply| Request::Pupils(first, count, reply))
                .await?;
            let Some(last) = piece.last() else {
                return Ok(pupils);
            };
            first = PlayerId(last.id().0 + 1);
            pupils.extend(piece);
        }
    }

    /// Waits until all that has happened so far is saved or has failed to be, and says which.
    pub(crate) async fn storage(&self) -> Result<StorageStatus, Stopped> {
        self.ask(Request::Storage).await
    }

    /// Has the actor save what is left and end.
    pub(crate) async fn stop(&self) {
        // If this fails, it has ended already.
        let _ = self.send(Request::Stop).await;
    }

    async fn send(&self, request: Request) -> Result<(), Stopped> {
        self.requests.send(request).await.or(Err(Stopped))
    }

    async fn ask<T>(
        &self,
        request: impl FnOnce(oneshot::Sender<T>) -> Request,
    ) -> Result<T, Stopped> {
        let (sender, answer) = oneshot::channel();
        self.send(request(sender)).await?;
        answer.await.or(Err(Stopped))
    }
}

/// One connection's tie to the class. Dropping it tells the class that the connection is gone.
#[derive(Debug)]
pub(super) struct Membership {
    connection: ConnectionId,
    mailbox: futures::channel::mpsc::Receiver<Delivery>,
    requests: mpsc::Sender<Request>,
}

impl Membership {
    /// The next delivery, or nothing if the class has given up on this connection.
    pub(super) async fn receive(&mut self) -> Option<Delivery> {
        self.mailbox.next().await
    }

    pub(super) fn send_line(&self, command: Command) -> impl Future<Output = Result<(), Stopped>> {
        self.tell(Input::Line(self.connection, command))
    }

    pub(super) fn report(&self, contact: Contact) -> impl Future<Output = Result<(), Stopped>> {
        self.tell(Input::Contact(self.connection, contact))
    }

    pub(super) fn leave(&self, farewell: Farewell) -> impl Future<Output = Result<(), Stopped>> {
        self.tell(Input::Left(self.connection, farewell))
    }

    /// The queue nearly always has room, so only a wait for it is boxed. An `async fn` would keep
    /// space for the input, several times over, in every idle player's task.
    fn tell(&self, input: Input) -> impl Future<Output = Result<(), Stopped>> {
        let refusal = self.requests.try_send(Request::Tell(input)).err();
        let retry = refusal.map(|refusal| Box::pin(self.requests.send(refusal.into_inner())));
        async move {
            match retry {
                Some(retry) => retry.await.or(Err(Stopped)),
                None => Ok(()),
            }
        }
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        let request = Request::Unsubscribe(self.connection);
        if let Err(mpsc::error::TrySendError::Full(request)) = self.requests.try_send(request)
            && let Ok(runtime) = Handle::try_current()
        {
            let requests = self.requests.clone();
            runtime.spawn(async move { requests.send(request).await.is_ok() });
        }
    }
}
