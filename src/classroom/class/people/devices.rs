//! Which device each player last connected from, so that a page can come back by itself without
//! losing a name or taking it from its owner's other device.

use rustc_hash::FxHashMap;

use crate::classroom::class::PlayerId;
use crate::classroom::protocol::Device;

/// Nothing here is saved.
#[derive(Default)]
pub(super) struct Devices(FxHashMap<PlayerId, LastUse>);

#[derive(Clone, Copy, PartialEq, Eq)]
struct LastUse {
    device: Device,
    /// Whether the name was taken on that connection, whose welcome may never have arrived.
    was_given_code: bool,
}

impl Devices {
    pub(super) fn note(&mut self, id: PlayerId, device: Option<Device>, was_given_code: bool) {
        match device {
            Some(device) => self.0.insert(
                id,
                LastUse {
                    device,
                    was_given_code,
                },
            ),
            None => self.0.remove(&id),
        };
    }

    /// Whoever the old code was given to has no claim to the new one.
    pub(super) fn note_new_code(&mut self, id: PlayerId) {
        self.0
            .entry(id)
            .and_modify(|last| last.was_given_code = false);
    }

    pub(super) fn forget(&mut self, id: PlayerId) {
        self.0.remove(&id);
    }

    pub(super) fn was_last_used(&self, id: PlayerId, device: Option<Device>) -> bool {
        self.0
            .get(&id)
            .is_some_and(|last| Some(last.device) == device)
    }

    /// Whether this device took the player's name, and has never come back with the code.
    pub(super) fn may_lack_code(&self, id: PlayerId, device: Option<Device>) -> bool {
        self.was_last_used(id, device) && self.0[&id].was_given_code
    }
}
