//! The answers to a claim and to a quiz.

use itertools::Itertools;
use serde::Serialize;

use super::phrases::sizes;
use super::taking::Taking;
use crate::game::{Answer, Claim, Counterexample, Piles, Quiz, TestedClaim};

/// Whether a claim holds, and if not, the smallest pile that it gets wrong.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ClaimReport {
    game: String,
    holds: bool,
    up_to: u32,
    pub(super) message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pile: Option<u32>,
    /// This is what that pile really is, for the player to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = r#""won" | "lost""#))]
    really: Option<&'static str>,
    /// This is the claim in its standard form.
    claim: String,
    /// The piles from 1 to `up_to` that the claim says lose, in ascending order.
    claimed_piles: Vec<u32>,
    /// Whether it holds, and goes far enough to show the rule.
    is_the_rule: bool,
}

impl ClaimReport {
    pub(crate) fn new(game: &str, claim: &Claim, tested: &TestedClaim) -> Self {
        let up_to = tested.up_to;
        let verdict = match tested.counterexample {
            Some(Counterexample { pile, is_won: true }) => {
                format!("Not quite: {pile} does not lose. The player to move can win from there.")
            }
            Some(Counterexample { pile, .. }) => {
                format!("Not quite: you have missed {pile}. The player to move loses from there.")
            }
            None if !tested.is_the_rule => {
                format!("That is right, up to {up_to}. Which piles come next?")
            }
            None if tested.text.contains('n') => {
                format!("That is right for every pile up to {up_to}! Can you say why it works?")
            }
            None => format!("That is right, up to {up_to}! Can you put the pattern in a formula?"),
        };
        let message = format!(
            "You say that these piles lose in {game}: {}\n{verdict}",
            tested.text
        );
        Self {
            game: game.to_owned(),
            holds: tested.counterexample.is_none(),
            up_to,
            message,
            pile: tested.counterexample.map(|it| it.pile),
            really: tested
                .counterexample
                .map(|it| if it.is_won { "won" } else { "lost" }),
            claim: tested.text.clone(),
            claimed_piles: claim.piles().collect(),
            is_the_rule: tested.is_the_rule,
        }
    }

    /// What a terminal is told to type next.
    pub(super) fn invitation(&self) -> Option<&'static str> {
        self.really.map(|really| {
            if really == "won" {
                "Type try, and I will go first and show you."
            } else {
                "Type try to go first from there, and see if you can beat me."
            }
        })
    }
}

/// The marks of a quiz.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct QuizReport {
    game: String,
    right: usize,
    of: usize,
    pub(super) message: String,
    /// There are fewer than `of` if the quiz was given up.
    answers: Vec<MarkedAnswer>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MarkedAnswer {
    piles: Piles,
    /// This is null for "nothing wins".
    given: Option<Taking>,
    right: bool,
    /// While hints are on, a wrong answer comes with the right one in words.
    correction: Option<String>,
    /// This is the move that `correction` names, if it names one.
    best: Option<Taking>,
}

impl QuizReport {
    pub(crate) fn new(quiz: &Quiz, with_corrections: bool) -> Self {
        let mark = |answer: Answer| MarkedAnswer {
            piles: answer.piles,
            given: answer.given.map(Taking::from),
            right: answer.is_right,
            correction: (with_corrections && !answer.is_right).then(|| match answer.best {
                Some(best) => format!("Taking {} wins.", Taking::from(best).phrase(answer.piles)),
                None => "Nothing wins.".to_owned(),
            }),
            best: answer
                .best
                .filter(|_| with_corrections && !answer.is_right)
                .map(Taking::from),
        };
        let answers = quiz.marked().map(mark).collect_vec();
        let right = answers.iter().filter(|answer| answer.right).count();
        let line = |answer: &MarkedAnswer| {
            let given = answer.given.map_or("nothing wins".to_owned(), |it| {
                format!("take {}", it.phrase(answer.piles))
            });
            let mark = if answer.right { "right" } else { "wrong" };
            let line = format!(
                "  {mark}  At {} you said {given}.",
                sizes(answer.piles.sizes())
            );
            [line]
                .into_iter()
                .chain(answer.correction.clone())
                .join(" ")
        };
        let total = format!("You got {right} out of {} right.", Quiz::LENGTH);
        Self {
            game: quiz.variant().name.clone(),
            right,
            of: Quiz::LENGTH,
            message: answers.iter().map(line).chain([total]).join("\n"),
            answers,
        }
    }
}
