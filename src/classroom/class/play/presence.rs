//! What it does to a game when its player is cut off, and when they are back.

use std::time::Duration;

use super::absence_reports::AbsenceReports;
use super::absences::Absences;
use super::matches::Matches;
use crate::classroom::class::PlayerId;
use crate::classroom::class::people::People;
use crate::classroom::protocol::ClassNotice;

/// A player with a game is either there, with their move clock running when it is their turn, or
/// away, with their grace time running in its place. So being away gains no time in all.
pub(super) struct Presence {
    absences: Absences,
    reports: AbsenceReports,
}

impl Presence {
    pub(super) fn new(grace: Duration) -> Self {
        Self {
            absences: Absences::new(grace),
            reports: AbsenceReports::default(),
        }
    }

    /// To be called for a player with a game whenever their connection or their turn has changed.
    /// One who is connected but silent keeps nobody waiting, and so is not away, until it is their turn.
    pub(super) fn update(&mut self, id: PlayerId, matches: &mut Matches, people: &mut People) {
        let is_to_move = matches.time_left(id).is_some();
        if !people.is_connected(id) || (is_to_move && !people.connections().is_reachable(id)) {
            self.stop_clock(id, matches);
        } else {
            self.absences.end(id);
            matches.release_clock(id);
        }
        self.report(id, matches, people);
    }

    /// Moves the time since the player was last heard from their clock to their grace time.
    pub(super) fn stop_clock(&mut self, id: PlayerId, matches: &mut Matches) {
        let given_back = matches.hold_clock(id, self.absences.unused(id));
        self.absences.begin(id, given_back);
    }

    /// Tells a player on a new connection if their opponent is away.
    pub(super) fn show_opponent(&mut self, id: PlayerId, matches: &Matches, people: &mut People) {
        if let Some(opponent) = matches.of(id).map(|current| current.opponent_of(id)) {
            self.reports.forget(opponent);
            self.report(opponent, matches, people);
        }
    }

    /// The player's next game has the whole grace time again.
    pub(super) fn end_game(&mut self, id: PlayerId) {
        self.absences.reset(id);
        self.reports.forget(id);
    }

    pub(super) fn needs_time(&self) -> bool {
        // Reports are held back only during a match, which needs time anyway.
        self.absences.needs_time()
    }

    /// Returns those who have been away for too long.
    pub(super) fn advance(
        &mut self,
        elapsed: Duration,
        matches: &Matches,
        people: &mut People,
    ) -> Vec<PlayerId> {
        for id in self.reports.advance(elapsed) {
            self.report(id, matches, people);
        }
        self.absences.advance(elapsed)
    }

    fn report(&mut self, id: PlayerId, matches: &Matches, people: &mut People) {
        let grace = self.absences.grace_left(id);
        if let Some(current) = matches.of(id)
            && self.reports.is_due(id, grace.is_some())
        {
            let name = people.shown_name(id);
            let notice = match grace {
                Some(grace) => ClassNotice::Away {
                    name,
                    seconds: grace.into(),
                },
                None => ClassNotice::Back { name },
            };
            people.tell(current.opponent_of(id), notice);
        }
    }
}
