//! Starting and stopping the classroom.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::timeout;

use super::actor::ClassActor;
use super::connection::ClassLink;
use super::saving::SaveError;
use super::secrets::secret_number;
use super::state::ClassroomState;
use super::store::{DataLocation, StoreError};
use super::web::{self, Site};
use crate::config::Settings;
use crate::server::{BindError, Port, ServerState};

/// How long the last save may take.
const SAVING_TIME: Duration = Duration::from_secs(5);

/// A classroom that has its data file and its web port, and is ready to [`spawn`](Self::spawn).
#[derive(Debug)]
pub(crate) struct Classroom {
    state: Arc<ClassroomState>,
    actor: ClassActor,
    web: Option<(Port, Arc<Site>)>,
}

/// A classroom whose actor is running.
pub(crate) struct RunningClassroom {
    state: Arc<ClassroomState>,
    web: Option<(Port, Arc<Site>)>,
    actor: JoinHandle<Result<(), SaveError>>,
    /// The actor's result, if it has ended before it was asked to.
    ended_early: Option<Result<(), SaveError>>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClassroomError {
    #[error(transparent)]
    Bind(#[from] BindError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("cannot start: {0}")]
    System(#[from] io::Error),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error("the disk is not answering, so the latest results may not have been saved")]
    DiskStuck,
}

impl Classroom {
    /// Opens the web port and the data file. `players` is the port for terminals.
    pub(crate) async fn open(
        settings: &Settings,
        server: &Arc<ServerState>,
        players: &Port,
    ) -> Result<Self, ClassroomError> {
        let bind = |address| Port::bind(address, "--web-listen, or use --web-listen off");
        let web = settings.web.listen.0.map(bind).transpose()?;

        let (own_settings, server) = (settings.clone(), Arc::clone(server));
        let opening =
            spawn_blocking(move || ClassroomState::open(&own_settings, server, secret_number));
        let (state, actor) = opening.await.map_err(io::Error::from)??;
        let state = Arc::new(state);

        let web = web.map(|port| {
            let mut site = Site::new(
                Arc::clone(&state),
                port.address(),
                players.address(),
                &settings.web,
            );
            if settings.web.opens_page && !settings.server.proxy_protocol {
                site.offer_lan([port.widener(), players.widener()]);
            }
            (port, Arc::new(site))
        });
        Ok(Self { state, actor, web })
    }

    pub(crate) fn web_addr(&self) -> Option<SocketAddr> {
        self.web.as_ref().map(|(port, _)| port.address())
    }

    pub(crate) fn site(&self) -> Option<&Site> {
        self.web.as_ref().map(|(_, site)| &**site)
    }

    pub(crate) fn data(&self) -> &DataLocation {
        &self.state.data
    }

    /// Returns what makes the extension of each connection from a terminal.
    pub(crate) fn attach(&self) -> impl FnOnce(IpAddr) -> ClassLink + Clone + use<> {
        let state = Arc::clone(&self.state);
        move |address| {
            ClassLink::new(
                &state,
                state.classes.first_handle(),
                &state.metrics.tcp,
                address,
            )
        }
    }

    pub(crate) fn spawn(self) -> RunningClassroom {
        RunningClassroom {
            state: self.state,
            web: self.web,
            actor: tokio::spawn(self.actor.run()),
            ended_early: None,
        }
    }
}

impl RunningClassroom {
    /// Serves browsers until this future is dropped. It returns only if the actor has failed.
    pub(crate) async fn serve(&mut self) {
        let browsers = async {
            match self.web.take() {
                Some((port, site)) => web::accept_browsers(port, site).await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            () = browsers => {}
            ended = &mut self.actor => self.ended_early = Some(ended.unwrap_or_else(|crash| Err(crash.into()))),
        }
    }

    /// Saves what is left, and closes the data file.
    pub(crate) async fn stop(self) -> Result<(), ClassroomError> {
        if let Some(ended) = self.ended_early {
            return Ok(ended?);
        }
        let last_save = async {
            self.state.classes.stop().await;
            self.actor.await?
        };
        Ok(timeout(SAVING_TIME, last_save)
            .await
            .or(Err(ClassroomError::DiskStuck))??)
    }
}
