//! Finding who has a name, and whether one is free.

use std::collections::HashMap;

use super::{key, shapes};
use crate::class::PlayerId;
use crate::protocol::Refusal;

/// Players by their names, or by their aliases. Every call costs the same in a class of any size.
#[derive(Debug, Default)]
pub(in crate::class) struct NameIndex {
    by_key: HashMap<String, PlayerId>,
    by_shape: HashMap<String, PlayerId>,
}

impl NameIndex {
    pub(in crate::class) fn insert(&mut self, id: PlayerId, name: &str) {
        self.by_key.insert(key(name), id);
        self.by_shape.extend(shapes(name).map(|shape| (shape, id)));
    }

    pub(in crate::class) fn remove(&mut self, _id: PlayerId, name: &str) {
        self.by_key.remove(&key(name));
        for shape in shapes(name) {
            self.by_shape.remove(&shape);
        }
    }

    /// Whether `owner` may have this name. `name_of` gives the name of a player in the index.
    pub(in crate::class) fn check_free<'a>(
        &self,
        name: &str,
        owner: PlayerId,
        _name_of: impl Fn(PlayerId) -> &'a str,
    ) -> Result<(), Refusal> {
        let is_other = |id: Option<&PlayerId>| id.is_some_and(|&id| id != owner);
        if is_other(self.by_key.get(&key(name))) {
            Err(Refusal::NameTaken)
        } else if shapes(name)
            .iter()
            .any(|it| is_other(self.by_shape.get(it)))
        {
            Err(Refusal::NameLooksTaken)
        } else {
            Ok(())
        }
    }

    /// The one player whom `typed` means. `name_of` gives the name of a player in the index, or
    /// nothing for one who is not to be found, such as somebody who is not connected.
    pub(in crate::class) fn find<'a>(
        &self,
        typed: &str,
        name_of: impl Fn(PlayerId) -> Option<&'a str>,
    ) -> Option<PlayerId> {
        let id = *self.by_key.get(&key(typed))?;
        name_of(id).map(|_| id)
    }
}
