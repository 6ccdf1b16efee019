//! Binds, runs and shuts down the whole server.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;
use tracing::info;

use crate::config::Config;
use crate::game::PilesError;
use crate::service::Service;
use crate::tcp::{self, Listener};

/// How long players have to receive their tallies at shutdown.
const GOODBYE_TIME: Duration = Duration::from_millis(2500);

/// A server that is bound to its address and ready to [`run`](Self::run).
#[derive(Debug)]
pub struct Server {
    players: Listener,
    service: Arc<Service>,
}

/// Why a server could not start or had to stop. It displays the cause and what to do about it.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ServerError(#[from] Fault);

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("cannot listen on {address}: {}. Choose another address with {flag}", plainly(.error))]
    Bind {
        address: SocketAddr,
        flag: &'static str,
        error: io::Error,
    },
    #[error(transparent)]
    Games(#[from] PilesError),
}

fn plainly(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::AddrInUse => "the port is already in use, perhaps by another laststick".into(),
        ErrorKind::AddrNotAvailable => "that is not an address of this machine".into(),
        ErrorKind::PermissionDenied => "this user may not use that port".into(),
        _ => error.to_string(),
    }
}

impl Server {
    /// Opens the listening socket, and raises the process's open-file limit as far as it goes.
    ///
    /// # Errors
    ///
    /// An address that cannot be listened on.
    pub async fn bind(config: Config) -> Result<Self, ServerError> {
        let Config(settings) = config;
        let players = listen(settings.server.listen.0, "--listen")?;
        let service = Service::new(&settings, tcp::raise_open_file_limit()).map_err(Fault::from)?;
        Ok(Self {
            players,
            service: Arc::new(service),
        })
    }

    /// Where nc and telnet connect, with the real port if port 0 was asked for.
    pub fn local_addr(&self) -> SocketAddr {
        self.players.address()
    }

    /// Serves until `shutdown` completes, then gives every player their tally and returns within
    /// a few seconds.
    ///
    /// # Errors
    ///
    /// Only a fault in the server itself; nothing that a client does ends it.
    pub async fn run(self, shutdown: impl Future<Output = ()>) -> Result<(), ServerError> {
        let Self { players, service } = self;
        // Dropping this future must not leave connections running.
        let stop = service.shutdown.clone().drop_guard();
        info!(max_connections = service.admission.max_players(), "ready");
        tokio::select! {
            () = tcp::accept_players(players, &service) => {}
            () = shutdown => {}
        }

        info!(online = service.house.scoreboard.online(), "shutting down");
        drop(stop);
        service.admission.sockets.close();
        let _ = timeout(GOODBYE_TIME, service.admission.sockets.wait()).await;
        Ok(())
    }
}

fn listen(address: SocketAddr, flag: &'static str) -> Result<Listener, Fault> {
    Listener::bind(address).map_err(|error| Fault::Bind {
        address,
        flag,
        error,
    })
}
