//! A limit on how many connections one address may hold.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Debug)]
pub(super) struct PerAddress {
    limit: usize,
    /// The number of connections from each address. One with none is removed, which bounds the map.
    held: Mutex<HashMap<IpAddr, usize>>,
}

/// Counts one connection against its address's limit until it is dropped.
#[derive(Debug)]
pub(super) struct AddressPermit(Arc<PerAddress>, IpAddr);

impl PerAddress {
    pub(super) fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self {
            limit,
            held: Mutex::default(),
        })
    }

    pub(super) fn try_acquire(self: &Arc<Self>, address: IpAddr) -> Option<AddressPermit> {
        let (address, mut held) = (address.to_canonical(), self.held());
        let count = held.get(&address).copied().unwrap_or(0);
        (count < self.limit).then(|| {
            held.insert(address, count + 1);
            AddressPermit(Arc::clone(self), address)
        })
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

#[test]
fn an_address_with_no_connection_is_forgotten() {
    let limit = PerAddress::new(2);
    let permits = [(); 3].map(|()| limit.try_acquire([10, 0, 0, 1].into()));
    assert_eq!(permits.iter().flatten().count(), 2);
    drop(permits);
    assert!(limit.held().is_empty());
}
