//! Each named player's own dialogue with the computer: games, claims and quizzes, and counting them.

use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::results::record_solo;
use crate::classroom::class::PlayerId;
use crate::classroom::class::people::People;
use crate::classroom::class::step::StepContext;
use crate::classroom::protocol::{ClassEvent, ClassNotice};
use crate::game::{Attempt, Ending, Kind, Quiz, Record, Side, Variant};
use crate::protocol::Command;
use crate::session::{Outcome, Session};

/// Everybody who has connected since the start has a session, which outlasts the connection.
pub(super) struct Sessions {
    by_player: FxHashMap<PlayerId, Box<Session>>,
    rng: Rng,
}

impl Sessions {
    pub(super) fn new(rng: Rng) -> Self {
        Self {
            by_player: FxHashMap::default(),
            rng,
        }
    }

    pub(super) fn of(&self, id: PlayerId) -> Option<&Session> {
        self.by_player.get(&id).map(|session| &**session)
    }

    pub(super) fn players(&self) -> Vec<PlayerId> {
        self.by_player.keys().copied().collect()
    }

    /// `as_guest` is the session that the player's new connection has had until now.
    pub(super) fn arrive(&mut self, id: PlayerId, as_guest: Session, people: &mut People) {
        match self.by_player.get_mut(&id) {
            Some(session) => session.resume(&as_guest, people.outbox(id)),
            None => drop(self.by_player.insert(id, Box::new(as_guest))),
        }
    }

    pub(super) fn forget(&mut self, id: PlayerId) {
        self.by_player.remove(&id);
    }

    /// Counts whatever the command finishes, and returns its outcome.
    pub(super) fn handle(
        &mut self,
        id: PlayerId,
        command: Command,
        step: &mut StepContext<'_>,
    ) -> Outcome {
        let session = self.entry(id);
        if let Some((game, attempt)) = session.attempt(&command) {
            record_attempt(id, game, &attempt, step);
        }
        let outcome = session.handle(
            command,
            step.shared,
            step.lesson.settings(),
            step.people.outbox(id),
        );
        self.count(id, &outcome, step);
        outcome
    }

    /// Gives a player who was left waiting in a tournament a match against the computer.
    pub(super) fn start_stand_in(&mut self, id: PlayerId, step: &mut StepContext<'_>) {
        step.tournament.note_match(id, None, true);
        step.people.tell(id, ClassNotice::StandIn);
        self.entry(id).challenge(
            Arc::clone(step.lesson.game()),
            Kind::Match,
            step.people.outbox(id),
        );
    }

    /// The player must have nothing in hand.
    pub(super) fn start_quiz(
        &mut self,
        id: PlayerId,
        game: Arc<Variant>,
        step: &mut StepContext<'_>,
    ) {
        let study = step.studies.of(id);
        self.entry(id).start_quiz(
            Arc::clone(&game),
            |piles| study.has_met(&game, piles),
            step.people.outbox(id),
        );
    }

    /// Loses a match against the computer, and abandons any other game or a quiz.
    pub(super) fn give_up(&mut self, id: PlayerId, ending: Ending, step: &mut StepContext<'_>) {
        let Some(session) = self.by_player.get_mut(&id) else {
            return;
        };
        let winner = (session.kind() == Some(Kind::Match)).then_some(Side::Rival);
        let outcome = match session.take_quiz() {
            Some(quiz) => Outcome::QuizEnded(quiz),
            None => session.finish(winner, ending, step.people.outbox(id)),
        };
        self.count(id, &outcome, step);
    }

    /// Ends the game or the quiz in hand without counting it, and returns whether there was one.
    pub(super) fn void(&mut self, id: PlayerId) -> bool {
        let session = self.entry(id);
        session.take_quiz().is_some()
            || matches!(
                session.finish(None, Ending::Absent, &mut Vec::<ClassEvent>::new()),
                Outcome::GameEnded(..)
            )
    }

    /// Tells a player the result of a match against a person.
    pub(super) fn announce_match(
        &mut self,
        id: PlayerId,
        record: Arc<Record>,
        side: Side,
        people: &mut People,
    ) {
        self.entry(id)
            .announce_result(record, side, None, people.outbox(id));
    }

    fn entry(&mut self, id: PlayerId) -> &mut Session {
        self.by_player
            .entry(id)
            .or_insert_with(|| Box::new(Session::new(self.rng.fork())))
    }

    fn count(&mut self, id: PlayerId, outcome: &Outcome, step: &mut StepContext<'_>) {
        match outcome {
            Outcome::Answered | Outcome::Extension(_) | Outcome::Quit | Outcome::Rematch => {}
            Outcome::GameEnded(record, terms) => record_solo(id, Arc::clone(record), *terms, step),
            Outcome::StartQuiz(game) => self.start_quiz(id, Arc::clone(game), step),
            Outcome::QuizEnded(quiz) => record_quiz(id, quiz, step),
            Outcome::Claimed(game, claim) => {
                step.change_study(id, game, |study| study.add_claim(game, (**claim).clone()));
                step.changes.tells_of_a_study |= !game.is_private;
            }
            Outcome::Score => {
                let score = step.score_of(id);
                step.people.outbox(id).push(score.into());
            }
            Outcome::Status => {
                let streaks = step.scores.this_lesson().of(id).streaks();
                let status = self
                    .entry(id)
                    .status(step.shared, step.lesson.settings(), streaks);
                step.people.outbox(id).push(status.into());
            }
        }
    }
}

/// A move counts as it is made, so leaving a game takes no mistake back.
pub(super) fn record_attempt(
    id: PlayerId,
    game: &Variant,
    attempt: &Attempt<'_>,
    step: &mut StepContext<'_>,
) {
    if step.studies.of(id).is_news(game, attempt) {
        step.change_study(id, game, |study| study.add_attempt(game, attempt));
    }
}

fn record_quiz(id: PlayerId, quiz: &Quiz, step: &mut StepContext<'_>) {
    step.change_study(id, quiz.variant(), |study| study.add_quiz(quiz));
    step.changes.tells_of_a_study |= !quiz.variant().is_private;
}
