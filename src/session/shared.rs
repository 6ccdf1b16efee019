//! What all sessions share, and what the lesson sets for them.

use std::sync::Arc;

use crate::game::{Catalog, OwnRules, Variant};
use crate::protocol::Event;
use crate::scoreboard::{Scoreboard, Tally};

/// What every session on the server uses. Only the scoreboard changes, and it is atomic, so a
/// guest's game never takes a lock.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) catalog: Catalog,
    pub(crate) scoreboard: Scoreboard,
    pub(crate) max_pile: u32,
}

/// What a lesson decides for its players' next games. A session is handed it with each command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LessonSettings {
    /// This is the game of challenges, matches, claims and quizzes.
    pub(crate) game: LessonGame,
    pub(crate) hints: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LessonGame {
    /// This is an index into the catalog.
    Listed(u8),
    /// The teacher has made these rules up.
    MadeUp(OwnRules),
}

impl LessonGame {
    /// The game as one number, to keep in an atomic.
    pub(crate) fn to_bits(self) -> u32 {
        match self {
            // No rules leave the low byte empty, since 1 may always be taken.
            Self::Listed(index) => u32::from(index) << 8,
            Self::MadeUp(rules) => rules.bits(),
        }
    }

    pub(crate) fn from_bits(bits: u32) -> Self {
        OwnRules::from_bits(bits).map_or(Self::Listed((bits >> 8) as u8), Self::MadeUp)
    }
}

impl Shared {
    pub(crate) fn new(catalog: Catalog, max_pile: u32) -> Self {
        Self {
            catalog,
            scoreboard: Scoreboard::default(),
            max_pile,
        }
    }

    /// The catalog's game of this name, as a lesson's.
    pub(crate) fn listed_game(&self, name: &str) -> Option<LessonGame> {
        let index = self.catalog.games().iter().position(|it| it.name == name)?;
        index.try_into().ok().map(LessonGame::Listed)
    }

    pub(crate) fn game_of(&self, lesson: LessonSettings) -> Arc<Variant> {
        match lesson.game {
            LessonGame::Listed(index) => Arc::clone(&self.catalog.games()[usize::from(index)]),
            LessonGame::MadeUp(rules) => rules.game(OwnRules::TEACHERS),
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

    /// Whether typing this word alone is a wish to play.
    pub(crate) fn is_a_games_name(&self, word: &str) -> bool {
        self.catalog.find(word).is_some() || [OwnRules::PLAYERS, OwnRules::TEACHERS].contains(&word)
    }
}
