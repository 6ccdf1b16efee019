//! Which game a lesson was about.

use std::collections::BTreeMap;

use super::{Charts, Study, Understanding};

#[derive(Default)]
struct Effort {
    /// How many pupils did enough in the game to have a label.
    labelled: usize,
    /// The moves in its chart, and the positions and claims in pupils' evidence.
    steps: u64,
}

/// The key of the game that a class worked on most, if it worked on any.
///
/// That is the game with the most moves, answers and claims. But one pupil's script can make any
/// number of those, so a game counts only if it labelled at least half as many pupils as any other.
pub(crate) fn main_game<'a>(
    studies: impl Iterator<Item = &'a Study>,
    charts: &'a Charts,
) -> Option<String> {
    let mut efforts = BTreeMap::<&str, Effort>::new();
    for (game, moves) in charts.moves_by_game() {
        efforts.entry(game).or_default().steps += moves;
    }
    for study in studies {
        for game in study.games() {
            let (effort, assessment) = (efforts.entry(game).or_default(), study.assessment(game));
            effort.labelled += usize::from(assessment.understanding != Understanding::TooFewMoves);
            effort.steps += assessment.chances + u64::from(study.findings(game).claims);
        }
    }
    let most_labelled = efforts.values().map(|effort| effort.labelled).max()?;
    let candidates = efforts
        .into_iter()
        .filter(|(_, effort)| 2 * effort.labelled >= most_labelled);
    candidates
        .max_by_key(|(_, effort)| effort.steps)
        .map(|(game, _)| game.to_owned())
}
