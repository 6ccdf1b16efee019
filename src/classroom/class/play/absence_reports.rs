//! Telling a player that their opponent is away or back, but not so often that it fills their screen.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::classroom::class::PlayerId;
use crate::classroom::class::countdowns::Countdowns;

/// This many reports about one player in one match go out at once.
const PROMPT_REPORTS: u32 = 4;

/// After those, there is this long between two.
const INTERVAL: Duration = Duration::from_secs(5);

/// What each player's opponent has been told about them in the match in hand.
#[derive(Default)]
pub(super) struct AbsenceReports {
    told: FxHashMap<PlayerId, Told>,
    intervals: Countdowns<PlayerId>,
}

#[derive(Default)]
struct Told {
    is_away: bool,
    times: u32,
}

impl AbsenceReports {
    /// Whether the opponent is to be told now that this player is away, or is back.
    pub(super) fn is_due(&mut self, id: PlayerId, is_away: bool) -> bool {
        let was_said_to_be_away = self.told.get(&id).is_some_and(|told| told.is_away);
        if was_said_to_be_away == is_away || self.intervals.is_running(id) {
            return false;
        }
        let told = self.told.entry(id).or_default();
        *told = Told {
            is_away,
            times: told.times + 1,
        };
        if told.times >= PROMPT_REPORTS {
            self.intervals.start(id, INTERVAL);
        }
        true
    }

    /// The match has ended, or the opponent has a new connection that has been told nothing.
    pub(super) fn forget(&mut self, id: PlayerId) {
        self.told.remove(&id);
        self.intervals.stop(id);
    }

    /// Returns those about whom a report may have been held back.
    pub(super) fn advance(&mut self, elapsed: Duration) -> Vec<PlayerId> {
        self.intervals.advance(elapsed)
    }
}
