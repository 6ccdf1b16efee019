//! Who has found the strategy, judged from how they use their winning chances.

use serde::Serialize;

use crate::game::{Game, Side, Verdict};

/// Below this many sticks, a child can see to the end without knowing any strategy.
const ENDGAME: u32 = 9;

/// With fewer chances than this, a share would mean nothing.
const FEWEST_CHANCES: u64 = 10;

/// The same, for saying something about the opening or the endgame alone.
const FEWEST_IN_A_PHASE: u64 = 5;

/// This many right in a row in the opening is no accident (1 in 59,000 at sticks), whatever came
/// before. It lets a pupil who has just understood show as such.
const CONVINCING_RUN: u64 = 10;

/// In the order of who needs help most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Understanding {
    Guessing,
    EndgameOnly,
    Learning,
    TooFewMoves,
    Understands,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Chances {
    had: u64,
    taken: u64,
}

impl Chances {
    /// Rounded, and nothing unless there were at least `fewest`.
    fn percent(self, fewest: u64) -> Option<u64> {
        (self.had >= fewest).then(|| (100 * self.taken + self.had / 2) / self.had)
    }
}

/// One player's winning chances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    opening: Chances,
    endgame: Chances,
    /// How many of the latest opening chances were all taken.
    run: u64,
}

/// What the teacher's page and the gradebook both show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Assessment {
    pub(crate) understanding: Understanding,
    pub(crate) percent_taken: Option<u64>,
    pub(crate) chances: u64,
    pub(crate) chances_taken: u64,
}

impl Marks {
    /// For a game that had no hint.
    pub(super) fn count(&mut self, game: &Game, side: Side) {
        for step in game
            .steps()
            .filter(|step| step.side == side && step.is_chance())
        {
            let taken = step.verdict() == Verdict::Right;
            let phase = if step.before.piles().iter().sum::<u32>() < ENDGAME {
                &mut self.endgame
            } else {
                self.run = if taken { self.run + 1 } else { 0 };
                &mut self.opening
            };
            phase.had += 1;
            phase.taken += u64::from(taken);
        }
    }

    pub(crate) fn assess(&self) -> Assessment {
        let all = Chances {
            had: self.opening.had + self.endgame.had,
            taken: self.opening.taken + self.endgame.taken,
        };
        let [opening, endgame] =
            [self.opening, self.endgame].map(|it| it.percent(FEWEST_IN_A_PHASE));
        let percent_taken = all.percent(FEWEST_CHANCES);
        let understanding = match (percent_taken, opening, endgame) {
            (None, ..) => Understanding::TooFewMoves,
            _ if self.run >= CONVINCING_RUN => Understanding::Understands,
            (Some(85..), Some(90..), _) => Understanding::Understands,
            (_, Some(..60), Some(85..)) => Understanding::EndgameOnly,
            (Some(..55), ..) => Understanding::Guessing,
            _ => Understanding::Learning,
        };
        Assessment {
            understanding,
            percent_taken,
            chances: all.had,
            chances_taken: all.taken,
        }
    }
}
