//! The public [`Server`]: the plain server, put together with the optional parts of this build.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use tokio::task::spawn_blocking;
use tracing::info;

use crate::classroom::{Classroom, ClassroomError, VOCABULARY};
use crate::cluster::Publisher;
use crate::config::Config;
use crate::game::PilesError;
use crate::open_files;
use crate::server::{BindError, Port, ServerState, accept_connections};

/// A server that is bound to its address and ready to [`run`](Self::run).
#[derive(Debug)]
pub struct Server {
    port: Port,
    state: Arc<ServerState>,
    classroom: Classroom,
    publisher: Option<Publisher>,
}

/// Why a server could not start or had to stop. It displays the cause and what to do about it.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ServerError(#[from] Fault);

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Bind(#[from] BindError),
    #[error(transparent)]
    Games(#[from] PilesError),
    #[error(transparent)]
    Classroom(#[from] ClassroomError),
    #[error("cannot start: {0}")]
    System(#[from] io::Error),
}

impl Server {
    /// Opens the listening sockets and the data file, and raises the process's open-file limit as
    /// far as it goes.
    ///
    /// # Errors
    ///
    /// An address that cannot be listened on, or a data file that cannot be used.
    pub async fn bind(config: Config) -> Result<Self, ServerError> {
        Ok(Self::assemble(config).await?)
    }

    async fn assemble(Config(settings): Config) -> Result<Self, Fault> {
        let port = Port::bind(settings.server.listen.0, "--listen")?;
        let own_settings = settings.clone();
        let solving = spawn_blocking(move || {
            ServerState::new(&own_settings, &VOCABULARY, open_files::raise_limit())
        });
        let state = Arc::new(solving.await.map_err(io::Error::from)??);
        let classroom = Classroom::open(&settings, &state, &port).await?;
        let publisher = Publisher::start(&settings, &state.shared).await?;
        Ok(Self {
            port,
            state,
            classroom,
            publisher,
        })
    }

    /// Where nc and telnet connect, with the real port if port 0 was asked for.
    pub fn local_addr(&self) -> SocketAddr {
        self.port.address()
    }

    /// Where browsers connect, unless that is turned off or left out of this build.
    pub fn web_addr(&self) -> Option<SocketAddr> {
        self.classroom.web_addr()
    }

    pub(crate) fn classroom(&self) -> &Classroom {
        &self.classroom
    }

    /// Serves until `shutdown` completes, then gives every player their tally and returns within
    /// a few seconds. If `server.drain` is set, the games in hand first have that long to end.
    ///
    /// # Errors
    ///
    /// Results that could not be saved before it stopped, or a fault in the server itself. Nothing
    /// that a client does ends it.
    pub async fn run(self, shutdown: impl Future<Output = ()>) -> Result<(), ServerError> {
        self.run_until(shutdown, std::future::pending()).await
    }

    /// As [`run`](Self::run), but `stop_now` skips the drain or cuts it short.
    pub(crate) async fn run_until(
        self,
        shutdown: impl Future<Output = ()>,
        stop_now: impl Future<Output = ()>,
    ) -> Result<(), ServerError> {
        let Self {
            port,
            state,
            classroom,
            publisher,
        } = self;
        // If this future is dropped, the connections' tasks must not go on running.
        let _stop_on_drop = state.shutdown.stop_token().clone().drop_guard();
        let attach = classroom.attach();
        let mut classroom = classroom.spawn();
        info!(max_connections = state.admission.max_players(), "ready");

        let game = async {
            tokio::select! {
                () = accept_connections(port, &state, attach) => {}
                () = shutdown => {}
            }
            // The game's port is closed by now, so a balancer tries another server at once.
            state.drain().await;
        };
        tokio::select! {
            () = game => {}
            () = classroom.serve() => {}
            () = stop_now => {}
        }

        // The players go first, so that their last games are published and saved.
        state.stop().await;
        if let Some(publisher) = publisher {
            publisher.stop().await;
        }
        Ok(classroom.stop().await.map_err(Fault::from)?)
    }
}
