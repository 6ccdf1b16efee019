//! `who` and `top`. Neither looks at games, so their cost does not grow with play.

use std::cmp::Reverse;

use itertools::Itertools;

use super::roster::Player;
use super::{Class, PlayerId};
use crate::game::Kind;
use crate::protocol::{ClassNotice, Doing, Presence, Standing};

/// A whole class, and no more.
const MOST_LISTED: usize = 35;
const MOST_RANKED: usize = 10;

impl Class {
    pub(crate) fn who(&self, asker: Option<PlayerId>) -> ClassNotice {
        let here = self.roster.connected();
        let keyed = here.map(|player| {
            (
                Some(player.entry.id) != asker,
                self.doing(player),
                player.entry.id,
            )
        });
        let presence = |(other, doing, id): (bool, _, _)| Presence {
            name: self.shown(id),
            doing,
            you: !other,
        };
        let listed = keyed.k_smallest(MOST_LISTED).map(presence).collect_vec();
        ClassNotice::Who {
            more: self.roster.online() - listed.len(),
            guests: self.guests(),
            listed,
        }
    }

    pub(crate) fn top(&self, asker: Option<PlayerId>) -> ClassNotice {
        ClassNotice::Top {
            standings: self.rank(self.scores()),
            own_points: asker.map(|id| self.ledger.of(id).points()),
        }
    }

    pub(super) fn guests(&self) -> usize {
        self.shared
            .scoreboard
            .online()
            .saturating_sub(self.roster.online())
    }

    pub(super) fn scores(&self) -> impl Iterator<Item = (PlayerId, u64)> {
        self.taking_part()
            .map(|id| (id, self.ledger.of(id).points()))
    }

    /// Those who can be on a leaderboard.
    pub(super) fn taking_part(&self) -> impl Iterator<Item = PlayerId> {
        let players = self
            .roster
            .iter()
            .filter(|player| !player.entry.removed && self.is_taking_part(player));
        players.map(|player| player.entry.id)
    }

    pub(super) fn is_taking_part(&self, player: &Player) -> bool {
        player.link.is_some() || player.is_playing() || self.ledger.has_games_of(player.entry.id)
    }

    pub(super) fn doing(&self, player: &Player) -> Doing {
        match player
            .session
            .kind()
            .or(player.in_match.map(|_| Kind::Match))
        {
            Some(Kind::Practice) => Doing::Practice,
            Some(Kind::Challenge) => Doing::Challenge,
            Some(Kind::Match) => Doing::Match,
            None if self.lobby.contains_key(&player.entry.id) => Doing::Waiting,
            None => Doing::Ready,
        }
    }

    /// The best ten of those who have any points.
    pub(super) fn rank(&self, scores: impl Iterator<Item = (PlayerId, u64)>) -> Vec<Standing> {
        let scorers = scores.filter(|&(_, points)| points > 0);
        let best = scorers
            .k_smallest_by_key(MOST_RANKED, |&(id, points)| (Reverse(points), id))
            .collect_vec();
        let standing = |&(id, points): &(PlayerId, u64)| Standing {
            rank: 1 + best.iter().filter(|other| other.1 > points).count(),
            name: self.shown(id),
            points,
        };
        best.iter().map(standing).collect()
    }
}
