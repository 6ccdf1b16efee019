//! What winning a match is worth. Two friends can arrange any number of wins, so the kinds of win
//! that can be arranged earn only a few points.

use super::matches::MatchResult;
use crate::classroom::class::{Award, Ledger, PlayerId};
use crate::classroom::protocol::NoPoint;
use crate::game::Ending;

/// Between them, two players can earn this many limited points from each other in a lesson.
const MOST_FOR_A_PAIR: u64 = 3;

/// A script can always find a new name to beat, so there is also a limit for each winner.
const MOST_FOR_A_PLAYER: u64 = 30;

pub(super) fn award(
    result: &MatchResult,
    [winner, loser]: [PlayerId; 2],
    lesson: &Ledger,
) -> Result<Award, NoPoint> {
    let record = &result.record;
    let between_them =
        lesson.of(winner).limited_points_from(loser) + lesson.of(loser).limited_points_from(winner);
    if record.game.moves().len() == 0 {
        Err(NoPoint::NobodyMoved)
    } else if result.from_queue && record.ending == Ending::LastStick {
        Ok(Award::Point)
    } else if between_them >= MOST_FOR_A_PAIR {
        Err(NoPoint::SameOpponent)
    } else if lesson.of(winner).limited_points() >= MOST_FOR_A_PLAYER {
        Err(NoPoint::TooManyInvited)
    } else {
        Ok(Award::LimitedPoint)
    }
}
