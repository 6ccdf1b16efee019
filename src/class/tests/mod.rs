//! The class on virtual time, with no sockets.

mod lesson;
mod matches;
mod names;
pub(crate) mod simulation;
mod tournament;
mod understanding;

use std::collections::HashMap;

use serde_json::Value;

use super::*;
use crate::game::{Catalog, letter};
use crate::protocol::{Command, Farewell, Line, Outbox, Refusal, View};

fn policy() -> Policy {
    Policy {
        game: "sticks".into(),
        hints: true,
        move_clock: Duration::from_secs(30),
        rejoin_grace: Duration::from_secs(60),
        max_players: 100,
        aliases: false,
    }
}

/// A class, and the screen of every connection that it has had.
pub(crate) struct Room {
    pub(crate) class: Class,
    screens: HashMap<ConnectionId, Screen>,
    last_link: u64,
}

#[derive(Default)]
struct Screen {
    view: View,
    unread: String,
    code: Option<String>,
}

impl Room {
    pub(crate) fn new(policy: Policy, seed: u64) -> Self {
        let mut saved = Saved::default();
        saved.lesson.id = LessonId(1);
        let shared = Arc::new(Shared::new(Catalog::new([], 1000).unwrap(), 1000));
        let mut secret = Rng::with_seed(seed);
        let codes = Codes::new([7; 16], move || secret.u64(..));
        Self {
            class: Class::new(shared, policy, saved, codes, Rng::with_seed(seed)),
            screens: HashMap::new(),
            last_link: 0,
        }
    }

    fn standard() -> Self {
        Self::new(policy(), 1)
    }

    fn connect(&mut self) -> (ConnectionId, Session) {
        self.last_link += 1;
        (
            ConnectionId(self.last_link),
            Session::new(Rng::with_seed(self.last_link)),
        )
    }

    fn try_join(&mut self, name: &str) -> Result<ConnectionId, Refusal> {
        let (link, session) = self.connect();
        self.class.join(link, name, false, session).map(|()| link)
    }

    /// A named player who has read their welcome.
    fn join(&mut self, name: &str) -> ConnectionId {
        let link = self.try_join(name).unwrap();
        self.read(link);
        link
    }

    /// A new connection for the player who was given their code on `old`.
    fn rejoin(&mut self, old: ConnectionId) -> ConnectionId {
        let (code, (link, session)) = (self.code(old), self.connect());
        self.class.rejoin(link, &code, &session).unwrap();
        self.screens.entry(link).or_default().code = Some(code);
        link
    }

    fn code(&self, link: ConnectionId) -> String {
        self.screens[&link].code.clone().unwrap()
    }

    fn drop_link(&mut self, link: ConnectionId) {
        self.class.leave(link, Farewell::EndOfInput);
    }

    fn say(&mut self, link: ConnectionId, line: &str) -> String {
        self.class
            .line(link, Command::parse(&Line::from_bytes(line.as_bytes())));
        self.read(link)
    }

    fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds * 10 {
            self.class.advance(Duration::from_millis(100));
        }
    }

    /// What has come since this screen was last read.
    fn read(&mut self, link: ConnectionId) -> String {
        for Delivery {
            link,
            cause,
            events,
        } in self.class.deliveries.drain(..)
        {
            let screen = self.screens.entry(link).or_default();
            let mut reply = screen.view.reply(cause);
            for event in events {
                if let Event::Joined {
                    code: Some(code), ..
                } = &event
                {
                    screen.code = Some(code.clone());
                }
                reply.send(event);
            }
            screen.unread += &String::from_utf8(reply.finish()).unwrap();
        }
        std::mem::take(&mut self.screens.entry(link).or_default().unread).replace("\r\n", "\n")
    }

    fn read_json(&mut self, link: ConnectionId) -> Vec<Value> {
        self.read(link)
            .lines()
            .map(|line| line.parse().unwrap())
            .collect()
    }

    /// Ann and Bob in a match that Ann is to start, with nothing unread.
    fn with_match() -> (Self, ConnectionId, ConnectionId) {
        let mut room = Self::standard();
        let (ann, bob) = (room.join("Ann"), room.join("Bob"));
        room.say(ann, "match");
        room.say(bob, "match");
        room.say(ann, "yes");
        room.read(bob);
        (room, ann, bob)
    }

    /// The best answer to what this player is being asked, if they are in a game and on turn.
    fn best_line(&self, link: ConnectionId) -> Option<String> {
        let (game, _) = self.class.asking(self.class.roster.on_link(link)?)?;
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

    /// What the teacher's page says about this player.
    fn pupil(&self, name: &str) -> Value {
        let mut pupils = self
            .class
            .pupils()
            .into_iter()
            .map(|it| serde_json::to_value(it).unwrap());
        pupils.find(|pupil| pupil["name"] == name).unwrap()
    }

    fn board(&self) -> Value {
        serde_json::to_value(self.class.board()).unwrap()
    }

    fn win_challenge(&mut self, link: ConnectionId) -> String {
        let mut reply = self.say(link, "challenge");
        while let Some(line) = self.best_line(link) {
            reply = self.say(link, &line);
        }
        reply
    }
}

#[track_caller]
fn has(text: String, expected: &str) {
    assert!(text.contains(expected), "{expected:?} is not in:\n{text}");
}
