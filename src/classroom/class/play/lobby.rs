//! Waiting for a match, in the queue or with an invitation.

use std::cell::LazyCell;
use std::time::Duration;

use super::games::Conduct;
use super::invitations::Invitations;
use super::pairing::LONGEST_WAIT;
use super::queue::Queue;
use crate::classroom::class::PlayerId;
use crate::classroom::class::lesson::Tournament;
use crate::classroom::class::people::People;
use crate::classroom::protocol::{ClassNotice, ClassRefusal};

/// The players who are connected, have no game and want a match. Each is either in the queue or has
/// invited somebody, and never both.
#[derive(Default)]
pub(in crate::classroom::class) struct Lobby {
    queue: Queue,
    invitations: Invitations,
}

impl Lobby {
    pub(super) fn is_waiting(&self, id: PlayerId) -> bool {
        self.queue.has(id) || self.invitations.receiver_of(id).is_some()
    }

    pub(super) fn is_queued(&self, id: PlayerId) -> bool {
        self.queue.has(id)
    }

    pub(super) fn has_invited(&self, sender: PlayerId, receiver: PlayerId) -> bool {
        self.invitations.receiver_of(sender) == Some(receiver)
    }

    /// Puts a player who is not in the queue at its end.
    pub(super) fn enqueue(&mut self, id: PlayerId, people: &mut People) {
        self.invitations.withdraw(id, people);
        self.queue.add(id);
    }

    /// Tells a player who is still in the queue what they are waiting for.
    pub(super) fn explain_wait(&self, id: PlayerId, tournament: &Tournament, people: &mut People) {
        if !self.queue.has(id) {
            return;
        }
        people.tell(
            id,
            ClassNotice::Queued {
                others: self.queue.len() - 1,
            },
        );
        match self.queue.delay(id) {
            Some(left) => people.tell(
                id,
                ClassNotice::MatchDelayed {
                    seconds: left.into(),
                },
            ),
            None if tournament
                .fixtures()
                .is_some_and(|it| it.has_stand_in_for(id)) =>
            {
                people.tell(
                    id,
                    ClassNotice::TournamentQueue {
                        seconds: LONGEST_WAIT.into(),
                    },
                )
            }
            None => {}
        }
    }

    /// Tells each waiting player, once, that they have played all that a tournament has for them. They stay
    /// in the queue, since somebody may yet arrive.
    pub(super) fn tell_finished(&mut self, tournament: &Tournament, people: &mut People) {
        let Some(fixtures) = tournament.fixtures() else {
            return;
        };
        let connected = LazyCell::new(|| people.connections().everybody());
        let has_no_opponent = |id| {
            let is_left = |&other: &PlayerId| {
                other != id
                    && tournament.has_entered(other)
                    && fixtures.left(id, other).next().is_some()
            };
            !fixtures.has_stand_in_for(id) && !connected.iter().any(is_left)
        };
        for id in self.queue.take_finished(has_no_opponent) {
            people.tell(id, ClassNotice::NoOpponentLeft);
        }
    }

    /// See [`Queue::take_pairs`].
    pub(super) fn take_pairs(
        &mut self,
        tournament: &Tournament,
    ) -> Vec<(PlayerId, Option<PlayerId>)> {
        self.queue.take_pairs(tournament)
    }

    pub(super) fn invite(
        &mut self,
        sender: PlayerId,
        receiver: PlayerId,
        people: &mut People,
    ) -> Result<(), ClassRefusal> {
        self.invitations.send(sender, receiver, people)?;
        self.queue.remove(sender);
        Ok(())
    }

    /// Turns down the invitation of the player who goes by `name`, or without one, all of them.
    pub(super) fn decline(
        &mut self,
        id: PlayerId,
        name: Option<&str>,
        people: &mut People,
    ) -> Result<(), ClassRefusal> {
        let mut senders = self.invitations.senders_to(id);
        if let Some(named) = name.map(|name| people.find_connected(name)) {
            senders.retain(|&sender| Some(sender) == named);
        }
        if senders.is_empty() {
            return Err(ClassRefusal::NotInvited);
        }
        senders
            .into_iter()
            .for_each(|sender| self.invitations.decline(sender, people));
        Ok(())
    }

    pub(super) fn cancel(&mut self, id: PlayerId, people: &mut People) -> Result<(), ClassRefusal> {
        if !self.is_waiting(id) {
            return Err(ClassRefusal::NotWaiting);
        }
        self.queue.remove(id);
        self.invitations.withdraw(id, people);
        Ok(())
    }

    /// Tells a player on a new connection who is waiting for them.
    pub(super) fn show(&mut self, id: PlayerId, people: &mut People) {
        self.invitations.repeat_to(id, people);
    }

    /// Ends all that waits on a player who can neither wait nor accept any more.
    pub(super) fn leave(&mut self, id: PlayerId, people: &mut People) {
        self.queue.remove(id);
        self.invitations.leave(id, people);
    }

    /// Two players leave for a match, and hear nothing more of an invitation between them.
    pub(super) fn leave_together(&mut self, one: PlayerId, other: PlayerId, people: &mut People) {
        self.invitations.settle_between(one, other);
        self.leave(one, people);
        self.leave(other, people);
    }

    /// Ends an invitation that would be accepted by a name that is about to change. Without a
    /// `sender`, it ends them all.
    pub(in crate::classroom::class) fn expire_invitations(
        &mut self,
        sender: Option<PlayerId>,
        people: &mut People,
    ) {
        match sender {
            Some(sender) => self.invitations.expire(sender, people),
            None => self.invitations.expire_all(people),
        }
    }

    pub(super) fn note_conduct(&mut self, id: PlayerId, conduct: Conduct) {
        match conduct {
            Conduct::PlayedOut => self.queue.note_played_out(id),
            Conduct::WalkedOut => self.queue.note_walk_out(id),
        }
    }

    pub(super) fn start_lesson(&mut self) {
        self.queue.forgive_everybody();
    }

    /// Waiting before a tournament must not bring its stand-in sooner.
    pub(in crate::classroom::class) fn start_tournament(&mut self) {
        self.queue.restart_waits();
    }

    pub(super) fn needs_time(&self) -> bool {
        self.queue.needs_time() || self.invitations.needs_time()
    }

    pub(super) fn advance(&mut self, elapsed: Duration, people: &mut People) {
        self.queue.advance(elapsed);
        self.invitations.advance(elapsed, people);
    }
}
