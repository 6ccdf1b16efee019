//! How often the player to move went on to win, which is how the losing numbers show themselves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::MOST_MOVES_JUDGED;
use crate::game::{Ending, Position, Record, Side, Variant};

/// A projector can show no more bars than this.
const LARGEST_CHARTED: u32 = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Bar {
    at: u32,
    seen: u64,
    won: u64,
}

/// What a bar stands for. With several piles, the nim-sum plays the part of the pile's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Axis {
    PileSize,
    NimSum,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Chart {
    by: Axis,
    bars: Vec<Bar>,
}

/// The bars of each game, by its name. A game that was played with one pile and with several has
/// two sets. Only positions that have been seen have a bar.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Charts(BTreeMap<Axis, BTreeMap<String, BTreeMap<u32, Bar>>>);

impl Charts {
    /// Counts both sides' positions, if the game was played out.
    pub(super) fn count(&mut self, record: &Record) {
        self.change_bars(record, |count, by| count + by);
    }

    pub(super) fn uncount(&mut self, record: &Record) {
        self.change_bars(record, u64::saturating_sub);
        self.0.retain(|_, games| {
            games.retain(|_, bars| {
                bars.retain(|_, bar| bar.seen > 0);
                !bars.is_empty()
            });
            !games.is_empty()
        });
    }

    fn change_bars(&mut self, record: &Record, change: fn(u64, u64) -> u64) {
        if record.ending != Ending::LastStick {
            return;
        }
        let game = &record.game;
        let axis = Axis::of(game.piles().is_single());
        let bars = self
            .0
            .entry(axis)
            .or_default()
            .entry(game.variant().name.clone())
            .or_default();
        let mut visit = |position: Position<'_>, mover: Side| {
            let at = match axis {
                Axis::PileSize => position.piles()[0],
                Axis::NimSum => position.nim_sum(),
            };
            if at <= LARGEST_CHARTED && !position.is_over() {
                let bar = bars.entry(at).or_insert(Bar {
                    at,
                    ..Bar::default()
                });
                bar.seen = change(bar.seen, 1);
                bar.won = change(bar.won, u64::from(record.winner == Some(mover)));
            }
        };
        game.last_steps(MOST_MOVES_JUDGED)
            .for_each(|step| visit(step.before, step.side));
        // Candies ends with one left, and somebody facing it.
        visit(game.position(), game.to_move());
    }

    pub(in crate::class) fn of(&self, variant: &Variant) -> Chart {
        let by = Axis::of(variant.piles.is_single());
        let bars = self.0.get(&by).and_then(|games| games.get(&variant.name));
        Chart {
            by,
            bars: bars
                .into_iter()
                .flat_map(BTreeMap::values)
                .copied()
                .collect(),
        }
    }
}

impl Axis {
    fn of(is_single_pile: bool) -> Self {
        if is_single_pile {
            Self::PileSize
        } else {
            Self::NimSum
        }
    }
}
