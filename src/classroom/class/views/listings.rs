//! The players in the orders that `who`, `top` and the board need, so that none of those has to
//! look at the whole roster.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::ranking::Ranking;
use crate::classroom::class::PlayerId;
use crate::classroom::protocol::Doing;

/// Where one player belongs in each list. The default is in none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::classroom::class) struct Listing {
    /// What they are doing, if they are connected.
    pub(super) doing: Option<Doing>,
    /// Their points, if they belong on the lesson's leaderboard.
    pub(super) points: Option<u64>,
    /// Their points, if they belong in the tournament's standings.
    pub(super) tournament_points: Option<u64>,
    pub(super) has_match_with_computer: bool,
}

/// An index that owns no facts. The class updates it as each step ends, for those whom the step
/// concerned.
#[derive(Debug, Default, PartialEq, Eq)]
pub(in crate::classroom::class) struct Listings {
    current: FxHashMap<PlayerId, Listing>,
    connected: BTreeSet<PlayerId>,
    by_doing: BTreeSet<(Doing, PlayerId)>,
    leaderboard: Ranking,
    standings: Ranking,
    against_computer: BTreeSet<PlayerId>,
}

impl Listings {
    pub(in crate::classroom::class) fn update(&mut self, id: PlayerId, new: Listing) {
        let old = if new == Listing::default() {
            self.current.remove(&id)
        } else {
            self.current.insert(id, new)
        };
        let both = [old.unwrap_or_default(), new];
        refile(&mut self.connected, both.map(|it| it.doing.map(|_| id)));
        refile(
            &mut self.by_doing,
            both.map(|it| it.doing.map(|doing| (doing, id))),
        );
        self.leaderboard.update(id, both.map(|it| it.points));
        self.standings
            .update(id, both.map(|it| it.tournament_points));
        refile(
            &mut self.against_computer,
            both.map(|it| it.has_match_with_computer.then_some(id)),
        );
    }

    /// Everybody who is in any list.
    pub(in crate::classroom::class) fn everybody(&self) -> Vec<PlayerId> {
        self.current.keys().copied().collect()
    }

    pub(super) fn connected(&self) -> &BTreeSet<PlayerId> {
        &self.connected
    }

    /// The connected players, with those who are easiest to get a match with first.
    pub(super) fn by_doing(&self) -> impl Iterator<Item = (Doing, PlayerId)> {
        self.by_doing.iter().copied()
    }

    pub(super) fn leaderboard(&self) -> &Ranking {
        &self.leaderboard
    }

    pub(super) fn standings(&self) -> &Ranking {
        &self.standings
    }

    pub(super) fn against_computer(&self) -> &BTreeSet<PlayerId> {
        &self.against_computer
    }
}

fn refile<T: Ord>(list: &mut BTreeSet<T>, [old, new]: [Option<T>; 2]) {
    if old != new {
        if let Some(old) = old {
            list.remove(&old);
        }
        list.extend(new);
    }
}
