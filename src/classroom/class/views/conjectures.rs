//! What the board shows of the search for the rule: the class's claims, and the teacher's own game.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use super::ClassView;
use crate::classroom::class::ClaimsShown;
use crate::game::{Piles, Side};
use crate::protocol::Taking;
use crate::protocol::json::legal;
use crate::protocol::phrases::rules;

/// The claims of at most this many pupils are gathered, and this many different ones are listed.
const MOST_CLAIMANTS: usize = 300;
const MOST_CLAIMS: usize = 12;

/// The latest claims about the lesson's game, with no names.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ClassClaims {
    /// Those that hold come first, and then those that most pupils have made.
    claims: Vec<SharedClaim>,
    /// This many pupils have made a claim that holds and is not shown yet.
    hidden: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SharedClaim {
    claim: String,
    pupils: usize,
    /// This is the smallest pile that it gets wrong, or null if it holds.
    fails_at: Option<u32>,
}

/// The game that the teacher is playing in front of the class.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DemonstratedGame {
    rules: String,
    start: Piles,
    piles: Piles,
    /// For each pile, these are the runs of counts that it allows, as `[least, most]`.
    legal: Vec<Vec<[u32; 2]>>,
    moves: Vec<Taking>,
    /// The side that started is 0, and the other is 1.
    to_move: usize,
    winner: Option<usize>,
}

impl ClassView<'_> {
    pub(super) fn claims(self, shown: ClaimsShown) -> Option<ClassClaims> {
        if shown == ClaimsShown::None {
            return None;
        }
        let claimants = self
            .studies
            .claimants()
            .filter(|&id| !self.people.roster().record(id).removed)
            .take(MOST_CLAIMANTS);
        let by_pupil = claimants
            .map(|id| self.studies.of(id).latest_claims(&self.lesson.game().key))
            .collect_vec();
        let is_hidden = |fails_at: Option<u32>| fails_at.is_none() && shown == ClaimsShown::Wrong;
        let made = by_pupil
            .iter()
            .copied()
            .flatten()
            .map(|it| (it.text.as_str(), it.counterexample.map(|wrong| wrong.pile)));
        let counted = made
            .filter(|&(_, fails_at)| !is_hidden(fails_at))
            .counts()
            .into_iter();
        let in_order = counted.sorted_by_key(|&((claim, fails_at), pupils)| {
            (fails_at.is_some(), Reverse(pupils), claim)
        });
        Some(ClassClaims {
            claims: in_order
                .take(MOST_CLAIMS)
                .map(|((claim, fails_at), pupils)| SharedClaim {
                    claim: claim.to_owned(),
                    pupils,
                    fails_at,
                })
                .collect(),
            hidden: by_pupil
                .iter()
                .filter(|claims| {
                    claims
                        .iter()
                        .any(|it| is_hidden(it.counterexample.map(|wrong| wrong.pile)))
                })
                .count(),
        })
    }

    pub(super) fn demonstrated_game(self) -> Option<DemonstratedGame> {
        let game = self.demonstration.game()?;
        let index = |side| usize::from(side == Side::Rival);
        Some(DemonstratedGame {
            rules: rules(game.variant(), game.piles()),
            start: game.start(),
            piles: game.piles(),
            legal: legal(game.variant().rules().take(), game.piles()),
            moves: game.moves().map(Taking::from).collect(),
            to_move: index(game.to_move()),
            winner: game.winner().map(index),
        })
    }
}
