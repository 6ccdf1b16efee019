//! Every named player, and the ways to find one.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::time::Duration;

use super::alias::alias;
use super::name::{key, shapes};
use super::{CodeHash, Entry, LinkId, MatchId, Name, PlayerId};
use crate::protocol::{Event, Refusal};
use crate::session::Session;

pub(super) struct Player {
    pub(super) entry: Entry,
    pub(super) alias: Arc<str>,
    pub(super) session: Session,
    /// Their connection, while they have one.
    pub(super) link: Option<LinkId>,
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
    by_link: HashMap<LinkId, PlayerId>,
    lookup: Lookup,
    last_id: u32,
    /// Those with something to hear, or a new prompt.
    addressed: BTreeSet<PlayerId>,
}

#[derive(Default)]
struct Lookup {
    by_code: HashMap<CodeHash, PlayerId>,
    by_name: HashMap<String, PlayerId>,
    by_shape: HashMap<String, PlayerId>,
    by_alias: HashMap<String, PlayerId>,
}

impl Lookup {
    fn insert(&mut self, Player { entry, alias, .. }: &Player) {
        self.by_code.insert(entry.code, entry.id);
        self.by_name.insert(key(entry.name.text()), entry.id);
        self.by_shape
            .extend(shapes(entry.name.text()).map(|shape| (shape, entry.id)));
        self.by_alias.insert(key(alias), entry.id);
    }

    fn remove(&mut self, Player { entry, alias, .. }: &Player) {
        self.by_code.remove(&entry.code);
        self.by_name.remove(&key(entry.name.text()));
        for shape in shapes(entry.name.text()) {
            self.by_shape.remove(&shape);
        }
        self.by_alias.remove(&key(alias));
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

    pub(super) fn add(&mut self, entry: Entry, session: Session) {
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

    pub(super) fn amend(&mut self, id: PlayerId, change: impl FnOnce(&mut Entry)) {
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
        let is_other = |id: Option<&PlayerId>| id.is_some_and(|&id| id != owner);
        if is_other(self.lookup.by_name.get(&key(name.text()))) {
            Err(Refusal::NameTaken)
        } else if shapes(name.text())
            .iter()
            .any(|shape| is_other(self.lookup.by_shape.get(shape)))
        {
            Err(Refusal::NameLooksTaken)
        } else {
            Ok(())
        }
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
        index.get(&key(typed)).copied()
    }

    pub(super) fn with_code(&self, code: &CodeHash) -> Option<PlayerId> {
        self.lookup.by_code.get(code).copied()
    }

    pub(super) fn on_link(&self, link: LinkId) -> Option<PlayerId> {
        self.by_link.get(&link).copied()
    }

    /// Gives a player this connection or none, and returns the one that they had.
    pub(super) fn set_link(&mut self, id: PlayerId, link: Option<LinkId>) -> Option<LinkId> {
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
