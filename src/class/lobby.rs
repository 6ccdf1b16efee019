//! Waiting for a match: the queue and the invitations.

use std::time::Duration;

use itertools::Itertools;

use super::pairing::{Entrant, LONGEST_WAIT, pair};
use super::{Class, PlayerId};
use crate::protocol::{ClassNotice, Doing, Refusal};

const INVITATION_LIFE: Duration = Duration::from_secs(60);

/// After an invitation that came to nothing, so that nobody can fill another's screen.
const COOL_OFF: Duration = Duration::from_secs(3);

const MOST_INVITATIONS_EACH: usize = 5;
const MOST_WAITING: usize = 1000;

/// A player who is connected, has no game and wants a match.
#[derive(Debug)]
pub(super) struct Wait {
    /// Whom they have invited, who is connected and not in a match. Otherwise, anybody will do.
    invited: Option<PlayerId>,
    waited: Duration,
}

impl Class {
    pub(super) fn queue(&mut self, id: PlayerId) {
        if self
            .lobby
            .get(&id)
            .is_some_and(|wait| wait.invited.is_none())
        {
            return;
        }
        self.stop_waiting(id);
        self.wait(id, None);
        self.pair_off();
        if self.lesson.tournament.is_running() && self.lobby.contains_key(&id) {
            self.tell(id, ClassNotice::TournamentQueue(LONGEST_WAIT));
        }
    }

    fn pair_off(&mut self) {
        let entrant = |id: PlayerId| Entrant {
            id,
            last_opponent: self.roster[id].last_opponent,
            waited: self.lobby[&id].waited,
        };
        let queue = self.waiting_for(None).into_iter().map(entrant).collect();
        let in_tournament = self.lesson.tournament.is_running();
        for (one, other) in pair(queue, in_tournament) {
            match other {
                Some(other) => self.start_match(one, other),
                None => self.stand_in(one),
            }
            for id in other.into_iter().chain([one]) {
                self.roster[id].scoring = in_tournament;
            }
        }
    }

    pub(super) fn invite(&mut self, id: PlayerId, name: &str) -> Result<(), Refusal> {
        let other = self.roster.named(name, self.uses_aliases());
        let other = other
            .filter(|&other| other != id && self.roster[other].link.is_some())
            .ok_or(Refusal::NoSuchPlayer)?;
        if self.invited_by(other) == Some(id) {
            self.start_match(other, id);
            return Ok(());
        }
        if self.invited_by(id) != Some(other) {
            if self.doing(&self.roster[other]) == Doing::Match {
                return Err(Refusal::PlayerBusy);
            }
            if !self.roster[id].cool_off.is_zero()
                || self.lobby.len() >= MOST_WAITING
                || self.waiting_for(Some(other)).len() >= MOST_INVITATIONS_EACH
            {
                return Err(Refusal::TooManyInvitations);
            }
            self.stop_waiting(id);
            self.wait(id, Some(other));
            self.tell(other, ClassNotice::Invited(self.shown(id)));
        }
        self.tell(id, ClassNotice::InvitationSent(self.shown(other)));
        Ok(())
    }

    pub(super) fn stop_waiting(&mut self, id: PlayerId) {
        if let Some(other) = self.lobby.remove(&id).and_then(|wait| wait.invited) {
            self.roster[id].cool_off = COOL_OFF;
            self.tell(other, ClassNotice::InvitationEnded(self.shown(id)));
        }
    }

    /// For a player who can neither wait nor accept any more.
    pub(super) fn leave_lobby(&mut self, id: PlayerId) {
        self.stop_waiting(id);
        for inviter in self.waiting_for(Some(id)) {
            self.lobby.remove(&inviter);
            self.tell(inviter, ClassNotice::NoAnswer(self.shown(id)));
        }
    }

    /// Takes two players out of the lobby, with no word of an invitation between them.
    pub(super) fn leave_lobby_together(&mut self, one: PlayerId, other: PlayerId) {
        for (from, to) in [(one, other), (other, one)] {
            if self.invited_by(from) == Some(to) {
                self.lobby.remove(&from);
            }
        }
        self.leave_lobby(one);
        self.leave_lobby(other);
    }

    pub(super) fn run_lobby(&mut self, elapsed: Duration) {
        let mut expired = Vec::new();
        for (&id, wait) in &mut self.lobby {
            wait.waited += elapsed;
            expired.extend((wait.waited >= INVITATION_LIFE).then_some(id));
        }
        for id in expired {
            self.withdraw_invitation(id);
        }
        self.pair_off();
    }

    /// Has everybody in the queue start waiting afresh.
    pub(super) fn restart_queue(&mut self) {
        for id in self.waiting_for(None) {
            self.wait(id, None);
        }
    }

    pub(super) fn withdraw_invitation(&mut self, id: PlayerId) {
        if let Some(other) = self.invited_by(id) {
            self.stop_waiting(id);
            self.tell(id, ClassNotice::NoAnswer(self.shown(other)));
        }
    }

    pub(super) fn withdraw_invitations(&mut self) {
        for id in self.lobby.keys().copied().collect_vec() {
            self.withdraw_invitation(id);
        }
    }

    fn wait(&mut self, id: PlayerId, invited: Option<PlayerId>) {
        // Time moves in ticks, so this keeps the order of those who ask within one.
        self.lobby
            .values_mut()
            .for_each(|earlier| earlier.waited += Duration::from_nanos(1));
        self.lobby.insert(
            id,
            Wait {
                invited,
                waited: Duration::ZERO,
            },
        );
    }

    fn invited_by(&self, id: PlayerId) -> Option<PlayerId> {
        self.lobby.get(&id)?.invited
    }

    /// Those who have invited that player, or who will play anybody. The longest wait is first.
    fn waiting_for(&self, invited: Option<PlayerId>) -> Vec<PlayerId> {
        let waiting = self
            .lobby
            .iter()
            .filter(|(_, wait)| wait.invited == invited);
        waiting
            .sorted_by(|a, b| b.1.waited.cmp(&a.1.waited))
            .map(|(&id, _)| id)
            .collect()
    }
}
