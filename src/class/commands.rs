//! A named player's line: whether it is for the class, their match or their own session.

use super::{Class, ConnectionId, PlayerId};
use crate::game::Ending;
use crate::protocol::{ClassCommand, Command, Event, Farewell, Refusal};
use crate::session::Next;

impl Class {
    /// Answers one line with one delivery, unless the connection has already been sent its end.
    pub(crate) fn line(&mut self, link: ConnectionId, command: Command) {
        let Some(id) = self.roster.on_link(link) else {
            return;
        };
        let player = self.roster.address(id);
        if !player.is_playing() {
            player.grace = self.policy.rejoin_grace;
        }
        if let Err(refusal) = self.obey(id, command) {
            let game = self.asking(id).map(|(game, _)| game);
            self.send(id, Event::refused(refusal, game));
        }
        self.dispatch(Some(id));
    }

    fn obey(&mut self, id: PlayerId, command: Command) -> Result<(), Refusal> {
        let player = &self.roster[id];
        let is_late = command.is_turn() && !player.is_playing() && !player.late.is_zero();
        match command {
            Command::Class(ClassCommand::Match(_)) if self.is_paused() => {
                return Err(Refusal::Paused);
            }
            Command::Class(command) => self.obey_class(id, command)?,
            Command::Quit => self.see_off(id, Farewell::Quit),
            _ if command.is_aside() => self.pass_to_session(id, command)?,
            _ if self.is_paused() => return Err(Refusal::Paused),
            _ if player.in_match.is_some() => self.obey_in_match(id, &command)?,
            _ if self.lobby.contains_key(&id) => return Err(Refusal::Waiting),
            _ if is_late => return Err(Refusal::LateMove),
            _ => self.pass_to_session(id, command)?,
        }
        Ok(())
    }

    fn pass_to_session(&mut self, id: PlayerId, command: Command) -> Result<(), Refusal> {
        // The session does not know of a match, so it would refuse in the wrong terms.
        if let Command::Invalid(refusal) = command {
            return Err(refusal);
        }
        let player = &mut self.roster[id];
        match player
            .session
            .handle(command, &self.shared, &mut player.outbox)
        {
            Next::Quit => self.see_off(id, Farewell::Quit),
            next => self.keep_solo(id, &next),
        }
        Ok(())
    }

    fn obey_in_match(&mut self, id: PlayerId, command: &Command) -> Result<(), Refusal> {
        match command {
            _ if command.is_turn() => return self.play_in_match(id, command),
            Command::Resign => self.forfeit(id, Ending::Resigned),
            Command::Hint => return Err(Refusal::NoHintHere),
            _ => return Err(Refusal::GameInProgress),
        }
        Ok(())
    }

    fn obey_class(&mut self, id: PlayerId, command: ClassCommand) -> Result<(), Refusal> {
        match command {
            ClassCommand::Join(_) | ClassCommand::Rehearse(_) | ClassCommand::Rejoin(_) => {
                return Err(Refusal::AlreadyJoined);
            }
            ClassCommand::Who => self.tell(id, self.who(Some(id))),
            ClassCommand::Top => self.tell(id, self.top(Some(id))),
            ClassCommand::Match(_) if self.roster[id].is_playing() => {
                return Err(Refusal::GameInProgress);
            }
            ClassCommand::Match(None) => self.queue(id),
            ClassCommand::Match(Some(name)) => self.invite(id, &name)?,
            ClassCommand::Cancel if self.lobby.contains_key(&id) => self.stop_waiting(id),
            ClassCommand::Cancel => return Err(Refusal::NotWaiting),
        }
        Ok(())
    }
}
