//! What each named player is doing: a game against the computer, a match, or waiting for one.

mod absence_reports;
mod absences;
mod assignments;
mod awards;
mod clocks;
mod games;
mod invitations;
mod lobby;
mod matches;
pub(super) mod pairing;
mod presence;
mod queue;
mod results;
mod sessions;
mod task_starts;

use std::time::Duration;

use fastrand::Rng;

use assignments::Assignment;
use games::Games;
use lobby::Lobby;
use task_starts::TaskStarts;

use super::people::People;
use super::step::StepContext;
use super::{PlayerId, Policy, TaskId};
use crate::classroom::protocol::{
    ClassCommand, ClassEvent, ClassNotice, ClassRefusal, Doing, PlayerCommand, TaskChange,
    TaskKind, TaskState, Voided, dismissed, waiting,
};
use crate::game::{Ending, Game, Kind};
use crate::protocol::{Command, Farewell, Prompt, Refusal};
use crate::session::{Outcome, Session};

/// The games in hand and the lobby. It decides who may do what, and keeps each player in at most one
/// of the two.
pub(super) struct Play {
    games: Games,
    lobby: Lobby,
    task_starts: TaskStarts,
}

impl Play {
    pub(super) fn new(policy: &Policy, rng: Rng) -> Self {
        Self {
            games: Games::new(policy, rng),
            lobby: Lobby::default(),
            task_starts: TaskStarts::default(),
        }
    }

    pub(super) fn games(&self) -> &Games {
        &self.games
    }

    pub(super) fn games_mut(&mut self) -> &mut Games {
        &mut self.games
    }

    pub(super) fn lobby_mut(&mut self) -> &mut Lobby {
        &mut self.lobby
    }

    /// The game that is waiting for this player's move.
    pub(super) fn game_waiting_for(&self, id: PlayerId) -> Option<&Game> {
        let is_opponents_turn = self
            .games
            .matches()
            .of(id)
            .is_some_and(|current| current.mover() != id);
        self.games.of(id).filter(|_| !is_opponents_turn)
    }

    pub(super) fn doing(&self, id: PlayerId) -> Doing {
        match self.games.kind(id) {
            Some(Kind::Practice) => Doing::Practice,
            Some(Kind::Challenge) => Doing::Challenge,
            Some(Kind::Match) => Doing::Match,
            None if self.games.is_busy(id) => Doing::Quiz,
            None if self.lobby.is_waiting(id) => Doing::Waiting,
            None => Doing::Ready,
        }
    }

    pub(super) fn prompt(&self, id: PlayerId) -> Prompt {
        match self.game_waiting_for(id) {
            Some(game) => Prompt::in_game(game, self.games.matches().time_left(id)),
            None if self.games.of(id).is_some() => waiting::FOR_OPPONENT,
            None if self.lobby.is_waiting(id) => waiting::FOR_PAIRING,
            None => self.games.quiz_prompt(id).unwrap_or(Prompt::Start),
        }
    }

    /// Shows a player who has just connected what they are in the middle of. `as_guest` is the
    /// session that the connection has had until now.
    pub(super) fn arrive(&mut self, id: PlayerId, as_guest: Session, people: &mut People) {
        self.games.arrive(id, as_guest, people);
        self.lobby.show(id, people);
    }

    /// Ends a player's connection. Quitting and being removed give up the game in hand; any other
    /// ending keeps it for the grace time.
    pub(super) fn depart(&mut self, id: PlayerId, farewell: Farewell, step: &mut StepContext<'_>) {
        match farewell {
            Farewell::Quit | dismissed::REMOVED => self.games.give_up(id, Ending::Quit, step),
            Farewell::Shutdown if self.games.of(id).is_some() => step.people.tell(
                id,
                ClassNotice::Void {
                    reason: Voided::Shutdown,
                },
            ),
            _ => {}
        }
        step.people.disconnect(id, farewell, step.score_of(id));
        match farewell {
            // Everybody else is leaving too.
            Farewell::Shutdown => {}
            dismissed::REPLACED => self.games.keep_for(id, true, step.people),
            _ => {
                self.lobby.leave(id, step.people);
                self.games.keep_for(id, false, step.people);
            }
        }
    }

    /// Answers any line but `who` and `top`.
    pub(super) fn answer_line(
        &mut self,
        id: PlayerId,
        command: PlayerCommand,
        step: &mut StepContext<'_>,
    ) {
        self.games.note_line(id, step.people);
        let refusal = self.dispatch(id, command, step).err();
        let refused =
            refusal.map(|refusal| ClassEvent::refused(refusal, self.game_waiting_for(id)));
        // Even with nothing to add, this gets the player their prompt.
        step.people.outbox(id).extend(refused);
    }

    pub(super) fn end_lesson(&mut self, step: &mut StepContext<'_>) {
        self.games.void_all(Voided::LessonEnded, step);
        self.pass_on_conduct();
        self.lobby.start_lesson();
        self.task_starts = TaskStarts::default();
    }

    /// Starts a task for a pupil as soon as they have finished what they have in hand.
    pub(super) fn start_when_free(&mut self, id: PlayerId, task: TaskId) {
        self.task_starts.schedule(id, task);
    }

    /// The teacher has moved the class on, so no earlier task decides any pupil's game.
    pub(super) fn move_on(&mut self) {
        self.games.release(|_, assignment| !assignment.is_in_hand());
    }

    /// Takes one pupil, or everybody, off a task that has been closed, deleted or reset.
    pub(super) fn release_from(&mut self, task: TaskId, pupil: Option<PlayerId>) {
        self.games.release(|id, assignment| {
            assignment.task == task && pupil.is_none_or(|pupil| pupil == id)
        });
    }

    pub(super) fn needs_time(&self) -> bool {
        self.games.needs_time() || self.lobby.needs_time() || self.task_starts.needs_time()
    }

    /// Runs every clock on. The caller leaves this out while the lesson is paused.
    pub(super) fn advance(&mut self, elapsed: Duration, step: &mut StepContext<'_>) {
        self.games.advance(elapsed, step);
        self.pass_on_conduct();
        for (id, task) in self.task_starts.advance(elapsed) {
            self.start_task_if_free(id, task, step);
        }
        self.lobby.advance(elapsed, step.people);
        self.pair_off(step);
        self.lobby.tell_finished(step.tournament, step.people);
    }

    /// Gives a command to the part that owns it.
    fn dispatch(
        &mut self,
        id: PlayerId,
        command: PlayerCommand,
        step: &mut StepContext<'_>,
    ) -> Result<(), ClassRefusal> {
        let command = match command {
            PlayerCommand::Session(command) => command,
            PlayerCommand::Invalid(refusal) => return Err(refusal),
            PlayerCommand::Class(command) => {
                return match command {
                    ClassCommand::Match(name) => self.ask_for_match(id, name.as_deref(), step),
                    ClassCommand::Cancel => self.lobby.cancel(id, step.people),
                    ClassCommand::Decline(name) => {
                        self.lobby.decline(id, name.as_deref(), step.people)
                    }
                    ClassCommand::Task(number) => self.start_task(id, number, step),
                    ClassCommand::Tasks => {
                        step.people.tell(id, step.tasks.list_for(id, false));
                        Ok(())
                    }
                    // A device matters only while its player signs in.
                    ClassCommand::Device(_) => Ok(()),
                    _ => Err(ClassRefusal::AlreadyJoined),
                };
            }
        };
        let is_about_a_game = !command.is_aside();
        let outcome = match command {
            Command::Quit => Outcome::Quit,
            _ if is_about_a_game && step.lesson.is_paused() => return Err(ClassRefusal::Paused),
            _ if is_about_a_game && self.lobby.is_waiting(id) => return Err(ClassRefusal::Waiting),
            _ if self.games.opponent_of(id).is_some()
                && (is_about_a_game || command == Command::Rules(None)) =>
            {
                return self.games.play_in_match(id, &command, step);
            }
            // A quiz resumes at the same question, so a hint meanwhile would give its answer away.
            Command::Hint { .. } | Command::Review
                if self.games.quiz_prompt(id).is_none() && has_unfinished_quiz(id, step) =>
            {
                return Err(ClassRefusal::QuizUnfinished);
            }
            _ => self.games.play_alone(id, command, step)?,
        };
        match (outcome, self.games.last_opponent(id)) {
            (Outcome::Quit, _) => self.depart(id, Farewell::Quit, step),
            (Outcome::Rematch, Some(opponent)) => self.invite(
                id,
                Some(opponent).filter(|&it| step.people.is_connected(it)),
                step,
            )?,
            (Outcome::Rematch, None) => self.ask_for_match(id, None, step)?,
            _ => {}
        }
        Ok(())
    }

    /// Answers `task`.
    fn start_task(
        &mut self,
        id: PlayerId,
        number: Option<u32>,
        step: &mut StepContext<'_>,
    ) -> Result<(), ClassRefusal> {
        if step.lesson.is_paused() {
            return Err(ClassRefusal::Paused);
        }
        let in_hand = self
            .games
            .assignment_of(id)
            .filter(|it| it.is_in_hand())
            .map(|it| it.task);
        if let Some(task) =
            in_hand.filter(|task| number.is_none_or(|number| number == task.number()))
        {
            step.tell_of_task(id, task, TaskChange::Started);
            return Ok(());
        }
        let assignment = Assignment::new(&step.tasks.choose(id, number)?.record);
        if self.games.is_busy(id) {
            return Err(Refusal::GameInProgress.into());
        }
        let kind = assignment.kind;
        self.task_starts.cancel(id, assignment.task);
        if kind != TaskKind::Matches {
            self.lobby.leave(id, step.people);
        }
        self.games.start_task(id, assignment, step);
        if kind == TaskKind::Matches {
            self.ask_for_match(id, None, step)
        } else {
            Ok(())
        }
    }

    fn start_task_if_free(&mut self, id: PlayerId, task: TaskId, step: &mut StepContext<'_>) {
        if !step.people.is_connected(id) {
            return;
        }
        if self.games.is_busy(id) || self.games.has_just_ended(id) {
            self.task_starts.retry(id, task);
        } else {
            // It is refused if the task has been closed meanwhile, which the pupil has heard of.
            let _ = self.start_task(id, Some(task.number()), step);
        }
    }

    /// Queues a player for a match, or has them invite the player who goes by `name`.
    fn ask_for_match(
        &mut self,
        id: PlayerId,
        name: Option<&str>,
        step: &mut StepContext<'_>,
    ) -> Result<(), ClassRefusal> {
        if step.lesson.is_paused() {
            return Err(ClassRefusal::Paused);
        } else if self.games.is_busy(id) {
            return Err(Refusal::GameInProgress.into());
        }
        match name {
            Some(name) => return self.invite(id, step.people.find_connected(name), step),
            None if self.lobby.is_queued(id) => {}
            None => {
                self.pass_on_conduct();
                self.lobby.enqueue(id, step.people);
                self.pair_off(step);
                self.lobby.explain_wait(id, step.tournament, step.people);
                self.lobby.tell_finished(step.tournament, step.people);
            }
        }
        Ok(())
    }

    fn invite(
        &mut self,
        id: PlayerId,
        other: Option<PlayerId>,
        step: &mut StepContext<'_>,
    ) -> Result<(), ClassRefusal> {
        let other = other
            .filter(|&other| other != id)
            .ok_or(ClassRefusal::NoSuchPlayer)?;
        if self.lobby.has_invited(other, id) {
            self.lobby.leave_together(other, id, step.people);
            self.games.start_match([other, id], false, step);
            Ok(())
        } else if self.doing(other) == Doing::Match {
            Err(ClassRefusal::PlayerBusy)
        } else {
            self.lobby.invite(id, other, step.people)
        }
    }

    fn pair_off(&mut self, step: &mut StepContext<'_>) {
        for (id, opponent) in self.lobby.take_pairs(step.tournament) {
            if let Some(opponent) = opponent {
                self.lobby.leave_together(id, opponent, step.people);
                self.games.start_match([id, opponent], true, step);
            } else {
                self.lobby.leave(id, step.people);
                self.games.start_stand_in(id, step);
            }
        }
    }

    /// The lobby must know who has walked out before it pairs anybody.
    fn pass_on_conduct(&mut self) {
        for (id, conduct) in self.games.take_conduct() {
            self.lobby.note_conduct(id, conduct);
        }
    }
}

fn has_unfinished_quiz(id: PlayerId, step: &StepContext<'_>) -> bool {
    let mut work = step
        .tasks
        .to_do(id, TaskKind::Quiz)
        .filter_map(|task| task.work_of(id));
    work.any(|work| work.state == TaskState::Started)
}
