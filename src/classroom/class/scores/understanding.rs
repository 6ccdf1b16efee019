//! Who has found the strategy, judged from the positions that they have met.

use itertools::Itertools;
use serde::Serialize;

use super::evidence::Met;

/// With fewer positions than this, a share would mean nothing. A quiz has just enough.
const FEWEST_POSITIONS: usize = 8;

/// Only the latest large positions decide the label, so that a pupil who has learnt shows as such.
const RECENT: usize = 20;

/// A run of right answers convinces once it is this long, and this unlikely to have been guessed.
const SHORTEST_RUN: usize = 8;
const ODDS_OF_A_RUN: f64 = 16_000.0;

/// With slips in it, a record has to be this much more unlikely, since there are many ways to slip.
const ODDS_WITH_SLIPS: f64 = 1_000.0 * ODDS_OF_A_RUN;

/// It takes this many small positions to say something about the endgame.
const FEWEST_IN_THE_ENDGAME: usize = 3;

/// A pupil's label. They are declared in the order of who needs help most.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::IntoStaticStr,
)]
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

/// What the teacher's page and the gradebook both show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Assessment {
    pub(crate) understanding: Understanding,
    pub(crate) percent_taken: Option<u64>,
    /// This counts different positions, however often each was met.
    pub(crate) chances: u64,
    pub(crate) chances_taken: u64,
}

/// Why a pupil has their label.
#[derive(Clone, Copy, Debug)]
enum Finding {
    TooFew(usize),
    Run(usize),
    FewSlips(Share),
    Endgame { large: Share, small: Share },
    Guesses(Share),
    OnlyPractice(Share),
    Partly(Share),
}

#[derive(Clone, Copy, Debug)]
struct Share {
    right: usize,
    of: usize,
}

impl Share {
    fn of<'a>(positions: impl IntoIterator<Item = &'a Met>) -> Self {
        positions
            .into_iter()
            .fold(Self { right: 0, of: 0 }, |share, met| Self {
                right: share.right + usize::from(met.is_right()),
                of: share.of + 1,
            })
    }

    fn percent(self) -> usize {
        (100 * self.right + self.of / 2)
            .checked_div(self.of)
            .unwrap_or(0)
    }
}

pub(super) fn assess(positions: &[Met]) -> Assessment {
    let all = Share::of(positions);
    Assessment {
        understanding: match find(positions) {
            Finding::TooFew(_) => Understanding::TooFewMoves,
            Finding::Run(_) | Finding::FewSlips(_) => Understanding::Understands,
            Finding::Endgame { .. } => Understanding::EndgameOnly,
            Finding::Guesses(_) => Understanding::Guessing,
            Finding::OnlyPractice(_) | Finding::Partly(_) => Understanding::Learning,
        },
        percent_taken: (all.of >= FEWEST_POSITIONS).then(|| all.percent() as u64),
        chances: all.of as u64,
        chances_taken: all.right as u64,
    }
}

/// The reason for the label, in a sentence or two for the teacher.
pub(super) fn explain(positions: &[Met]) -> String {
    let lately = |Share { right, of }| format!("Right in {right} of the last {of} large positions");
    match find(positions) {
        Finding::TooFew(count) => format!(
            "It takes {FEWEST_POSITIONS} different positions to say, most of them large, and there have been {count}. A quiz is enough."
        ),
        Finding::Run(length) => {
            format!("Right in the last {length} large, dealt positions in a row, each of them new.")
        }
        Finding::FewSlips(share) => format!("{}, and those were dealt.", lately(share)),
        Finding::Endgame { large, small } => format!(
            "{}, but in {} of {} with fewer than 9 sticks.",
            lately(large),
            small.right,
            small.of
        ),
        Finding::Guesses(share) => format!("{}, which guessing would explain.", lately(share)),
        Finding::OnlyPractice(share) => format!(
            "{}, but too few were dealt. A challenge or a quiz would settle it.",
            lately(share)
        ),
        Finding::Partly(share) => {
            format!("{}: better than guessing, but not yet sure.", lately(share))
        }
    }
}

fn find(positions: &[Met]) -> Finding {
    let latest_large = || positions.iter().rev().filter(|met| !met.is_endgame());
    let large = Share::of(latest_large().take(RECENT));
    let small = Share::of(positions.iter().filter(|met| met.is_endgame()));
    // A mistake counts wherever it is made, but being right counts only where the server chose.
    let telling = latest_large()
        .filter(|met| met.is_dealt() || !met.is_right())
        .take(RECENT)
        .collect_vec();
    let run = &telling[..telling.iter().take_while(|met| met.is_right()).count()];
    let told = Share::of(telling.iter().copied());
    if run.len() >= SHORTEST_RUN && odds_against_guessing(run) >= ODDS_OF_A_RUN {
        Finding::Run(run.len())
    } else if told.percent() >= 90
        && told.of > SHORTEST_RUN
        && odds_against_guessing(&telling) >= ODDS_WITH_SLIPS
    {
        Finding::FewSlips(told)
    } else if positions.len() < FEWEST_POSITIONS || 2 * large.of < FEWEST_POSITIONS {
        Finding::TooFew(positions.len())
    } else if large.percent() < 60 && small.of >= FEWEST_IN_THE_ENDGAME && small.percent() >= 85 {
        Finding::Endgame { large, small }
    } else if large.percent() < 55 {
        Finding::Guesses(large)
    } else if large.percent() >= 90 {
        Finding::OnlyPractice(large)
    } else {
        Finding::Partly(large)
    }
}

/// Guessing would get all of the right ones among these one time in this many.
fn odds_against_guessing(positions: &[&Met]) -> f64 {
    positions
        .iter()
        .filter(|met| met.is_right())
        .map(|met| f64::from(met.odds()))
        .product()
}
