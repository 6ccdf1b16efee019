//! A queue in which the classes take turns, so that one with many requests waiting delays only itself.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Items with one key come out in the order in which they went in, and the keys go round-robin.
pub(super) struct FairQueue<K, T> {
    by_key: FxHashMap<K, VecDeque<T>>,
    /// Each key that has an item is here once.
    turns: VecDeque<K>,
    len: usize,
}

impl<K, T> Default for FairQueue<K, T> {
    fn default() -> Self {
        Self {
            by_key: FxHashMap::default(),
            turns: VecDeque::new(),
            len: 0,
        }
    }
}

impl<K: Copy + Eq + Hash, T> FairQueue<K, T> {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn push(&mut self, key: K, item: T) {
        let items = self.by_key.entry(key).or_default();
        if items.is_empty() {
            self.turns.push_back(key);
        }
        items.push_back(item);
        self.len += 1;
    }

    pub(super) fn pop(&mut self) -> Option<T> {
        let key = self.turns.pop_front()?;
        let items = self.by_key.get_mut(&key)?;
        let item = items.pop_front()?;
        self.turns.extend((!items.is_empty()).then_some(key));
        self.len -= 1;
        Some(item)
    }

    /// Frees the memory of the keys that have nothing waiting.
    pub(super) fn shrink(&mut self) {
        self.by_key.retain(|_, items| !items.is_empty());
    }
}

#[test]
fn a_key_with_many_items_does_not_hold_up_another() {
    let mut queue = FairQueue::default();
    for item in ["a1", "a2", "a3", "b1", "c1", "b2"] {
        queue.push(&item[..1], item);
    }
    assert_eq!(
        Vec::from_iter(std::iter::from_fn(|| queue.pop())),
        ["a1", "b1", "c1", "a2", "b2", "a3"]
    );
}
