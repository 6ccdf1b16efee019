//! Finding who has a name, and whether one is free.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

use itertools::Itertools;

use super::likeness::{Appearance, spelling};
use crate::classroom::class::PlayerId;
use crate::classroom::protocol::ClassRefusal;

/// The most names that may share an outline, such as `Ha`, `Hà` and `H.A.`. No class comes near
/// it, and it bounds the comparisons that a script can cause by taking such names.
pub(super) const MOST_ALIKE: usize = 32;

/// Players by their names, or by their aliases.
///
/// It holds only hashes, so callers lend it the names. Any names may be inserted, even those that
/// [`check_free`](Self::check_free) would refuse, since they may have been stored under other
/// rules. A call compares a bounded number of names, in a class of any size.
#[derive(Clone, Debug, Default)]
pub(in crate::classroom::class) struct NameIndex {
    /// Each player is here under the hash of each of their name's keys.
    entries: BTreeSet<(u64, PlayerId)>,
    /// Its secret seed keeps a client from choosing names whose hashes collide.
    hasher: RandomState,
}

#[derive(Hash)]
enum Key {
    Spelling(String),
    Outline(String),
}

impl Key {
    fn all_of(name: &str) -> Vec<Self> {
        let mut keys = vec![Self::Spelling(spelling(name))];
        keys.extend(Appearance::of(name).outlines().map(Self::Outline));
        keys
    }
}

impl NameIndex {
    pub(in crate::classroom::class) fn insert(&mut self, id: PlayerId, name: &str) {
        for key in Key::all_of(name) {
            self.entries.insert((self.hasher.hash_one(key), id));
        }
    }

    /// Forgets that this player has this name. Others with a name like it stay.
    pub(in crate::classroom::class) fn remove(&mut self, id: PlayerId, name: &str) {
        for key in Key::all_of(name) {
            self.entries.remove(&(self.hasher.hash_one(key), id));
        }
    }

    /// Whether `owner` may have this name. `name_of` gives the name of a player in the index.
    pub(in crate::classroom::class) fn check_free<'a>(
        &self,
        name: &str,
        owner: PlayerId,
        name_of: impl Fn(PlayerId) -> &'a str,
    ) -> Result<(), ClassRefusal> {
        if self.spelled(name).any(|id| id != owner) {
            return Err(ClassRefusal::NameTaken);
        }
        let appearance = Appearance::of(name);
        let mut others = self.near(&appearance);
        others.retain(|&id| id != owner);
        let resembles = |&id: &PlayerId| appearance.resembles(&Appearance::of(name_of(id)));
        if others.len() >= MOST_ALIKE || others.iter().any(resembles) {
            return Err(ClassRefusal::NameLooksTaken);
        }
        Ok(())
    }

    /// The one player whom `typed` means. `name_of` gives the name of a player in the index, or
    /// nothing for one who is not to be found, such as somebody who is not connected.
    ///
    /// The closest fit wins: the very name, then the same spelling, then a look-alike, then the
    /// same letters. If several players fit equally well, nobody is found.
    pub(in crate::classroom::class) fn find<'a>(
        &self,
        typed: &str,
        name_of: impl Fn(PlayerId) -> Option<&'a str>,
    ) -> Option<PlayerId> {
        let named = |id| Some((id, name_of(id)?));
        let spelled = self.spelled(typed).filter_map(named).collect_vec();
        if !spelled.is_empty() {
            return only_best(spelled.into_iter().map(|(id, name)| (id, name == typed)));
        }
        let wanted = Appearance::of(typed);
        let near = self.near(&wanted);
        if near.len() > MOST_ALIKE {
            // Some were left out, so one that fits might not be the only one.
            return None;
        }
        only_best(near.into_iter().filter_map(named).filter_map(|(id, name)| {
            let appearance = Appearance::of(name);
            let resembles = wanted.resembles(&appearance);
            (resembles || wanted.has_letters_of(&appearance)).then_some((id, resembles))
        }))
    }

    /// The players who have this name, in any case or Unicode form.
    pub(in crate::classroom::class) fn spelled(
        &self,
        name: &str,
    ) -> impl Iterator<Item = PlayerId> {
        self.under(Key::Spelling(spelling(name)))
    }

    /// The players who share an outline with a name, up to one more than [`MOST_ALIKE`].
    fn near(&self, appearance: &Appearance) -> Vec<PlayerId> {
        let keys = appearance.outlines().map(Key::Outline);
        let players = keys.flat_map(|key| self.under(key));
        players.unique().take(MOST_ALIKE + 1).collect()
    }

    fn under(&self, key: Key) -> impl Iterator<Item = PlayerId> {
        let hash = self.hasher.hash_one(key);
        let range = (hash, PlayerId(u64::MIN))..=(hash, PlayerId(u64::MAX));
        self.entries.range(range).map(|&(_, id)| id)
    }
}

/// The only player whose fit is close or, if no fit is close, the only player.
fn only_best(fits: impl Iterator<Item = (PlayerId, bool)>) -> Option<PlayerId> {
    match fits.max_set_by_key(|&(_, is_close)| is_close)[..] {
        [(id, _)] => Some(id),
        _ => None,
    }
}
