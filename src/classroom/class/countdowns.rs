//! Timers in the order in which they run out, so that passing time costs only what is due.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::time::Duration;

use rustc_hash::FxHashMap;

/// When a countdown runs out. The number orders those that run out together by their start.
type Deadline = (Duration, u64);

/// At most one countdown for each key. They run only in [`advance`](Self::advance), so pausing
/// them is just not calling it.
#[derive(Debug)]
pub(super) struct Countdowns<K> {
    now: Duration,
    started: u64,
    in_order: BTreeMap<Deadline, K>,
    by_key: FxHashMap<K, Deadline>,
}

impl<K> Default for Countdowns<K> {
    fn default() -> Self {
        Self {
            now: Duration::ZERO,
            started: 0,
            in_order: BTreeMap::new(),
            by_key: FxHashMap::default(),
        }
    }
}

impl<K: Copy + Eq + Hash> Countdowns<K> {
    /// Replaces any countdown that `key` has.
    pub(super) fn start(&mut self, key: K, length: Duration) {
        self.stop(key);
        self.started += 1;
        let deadline = (self.now + length, self.started);
        self.in_order.insert(deadline, key);
        self.by_key.insert(key, deadline);
    }

    /// Returns the time that was left, if the countdown was running.
    pub(super) fn stop(&mut self, key: K) -> Option<Duration> {
        let deadline = self.by_key.remove(&key)?;
        self.in_order.remove(&deadline);
        Some(deadline.0 - self.now)
    }

    pub(super) fn left(&self, key: K) -> Option<Duration> {
        self.by_key.get(&key).map(|(end, _)| *end - self.now)
    }

    /// All the time that has passed.
    pub(super) fn now(&self) -> Duration {
        self.now
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_key.is_empty()
    }

    pub(super) fn is_running(&self, key: K) -> bool {
        self.by_key.contains_key(&key)
    }

    /// Lets time pass, and returns the keys that have run out, the earliest first.
    pub(super) fn advance(&mut self, elapsed: Duration) -> Vec<K> {
        self.now += elapsed;
        let mut due = Vec::new();
        while let Some(first) = self.in_order.first_entry()
            && first.key().0 <= self.now
        {
            let key = first.remove();
            self.by_key.remove(&key);
            due.push(key);
        }
        due
    }
}

#[test]
fn countdowns_run_out_in_order_unless_stopped_or_restarted() {
    let seconds = Duration::from_secs;
    let mut timers = Countdowns::default();
    for (key, length) in [('b', 2), ('a', 2), ('c', 1), ('d', 1), ('e', 3), ('d', 9)] {
        timers.start(key, seconds(length));
    }
    assert_eq!(timers.advance(seconds(2)), ['c', 'b', 'a']);
    assert_eq!(timers.stop('e'), Some(seconds(1)));
    assert!(timers.advance(seconds(6)).is_empty());
    assert_eq!(
        (timers.left('d'), timers.left('a')),
        (Some(seconds(1)), None)
    );
}
