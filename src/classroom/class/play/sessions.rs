//! Each named player's own dialogue with the computer: games, claims and quizzes, and counting them.

use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::assignments::{self, Assignment, Assignments};
use super::results::record_solo;
use crate::classroom::class::people::People;
use crate::classroom::class::step::StepContext;
use crate::classroom::class::{PlayerId, TaskId};
use crate::classroom::protocol::{ClassEvent, ClassNotice, TaskChange, TaskKind, TaskState};
use crate::game::{Attempt, Ending, Kind, Record, Side, Variant};
use crate::protocol::Command;
use crate::session::{Outcome, Session};

/// Everybody who has connected since the start has a session, which outlasts the connection.
pub(super) struct Sessions {
    by_player: FxHashMap<PlayerId, Box<Session>>,
    assignments: Assignments,
    rng: Rng,
}

impl Sessions {
    pub(super) fn new(rng: Rng) -> Self {
        Self {
            by_player: FxHashMap::default(),
            assignments: Assignments::default(),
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
        self.assignments.set(id, None);
    }

    /// Counts whatever the command finishes, and returns its outcome.
    pub(super) fn handle(
        &mut self,
        id: PlayerId,
        command: Command,
        step: &mut StepContext<'_>,
    ) -> Outcome {
        if command == Command::Resign && self.suspend_quiz(id, step) {
            return Outcome::Answered;
        }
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

    pub(super) fn assignments(&self) -> &Assignments {
        &self.assignments
    }

    /// Starts or resumes a task that the player can do. They must have nothing in hand.
    pub(super) fn start_task(
        &mut self,
        id: PlayerId,
        assignment: Assignment,
        step: &mut StepContext<'_>,
    ) {
        let Assignment { task, kind, game } = assignment.clone();
        self.assign(id, Some(assignment));
        let work = step.tasks.get(task).and_then(|task| task.work_of(id));
        let quiz = work.and_then(|work| work.quiz(&game));
        if work.is_none_or(|work| work.state == TaskState::NotStarted) {
            step.record_work(task, id, |_| {});
        }
        step.tell_of_task(id, task, TaskChange::Started);
        match (kind, quiz) {
            (TaskKind::Quiz, Some(quiz)) => self.entry(id).begin_quiz(quiz, step.people.outbox(id)),
            (TaskKind::Quiz, None) => {
                self.deal_quiz(id, game, step);
                self.count(id, &Outcome::Answered, step);
            }
            (TaskKind::Challenges, _) => {
                self.entry(id)
                    .challenge(game, Kind::Challenge, step.people.outbox(id))
            }
            (TaskKind::Play, _) => drop(self.handle(
                id,
                Command::Play {
                    game: game.name.clone(),
                    piles: Vec::new(),
                },
                step,
            )),
            (TaskKind::Claim | TaskKind::Matches, _) => {}
        }
    }

    /// Takes a player off their task. A challenge goes on as one of their own, and a quiz is taken
    /// away; this returns whether one was.
    pub(super) fn release(&mut self, id: PlayerId) -> bool {
        let had_quiz = self.assignments.task_of(id, TaskKind::Quiz).is_some()
            && self.entry(id).take_quiz().is_some();
        self.assign(id, None);
        had_quiz
    }

    /// Puts away the teacher's quiz, if that is in hand, and returns whether it was. It is saved already.
    pub(super) fn suspend_quiz(&mut self, id: PlayerId, step: &mut StepContext<'_>) -> bool {
        let Some(task) = self.assignments.task_of(id, TaskKind::Quiz) else {
            return false;
        };
        step.tell_of_task(id, task, TaskChange::Suspended);
        self.release(id)
    }

    /// Gives a player who was left waiting in a tournament a match against the computer.
    pub(super) fn start_stand_in(&mut self, id: PlayerId, step: &mut StepContext<'_>) {
        step.tournament.note_match(id);
        step.people.tell(id, ClassNotice::StandIn);
        self.entry(id).challenge(
            Arc::clone(step.lesson.game()),
            Kind::Match,
            step.people.outbox(id),
        );
    }

    fn deal_quiz(&mut self, id: PlayerId, game: Arc<Variant>, step: &mut StepContext<'_>) {
        let study = step.studies.of(id);
        self.entry(id).deal_quiz(
            Arc::clone(&game),
            |piles| study.has_met(&game, piles),
            step.people.outbox(id),
        );
    }

    /// Loses a match against the computer, and abandons any other game or the player's own quiz.
    pub(super) fn give_up(&mut self, id: PlayerId, ending: Ending, step: &mut StepContext<'_>) {
        self.suspend_quiz(id, step);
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
        self.assign(id, None);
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

    fn assign(&mut self, id: PlayerId, assignment: Option<Assignment>) {
        self.entry(id)
            .assign_game(assignment.as_ref().map(|it| Arc::clone(&it.game)));
        self.assignments.set(id, assignment);
    }

    fn entry(&mut self, id: PlayerId) -> &mut Session {
        self.by_player
            .entry(id)
            .or_insert_with(|| Box::new(Session::new(self.rng.fork())))
    }

    fn count(&mut self, id: PlayerId, outcome: &Outcome, step: &mut StepContext<'_>) {
        let task_of = |kind| self.assignments.task_of(id, kind);
        match outcome {
            Outcome::Answered => {
                if let Some(task) = task_of(TaskKind::Quiz)
                    && let Some(quiz) = self.of(id).and_then(Session::quiz)
                {
                    assignments::record_quiz(task, id, quiz, step);
                }
            }
            Outcome::Extension(_) | Outcome::Quit | Outcome::Rematch => {}
            Outcome::GameEnded(record, terms) => {
                record_solo(id, Arc::clone(record), *terms, step);
                if let Some(task) = task_of(TaskKind::Challenges) {
                    assignments::record_challenge(
                        task,
                        id,
                        record.winner == Some(Side::Player),
                        step,
                    );
                    self.assign(id, None);
                }
            }
            Outcome::StartQuiz(game) => self.deal_quiz(id, Arc::clone(game), step),
            Outcome::QuizEnded(quiz) => match task_of(TaskKind::Quiz) {
                Some(task) => {
                    assignments::record_quiz(task, id, quiz, step);
                    self.assign(id, None);
                }
                None => {
                    step.change_study(id, quiz.variant(), |study| study.add_own_quiz(quiz));
                    step.changes.tells_of_a_study |= !step.changes.studies.is_empty();
                }
            },
            Outcome::Claimed(game, claim) => {
                step.change_study(id, game, |study| study.add_claim(game, (**claim).clone()));
                step.changes.tells_of_a_study |= !step.changes.studies.is_empty();
                assignments::record_claim(id, game, claim, step);
                let is_done = |task: TaskId| {
                    step.tasks
                        .get(task)
                        .is_none_or(|task| !task.can_be_done_by(id))
                };
                if task_of(TaskKind::Claim).is_some_and(is_done) {
                    self.assign(id, None);
                }
            }
            Outcome::Score => {
                let score = step.score_of(id);
                step.people.outbox(id).push(score.into());
            }
            Outcome::Status => {
                let streaks = step.progress_of(id).streaks();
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
