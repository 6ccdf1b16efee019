//! Eight dealt positions, each to be answered with a winning move or with "nothing wins".

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;

use super::{Attempt, LARGEST_STUDIED, Move, Piles, Position, Variant};

/// For each question, the deal looks at up to this many positions. It settles for a worse one only in
/// a game that has next to no lost positions, or for a player who has seen nearly all of them.
const MOST_TRIES: usize = 300;

/// A quiz in progress.
#[derive(Clone, Debug)]
pub(crate) struct Quiz {
    variant: Arc<Variant>,
    questions: Vec<Piles>,
    answers: Vec<Option<Move>>,
}

/// One question, and how it was answered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer {
    pub(crate) piles: Piles,
    pub(crate) given: Option<Move>,
    pub(crate) is_right: bool,
    /// A winning move, if there is one.
    pub(crate) best: Option<Move>,
}

impl Quiz {
    pub(crate) const LENGTH: usize = 8;

    /// Deals positions that are all different, and that the player has not met if that can be done.
    /// Two or three are lost, so that no one answer does well.
    pub(crate) fn deal(
        variant: Arc<Variant>,
        has_met: impl Fn(Piles) -> bool,
        rng: &mut Rng,
    ) -> Self {
        // One pile is larger than any that a challenge of sticks passes through.
        let sizes = if variant.piles.is_single() {
            41..=LARGEST_STUDIED
        } else {
            5..=20
        };
        let lost = rng.usize(2..=3);
        let mut questions: Vec<Piles> = Vec::new();
        for number in 0..Self::LENGTH {
            let is_new = |piles: &Piles| {
                questions.iter().all(|asked| {
                    !asked
                        .sizes()
                        .iter()
                        .sorted()
                        .eq(piles.sizes().iter().sorted())
                })
            };
            let faults = |piles: Piles| {
                2 * u8::from(Position::new(&variant.solver, piles).is_won() == (number < lost))
                    + u8::from(has_met(piles))
            };
            let mut best: Option<(u8, Piles)> = None;
            for piles in std::iter::repeat_with(|| variant.piles.map(|_| rng.u32(sizes.clone())))
                .filter(is_new)
                .take(MOST_TRIES)
            {
                let faults = faults(piles);
                best = best
                    .filter(|&(fewest, _)| fewest <= faults)
                    .or(Some((faults, piles)));
                if faults == 0 {
                    break;
                }
            }
            questions.extend(best.map(|(_, piles)| piles));
        }
        rng.shuffle(&mut questions);
        Self {
            variant,
            questions,
            answers: Vec::new(),
        }
    }

    /// Takes up a quiz again. The answers must be legal, and fewer than the questions.
    pub(crate) fn resume(
        variant: Arc<Variant>,
        questions: Vec<Piles>,
        answers: Vec<Option<Move>>,
    ) -> Self {
        Self {
            variant,
            questions,
            answers,
        }
    }

    pub(crate) fn questions(&self) -> &[Piles] {
        &self.questions
    }

    pub(crate) fn answers(&self) -> &[Option<Move>] {
        &self.answers
    }

    pub(crate) fn right_answers(&self) -> usize {
        self.marked().filter(|answer| answer.is_right).count()
    }

    pub(crate) fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    /// The position that is being asked about, and its number from 1, until all are answered.
    pub(crate) fn question(&self) -> Option<(usize, Position<'_>)> {
        let index = self.answers.len();
        Some((
            index + 1,
            Position::new(&self.variant.solver, *self.questions.get(index)?),
        ))
    }

    /// Answers the present question with a legal move, or with none for "nothing wins".
    pub(crate) fn answer(&mut self, given: Option<Move>) {
        self.answers.push(given);
    }

    /// The questions that have been answered.
    pub(crate) fn marked(&self) -> impl Iterator<Item = Answer> {
        self.questions
            .iter()
            .zip(&self.answers)
            .map(|(&piles, &given)| {
                let position = Position::new(&self.variant.solver, piles);
                Answer {
                    piles,
                    given,
                    is_right: Attempt::of_answer(position, given).is_right(),
                    best: position.find_winning_moves().next(),
                }
            })
    }
}
