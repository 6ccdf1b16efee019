//! Players in the order of their points.

use std::collections::{BTreeMap, BTreeSet};

use crate::classroom::class::PlayerId;

/// Reading its first places costs as much as they are long, however many share them.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Ranking(BTreeMap<u64, BTreeSet<PlayerId>>);

/// One player's place. Equal points share a rank.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) rank: usize,
    pub(super) id: PlayerId,
    pub(super) points: u64,
    /// How many of those who share this rank come after them.
    pub(super) tied_after: usize,
}

impl Ranking {
    /// A player with no points at all, not even zero, is not ranked.
    pub(super) fn update(&mut self, id: PlayerId, [old, new]: [Option<u64>; 2]) {
        if old == new {
            return;
        }
        if let Some(points) = old
            && let Some(players) = self.0.get_mut(&points)
        {
            players.remove(&id);
            if players.is_empty() {
                self.0.remove(&points);
            }
        }
        if let Some(points) = new {
            self.0.entry(points).or_default().insert(id);
        }
    }

    /// The points of whoever is last, unless everybody has the same.
    pub(super) fn points_of_last(&self) -> Option<u64> {
        self.0.keys().next().copied().filter(|_| self.0.len() > 1)
    }

    /// Those with at least `fewest` points, the best first.
    pub(super) fn places(&self, fewest: u64) -> impl Iterator<Item = Place> {
        let mut next_rank = 1;
        self.0
            .range(fewest..)
            .rev()
            .flat_map(move |(&points, players)| {
                let rank = next_rank;
                next_rank += players.len();
                let counted_down = players.iter().zip((0..players.len()).rev());
                counted_down.map(move |(&id, tied_after)| Place {
                    rank,
                    id,
                    points,
                    tied_after,
                })
            })
    }
}
