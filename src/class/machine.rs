//! The class itself, which connects its parts and ends each step.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use smallvec::SmallVec;

use super::lesson::{Countdown, Lesson, Tournament};
use super::people::{Application, People};
use super::play::{Context, Play};
use super::scores::Scores;
use super::views::Listings;
use super::{
    Adjustment, Amendment, Changes, Codes, ConnectionId, Deleted, Deletion, Effects, Input,
    PlayerId, Reply, Saved, TeacherCommand, TeacherError, View,
};
use crate::protocol::{
    ClassCommand, ClassNotice, Command, Event, Farewell, Prompt, Refusal, Waiting,
};
use crate::session::{LessonSettings, Newcomer, Session, Shared};

/// What the configuration says. A lesson can overrule the game, the hints and the aliases.
#[derive(Clone, Debug)]
pub(crate) struct Policy {
    pub(crate) game: String,
    pub(crate) hints: bool,
    pub(crate) move_clock: Duration,
    pub(crate) rejoin_grace: Duration,
    pub(crate) max_players: usize,
    pub(crate) aliases: bool,
}

/// One class: its players, its lesson, and every game that they have in hand.
///
/// [`handle`](Self::handle) is the only way to change it, and [`view`](Self::view) the way to read
/// it. The caller must
/// - save each step's changes in order, and pass on that step's deliveries and reply only after that;
/// - keep each connection's deliveries in order, and report [`Input::Left`] when one breaks;
/// - report [`Input::Elapsed`] several times a second, since no time passes here otherwise.
///
/// A class that is built from what was saved equals this one, but for connections and games in hand.
pub(crate) struct Class {
    shared: Arc<Shared>,
    people: People,
    lesson: Lesson,
    tournament: Tournament,
    play: Play,
    scores: Scores,
    listings: Listings,
    /// What the step in progress has changed.
    changes: Changes,
}

impl Class {
    pub(crate) fn new(
        shared: Arc<Shared>,
        policy: &Policy,
        saved: Saved,
        codes: Codes,
        rng: Rng,
    ) -> Self {
        let with_games: Vec<PlayerId> = saved.ledger.players().map(|(id, _)| id).collect();
        let mut class = Self {
            people: People::new(
                saved.players,
                saved.last_player,
                saved.lesson.aliases,
                codes,
                policy,
            ),
            tournament: Tournament::new(saved.lesson.tournament),
            lesson: Lesson::new(saved.lesson, policy, &shared),
            play: Play::new(policy, rng),
            scores: Scores::new(saved.ledger, saved.earlier),
            listings: Listings::default(),
            changes: Changes::default(),
            shared,
        };
        class.relist(with_games);
        class
    }

    /// Takes one step.
    pub(crate) fn handle(&mut self, input: Input) -> Effects {
        let mut reply = Reply::Done;
        // The player, if any, who is waiting for the answer to a line.
        let mut asker = None;
        match input {
            Input::Guest(connection, command, newcomer) => {
                reply = self
                    .obey_guest(connection, command, newcomer)
                    .unwrap_or_else(Reply::GuestRefused);
                asker = self.people.connections().player_on(connection);
            }
            Input::Line(connection, command) => {
                asker = self.people.connections().player_on(connection);
                if let Some(id) = asker {
                    self.answer_line(id, command);
                }
            }
            // This means nothing if the player has since moved to another connection.
            Input::Left(connection, farewell) => {
                if let Some(id) = self.people.connections().player_on(connection) {
                    self.disconnect(id, farewell);
                }
            }
            Input::Teacher(command) => {
                reply = self
                    .obey_teacher(command)
                    .unwrap_or_else(Reply::TeacherRefused)
            }
            Input::Deleted(deleted) => self.forget(deleted),
            Input::Elapsed(_) if self.lesson.is_paused() => {}
            Input::Elapsed(elapsed) => self.advance(elapsed),
        }
        self.relist(
            self.people
                .connections()
                .concerned()
                .collect::<SmallVec<[_; 4]>>(),
        );
        let deliveries = self.people.take_deliveries(asker, |id| {
            if self.lesson.is_paused() {
                Prompt::Wait(Waiting::Paused)
            } else {
                self.play.prompt(id)
            }
        });
        let changes = std::mem::take(&mut self.changes);
        Effects {
            changes,
            deliveries,
            reply,
        }
    }

    pub(crate) fn view(&self) -> View<'_> {
        View {
            shared: &self.shared,
            lesson: &self.lesson,
            tournament: &self.tournament,
            people: &self.people,
            play: &self.play,
            scores: &self.scores,
            listings: &self.listings,
        }
    }

    /// What the lesson sets for guests as well.
    pub(crate) fn settings(&self) -> LessonSettings {
        self.lesson.settings()
    }

    fn play_in_context(&mut self) -> (&mut Play, Context<'_>) {
        let context = Context {
            shared: &self.shared,
            lesson: &self.lesson,
            people: &mut self.people,
            scores: &mut self.scores,
            tournament: &mut self.tournament,
            finished: &mut self.changes.games,
        };
        (&mut self.play, context)
    }

    fn obey_guest(
        &mut self,
        connection: ConnectionId,
        command: ClassCommand,
        newcomer: Option<Box<Newcomer>>,
    ) -> Result<Reply, Refusal> {
        match (command, newcomer) {
            (ClassCommand::Who, _) => return Ok(Reply::Notice(self.view().who(None))),
            (ClassCommand::Top, _) => return Ok(Reply::Notice(self.view().top(None))),
            (ClassCommand::Cancel, _) => return Err(Refusal::NotWaiting),
            (_, None) => return Err(Refusal::GameInProgress),
            (ClassCommand::Match(_), _) => return Err(Refusal::NameNeeded),
            (ClassCommand::Join(name), Some(newcomer)) => {
                self.join(connection, &name, false, *newcomer)?
            }
            (ClassCommand::Rehearse(name), Some(newcomer)) => {
                self.join(connection, &name, true, *newcomer)?
            }
            (ClassCommand::Rejoin(code), Some(newcomer)) => {
                let id = self.people.identify(&code)?;
                self.disconnect(id, Farewell::Replaced);
                self.connect(id, connection, None, newcomer.session);
            }
        }
        Ok(Reply::Done)
    }

    fn join(
        &mut self,
        connection: ConnectionId,
        typed_name: &str,
        simulated: bool,
        newcomer: Newcomer,
    ) -> Result<(), Refusal> {
        if self.lesson.is_door_closed() {
            return Err(Refusal::DoorClosed);
        }
        let (id, code) = self.people.enrol(Application {
            typed_name,
            simulated,
            as_guest: newcomer.tally,
            lesson: self.lesson.id(),
        })?;
        self.save_player(id);
        self.connect(id, connection, Some(code), newcomer.session);
        Ok(())
    }

    /// Welcomes a player, and tells them what they and the class are in the middle of.
    fn connect(
        &mut self,
        id: PlayerId,
        connection: ConnectionId,
        new_code: Option<String>,
        as_guest: Session,
    ) {
        self.people.connect(id, connection, new_code);
        self.mark_present(id);
        self.play.arrive(id, as_guest, &mut self.people);
        if self.tournament.is_running() {
            self.people
                .tell(id, ClassNotice::Tournament(self.tournament.record().left));
        }
        if let Some(message) = self.lesson.pause_message() {
            self.people
                .tell(id, ClassNotice::Paused(message.to_owned()));
        }
    }

    fn disconnect(&mut self, id: PlayerId, farewell: Farewell) {
        let (play, mut context) = self.play_in_context();
        play.depart(id, farewell, &mut context);
    }

    fn answer_line(&mut self, id: PlayerId, command: Command) {
        let answer = self.obey_player(id, command).unwrap_or_else(|refusal| {
            Some(Event::refused(refusal, self.play.game_waiting_for(id)))
        });
        // Even with nothing to add, this gets the player their prompt.
        self.people.outbox(id).extend(answer);
    }

    fn obey_player(&mut self, id: PlayerId, command: Command) -> Result<Option<Event>, Refusal> {
        use ClassCommand::{Cancel, Join, Match, Rehearse, Rejoin, Top, Who};
        let (play, mut context) = self.play_in_context();
        match command {
            Command::Class(Who) => return Ok(Some(Event::ClassNotice(self.view().who(Some(id))))),
            Command::Class(Top) => return Ok(Some(Event::ClassNotice(self.view().top(Some(id))))),
            Command::Class(Join(_) | Rehearse(_) | Rejoin(_)) => {
                return Err(Refusal::AlreadyJoined);
            }
            Command::Class(Match(name)) => play.ask_for_match(id, name.as_deref(), &mut context)?,
            Command::Class(Cancel) => play.cancel(id, context.people)?,
            command => play.obey(id, command, &mut context)?,
        }
        Ok(None)
    }

    /// Each arm checks all that can be refused before it changes anything, and has what it changed
    /// saved with `save_lesson` or `save_player`.
    fn obey_teacher(&mut self, command: TeacherCommand) -> Result<Reply, TeacherError> {
        match command {
            TeacherCommand::StartLesson { title } => {
                self.start_lesson(Lesson::check_title(&title)?)
            }
            TeacherCommand::Adjust(change) => self.adjust(change)?,
            TeacherCommand::Pause { message } => {
                let message = self.lesson.pause(&message)?;
                self.people
                    .tell_everybody(|_, _| ClassNotice::Paused(message.to_owned()));
                self.save_lesson();
            }
            TeacherCommand::Resume => self.resume(),
            TeacherCommand::StartTournament { minutes } => self.start_tournament(minutes)?,
            TeacherCommand::EndTournament => self.end_tournament(),
            TeacherCommand::ClearPodium => {
                self.tournament.clear_podium();
                self.save_lesson();
            }
            TeacherCommand::Amend(id, change) => self.amend(self.known(id)?, change)?,
            TeacherCommand::IssueCode(id) => {
                let code = self.people.replace_code(self.known(id)?);
                self.save_player(id);
                return Ok(Reply::NewCode(code));
            }
            TeacherCommand::DeletePlayer(id) => {
                return Ok(Reply::Delete(Deletion::Players(vec![self.known(id)?])));
            }
            TeacherCommand::DeleteSimulated => {
                let everybody = self.people.roster().starting_at(PlayerId(0));
                let ids = everybody
                    .filter(|it| it.simulated)
                    .map(|it| it.id)
                    .collect();
                return Ok(Reply::Delete(Deletion::Players(ids)));
            }
            // Only the store knows which earlier lessons there are.
            TeacherCommand::DeleteLesson(id) => return Ok(Reply::Delete(Deletion::Lesson(id))),
        }
        Ok(Reply::Done)
    }

    fn known(&self, id: PlayerId) -> Result<PlayerId, TeacherError> {
        self.people
            .roster()
            .get(id)
            .map(|_| id)
            .ok_or(TeacherError::NoSuchPlayer)
    }

    /// Starts the figures again, with the same players and the same game.
    fn start_lesson(&mut self, title: String) {
        self.end_tournament();
        self.resume();
        self.lesson = self.lesson.next(title);
        self.tournament = Tournament::default();
        self.scores.start_lesson();
        self.save_lesson();
        for id in self.people.connections().everybody() {
            self.mark_present(id);
        }
        self.relist(self.listings.everybody());
    }

    fn adjust(&mut self, change: Adjustment) -> Result<(), TeacherError> {
        let aliases = change
            .aliases
            .filter(|&aliases| aliases != self.people.uses_aliases());
        self.lesson.adjust(change, &self.shared)?;
        if let Some(aliases) = aliases {
            self.play.expire_invitations(None, &mut self.people);
            self.people.use_aliases(aliases);
            for id in self.people.connections().everybody() {
                self.announce_name(id);
            }
            self.people.tell_everybody(|people, id| {
                ClassNotice::Alias(aliases.then(|| people.shown_name(id)))
            });
        }
        self.save_lesson();
        Ok(())
    }

    fn resume(&mut self) {
        if !self.lesson.resume() {
            return;
        }
        for id in self.people.connections().everybody() {
            self.people.tell(id, ClassNotice::Resumed);
            self.people
                .outbox(id)
                .extend(self.play.game_of(id).map(Event::table));
        }
        self.save_lesson();
    }

    fn start_tournament(&mut self, minutes: f64) -> Result<(), TeacherError> {
        self.tournament.start(minutes)?;
        // The standings need the board, which the chart would cover.
        self.lesson.hide_chart();
        self.play.restart_queue();
        self.people
            .tell_everybody(|_, _| ClassNotice::Tournament(self.tournament.record().left));
        self.save_lesson();
        self.relist(self.listings.everybody());
        Ok(())
    }

    fn end_tournament(&mut self) {
        if !self.tournament.is_running() {
            return;
        }
        self.tournament.end();
        let number = self.tournament.record().number;
        let points = |id| {
            self.scores
                .this_lesson()
                .of(id)
                .points_in(number)
                .unwrap_or(0)
        };
        self.people
            .tell_everybody(|_, id| ClassNotice::TournamentOver(points(id)));
        self.save_lesson();
    }

    fn amend(&mut self, id: PlayerId, change: Amendment) -> Result<(), TeacherError> {
        if let Some(typed) = change.name {
            let name = self.people.check_new_name(id, &typed)?;
            self.play.expire_invitations(Some(id), &mut self.people);
            self.people.rename(id, name);
            if let Some(opponent) = self
                .play
                .opponent_of(id)
                .filter(|_| !self.people.uses_aliases())
            {
                self.announce_name(opponent);
            }
        }
        if let Some(removed) = change.removed {
            if removed {
                self.disconnect(id, Farewell::Removed);
            }
            self.people.set_removed(id, removed);
            self.relist([id]);
        }
        self.save_player(id);
        Ok(())
    }

    /// Tells a player what their opponent, if they have one, is called from now on.
    fn announce_name(&mut self, listener: PlayerId) {
        if let Some(opponent) = self.play.opponent_of(listener) {
            self.people.tell(
                listener,
                ClassNotice::OpponentRenamed(self.people.shown_name(opponent)),
            );
        }
    }

    fn forget(&mut self, deleted: Deleted) {
        match deleted {
            Deleted::Players(ids) => ids.into_iter().for_each(|id| self.forget_player(id)),
            Deleted::Lesson(id, tallies) => {
                if id == self.lesson.id() {
                    self.start_lesson(String::new());
                }
                for (player, tally) in tallies {
                    self.scores.forget_earlier(player, tally);
                    self.shared.scoreboard.strike_off(tally);
                }
            }
            Deleted::Games(games) => {
                for game in games {
                    self.scores.forget_game(&game, self.lesson.id());
                    self.shared.scoreboard.strike_off(game.tally());
                    self.relist(game.sides().map(|(id, _)| id));
                }
            }
        }
    }

    fn forget_player(&mut self, id: PlayerId) {
        self.disconnect(id, Farewell::Removed);
        self.shared
            .scoreboard
            .strike_off(self.scores.tally(self.people.roster().record(id)));
        self.scores.forget_player(id);
        self.play.forget(id);
        self.people.delete(id);
        self.relist([id]);
    }

    fn advance(&mut self, elapsed: Duration) {
        match self.tournament.advance(elapsed) {
            Countdown::Unremarkable => {}
            Countdown::DueForSaving => self.save_lesson(),
            Countdown::Over => self.end_tournament(),
        }
        let (play, mut context) = self.play_in_context();
        play.advance(elapsed, &mut context);
    }

    fn mark_present(&mut self, id: PlayerId) {
        if self.lesson.mark_present(id) {
            self.changes.attendance.insert((self.lesson.id(), id));
        }
    }

    fn save_player(&mut self, id: PlayerId) {
        self.changes
            .players
            .insert(id, self.people.roster().record(id).clone());
    }

    fn save_lesson(&mut self) {
        let record = self
            .lesson
            .record(self.people.alias_choice(), self.tournament.record());
        self.changes.lessons.insert(record.id, record);
    }

    /// Brings the listings up to date for these players. `handle` does so for everybody who is told
    /// anything, so only a change that its player does not hear of needs a call.
    fn relist(&mut self, players: impl IntoIterator<Item = PlayerId>) {
        for id in players {
            let listing = self.view().listing_of(id);
            self.listings.update(id, listing);
        }
    }
}
