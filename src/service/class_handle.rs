//! How connections and web requests reach one class.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

use futures::StreamExt;
use tokio::sync::oneshot;

use super::outgoing::mailbox;
use super::requests::{Reading, Request, Requests, Stopped};
use super::saver::StorageStatus;
use super::snapshot::Snapshot;
use crate::classroom::class::{
    Board, ClassId, ConnectionId, Contact, Delivery, GameEvidence, Input, Lobby, Overview,
    PlayerId, Pupil, Reply, TeacherCommand,
};
use crate::protocol::{ClassCommand, Command, Farewell};
use crate::scoreboard::{Head, Headcount};
use crate::session::{LessonGame, LessonSettings, Newcomer};

/// The register is read this many players at a time, so that moves can pass in between.
const PUPILS_IN_A_PIECE: usize = 500;

/// The way to a class for everything outside it. A change is answered only once it is saved.
#[derive(Debug)]
pub(crate) struct ClassHandle {
    id: ClassId,
    requests: Requests,
    published: Arc<Published>,
    board: Snapshot<Board>,
    lobby: Snapshot<Lobby>,
}

/// What a class shares with its guests, who use it without a lock or a request.
#[derive(Debug, Default)]
pub(super) struct Published {
    game: AtomicU32,
    hints: AtomicBool,
    headcount: Arc<Headcount>,
}

impl Published {
    pub(super) fn set(&self, settings: LessonSettings) {
        self.game.store(settings.game.to_bits(), Relaxed);
        self.hints.store(settings.hints, Relaxed);
    }

    pub(super) fn headcount(&self) -> Arc<Headcount> {
        Arc::clone(&self.headcount)
    }
}

impl ClassHandle {
    pub(super) fn new(id: ClassId, requests: Requests, published: Arc<Published>) -> Self {
        Self {
            id,
            requests,
            published,
            board: Snapshot::default(),
            lobby: Snapshot::default(),
        }
    }

    pub(super) fn settings(&self) -> LessonSettings {
        LessonSettings {
            game: LessonGame::from_bits(self.published.game.load(Relaxed)),
            hints: self.published.hints.load(Relaxed),
        }
    }

    /// Counts a connection as being in this class.
    pub(super) fn count_in(&self) -> Head {
        self.published.headcount.add_one()
    }

    /// Passes on a guest's command. If the reply is [`Reply::Done`], they have become a named player,
    /// and the rest of their dialogue goes through the membership.
    pub(super) async fn ask_as_guest(
        &self,
        command: ClassCommand,
        newcomer: Option<Box<Newcomer>>,
    ) -> Result<(Reply, Membership), Stopped> {
        static LAST_CONNECTION: AtomicU64 = AtomicU64::new(0);
        let connection = ConnectionId(LAST_CONNECTION.fetch_add(1, Relaxed));
        let (sender, mailbox) = mailbox();
        let membership = Membership {
            class: self.id,
            connection,
            mailbox,
            requests: self.requests.clone(),
        };
        self.requests
            .send(Request::Subscribe(self.id, connection, sender))
            .await?;
        Ok((
            self.ask(Input::Guest(connection, command, newcomer))
                .await?,
            membership,
        ))
    }

    /// A deletion is answered once it is done, and never with [`Reply::Delete`].
    pub(crate) async fn command(&self, command: TeacherCommand) -> Result<Reply, Stopped> {
        self.ask(Input::Teacher(command)).await
    }

    pub(crate) async fn board(&self) -> Result<Arc<Board>, Stopped> {
        self.board.get(self.read(Reading::Board)).await
    }

    pub(crate) async fn lobby(&self) -> Result<Arc<Lobby>, Stopped> {
        self.lobby.get(self.read(Reading::Lobby)).await
    }

    pub(crate) async fn overview(&self) -> Result<Overview, Stopped> {
        self.read(Reading::Overview).await
    }

    /// Nothing, if there is no such player.
    pub(crate) async fn evidence(
        &self,
        id: PlayerId,
    ) -> Result<Option<Vec<GameEvidence>>, Stopped> {
        self.read(|reply| Reading::Evidence(id, reply)).await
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
                .read(|reply| Reading::Pupils(first, count, reply))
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
        self.requests
            .ask(|reply| Request::Storage(self.id, reply))
            .await
    }

    async fn ask(&self, input: Input) -> Result<Reply, Stopped> {
        self.requests
            .ask(|reply| Request::Ask(self.id, input, reply))
            .await
    }

    async fn read<T>(
        &self,
        reading: impl FnOnce(oneshot::Sender<T>) -> Reading,
    ) -> Result<T, Stopped> {
        self.requests
            .ask(|reply| Request::Read(self.id, reading(reply)))
            .await
    }
}

/// One connection's tie to its class. Dropping it tells the class that the connection is gone.
#[derive(Debug)]
pub(super) struct Membership {
    class: ClassId,
    connection: ConnectionId,
    mailbox: futures::channel::mpsc::Receiver<Delivery>,
    requests: Requests,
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

    fn tell(&self, input: Input) -> impl Future<Output = Result<(), Stopped>> {
        self.requests.send(Request::Tell(self.class, input))
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.requests
            .send_in_background(Request::Unsubscribe(self.class, self.connection));
    }
}
