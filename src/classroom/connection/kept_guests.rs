//! Guests' games and tallies, kept by device so that they outlast a reload or a lost connection.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::time::Instant;

use crate::classroom::protocol::Device;
use crate::session::Guest;

/// Past this many devices, a new one takes the place of the oldest that is not connected.
const MOST_KEPT: usize = 4096;

/// A copy of each guest who has named their device. Nothing here is saved.
///
/// It is a copy, and not the guest themselves handed over as their connection ends, because a
/// browser comes back from a silent drop long before the server notices that it had gone.
#[derive(Debug, Default)]
pub(crate) struct KeptGuests(Mutex<HashMap<Device, (Instant, Slot)>>);

/// Where one connection keeps its copy. It has a lock of its own, so a move waits for nobody.
#[derive(Clone, Debug, Default)]
pub(super) struct Slot(Arc<Mutex<Option<Guest>>>);

impl KeptGuests {
    /// Returns a slot for this device's new connection, and the guest from its last one, if any.
    /// Whatever that connection does from now on is not kept.
    pub(super) fn take_over(&self, device: Device) -> (Slot, Option<Guest>) {
        let mut slots = lock(&self.0);
        let guest = slots
            .remove(&device)
            .and_then(|(_, old)| lock(&old.0).take());
        if slots.len() >= MOST_KEPT {
            let unused = slots.iter().filter(|(_, (_, slot))| !slot.is_in_use());
            if let Some((&oldest, _)) = unused.min_by_key(|(_, (since, _))| *since) {
                slots.remove(&oldest);
            }
        }
        let slot = Slot::default();
        slots.insert(device, (Instant::now(), slot.clone()));
        (slot, guest)
    }
}

impl Slot {
    pub(super) fn set(&self, guest: Option<&Guest>) {
        *lock(&self.0) = guest.cloned();
    }

    fn is_in_use(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[test]
fn a_flood_of_devices_is_bounded_and_spares_those_who_are_connected() {
    let device = |number: usize| Device::parse(&format!("{number:016x}")).unwrap();
    let guests = KeptGuests::default();
    let (connected, _) = guests.take_over(device(1));
    connected.set(Some(&Guest::new(fastrand::Rng::new())));
    for number in 2..MOST_KEPT + 10 {
        guests.take_over(device(number));
    }
    assert_eq!(lock(&guests.0).len(), MOST_KEPT);
    assert!(guests.take_over(device(1)).1.is_some());
}
