//! The games in hand, against the computer or another player, from their start to their result.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::assignments::Assignment;
use super::matches::{Match, MatchResult, Matches};
use super::presence::Presence;
use super::results::record_match;
use super::sessions::{Sessions, record_attempt};
use crate::classroom::class::countdowns::Countdowns;
use crate::classroom::class::people::People;
use crate::classroom::class::step::StepContext;
use crate::classroom::class::{Contact, PlayerId, Policy};
use crate::classroom::protocol::{ClassNotice, ClassRefusal, TaskKind, Voided};
use crate::game::{Ending, Game, Kind, Side};
use crate::protocol::{Command, Event, Notice, Prompt, Refusal};
use crate::session::{Outcome, Session, attempt_in};

/// For this long after a game has ended unasked, a number is taken as a late move in it, and not as
/// the start of a new game.
const LATE: Duration = Duration::from_secs(2);

/// A player has at most one game. Nothing here is saved, so a restart voids them all.
pub(in crate::classroom::class) struct Games {
    sessions: Sessions,
    /// This is whom `again` invites, for each player whose last match was against a person.
    last_opponents: FxHashMap<PlayerId, PlayerId>,
    matches: Matches,
    presence: Presence,
    just_ended: Countdowns<PlayerId>,
    /// How the players of the latest matches from the queue behaved, until the lobby takes it.
    conduct: Vec<(PlayerId, Conduct)>,
    rng: Rng,
}

/// What one match from the queue says about a player.
#[derive(Clone, Copy)]
pub(super) enum Conduct {
    PlayedOut,
    WalkedOut,
}

impl Games {
    pub(super) fn new(policy: &Policy, mut rng: Rng) -> Self {
        Self {
            sessions: Sessions::new(rng.fork()),
            last_opponents: FxHashMap::default(),
            matches: Matches::new(policy.move_clock),
            presence: Presence::new(policy.rejoin_grace),
            just_ended: Countdowns::default(),
            conduct: Vec::new(),
            rng,
        }
    }

    pub(super) fn matches(&self) -> &Matches {
        &self.matches
    }

    /// The player's match or their game against the computer, whoever is to move.
    pub(in crate::classroom::class) fn of(&self, id: PlayerId) -> Option<&Game> {
        let solo = || self.sessions.of(id)?.game();
        self.matches
            .of(id)
            .map(|current| current.game())
            .or_else(solo)
    }

    pub(in crate::classroom::class) fn between_people(
        &self,
    ) -> impl ExactSizeIterator<Item = &Match> {
        self.matches.all()
    }

    pub(in crate::classroom::class) fn opponent_of(&self, id: PlayerId) -> Option<PlayerId> {
        self.matches.of(id).map(|current| current.opponent_of(id))
    }

    pub(super) fn kind(&self, id: PlayerId) -> Option<Kind> {
        let solo = || self.sessions.of(id)?.kind();
        self.matches.of(id).map(|_| Kind::Match).or_else(solo)
    }

    /// The prompt of the player's quiz, if they are in one.
    pub(super) fn quiz_prompt(&self, id: PlayerId) -> Option<Prompt> {
        self.sessions
            .of(id)
            .filter(|session| session.quiz().is_some())
            .map(Session::prompt)
    }

    /// Whether a player has a game or a quiz in hand.
    pub(super) fn is_busy(&self, id: PlayerId) -> bool {
        self.of(id).is_some() || self.sessions.of(id).and_then(Session::quiz).is_some()
    }

    /// Whether a move for a game that has only just ended may still be on its way.
    pub(super) fn has_just_ended(&self, id: PlayerId) -> bool {
        self.just_ended.is_running(id)
    }

    pub(super) fn last_opponent(&self, id: PlayerId) -> Option<PlayerId> {
        self.last_opponents.get(&id).copied()
    }

    pub(super) fn take_conduct(&mut self) -> Vec<(PlayerId, Conduct)> {
        std::mem::take(&mut self.conduct)
    }

    /// Shows a player who has just connected the game that they have in hand, if any. `as_guest`
    /// is the session that the connection has had until now.
    pub(super) fn arrive(&mut self, id: PlayerId, as_guest: Session, people: &mut People) {
        self.sessions.arrive(id, as_guest, people);
        self.matches.note_seen(id);
        self.matches.show(id, people);
        self.presence.update(id, &mut self.matches, people);
        self.presence.show_opponent(id, &self.matches, people);
    }

    /// Keeps the game of a player whose connection has ended. Their opponent is not told if another
    /// connection `is_following` at once.
    pub(super) fn keep_for(&mut self, id: PlayerId, is_following: bool, people: &mut People) {
        match self.of(id) {
            None => {}
            Some(_) if is_following => self.presence.stop_clock(id, &mut self.matches),
            Some(_) => self.presence.update(id, &mut self.matches, people),
        }
    }

    /// Forgets a player who has departed and has no game.
    pub(in crate::classroom::class) fn forget(&mut self, id: PlayerId) {
        self.sessions.forget(id);
        self.last_opponents.remove(&id);
    }

    /// A line shows that its player is there. If their time is up, a move still counts, since they
    /// are not known to have been there any sooner.
    pub(super) fn note_line(&mut self, id: PlayerId, people: &mut People) {
        if people.note_heard_again(id) {
            self.presence.update(id, &mut self.matches, people);
        }
        self.matches.note_seen(id);
        self.matches.hear(id, Duration::ZERO);
    }

    pub(in crate::classroom::class) fn note_contact(
        &mut self,
        id: PlayerId,
        contact: Contact,
        step: &mut StepContext<'_>,
    ) {
        match contact {
            Contact::Silent { has_seen_game } => {
                step.people.note_silence(id);
                self.matches.note_arrival(id, has_seen_game);
                self.presence.update(id, &mut self.matches, step.people);
            }
            Contact::Heard { .. } if step.people.note_heard_again(id) => {
                self.matches.note_arrival(id, true);
                self.presence.update(id, &mut self.matches, step.people);
                if let Some(left) = self.matches.time_left(id) {
                    step.people.tell(
                        id,
                        ClassNotice::ClockResumed {
                            seconds: left.into(),
                        },
                    );
                }
            }
            Contact::Heard { ago } => {
                if self.matches.hear(id, ago) {
                    self.give_up(id, Ending::OutOfTime, step);
                }
            }
        }
    }

    /// Gives a command to the player's own session, and returns what that has left to do.
    pub(super) fn play_alone(
        &mut self,
        id: PlayerId,
        command: Command,
        step: &mut StepContext<'_>,
    ) -> Result<Outcome, ClassRefusal> {
        if command.is_turn() && self.has_just_ended(id) && !self.is_busy(id) {
            return Err(ClassRefusal::LateMove);
        }
        let outcome = self.sessions.handle(id, command, step);
        if let Outcome::GameEnded(..) = outcome {
            self.presence.end_game(id);
        }
        Ok(outcome)
    }

    /// Whoever has chosen who starts less often chooses now; if that is even, the first does. In a
    /// tournament's return match it is the one who did not choose before.
    pub(super) fn start_match(
        &mut self,
        mut players: [PlayerId; 2],
        from_queue: bool,
        step: &mut StepContext<'_>,
    ) {
        players.sort_by_key(|&id| step.progress_of(id).choices());
        if let Some(fixtures) = step.tournament.fixtures().filter(|_| from_queue) {
            players = fixtures
                .left(players[0], players[1])
                .next()
                .unwrap_or(players);
            players
                .into_iter()
                .for_each(|id| step.tournament.note_match(id));
        }
        let assigned = players
            .iter()
            .filter_map(|&id| self.assignment_of(id))
            .find(|it| it.kind == TaskKind::Matches);
        let variant = Arc::clone(assigned.map_or(step.lesson.game(), |it| &it.game));
        let piles = variant.deal(&mut self.rng);
        self.matches.start(
            Game::new(variant, piles, None),
            players,
            from_queue,
            step.people,
        );
        self.presence
            .update(players[0], &mut self.matches, step.people);
    }

    pub(super) fn start_stand_in(&mut self, id: PlayerId, step: &mut StepContext<'_>) {
        self.last_opponents.remove(&id);
        self.sessions.start_stand_in(id, step);
    }

    pub(super) fn assignment_of(&self, id: PlayerId) -> Option<&Assignment> {
        self.sessions.assignments().of(id)
    }

    /// The player must have nothing in hand.
    pub(super) fn start_task(
        &mut self,
        id: PlayerId,
        assignment: Assignment,
        step: &mut StepContext<'_>,
    ) {
        self.sessions.start_task(id, assignment, step);
    }

    /// Takes those pupils off their tasks whose assignment `is_meant`.
    pub(super) fn release(&mut self, is_meant: impl Fn(PlayerId, &Assignment) -> bool) {
        for id in self.sessions.assignments().pupils_with(is_meant) {
            if self.sessions.release(id) {
                self.just_ended.start(id, LATE);
            }
        }
    }

    /// Loses the match in hand, or abandons the game in hand, if there is either. A match that only
    /// the network has decided counts for nobody.
    pub(super) fn give_up(&mut self, id: PlayerId, ending: Ending, step: &mut StepContext<'_>) {
        let Some(current) = self.matches.of(id) else {
            self.sessions.give_up(id, ending, step);
            return self.presence.end_game(id);
        };
        let is_opponent_there = step
            .people
            .connections()
            .is_reachable(current.opponent_of(id));
        if let Some(missing) = current.missed_by() {
            // A script can make itself look cut off, so this is held against them too.
            self.conduct.push((missing, Conduct::WalkedOut));
            self.void_match(id, Voided::NeverSeen, step);
        } else if ending == Ending::Absent && !is_opponent_there {
            self.void_match(id, Voided::BothAway, step);
        } else if let Some(result) = self.matches.forfeit(id, ending, step.people) {
            let by_choice = matches!(ending, Ending::Resigned | Ending::Quit);
            self.finish_match(result, by_choice.then_some(id), step);
        }
    }

    pub(in crate::classroom::class) fn void_match(
        &mut self,
        id: PlayerId,
        reason: Voided,
        step: &mut StepContext<'_>,
    ) {
        if let Some(result) = self.matches.void(id, reason, step.people) {
            self.finish_match(result, None, step);
        }
    }

    /// Ends every game and quiz in hand with no result, and with no effect on a streak or a task.
    pub(super) fn void_all(&mut self, reason: Voided, step: &mut StepContext<'_>) {
        for id in self.sessions.players() {
            self.void_match(id, reason, step);
            if self.sessions.suspend_quiz(id, step) {
                self.just_ended.start(id, LATE);
            } else if self.sessions.void(id) {
                step.people.tell(id, ClassNotice::Void { reason });
                self.presence.end_game(id);
                self.just_ended.start(id, LATE);
            }
        }
    }

    pub(super) fn needs_time(&self) -> bool {
        self.matches.all().len() > 0 || !self.just_ended.is_empty() || self.presence.needs_time()
    }

    pub(super) fn advance(&mut self, elapsed: Duration, step: &mut StepContext<'_>) {
        self.just_ended.advance(elapsed);
        self.matches.advance(elapsed, step.people);
        for id in self.presence.advance(elapsed, &self.matches, step.people) {
            if matches!(self.kind(id), Some(Kind::Practice | Kind::Challenge)) {
                step.people.tell(id, ClassNotice::Abandoned);
            }
            self.give_up(id, Ending::Absent, step);
        }
    }

    /// Carries out a command of a player who is in a match against a person.
    pub(super) fn play_in_match(
        &mut self,
        id: PlayerId,
        command: &Command,
        step: &mut StepContext<'_>,
    ) -> Result<(), ClassRefusal> {
        match command {
            Command::Rules(None) => {
                let rules = self
                    .of(id)
                    .map(|game| Notice::rules(game.variant(), game.piles()));
                step.people
                    .outbox(id)
                    .extend(rules.map(|it| Event::Notice(it).into()));
            }
            Command::Resign => self.give_up(id, Ending::Resigned, step),
            Command::Hint { .. } => return Err(Refusal::NoHintHere.into()),
            _ if !command.is_turn() => return Err(Refusal::GameInProgress.into()),
            _ => {
                let game = self
                    .matches
                    .of(id)
                    .filter(|current| current.mover() == id)
                    .map(|current| current.game());
                if let Some((game, attempt)) =
                    game.and_then(|game| Some((game, attempt_in(game, command)?)))
                {
                    record_attempt(id, game.variant(), &attempt, step);
                }
                if let Some(result) = self.matches.play(id, command, step.people)? {
                    self.finish_match(result, Some(id), step);
                } else if let Some(next) = self.matches.of(id).map(|current| current.mover()) {
                    self.presence.update(next, &mut self.matches, step.people);
                }
            }
        }
        Ok(())
    }

    /// `ended_by` is the player whose own line ended the match, and so has no move on its way.
    fn finish_match(
        &mut self,
        result: MatchResult,
        ended_by: Option<PlayerId>,
        step: &mut StepContext<'_>,
    ) {
        for (id, side) in result.players.into_iter().zip([Side::Player, Side::Rival]) {
            self.presence.end_game(id);
            if ended_by == Some(id) {
                self.just_ended.stop(id);
            } else {
                self.just_ended.start(id, LATE);
            }
            self.sessions
                .announce_match(id, Arc::clone(&result.record), side, step.people);
        }
        let [one, other] = result.players;
        self.last_opponents.extend([(one, other), (other, one)]);
        if result.from_queue && result.was_played_out() {
            self.conduct
                .extend(result.players.map(|id| (id, Conduct::PlayedOut)));
        } else if result.from_queue {
            self.conduct
                .extend(result.walker().map(|id| (id, Conduct::WalkedOut)));
        }
        record_match(result, step);
    }
}
