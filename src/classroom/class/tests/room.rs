//! A class driven as the server drives it, with the screen of every connection that it has had.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;
use jiff::Timestamp;

use super::*;
use crate::classroom::protocol::{
    ClassCommand, ClassEvent, ClassRefusal, Device, VOCABULARY, Welcome,
};
use crate::game::{Catalog, Game, letter};
use crate::protocol::{Event, Farewell, Line, Prompt, View};
use crate::scoreboard::Tally;
use crate::session::{Guest, Shared};

pub(crate) fn policy() -> Policy {
    Policy {
        game: "sticks".into(),
        hints: true,
        move_clock: Duration::from_secs(30),
        rejoin_grace: Duration::from_secs(60),
        max_players: 100,
        aliases: false,
        time_zone: jiff::tz::TimeZone::UTC,
    }
}

pub(crate) struct Room {
    class: Class,
    /// The wall clock.
    pub(crate) now: Timestamp,
    screens: HashMap<ConnectionId, Screen>,
    last_connection: u64,
    /// The connections that the network has cut off, and how long ago.
    cut_off: HashMap<ConnectionId, Duration>,
    unseen_games: HashSet<ConnectionId>,
    /// What the class has asked to have saved, until a test takes it.
    pub(crate) unsaved: Changes,
    /// What it has sent, until a screen is read or a test takes it.
    pub(crate) sent: Vec<Delivery>,
}

#[derive(Default)]
struct Screen {
    view: View,
    unread: String,
    code: Option<String>,
}

impl Room {
    pub(crate) fn new(policy: Policy, seed: u64) -> Self {
        let saved = Saved::new(ClassId::FIRST);
        Self::restored(&policy, seed, saved, [7; 16], Tally::default())
    }

    pub(crate) fn restored(
        policy: &Policy,
        seed: u64,
        saved: Saved,
        salt: Salt,
        totals: Tally,
    ) -> Self {
        let shared = Arc::new(Shared::new(
            Catalog::new([], 1000).unwrap(),
            1000,
            &VOCABULARY,
        ));
        shared.scoreboard.carry_over(totals);
        let mut secret = Rng::with_seed(seed);
        let codes = Codes::new(salt, move || secret.u64(..));
        Self {
            class: Class::new(
                shared,
                Arc::default(),
                policy,
                saved,
                codes,
                Rng::with_seed(seed),
            ),
            now: "2027-01-04T09:00:00Z".parse().unwrap(),
            screens: HashMap::new(),
            last_connection: 0,
            cut_off: HashMap::new(),
            unseen_games: HashSet::new(),
            unsaved: Changes::default(),
            sent: Vec::new(),
        }
    }

    pub(super) fn standard() -> Self {
        Self::new(policy(), 1)
    }

    /// Ann and Bob in a match that Ann is to start, with nothing unread.
    pub(super) fn with_match() -> (Self, ConnectionId, ConnectionId) {
        let mut room = Self::standard();
        let (ann, bob) = (room.join("Ann"), room.join("Bob"));
        room.say(ann, "match");
        room.say(bob, "match");
        room.say(ann, "yes");
        room.read(bob);
        (room, ann, bob)
    }

    pub(crate) fn step(&mut self, input: Input) -> Reply {
        let is_saved_first = matches!(&input, Input::Teacher(command) if command.is_saved_first());
        let effects = self.class.handle(input, self.now);
        if !matches!(effects.reply, Reply::TeacherRefused(_)) {
            assert_eq!(matches!(effects.reply, Reply::Propose(_)), is_saved_first);
        }
        self.unsaved.append(effects.changes);
        let is_start =
            |event: &ClassEvent| matches!(event, ClassEvent::Session(Event::Started { .. }));
        let lost = effects.deliveries.iter().filter(|sent| {
            self.cut_off.contains_key(&sent.connection) && sent.events.iter().any(is_start)
        });
        self.unseen_games.extend(lost.map(|sent| sent.connection));
        self.sent.extend(effects.deliveries);
        match effects.reply {
            Reply::Propose(proposal) => {
                self.unsaved.append(proposal.changes);
                self.step(Input::Commit(Box::new(proposal.commit)))
            }
            reply => reply,
        }
    }

    pub(crate) fn view(&self) -> ClassView<'_> {
        self.class.view()
    }

    /// A new guest gives a command that is meant to make them a named player.
    pub(crate) fn enter(&mut self, command: ClassCommand) -> Result<ConnectionId, ClassRefusal> {
        self.enter_from(None, command)
    }

    pub(super) fn enter_from(
        &mut self,
        device: Option<Device>,
        command: ClassCommand,
    ) -> Result<ConnectionId, ClassRefusal> {
        self.last_connection += 1;
        let connection = ConnectionId(self.last_connection);
        let newcomer = Newcomer::of(&Guest::new(Rng::with_seed(self.last_connection)), device);
        match self.step(Input::Guest(connection, command, newcomer)) {
            Reply::GuestRefused(refusal) => Err(refusal),
            _ => Ok(connection),
        }
    }

    pub(super) fn try_join(&mut self, name: &str) -> Result<ConnectionId, ClassRefusal> {
        self.enter(ClassCommand::Join(name.into()))
    }

    /// A named player who has read their welcome.
    pub(super) fn join(&mut self, name: &str) -> ConnectionId {
        let connection = self.try_join(name).unwrap();
        self.read(connection);
        connection
    }

    pub(super) fn try_rejoin(&mut self, code: &str) -> Result<ConnectionId, ClassRefusal> {
        self.enter(ClassCommand::Rejoin(code.into()))
    }

    /// A new connection for the player who was given their code on `old`.
    pub(super) fn rejoin(&mut self, old: ConnectionId) -> ConnectionId {
        let code = self.code(old);
        let connection = self.try_rejoin(&code).unwrap();
        self.screens.entry(connection).or_default().code = Some(code);
        connection
    }

    pub(super) fn code(&self, connection: ConnectionId) -> String {
        self.screens[&connection].code.clone().unwrap()
    }

    pub(crate) fn leave(&mut self, connection: ConnectionId, farewell: Farewell) {
        self.step(Input::Left(connection, farewell));
    }

    pub(crate) fn hang_up(&mut self, connection: ConnectionId) {
        self.leave(connection, Farewell::EndOfInput);
    }

    pub(crate) fn type_line(&mut self, connection: ConnectionId, line: &str) {
        let command = self.view().shared.parse(&Line::from_bytes(line.as_bytes()));
        self.step(Input::Line(connection, command.into()));
    }

    pub(super) fn say(&mut self, connection: ConnectionId, line: &str) -> String {
        self.type_line(connection, line);
        self.read(connection)
    }

    pub(super) fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds * 10 {
            self.pass(Duration::from_millis(100));
        }
    }

    /// Lets time pass, and then reports on each connection as its task would.
    pub(crate) fn pass(&mut self, time: Duration) {
        self.now += time;
        self.step(Input::Elapsed(time));
        self.cut_off.values_mut().for_each(|ago| *ago += time);
        for connection in (1..=self.last_connection)
            .map(ConnectionId)
            .filter(|&it| self.player_on(it).is_some())
            .collect_vec()
        {
            let ago = self.cut_off.get(&connection).copied().unwrap_or_default();
            let has_seen_game = !self.unseen_games.contains(&connection);
            let contact = if ago.as_secs() < 3 {
                Contact::Heard { ago }
            } else {
                Contact::Silent { has_seen_game }
            };
            self.step(Input::Contact(connection, contact));
        }
    }

    /// The network stops carrying anything on this connection, and closes nothing.
    pub(crate) fn cut(&mut self, connection: ConnectionId) {
        self.cut_off.insert(connection, Duration::ZERO);
    }

    pub(crate) fn mend(&mut self, connection: ConnectionId) {
        self.cut_off.remove(&connection);
        self.unseen_games.remove(&connection);
        self.pass(Duration::ZERO);
    }

    pub(super) fn try_command(&mut self, command: TeacherCommand) -> Result<Reply, TeacherError> {
        match self.step(Input::Teacher(command)) {
            Reply::TeacherRefused(error) => Err(error),
            reply => Ok(reply),
        }
    }

    #[track_caller]
    pub(super) fn command(&mut self, command: TeacherCommand) -> Reply {
        self.try_command(command).unwrap()
    }

    pub(super) fn adjust(&mut self, change: Value) {
        self.command(TeacherCommand::Adjust(
            serde_json::from_value(change).unwrap(),
        ));
    }

    pub(super) fn amend(&mut self, id: PlayerId, change: Value) -> Result<(), TeacherError> {
        self.try_command(TeacherCommand::Amend(
            id,
            serde_json::from_value(change).unwrap(),
        ))
        .map(drop)
    }

    pub(super) fn start_lesson(&mut self) {
        self.command(TeacherCommand::StartLesson {
            title: String::new(),
        });
    }

    pub(super) fn set_task(&mut self, task: Value) -> Result<(), TeacherError> {
        self.try_command(TeacherCommand::SetTask(
            serde_json::from_value(task).unwrap(),
        ))
        .map(drop)
    }

    pub(super) fn amend_task(&mut self, number: u64, change: Value) {
        self.command(TeacherCommand::AmendTask(
            TaskId(number),
            serde_json::from_value(change).unwrap(),
        ));
    }

    /// Some fields of what the teacher sees of one pupil's work.
    pub(super) fn work(&self, number: u64, name: &str, fields: &[&str]) -> Value {
        let task = serde_json::to_value(self.view().task_details(TaskId(number))).unwrap();
        let pupil = task["pupils"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == name)
            .unwrap();
        fields.iter().map(|&field| pupil[field].clone()).collect()
    }

    pub(super) fn overview(&self) -> Value {
        serde_json::to_value(self.view().overview()).unwrap()
    }

    pub(super) fn start_tournament(&mut self, minutes: f64) {
        self.command(TeacherCommand::StartTournament { minutes });
    }

    /// What has come since this screen was last read.
    pub(super) fn read(&mut self, connection: ConnectionId) -> String {
        for Delivery {
            connection,
            cause,
            events,
            ..
        } in self.sent.drain(..)
        {
            let screen = self.screens.entry(connection).or_default();
            for event in &events {
                if let ClassEvent::Joined(Welcome {
                    code: Some(code), ..
                }) = event
                {
                    screen.code = Some(code.clone());
                }
            }
            screen.unread += &String::from_utf8(screen.view.render(cause, &events)).unwrap();
        }
        std::mem::take(&mut self.screens.entry(connection).or_default().unread)
            .replace("\r\n", "\n")
    }

    pub(super) fn read_json(&mut self, connection: ConnectionId) -> Vec<Value> {
        self.read(connection)
            .lines()
            .map(|line| line.parse().unwrap())
            .collect()
    }

    pub(crate) fn player_on(&self, connection: ConnectionId) -> Option<PlayerId> {
        self.view().people.connections().player_on(connection)
    }

    pub(super) fn game_waiting_for(&self, connection: ConnectionId) -> Option<&Game> {
        self.view()
            .play
            .game_waiting_for(self.player_on(connection)?)
    }

    /// The best answer to what this player is being asked, if they are in a game and on turn.
    pub(crate) fn best_line(&self, connection: ConnectionId) -> Option<String> {
        let (view, id) = (self.view(), self.player_on(connection)?);
        if let Prompt::Quiz { piles, .. } = view.play.prompt(id) {
            let position = view.lesson.game().solver.position(piles.sizes()).ok()?;
            return Some(
                position
                    .find_winning_moves()
                    .next()
                    .map_or("0".to_owned(), |best| {
                        format!("{}{}", letter(best.pile()), best.count())
                    }),
            );
        }
        let game = self.game_waiting_for(connection)?;
        let position = game.position();
        let best = position
            .winning_moves()
            .first()
            .copied()
            .or(position.legal_moves().next())?;
        Some(match game.is_choosing() {
            true if position.is_won() => "yes".to_owned(),
            true => "no".to_owned(),
            false => format!("{}{}", letter(best.pile()), best.count()),
        })
    }

    /// Has the loser of a match that has just begun give it up, once both have made two moves.
    pub(super) fn lose_in_earnest(&mut self, loser: ConnectionId, winner: ConnectionId) {
        for _ in 0..5 {
            let mover = [loser, winner]
                .into_iter()
                .find(|&it| self.game_waiting_for(it).is_some())
                .unwrap();
            let is_choosing = self.game_waiting_for(mover).unwrap().is_choosing();
            self.type_line(mover, if is_choosing { "yes" } else { "1" });
        }
        self.type_line(loser, "resign");
    }

    pub(super) fn win_challenge(&mut self, connection: ConnectionId) -> String {
        self.say(connection, "challenge");
        self.finish_perfectly(connection)
    }

    /// Plays out a game against the computer, or a quiz, and returns the last reply.
    pub(super) fn finish_perfectly(&mut self, connection: ConnectionId) -> String {
        let mut reply = String::new();
        while let Some(line) = self.best_line(connection) {
            reply = self.say(connection, &line);
        }
        reply
    }

    /// The register, in the order of the teacher's page.
    pub(super) fn pupils(&self) -> Vec<Value> {
        let pupils = self.view().pupils(PlayerId(0), usize::MAX).into_iter();
        pupils
            .sorted_by_key(Pupil::need_for_help)
            .map(|it| serde_json::to_value(it).unwrap())
            .collect()
    }

    /// What the teacher's page says about this player.
    pub(super) fn pupil(&self, name: &str) -> Value {
        self.pupils()
            .into_iter()
            .find(|pupil| pupil["name"] == name)
            .unwrap()
    }

    pub(crate) fn board(&self) -> Value {
        serde_json::to_value(self.view().board()).unwrap()
    }
}
