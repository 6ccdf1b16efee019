//! A game between two people, against the clock.

use std::sync::Arc;
use std::time::Duration;

use super::{Class, PlayerId};
use crate::game::{Ending, Game, Kind, Side};
use crate::protocol::{Actor, ClassNotice, Command, Event, Notice, Opponent, Refusal};
use crate::session::take_turn;

/// The warning comes with this much left, or with a third of a short clock.
const WARNING: Duration = Duration::from_secs(10);

/// After a game has ended unasked, a number this soon was meant as a move in it.
const LATE: Duration = Duration::from_secs(2);

/// A match is known by whoever chose who starts it, since they can be in only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MatchId(PlayerId);

#[derive(Debug)]
pub(super) struct Match {
    pub(super) game: Game,
    /// [`Side::Player`], who chooses who starts, and [`Side::Rival`].
    pub(super) players: [PlayerId; 2],
    /// What the mover has left.
    pub(super) clock: Duration,
}

impl Match {
    pub(super) fn mover(&self) -> PlayerId {
        self.player(self.game.to_move())
    }

    fn player(&self, side: Side) -> PlayerId {
        self.players[usize::from(side == Side::Rival)]
    }

    fn side(&self, id: PlayerId) -> Side {
        if self.players[0] == id {
            Side::Player
        } else {
            Side::Rival
        }
    }

    fn opponent(&self, id: PlayerId) -> PlayerId {
        self.player(self.side(id).other())
    }
}

impl Class {
    pub(super) fn match_of(&self, id: PlayerId) -> Option<&Match> {
        self.matches.get(&self.roster[id].in_match?)
    }

    pub(super) fn opponent_of(&self, id: PlayerId) -> Option<PlayerId> {
        self.match_of(id).map(|bout| bout.opponent(id))
    }

    /// For two connected players with no game. Of two who have chosen equally often, `one` chooses.
    pub(super) fn start_match(&mut self, one: PlayerId, other: PlayerId) {
        self.leave_lobby_together(one, other);
        let mut players = [one, other];
        players.sort_by_key(|&id| self.ledger.of(id).choices);
        let variant = Arc::clone(self.shared.lesson_game());
        let piles = variant.deal(&mut self.rng);
        let game = Game::new(variant, piles, None);
        let (key, clock) = (MatchId(players[0]), self.policy.move_clock);
        self.matches.insert(
            key,
            Match {
                game,
                players,
                clock,
            },
        );
        for (id, opponent) in [(one, other), (other, one)] {
            let player = &mut self.roster[id];
            (player.in_match, player.last_opponent) = (Some(key), Some(opponent));
            player.grace = self.policy.rejoin_grace;
            self.show_match(id);
        }
    }

    /// Shows a player their match as it stands, if they have one.
    pub(super) fn show_match(&mut self, id: PlayerId) {
        let Some(bout) = self.match_of(id) else {
            return;
        };
        let (game, other) = (&bout.game, &self.roster[bout.opponent(id)]);
        let (name, clock) = (self.shown(other.entry.id), self.policy.move_clock);
        let mut events = vec![
            Event::ClassNotice(ClassNotice::Paired {
                opponent: Arc::clone(&name),
                clock,
            }),
            Event::started(game, Kind::Match, Opponent::Person(Arc::clone(&name)), true),
            Event::table(game),
        ];
        if game.is_choosing() {
            events.push(Event::Notice(Notice::Dealt(game.piles())));
            events.extend(
                (bout.mover() != id)
                    .then(|| Event::ClassNotice(ClassNotice::Choosing(Arc::clone(&name)))),
            );
        }
        if other.link.is_none() {
            events.push(Event::ClassNotice(ClassNotice::Away {
                name,
                grace: other.grace,
            }));
        }
        self.roster.address(id).outbox.extend(events);
    }

    /// Tells a player what their opponent, if they have one, is called from now on.
    pub(super) fn name_opponent(&mut self, id: PlayerId) {
        if let Some(other) = self.opponent_of(id) {
            self.tell(id, ClassNotice::OpponentRenamed(self.shown(other)));
        }
    }

    pub(super) fn play_in_match(&mut self, id: PlayerId, command: &Command) -> Result<(), Refusal> {
        let (name, key) = (
            self.shown(id),
            self.roster[id].in_match.ok_or(Refusal::NoGame)?,
        );
        let bout = self.matches.get_mut(&key).ok_or(Refusal::NoGame)?;
        if bout.mover() != id {
            return Err(Refusal::NotYourTurn);
        }
        let (side, other) = (bout.side(id), bout.opponent(id));
        let chosen = take_turn(&mut bout.game, side, command)?;
        bout.clock = self.policy.move_clock;
        let (game, winner) = (&bout.game, bout.game.winner());
        let Some(chosen) = chosen else {
            let you_start = game.first() != side;
            self.tell(
                other,
                ClassNotice::Chosen {
                    opponent: name,
                    you_start,
                },
            );
            return Ok(());
        };
        for (watcher, by) in [(id, Actor::You), (other, Actor::Person(name))] {
            let outbox = &mut self.roster.address(watcher).outbox;
            outbox.push(Event::moved(game, by, chosen));
            outbox.extend(winner.is_none().then(|| Event::table(game)));
        }
        if let Some(winner) = winner {
            self.end_match(key, winner, Ending::LastStick, Some(id));
        }
        Ok(())
    }

    /// Loses this player their match, if they have one.
    pub(super) fn forfeit(&mut self, id: PlayerId, ending: Ending) {
        let Some(bout) = self.match_of(id) else {
            return;
        };
        let (key, winner, other) = (
            MatchId(bout.players[0]),
            bout.side(id).other(),
            bout.opponent(id),
        );
        let by_choice = matches!(ending, Ending::Resigned | Ending::Quit);
        self.tell(
            other,
            ClassNotice::Forfeit {
                loser: Some(self.shown(id)),
                ending,
            },
        );
        if !by_choice {
            self.tell(
                id,
                ClassNotice::Forfeit {
                    loser: None,
                    ending,
                },
            );
        }
        self.end_match(key, winner, ending, by_choice.then_some(id));
    }

    /// The one place where a match ends. `asker` is the player whose line ended it.
    fn end_match(&mut self, key: MatchId, winner: Side, ending: Ending, asker: Option<PlayerId>) {
        let Some(Match { game, players, .. }) = self.matches.remove(&key) else {
            return;
        };
        let record = game.end(Some(winner), ending);
        for (id, side) in players.into_iter().zip([Side::Player, Side::Rival]) {
            let player = self.roster.address(id);
            player.in_match = None;
            player.late = if asker == Some(id) {
                Duration::ZERO
            } else {
                LATE
            };
            player
                .session
                .count(record.clone(), side, &self.shared, &mut player.outbox);
        }
        self.keep(record, players.map(Some), None);
    }

    /// A clock stands still while its player is away.
    pub(super) fn run_move_clocks(&mut self, elapsed: Duration) {
        let warning = WARNING.min(self.policy.move_clock / 3);
        let mut running_low = Vec::new();
        for bout in self.matches.values_mut() {
            if self.roster[bout.mover()].link.is_some() {
                let unwarned = bout.clock > warning;
                bout.clock = bout.clock.saturating_sub(elapsed);
                if bout.clock.is_zero() || (unwarned && bout.clock <= warning) {
                    running_low.push((bout.mover(), bout.clock));
                }
            }
        }
        for (id, left) in running_low {
            if left.is_zero() {
                self.forfeit(id, Ending::OutOfTime);
            } else {
                self.tell(id, ClassNotice::Clock(left));
            }
        }
    }
}
