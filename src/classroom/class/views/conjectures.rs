//! What the board shows of the search for the rule: the class's claims, and the teacher's own game.

use std::cmp::Reverse;
use std::hash::Hash;

use itertools::Itertools;
use serde::Serialize;

use super::ClassView;
use crate::classroom::class::ClaimsShown;
use crate::game::{Piles, Side, TestedClaim};
use crate::protocol::Taking;
use crate::protocol::json::legal;
use crate::protocol::phrases::rules;

/// The claims of at most this many pupils are gathered.
const MOST_CLAIMANTS: usize = 500;

/// The board lists this many claims, of which at most half hold while others are waiting.
const MOST_ON_BOARD: usize = 12;

/// The latest claims about the lesson's game, with no names.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ClassClaims {
    /// The game that they are about, and its rules in words.
    game: String,
    rules: String,
    /// Those that hold come first, the furthest-reaching first, and then those that most pupils have made.
    claims: Vec<SharedClaim>,
    /// This many pupils have made a claim that holds and is not shown yet.
    hidden: usize,
    /// This many further claims would be shown if there were room.
    more: usize,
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
    game: String,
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

impl<'a> ClassView<'a> {
    /// For the teacher: every claim, as it was made.
    pub(super) fn every_claim(self) -> ClassClaims {
        self.class_claims(self.gather_claims(|claim| &claim.text), 0, 0)
    }

    /// For the board, on which claims that hold for the same piles are one: `4n+1` and `4n-3`, say.
    pub(super) fn claims_for_board(self, shown: ClaimsShown) -> Option<ClassClaims> {
        if shown == ClaimsShown::None {
            return None;
        }
        let meaning = |claim: &'a TestedClaim| {
            claim
                .counterexample
                .map_or(Ok(claim.up_to), |_| Err(&claim.text))
        };
        let (mut right, mut wrong): (Vec<_>, Vec<_>) = self
            .gather_claims(meaning)
            .into_iter()
            .partition(|claim| claim.fails_at.is_none());
        let mut hidden = 0;
        if shown == ClaimsShown::Wrong {
            right.clear();
            hidden = self
                .claims_by_pupil()
                .filter(|claims| claims.iter().any(|it| it.counterexample.is_none()))
                .count();
        }
        let total = right.len() + wrong.len();
        right.truncate(MOST_ON_BOARD - wrong.len().min(MOST_ON_BOARD / 2));
        wrong.truncate(MOST_ON_BOARD - right.len());
        right.append(&mut wrong);
        let more = total - right.len();
        Some(self.class_claims(right, hidden, more))
    }

    fn class_claims(self, claims: Vec<SharedClaim>, hidden: usize, more: usize) -> ClassClaims {
        let game = self.lesson.game();
        ClassClaims {
            game: game.name.clone(),
            rules: rules(game, game.piles),
            claims,
            hidden,
            more,
        }
    }

    /// Each pupil's latest claims about the lesson's game.
    fn claims_by_pupil(self) -> impl Iterator<Item = &'a [TestedClaim]> {
        let claimants = self
            .studies
            .claimants()
            .filter(move |&id| !self.people.roster().record(id).removed);
        let claims =
            claimants.map(move |id| self.studies.of(id).latest_claims(&self.lesson.game().key));
        claims
            .filter(|claims| !claims.is_empty())
            .take(MOST_CLAIMANTS)
    }

    /// Groups the claims that have the same `meaning`, each under the words that most pupils used.
    fn gather_claims<K: Eq + Hash>(
        self,
        meaning: impl Fn(&'a TestedClaim) -> K + Copy,
    ) -> Vec<SharedClaim> {
        let made = self
            .claims_by_pupil()
            .flat_map(|claims| claims.iter().rev().unique_by(move |claim| meaning(claim)));
        let groups = made
            .into_group_map_by(|claim| meaning(claim))
            .into_values()
            .filter_map(|group| {
                let wordings = group
                    .iter()
                    .copied()
                    .into_group_map_by(|claim| &claim.text)
                    .into_iter();
                let (_, usual) =
                    wordings.min_by_key(|(text, uses)| (Reverse(uses.len()), text.len(), *text))?;
                Some((usual[0], group.len()))
            });
        groups
            .sorted_by_key(|&(claim, pupils)| {
                (
                    Reverse(claim.counterexample.is_none().then_some(claim.up_to)),
                    Reverse(pupils),
                    &claim.text,
                )
            })
            .map(|(claim, pupils)| SharedClaim {
                claim: claim.text.clone(),
                pupils,
                fails_at: claim.counterexample.map(|wrong| wrong.pile),
            })
            .collect()
    }

    pub(super) fn demonstrated_game(self) -> Option<DemonstratedGame> {
        let game = self.demonstration.game()?;
        let index = |side| usize::from(side == Side::Rival);
        Some(DemonstratedGame {
            game: game.variant().name.clone(),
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
