//! The answer to `review`: a mark for each of the player's moves, and what they add up to.

use serde::Serialize;

use super::phrases::{counted, sizes};
use super::taking::{Taking, choice_of};
use crate::game::{Conclusion, Piles, Review, Step, Verdict};

/// No position of a built-in game has more winning moves than this. A host's game can have 2,040.
const MOST_WINNING_MOVES: usize = 16;

/// One move with its verdict. Its size is bounded, whatever the rules of the game are.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MarkedMove {
    /// These are the piles before the move.
    piles: Piles,
    #[serde(flatten)]
    chosen: Taking,
    verdict: Verdict,
    /// Only the first 16 are listed, by pile and then by count.
    winning_moves: Vec<Taking>,
}

impl From<&Step<'_>> for MarkedMove {
    fn from(step: &Step<'_>) -> Self {
        let winning_moves = step.before.find_winning_moves().take(MOST_WINNING_MOVES);
        Self {
            piles: step.before.to_piles(),
            chosen: step.chosen.into(),
            verdict: step.verdict(),
            winning_moves: winning_moves.map(Taking::from).collect(),
        }
    }
}

impl MarkedMove {
    /// Words what should have been taken, such as "1 from A or 2 from B".
    fn better(&self) -> String {
        choice_of(&self.winning_moves, self.piles)
    }
}

/// A marked move, and the sentence that tells its player about it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ReviewedMove {
    #[serde(flatten)]
    marked: MarkedMove,
    message: String,
}

impl From<MarkedMove> for ReviewedMove {
    fn from(marked: MarkedMove) -> Self {
        let verdict = match marked.verdict {
            Verdict::Right => "right",
            Verdict::Mistake => &format!("MISTAKE, taking {} wins", marked.better()),
            Verdict::Hopeless => "no winning move here",
        };
        let message = format!(
            "At {} you took {}: {verdict}.",
            sizes(marked.piles.sizes()),
            marked.chosen.phrase(marked.piles)
        );
        Self { marked, message }
    }
}

/// A review in words. A terminal shows its `message`, and JSON has all of it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct WordedReview {
    moves: Vec<ReviewedMove>,
    /// This has a numbered line for each move, and ends with the summary.
    pub(super) message: String,
    summary: String,
    /// The player made this many moves before the first one listed.
    skipped: usize,
    /// This says the same as `summary`.
    conclusion: Conclusion,
}

impl WordedReview {
    pub(super) fn new(review: &Review) -> Self {
        let moves = review.steps().map(|step| MarkedMove::from(&step).into());
        Self::from_moves(moves.collect(), review.skipped(), review.conclusion())
    }

    fn from_moves(moves: Vec<ReviewedMove>, skipped: usize, conclusion: Conclusion) -> Self {
        let summary = summary(&moves, skipped, conclusion);
        let mut lines = Vec::new();
        if skipped > 0 {
            let earlier = counted(skipped as u64, "earlier move");
            lines.push(format!(
                "That was a long game, so I have left out {earlier}."
            ));
        }
        for (number, reviewed) in (skipped + 1..).zip(&moves) {
            lines.push(format!("{number:2}. {}", reviewed.message));
        }
        lines.push(summary.clone());
        Self {
            moves,
            message: lines.join("\n"),
            summary,
            skipped,
            conclusion,
        }
    }
}

fn summary(moves: &[ReviewedMove], skipped: usize, conclusion: Conclusion) -> String {
    let shown = moves.len();
    match conclusion {
        Conclusion::NoMoves => "You made no moves in that game.".into(),
        Conclusion::WonWithoutMistake if skipped > 0 => {
            format!("You won, with no mistake in your last {shown} moves. Well played!")
        }
        Conclusion::WonWithoutMistake => "You won without a single mistake. Well played!".into(),
        Conclusion::WonDespiteMistake => {
            "You won, but a perfect opponent would have punished that.".into()
        }
        Conclusion::StoppedWhileWinning => "You were winning when the game stopped.".into(),
        Conclusion::GaveAway { index } => format!(
            "Move {} gave the game away: taking {} would have won.",
            skipped + index + 1,
            moves[index].marked.better(),
        ),
        Conclusion::NeverWinning { start, went_first } => format!(
            "You never had a winning move. From {}, go {}.",
            sizes(start.sizes()),
            if went_first { "second" } else { "first" },
        ),
        Conclusion::LostEarlier => format!("You had no winning move in your last {shown} moves."),
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::game::{
        Catalog, LARGEST_PILE, LastStick, MOST_PILES, Move, Rules, Side, Solver, Take,
    };

    /// A mistake in which every number is as long as it can be.
    fn longest_move() -> ReviewedMove {
        let taking = Taking::from(Move::new(0, LARGEST_PILE));
        ReviewedMove::from(MarkedMove {
            piles: Piles::new(&[LARGEST_PILE; MOST_PILES], LARGEST_PILE).unwrap(),
            chosen: taking,
            verdict: Verdict::Mistake,
            winning_moves: vec![taking; MOST_WINNING_MOVES],
        })
    }

    #[test]
    fn the_longest_possible_review_is_under_512_kib() {
        let moves = vec![longest_move(); Review::MOST_MOVES];
        let review = WordedReview::from_moves(moves, 4_000_000, Conclusion::GaveAway { index: 0 });
        let size = serde_json::to_vec(&review).unwrap().len();
        assert!(size < 510 * 1024, "{size}");
    }

    #[test]
    fn skipped_moves_keep_their_numbers_and_nothing_is_claimed_of_them() {
        let review = |conclusion| WordedReview::from_moves(vec![longest_move(); 2], 70, conclusion);
        let lost = review(Conclusion::GaveAway { index: 1 });
        let lines = lost.message.lines().collect_vec();
        assert!(lines[0].ends_with("left out 70 earlier moves."));
        assert!(lines[1].starts_with("71. At "));
        assert!(lines[3].starts_with("Move 72 gave the game away"));
        let won = review(Conclusion::WonWithoutMistake);
        assert!(won.summary.contains("no mistake in your last 2 moves"));
    }

    #[test]
    fn a_marked_move_lists_only_the_first_winning_moves() {
        let odd_counts = Take::from_counts((1..510).step_by(2)).unwrap();
        let solver = Solver::new(Rules::new(odd_counts, LastStick::Wins), 1000).unwrap();
        let step = Step {
            side: Side::Player,
            before: solver.position(&[999, 1000]).unwrap(),
            chosen: Move::new(0, 1),
        };
        let all = step
            .before
            .find_winning_moves()
            .map(Taking::from)
            .collect_vec();
        assert_eq!(all.len(), 510);
        assert_eq!(MarkedMove::from(&step).winning_moves, all[..16]);
    }

    #[test]
    fn no_built_in_game_has_more_winning_moves_than_are_listed() {
        for variant in Catalog::new([], 100).unwrap().games() {
            for (size, last) in (0..30).cartesian_product(0..30) {
                let mut sizes = [size; MOST_PILES];
                sizes[MOST_PILES - 1] = last;
                let winning = variant.solver.position(&sizes).unwrap().winning_moves();
                assert!(winning.len() <= MOST_WINNING_MOVES, "{sizes:?}");
            }
        }
    }
}
