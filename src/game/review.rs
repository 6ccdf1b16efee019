//! Looking back over one player's moves, to find where a game was won or lost.

use std::sync::Arc;

use serde::Serialize;

use super::{Move, Piles, Position, Record, Side, Step, Variant, Verdict};

/// One player's part in a finished game, and what it comes to.
///
/// It holds at most their last [`MOST_MOVES`](Self::MOST_MOVES) moves, and is built without
/// reading the earlier ones. Neither its size nor its cost grows with the game beyond that.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    variant: Arc<Variant>,
    side: Side,
    /// Each move follows the piles that it was played on.
    moves: Vec<(Piles, Move)>,
    skipped: usize,
    conclusion: Conclusion,
}

/// The one thing to tell a player about their game. It speaks only of the moves reviewed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "code", rename_all = "snake_case")]
pub(crate) enum Conclusion {
    NoMoves,
    WonWithoutMistake,
    WonDespiteMistake,
    /// The game was resigned, forfeited or abandoned while the player could still force a win.
    StoppedWhileWinning,
    /// The player never recovered from the reviewed move at this index.
    GaveAway {
        index: usize,
    },
    /// The game was lost from the start, so the player should have chosen the other turn.
    NeverWinning {
        start: Piles,
        went_first: bool,
    },
    /// The game was already lost at the first move reviewed, and earlier moves were skipped.
    LostEarlier,
}

impl Review {
    /// This is every move that one player can make in a game of 1,000 sticks.
    pub(crate) const MOST_MOVES: usize = 500;

    pub(crate) fn new(record: &Record, side: Side) -> Self {
        let game = &record.game;
        let steps: Vec<Step<'_>> = game
            .last_steps(2 * Self::MOST_MOVES)
            .filter(|step| step.side == side)
            .collect();
        let skipped = game.moves_by(side) - steps.len();
        Self {
            variant: Arc::clone(game.variant()),
            side,
            moves: steps
                .iter()
                .map(|step| (step.before.to_piles(), step.chosen))
                .collect(),
            skipped,
            conclusion: conclude(record, side, &steps, skipped),
        }
    }

    /// The player's reviewed moves, in the order of play.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        self.moves.iter().map(|&(piles, chosen)| Step {
            side: self.side,
            before: Position::new(&self.variant.solver, piles),
            chosen,
        })
    }

    /// Whether it has more moves than a dealt game ever does.
    pub(crate) fn is_long(&self) -> bool {
        self.moves.len() > 40
    }

    /// How many moves the player made before the first one reviewed.
    pub(crate) fn skipped(&self) -> usize {
        self.skipped
    }

    pub(crate) fn conclusion(&self) -> Conclusion {
        self.conclusion
    }
}

fn conclude(record: &Record, side: Side, steps: &[Step<'_>], skipped: usize) -> Conclusion {
    let game = &record.game;
    let won = record.winner == Some(side);
    // The player's own moves do not settle this: the opponent may have slipped since the last one.
    let was_winning = game.position().is_won() == (game.to_move() == side);
    let last_mistake = steps
        .iter()
        .rposition(|step| step.verdict() == Verdict::Mistake);
    match last_mistake {
        _ if steps.is_empty() => Conclusion::NoMoves,
        None if won => Conclusion::WonWithoutMistake,
        Some(_) if won => Conclusion::WonDespiteMistake,
        _ if was_winning => Conclusion::StoppedWhileWinning,
        Some(index) => Conclusion::GaveAway { index },
        None if skipped > 0 => Conclusion::LostEarlier,
        None => Conclusion::NeverWinning {
            start: game.start(),
            went_first: game.first() == side,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Catalog, Ending, Game};

    /// A game of Sticks that the player starts, and that `loser` resigns after these counts.
    fn resigned(start: u32, counts: &[u32], loser: Side) -> Record {
        let sticks = Arc::clone(Catalog::new([], start).unwrap().sticks());
        let mut game = Game::new(sticks, Piles::single(start), Some(Side::Player));
        for &count in counts {
            game.play(Move::new(0, count)).unwrap();
        }
        game.end(Some(loser.other()), Ending::Resigned)
    }

    #[test]
    fn a_game_that_stops_early_is_judged_by_its_last_position() {
        let never_winning = Conclusion::NeverWinning {
            start: Piles::single(21),
            went_first: true,
        };
        for (start, counts, expected) in [
            // The opponent slips, and the player stops before making use of it.
            (21, &[1, 3, 1, 2][..], Conclusion::StoppedWhileWinning),
            // The same happens after a mistake, which therefore did not lose the game.
            (20, &[1, 1], Conclusion::StoppedWhileWinning),
            // The player stops during the opponent's turn.
            (20, &[3], Conclusion::StoppedWhileWinning),
            (20, &[1], Conclusion::GaveAway { index: 0 }),
            (20, &[3, 1, 1, 2], Conclusion::GaveAway { index: 1 }),
            (21, &[1, 3], never_winning),
            (20, &[], Conclusion::NoMoves),
        ] {
            let review = Review::new(&resigned(start, counts, Side::Player), Side::Player);
            assert_eq!(review.conclusion(), expected, "{counts:?} from {start}");
        }
    }

    #[test]
    fn the_second_player_is_judged_from_their_own_side() {
        let conclusion =
            |loser| Review::new(&resigned(20, &[3, 1, 1], loser), Side::Rival).conclusion;
        assert_eq!(conclusion(Side::Rival), Conclusion::StoppedWhileWinning);
        assert_eq!(conclusion(Side::Player), Conclusion::WonWithoutMistake);
    }

    #[test]
    fn only_moves_before_the_last_500_are_skipped() {
        for (played, side, skipped) in [
            (1000, Side::Player, 0),
            (1000, Side::Rival, 0),
            (1001, Side::Player, 1),
            (1001, Side::Rival, 0),
            (1500, Side::Rival, 250),
        ] {
            let review = Review::new(&resigned(2000, &vec![1; played], side), side);
            assert_eq!(review.skipped(), skipped);
            assert_eq!(review.steps().count(), 500);
            let taken_before = 2 * skipped as u32 + u32::from(side == Side::Rival);
            let first = review.steps().next().unwrap();
            assert_eq!(first.before.piles(), [2000 - taken_before]);
        }
    }

    #[test]
    fn a_mistake_among_the_skipped_moves_is_not_denied() {
        let counts = [&[1, 2][..], &[1, 3].repeat(500)].concat();
        let review = Review::new(&resigned(4000, &counts, Side::Player), Side::Player);
        assert_eq!(review.conclusion(), Conclusion::LostEarlier);
    }
}
