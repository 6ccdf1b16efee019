//! What every way in shares: admission and the loop that runs a connection.

mod admission;
mod connection;
mod door;
#[cfg(test)]
mod tests;

use tokio_util::sync::CancellationToken;

use admission::Admission;
pub(crate) use connection::serve;
pub(crate) use door::{Door, Input};

use crate::config::{ServerSettings, Settings};
use crate::game::{Catalog, PilesError};
use crate::session::House;

/// The running server, as a connection sees it.
#[derive(Debug)]
pub(crate) struct Service {
    pub(crate) house: House,
    pub(crate) settings: ServerSettings,
    pub(crate) admission: Admission,
    pub(crate) shutdown: CancellationToken,
}

impl Service {
    pub(crate) fn new(settings: &Settings, open_files: usize) -> Result<Self, PilesError> {
        let max_pile = settings.server.max_pile.0;
        let house = House::new(Catalog::new(settings.definitions(), max_pile)?, max_pile);
        house.set_work(settings.class.game.get_ref().as_str(), settings.class.hints);
        Ok(Self {
            house,
            admission: Admission::new(&settings.server, open_files),
            settings: settings.server.clone(),
            shutdown: CancellationToken::new(),
        })
    }
}
