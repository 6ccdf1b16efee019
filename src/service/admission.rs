//! Who gets in: the limits on players and on open sockets.

use std::net::IpAddr;
use std::sync::Arc;

use tokio_util::task::TaskTracker;
use tracing::warn;

use super::{PerAddress, Service, Share, Transport};
use crate::config::ServerSettings;
use crate::protocol::Farewell;

/// Descriptors kept back for the listeners, the runtime and the data file.
const OWN_DESCRIPTORS: usize = 32;

/// Descriptors kept back for telling clients that the server is full.
const REFUSAL_DESCRIPTORS: usize = 24;

#[derive(Debug)]
pub(crate) struct Admission {
    /// Holds one token for each open socket, whether playing, refused or closing.
    pub(crate) sockets: TaskTracker,
    /// How many sockets the open-file limit leaves for players.
    room: usize,
    max_players: usize,
    per_address: Option<Arc<PerAddress>>,
}

impl Admission {
    pub(crate) fn new(settings: &ServerSettings, open_files: usize) -> Self {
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
        }
    }

    pub(crate) fn max_players(&self) -> usize {
        self.max_players
    }

    /// Whether a refused socket may stay open while its client reads why.
    pub(crate) fn may_linger(&self) -> bool {
        self.sockets.len() < self.room + REFUSAL_DESCRIPTORS
    }
}

/// A player's place on the server, given back on drop, even by a panic.
#[derive(Debug)]
pub(super) struct Seat {
    service: Arc<Service>,
    transport: Transport,
    /// It is set only when addresses are being counted, and boxed because they seldom are.
    _share: Option<Box<Share>>,
}

impl Seat {
    /// For a socket that is already counted in [`Admission::sockets`].
    pub(super) fn take(
        service: &Arc<Service>,
        transport: Transport,
        address: IpAddr,
    ) -> Result<Self, Farewell> {
        let admission = &service.admission;
        let (scoreboard, has_descriptor) = (
            &service.shared.scoreboard,
            admission.sockets.len() <= admission.room,
        );
        if !(has_descriptor && scoreboard.try_enter(admission.max_players)) {
            return Err(Farewell::ServerFull);
        }
        let take_share = |limit: &Arc<PerAddress>| limit.take(address).ok_or(Farewell::AddressFull);
        let share = admission.per_address.as_ref().map(take_share).transpose();
        let share = share.inspect_err(|_| scoreboard.leave())?;
        service.counters.traffic(transport).opened.add_one();
        Ok(Self {
            service: Arc::clone(service),
            transport,
            _share: share.map(Box::new),
        })
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.service.shared.scoreboard.leave();
        self.service
            .counters
            .traffic(self.transport)
            .closed
            .add_one();
    }
}
