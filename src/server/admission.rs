//! Who gets in: the limits on players and on open sockets.

use std::net::IpAddr;
use std::sync::Arc;

use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;
use tracing::warn;

use super::per_address::{AddressPermit, PerAddress};
use crate::config::ServerSettings;
use crate::protocol::Farewell;
use crate::session::Shared;

/// Descriptors kept back for the listeners, the runtime and the data file.
const OWN_DESCRIPTORS: usize = 32;

/// Descriptors kept back for telling clients that the server is full.
const REFUSAL_DESCRIPTORS: usize = 24;

#[derive(Debug)]
pub(crate) struct Admission {
    /// Holds one token for each open socket, whether playing, refused or closing.
    sockets: TaskTracker,
    /// How many sockets the open-file limit leaves for players.
    room: usize,
    max_players: usize,
    per_address: Option<Arc<PerAddress>>,
    /// Its scoreboard has the count of players online.
    shared: Arc<Shared>,
}

impl Admission {
    pub(super) fn new(settings: &ServerSettings, open_files: usize, shared: Arc<Shared>) -> Self {
        let room = open_files
            .saturating_sub(OWN_DESCRIPTORS + REFUSAL_DESCRIPTORS)
            .max(1);
        let asked = settings.max_connections.map_or(room, |count| count.get());
        if asked > room {
            warn!(
                asked,
                allowed = room,
                "the open-file limit lowers max_connections"
            );
        }
        Self {
            sockets: TaskTracker::new(),
            room,
            max_players: asked.min(room),
            per_address: settings
                .max_connections_per_address
                .map(|limit| PerAddress::new(limit.get())),
            shared,
        }
    }

    pub(crate) fn max_players(&self) -> usize {
        self.max_players
    }

    /// How many sockets the open-file limit allows.
    #[cfg(feature = "classroom")]
    pub(crate) fn room(&self) -> usize {
        self.room
    }

    /// Counts a socket as open until the guard is dropped.
    pub(crate) fn track_socket(&self) -> SocketGuard {
        SocketGuard {
            _token: self.sockets.token(),
            has_room: self.sockets.len() <= self.room,
        }
    }

    /// Whether even the descriptors that are kept for refusals are in use.
    pub(crate) fn is_short_of_descriptors(&self) -> bool {
        self.sockets.len() >= self.room + REFUSAL_DESCRIPTORS
    }

    pub(super) async fn all_sockets_closed(&self) {
        self.sockets.close();
        self.sockets.wait().await;
    }

    #[cfg(test)]
    pub(super) fn open_sockets(&self) -> usize {
        self.sockets.len()
    }

    /// Admits the player on `socket`, or says why not.
    pub(super) fn admit(
        &self,
        socket: &SocketGuard,
        address: IpAddr,
    ) -> Result<ConnectionPermit, Farewell> {
        if !(socket.has_room && self.shared.scoreboard.try_enter(self.max_players)) {
            return Err(Farewell::ServerFull);
        }
        let mut permit = ConnectionPermit {
            shared: Arc::clone(&self.shared),
            address: None,
        };
        if let Some(limit) = &self.per_address {
            permit.address = Some(limit.try_acquire(address).ok_or(Farewell::AddressFull)?);
        }
        Ok(permit)
    }
}

/// Counts one socket as open until it is dropped. Shutdown waits for every such guard.
#[derive(Debug)]
pub(crate) struct SocketGuard {
    _token: TaskTrackerToken,
    /// `false` if the socket took one of the descriptors that are kept for refusals. It is decided
    /// on accepting, so that later arrivals cannot push out a client whose task has not run yet.
    has_room: bool,
}

/// Counts one player as online, and against the limits, until it is dropped.
#[derive(Debug)]
pub(super) struct ConnectionPermit {
    shared: Arc<Shared>,
    /// `None` if there is no limit for each address.
    address: Option<AddressPermit>,
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        self.shared.scoreboard.leave();
    }
}
