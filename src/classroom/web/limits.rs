//! The limits on HTTP connections. Those that become WebSockets count as players instead.
//!
//! A connection needs a permit from its address's pool and then one from the server's, and waits
//! its turn for each. A pool with a queue is *contended*, and its holders give up their permits as
//! soon as they have no request to answer.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::timeout;
use tracing::warn;

use crate::classroom::throttle::Throttle;

/// How many connections are served at once, which bounds the memory for requests and replies.
const MOST_SERVED: usize = 1024;

/// How many are served or waiting. One that waits costs little more than its descriptor.
const MOST_OPEN: usize = 16 * 1024;

/// Half, so that one address cannot keep the teacher at another waiting.
const MOST_SERVED_FROM_ONE_ADDRESS: usize = MOST_SERVED / 2;

/// An address may open this many for each that is served: enough for 680 browsers behind a proxy.
const OPEN_FOR_EACH_SERVED: usize = 8;

/// A browser opens this many connections to load a page.
const FOR_EACH_PLAYER: usize = 6;

/// A connection that has waited this long for its permits is closed.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// The pools of the server and of each address.
#[derive(Debug)]
pub(super) struct HttpLimits {
    all: Arc<Pool>,
    /// An address's pool lives as long as it has a connection open.
    by_address: HashMap<IpAddr, Weak<Pool>>,
    served_per_address: usize,
    open_per_address: usize,
    warnings: Arc<Warnings>,
}

impl HttpLimits {
    /// `descriptors` is how many sockets the open-file limit allows. No address gets over half.
    pub(super) fn new(players_per_address: Option<usize>, descriptors: usize) -> Self {
        let asked = players_per_address.map_or(usize::MAX, |it| it.saturating_mul(FOR_EACH_PLAYER));
        let served = asked.min(MOST_SERVED_FROM_ONE_ADDRESS);
        let open = (served * OPEN_FOR_EACH_SERVED).min(descriptors.div_ceil(2));
        // Idle connections make way only for one that waits, so there must be room to wait.
        Self {
            all: Pool::new(MOST_SERVED.min(descriptors.div_ceil(2)), MOST_OPEN),
            by_address: HashMap::new(),
            served_per_address: served.min(open.div_ceil(2)),
            open_per_address: open,
            warnings: Arc::default(),
        }
    }

    /// Counts a connection from `address` as open, unless too many are.
    pub(super) fn try_open(&mut self, address: IpAddr) -> Option<Ticket> {
        let address = address.to_canonical();
        let pools = [self.pool_of(address), Arc::clone(&self.all)];
        let open = pools.each_ref().map(|pool| Arc::clone(&pool.open));
        let [Ok(own), Ok(shared)] = open.map(Semaphore::try_acquire_owned) else {
            self.warnings.refused(address);
            return None;
        };
        Some(Ticket {
            address,
            pools,
            warnings: Arc::clone(&self.warnings),
            _open: [own, shared],
        })
    }

    fn pool_of(&mut self, address: IpAddr) -> Arc<Pool> {
        if let Some(pool) = self.by_address.get(&address).and_then(Weak::upgrade) {
            return pool;
        }
        // At most half of these are in use, so the sweep bounds the map and is seldom needed.
        if self.by_address.len() >= 2 * MOST_OPEN {
            self.by_address.retain(|_, pool| pool.strong_count() > 0);
        }
        let pool = Pool::new(self.served_per_address, self.open_per_address);
        self.by_address.insert(address, Arc::downgrade(&pool));
        pool
    }
}

/// Counts a connection as open until it is dropped.
#[derive(Debug)]
pub(super) struct Ticket {
    address: IpAddr,
    /// The address's comes first, so that one address cannot fill the server's queue.
    pools: [Arc<Pool>; 2],
    warnings: Arc<Warnings>,
    _open: [OwnedSemaphorePermit; 2],
}

impl Ticket {
    /// Waits for the connection's turn, for at most [`LONGEST_WAIT`].
    pub(super) async fn wait(self) -> Option<HttpPermit> {
        let [own, shared] = &self.pools;
        let on_wait = || self.warnings.queued(self.address);
        let both = async { Some([own.acquire(on_wait).await?, shared.acquire(on_wait).await?]) };
        let Ok(Some(served)) = timeout(LONGEST_WAIT, both).await else {
            self.warnings.refused(self.address);
            return None;
        };
        Some(HttpPermit {
            ticket: self,
            _served: served,
        })
    }
}

/// Counts a connection as served until it is dropped.
#[derive(Debug)]
pub(super) struct HttpPermit {
    ticket: Ticket,
    _served: [OwnedSemaphorePermit; 2],
}

impl HttpPermit {
    /// Whether another connection is waiting for this permit.
    pub(super) fn is_contended(&self) -> bool {
        let mut pools = self.ticket.pools.iter();
        pools.any(|pool| *pool.waiting.borrow() > 0)
    }

    /// Waits until the permit [is contended](Self::is_contended).
    pub(super) async fn contended(&self) {
        let [own, shared] = &self.ticket.pools;
        tokio::select! {
            () = own.contended() => {}
            () = shared.contended() => {}
        }
    }
}

#[derive(Debug)]
struct Pool {
    served: Arc<Semaphore>,
    open: Arc<Semaphore>,
    /// The length of the queue for `served`. Watchers are woken only when a queue forms.
    waiting: watch::Sender<usize>,
}

impl Pool {
    fn new(served: usize, open: usize) -> Arc<Self> {
        Arc::new(Self {
            served: Arc::new(Semaphore::new(served)),
            open: Arc::new(Semaphore::new(open)),
            waiting: watch::Sender::new(0),
        })
    }

    /// Permits are given in the order of asking.
    async fn acquire(&self, on_wait: impl FnOnce()) -> Option<OwnedSemaphorePermit> {
        if let Ok(permit) = Arc::clone(&self.served).try_acquire_owned() {
            return Some(permit);
        }
        on_wait();
        let _waiter = Waiter::new(&self.waiting);
        Arc::clone(&self.served).acquire_owned().await.ok()
    }

    async fn contended(&self) {
        // This fails only without a sender, which `self` holds.
        let _ = self.waiting.subscribe().wait_for(|&count| count > 0).await;
    }
}

/// Counts in a queue's length until it is dropped, however the wait ends.
struct Waiter<'a>(&'a watch::Sender<usize>);

impl<'a> Waiter<'a> {
    fn new(waiting: &'a watch::Sender<usize>) -> Self {
        waiting.send_if_modified(|count| {
            *count += 1;
            *count == 1
        });
        Self(waiting)
    }
}

impl Drop for Waiter<'_> {
    fn drop(&mut self) {
        self.0.send_if_modified(|count| {
            *count -= 1;
            false
        });
    }
}

/// Each has its own throttle, so that the milder does not hide the other.
#[derive(Debug, Default)]
struct Warnings {
    queued: Throttle,
    refused: Throttle,
}

impl Warnings {
    fn queued(&self, address: IpAddr) {
        if self.queued.is_due(Throttle::WARNING_INTERVAL) {
            warn!(%address, "HTTP connections are at their limit, so idle ones are making way");
        }
    }

    fn refused(&self, address: IpAddr) {
        if self.refused.is_due(Throttle::WARNING_INTERVAL) {
            warn!(%address, "too many HTTP connections are waiting, so some are being refused");
        }
    }
}

#[cfg(test)]
mod tests {
    use std::iter::from_fn;
    use std::net::Ipv4Addr;
    use std::pin::pin;

    use futures::FutureExt;
    use tokio::task::unconstrained;
    use tokio::time::advance;

    use super::*;

    const PLENTY: usize = 1 << 20;

    fn address(number: u32) -> IpAddr {
        Ipv4Addr::from(number).into()
    }

    fn open_all(limits: &mut HttpLimits, number: u32) -> Vec<Ticket> {
        from_fn(|| limits.try_open(address(number))).collect()
    }

    /// The permits that the address can have without waiting.
    fn serve_all(limits: &mut HttpLimits, number: u32) -> Vec<HttpPermit> {
        from_fn(|| unconstrained(limits.try_open(address(number))?.wait()).now_or_never()?)
            .collect()
    }

    #[tokio::test]
    async fn one_address_cannot_take_every_permit() {
        let mut limits = HttpLimits::new(None, PLENTY);
        let served = [1, 2, 3].map(|number| serve_all(&mut limits, number));
        assert_eq!(served.each_ref().map(Vec::len), [512, 512, 0]);
        drop(served);
        let open = [1, 2, 3, 4, 5].map(|number| open_all(&mut limits, number));
        assert_eq!(open.each_ref().map(Vec::len), [4096, 4096, 4096, 4096, 0]);
    }

    #[tokio::test]
    async fn an_address_gets_less_under_a_low_open_file_limit_or_a_limit_on_its_players() {
        for (players, descriptors, served, open) in [(None, 1000, 250, 500), (Some(1), 1000, 6, 48)]
        {
            let mut limits = HttpLimits::new(players, descriptors);
            assert_eq!(serve_all(&mut limits, 1).len(), served);
            assert_eq!(open_all(&mut limits, 1).len(), open);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_waiter_contends_only_with_those_in_its_way_and_not_for_ever() {
        let mut limits = HttpLimits::new(Some(1), PLENTY);
        let [mut own, others] = [1, 2].map(|number| serve_all(&mut limits, number));
        assert!(!own[0].is_contended());
        let mut first = pin!(limits.try_open(address(1)).unwrap().wait());
        let mut second = pin!(limits.try_open(address(1)).unwrap().wait());
        assert!((&mut first).now_or_never().is_none() && (&mut second).now_or_never().is_none());
        own[0].contended().await;
        assert!(!others[0].is_contended());

        advance(LONGEST_WAIT - Duration::from_millis(10)).await;
        own.pop();
        let admitted = first.await;
        assert!(admitted.is_some() && second.await.is_none());
        assert!(!own[0].is_contended());
    }

    #[tokio::test]
    async fn a_third_address_contends_with_two_that_have_every_permit() {
        let mut limits = HttpLimits::new(None, PLENTY);
        let [first, second] = [1, 2].map(|number| serve_all(&mut limits, number));
        let third = tokio::spawn(limits.try_open(address(3)).unwrap().wait());
        first[0].contended().await;
        drop(second);
        assert!(third.await.unwrap().is_some());
    }

    #[test]
    fn addresses_with_no_connection_are_forgotten() {
        let mut limits = HttpLimits::new(Some(1), PLENTY);
        let _held = open_all(&mut limits, 0);
        for number in 1..100_000 {
            limits.try_open(address(number));
        }
        assert!(limits.by_address.len() <= 2 * MOST_OPEN);
        assert!(limits.try_open(address(0)).is_none());
    }
}
