//! Every pupil's [`Study`] in the current lesson.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::Study;
use crate::classroom::class::PlayerId;

/// The one owner of the evidence. Each study is shared with the changes that wait to be saved.
#[derive(Debug, Default, PartialEq, Eq)]
pub(in crate::classroom::class) struct Studies {
    by_player: FxHashMap<PlayerId, Arc<Study>>,
    /// These have made a claim, so the board need not look at anybody else.
    claimants: BTreeSet<PlayerId>,
}

impl Studies {
    pub(in crate::classroom::class) fn new(saved: Vec<(PlayerId, Study)>) -> Self {
        Self {
            claimants: saved
                .iter()
                .filter(|(_, study)| study.has_claims())
                .map(|&(id, _)| id)
                .collect(),
            by_player: saved
                .into_iter()
                .map(|(id, study)| (id, Arc::new(study)))
                .collect(),
        }
    }

    /// It is empty for a player who has shown nothing.
    pub(in crate::classroom::class) fn of(&self, id: PlayerId) -> &Study {
        static EMPTY: LazyLock<Study> = LazyLock::new(Study::default);
        self.by_player.get(&id).map_or(&EMPTY, |study| study)
    }

    pub(in crate::classroom::class) fn has(&self, id: PlayerId) -> bool {
        self.by_player.contains_key(&id)
    }

    pub(in crate::classroom::class) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.by_player.keys().copied()
    }

    pub(in crate::classroom::class) fn all(&self) -> impl Iterator<Item = &Study> {
        self.by_player.values().map(|study| &**study)
    }

    pub(in crate::classroom::class) fn claimants(&self) -> impl Iterator<Item = PlayerId> {
        self.claimants.iter().copied()
    }

    /// Returns the study as it now is, to be saved.
    pub(in crate::classroom::class) fn change(
        &mut self,
        id: PlayerId,
        change: impl FnOnce(&mut Study),
    ) -> Arc<Study> {
        let study = self.by_player.entry(id).or_default();
        change(Arc::make_mut(study));
        if study.has_claims() {
            self.claimants.insert(id);
        }
        Arc::clone(study)
    }

    pub(in crate::classroom::class) fn forget(&mut self, id: PlayerId) {
        self.by_player.remove(&id);
        self.claimants.remove(&id);
    }
}
