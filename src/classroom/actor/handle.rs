//! How connections and web requests reach one class.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use futures::StreamExt;
use tokio::sync::{OwnedRwLockWriteGuard, OwnedSemaphorePermit, RwLock, Semaphore, oneshot};
use tokio::time::timeout;

use super::outgoing::mailbox;
use super::published::Published;
use super::requests::{Request, Requests, Stopped};
use super::snapshot::Snapshot;
use crate::classroom::class::{
    Board, ClassId, ClassView, ConnectionId, Contact, Delivery, Input, Lobby, Newcomer, Overview,
    PlayerId, Pupil, Reply, TeacherCommand, TeacherError,
};
use crate::classroom::online::OnlineGuard;
use crate::classroom::protocol::{ClassCommand, ClassRefusal, PlayerCommand};
use crate::classroom::saving::StorageStatus;
use crate::protocol::Farewell;
use crate::session::GameSettings;

/// The register is read this many players at a time, so that moves can pass in between.
const PUPILS_IN_A_PIECE: usize = 500;

/// The roster is locked for one save, or to match one list. Only a stuck disk holds it for longer.
const LONGEST_ROSTER_WAIT: Duration = Duration::from_secs(10);

/// With two, the teacher's page stays live during a download.
const SLOW_JOBS_AT_ONCE: usize = 2;

/// While this is held, no name is taken in the class and no other change is proposed.
#[derive(Debug)]
pub(crate) struct RosterGuard(OwnedRwLockWriteGuard<()>);

/// The way to a class for everything outside it. A change is answered only once it is saved.
#[derive(Debug)]
pub(crate) struct ClassHandle {
    id: ClassId,
    requests: Requests,
    published: Arc<Published>,
    board: Snapshot<Board>,
    lobby: Snapshot<Lobby>,
    /// Joining takes this for reading, and a [`RosterGuard`] for writing.
    roster_lock: Arc<RwLock<()>>,
    slow_jobs: Arc<Semaphore>,
}

impl ClassHandle {
    pub(super) fn new(id: ClassId, requests: Requests, published: Arc<Published>) -> Self {
        Self {
            id,
            requests,
            published,
            board: Snapshot::default(),
            lobby: Snapshot::default(),
            roster_lock: Arc::default(),
            slow_jobs: Arc::new(Semaphore::new(SLOW_JOBS_AT_ONCE)),
        }
    }

    pub(crate) fn settings(&self) -> GameSettings {
        self.published.get()
    }

    /// Counts a connection as being in this class.
    pub(crate) fn enter(&self) -> OnlineGuard {
        self.published.online().enter()
    }

    /// Passes on a guest's command. If the reply is [`Reply::Done`], they have become a named player,
    /// and the rest of their dialogue goes through the membership.
    pub(crate) async fn ask_as_guest(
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
        let _joining = match command {
            ClassCommand::Join(_) | ClassCommand::Rehearse(_) => {
                match timeout(LONGEST_ROSTER_WAIT, self.roster_lock.read()).await {
                    Ok(guard) => Some(guard),
                    Err(_) => return Ok((Reply::GuestRefused(ClassRefusal::NoRoom), membership)),
                }
            }
            _ => None,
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

    /// A deletion or a proposal is answered once it is done, and never with [`Reply::Delete`] or
    /// [`Reply::Propose`].
    pub(crate) async fn command(&self, command: TeacherCommand) -> Result<Reply, Stopped> {
        if !command.is_saved_first() {
            return self.ask(Input::Teacher(command)).await;
        }
        match self.lock_roster().await {
            Ok(guard) => self.propose(command, guard).await,
            Err(refusal) => Ok(Reply::TeacherRefused(refusal)),
        }
    }

    pub(crate) async fn lock_roster(&self) -> Result<RosterGuard, TeacherError> {
        let guard = timeout(
            LONGEST_ROSTER_WAIT,
            Arc::clone(&self.roster_lock).write_owned(),
        )
        .await;
        guard.map(RosterGuard).map_err(|_| TeacherError::NotSaved {
            cause: "an earlier change is still being saved".into(),
        })
    }

    /// Gives a command that [is saved first](TeacherCommand::is_saved_first).
    pub(crate) async fn propose(
        &self,
        command: TeacherCommand,
        RosterGuard(guard): RosterGuard,
    ) -> Result<Reply, Stopped> {
        self.requests
            .ask(|reply| Request::Propose(self.id, command, guard, reply))
            .await
    }

    /// Waits for this class's turn to have slow work done, such as an upload or a download.
    pub(crate) async fn slow_job_permit(&self) -> Result<OwnedSemaphorePermit, Stopped> {
        Arc::clone(&self.slow_jobs)
            .acquire_owned()
            .await
            .or(Err(Stopped))
    }

    pub(crate) async fn board(&self) -> Result<Arc<Board>, Stopped> {
        self.board.get(self.read(|class| class.board())).await
    }

    pub(crate) async fn lobby(&self) -> Result<Arc<Lobby>, Stopped> {
        self.lobby.get(self.read(|class| class.lobby())).await
    }

    pub(crate) async fn overview(&self) -> Result<Overview, Stopped> {
        self.read(|class| class.overview()).await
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
            let piece = self.read(move |class| class.pupils(first, count)).await?;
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

    /// Runs `read` in the actor, which serves nobody else meanwhile, so it has to be quick.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(ClassView<'_>) -> T + Send + 'static,
    ) -> Result<T, Stopped> {
        // The caller may have stopped waiting for the reply, which is no error.
        let request = |reply: oneshot::Sender<T>| {
            Request::Read(
                self.id,
                Box::new(move |class| drop(reply.send(read(class)))),
            )
        };
        self.requests.ask(request).await
    }
}

/// One connection's tie to its class. Dropping it tells the class that the connection is gone.
#[derive(Debug)]
pub(crate) struct Membership {
    class: ClassId,
    connection: ConnectionId,
    mailbox: futures::channel::mpsc::Receiver<Delivery>,
    requests: Requests,
}

impl Membership {
    /// The next delivery, or nothing if the class has given up on this connection.
    pub(crate) async fn receive(&mut self) -> Option<Delivery> {
        self.mailbox.next().await
    }

    pub(crate) async fn send_line(&self, command: PlayerCommand) -> Result<(), Stopped> {
        self.tell(Input::Line(self.connection, command)).await
    }

    pub(crate) async fn report(&self, contact: Contact) -> Result<(), Stopped> {
        self.tell(Input::Contact(self.connection, contact)).await
    }

    pub(crate) async fn leave(&self, farewell: Farewell) -> Result<(), Stopped> {
        self.tell(Input::Left(self.connection, farewell)).await
    }

    async fn tell(&self, input: Input) -> Result<(), Stopped> {
        self.requests.send(Request::Tell(self.class, input)).await
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.requests
            .send_in_background(Request::Unsubscribe(self.class, self.connection));
    }
}
