//! How often the player to move went on to win, which is how the losing numbers show themselves.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::{Ending, Position, Record, Side, Variant};

/// As many bars as a projector can show.
const LARGEST_CHARTED: u32 = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
struct Bar {
    at: u32,
    seen: u64,
    won: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Chart {
    /// `pile_size`; or `nim_sum`, which plays that part when there are several piles.
    by: &'static str,
    bars: Vec<Bar>,
}

/// By the game's name and whether it had one pile.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Charts(BTreeMap<(String, bool), BTreeMap<u32, Bar>>);

impl Charts {
    /// Counts both sides' positions, if the game was played out.
    pub(super) fn count(&mut self, record: &Record) {
        if record.ending != Ending::LastStick {
            return;
        }
        let (game, single) = (&record.game, record.game.piles().is_single());
        let bars = self
            .0
            .entry((game.variant().name.clone(), single))
            .or_default();
        let mut count = |position: Position<'_>, mover: Side| {
            let at = if single {
                position.piles()[0]
            } else {
                position.nim_sum()
            };
            if at <= LARGEST_CHARTED && !position.is_over() {
                let bar = bars.entry(at).or_insert(Bar {
                    at,
                    ..Bar::default()
                });
                bar.seen += 1;
                bar.won += u64::from(record.winner == Some(mover));
            }
        };
        game.steps().for_each(|step| count(step.before, step.side));
        // Candies ends with one left, and somebody facing it.
        count(game.position(), game.to_move());
    }

    pub(super) fn of(&self, variant: &Variant) -> Chart {
        let single = variant.piles.is_single();
        let bars = self.0.get(&(variant.name.clone(), single));
        Chart {
            by: if single { "pile_size" } else { "nim_sum" },
            bars: bars
                .into_iter()
                .flat_map(BTreeMap::values)
                .copied()
                .collect(),
        }
    }
}
