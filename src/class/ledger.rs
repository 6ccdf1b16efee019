//! What is kept of players and games, and the figures that follow from it.

use std::collections::{BTreeMap, HashMap};

use super::chart::{Chart, Charts};
use super::understanding::Marks;
use super::{CodeHash, Lesson, LessonId, Name};
use crate::game::{Kind, Level, Record, Side, Streaks, Variant};
use crate::scoreboard::Tally;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub(crate) struct PlayerId(pub(crate) u32);

/// All that is stored about a player, besides their games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayerRecord {
    pub(crate) id: PlayerId,
    pub(crate) name: Name,
    pub(crate) code: CodeHash,
    /// Their tally on the connection where they took the name.
    pub(crate) as_guest: Tally,
    pub(crate) simulated: bool,
    pub(crate) removed: bool,
}

/// A game that a named player has finished.
#[derive(Clone, Debug)]
pub(crate) struct FinishedGame {
    pub(crate) record: Record,
    pub(crate) kind: Kind,
    /// Who was [`Side::Player`] and who was [`Side::Rival`]: nobody, for the computer and for a
    /// player who has been deleted.
    pub(crate) people: [Option<PlayerId>; 2],
    /// The rival's level, if it was the computer.
    pub(crate) computer: Option<Level>,
    pub(crate) hinted: bool,
    pub(crate) lesson: LessonId,
    /// The number of the lesson's tournament that it scored in.
    pub(crate) tournament: Option<u32>,
}

impl FinishedGame {
    pub(crate) fn sides(&self) -> impl Iterator<Item = (PlayerId, Side)> {
        let seats = self.people.into_iter().zip([Side::Player, Side::Rival]);
        seats.filter_map(|(id, side)| Some((id?, side)))
    }
}

/// What has happened since the last save.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    pub(crate) players: BTreeMap<PlayerId, PlayerRecord>,
    pub(crate) lessons: BTreeMap<LessonId, Lesson>,
    pub(crate) games: Vec<FinishedGame>,
}

impl Changes {
    pub(crate) fn is_empty(&self) -> bool {
        self.players.is_empty() && self.lessons.is_empty() && self.games.is_empty()
    }
}

/// One player's figures.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    pub(crate) games: Tally,
    pub(crate) challenges: Tally,
    pub(crate) matches: Tally,
    /// How often they chose who starts a match.
    pub(crate) choices: u64,
    pub(crate) streaks: Streaks,
    /// In the game of their latest challenge.
    pub(crate) streak: u32,
    pub(crate) marks: Marks,
    /// Over all tournaments.
    pub(crate) tournament_points: u64,
    /// The number of the latest tournament that they played in, and their points in it.
    latest_tournament: (u32, u64),
    latest_lesson: LessonId,
}

impl Progress {
    /// Practice earns none, since anyone can win all day from a pile of 2.
    pub(crate) fn points(&self) -> u64 {
        self.challenges.won + self.matches.won
    }

    pub(super) fn played_in(&self, tournament: u32) -> bool {
        self.latest_tournament.0 == tournament
    }

    pub(super) fn points_in(&self, tournament: u32) -> u64 {
        let (latest, points) = self.latest_tournament;
        if latest == tournament { points } else { 0 }
    }

    fn count(&mut self, played: &FinishedGame, side: Side) {
        let (game, won) = (&played.record.game, played.record.winner == Some(side));
        if std::mem::replace(&mut self.latest_lesson, played.lesson) != played.lesson {
            self.streaks.interrupt();
            self.streak = 0;
        }
        if played.kind == Kind::Challenge {
            self.streak = self.streaks.count(&game.variant().name, won).wins;
        }
        if !played.hinted {
            self.marks.count(game, side);
        }
        if let Some(number) = played.tournament {
            self.tournament_points += u64::from(won);
            self.latest_tournament = (number, self.points_in(number) + u64::from(won));
        }
        if played.record.winner.is_none() {
            return;
        }
        self.games.count(won);
        match played.kind {
            Kind::Practice => {}
            Kind::Challenge => self.challenges.count(won),
            Kind::Match => self.matches.count(won),
        }
        self.choices += u64::from(played.computer.is_none() && side == Side::Player);
    }
}

/// The figures that some games add up to. Live play, a restart and an export all get theirs from
/// this one fold, so they cannot disagree.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Ledger {
    by_player: HashMap<PlayerId, Progress>,
    nothing_yet: Progress,
    charts: Charts,
}

impl Ledger {
    /// Games must be counted in the order in which they ended.
    pub(crate) fn count(&mut self, played: &FinishedGame) {
        for (id, side) in played.sides() {
            self.by_player.entry(id).or_default().count(played, side);
        }
        if !played.hinted {
            self.charts.count(&played.record);
        }
    }

    pub(super) fn chart(&self, variant: &Variant) -> Chart {
        self.charts.of(variant)
    }

    pub(super) fn has_games_of(&self, id: PlayerId) -> bool {
        self.by_player.contains_key(&id)
    }

    pub(crate) fn of(&self, id: PlayerId) -> &Progress {
        self.by_player.get(&id).unwrap_or(&self.nothing_yet)
    }
}

/// What a class starts from.
#[derive(Debug, Default)]
pub(crate) struct Saved {
    /// Each with their tally over all stored games.
    pub(crate) players: Vec<(PlayerRecord, Tally)>,
    /// The latest, and the figures of its games.
    pub(crate) lesson: Lesson,
    pub(crate) ledger: Ledger,
}
