//! The class itself, which connects its parts and ends each step.

use std::sync::Arc;

use fastrand::Rng;
use jiff::Timestamp;
use smallvec::SmallVec;

use super::lesson::{Demonstration, Lesson, Tournament};
use super::people::People;
use super::play::Play;
use super::scores::{Scores, Studies};
use super::step::{Relisted, StepContext};
use super::tasks::Tasks;
use super::views::Listings;
use super::{
    Changes, ClassView, CodeHash, Codes, Effects, Input, PlayerId, Policy, Reply, Saved, arrivals,
    teacher,
};
use crate::classroom::online::OnlineCount;
use crate::classroom::protocol::{ClassCommand, ClassEvent, PlayerCommand, waiting};
use crate::session::{GameSettings, Shared};

/// One class: its players, its lesson, and every game that they have in hand.
///
/// [`handle`](Self::handle) is the only way to change it, and [`view`](Self::view) the way to read
/// it. The caller must
/// - save each step's changes in order, and pass on that step's deliveries and reply only after that;
/// - keep each connection's deliveries in order, and report [`Input::Left`] when one breaks;
/// - report [`Input::Contact`] for players in a match, since nobody runs out of time otherwise;
/// - report [`Input::Elapsed`] several times a second while it [needs time](Self::needs_time).
///
/// A class that is built from what was saved equals this one, but for connections and games in hand.
pub(crate) struct Class {
    shared: Arc<Shared>,
    online: Arc<OnlineCount>,
    people: People,
    lesson: Lesson,
    tournament: Tournament,
    play: Play,
    scores: Scores,
    studies: Studies,
    tasks: Tasks,
    demonstration: Demonstration,
    listings: Listings,
}

impl Class {
    pub(crate) fn new(
        shared: Arc<Shared>,
        online: Arc<OnlineCount>,
        policy: &Policy,
        saved: Saved,
        codes: Codes,
        rng: Rng,
    ) -> Self {
        let with_games: Vec<PlayerId> = saved.ledger.players().map(|(id, _)| id).collect();
        let mut class = Self {
            people: People::new(
                saved.players,
                saved.lesson.id.class().player(saved.last_player),
                saved.lesson.aliases,
                codes,
                policy,
            ),
            tournament: Tournament::resume(saved.lesson.tournament, &saved.fixtures),
            tasks: Tasks::new(
                saved.tasks,
                saved.lesson.id.class().task(saved.last_task),
                policy.time_zone.clone(),
            ),
            lesson: Lesson::new(
                saved.lesson,
                saved.attendees,
                saved.earlier_lessons,
                policy,
                &shared,
            ),
            play: Play::new(policy, rng),
            scores: Scores::new(saved.ledger, saved.earlier),
            studies: Studies::new(saved.studies),
            demonstration: Demonstration::default(),
            listings: Listings::default(),
            shared,
            online,
        };
        if class.lesson.has_ended() {
            class.tasks.carry_over();
        }
        class.relist(with_games);
        class.relist(class.studies.players().collect::<Vec<_>>());
        class
    }

    /// Takes one step. `now` is the wall clock, which dates work and ends a lesson that nobody attends.
    pub(crate) fn handle(&mut self, input: Input, now: Timestamp) -> Effects {
        // The connection, if any, that is waiting for the answer to a line.
        let asking = match input {
            Input::Guest(connection, ..) | Input::Line(connection, _) => Some(connection),
            _ => None,
        };
        let (reply, changes) = match self.answer_question(&input) {
            Some(reply) => (reply, Changes::default()),
            None => self.apply(input, now),
        };
        self.relist(
            self.people
                .connections()
                .concerned()
                .collect::<SmallVec<[_; 4]>>(),
        );
        let asker = asking.and_then(|connection| self.people.connections().player_on(connection));
        let deliveries = self.people.take_deliveries(asker, |id| {
            if self.lesson.is_paused() {
                waiting::PAUSED
            } else {
                self.play.prompt(id)
            }
        });
        Effects {
            changes,
            deliveries,
            reply,
        }
    }

    pub(crate) fn view(&self) -> ClassView<'_> {
        ClassView {
            online: self.online.now(),
            shared: &self.shared,
            lesson: &self.lesson,
            tournament: &self.tournament,
            people: &self.people,
            play: &self.play,
            scores: &self.scores,
            studies: &self.studies,
            tasks: &self.tasks,
            demonstration: &self.demonstration,
            listings: &self.listings,
        }
    }

    /// What the lesson sets for guests as well.
    pub(crate) fn settings(&self) -> GameSettings {
        self.lesson.settings()
    }

    /// Whether a lesson is in progress with hints turned off.
    pub(crate) fn withholds_hints(&self) -> bool {
        !self.lesson.settings().hints && !self.lesson.has_ended()
    }

    /// Whether any clock is running. While none is, [`Input::Elapsed`] would change nothing.
    pub(crate) fn needs_time(&self) -> bool {
        self.lesson.attendance().can_time_out()
            || (!self.lesson.is_paused()
                && (self.tournament.is_running() || self.play.needs_time()))
    }

    /// Whether a player has the rejoin code with this [hash](super::hash_code).
    pub(crate) fn has_code(&self, code: &CodeHash) -> bool {
        self.people.has_code(code)
    }

    /// Answers `who` and `top`, which need a view of the whole class and change nothing.
    fn answer_question(&mut self, input: &Input) -> Option<Reply> {
        let (Input::Guest(connection, command, _)
        | Input::Line(connection, PlayerCommand::Class(command))) = input
        else {
            return None;
        };
        let asker = self.people.connections().player_on(*connection);
        let answer = match command {
            ClassCommand::Who => self.view().who(asker),
            ClassCommand::Top => self.view().top(asker),
            _ => return None,
        };
        let Some(id) = asker else {
            return Some(Reply::Notice(answer));
        };
        self.people.outbox(id).push(ClassEvent::Notice(answer));
        Some(Reply::Done)
    }

    /// Hands an input to the part that deals with it.
    fn apply(&mut self, input: Input, now: Timestamp) -> (Reply, Changes) {
        let play = &mut self.play;
        let mut step = StepContext {
            shared: &self.shared,
            lesson: &mut self.lesson,
            tournament: &mut self.tournament,
            people: &mut self.people,
            scores: &mut self.scores,
            studies: &mut self.studies,
            tasks: &mut self.tasks,
            now,
            demonstration: &mut self.demonstration,
            changes: Changes::default(),
            relisted: Relisted::Only(Vec::new()),
        };
        teacher::follow_clock(matches!(input, Input::Elapsed(_)), play, &mut step);
        let mut reply = Reply::Done;
        // Input from a connection means nothing once its player has moved to another.
        let player = input
            .connection()
            .and_then(|connection| step.people.connections().player_on(connection));
        match (input, player) {
            (Input::Guest(connection, command, newcomer), _) => {
                if let Err(refusal) =
                    arrivals::admit(connection, command, newcomer, play, &mut step)
                {
                    reply = Reply::GuestRefused(refusal);
                }
            }
            (Input::Line(_, command), Some(id)) => play.answer_line(id, command, &mut step),
            (Input::Left(_, farewell), Some(id)) => play.depart(id, farewell, &mut step),
            (Input::Contact(_, contact), Some(id)) => {
                play.games_mut().note_contact(id, contact, &mut step)
            }
            (Input::Line(..) | Input::Left(..) | Input::Contact(..), None) => {}
            (Input::Teacher(command), _) => {
                reply =
                    teacher::handle(command, play, &mut step).unwrap_or_else(Reply::TeacherRefused)
            }
            (Input::Commit(commit), _) => reply = teacher::commit(*commit, play, &mut step),
            (Input::Deleted(deleted), _) => teacher::forget(deleted, play, &mut step),
            (Input::Elapsed(_), _) if step.lesson.is_paused() => {}
            (Input::Elapsed(elapsed), _) => {
                teacher::advance_tournament(elapsed, &mut step);
                play.advance(elapsed, &mut step);
            }
        }
        let StepContext {
            changes, relisted, ..
        } = step;
        self.relist(match relisted {
            Relisted::Only(players) => players,
            Relisted::Everybody => self.listings.everybody(),
        });
        (reply, changes)
    }

    fn relist(&mut self, players: impl IntoIterator<Item = PlayerId>) {
        for id in players {
            let listing = self.view().listing_of(id);
            self.listings.update(id, listing);
        }
    }
}
