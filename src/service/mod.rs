//! What every way in shares: admission, the loop that runs a connection, and the class's thread.

mod admission;
mod alarms;
mod client_io;
mod connection;
mod counters;
mod desk;
mod member;
mod office;
mod per_address;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;

use fastrand::Rng;

use admission::Admission;
use alarms::Shutdown;
pub(crate) use client_io::{ClientIo, Received, Transport};
pub(crate) use connection::serve;
use counters::Counters;
pub(crate) use counters::FOREIGN_ORIGIN;
pub(crate) use desk::Closed;
use desk::Desk;
pub(crate) use office::Office;
pub(crate) use per_address::{PerAddress, Share};

use crate::class::{Class, Codes, Policy};
use crate::config::{HostKey, ServerSettings, Settings};
use crate::game::{Catalog, PilesError};
use crate::session::Shared;
use crate::store::{DataLocation, Store, StoreError};

/// The running server, as a connection sees it.
#[derive(Debug)]
pub(crate) struct Service {
    pub(crate) shared: Arc<Shared>,
    pub(crate) settings: ServerSettings,
    pub(crate) admission: Admission,
    pub(crate) counters: Arc<Counters>,
    pub(crate) desk: Desk,
    pub(crate) data: DataLocation,
    pub(crate) host_key: HostKey,
    pub(crate) shutdown: Shutdown,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StartError {
    #[error(transparent)]
    Games(#[from] PilesError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("cannot start: {0}")]
    System(#[from] io::Error),
}

impl Service {
    /// Blocks while it reads the data file.
    pub(crate) fn start(settings: &Settings, open_files: usize) -> Result<Self, StartError> {
        let max_pile = settings.server.max_pile.0;
        let shared = Arc::new(Shared::new(
            Catalog::new(settings.definitions(), max_pile)?,
            max_pile,
        ));
        let data = DataLocation::of(settings.store.path.as_ref())?;
        let (store, contents) = Store::open(
            &data,
            &format!("{:016x}{:016x}", secret_number(), secret_number()),
        )?;
        shared.scoreboard.carry_over(contents.totals);
        let policy = Policy {
            game: settings.class.game.get_ref().as_str().to_owned(),
            hints: settings.class.hints,
            move_clock: settings.class.move_clock.0,
            rejoin_grace: settings.class.rejoin_grace.0,
            max_players: settings.class.max_players.get(),
            aliases: settings.class.aliases,
        };
        let codes = Codes::new(contents.salt, secret_number);
        let class = Class::new(
            Arc::clone(&shared),
            policy,
            contents.class,
            codes,
            Rng::new(),
        );
        let counters = Arc::new(Counters::new());
        let office = Office::new(class, store, Arc::clone(&shared), Arc::clone(&counters));
        Ok(Self {
            desk: Desk::open(office)?,
            counters,
            shared,
            admission: Admission::new(&settings.server, open_files),
            settings: settings.server.clone(),
            data,
            host_key: settings
                .host_key
                .clone()
                .unwrap_or(HostKey(contents.host_key)),
            shutdown: Shutdown::default(),
        })
    }
}

fn secret_number() -> u64 {
    getrandom::u64().expect("the system has a random generator, as every hash map needs")
}
