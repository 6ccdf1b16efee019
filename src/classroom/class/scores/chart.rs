//! How often the player to move went on to win, which is how the losing numbers show themselves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::{Ending, LastStick, Move, OwnRules, Position, Record, Side, Variant};

/// Of a longer game only the end is judged, which bounds the time that counting it takes. Eight
/// piles of 1,000 cannot last longer.
pub(crate) const MOST_MOVES_JUDGED: usize = 8000;
/// A projector can show no more bars than this.
const LARGEST_CHARTED: u32 = 40;

/// A nim-sum is marked once the mover has lost this many standard deviations more than half its games.
const CONVINCING_DEVIATIONS: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Counts {
    at: u32,
    seen: u64,
    won: u64,
    /// Bit `n` says that somebody has left `n` sticks from here. Deleting a game does not unset it.
    #[serde(default)]
    left: u64,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Bar {
    at: u32,
    seen: u64,
    won: u64,
    /// Whether the class's games are enough to say that the player to move loses from here.
    losing: bool,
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

/// The bars of each game, by its key. A game that was played with one pile and with several has
/// two sets. Only positions that have been seen have a bar.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Charts(BTreeMap<Axis, BTreeMap<String, BTreeMap<u32, Counts>>>);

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
        // Players can make up more games than there would be room for.
        if record.ending != Ending::LastStick || record.game.variant().name == OwnRules::PLAYERS {
            return;
        }
        let game = &record.game;
        let axis = Axis::of(game.piles().is_single());
        let bars = self
            .0
            .entry(axis)
            .or_default()
            .entry(game.variant().key.clone())
            .or_default();
        let mut visit = |position: Position<'_>, mover: Side, chosen: Option<Move>| {
            let at = match axis {
                Axis::PileSize => position.piles()[0],
                Axis::NimSum => position.nim_sum(),
            };
            if at <= LARGEST_CHARTED && !position.is_over() {
                let bar = bars.entry(at).or_insert(Counts {
                    at,
                    ..Counts::default()
                });
                if let (Axis::PileSize, Some(chosen)) = (axis, chosen) {
                    bar.left |= 1 << (at - chosen.count());
                }
                bar.seen = change(bar.seen, 1);
                bar.won = change(bar.won, u64::from(record.winner == Some(mover)));
            }
        };
        game.last_steps(MOST_MOVES_JUDGED)
            .for_each(|step| visit(step.before, step.side, Some(step.chosen)));
        // Candies ends with one left, and somebody facing it.
        visit(game.position(), game.to_move(), None);
    }

    /// How many positions are counted for each game, by its key. A game may come twice.
    pub(super) fn moves_by_game(&self) -> impl Iterator<Item = (&str, u64)> {
        let games = self.0.values().flatten();
        games.map(|(game, bars)| (game.as_str(), bars.values().map(|bar| bar.seen).sum()))
    }

    pub(in crate::classroom::class) fn of(&self, variant: &Variant) -> Chart {
        let by = Axis::of(variant.piles.is_single());
        let counts = self.0.get(&by).and_then(|games| games.get(&variant.key));
        let counts = counts.into_iter().flat_map(BTreeMap::values);
        let shown_lost = piles_shown_lost(counts.clone(), variant);
        let bar = |&Counts { at, seen, won, .. }| Bar {
            at,
            seen,
            won,
            losing: match by {
                Axis::PileSize => shown_lost >> at & 1 == 1,
                Axis::NimSum => {
                    seen as f64 - 2.0 * won as f64 >= CONVINCING_DEVIATIONS * (seen as f64).sqrt()
                }
            },
        };
        Chart {
            by,
            bars: counts.map(bar).collect(),
        }
    }
}

/// The piles that the class's own moves prove to be lost, as bits. Among beginners, who wins from a pile
/// is nearly chance, so shares would mark the wrong ones. A pile is shown to be won once somebody has left
/// a lost one from it, and lost once every move from it has been tried and leaves one shown to be won.
fn piles_shown_lost<'a>(
    in_rising_order: impl Iterator<Item = &'a Counts>,
    variant: &Variant,
) -> u64 {
    let rules = variant.rules();
    let mut lost = u64::from(rules.last_stick() == LastStick::Wins);
    let mut won = 1 - lost;
    for counts in in_rising_order {
        let possible = rules
            .take()
            .counts(counts.at)
            .fold(0, |bits, count| bits | 1 << (counts.at - count));
        // Nobody has to try the only move that there is, and in Candies nobody does.
        let tried = if counts.at == 1 {
            possible
        } else {
            counts.left
        };
        if tried & lost != 0 {
            won |= 1 << counts.at;
        } else if tried & won == possible {
            lost |= 1 << counts.at;
        }
    }
    lost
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
