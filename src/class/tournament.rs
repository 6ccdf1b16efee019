//! A tournament: for a set time, each match won by asking for one scores a point.

use std::time::Duration;

use serde::Serialize;

use super::{Class, HostError, PlayerId};
use crate::game::Kind;
use crate::protocol::{ClassNotice, Standing};

const LONGEST_MINUTES: f64 = 240.0;

/// How much of the countdown a crash can give back.
const SAVED_EVERY_SECONDS: u64 = 5;

/// The lesson's latest tournament.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tournament {
    /// From 1 in each lesson; 0 before the first.
    pub(crate) number: u32,
    pub(crate) left: Duration,
    /// From its start until the teacher puts the podium away.
    pub(crate) on_board: bool,
}

impl Tournament {
    pub(super) fn is_running(&self) -> bool {
        !self.left.is_zero()
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Standings {
    /// 0 once it is over.
    seconds_left: u64,
    standings: Vec<Standing>,
}

impl Class {
    pub(crate) fn start_tournament(&mut self, minutes: f64) -> Result<(), HostError> {
        if !(0.01..=LONGEST_MINUTES).contains(&minutes) {
            return Err(HostError::BadMinutes);
        }
        if self.lesson.tournament.is_running() {
            return Err(HostError::TournamentRunning);
        }
        let (number, left) = (
            self.lesson.tournament.number + 1,
            Duration::from_secs_f64(60.0 * minutes),
        );
        self.lesson.tournament = Tournament {
            number,
            left,
            on_board: true,
        };
        // The standings need the board, which the chart would cover.
        self.lesson.chart_revealed = false;
        self.roster
            .iter_mut()
            .for_each(|player| player.last_opponent = None);
        self.restart_queue();
        self.save_lesson();
        self.tell_everybody(|_, _| ClassNotice::Tournament(left));
        Ok(())
    }

    /// Takes a tournament that is over off the board.
    pub(crate) fn clear_podium(&mut self) {
        self.lesson.tournament.on_board &= self.lesson.tournament.is_running();
        self.save_lesson();
    }

    /// Matches in hand go on, but no longer score, so the podium does not change.
    pub(crate) fn end_tournament(&mut self) {
        if self.lesson.tournament.is_running() {
            self.lesson.tournament.left = Duration::ZERO;
            self.roster
                .iter_mut()
                .for_each(|player| player.scoring = false);
            self.save_lesson();
            self.tell_everybody(|class, id| {
                ClassNotice::TournamentOver(class.tournament_points(id))
            });
        }
    }

    pub(super) fn run_tournament(&mut self, elapsed: Duration) {
        let before = self.lesson.tournament.left;
        let Some(left) = before.checked_sub(elapsed).filter(|left| !left.is_zero()) else {
            return self.end_tournament();
        };
        self.lesson.tournament.left = left;
        if before.as_secs() / SAVED_EVERY_SECONDS != left.as_secs() / SAVED_EVERY_SECONDS {
            self.save_lesson();
        }
    }

    /// Gives a player who was left waiting a match against the computer.
    pub(super) fn stand_in(&mut self, id: PlayerId) {
        self.leave_lobby(id);
        self.tell(id, ClassNotice::StandIn);
        let player = &mut self.roster[id];
        (player.grace, player.last_opponent) = (self.policy.rejoin_grace, None);
        player
            .session
            .challenge(self.shared.lesson_game(), Kind::Match, &mut player.outbox);
    }

    pub(super) fn tournament_points(&self, id: PlayerId) -> u64 {
        self.ledger.of(id).points_in(self.lesson.tournament.number)
    }

    /// While it is on the board.
    pub(super) fn standings(&self) -> Option<Standings> {
        let Tournament { left, on_board, .. } = self.lesson.tournament;
        // Who is last must not depend on who is connected, or the podium would change afterwards.
        let number = self.lesson.tournament.number;
        let entrants = self
            .taking_part()
            .filter(|&id| self.ledger.of(id).played_in(number));
        on_board.then(|| Standings {
            seconds_left: left.as_secs() + u64::from(left.subsec_nanos() > 0),
            standings: self.rank_kindly(entrants.map(|id| (id, self.tournament_points(id)))),
        })
    }
}
