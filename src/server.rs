//! Binds, runs and shuts down the whole server.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use crate::classroom::store::DataLocation;
use crate::classroom::web::{self, Site};
use crate::cluster::Publisher;
use crate::config::{Config, StoreUrl, Wait};
use crate::service::{ClassActor, SaveError, Service, StartError};
use crate::tcp::{self, Listener};

/// How long players have to receive their tallies at shutdown.
const GOODBYE_TIME: Duration = Duration::from_millis(2500);

const DRAIN_CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// How long the last save may take.
const SAVING_TIME: Duration = Duration::from_secs(5);

/// A server that is bound to its address and ready to [`run`](Self::run).
#[derive(Debug)]
pub struct Server {
    players: Listener,
    web: Option<(Listener, Arc<Site>)>,
    service: Arc<Service>,
    class: ClassActor,
    publisher: Option<Publisher>,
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
    Start(#[from] StartError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error("the disk is not answering, so the latest results may not have been saved")]
    DiskStuck,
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
    /// Opens the listening sockets and the data file, and raises the process's open-file limit as
    /// far as it goes.
    ///
    /// # Errors
    ///
    /// An address that cannot be listened on, or a data file that cannot be used.
    pub async fn bind(config: Config) -> Result<Self, ServerError> {
        let Config(settings) = config;
        let players = listen(settings.server.listen.0, "--listen")?;
        let web = settings
            .web
            .listen
            .0
            .map(|address| listen(address, "--web-listen, or use --web-listen off"))
            .transpose()?;
        let web_settings = settings.web.clone();
        let may_offer_lan = settings.opens_page && !settings.server.proxy_protocol;
        let scoreboard = settings.scoreboard.url.clone();
        let start = move || Service::start(&settings, tcp::raise_open_file_limit());
        let started = spawn_blocking(start)
            .await
            .unwrap_or_else(|error| Err(io::Error::from(error).into()));
        let (service, class) = started.map_err(Fault::from)?;
        let service = Arc::new(service);
        let publisher = match scoreboard {
            Some(url) => Some(share_scoreboard(url, &service).await?),
            None => None,
        };
        let web = web.map(|listener| {
            let mut site = Site::new(
                Arc::clone(&service),
                listener.address(),
                players.address(),
                &web_settings,
            );
            if may_offer_lan {
                site.offer_lan([listener.widener(), players.widener()]);
            }
            (listener, Arc::new(site))
        });
        Ok(Self {
            players,
            web,
            service,
            class,
            publisher,
        })
    }

    /// Where nc and telnet connect, with the real port if port 0 was asked for.
    pub fn local_addr(&self) -> SocketAddr {
        self.players.address()
    }

    /// Where browsers connect, unless that is turned off.
    pub fn web_addr(&self) -> Option<SocketAddr> {
        self.web.as_ref().map(|(listener, _)| listener.address())
    }

    pub(crate) fn site(&self) -> Option<&Site> {
        self.web.as_ref().map(|(_, site)| &**site)
    }

    pub(crate) fn data(&self) -> &DataLocation {
        &self.service.data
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
            players,
            web,
            service,
            class,
            publisher,
        } = self;
        let mut class = tokio::spawn(class.run());
        let browsers = async {
            match web {
                Some((listener, site)) => web::accept_browsers(listener, site).await,
                None => std::future::pending().await,
            }
        };
        // Dropping this future must not leave connections running.
        let stop = service.shutdown.on_drop();
        info!(max_connections = service.admission.max_players(), "ready");
        let serving = async {
            tokio::select! {
                () = tcp::accept_players(players, &service) => {}
                () = shutdown => {}
            }
            // The game's port is closed by now, so a balancer tries another server at once.
            drain(&service).await;
        };
        let ended_early = tokio::select! {
            () = serving => None,
            () = browsers => None,
            never = service.idle.run() => match never {},
            ended = &mut class => Some(ended),
            () = stop_now => None,
        };

        info!(online = service.shared.scoreboard.online(), "shutting down");
        drop(stop);
        service.admission.sockets.close();
        let _ = timeout(GOODBYE_TIME, service.admission.sockets.wait()).await;
        if let Some(publisher) = publisher {
            publisher.stop().await;
        }
        let last_save = async {
            service.classes.stop().await;
            class.await
        };
        let ended = match ended_early {
            Some(ended) => ended,
            None => timeout(SAVING_TIME, last_save)
                .await
                .or(Err(Fault::DiskStuck))?,
        };
        Ok(ended
            .unwrap_or_else(|crash| Err(crash.into()))
            .map_err(Fault::from)?)
    }
}

async fn share_scoreboard(url: StoreUrl, service: &Service) -> Result<Publisher, Fault> {
    let started = Publisher::start(url, service.data_id, Arc::clone(&service.shared)).await;
    Ok(started.map_err(StartError::from)?)
}

/// Waits for the games in hand to end, for at most `server.drain`.
async fn drain(service: &Service) {
    let Some(Wait(longest)) = service.settings.drain else {
        return;
    };
    let online = || service.shared.scoreboard.online();
    info!(online = online(), "draining");
    service.shutdown.drain();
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

fn listen(address: SocketAddr, flag: &'static str) -> Result<Listener, Fault> {
    Listener::bind(address).map_err(|error| Fault::Bind {
        address,
        flag,
        error,
    })
}
