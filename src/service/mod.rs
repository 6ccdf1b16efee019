//! What every way in shares: admission, the loop that runs a connection, and the task that owns the classes.

mod admission;
mod backlog;
mod class_actor;
mod class_handle;
mod classes;
mod client_io;
mod connection;
mod contact_watch;
mod counters;
mod directory;
mod idle;
mod member;
mod outgoing;
mod per_address;
mod requests;
mod saver;
mod shutdown;
mod snapshot;
mod storage_health;
mod store_job;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;

use admission::Admission;
pub(crate) use class_actor::ClassActor;
pub(crate) use class_handle::ClassHandle;
use classes::ClassRecipe;
pub(crate) use client_io::{ClientIo, LONGEST_UNNOTICED_SILENCE, Received, Sent, Transport};
pub(crate) use connection::{LINGER, serve, spawn_in};
use counters::Counters;
pub(crate) use counters::{FOREIGN_ORIGIN, NO_PROXY_HEADER};
use directory::Directory;
pub(crate) use directory::{ClassAmendment, FoundClass, OwnerCommand, check_title};
use idle::IdleTimers;
pub(crate) use per_address::{PerAddress, Share};
pub(crate) use requests::Stopped;
pub(crate) use saver::SaveError;
use shutdown::Shutdown;

use crate::classroom::class::Policy;
use crate::classroom::store::{DataLocation, Store, StoreError};
use crate::cluster::DataId;
use crate::config::{HostKey, ServerName, ServerSettings, Settings};
use crate::game::{Catalog, PilesError};
use crate::session::Shared;

/// The running server, as a connection sees it.
#[derive(Debug)]
pub(crate) struct Service {
    pub(crate) shared: Arc<Shared>,
    pub(crate) settings: ServerSettings,
    pub(crate) admission: Admission,
    pub(crate) counters: Arc<Counters>,
    pub(crate) classes: Arc<Directory>,
    pub(crate) data: DataLocation,
    pub(crate) host_key: HostKey,
    /// If this is set, the server keeps no names, and sends those who want one there.
    names_elsewhere: Option<ServerName>,
    pub(crate) data_id: DataId,
    pub(crate) idle: Arc<IdleTimers>,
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
    /// Blocks while it reads the data file. Named players are served once the actor is run.
    pub(crate) fn start(
        settings: &Settings,
        open_files: usize,
    ) -> Result<(Self, ClassActor), StartError> {
        Self::start_with_entropy(settings, open_files, secret_number)
    }

    fn start_with_entropy(
        settings: &Settings,
        open_files: usize,
        entropy: fn() -> u64,
    ) -> Result<(Self, ClassActor), StartError> {
        let max_pile = settings.server.max_pile.0;
        let shared = Arc::new(Shared::new(
            Catalog::new(settings.definitions(), max_pile)?,
            max_pile,
        ));
        let data = DataLocation::of(settings.store.path.as_ref())?;
        let new_host_key = secret_key(secret_number);
        let mut store = Store::open(&data, settings.store.max_size.0, &new_host_key)?;
        let contents = store.load()?;
        shared.scoreboard.carry_over(contents.totals);
        let host_key = settings
            .host_key
            .clone()
            .unwrap_or_else(|| HostKey(contents.host_key.clone()));
        let data_id = DataId::of(contents.host_key.as_bytes());
        let recipe = ClassRecipe {
            shared: Arc::clone(&shared),
            policy: Policy {
                game: settings.class.game.get_ref().as_str().to_owned(),
                hints: settings.class.hints,
                move_clock: settings.class.move_clock.0,
                rejoin_grace: settings.class.rejoin_grace.0,
                max_players: settings.class.max_players.get(),
                aliases: settings.class.aliases,
            },
            entropy,
        };
        let counters = Arc::new(Counters::new());
        let (actor, classes) = ClassActor::new(recipe, store, contents, Arc::clone(&counters))?;
        let idle = IdleTimers::new(settings.server.idle_timeout.0);
        let service = Self {
            shared,
            settings: settings.server.clone(),
            admission: Admission::new(&settings.server, open_files),
            counters,
            classes,
            data,
            host_key,
            names_elsewhere: settings.class.elsewhere.clone(),
            data_id,
            shutdown: Shutdown::new(Arc::clone(&idle)),
            idle,
        };
        Ok((service, actor))
    }
}

pub(crate) fn secret_key(entropy: fn() -> u64) -> String {
    format!("{:016x}{:016x}", entropy(), entropy())
}

pub(crate) fn secret_number() -> u64 {
    getrandom::u64().expect("the system has a random generator, as every hash map needs")
}
