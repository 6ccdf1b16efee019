//! Games between two people, against the clock.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::clocks::MoveClocks;
use crate::classroom::class::PlayerId;
use crate::classroom::class::people::People;
use crate::classroom::protocol::{ClassEvent, ClassNotice, ClassRefusal, Voided};
use crate::game::{Ending, Game, Kind, Record, Side};
use crate::protocol::{Actor, Command, Event, Notice, Opponent, Refusal};
use crate::session::take_turn;

/// One match in progress.
#[derive(Debug)]
pub(in crate::classroom::class) struct Match {
    game: Game,
    /// The first is [`Side::Player`], who chooses who starts.
    players: [PlayerId; 2],
    from_queue: bool,
    sights: [Sight; 2],
}

/// Whether a player has had their match on their screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sight {
    Assumed,
    /// They were cut off before it began, and have been ever since.
    Missed,
    /// They have typed something during it, or rejoined it.
    Certain,
}

/// A match that has ended, and has yet to be announced and counted.
pub(super) struct MatchResult {
    pub(super) record: Arc<Record>,
    pub(super) players: [PlayerId; 2],
    pub(super) from_queue: bool,
}

/// Whoever gives up with fewer moves of their own than this has walked out.
const FEWEST_MOVES_IN_EARNEST: usize = 2;

impl MatchResult {
    /// Nothing, if the match was void.
    pub(super) fn winner_and_loser(&self) -> Option<[PlayerId; 2]> {
        let [one, other] = self.players;
        self.record.winner.map(|side| {
            if side == Side::Player {
                [one, other]
            } else {
                [other, one]
            }
        })
    }

    pub(super) fn was_played_out(&self) -> bool {
        self.record.ending == Ending::LastStick
    }

    /// The loser, if they gave up before the match had really begun.
    pub(super) fn walker(&self) -> Option<PlayerId> {
        let moves = self.record.game.moves_by(self.record.winner?.other());
        let [_, loser] = self.winner_and_loser()?;
        (!self.was_played_out() && moves < FEWEST_MOVES_IN_EARNEST).then_some(loser)
    }
}

impl Match {
    pub(in crate::classroom::class) fn game(&self) -> &Game {
        &self.game
    }

    pub(in crate::classroom::class) fn players(&self) -> [PlayerId; 2] {
        self.players
    }

    pub(super) fn mover(&self) -> PlayerId {
        self.player(self.game.to_move())
    }

    pub(super) fn opponent_of(&self, id: PlayerId) -> PlayerId {
        self.player(self.side_of(id).other())
    }

    /// The player who has never seen this match, if there is one.
    pub(super) fn missed_by(&self) -> Option<PlayerId> {
        let index = self
            .sights
            .iter()
            .position(|&sight| sight == Sight::Missed)?;
        Some(self.players[index])
    }

    fn sight_of(&mut self, id: PlayerId) -> &mut Sight {
        &mut self.sights[usize::from(self.players[1] == id)]
    }

    fn player(&self, side: Side) -> PlayerId {
        self.players[usize::from(side == Side::Rival)]
    }

    fn side_of(&self, id: PlayerId) -> Side {
        if self.players[0] == id {
            Side::Player
        } else {
            Side::Rival
        }
    }
}

/// Every match in progress. It tells the players what happens in theirs, up to the result.
pub(super) struct Matches {
    /// A match is filed under its first player, who can be in only one.
    in_progress: BTreeMap<PlayerId, Match>,
    filed_under: FxHashMap<PlayerId, PlayerId>,
    clocks: MoveClocks,
}

impl Matches {
    pub(super) fn new(move_clock: Duration) -> Self {
        Self {
            in_progress: BTreeMap::new(),
            filed_under: FxHashMap::default(),
            clocks: MoveClocks::new(move_clock),
        }
    }

    pub(super) fn all(&self) -> impl ExactSizeIterator<Item = &Match> {
        self.in_progress.values()
    }

    pub(super) fn of(&self, id: PlayerId) -> Option<&Match> {
        self.in_progress.get(self.filed_under.get(&id)?)
    }

    /// The time that this player has left, if their match is waiting for them.
    pub(super) fn time_left(&self, id: PlayerId) -> Option<Duration> {
        self.clocks.left(id)
    }

    /// Starts a match between two connected players, and shows it to them.
    pub(super) fn start(
        &mut self,
        game: Game,
        players: [PlayerId; 2],
        from_queue: bool,
        people: &mut People,
    ) {
        let sight = |id| {
            if people.connections().is_reachable(id) {
                Sight::Assumed
            } else {
                Sight::Missed
            }
        };
        self.in_progress.insert(
            players[0],
            Match {
                game,
                players,
                from_queue,
                sights: players.map(sight),
            },
        );
        self.filed_under.extend(players.map(|id| (id, players[0])));
        self.clocks.start_turn(players[0]);
        players.into_iter().for_each(|id| self.show(id, people));
    }

    /// Shows a player their match as it stands, if they have one.
    pub(super) fn show(&self, id: PlayerId, people: &mut People) {
        let Some(current) = self.of(id) else {
            return;
        };
        let game = &current.game;
        let name = people.shown_name(current.opponent_of(id));
        let outbox = people.outbox(id);
        outbox.extend([
            ClassEvent::Notice(ClassNotice::Paired {
                name: Arc::clone(&name),
                seconds: self.clocks.per_move().into(),
            }),
            Event::started(game, Kind::Match, Opponent::Person(Arc::clone(&name)), true).into(),
            Event::table(game).into(),
        ]);
        if game.is_choosing() {
            outbox.push(
                Event::Notice(Notice::Dealt {
                    piles: game.piles(),
                })
                .into(),
            );
            if current.mover() != id {
                outbox.push(ClassEvent::Notice(ClassNotice::Choosing { name }));
            }
        }
    }

    /// Plays a move, or the choice of who starts. Returns the result if that ends the match.
    pub(super) fn play(
        &mut self,
        id: PlayerId,
        command: &Command,
        people: &mut People,
    ) -> Result<Option<MatchResult>, ClassRefusal> {
        let current = self.of_mut(id).ok_or(Refusal::NoGame)?;
        if current.mover() != id {
            return Err(ClassRefusal::NotYourTurn);
        }
        let side = current.side_of(id);
        let chosen = take_turn(&mut current.game, side, command)?;
        let game = &current.game;
        let winner = game.winner();
        let other = current.opponent_of(id);
        let name = people.shown_name(id);
        if let Some(chosen) = chosen {
            for (watcher, by) in [(id, Actor::You), (other, Actor::Person(name))] {
                let outbox = people.outbox(watcher);
                outbox.push(Event::moved(game, by, chosen).into());
                outbox.extend(winner.is_none().then(|| Event::table(game).into()));
            }
        } else {
            let you_start = game.first() != side;
            people.tell(other, ClassNotice::Chosen { name, you_start });
        }
        let next = current.mover();
        self.clocks.end_turn(id);
        self.clocks.start_turn(next);
        Ok(winner.and_then(|winner| self.end(id, Some(winner), Ending::LastStick)))
    }

    /// Loses this player their match, if they have one.
    pub(super) fn forfeit(
        &mut self,
        id: PlayerId,
        ending: Ending,
        people: &mut People,
    ) -> Option<MatchResult> {
        let current = self.of(id)?;
        let loser = Some(people.shown_name(id));
        people.tell(
            current.opponent_of(id),
            ClassNotice::Forfeit {
                name: loser,
                reason: ending,
            },
        );
        if !matches!(ending, Ending::Resigned | Ending::Quit) {
            people.tell(
                id,
                ClassNotice::Forfeit {
                    name: None,
                    reason: ending,
                },
            );
        }
        self.end(id, Some(current.side_of(id).other()), ending)
    }

    /// Ends this player's match with no result, if they have one.
    pub(super) fn void(
        &mut self,
        id: PlayerId,
        reason: Voided,
        people: &mut People,
    ) -> Option<MatchResult> {
        let result = self.end(id, None, Ending::Absent)?;
        result
            .players
            .into_iter()
            .for_each(|id| people.tell(id, ClassNotice::Void { reason }));
        Some(result)
    }

    /// The player has typed something or rejoined, so they have their match in front of them.
    pub(super) fn note_seen(&mut self, id: PlayerId) {
        if let Some(current) = self.of_mut(id) {
            *current.sight_of(id) = Sight::Certain;
        }
    }

    /// Whether the player's machine has had their match is all that the network can tell.
    pub(super) fn note_arrival(&mut self, id: PlayerId, has_arrived: bool) {
        if let Some(sight) = self.of_mut(id).map(|current| current.sight_of(id))
            && *sight != Sight::Certain
        {
            *sight = if has_arrived {
                Sight::Assumed
            } else {
                Sight::Missed
            };
        }
    }

    /// See [`MoveClocks::hear`].
    pub(super) fn hear(&mut self, id: PlayerId, ago: Duration) -> bool {
        self.clocks.hear(id, ago)
    }

    /// See [`MoveClocks::hold`].
    pub(super) fn hold_clock(&mut self, id: PlayerId, most_given_back: Duration) -> Duration {
        self.clocks.hold(id, most_given_back)
    }

    pub(super) fn release_clock(&mut self, id: PlayerId) {
        self.clocks.release(id);
    }

    /// Runs the clocks, and warns those who are short of time.
    pub(super) fn advance(&mut self, elapsed: Duration, people: &mut People) {
        for (id, left) in self.clocks.advance(elapsed) {
            people.tell(
                id,
                ClassNotice::Clock {
                    seconds: left.into(),
                },
            );
        }
    }

    fn of_mut(&mut self, id: PlayerId) -> Option<&mut Match> {
        self.in_progress.get_mut(self.filed_under.get(&id)?)
    }

    fn end(&mut self, id: PlayerId, winner: Option<Side>, ending: Ending) -> Option<MatchResult> {
        let Match {
            game,
            players,
            from_queue,
            ..
        } = self.in_progress.remove(self.filed_under.get(&id)?)?;
        for id in players {
            self.filed_under.remove(&id);
            self.clocks.end_turn(id);
        }
        let record = Arc::new(game.end(winner, ending));
        Some(MatchResult {
            record,
            players,
            from_queue,
        })
    }
}
