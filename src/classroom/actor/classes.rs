//! The classes that are running, each shielded from a panic in another.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use fastrand::Rng;
use jiff::Timestamp;
use tracing::error;

use super::published::Published;
use super::requests::Read;
use crate::classroom::class::{
    Class, ClassId, Codes, Effects, Input, Policy, Salt, Saved, hash_code,
};
use crate::session::Shared;

/// What a class is made of, besides what has been saved.
pub(crate) struct ClassRecipe {
    pub(crate) shared: Arc<Shared>,
    pub(crate) policy: Policy,
    /// The source of the secret numbers from which codes and keys are made.
    pub(crate) entropy: fn() -> u64,
}

pub(super) struct Classes {
    recipe: ClassRecipe,
    entries: BTreeMap<ClassId, Entry>,
    /// Only these are told that time passes, so an idle class costs nothing.
    with_clocks_running: BTreeSet<ClassId>,
    /// These have a lesson in progress with hints off.
    withholding_hints: BTreeSet<ClassId>,
    /// These have panicked, and answer nothing until they are [started again](Self::restart).
    broken: BTreeSet<ClassId>,
}

struct Entry {
    class: Option<Box<Class>>,
    salt: Salt,
    published: Arc<Published>,
}

impl Classes {
    pub(super) fn new(recipe: ClassRecipe) -> Self {
        Self {
            recipe,
            entries: BTreeMap::new(),
            with_clocks_running: BTreeSet::new(),
            withholding_hints: BTreeSet::new(),
            broken: BTreeSet::new(),
        }
    }

    pub(super) fn start(
        &mut self,
        id: ClassId,
        salt: Salt,
        saved: Saved,
        published: Arc<Published>,
    ) {
        let recipe = &self.recipe;
        let codes = Codes::new(salt, recipe.entropy);
        let class = Class::new(
            Arc::clone(&recipe.shared),
            Arc::clone(published.online()),
            &recipe.policy,
            saved,
            codes,
            Rng::new(),
        );
        self.with_clocks_running
            .extend(class.needs_time().then_some(id));
        self.broken.remove(&id);
        self.entries.insert(
            id,
            Entry {
                class: Some(Box::new(class)),
                salt,
                published,
            },
        );
        self.publish(id);
    }

    pub(super) fn restart(&mut self, id: ClassId, saved: Saved) {
        if let Some(entry) = self.entries.remove(&id) {
            self.start(id, entry.salt, saved, entry.published);
        }
    }

    pub(super) fn remove(&mut self, id: ClassId) {
        self.entries.remove(&id);
        self.with_clocks_running.remove(&id);
        self.broken.remove(&id);
        self.publish(id);
    }

    pub(super) fn exists(&self, id: ClassId) -> bool {
        self.entries.contains_key(&id)
    }

    pub(super) fn with_clocks_running(&self) -> Vec<ClassId> {
        self.with_clocks_running.iter().copied().collect()
    }

    pub(super) fn first_broken(&self) -> Option<ClassId> {
        self.broken.first().copied()
    }

    /// One step of a class. There is none if it has been deleted or has panicked.
    pub(super) fn handle(&mut self, id: ClassId, input: Input) -> Option<Effects> {
        let effects_and_time =
            |class: &mut Class| (class.handle(input, Timestamp::now()), class.needs_time());
        let (effects, needs_time) = self.shielded(id, effects_and_time)?;
        if !effects.changes.lessons.is_empty() {
            self.publish(id);
        }
        if needs_time {
            self.with_clocks_running.insert(id);
        } else {
            self.with_clocks_running.remove(&id);
        }
        Some(effects)
    }

    pub(super) fn read(&mut self, id: ClassId, read: Read) {
        self.shielded(id, |class| read(class.view()));
    }

    /// Only a class that was imported has a salt of its own, so this hashes the code about once.
    pub(super) fn with_code(&self, typed: &str) -> Option<ClassId> {
        let mut hashes = BTreeMap::new();
        let mut has_code = |entry: &Entry| {
            let hash = hashes
                .entry(entry.salt)
                .or_insert_with(|| hash_code(&entry.salt, typed));
            entry
                .class
                .as_ref()
                .is_some_and(|class| class.has_code(hash))
        };
        self.entries
            .iter()
            .find_map(|(&id, entry)| has_code(entry).then_some(id))
    }

    /// Shares a class's settings with its guests. A pupil of any class can be a guest of the first one by
    /// naming no class, so its guests have no hints while any lesson has them off.
    fn publish(&mut self, id: ClassId) {
        let class = self.entries.get(&id).and_then(|entry| entry.class.as_ref());
        self.withholding_hints.remove(&id);
        self.withholding_hints.extend(
            class
                .is_some_and(|class| class.withholds_hints())
                .then_some(id),
        );
        for id in [id, ClassId::FIRST] {
            if let Some(Entry {
                class: Some(class),
                published,
                ..
            }) = self.entries.get(&id)
            {
                let mut settings = class.settings();
                settings.hints &= id != ClassId::FIRST || self.withholding_hints.is_empty();
                published.set(settings);
            }
        }
    }

    /// After a panic a class may be in any state, so it is thrown away.
    fn shielded<T>(&mut self, id: ClassId, work: impl FnOnce(&mut Class) -> T) -> Option<T> {
        let entry = self.entries.get_mut(&id)?;
        let class = entry.class.as_mut()?;
        let outcome = catch_unwind(AssertUnwindSafe(|| work(class)));
        if outcome.is_err() {
            error!(
                class = id.0,
                "a class has met a fault, and is starting again from what was saved"
            );
            entry.class = None;
            self.with_clocks_running.remove(&id);
            self.broken.insert(id);
        }
        outcome.ok()
    }
}
