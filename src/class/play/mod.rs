//! What each named player is doing: a game against the computer, a match, or waiting for one.

mod absences;
mod clocks;
mod context;
mod lobby;
mod matches;
pub(super) mod pairing;

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use absences::Absences;
pub(super) use context::Context;
use lobby::Lobby;
pub(super) use matches::Match;
use matches::{MatchResult, Matches};

use super::countdowns::Countdowns;
use super::people::People;
use super::{PlayerId, Policy};
use crate::game::{Ending, Game, Kind, Side};
use crate::protocol::{ClassNotice, Command, Doing, Event, Farewell, Prompt, Refusal, Waiting};
use crate::session::{Next, Session};

/// For this long after a match has ended unasked, a number is taken as a late move in it, and not
/// as the start of a new game.
const LATE: Duration = Duration::from_secs(2);

/// All games in hand, and the lobby. A player is in at most one of them at a time.
///
/// Nothing here is saved, so a restart makes every game in hand count for nobody.
pub(super) struct Play {
    /// Everybody who has connected since the start has a session, which outlasts the connection.
    sessions: FxHashMap<PlayerId, Box<Session>>,
    matches: Matches,
    lobby: Lobby,
    absences: Absences,
    just_ended: Countdowns<PlayerId>,
    rng: Rng,
}

impl Play {
    pub(super) fn new(policy: &Policy, rng: Rng) -> Self {
        Self {
            sessions: FxHashMap::default(),
            matches: Matches::new(policy.move_clock),
            lobby: Lobby::default(),
            absences: Absences::new(policy.rejoin_grace),
            just_ended: Countdowns::default(),
            rng,
        }
    }

    pub(super) fn matches(&self) -> impl ExactSizeIterator<Item = &Match> {
        self.matches.all()
    }

    pub(super) fn opponent_of(&self, id: PlayerId) -> Option<PlayerId> {
        self.matches.of(id).map(|current| current.opponent_of(id))
    }

    /// The player's match or their game against the computer, whoever is to move.
    pub(super) fn game_of(&self, id: PlayerId) -> Option<&Game> {
        let solo = || self.sessions.get(&id)?.game();
        self.matches.of(id).map(Match::game).or_else(solo)
    }

    /// The game that is waiting for this player's move.
    pub(super) fn game_waiting_for(&self, id: PlayerId) -> Option<&Game> {
        match self.matches.of(id) {
            Some(current) => (current.mover() == id).then(|| current.game()),
            None => self.sessions.get(&id)?.game(),
        }
    }

    pub(super) fn doing(&self, id: PlayerId) -> Doing {
        match self.sessions.get(&id).and_then(|session| session.kind()) {
            Some(Kind::Practice) => Doing::Practice,
            Some(Kind::Challenge) => Doing::Challenge,
            Some(Kind::Match) => Doing::Match,
            None if self.matches.of(id).is_some() => Doing::Match,
            None if self.lobby.is_waiting(id) => Doing::Waiting,
            None => Doing::Ready,
        }
    }

    pub(super) fn prompt(&self, id: PlayerId) -> Prompt {
        match self.game_waiting_for(id) {
            Some(game) => Prompt::in_game(game, self.matches.time_left(id)),
            None if self.matches.of(id).is_some() => Prompt::Wait(Waiting::Opponent),
            None if self.lobby.is_waiting(id) => Prompt::Wait(Waiting::Pairing),
            None => Prompt::Start,
        }
    }

    /// Shows a player who has just connected the game that they have in hand, if any. `as_guest`
    /// is the session that the connection has had until now.
    pub(super) fn arrive(&mut self, id: PlayerId, as_guest: Session, people: &mut People) {
        match self.sessions.get_mut(&id) {
            Some(session) => session.resume(&as_guest, people.outbox(id)),
            None => drop(self.sessions.insert(id, Box::new(as_guest))),
        }
        let was_away = self.absences.end(id);
        self.matches.release_clock(id);
        self.matches.show(id, people);
        if let Some(opponent) = self.opponent_of(id) {
            self.report_absence(opponent, id, people);
            if was_away {
                people.tell(opponent, ClassNotice::Back(people.shown_name(id)));
            }
        }
    }

    /// Ends a player's connection. Quitting and being removed give up the game in hand; any other
    /// ending keeps it for the grace time.
    pub(super) fn depart(&mut self, id: PlayerId, farewell: Farewell, cx: &mut Context<'_>) {
        match farewell {
            Farewell::Quit | Farewell::Removed => self.give_up(id, Ending::Quit, cx),
            Farewell::Shutdown if self.game_of(id).is_some() => {
                cx.people.tell(id, ClassNotice::Void)
            }
            _ => {}
        }
        cx.people.disconnect(id, farewell, cx.score_of(id));
        // A replaced connection has a successor, and at a shutdown everybody else is leaving too.
        if matches!(farewell, Farewell::Replaced | Farewell::Shutdown) {
            return;
        }
        self.lobby.leave(id, cx.people);
        if self.game_of(id).is_some() {
            self.absences.begin(id);
            self.matches.hold_clock(id);
        }
        if let Some(opponent) = self.opponent_of(id) {
            self.report_absence(id, opponent, cx.people);
        }
    }

    /// Forgets a player who has departed and has no game.
    pub(super) fn forget(&mut self, id: PlayerId) {
        self.sessions.remove(&id);
    }

    /// Carries out any command of a named player that is not about other people.
    pub(super) fn obey(
        &mut self,
        id: PlayerId,
        command: Command,
        cx: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let is_late = |play: &Self| {
            command.is_turn() && play.just_ended.is_running(id) && play.game_of(id).is_none()
        };
        match command {
            // The session knows nothing of a match, so it would refuse in the wrong terms.
            Command::Invalid(refusal) => return Err(refusal),
            Command::Quit => self.depart(id, Farewell::Quit, cx),
            _ if command.is_aside() => self.pass_to_session(id, command, cx),
            _ if cx.lesson.is_paused() => return Err(Refusal::Paused),
            _ if self.matches.of(id).is_some() => self.obey_in_match(id, &command, cx)?,
            _ if self.lobby.is_waiting(id) => return Err(Refusal::Waiting),
            _ if is_late(self) => return Err(Refusal::LateMove),
            _ => self.pass_to_session(id, command, cx),
        }
        Ok(())
    }

    /// Queues a player for a match, or has them invite the player who goes by `name`.
    pub(super) fn ask_for_match(
        &mut self,
        id: PlayerId,
        name: Option<&str>,
        cx: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        if cx.lesson.is_paused() {
            return Err(Refusal::Paused);
        } else if self.game_of(id).is_some() {
            return Err(Refusal::GameInProgress);
        }
        match name {
            Some(name) => return self.invite(id, name, cx),
            None if self.lobby.is_queued(id) => {}
            None => {
                self.lobby.enqueue(id, cx.people);
                self.pair_off(cx);
                if cx.tournament.is_running() {
                    self.lobby.explain_tournament(id, cx.people);
                }
            }
        }
        Ok(())
    }

    pub(super) fn cancel(&mut self, id: PlayerId, people: &mut People) -> Result<(), Refusal> {
        if !self.lobby.is_waiting(id) {
            return Err(Refusal::NotWaiting);
        }
        self.lobby.stop_waiting(id, people);
        Ok(())
    }

    /// Ends an invitation that would be accepted by a name that is about to change. Without a
    /// `sender`, it ends them all.
    pub(super) fn expire_invitations(&mut self, sender: Option<PlayerId>, people: &mut People) {
        match sender {
            Some(sender) => self.lobby.expire_invitation(sender, people),
            None => self.lobby.expire_all_invitations(people),
        }
    }

    /// Waiting before a tournament must not bring its stand-in sooner.
    pub(super) fn restart_queue(&mut self) {
        self.lobby.restart_queue();
    }

    /// Runs every clock on. The caller leaves this out while the lesson is paused.
    pub(super) fn advance(&mut self, elapsed: Duration, cx: &mut Context<'_>) {
        self.just_ended.advance(elapsed);
        for id in self.absences.advance(elapsed) {
            if matches!(self.doing(id), Doing::Practice | Doing::Challenge) {
                cx.people.tell(id, ClassNotice::Abandoned);
            }
            self.give_up(id, Ending::Absent, cx);
        }
        for id in self.matches.advance(elapsed, cx.people) {
            self.give_up(id, Ending::OutOfTime, cx);
        }
        self.lobby.advance(elapsed, cx.people);
        self.pair_off(cx);
    }

    fn session(&mut self, id: PlayerId) -> &mut Session {
        self.sessions
            .entry(id)
            .or_insert_with(|| Box::new(Session::new(self.rng.fork())))
    }

    fn pass_to_session(&mut self, id: PlayerId, command: Command, cx: &mut Context<'_>) {
        let next = self.session(id).handle(
            command,
            cx.shared,
            cx.lesson.settings(),
            cx.people.outbox(id),
        );
        self.follow_session(id, next, cx);
    }

    fn follow_session(&mut self, id: PlayerId, next: Next, cx: &mut Context<'_>) {
        match next {
            Next::Prompt | Next::Ask(_) => {}
            Next::Ended(record, terms) => {
                self.absences.reset(id);
                cx.record_solo(id, record, terms);
            }
            Next::Score => {
                let score = cx.score_of(id);
                cx.people.outbox(id).push(score);
            }
            Next::Quit => self.depart(id, Farewell::Quit, cx),
        }
    }

    fn obey_in_match(
        &mut self,
        id: PlayerId,
        command: &Command,
        cx: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        match command {
            _ if command.is_turn() => {
                if let Some(result) = self.matches.play(id, command, cx.people)? {
                    self.finish_match(result, Some(id), cx);
                }
            }
            Command::Resign => self.give_up(id, Ending::Resigned, cx),
            Command::Hint => return Err(Refusal::NoHintHere),
            _ => return Err(Refusal::GameInProgress),
        }
        Ok(())
    }

    fn invite(&mut self, id: PlayerId, name: &str, cx: &mut Context<'_>) -> Result<(), Refusal> {
        let other = cx.people.find_connected(name).filter(|&other| other != id);
        let other = other.ok_or(Refusal::NoSuchPlayer)?;
        if self.lobby.has_invited(other, id) {
            self.start_match([other, id], false, cx);
            Ok(())
        } else if self.doing(other) == Doing::Match {
            Err(Refusal::PlayerBusy)
        } else {
            self.lobby.invite(id, other, cx.people)
        }
    }

    fn pair_off(&mut self, cx: &mut Context<'_>) {
        for (id, opponent) in self.lobby.pairs(cx.tournament) {
            match opponent {
                Some(opponent) => self.start_match([id, opponent], true, cx),
                None => self.start_stand_in(id, cx),
            }
        }
    }

    /// Whoever has chosen who starts less often chooses now; if that is even, the first does.
    fn start_match(&mut self, mut players: [PlayerId; 2], from_queue: bool, cx: &mut Context<'_>) {
        let [one, other] = players;
        self.lobby.leave_together(one, other, cx.people);
        cx.tournament.note_match(one, Some(other), from_queue);
        cx.tournament.note_match(other, Some(one), from_queue);
        players.sort_by_key(|&id| cx.scores.this_lesson().of(id).choices());
        let variant = Arc::clone(cx.shared.game_of(cx.lesson.settings()));
        let piles = variant.deal(&mut self.rng);
        self.matches
            .start(Game::new(variant, piles, None), players, cx.people);
    }

    /// Gives a player who was left waiting in a tournament a match against the computer.
    fn start_stand_in(&mut self, id: PlayerId, cx: &mut Context<'_>) {
        self.lobby.leave(id, cx.people);
        cx.tournament.note_match(id, None, true);
        cx.people.tell(id, ClassNotice::StandIn);
        let variant = cx.shared.game_of(cx.lesson.settings());
        self.session(id)
            .challenge(variant, Kind::Match, cx.people.outbox(id));
    }

    /// Loses the match in hand, or abandons the game in hand, if there is either.
    fn give_up(&mut self, id: PlayerId, ending: Ending, cx: &mut Context<'_>) {
        if let Some(result) = self.matches.forfeit(id, ending, cx.people) {
            let by_choice = matches!(ending, Ending::Resigned | Ending::Quit);
            self.finish_match(result, by_choice.then_some(id), cx);
        } else if let Some(session) = self.sessions.get_mut(&id) {
            let winner = (session.kind() == Some(Kind::Match)).then_some(Side::Rival);
            let next = session.finish(winner, ending, cx.people.outbox(id));
            self.follow_session(id, next, cx);
        }
    }

    /// `ended_by` is the player whose own line ended the match, and so has no move on its way.
    fn finish_match(
        &mut self,
        result: MatchResult,
        ended_by: Option<PlayerId>,
        cx: &mut Context<'_>,
    ) {
        let MatchResult { record, players } = result;
        for (id, side) in players.into_iter().zip([Side::Player, Side::Rival]) {
            self.absences.reset(id);
            if ended_by == Some(id) {
                self.just_ended.stop(id);
            } else {
                self.just_ended.start(id, LATE);
            }
            self.session(id)
                .announce_result(Arc::clone(&record), side, cx.people.outbox(id));
        }
        cx.record_match(players, record);
    }

    /// Tells `listener` that `id` is away, if that is so.
    fn report_absence(&self, id: PlayerId, listener: PlayerId, people: &mut People) {
        if let Some(grace) = self.absences.grace_left(id) {
            let name = people.shown_name(id);
            people
                .outbox(listener)
                .push(Event::ClassNotice(ClassNotice::Away { name, grace }));
        }
    }
}
