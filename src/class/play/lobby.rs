//! Waiting for a match: the queue and the invitations.

use std::collections::BTreeMap;
use std::time::Duration;

use super::pairing::{Entrant, LONGEST_WAIT, pair};
use crate::class::PlayerId;
use crate::class::countdowns::Countdowns;
use crate::class::lesson::Tournament;
use crate::class::people::People;
use crate::protocol::{ClassNotice, Refusal};

const INVITATION_LIFE: Duration = Duration::from_secs(60);

/// After an invitation that came to nothing, its sender waits this long before the next, so that
/// nobody can fill another's screen.
const COOL_OFF: Duration = Duration::from_secs(3);

const MOST_INVITATIONS_EACH: usize = 5;
const MOST_INVITATIONS: usize = 1000;

/// The players who are connected, have no game and want a match. Each is either in the queue or
/// has invited one player, who is connected and not in a match.
#[derive(Default)]
pub(super) struct Lobby {
    /// Those who will play anybody, the longest wait first. Since it is paired off at once, it
    /// holds only players who may not meet each other, so it is short.
    queue: Vec<Queued>,
    /// Whom each sender has invited.
    invitations: BTreeMap<PlayerId, PlayerId>,
    expiries: Countdowns<PlayerId>,
    cool_offs: Countdowns<PlayerId>,
}

struct Queued {
    id: PlayerId,
    waited: Duration,
}

impl Lobby {
    pub(super) fn is_waiting(&self, id: PlayerId) -> bool {
        self.is_queued(id) || self.invitations.contains_key(&id)
    }

    pub(super) fn is_queued(&self, id: PlayerId) -> bool {
        self.queue.iter().any(|queued| queued.id == id)
    }

    pub(super) fn has_invited(&self, sender: PlayerId, other: PlayerId) -> bool {
        self.invitations.get(&sender) == Some(&other)
    }

    /// Puts a player who is not in the queue at its end.
    pub(super) fn enqueue(&mut self, id: PlayerId, people: &mut People) {
        self.stop_waiting(id, people);
        self.queue.push(Queued {
            id,
            waited: Duration::ZERO,
        });
    }

    /// Each player in the queue who is to get a game now, with their opponent. No opponent means
    /// the computer. They stay in the queue until they [`leave`](Self::leave) it.
    pub(super) fn pairs(&self, tournament: &Tournament) -> Vec<(PlayerId, Option<PlayerId>)> {
        let entrant = |&Queued { id, waited }: &Queued| Entrant {
            id,
            last_opponent: tournament.last_opponent(id),
            waited,
        };
        pair(
            self.queue.iter().map(entrant).collect(),
            tournament.is_running(),
        )
    }

    /// Tells a player in the queue how a tournament will find them an opponent.
    pub(super) fn explain_tournament(&self, id: PlayerId, people: &mut People) {
        if self.is_queued(id) {
            people.tell(id, ClassNotice::TournamentQueue(LONGEST_WAIT));
        }
    }

    /// Has everybody in the queue start waiting afresh.
    pub(super) fn restart_queue(&mut self) {
        self.queue
            .iter_mut()
            .for_each(|queued| queued.waited = Duration::ZERO);
    }

    /// Repeating an invitation changes nothing for `other`.
    pub(super) fn invite(
        &mut self,
        sender: PlayerId,
        other: PlayerId,
        people: &mut People,
    ) -> Result<(), Refusal> {
        if !self.has_invited(sender, other) {
            if self.cool_offs.is_running(sender)
                || self.invitations.len() >= MOST_INVITATIONS
                || self.inviters_of(other).len() >= MOST_INVITATIONS_EACH
            {
                return Err(Refusal::TooManyInvitations);
            }
            self.stop_waiting(sender, people);
            self.invitations.insert(sender, other);
            self.expiries.start(sender, INVITATION_LIFE);
            people.tell(other, ClassNotice::Invited(people.shown_name(sender)));
        }
        people.tell(
            sender,
            ClassNotice::InvitationSent(people.shown_name(other)),
        );
        Ok(())
    }

    /// Takes a player out of the queue, or withdraws their invitation.
    pub(super) fn stop_waiting(&mut self, id: PlayerId, people: &mut People) {
        self.queue.retain(|queued| queued.id != id);
        if let Some(other) = self.remove_invitation(id) {
            self.cool_offs.start(id, COOL_OFF);
            people.tell(other, ClassNotice::InvitationEnded(people.shown_name(id)));
        }
    }

    /// Ends all that waits on a player who can neither wait nor accept any more.
    pub(super) fn leave(&mut self, id: PlayerId, people: &mut People) {
        self.stop_waiting(id, people);
        for sender in self.inviters_of(id) {
            self.remove_invitation(sender);
            people.tell(sender, ClassNotice::NoAnswer(people.shown_name(id)));
        }
    }

    /// Two players leave for a match, and hear nothing more of an invitation between them.
    pub(super) fn leave_together(&mut self, one: PlayerId, other: PlayerId, people: &mut People) {
        for (sender, invited) in [(one, other), (other, one)] {
            if self.has_invited(sender, invited) {
                self.remove_invitation(sender);
            }
        }
        self.leave(one, people);
        self.leave(other, people);
    }

    /// Ends a player's invitation, if they have one, and tells both sides.
    pub(super) fn expire_invitation(&mut self, sender: PlayerId, people: &mut People) {
        if let Some(&other) = self.invitations.get(&sender) {
            self.stop_waiting(sender, people);
            people.tell(sender, ClassNotice::NoAnswer(people.shown_name(other)));
        }
    }

    pub(super) fn expire_all_invitations(&mut self, people: &mut People) {
        while let Some((&sender, _)) = self.invitations.first_key_value() {
            self.expire_invitation(sender, people);
        }
    }

    pub(super) fn advance(&mut self, elapsed: Duration, people: &mut People) {
        self.cool_offs.advance(elapsed);
        self.queue
            .iter_mut()
            .for_each(|queued| queued.waited += elapsed);
        for sender in self.expiries.advance(elapsed) {
            self.expire_invitation(sender, people);
        }
    }

    fn remove_invitation(&mut self, sender: PlayerId) -> Option<PlayerId> {
        self.expiries.stop(sender);
        self.invitations.remove(&sender)
    }

    fn inviters_of(&self, id: PlayerId) -> Vec<PlayerId> {
        let to_them = self
            .invitations
            .iter()
            .filter(|&(_, &invited)| invited == id);
        to_them.map(|(&sender, _)| sender).collect()
    }
}
