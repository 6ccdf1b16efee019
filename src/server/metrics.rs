//! What the connections have done since the server started.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::protocol::Role;

#[derive(Debug, Default)]
pub(crate) struct Metrics {
    /// Moves by players, and not by the computer.
    moves: AtomicU64,
    /// Refused lines and connections, by their code. The codes are constants, which bounds the map.
    refusals: Mutex<BTreeMap<&'static str, u64>>,
}

impl Metrics {
    /// Counts a message as it is sent, so that the session need not know of metrics.
    pub(super) fn count(&self, role: Role) {
        match role {
            Role::OwnMove => _ = self.moves.fetch_add(1, Relaxed),
            Role::Refusal(code) => self.count_refusal(code),
            _ => {}
        }
    }

    pub(crate) fn count_refusal(&self, code: &'static str) {
        *self.lock_refusals().entry(code).or_default() += 1;
    }

    pub(crate) fn moves(&self) -> u64 {
        self.moves.load(Relaxed)
    }

    pub(crate) fn refusals(&self, code: &str) -> u64 {
        self.lock_refusals().get(code).copied().unwrap_or(0)
    }

    fn lock_refusals(&self) -> MutexGuard<'_, BTreeMap<&'static str, u64>> {
        self.refusals.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
