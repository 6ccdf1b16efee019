//! How often each kind of simulated pupil gets the right label.

use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;

use super::Study;
use super::Understanding::{self, *};
use crate::game::{Attempt, Catalog, Game, Level, Move, Piles, Position, Quiz, Side, Variant};

const PUPILS: u32 = 1000;

/// Ten minutes, at a move by each side every six seconds.
const MOVES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Expert,
    /// They know the rule, and press the wrong key one time in thirty.
    Slips,
    /// They guess for the first five minutes, and then have the rule.
    Learner,
    /// They see the answer every other time, and otherwise guess.
    Halfway,
    Endgamer,
    Guesser,
    /// They guess, but learn each position by heart once they have met it, and practise from 10 a lot.
    Replayer,
    /// They guess, and leave each game at their first mistake.
    Quitter,
}

struct Pupil {
    kind: Kind,
    rng: Rng,
    moves: usize,
    by_heart: HashSet<Vec<u32>>,
    study: Study,
}

impl Pupil {
    fn knows(&mut self, position: Position<'_>) -> bool {
        match self.kind {
            Kind::Expert => true,
            Kind::Slips => self.rng.u8(..30) > 0,
            Kind::Learner => self.moves > MOVES / 2,
            Kind::Halfway => self.rng.bool(),
            Kind::Endgamer => position.piles().iter().sum::<u32>() < 9,
            Kind::Guesser | Kind::Quitter => false,
            Kind::Replayer => !self.by_heart.insert(position.piles().to_vec()),
        }
    }

    /// Of three games, two are matches against a classmate who guesses, and one is a challenge.
    fn play(&mut self, variant: &Arc<Variant>) {
        let practises = self.kind == Kind::Replayer && self.rng.bool();
        let piles = if practises {
            Piles::single(10)
        } else {
            variant.deal(&mut self.rng)
        };
        let opponent = if self.rng.u8(..3) == 0 {
            Level::Perfect
        } else {
            Level::Easy
        };
        let first = if self.rng.bool() {
            Side::Player
        } else {
            Side::Rival
        };
        let mut game = Game::new(Arc::clone(variant), piles, Some(first));
        while game.winner().is_none() && self.moves < MOVES {
            let position = game.position();
            let mut chosen = opponent.choose(position, &mut self.rng);
            if game.to_move() == Side::Player {
                self.moves += 1;
                let guess = self.guess(position);
                chosen = position
                    .find_winning_moves()
                    .next()
                    .filter(|_| self.knows(position))
                    .unwrap_or(guess);
                if let Some(attempt) = Attempt::of_move(position, chosen, !practises) {
                    self.study.add_attempt(variant, &attempt);
                    if self.kind == Kind::Quitter && !attempt.is_right() {
                        return;
                    }
                }
            }
            game.play(chosen).unwrap();
        }
    }

    fn take_quiz(&mut self, variant: &Arc<Variant>) {
        let mut quiz = Quiz::deal(
            Arc::clone(variant),
            |piles| self.study.has_met(variant, piles),
            &mut self.rng,
        );
        while let Some((_, position)) = quiz.question() {
            let guess = Some(self.guess(position)).filter(|_| self.rng.u8(..4) > 0);
            let answer = if self.knows(position) {
                position.find_winning_moves().next()
            } else {
                guess
            };
            self.study
                .add_attempt(variant, &Attempt::of_answer(position, answer));
            quiz.answer(answer);
        }
    }

    fn guess(&mut self, position: Position<'_>) -> Move {
        self.rng
            .choice(position.legal_moves().collect_vec())
            .unwrap()
    }
}

/// Prints the kind's row of the table in the docs, and returns how many in a thousand get each label.
fn labels(kind: Kind) -> impl Fn(Understanding) -> usize {
    let catalog = Catalog::new([], 1000).unwrap();
    let sticks = catalog.sticks();
    let label = |seed: u32| {
        let mut pupil = Pupil {
            kind,
            rng: Rng::with_seed(seed.into()),
            moves: 0,
            by_heart: HashSet::new(),
            study: Study::default(),
        };
        while pupil.moves < MOVES {
            pupil.play(sticks);
        }
        pupil.take_quiz(sticks);
        pupil.study.assessment("sticks").understanding
    };
    let counts = (0..PUPILS).map(label).counts();
    let count = move |label| counts.get(&label).copied().unwrap_or(0);
    println!(
        "| {kind:?} | {} |",
        [Understands, Learning, EndgameOnly, Guessing]
            .map(&count)
            .iter()
            .join(" | ")
    );
    count
}

#[test]
fn nine_in_ten_of_each_kind_get_the_right_label() {
    for (kind, right) in [
        (Kind::Expert, Understands),
        (Kind::Slips, Understands),
        (Kind::Learner, Understands),
        (Kind::Endgamer, EndgameOnly),
    ] {
        let count = labels(kind)(right);
        assert!(count >= 900, "{kind:?}: {count}");
    }
}

#[test]
fn those_who_guess_replay_or_quit_do_not_pass_for_understanding() {
    for kind in [Kind::Guesser, Kind::Replayer, Kind::Quitter] {
        let count = labels(kind);
        assert!(
            count(Guessing) >= 900 && count(Understands) < 10,
            "{kind:?}"
        );
    }
}

/// They are between two labels by nature, so fewer get the one in the middle.
#[test]
fn most_of_those_who_half_know_it_are_learning() {
    assert!(labels(Kind::Halfway)(Learning) > 600);
}
