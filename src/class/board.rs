//! What the projector shows. Every list is bounded, and nothing here looks at past games.

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::{Class, PlayerId};
use crate::game::{Piles, Side};
use crate::protocol::{Standing, rules};

const MOST_NAMES: usize = 60;
const MOST_MATCHES: usize = 16;

#[derive(Debug, Serialize)]
pub(crate) struct Board {
    won: u64,
    lost: u64,
    online: usize,
    game: String,
    rules: String,
    /// How many of those online have a name, listed or not.
    named: usize,
    players: Vec<Arc<str>>,
    top: Vec<Standing>,
    matches_in_progress: usize,
    matches: Vec<Glimpse>,
}

#[derive(Debug, Serialize)]
struct Glimpse {
    players: [Arc<str>; 2],
    piles: Piles,
    /// An index into `players`.
    to_move: usize,
}

impl Class {
    pub(crate) fn board(&self) -> Board {
        let (totals, variant) = (self.house.scoreboard.totals(), self.house.lesson_game());
        let here = self.roster.iter().filter(|player| player.link.is_some());
        let glimpses = self.matches.values().map(|bout| Glimpse {
            players: bout.players.map(|id| self.shown(id)),
            piles: bout.game.piles(),
            to_move: usize::from(bout.game.to_move() == Side::Rival),
        });
        Board {
            won: totals.won,
            lost: totals.lost,
            online: self.house.scoreboard.online(),
            game: variant.name.clone(),
            rules: rules(variant, variant.piles),
            named: self.roster.online(),
            players: here
                .take(MOST_NAMES)
                .map(|player| self.shown(player.entry.id))
                .collect(),
            top: self.rank_kindly(self.scores()),
            matches_in_progress: self.matches.len(),
            matches: glimpses.take(MOST_MATCHES).collect(),
        }
    }

    /// The best ten, less whoever is last: in a small class the list would otherwise end with them.
    fn rank_kindly(&self, scores: impl Iterator<Item = (PlayerId, u64)>) -> Vec<Standing> {
        let scores = scores.collect_vec();
        let spread = scores
            .iter()
            .map(|&(_, points)| points)
            .minmax()
            .into_option();
        let last = spread
            .filter(|(least, most)| least < most)
            .map(|(least, _)| least);
        self.rank(
            scores
                .into_iter()
                .filter(|&(_, points)| Some(points) != last),
        )
    }
}
