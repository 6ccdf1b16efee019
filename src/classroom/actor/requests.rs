//! The queue through which everything reaches the [`ClassActor`](super::ClassActor).

use std::io;

use tokio::runtime::Handle;
use tokio::sync::{OwnedMutexGuard, OwnedRwLockWriteGuard, mpsc, oneshot};

use super::outgoing::MailboxSender;
use crate::classroom::class::{
    ClassId, ClassRecord, ClassView, ConnectionId, Input, Reply, TeacherCommand,
};
use crate::classroom::saving::StorageStatus;

/// Each connection has at most one request in the queue. When it is full, they wait their turn.
const QUEUE: usize = 1024;

pub(super) enum Request {
    /// Nobody waits for a reply to this.
    Tell(ClassId, Input),
    Ask(ClassId, Input, oneshot::Sender<Reply>),
    /// A command that is saved first. The guard is held until it has been committed or refused, even if
    /// the teacher has stopped waiting.
    Propose(
        ClassId,
        TeacherCommand,
        OwnedRwLockWriteGuard<()>,
        oneshot::Sender<Reply>,
    ),
    /// Sends this reply, once the class's earlier requests have been served.
    Answer(ClassId, Reply, oneshot::Sender<Reply>),
    Read(ClassId, Read),
    /// The connection's deliveries go here, from now until its farewell or [`Request::Unsubscribe`].
    Subscribe(ClassId, ConnectionId, MailboxSender),
    Unsubscribe(ClassId, ConnectionId),
    /// It is answered once all that has happened so far is saved, or has failed to be.
    Storage(ClassId, oneshot::Sender<StorageStatus>),
    /// This asks which class has a player with this rejoin code.
    FindCode(String, oneshot::Sender<Option<ClassId>>),
    /// Saves a class that is new or changed, and then lists it. The guard is held until then.
    PutClass(ClassRecord, OwnedMutexGuard<()>, oneshot::Sender<Reply>),
    /// Saves a new key for the owner, or refuses it.
    SaveOwnerKey(String, oneshot::Sender<Reply>),
    DeleteClass(ClassId, oneshot::Sender<Reply>),
    Stop,
}

impl Request {
    /// The class in whose turn this is served. The rest have a turn of their own.
    pub(super) fn class(&self) -> Option<ClassId> {
        use Request::*;
        match *self {
            Tell(class, ..)
            | Ask(class, ..)
            | Propose(class, ..)
            | Answer(class, ..)
            | Read(class, ..)
            | Subscribe(class, ..)
            | Unsubscribe(class, ..)
            | Storage(class, ..)
            | DeleteClass(class, ..) => Some(class),
            FindCode(..) | PutClass(..) | SaveOwnerKey(..) | Stop => None,
        }
    }
}

/// Reads something from a class, and sends it to whoever asked.
pub(super) type Read = Box<dyn FnOnce(ClassView<'_>) + Send>;

/// A request got no answer.
#[derive(Debug, thiserror::Error)]
#[error("The server is stopping, or the class has just been deleted or is starting again.")]
pub(crate) struct Stopped;

impl From<Stopped> for io::Error {
    fn from(stopped: Stopped) -> Self {
        Self::other(stopped)
    }
}

/// The sending end of the queue. The actor ends once every one has been dropped.
#[derive(Clone, Debug)]
pub(super) struct Requests(mpsc::Sender<Request>);

impl Requests {
    pub(super) fn new() -> (Self, mpsc::Receiver<Request>) {
        let (sender, receiver) = mpsc::channel(QUEUE);
        (Self(sender), receiver)
    }

    /// Waits for room in the queue, which is the backpressure on every connection and route.
    pub(super) async fn send(&self, request: Request) -> Result<(), Stopped> {
        self.0.send(request).await.or(Err(Stopped))
    }

    /// Sends from a place that cannot wait, such as a destructor.
    pub(super) fn send_in_background(&self, request: Request) {
        if let Err(mpsc::error::TrySendError::Full(request)) = self.0.try_send(request)
            && let Ok(runtime) = Handle::try_current()
        {
            let sender = self.0.clone();
            runtime.spawn(async move { sender.send(request).await.is_ok() });
        }
    }

    pub(super) async fn ask<T>(
        &self,
        request: impl FnOnce(oneshot::Sender<T>) -> Request,
    ) -> Result<T, Stopped> {
        let (sender, answer) = oneshot::channel();
        self.send(request(sender)).await?;
        answer.await.or(Err(Stopped))
    }
}
