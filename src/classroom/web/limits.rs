//! The limits on HTTP connections. Those that become WebSockets count as players instead.

use std::net::IpAddr;
use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::server::{AddressPermit, PerAddress};

const MOST_CONNECTIONS: usize = 1024;

/// This is enough for a class behind one address, and too few to shut out the teacher at another.
const MOST_FROM_ONE_ADDRESS: usize = MOST_CONNECTIONS / 2;

/// A browser opens this many connections to load a page.
const FOR_EACH_PLAYER: usize = 6;

#[derive(Debug)]
pub(super) struct HttpLimits {
    all: Arc<Semaphore>,
    per_address: Arc<PerAddress>,
}

impl HttpLimits {
    pub(super) fn new(players_per_address: Option<usize>) -> Self {
        let asked = players_per_address.map_or(usize::MAX, |it| it.saturating_mul(FOR_EACH_PLAYER));
        Self {
            all: Arc::new(Semaphore::new(MOST_CONNECTIONS)),
            per_address: PerAddress::new(asked.min(MOST_FROM_ONE_ADDRESS)),
        }
    }

    /// Counts a connection from `address` until the result is dropped, unless a limit is reached.
    pub(super) fn try_acquire(
        &self,
        address: IpAddr,
    ) -> Option<(OwnedSemaphorePermit, AddressPermit)> {
        let permit = Arc::clone(&self.all).try_acquire_owned().ok()?;
        Some((permit, self.per_address.try_acquire(address)?))
    }
}

#[test]
fn one_address_cannot_take_every_place() {
    let limits = HttpLimits::new(None);
    let take_all = |last: u8| {
        Vec::from_iter(std::iter::from_fn(|| {
            limits.try_acquire([10, 0, 0, last].into())
        }))
    };
    let [first, second, third] = [1, 2, 3].map(take_all);
    assert_eq!([first.len(), second.len(), third.len()], [512, 512, 0]);
    drop((first, second));
    assert!(limits.per_address.is_empty());
    assert_eq!(take_all(3).len(), 512);
}
