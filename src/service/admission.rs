//! Who gets in: the limits on players and on open sockets.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio_util::task::TaskTracker;
use tracing::warn;

use super::{Service, Transport};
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
    max_per_address: Option<usize>,
    by_address: Mutex<HashMap<IpAddr, usize>>,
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
            max_per_address: settings.max_connections_per_address.map(|n| n.get()),
            by_address: Mutex::default(),
        }
    }

    pub(crate) fn max_players(&self) -> usize {
        self.max_players
    }

    /// Whether a refused socket may stay open while its client reads why.
    pub(crate) fn may_linger(&self) -> bool {
        self.sockets.len() < self.room + REFUSAL_DESCRIPTORS
    }

    fn by_address(&self) -> MutexGuard<'_, HashMap<IpAddr, usize>> {
        self.by_address
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// A player's place on the server, given back on drop, even by a panic.
#[derive(Debug)]
pub(super) struct Seat {
    service: Arc<Service>,
    transport: Transport,
    /// Set only when addresses are being counted.
    address: Option<IpAddr>,
}

impl Seat {
    /// For a socket that is already counted in [`Admission::sockets`].
    pub(super) fn take(
        service: &Arc<Service>,
        transport: Transport,
        address: IpAddr,
    ) -> Result<Self, Farewell> {
        let admission = &service.admission;
        let has_descriptor = admission.sockets.len() <= admission.room;
        if !(has_descriptor && service.house.scoreboard.try_enter(admission.max_players)) {
            return Err(Farewell::ServerFull);
        }
        service.counters.traffic(transport).opened.add_one();
        let mut seat = Self {
            service: Arc::clone(service),
            transport,
            address: None,
        };
        if let Some(limit) = admission.max_per_address {
            let address = address.to_canonical();
            let mut by_address = admission.by_address();
            let count = by_address.entry(address).or_default();
            if *count >= limit {
                return Err(Farewell::AddressFull);
            }
            *count += 1;
            seat.address = Some(address);
        }
        Ok(seat)
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.service.house.scoreboard.leave();
        self.service
            .counters
            .traffic(self.transport)
            .closed
            .add_one();
        let Some(address) = self.address else { return };
        let mut by_address = self.service.admission.by_address();
        match by_address.get_mut(&address) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(by_address.remove(&address)),
        }
    }
}
