//! The settings that apply to a player's next game.

use crate::game::OwnRules;

/// The settings in force. A session is handed them with each command and keeps no copy, so that an
/// extension can change them while the player is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameSettings {
    /// The game of challenges, claims and quizzes, unless the player names another.
    pub(crate) game: DefaultGame,
    /// Whether `hint` and `review` are allowed.
    pub(crate) hints: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DefaultGame {
    /// An index into the catalog.
    Listed(u8),
    /// Rules that the host has made up while the server runs.
    MadeUp(OwnRules),
}

impl DefaultGame {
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
