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
    by_code: HashMap<CodeHash, PlayerId>,
    by_name: HashMap<String, PlayerId>,
    by_shape: HashMap<String, PlayerId>,
    by_alias: HashMap<String, PlayerId>,
    last_id: u32,
    /// Those with something to hear, or a new prompt.
    addressed: BTreeSet<PlayerId>,
}

impl Roster {
    pub(super) fn len(&self) -> usize {
        self.players.len()
    }

    pub(super) fn next_id(&self) -> PlayerId {
        PlayerId(self.last_id + 1)
    }

    pub(super) fn add(&mut self, entry: Entry, session: Session) {
        let id = entry.id;
        self.last_id = self.last_id.max(id.0);
        self.by_code.insert(entry.code, id);
        self.by_name.insert(key(entry.name.text()), id);
        self.by_shape
            .extend(shapes(entry.name.text()).map(|shape| (shape, id)));
        let player = Player {
            entry,
            alias: alias(id),
            session,
            link: None,
            in_match: None,
            outbox: Vec::new(),
            grace: Duration::ZERO,
            late: Duration::ZERO,
            cool_off: Duration::ZERO,
        };
        self.by_alias.insert(key(&player.alias), id);
        self.players.insert(id, player);
    }

    pub(super) fn check_free(&self, name: &Name) -> Result<(), Refusal> {
        if self.by_name.contains_key(&key(name.text())) {
            Err(Refusal::NameTaken)
        } else if shapes(name.text())
            .iter()
            .any(|shape| self.by_shape.contains_key(shape))
        {
            Err(Refusal::NameLooksTaken)
        } else {
            Ok(())
        }
    }

    pub(super) fn named(&self, typed: &str, aliases: bool) -> Option<PlayerId> {
        let index = if aliases {
            &self.by_alias
        } else {
            &self.by_name
        };
        index.get(&key(typed)).copied()
    }

    pub(super) fn with_code(&self, code: &CodeHash) -> Option<PlayerId> {
        self.by_code.get(code).copied()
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
