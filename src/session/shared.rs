//! What all sessions share.

use std::sync::Arc;

use super::{DefaultGame, GameSettings};
use crate::game::{Catalog, OwnRules, Variant};
use crate::protocol::{Command, Event, Line, Vocabulary};
use crate::scoreboard::{Scoreboard, Tally};

/// What every session on the server uses. Only the scoreboard changes, and it is atomic, so a
/// guest's game never takes a lock.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) catalog: Catalog,
    pub(crate) scoreboard: Scoreboard,
    pub(crate) max_pile: u32,
    pub(crate) vocabulary: &'static Vocabulary,
}

impl Shared {
    pub(crate) fn new(catalog: Catalog, max_pile: u32, vocabulary: &'static Vocabulary) -> Self {
        Self {
            catalog,
            scoreboard: Scoreboard::default(),
            max_pile,
            vocabulary,
        }
    }

    /// The catalog's game of this name, as a default game.
    pub(crate) fn listed_game(&self, name: &str) -> Option<DefaultGame> {
        let index = self.catalog.games().iter().position(|it| it.name == name)?;
        index.try_into().ok().map(DefaultGame::Listed)
    }

    pub(crate) fn game_of(&self, settings: GameSettings) -> Arc<Variant> {
        match settings.game {
            DefaultGame::Listed(index) => Arc::clone(&self.catalog.games()[usize::from(index)]),
            DefaultGame::MadeUp(rules) => rules.game(OwnRules::SHARED),
        }
    }

    /// A player's own tally beside everybody's.
    pub(crate) fn score_event(&self, own: Tally) -> Event {
        Event::Score {
            own,
            all: self.scoreboard.totals_everywhere(),
            online: self.scoreboard.online_everywhere(),
        }
    }

    pub(crate) fn parse(&self, line: &Line) -> Command {
        Command::parse(line, &self.catalog, self.vocabulary)
    }
}
