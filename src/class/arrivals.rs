//! Joining, coming back and leaving.

use std::sync::Arc;

use super::alias::SIMULATED;
use super::{Class, CodeHash, ConnectionId, Delivery, Name, PlayerId, PlayerRecord};
use crate::game::{Ending, Streaks};
use crate::protocol::{ClassNotice, Event, Farewell, Refusal};
use crate::session::Session;

impl Class {
    /// Makes a guest, who has no game in hand, a named player. They keep their tally.
    pub(crate) fn join(
        &mut self,
        link: ConnectionId,
        typed: &str,
        simulated: bool,
        mut session: Session,
    ) -> Result<(), Refusal> {
        if self.lesson.door_closed {
            return Err(Refusal::DoorClosed);
        }
        let label = if simulated { SIMULATED } else { "" };
        let (id, name) = (
            self.roster.next_id(),
            Name::parse(&format!("{label}{typed}"))?,
        );
        self.roster.check_free(&name, id)?;
        let limit = self.policy.max_players;
        if self.roster.len() >= limit {
            return Err(Refusal::ClassFull { limit });
        }
        let (code, hash) = self.fresh_code();
        let entry = PlayerRecord {
            id,
            name,
            code: hash,
            as_guest: session.tally(),
            simulated,
            removed: false,
        };
        // A guest can drop a losing challenge without a trace, so their streak proves nothing.
        session.restore(entry.as_guest, Streaks::default());
        self.unsaved.players.insert(id, entry.clone());
        self.roster.add(entry, session);
        self.roster.set_link(id, Some(link));
        self.send(id, self.joined(id, Some(code)));
        self.catch_up(id);
        self.dispatch(Some(id));
        Ok(())
    }

    /// Gives the code's owner this connection, in place of any that they had.
    pub(crate) fn rejoin(
        &mut self,
        link: ConnectionId,
        code: &str,
        guest: &Session,
    ) -> Result<(), Refusal> {
        let id = self
            .roster
            .with_code(&self.codes.hash(code))
            .ok_or(Refusal::WrongCode)?;
        if self.roster[id].entry.removed {
            return Err(Refusal::Removed);
        }
        let was_away = self.roster[id].link.is_none();
        self.hang_up(id, Farewell::Replaced);
        self.roster.set_link(id, Some(link));
        let welcome = self.joined(id, None);
        let player = self.roster.address(id);
        player.outbox.insert(0, welcome);
        player.session.resume(guest, &mut player.outbox);
        self.show_match(id);
        if was_away && let Some(opponent) = self.opponent_of(id) {
            self.tell(opponent, ClassNotice::Back(self.shown(id)));
        }
        self.catch_up(id);
        self.dispatch(Some(id));
        Ok(())
    }

    /// A connection has ended. It means nothing if its player has since moved to another.
    pub(crate) fn leave(&mut self, link: ConnectionId, farewell: Farewell) {
        if let Some(id) = self.roster.on_link(link) {
            self.see_off(id, farewell);
            self.dispatch(None);
        }
    }

    /// Only a typed `quit` gives up the game in hand; any other ending keeps it for the grace time.
    pub(super) fn see_off(&mut self, id: PlayerId, farewell: Farewell) {
        match farewell {
            Farewell::Quit => self.walk_out(id, Ending::Quit),
            Farewell::Shutdown if self.roster[id].is_playing() => self.tell(id, ClassNotice::Void),
            _ => {}
        }
        self.hang_up(id, farewell);
        if farewell == Farewell::Shutdown {
            return;
        }
        self.leave_lobby(id);
        if let Some(opponent) = self.opponent_of(id) {
            let (name, grace) = (self.shown(id), self.roster[id].grace);
            self.tell(opponent, ClassNotice::Away { name, grace });
        }
    }

    fn hang_up(&mut self, id: PlayerId, farewell: Farewell) {
        let Some(link) = self.roster.set_link(id, None) else {
            return;
        };
        let player = &mut self.roster[id];
        let mut events = std::mem::take(&mut player.outbox);
        events.extend(farewell.events(Some(player.session.score(&self.shared))));
        self.deliveries.push(Delivery {
            link,
            cause: farewell.cause(),
            events,
        });
    }

    fn joined(&self, id: PlayerId, code: Option<String>) -> Event {
        let player = &self.roster[id];
        Event::Joined {
            name: Arc::clone(player.entry.name.text()),
            alias: self.uses_aliases().then(|| Arc::clone(&player.alias)),
            code,
        }
    }

    pub(super) fn fresh_code(&mut self) -> (String, CodeHash) {
        // Ends with a code that nobody has. There are 10^11, so nearly always with the first.
        loop {
            let code = self.codes.issue();
            let hash = self.codes.hash(&code);
            if self.roster.with_code(&hash).is_none() {
                return (code, hash);
            }
        }
    }
}
