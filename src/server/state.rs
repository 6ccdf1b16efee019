//! What all of a server's connections share.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use super::admission::Admission;
use super::costly::CostlyWork;
use super::metrics::Metrics;
use super::shutdown::Shutdown;
use crate::config::{ServerSettings, Settings, Wait};
use crate::game::{Catalog, PilesError};
use crate::protocol::Vocabulary;
use crate::session::Shared;

/// How long players have to receive their tallies once the server is stopping.
const GOODBYE_TIME: Duration = Duration::from_millis(2500);
const DRAIN_CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// The running server, as a connection sees it.
#[derive(Debug)]
pub(crate) struct ServerState {
    /// The games and the scoreboard.
    pub(crate) shared: Arc<Shared>,
    pub(crate) settings: ServerSettings,
    pub(crate) admission: Admission,
    pub(crate) metrics: Metrics,
    pub(crate) shutdown: Shutdown,
    pub(super) costly: CostlyWork,
}

impl ServerState {
    /// Solves every game, which blocks for a while if the piles are large. `open_files` is the
    /// process's limit on descriptors.
    pub(crate) fn new(
        settings: &Settings,
        vocabulary: &'static Vocabulary,
        open_files: usize,
    ) -> Result<Self, PilesError> {
        let max_pile = settings.server.max_pile.0;
        let catalog = Catalog::new(settings.definitions(), max_pile)?;
        let shared = Arc::new(Shared::new(catalog, max_pile, vocabulary));
        Ok(Self {
            admission: Admission::new(&settings.server, open_files, Arc::clone(&shared)),
            shared,
            settings: settings.server.clone(),
            metrics: Metrics::default(),
            shutdown: Shutdown::new(),
            costly: CostlyWork::default(),
        })
    }

    /// Lets the games in hand end, for at most `server.drain`. Without that setting it does nothing.
    pub(crate) async fn drain(&self) {
        let Some(Wait(longest)) = self.settings.drain else {
            return;
        };
        let online = || self.shared.scoreboard.online();
        info!(online = online(), "draining");
        self.shutdown.drain();
        let everybody_has_left = async {
            while online() > 0 {
                sleep(DRAIN_CHECK_INTERVAL).await;
            }
        };
        if timeout(longest, everybody_has_left).await.is_err() {
            warn!(
                online = online(),
                "server.drain has passed with games still in hand"
            );
        }
    }

    /// Sends every player away with their tally, and waits a short while for their sockets to close.
    pub(crate) async fn stop(&self) {
        info!(online = self.shared.scoreboard.online(), "shutting down");
        self.shutdown.stop_token().cancel();
        let _ = timeout(GOODBYE_TIME, self.admission.all_sockets_closed()).await;
    }
}
