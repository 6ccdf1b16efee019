//! What the class needs of a session, which for a named player outlives any one connection.

use super::Session;
use crate::game::{Kind, Record, Streaks};
use crate::protocol::{Event, Outbox};
use crate::scoreboard::Tally;

impl Session {
    pub(crate) fn tally(&self) -> Tally {
        self.tally
    }

    /// What the game in hand is played for.
    pub(crate) fn kind(&self) -> Option<Kind> {
        self.solo.as_ref().map(|solo| solo.terms.kind)
    }

    pub(crate) fn last(&self) -> Option<&Record> {
        self.last.as_ref().map(|(record, _)| record)
    }

    /// Replaces what this player has achieved with what is on record.
    pub(crate) fn restore(&mut self, tally: Tally, streaks: Streaks) {
        (self.tally, self.streaks) = (tally, streaks);
    }

    /// Carries on over a new connection, whose `level` and `first` apply from now on.
    pub(crate) fn resume(&mut self, connection: &Self, out: &mut impl Outbox) {
        (self.level, self.first) = (connection.level, connection.first);
        if let Some(solo) = &self.solo {
            out.send(solo.started(true));
            out.send(Event::table(&solo.game));
        }
    }
}
