//! A player's conjecture about which piles lose, and testing it.

use std::fmt;

use itertools::Itertools;

use super::{LARGEST_STUDIED, Piles, Position, Variant};

/// A list that holds says little until it has this many losing piles, since two make no pattern.
const FEWEST_FOR_A_PATTERN: usize = 4;

/// The piles `step * n + offset`, for every n from 0. With a step of 0 it is one pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Term {
    pub(crate) step: i32,
    pub(crate) offset: i32,
}

/// "These are all the piles that lose for the player to move."
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim(Box<[Term]>);

/// The smallest pile that a claim gets wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Counterexample {
    pub(crate) pile: u32,
    /// Whether it is really won, though the claim has it, or really lost, though the claim lacks it.
    pub(crate) is_won: bool,
}

/// What has come of a claim.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct TestedClaim {
    /// This is the claim in its standard form, which has nothing that a player could make words of.
    pub(crate) text: String,
    pub(crate) up_to: u32,
    pub(crate) counterexample: Option<Counterexample>,
    /// Whether it holds, and goes far enough to show the rule.
    pub(crate) is_the_rule: bool,
}

impl Claim {
    /// No step may be negative. The order of the terms does not matter.
    pub(crate) fn new(terms: impl IntoIterator<Item = Term>) -> Self {
        Self(terms.into_iter().sorted().dedup().collect())
    }

    /// A list speaks of the piles up to its largest, and a formula of all that are studied.
    pub(crate) fn up_to(&self) -> u32 {
        let reach = |term: &Term| {
            if term.step == 0 {
                term.offset.max(0).unsigned_abs()
            } else {
                LARGEST_STUDIED
            }
        };
        self.0.iter().map(reach).max().unwrap_or(0)
    }

    /// The claim must not go [beyond](Self::up_to) [`LARGEST_STUDIED`].
    pub(crate) fn test(&self, game: &Variant) -> TestedClaim {
        let up_to = self.up_to();
        let is_won = |pile| Position::new(&game.solver, Piles::single(pile)).is_won();
        let wrong = (1..=up_to).find(|&pile| is_won(pile) == self.has(pile));
        let shows_pattern = up_to == LARGEST_STUDIED
            || (1..=up_to).filter(|&pile| !is_won(pile)).count() >= FEWEST_FOR_A_PATTERN;
        TestedClaim {
            text: self.to_string(),
            up_to,
            counterexample: wrong.map(|pile| Counterexample {
                pile,
                is_won: is_won(pile),
            }),
            is_the_rule: wrong.is_none() && shows_pattern,
        }
    }

    /// The piles that the claim says lose, from 1 [up to](Self::up_to) its limit.
    pub(crate) fn piles(&self) -> impl Iterator<Item = u32> {
        (1..=self.up_to()).filter(|&pile| self.has(pile))
    }

    fn has(&self, pile: u32) -> bool {
        self.0
            .iter()
            .any(|term| match i64::from(pile) - i64::from(term.offset) {
                0 => true,
                beyond => beyond > 0 && beyond.checked_rem(term.step.into()) == Some(0),
            })
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.0.iter().map(|term| match (term.step, term.offset) {
            (0, pile) => pile.to_string(),
            (step, 0) => format!("{step}n"),
            (step, offset) => format!("{step}n{offset:+}"),
        });
        terms.format(" ").fmt(f)
    }
}
