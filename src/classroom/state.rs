//! What the classroom's connections and routes share.

use std::sync::Arc;

use super::actor::{ClassActor, ClassRecipe, Directory};
use super::class::Policy;
use super::connection::KeptGuests;
use super::guesses::GuessLimit;
use super::metrics::ClassroomMetrics;
use super::owner_key::OwnerKey;
use super::secrets::{secret_key, secret_number};
use super::store::{DataLocation, Store, StoreError};
use crate::config::{HostKey, ServerName, Settings};
use crate::server::ServerState;

/// The running classroom, as a connection or a route sees it.
#[derive(Debug)]
pub(crate) struct ClassroomState {
    pub(crate) server: Arc<ServerState>,
    pub(crate) classes: Arc<Directory>,
    pub(crate) metrics: Arc<ClassroomMetrics>,
    pub(crate) data: DataLocation,
    pub(crate) guesses: GuessLimit,
    pub(crate) guests: KeptGuests,
    pub(crate) host_key: OwnerKey,
    /// If this is set, the server keeps no names, and sends those who want one there.
    pub(crate) names_elsewhere: Option<ServerName>,
}

impl ClassroomState {
    /// Blocks while it reads the data file. Named players are served once the actor is run.
    /// `entropy` is the source of the classes' codes and keys.
    pub(super) fn open(
        settings: &Settings,
        server: Arc<ServerState>,
        entropy: fn() -> u64,
    ) -> Result<(Self, ClassActor), StoreError> {
        let data = DataLocation::of(settings.store.path.as_ref())?;
        let mut store = Store::open(&data, settings.store.max_size.0, &secret_key(secret_number))?;
        server.shared.scoreboard.set_history(store.begin_run()?);
        let contents = store.load()?;
        server.shared.scoreboard.carry_over(contents.totals);
        let stored_key = HostKey(contents.host_key.clone());
        let recipe = ClassRecipe {
            shared: Arc::clone(&server.shared),
            policy: Policy {
                game: settings.class.game.get_ref().as_str().to_owned(),
                hints: settings.class.hints,
                move_clock: settings.class.move_clock.0,
                rejoin_grace: settings.class.rejoin_grace.0,
                max_players: settings.class.max_players.get(),
                aliases: settings.class.aliases,
                time_zone: jiff::tz::TimeZone::system(),
            },
            entropy,
        };
        let metrics = Arc::<ClassroomMetrics>::default();
        let (actor, classes) = ClassActor::new(recipe, store, contents, Arc::clone(&metrics))?;
        let state = Self {
            server,
            classes,
            metrics,
            data,
            guesses: GuessLimit::default(),
            guests: KeptGuests::default(),
            host_key: OwnerKey::new(settings.web.host_key.as_ref(), &stored_key),
            names_elsewhere: settings.class.elsewhere.clone(),
        };
        Ok((state, actor))
    }
}
