//! A limit on how many connections one address may hold.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Debug)]
pub(crate) struct PerAddress {
    limit: usize,
    /// The number of connections from each address. One with none is removed, which bounds the map.
    held: Mutex<HashMap<IpAddr, usize>>,
}

/// Counts one connection against its address's limit until it is dropped.
#[derive(Debug)]
pub(crate) struct AddressPermit(Arc<PerAddress>, IpAddr);

impl PerAddress {
    pub(crate) fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self {
            limit,
            held: Mutex::default(),
        })
    }

    pub(crate) fn try_acquire(self: &Arc<Self>, address: IpAddr) -> Option<AddressPermit> {
        let (address, mut held) = (address.to_canonical(), self.held());
        let count = held.get(&address).copied().unwrap_or(0);
        (count < self.limit).then(|| {
            held.insert(address, count + 1);
            AddressPermit(Arc::clone(self), address)
        })
    }

    #[cfg(test)]
    pub(crate) fn is_empty(&self) -> bool {
        self.held().is_empty()
    }

    fn held(&self) -> MutexGuard<'_, HashMap<IpAddr, usize>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for AddressPermit {
    fn drop(&mut self) {
        let mut held = self.0.held();
        if let Some(count @ 2..) = held.remove(&self.1) {
            held.insert(self.1, count - 1);
        }
    }
}
