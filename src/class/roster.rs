//! Every named player, and the ways to find one.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::time::Duration;

use super::alias::alias;
use super::names::NameIndex;
use super::{CodeHash, ConnectionId, MatchId, Name, PlayerId, PlayerRecord};
use crate::protocol::{Event, Refusal};
use crate::session::Session;

pub(super) struct Player {
    pub(super) entry: PlayerRecord,
    pub(super) alias: Arc<str>,
    pub(super) session: Session,
    /// Their connection, while they have one.
    pub(super) link: Option<ConnectionId>,
    pub(super) in_match: Option<MatchId>,
    /// What they have yet to hear.
    pub(super) outbox: Vec<Event>,
    /// How much longer they may be away during this game.
    pub(super) grace: Duration,
    /// For how much longer a number is a move in the game that has just ended.
    pub(super) late: Duration,
    /// How long until they may invite again.
    pub(super) cool_off: Duration,
    pub(super) last_opponent: Option<PlayerId>,
    /// Whether the match in hand counts in the tournament.
    pub(super) scoring: bool,
}

impl Player {
    pub(super) fn is_playing(&self) -> bool {
        self.in_match.is_some() || self.session.game().is_some()
    }
}

/// Indexing needs the id of a player who is on the roster.
#[derive(Default)]
pub(super) struct Roster {
    players: BTreeMap<PlayerId, Player>,
    by_link: HashMap<ConnectionId, PlayerId>,
    lookup: Lookup,
    last_id: u32,
    /// Those with something to hear, or a new prompt.
    addressed: BTreeSet<PlayerId>,
}

#[derive(Default)]
struct Lookup {
    by_code: HashMap<CodeHash, PlayerId>,
    by_name: NameIndex,
    by_alias: NameIndex,
}

impl Lookup {
    fn insert(&mut self, Player { entry, alias, .. }: &Player) {
        self.by_code.insert(entry.code, entry.id);
        self.by_name.insert(entry.id, entry.name.text());
        self.by_alias.insert(entry.id, alias);
    }

    fn remove(&mut self, Player { entry, alias, .. }: &Player) {
        self.by_code.remove(&entry.code);
        self.by_name.remove(entry.id, entry.name.text());
        self.by_alias.remove(entry.id, alias);
    }
}

impl Roster {
    pub(super) fn len(&self) -> usize {
        self.players.len()
    }

    pub(super) fn next_id(&self) -> PlayerId {
        PlayerId(self.last_id + 1)
    }

    pub(super) fn has(&self, id: PlayerId) -> bool {
        self.players.contains_key(&id)
    }

    pub(super) fn add(&mut self, entry: PlayerRecord, session: Session) {
        let id = entry.id;
        self.last_id = self.last_id.max(id.0);
        let player = Player {
            alias: alias(id, entry.simulated),
            entry,
            session,
            link: None,
            in_match: None,
            outbox: Vec::new(),
            grace: Duration::ZERO,
            late: Duration::ZERO,
            cool_off: Duration::ZERO,
            last_opponent: None,
            scoring: false,
        };
        self.lookup.insert(&player);
        self.players.insert(id, player);
    }

    pub(super) fn amend(&mut self, id: PlayerId, change: impl FnOnce(&mut PlayerRecord)) {
        self.lookup.remove(&self.players[&id]);
        change(&mut self[id].entry);
        self.lookup.insert(&self.players[&id]);
    }

    /// Those who go must have no connection, no match and no place in the lobby.
    pub(super) fn retain(&mut self, keep: impl Fn(PlayerId) -> bool) {
        self.players.retain(|&id, player| {
            if !keep(id) {
                self.lookup.remove(player);
            }
            keep(id)
        });
    }

    /// Whether `owner` may have this name.
    pub(super) fn check_free(&self, name: &Name, owner: PlayerId) -> Result<(), Refusal> {
        let name_of = |id| &**self[id].entry.name.text();
        self.lookup.by_name.check_free(name.text(), owner, name_of)
    }

    pub(super) fn connected(&self) -> impl Iterator<Item = &Player> {
        self.iter().filter(|player| player.link.is_some())
    }

    /// The same, for a caller who goes on to change the roster.
    pub(super) fn present(&self) -> Vec<PlayerId> {
        self.connected().map(|player| player.entry.id).collect()
    }

    pub(super) fn named(&self, typed: &str, aliases: bool) -> Option<PlayerId> {
        let index = if aliases {
            &self.lookup.by_alias
        } else {
            &self.lookup.by_name
        };
        index.find(typed, |id| {
            let player = &self[id];
            player.link?;
            Some(if aliases {
                &player.alias
            } else {
                player.entry.name.text()
            })
        })
    }

    pub(super) fn with_code(&self, code: &CodeHash) -> Option<PlayerId> {
        self.lookup.by_code.get(code).copied()
    }

    pub(super) fn on_link(&self, link: ConnectionId) -> Option<PlayerId> {
        self.by_link.get(&link).copied()
    }

    /// Gives a player this connection or none, and returns the one that they had.
    pub(super) fn set_link(
        &mut self,
        id: PlayerId,
        link: Option<ConnectionId>,
    ) -> Option<ConnectionId> {
        let old = std::mem::replace(&mut self[id].link, link);
        if let Some(old) = old {
            self.by_link.remove(&old);
        }
        self.by_link.extend(link.map(|link| (link, id)));
        old
    }

    pub(super) fn online(&self) -> usize {
        self.by_link.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Player> {
        self.players.values()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.players.values_mut()
    }

    /// A player who is to get their outbox and a prompt when this step ends.
    pub(super) fn address(&mut self, id: PlayerId) -> &mut Player {
        self.addressed.insert(id);
        &mut self[id]
    }

    pub(super) fn take_addressed(&mut self) -> BTreeSet<PlayerId> {
        std::mem::take(&mut self.addressed)
    }
}

impl Index<PlayerId> for Roster {
    type Output = Player;

    fn index(&self, id: PlayerId) -> &Player {
        &self.players[&id]
    }
}

impl IndexMut<PlayerId> for Roster {
    fn index_mut(&mut self, id: PlayerId) -> &mut Player {
        self.players
            .get_mut(&id)
            .expect("the player is on the roster")
    }
}
