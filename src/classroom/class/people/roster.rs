//! Every named player, and the ways to find one.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::alias::Aliases;
use crate::classroom::class::names::NameIndex;
use crate::classroom::class::{CodeHash, Name, PlayerId, PlayerRecord};
use crate::classroom::protocol::ClassRefusal;

#[derive(Clone)]
struct Entry {
    record: PlayerRecord,
    alias: Arc<str>,
}

/// The players' records, with indexes that always agree with them. A method that takes a
/// [`PlayerId`] and returns no `Option` needs a player who is on the roster.
#[derive(Clone)]
pub(in crate::classroom::class) struct Roster {
    aliases: Aliases,
    entries: BTreeMap<PlayerId, Box<Entry>>,
    by_code: HashMap<CodeHash, PlayerId>,
    by_name: NameIndex,
    by_alias: NameIndex,
    last_id: PlayerId,
}

impl Roster {
    pub(super) fn new(records: Vec<PlayerRecord>, last_id: PlayerId, aliases: Aliases) -> Self {
        let mut roster = Self {
            aliases,
            entries: BTreeMap::new(),
            by_code: HashMap::new(),
            by_name: NameIndex::default(),
            by_alias: NameIndex::default(),
            last_id,
        };
        records.into_iter().for_each(|record| roster.put(record));
        roster
    }

    pub(in crate::classroom::class) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(in crate::classroom::class) fn get(&self, id: PlayerId) -> Option<&PlayerRecord> {
        self.entries.get(&id).map(|entry| &entry.record)
    }

    pub(in crate::classroom::class) fn record(&self, id: PlayerId) -> &PlayerRecord {
        &self.entries[&id].record
    }

    pub(in crate::classroom::class) fn alias(&self, id: PlayerId) -> &Arc<str> {
        &self.entries[&id].alias
    }

    /// The players from `first` on, in the order in which they joined.
    pub(in crate::classroom::class) fn starting_at(
        &self,
        first: PlayerId,
    ) -> impl Iterator<Item = &PlayerRecord> {
        self.entries.range(first..).map(|(_, entry)| &entry.record)
    }

    /// The id of the latest player to have joined, who may have been deleted since.
    pub(in crate::classroom::class) fn last_id(&self) -> PlayerId {
        self.last_id
    }

    pub(in crate::classroom::class) fn next_id(&self) -> PlayerId {
        PlayerId(self.last_id.0 + 1)
    }

    /// Adds a player, or replaces their record.
    pub(super) fn put(&mut self, record: PlayerRecord) {
        let id = record.id;
        // Indexing a name is by far the slowest part, and most changes leave the name alone.
        let has_same_names = |entry: &&mut Box<Entry>| {
            entry.record.name == record.name && entry.record.simulated == record.simulated
        };
        if let Some(entry) = self.entries.get_mut(&id).filter(has_same_names) {
            self.by_code.remove(&entry.record.code);
            self.by_code.insert(record.code, id);
            entry.record = record;
            return;
        }
        self.remove(id);
        let alias = self.aliases.of(id, record.simulated);
        self.last_id = self.last_id.max(id);
        self.by_code.insert(record.code, id);
        self.by_name.insert(id, record.name.text());
        self.by_alias.insert(id, &alias);
        self.entries.insert(id, Box::new(Entry { record, alias }));
    }

    pub(in crate::classroom::class) fn remove(&mut self, id: PlayerId) {
        if let Some(entry) = self.entries.remove(&id) {
            self.by_code.remove(&entry.record.code);
            self.by_name.remove(id, entry.record.name.text());
            self.by_alias.remove(id, &entry.alias);
        }
    }

    /// Whether `owner` may have this name.
    pub(in crate::classroom::class) fn check_free(
        &self,
        name: &Name,
        owner: PlayerId,
    ) -> Result<(), ClassRefusal> {
        self.by_name
            .check_free(name.text(), owner, |id| self.record(id).name.text())
    }

    /// The player whom `typed` means, by name or by alias, among those who are `wanted`.
    pub(super) fn find(
        &self,
        typed: &str,
        by_alias: bool,
        wanted: impl Fn(PlayerId) -> bool,
    ) -> Option<PlayerId> {
        if by_alias {
            self.by_alias
                .find(typed, |id| wanted(id).then(|| &**self.alias(id)))
        } else {
            self.by_name.find(typed, |id| {
                wanted(id).then(|| &**self.record(id).name.text())
            })
        }
    }

    pub(in crate::classroom::class) fn with_name(
        &self,
        name: &Name,
    ) -> impl Iterator<Item = &PlayerRecord> {
        self.by_name.spelled(name.text()).map(|id| self.record(id))
    }

    pub(super) fn with_code(&self, code: &CodeHash) -> Option<PlayerId> {
        self.by_code.get(code).copied()
    }
}
