//! The limits on HTTP connections. Those that become WebSockets count as players instead.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const MOST_CONNECTIONS: usize = 1024;

/// Enough for a class behind one address, and too few to shut out the teacher at another.
const MOST_FROM_ONE_ADDRESS: usize = MOST_CONNECTIONS / 2;

/// How many a browser opens to load a page.
const FOR_EACH_PLAYER: usize = 6;

#[derive(Debug, Default)]
struct Counts {
    all: usize,
    by_address: HashMap<IpAddr, usize>,
}

#[derive(Debug)]
pub(super) struct Places {
    most_from_one_address: usize,
    counts: Mutex<Counts>,
}

/// Given back on drop.
pub(super) struct Place(Arc<Places>, IpAddr);

impl Places {
    pub(super) fn new(players_per_address: Option<usize>) -> Arc<Self> {
        let asked = players_per_address.map_or(usize::MAX, |it| it.saturating_mul(FOR_EACH_PLAYER));
        Arc::new(Self {
            most_from_one_address: asked.min(MOST_FROM_ONE_ADDRESS),
            counts: Mutex::default(),
        })
    }

    pub(super) fn take(self: &Arc<Self>, address: IpAddr) -> Option<Place> {
        let mut counts = self.counts();
        let held = counts.by_address.get(&address).copied().unwrap_or(0);
        (counts.all < MOST_CONNECTIONS && held < self.most_from_one_address).then(|| {
            counts.all += 1;
            counts.by_address.insert(address, held + 1);
            Place(Arc::clone(self), address)
        })
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.0.counts();
        counts.all -= 1;
        if let Some(held @ 2..) = counts.by_address.remove(&self.1) {
            counts.by_address.insert(self.1, held - 1);
        }
    }
}

#[test]
fn one_address_cannot_take_every_place() {
    let places = Places::new(None);
    let take_all =
        |last: u8| Vec::from_iter(std::iter::from_fn(|| places.take([10, 0, 0, last].into())));
    let [first, second, third] = [1, 2, 3].map(take_all);
    assert_eq!([first.len(), second.len(), third.len()], [512, 512, 0]);
    drop((first, second));
    assert!(places.counts().by_address.is_empty());
    assert_eq!(take_all(3).len(), 512);
}
