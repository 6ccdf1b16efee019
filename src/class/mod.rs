//! Named players and what they do together, as one state machine.
//!
//! Each call is one step. It leaves [`Changes`] to be saved and [`Delivery`]s to be sent, in that
//! order. Time passes only through [`Class::advance`].

mod alias;
mod arrivals;
mod board;
mod chart;
mod code;
mod commands;
mod host;
mod ledger;
mod lesson;
mod listings;
mod lobby;
mod matches;
mod names;
mod pairing;
mod roster;
#[cfg(test)]
pub(crate) mod tests;
mod tournament;
mod understanding;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;

pub(crate) use board::Board;
pub(crate) use code::{CodeHash, Codes, Salt};
pub(crate) use host::{HostError, Overview, Pupil};
pub(crate) use ledger::{Changes, FinishedGame, Ledger, PlayerId, PlayerRecord, Saved};
pub(crate) use lesson::{Adjustment, Lesson, LessonId};
use lobby::Wait;
use matches::{Match, MatchId};
pub(crate) use names::Name;
#[cfg(fuzzing)]
pub(crate) use names::properties::check_names;
use roster::Roster;
pub(crate) use tournament::Tournament;
use understanding::Assessment;

use crate::game::{Ending, Game, Kind, Record, Side};
use crate::protocol::{Cause, ClassNotice, Event, Prompt, Waiting};
use crate::session::{Next, Session, Shared, Terms};

/// Bounds memory while the disk is failing. Later games still count, but are never saved.
const MOST_UNSAVED_GAMES: usize = 10_000;

/// One connection. A player has at most one at a time, and many over a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ConnectionId(pub(crate) u64);

/// The events of one write. The last is a prompt, or the connection's end.
#[derive(Debug)]
pub(crate) struct Delivery {
    pub(crate) link: ConnectionId,
    pub(crate) cause: Cause,
    pub(crate) events: Vec<Event>,
}

/// From the configuration. A lesson can overrule the game, the hints and the aliases.
#[derive(Clone, Debug)]
pub(crate) struct Policy {
    pub(crate) game: String,
    pub(crate) hints: bool,
    pub(crate) move_clock: Duration,
    pub(crate) rejoin_grace: Duration,
    pub(crate) max_players: usize,
    pub(crate) aliases: bool,
}

pub(crate) struct Class {
    shared: Arc<Shared>,
    policy: Policy,
    codes: Codes,
    rng: Rng,
    roster: Roster,
    lesson: Lesson,
    /// Of this lesson.
    ledger: Ledger,
    lobby: BTreeMap<PlayerId, Wait>,
    matches: BTreeMap<MatchId, Match>,
    pub(crate) unsaved: Changes,
    pub(crate) deliveries: Vec<Delivery>,
}

impl Class {
    pub(crate) fn new(
        shared: Arc<Shared>,
        policy: Policy,
        saved: Saved,
        codes: Codes,
        mut rng: Rng,
    ) -> Self {
        let mut roster = Roster::default();
        for (entry, games) in saved.players {
            let mut session = Session::new(rng.fork());
            session.restore(
                entry.as_guest + games,
                saved.ledger.of(entry.id).streaks.clone(),
            );
            roster.add(entry, session);
        }
        let class = Self {
            shared,
            policy,
            codes,
            rng,
            roster,
            lesson: saved.lesson,
            ledger: saved.ledger,
            lobby: BTreeMap::new(),
            matches: BTreeMap::new(),
            unsaved: Changes::default(),
            deliveries: Vec::new(),
        };
        class.apply_work();
        class
    }

    /// Runs every clock on by `elapsed`, unless the class is paused.
    pub(crate) fn advance(&mut self, elapsed: Duration) {
        if self.is_paused() {
            return;
        }
        self.run_tournament(elapsed);
        let mut gone = Vec::new();
        for player in self.roster.iter_mut() {
            player.late = player.late.saturating_sub(elapsed);
            player.cool_off = player.cool_off.saturating_sub(elapsed);
            if player.link.is_none() && player.is_playing() {
                player.grace = player.grace.saturating_sub(elapsed);
                gone.extend(player.grace.is_zero().then_some(player.entry.id));
            }
        }
        for id in gone {
            if self.roster[id]
                .session
                .kind()
                .is_some_and(|kind| kind != Kind::Match)
            {
                self.tell(id, ClassNotice::Abandoned);
            }
            self.walk_out(id, Ending::Absent);
        }
        self.run_move_clocks(elapsed);
        self.run_lobby(elapsed);
        self.dispatch(None);
    }

    /// Loses the match in hand, or abandons the game in hand, if there is either.
    fn walk_out(&mut self, id: PlayerId, ending: Ending) {
        self.forfeit(id, ending);
        let player = self.roster.address(id);
        let winner = (player.session.kind() == Some(Kind::Match)).then_some(Side::Rival);
        let next = player
            .session
            .finish(winner, ending, &self.shared, &mut player.outbox);
        self.keep_solo(id, &next);
    }

    /// Records the game against the computer that `next` says has ended, if it says so.
    fn keep_solo(&mut self, id: PlayerId, next: &Next) {
        if let (Next::Ended(terms), Some(record)) = (next, self.roster[id].session.last())
            && (record.winner.is_some() || terms.kind == Kind::Challenge)
        {
            self.keep(record.clone(), [Some(id), None], Some(*terms));
        }
    }

    /// Records a game. Without `terms`, it was a match between two people.
    fn keep(&mut self, record: Record, people: [Option<PlayerId>; 2], terms: Option<Terms>) {
        let scored = people[0].is_some_and(|id| self.roster[id].scoring);
        let played = FinishedGame {
            record,
            kind: terms.map_or(Kind::Match, |terms| terms.kind),
            people,
            computer: terms.map(|terms| terms.level),
            hinted: terms.is_some_and(|terms| terms.hinted),
            lesson: self.lesson.id,
            tournament: scored.then_some(self.lesson.tournament.number),
        };
        self.ledger.count(&played);
        for (id, _) in played.sides().filter(|_| scored) {
            self.roster[id].scoring = false;
            self.tell(
                id,
                ClassNotice::TournamentPoints(self.tournament_points(id)),
            );
        }
        if self.unsaved.games.len() < MOST_UNSAVED_GAMES {
            self.unsaved.games.push(played);
        }
    }

    /// The name that other players see.
    fn shown(&self, id: PlayerId) -> Arc<str> {
        let player = &self.roster[id];
        Arc::clone(if self.uses_aliases() {
            &player.alias
        } else {
            player.entry.name.text()
        })
    }

    fn tell(&mut self, id: PlayerId, news: ClassNotice) {
        self.send(id, Event::ClassNotice(news));
    }

    fn send(&mut self, id: PlayerId, event: Event) {
        self.roster.address(id).outbox.push(event);
    }

    /// The game that is waiting for this player, with the time left if it has a clock.
    fn asking(&self, id: PlayerId) -> Option<(&Game, Option<Duration>)> {
        match self.match_of(id) {
            Some(bout) => (bout.mover() == id).then_some((&bout.game, Some(bout.clock))),
            None => self.roster[id].session.game().map(|game| (game, None)),
        }
    }

    fn prompt(&self, id: PlayerId) -> Prompt {
        match self.asking(id) {
            _ if self.is_paused() => Prompt::Wait(Waiting::Paused),
            Some((game, clock)) => Prompt::in_game(game, clock),
            None if self.roster[id].in_match.is_some() => Prompt::Wait(Waiting::Opponent),
            None if self.lobby.contains_key(&id) => Prompt::Wait(Waiting::Pairing),
            None => Prompt::Start,
        }
    }

    /// Ends a step: everybody addressed gets one delivery. That of `asker` answers their line.
    fn dispatch(&mut self, asker: Option<PlayerId>) {
        for id in self.roster.take_addressed() {
            let prompt = self.prompt(id);
            let player = &mut self.roster[id];
            let Some(link) = player.link else {
                player.outbox.retain(tells_an_ending);
                continue;
            };
            let mut events = std::mem::take(&mut player.outbox);
            events.push(Event::Prompt(prompt));
            let cause = if asker == Some(id) {
                Cause::Asked
            } else {
                Cause::Unasked
            };
            self.deliveries.push(Delivery {
                link,
                cause,
                events,
            });
        }
    }
}

/// All that is kept for a player who is away. They have at most one game to end, which bounds it.
fn tells_an_ending(event: &Event) -> bool {
    matches!(
        event,
        Event::Over { .. }
            | Event::ClassNotice(ClassNotice::Forfeit { .. } | ClassNotice::Abandoned)
            | Event::Notice(_)
    )
}
