//! A player's last game, for `review`, `again` and `status`.

use std::sync::Arc;

use super::GameSettings;
use super::solo::{Solo, Terms};
use crate::game::{Game, Kind, Record, Side, Variant};
use crate::protocol::{Event, LastGame};

#[derive(Clone, Debug)]
pub(super) struct Finished {
    record: Arc<Record>,
    side: Side,
    /// A match between two people has none.
    terms: Option<Terms>,
}

/// What it means to play a game again.
pub(super) enum Repeat {
    /// It starts from the same piles.
    Practice(Solo),
    /// It is dealt afresh.
    Challenge(Arc<Variant>),
    Match,
}

impl Finished {
    pub(super) fn new(record: Arc<Record>, side: Side, terms: Option<Terms>) -> Self {
        Self {
            record,
            side,
            terms,
        }
    }

    pub(super) fn review(&self) -> Event {
        Event::review(&self.record, self.side)
    }

    pub(super) fn summary(&self) -> LastGame {
        LastGame::new(&self.record, self.side)
    }

    pub(super) fn repeat(&self, settings: GameSettings) -> Repeat {
        let game = &self.record.game;
        let variant = Arc::clone(game.variant());
        match self.terms.map(|terms| (terms.kind, terms.level)) {
            None | Some((Kind::Match, _)) => Repeat::Match,
            Some((Kind::Challenge, _)) => Repeat::Challenge(variant),
            Some((Kind::Practice, level)) => Repeat::Practice(Solo::new(
                Game::new(variant, game.start(), Some(game.first())),
                Terms::new(Kind::Practice, level, settings.hints),
            )),
        }
    }
}
