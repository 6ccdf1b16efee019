//! A tournament: for a set time, each match won by asking for one scores a point.

use std::time::Duration;

use rustc_hash::FxHashSet;

use super::{Fixture, Fixtures};
use crate::classroom::class::{PlayerId, TeacherError, TournamentRecord};

const LONGEST_MINUTES: f64 = 240.0;

/// The countdown is saved this often, so a crash gives back at most this much of it.
const SAVED_EVERY_SECONDS: u64 = 5;

/// The lesson's latest tournament, running or not. The points are counted from the games.
#[derive(Default)]
pub(in crate::classroom::class) struct Tournament {
    record: TournamentRecord,
    /// Those whose match in hand counts in it.
    scoring: FxHashSet<PlayerId>,
    fixtures: Fixtures,
}

/// What some time has done to a tournament.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::classroom::class) enum Countdown {
    Unremarkable,
    /// Enough has passed for the time that is left to be saved.
    DueForSaving,
    /// Time is up, and the caller is to [end](Tournament::end) it.
    Over,
}

impl Tournament {
    pub(in crate::classroom::class) fn resume(
        record: TournamentRecord,
        played: &[Fixture],
    ) -> Self {
        let mut tournament = Self::new(record);
        played
            .iter()
            .for_each(|&fixture| tournament.fixtures.add(fixture));
        tournament
    }

    fn new(record: TournamentRecord) -> Self {
        Self {
            record,
            ..Self::default()
        }
    }

    pub(in crate::classroom::class) fn record(&self) -> TournamentRecord {
        self.record
    }

    pub(in crate::classroom::class) fn is_running(&self) -> bool {
        !self.record.left.is_zero()
    }

    pub(in crate::classroom::class) fn check_length(minutes: f64) -> Result<(), TeacherError> {
        (0.01..=LONGEST_MINUTES)
            .contains(&minutes)
            .then_some(())
            .ok_or(TeacherError::BadMinutes)
    }

    pub(in crate::classroom::class) fn start(&mut self, minutes: f64) -> Result<(), TeacherError> {
        Self::check_length(minutes)?;
        if self.is_running() {
            return Err(TeacherError::TournamentRunning);
        }
        *self = Self::new(TournamentRecord {
            number: self.record.number + 1,
            left: Duration::from_secs_f64(60.0 * minutes),
            on_board: true,
        });
        Ok(())
    }

    /// Matches in hand go on, but no longer score, so the podium does not change.
    pub(in crate::classroom::class) fn end(&mut self) {
        *self = Self::new(TournamentRecord {
            left: Duration::ZERO,
            ..self.record
        });
    }

    pub(in crate::classroom::class) fn clear_podium(&mut self) {
        self.record.on_board &= self.is_running();
    }

    pub(in crate::classroom::class) fn advance(&mut self, elapsed: Duration) -> Countdown {
        let before = self.record.left;
        if before.is_zero() {
            return Countdown::Unremarkable;
        } else if before <= elapsed {
            return Countdown::Over;
        }
        self.record.left -= elapsed;
        let period = |left: Duration| left.as_secs() / SAVED_EVERY_SECONDS;
        if period(before) == period(self.record.left) {
            Countdown::Unremarkable
        } else {
            Countdown::DueForSaving
        }
    }

    /// Notes that a player has begun a match from the queue, which scores if this is running.
    pub(in crate::classroom::class) fn note_match(&mut self, id: PlayerId) {
        if self.is_running() {
            self.scoring.insert(id);
        }
    }

    /// Notes a match that has counted.
    pub(in crate::classroom::class) fn note_played(&mut self, fixture: Fixture) {
        self.fixtures.add(fixture);
    }

    /// Nothing unless this is running, since anybody may then meet anybody.
    pub(in crate::classroom::class) fn fixtures(&self) -> Option<&Fixtures> {
        self.is_running().then_some(&self.fixtures)
    }

    /// Whether a player has begun any match that counts.
    pub(in crate::classroom::class) fn has_entered(&self, id: PlayerId) -> bool {
        self.scoring.contains(&id) || self.fixtures.has_played(id)
    }

    /// Notes that a player's game has ended, and returns this tournament's number if it counts.
    pub(in crate::classroom::class) fn note_end(&mut self, id: PlayerId) -> Option<u32> {
        self.scoring.remove(&id).then_some(self.record.number)
    }
}

#[test]
fn only_a_match_from_the_queue_that_ends_in_time_counts() {
    let [ann, bob, cy] = [1, 2, 3].map(PlayerId);
    let mut tournament = Tournament::default();
    tournament.start(1.0).unwrap();
    tournament.note_match(ann);
    tournament.note_match(cy);
    assert_eq!(
        [ann, ann, bob].map(|id| tournament.note_end(id)),
        [Some(1), None, None]
    );
    assert_eq!(tournament.advance(Duration::from_secs(60)), Countdown::Over);
    tournament.end();
    assert_eq!(tournament.note_end(cy), None);
}
