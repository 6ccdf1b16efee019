//! Who has invited whom, and what keeps a script from filling a pupil's screen with invitations.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::classroom::class::PlayerId;
use crate::classroom::class::countdowns::Countdowns;
use crate::classroom::class::people::People;
use crate::classroom::protocol::{ClassNotice, ClassRefusal};

const LIFE: Duration = Duration::from_secs(60);

/// After an invitation that came to nothing, its sender waits this long before the next.
const COOL_OFF: Duration = Duration::from_secs(3);

/// A script escapes that by taking a new name. So for this long after an invitation is withdrawn,
/// its receiver hears of no other, and then only of one that still stands.
const QUIET: Duration = Duration::from_secs(2);

const MOST_FOR_EACH_RECEIVER: usize = 5;
const MOST: usize = 1000;

/// Each player has sent at most one. Both its players are connected, and neither is in a match.
#[derive(Default)]
pub(super) struct Invitations {
    by_sender: BTreeMap<PlayerId, Invitation>,
    expiries: Countdowns<PlayerId>,
    cool_offs: Countdowns<PlayerId>,
    quiet_times: Countdowns<PlayerId>,
}

#[derive(Clone, Copy)]
struct Invitation {
    receiver: PlayerId,
    is_announced: bool,
}

impl Invitations {
    pub(super) fn receiver_of(&self, sender: PlayerId) -> Option<PlayerId> {
        self.by_sender.get(&sender).map(|it| it.receiver)
    }

    pub(super) fn senders_to(&self, receiver: PlayerId) -> Vec<PlayerId> {
        let to_them = self
            .by_sender
            .iter()
            .filter(|(_, it)| it.receiver == receiver);
        to_them.map(|(&sender, _)| sender).collect()
    }

    /// Replaces any other invitation of the sender's. Repeating one changes nothing for its receiver.
    pub(super) fn send(
        &mut self,
        sender: PlayerId,
        receiver: PlayerId,
        people: &mut People,
    ) -> Result<(), ClassRefusal> {
        if self.receiver_of(sender) != Some(receiver) {
            if self.cool_offs.is_running(sender)
                || self.by_sender.len() >= MOST
                || self.senders_to(receiver).len() >= MOST_FOR_EACH_RECEIVER
            {
                return Err(ClassRefusal::TooManyInvitations);
            }
            self.withdraw(sender, people);
            self.by_sender.insert(
                sender,
                Invitation {
                    receiver,
                    is_announced: false,
                },
            );
            self.expiries.start(sender, LIFE);
            if !self.quiet_times.is_running(receiver) {
                self.announce(sender, people);
            }
        }
        people.tell(
            sender,
            ClassNotice::InvitationSent {
                name: people.shown_name(receiver),
            },
        );
        Ok(())
    }

    /// Ends the sender's invitation, if they have one, and tells its receiver.
    pub(super) fn withdraw(&mut self, sender: PlayerId, people: &mut People) {
        let Some(Invitation {
            receiver,
            is_announced,
        }) = self.remove(sender)
        else {
            return;
        };
        self.cool_offs.start(sender, COOL_OFF);
        if is_announced {
            self.quiet_times.start(receiver, QUIET);
            people.tell(
                receiver,
                ClassNotice::InvitationEnded {
                    name: people.shown_name(sender),
                },
            );
        }
    }

    /// Ends the sender's invitation, if they have one, and tells both sides.
    pub(super) fn expire(&mut self, sender: PlayerId, people: &mut People) {
        if let Some(receiver) = self.receiver_of(sender) {
            self.withdraw(sender, people);
            people.tell(
                sender,
                ClassNotice::NoAnswer {
                    name: people.shown_name(receiver),
                },
            );
        }
    }

    pub(super) fn expire_all(&mut self, people: &mut People) {
        while let Some((&sender, _)) = self.by_sender.first_key_value() {
            self.expire(sender, people);
        }
    }

    /// Ends the sender's invitation because its receiver has said no.
    pub(super) fn decline(&mut self, sender: PlayerId, people: &mut People) {
        if let Some(receiver) = self.receiver_of(sender) {
            self.withdraw(sender, people);
            people.tell(
                sender,
                ClassNotice::Declined {
                    name: people.shown_name(receiver),
                },
            );
        }
    }

    /// Ends, without a word, an invitation between two players who are starting a match.
    pub(super) fn settle_between(&mut self, one: PlayerId, other: PlayerId) {
        for (sender, receiver) in [(one, other), (other, one)] {
            if self.receiver_of(sender) == Some(receiver) {
                self.remove(sender);
            }
        }
    }

    /// Ends the invitations from and to a player who can neither wait nor accept any more.
    pub(super) fn leave(&mut self, id: PlayerId, people: &mut People) {
        self.withdraw(id, people);
        for sender in self.senders_to(id) {
            self.remove(sender);
            people.tell(
                sender,
                ClassNotice::NoAnswer {
                    name: people.shown_name(id),
                },
            );
        }
    }

    /// Tells a player on a new connection of the invitations that they have.
    pub(super) fn repeat_to(&mut self, receiver: PlayerId, people: &mut People) {
        self.senders_to(receiver)
            .into_iter()
            .for_each(|sender| self.announce(sender, people));
    }

    pub(super) fn needs_time(&self) -> bool {
        [&self.expiries, &self.cool_offs, &self.quiet_times]
            .iter()
            .any(|countdowns| !countdowns.is_empty())
    }

    pub(super) fn advance(&mut self, elapsed: Duration, people: &mut People) {
        self.cool_offs.advance(elapsed);
        for receiver in self.quiet_times.advance(elapsed) {
            let mut senders = self.senders_to(receiver).into_iter();
            if let Some(sender) = senders.find(|sender| !self.by_sender[sender].is_announced) {
                self.announce(sender, people);
                self.quiet_times.start(receiver, QUIET);
            }
        }
        for sender in self.expiries.advance(elapsed) {
            self.expire(sender, people);
        }
    }

    fn announce(&mut self, sender: PlayerId, people: &mut People) {
        if let Some(invitation) = self.by_sender.get_mut(&sender) {
            invitation.is_announced = true;
            people.tell(
                invitation.receiver,
                ClassNotice::Invited {
                    name: people.shown_name(sender),
                },
            );
        }
    }

    fn remove(&mut self, sender: PlayerId) -> Option<Invitation> {
        self.expiries.stop(sender);
        self.by_sender.remove(&sender)
    }
}
