//! Who the players are, what others call them, and how to reach them.

mod alias;
mod code;
mod connections;
mod devices;
mod roster;

use std::sync::Arc;

use alias::Aliases;
pub(crate) use code::{ClassCode, CodeHash, CodeSeed, Codes, Salt, hash_code};
use connections::Connections;
use devices::Devices;
pub(super) use roster::Roster;

use super::{ConnectionId, Delivery, LessonId, Name, PlayerId, PlayerRecord, Policy, TeacherError};
use crate::classroom::protocol::{ClassEvent, ClassNotice, ClassRefusal, Device, Welcome};
use crate::protocol::{Event, Farewell, Prompt};
use crate::scoreboard::Tally;

/// The named players. It knows nothing of games, and the other parts speak to players through it.
pub(super) struct People {
    roster: Roster,
    connections: Connections,
    devices: Devices,
    codes: Codes,
    max_players: usize,
    /// The teacher's choice, which overrules the configuration's.
    alias_choice: Option<bool>,
    aliases_by_default: bool,
}

/// A guest's request for a name.
pub(super) struct Application<'a> {
    pub(super) typed_name: &'a str,
    pub(super) simulated: bool,
    pub(super) as_guest: Tally,
    pub(super) lesson: LessonId,
}

impl People {
    pub(super) fn new(
        players: Vec<PlayerRecord>,
        last_id: PlayerId,
        alias_choice: Option<bool>,
        codes: Codes,
        policy: &Policy,
    ) -> Self {
        Self {
            roster: Roster::new(
                players,
                last_id,
                Aliases::new(last_id.class(), codes.salt()),
            ),
            connections: Connections::default(),
            devices: Devices::default(),
            codes,
            max_players: policy.max_players,
            alias_choice,
            aliases_by_default: policy.aliases,
        }
    }

    pub(super) fn roster(&self) -> &Roster {
        &self.roster
    }

    pub(super) fn connections(&self) -> &Connections {
        &self.connections
    }

    pub(super) fn is_connected(&self, id: PlayerId) -> bool {
        self.connections.is_connected(id)
    }

    pub(super) fn note_silence(&mut self, id: PlayerId) {
        self.connections.note_silence(id);
    }

    /// Returns whether the player was silent until now.
    pub(super) fn note_heard_again(&mut self, id: PlayerId) -> bool {
        self.connections.note_heard_again(id)
    }

    /// Whether a player is connected from some other device than this.
    pub(super) fn is_elsewhere(&self, id: PlayerId, device: Option<Device>) -> bool {
        self.is_connected(id) && !self.devices.was_last_used(id, device)
    }

    /// The player whom this device made by this very name, if it has yet to show that it has their code.
    pub(super) fn interrupted_join(
        &self,
        typed_name: &str,
        device: Option<Device>,
    ) -> Option<PlayerId> {
        let may_lack_code =
            |id| self.devices.may_lack_code(id, device) && !self.roster.record(id).removed;
        let name = Name::parse(typed_name).ok().filter(|_| device.is_some())?;
        self.roster
            .find(name.text(), false, may_lack_code)
            .filter(|&id| self.roster.record(id).name == name)
    }

    pub(super) fn alias_choice(&self) -> Option<bool> {
        self.alias_choice
    }

    pub(super) fn uses_aliases(&self) -> bool {
        self.alias_choice.unwrap_or(self.aliases_by_default)
    }

    pub(super) fn use_aliases(&mut self, aliases: bool) {
        self.alias_choice = Some(aliases);
    }

    /// The name that other players see.
    pub(super) fn shown_name(&self, id: PlayerId) -> Arc<str> {
        Arc::clone(if self.uses_aliases() {
            self.roster.alias(id)
        } else {
            self.roster.record(id).name.text()
        })
    }

    /// The connected player whom others know by this name.
    pub(super) fn find_connected(&self, typed: &str) -> Option<PlayerId> {
        self.roster
            .find(typed, self.uses_aliases(), |id| self.is_connected(id))
    }

    /// Puts a new player on the roster, and returns them with their code.
    pub(super) fn enrol(
        &mut self,
        application: Application<'_>,
    ) -> Result<(PlayerId, String), ClassRefusal> {
        let label = if application.simulated {
            alias::SIMULATED
        } else {
            ""
        };
        let mut name = Name::parse(&format!("{label}{}", application.typed_name))?;
        let id = self.roster.next_id();
        if self.roster.len() >= self.max_players {
            return Err(ClassRefusal::ClassFull {
                limit: self.max_players,
            });
        }
        match self.roster.check_free(&name, id) {
            // A refusal would tell who is in the class. Only the teacher sees the number.
            Err(_) if self.uses_aliases() && !application.simulated => {
                name = Name::fitted(name.text(), &format!(" ({})", id.number()))?
            }
            outcome => outcome?,
        }
        let (record, code) = self.new_record(id, name, application.lesson);
        self.roster.put(PlayerRecord {
            as_guest: application.as_guest,
            simulated: application.simulated,
            ..record
        });
        Ok((id, code))
    }

    pub(super) fn max_players(&self) -> usize {
        self.max_players
    }

    /// A player's record with a new code, and that code. It changes nothing in the class.
    pub(super) fn record_with_new_code(&mut self, id: PlayerId) -> (PlayerRecord, String) {
        let (seed, code) = self.unused_code();
        let record = PlayerRecord {
            code,
            code_seed: Some(seed),
            ..self.roster.record(id).clone()
        };
        (record, seed.code())
    }

    /// Adds a player, or replaces their record.
    pub(super) fn put(&mut self, record: PlayerRecord) {
        if self
            .roster
            .get(record.id)
            .is_some_and(|old| old.code != record.code)
        {
            self.devices.note_new_code(record.id);
        }
        self.roster.put(record);
    }

    pub(super) fn has_code(&self, code: &CodeHash) -> bool {
        self.roster.with_code(code).is_some()
    }

    /// The player whose code this is, if they may come in.
    pub(super) fn identify(&self, typed_code: &str) -> Result<PlayerId, ClassRefusal> {
        match self.roster.with_code(&self.codes.hash(typed_code)) {
            None => Err(ClassRefusal::WrongCode),
            Some(id) if self.roster.record(id).removed => Err(ClassRefusal::Removed),
            Some(id) => Ok(id),
        }
    }

    /// Welcomes a player who has no connection. A `new_code` is shown to them.
    pub(super) fn connect(
        &mut self,
        id: PlayerId,
        connection: ConnectionId,
        device: Option<Device>,
        new_code: Option<String>,
    ) {
        self.devices.note(id, device, new_code.is_some());
        let record = self.roster.record(id);
        let welcome = Welcome {
            name: if self.uses_aliases() && !record.is_listed() {
                record.name.without_number().into()
            } else {
                Arc::clone(record.name.text())
            },
            alias: self.uses_aliases().then(|| self.shown_name(id)),
            code: new_code,
        };
        self.connections.open(id, connection, welcome);
    }

    /// Ends the player's connection, if they have one, with their `score` among the last words.
    pub(super) fn disconnect(&mut self, id: PlayerId, farewell: Farewell, score: Event) {
        if farewell == Farewell::Quit {
            self.devices.forget(id);
        }
        self.connections.close(id, farewell, score);
    }

    /// The name that the teacher has typed for a player, if that player may have it.
    pub(super) fn check_new_name(&self, id: PlayerId, typed: &str) -> Result<Name, TeacherError> {
        let name = Name::parse(typed).map_err(TeacherError::BadName)?;
        self.roster
            .check_free(&name, id)
            .or(Err(TeacherError::NameTaken))?;
        Ok(name)
    }

    /// Returns the new code. The old one stops working.
    pub(super) fn replace_code(&mut self, id: PlayerId) -> String {
        let (record, code) = self.record_with_new_code(id);
        self.put(record);
        code
    }

    /// Forgets a player who has no connection.
    pub(super) fn delete(&mut self, id: PlayerId) {
        self.roster.remove(id);
        self.connections.forget(id);
        self.devices.forget(id);
    }

    /// Whatever is put here reaches the player as the step ends, followed by their prompt.
    pub(super) fn outbox(&mut self, id: PlayerId) -> &mut Vec<ClassEvent> {
        self.connections.outbox(id)
    }

    /// A player who is not connected never hears it, unless it says how their game has ended.
    pub(super) fn tell(&mut self, id: PlayerId, notice: ClassNotice) {
        self.outbox(id).push(ClassEvent::Notice(notice));
    }

    pub(super) fn tell_everybody(&mut self, notice_for: impl Fn(&Self, PlayerId) -> ClassNotice) {
        for id in self.connections.everybody() {
            self.tell(id, notice_for(self, id));
        }
    }

    /// Ends a step: everybody whom it concerned gets one delivery, which ends with their prompt.
    pub(super) fn take_deliveries(
        &mut self,
        asker: Option<PlayerId>,
        prompt_of: impl Fn(PlayerId) -> Prompt,
    ) -> Vec<Delivery> {
        self.connections.take_deliveries(asker, prompt_of)
    }

    /// The record of a player who is not on the roster yet, and their code.
    pub(super) fn new_record(
        &mut self,
        id: PlayerId,
        name: Name,
        first_lesson: LessonId,
    ) -> (PlayerRecord, String) {
        let (seed, code) = self.unused_code();
        let record = PlayerRecord {
            id,
            name,
            code,
            code_seed: Some(seed),
            as_guest: Tally::default(),
            first_lesson,
            simulated: false,
            removed: false,
            listing: None,
            before_import: None,
        };
        (record, seed.code())
    }

    fn unused_code(&mut self) -> (CodeSeed, CodeHash) {
        // There are 10^11 codes, so this nearly always ends with the first.
        loop {
            let seed = self.codes.issue();
            let hash = self.codes.hash(&seed.code());
            if self.roster.with_code(&hash).is_none() {
                return (seed, hash);
            }
        }
    }
}
