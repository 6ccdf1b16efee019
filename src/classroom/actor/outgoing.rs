//! What the class has said, on its way out: nothing leaves before what it tells of is saved.

use futures::channel::mpsc;
use rustc_hash::FxHashMap;
use tokio::sync::oneshot;

use crate::classroom::class::{ClassId, ConnectionId, Delivery, Reply};
use crate::classroom::protocol::{ClassEvent, ClassNotice, TaskChange};
use crate::classroom::saving::{SaveNumber, Saver, StorageStatus};
use crate::protocol::Event;

/// A connection that lets this many deliveries pile up is given up on.
const MAILBOX: usize = 256;

pub(super) type MailboxSender = mpsc::Sender<Delivery>;

/// Unlike tokio's channel, this one takes hardly any memory while it is empty.
pub(super) fn mailbox() -> (MailboxSender, mpsc::Receiver<Delivery>) {
    mpsc::channel(MAILBOX)
}

pub(super) enum Message {
    Delivery(Delivery),
    Reply(Reply, oneshot::Sender<Reply>),
    Storage(ClassId, oneshot::Sender<StorageStatus>),
}

struct Mailbox {
    class: ClassId,
    sender: MailboxSender,
    /// The save that its latest delivery waits for. Later ones wait too, which keeps their order.
    waits_for: SaveNumber,
}

/// Holds each message until the save that it depends on has been made or has failed. A message that
/// depends on none goes at once, so one player's result does not hold up another's move.
#[derive(Default)]
pub(super) struct Outgoing {
    mailboxes: FxHashMap<ConnectionId, Mailbox>,
    held: Vec<(SaveNumber, Message)>,
    /// The connections whose mailboxes have overflowed or closed, which the class must be told of.
    broken: Vec<(ClassId, ConnectionId)>,
}

impl Outgoing {
    pub(super) fn subscribe(
        &mut self,
        class: ClassId,
        connection: ConnectionId,
        sender: MailboxSender,
    ) {
        self.mailboxes.insert(
            connection,
            Mailbox {
                class,
                sender,
                waits_for: SaveNumber::NONE,
            },
        );
    }

    pub(super) fn unsubscribe(&mut self, connection: ConnectionId) {
        self.mailboxes.remove(&connection);
    }

    /// Closes every connection of a class, once it has had what is in its mailbox.
    pub(super) fn unsubscribe_all(&mut self, class: ClassId) {
        self.mailboxes.retain(|_, mailbox| mailbox.class != class);
    }

    pub(super) fn take_broken(&mut self) -> Option<(ClassId, ConnectionId)> {
        self.broken.pop()
    }

    pub(super) fn send(&mut self, message: Message, mut waits_for: SaveNumber, saver: &Saver) {
        if let Message::Delivery(delivery) = &message
            && let Some(mailbox) = self.mailboxes.get_mut(&delivery.connection)
        {
            waits_for = waits_for.max(mailbox.waits_for);
            mailbox.waits_for = waits_for;
        }
        if saver.is_settled(waits_for) {
            self.pass_on(message, saver);
        } else {
            self.held.push((waits_for, message));
        }
    }

    /// Must be called whenever the saver has settled more saves.
    pub(super) fn release(&mut self, saver: &Saver) {
        for (waits_for, message) in std::mem::take(&mut self.held) {
            if saver.is_settled(waits_for) {
                self.pass_on(message, saver);
            } else {
                self.held.push((waits_for, message));
            }
        }
    }

    fn pass_on(&mut self, message: Message, saver: &Saver) {
        // Whoever asked may have stopped waiting, which is no concern of the class.
        match message {
            Message::Reply(reply, asker) => drop(asker.send(reply)),
            Message::Storage(class, asker) => drop(asker.send(saver.status(class))),
            Message::Delivery(mut delivery) => {
                if saver.is_failing() {
                    warn_of_unsaved(&mut delivery.events, false);
                }
                let connection = delivery.connection;
                if let Some(mailbox) = self.mailboxes.get_mut(&connection)
                    && mailbox.sender.try_send(delivery).is_err()
                {
                    self.broken.push((mailbox.class, connection));
                    self.unsubscribe(connection);
                }
            }
        }
    }
}

/// Follows a name, a result or a mark with the word that it is not on the disk.
pub(super) fn warn_of_unsaved(events: &mut Vec<ClassEvent>, over_quota: bool) {
    let should_last = |event: &ClassEvent| {
        matches!(
            event,
            ClassEvent::Session(Event::Over { .. } | Event::Quiz(_) | Event::Claim(_))
                | ClassEvent::Notice(ClassNotice::Task {
                    change: TaskChange::Done,
                    ..
                })
                | ClassEvent::Joined(_)
        )
    };
    if let Some(index) = events.iter().rposition(should_last) {
        events.insert(
            index + 1,
            ClassEvent::Notice(ClassNotice::NotSaved { over_quota }),
        );
    }
}
