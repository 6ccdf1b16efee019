//! The configuration's settings for every class.

use std::time::Duration;

use jiff::tz::TimeZone;

/// What the configuration says. A lesson can overrule the game, the hints and the aliases.
#[derive(Clone, Debug)]
pub(crate) struct Policy {
    pub(crate) game: String,
    pub(crate) hints: bool,
    pub(crate) move_clock: Duration,
    pub(crate) rejoin_grace: Duration,
    pub(crate) max_players: usize,
    pub(crate) aliases: bool,
    /// The zone of the dates that pupils read.
    pub(crate) time_zone: TimeZone,
}
