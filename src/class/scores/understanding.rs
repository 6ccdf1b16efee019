//! Who has found the strategy, judged from how they use their winning chances.

use serde::{Deserialize, Serialize};

use super::MOST_MOVES_JUDGED;
use crate::game::{Game, Side, Verdict};

/// Below this many sticks, a child can see to the end without knowing any strategy.
const ENDGAME: u32 = 9;

/// With fewer chances than this, a share would mean nothing.
const FEWEST_CHANCES: u64 = 10;

/// It takes this many chances to say something about the opening or the endgame alone.
const FEWEST_IN_A_PHASE: u64 = 5;

/// This many right in a row in the opening is no accident (1 in 59,000 at sticks), whatever came
/// before. It lets a pupil who has just understood show as such.
const CONVINCING_RUN: u64 = 10;

/// A pupil's label. They are declared in the order of who needs help most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Understanding {
    Guessing,
    EndgameOnly,
    Learning,
    TooFewMoves,
    Understands,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Chances {
    had: u64,
    taken: u64,
}

impl Chances {
    fn plus(self, other: Self) -> Self {
        Self {
            had: self.had + other.had,
            taken: self.taken + other.taken,
        }
    }

    fn minus(self, other: Self) -> Self {
        Self {
            had: self.had.saturating_sub(other.had),
            taken: self.taken.saturating_sub(other.taken),
        }
    }

    /// The share that was taken, rounded, if there were at least `fewest` chances.
    fn percent(self, fewest: u64) -> Option<u64> {
        (self.had >= fewest).then(|| (100 * self.taken + self.had / 2) / self.had)
    }
}

/// One player's winning chances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Marks {
    opening: Chances,
    endgame: Chances,
    /// How many of the latest opening chances were all taken.
    run: u64,
}

/// What the teacher's page and the gradebook both show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Assessment {
    pub(crate) understanding: Understanding,
    pub(crate) percent_taken: Option<u64>,
    pub(crate) chances: u64,
    pub(crate) chances_taken: u64,
}

impl Marks {
    /// The chances that `side` had in one game.
    pub(super) fn of(game: &Game, side: Side) -> Self {
        let mut marks = Self::default();
        let steps = game.last_steps(MOST_MOVES_JUDGED);
        for step in steps.filter(|step| step.side == side && step.is_chance()) {
            let taken = step.verdict() == Verdict::Right;
            let phase = if step.before.piles().iter().sum::<u32>() < ENDGAME {
                &mut marks.endgame
            } else {
                marks.run = if taken { marks.run + 1 } else { 0 };
                &mut marks.opening
            };
            phase.had += 1;
            phase.taken += u64::from(taken);
        }
        marks
    }

    pub(super) fn append(&mut self, later: Self) {
        let is_unbroken = later.run == later.opening.had;
        self.run = later.run + if is_unbroken { self.run } else { 0 };
        self.opening = self.opening.plus(later.opening);
        self.endgame = self.endgame.plus(later.endgame);
    }

    /// Whether those chances were part of the latest run is not known, so it is assumed that they were.
    pub(super) fn subtract(&mut self, part: Self) {
        self.run = self.run.saturating_sub(part.opening.taken);
        self.opening = self.opening.minus(part.opening);
        self.endgame = self.endgame.minus(part.endgame);
    }

    pub(super) fn assess(&self) -> Assessment {
        let all = self.opening.plus(self.endgame);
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
