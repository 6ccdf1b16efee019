//! The figures that one lesson's games add up to.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::chart::Charts;
use crate::classroom::class::{Award, FinishedGame, PlayerId};
use crate::game::{Kind, Side, Streaks};
use crate::scoreboard::Tally;

/// One player's figures in one lesson.
///
/// The data file keeps these as JSON, to spare the start a replay of every game. A migration that
/// changes their meaning must empty that store, and it is then rebuilt from the games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// How many games are counted here, the abandoned ones too.
    counted: u64,
    games: Tally,
    challenges: Tally,
    matches: Tally,
    /// Practice earns none, since anyone can win all day from a pile of 2.
    points: u64,
    /// How many of those were an [`Award::LimitedPoint`], and how many of them each opponent gave,
    /// by their number.
    limited_points: u64,
    limited_by_opponent: BTreeMap<u32, u64>,
    /// How often they chose who starts a match.
    choices: u64,
    streaks: Streaks,
    /// Their streak in the game of their latest challenge.
    streak: u32,
    /// The tournaments that they played in, by number.
    tournaments: BTreeMap<u32, TournamentScore>,
    /// The figures of their games between this lesson's end and the next one's start, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    afterwards: Option<Box<Progress>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct TournamentScore {
    matches: u64,
    points: u64,
}

static NO_GAMES: LazyLock<Progress> = LazyLock::new(Progress::default);

impl Progress {
    /// Whether any game is counted here, apart from those [`afterwards`](Self::afterwards).
    pub(crate) fn has_games(&self) -> bool {
        self.counted > 0
    }

    pub(crate) fn afterwards(&self) -> &Self {
        self.afterwards.as_deref().unwrap_or(&NO_GAMES)
    }

    pub(crate) fn games_with_afterwards(&self) -> Tally {
        self.games + self.afterwards().games
    }

    pub(crate) fn games(&self) -> Tally {
        self.games
    }

    pub(crate) fn challenges(&self) -> Tally {
        self.challenges
    }

    pub(crate) fn matches(&self) -> Tally {
        self.matches
    }

    pub(crate) fn points(&self) -> u64 {
        self.points
    }

    pub(crate) fn limited_points(&self) -> u64 {
        self.limited_points
    }

    pub(crate) fn limited_points_from(&self, opponent: PlayerId) -> u64 {
        self.limited_by_opponent
            .get(&opponent.number())
            .copied()
            .unwrap_or(0)
    }

    pub(crate) fn choices(&self) -> u64 {
        self.choices
    }

    pub(crate) fn streaks(&self) -> &Streaks {
        &self.streaks
    }

    pub(crate) fn streak(&self) -> u32 {
        self.streak
    }

    /// Their points in that tournament, if they have played in it.
    pub(crate) fn points_in(&self, tournament: u32) -> Option<u64> {
        self.tournaments.get(&tournament).map(|score| score.points)
    }

    pub(crate) fn points_in_all_tournaments(&self) -> u64 {
        self.tournaments.values().map(|score| score.points).sum()
    }

    /// The figures of one game alone, apart from its effect on a streak.
    fn of_game(game: &FinishedGame, side: Side) -> Self {
        let tally = game.tally_of(side);
        let tally_if = |kind| {
            if game.kind == kind {
                tally
            } else {
                Tally::default()
            }
        };
        let scores = game.kind != Kind::Practice && game.award != Award::Nothing;
        let points = if scores { tally.won } else { 0 };
        let score = TournamentScore { matches: 1, points };
        Self {
            counted: 1,
            games: tally,
            challenges: tally_if(Kind::Challenge),
            matches: tally_if(Kind::Match),
            points,
            limited_points: if game.award == Award::LimitedPoint {
                points
            } else {
                0
            },
            choices: u64::from(game.computer.is_none() && side == Side::Player),
            tournaments: game
                .tournament
                .map(|number| (number, score))
                .into_iter()
                .collect(),
            ..Self::default()
        }
    }

    fn count(&mut self, game: &FinishedGame, side: Side) {
        self.add(&Self::of_game(game, side));
        let won = game.record.winner == Some(side);
        if game.kind == Kind::Challenge {
            self.streak = self.streaks.count(game.record.game.variant(), won).wins;
        }
        if won && game.award == Award::LimitedPoint {
            for (loser, _) in game.sides().filter(|&(_, other)| other != side) {
                *self.limited_by_opponent.entry(loser.number()).or_default() += 1;
            }
        }
    }

    /// Goes on with the figures of a later lesson, in which streaks had started again.
    pub(crate) fn append(&mut self, later: &Self) {
        self.add(later);
        self.streaks.append(&later.streaks);
        self.streak = later.streak;
    }

    /// The part of these figures in which `game` counts.
    fn part_for(&mut self, game: &FinishedGame) -> &mut Self {
        if game.is_after_lesson {
            self.afterwards.get_or_insert_default()
        } else {
            self
        }
    }

    fn add(&mut self, later: &Self) {
        self.counted += later.counted;
        self.games = self.games + later.games;
        self.challenges = self.challenges + later.challenges;
        self.matches = self.matches + later.matches;
        self.points += later.points;
        self.limited_points += later.limited_points;
        self.choices += later.choices;
        for (&number, more) in &later.tournaments {
            let score = self.tournaments.entry(number).or_default();
            score.matches += more.matches;
            score.points += more.points;
        }
    }

    fn subtract(&mut self, part: &Self) {
        self.counted = self.counted.saturating_sub(part.counted);
        self.games = self.games - part.games;
        self.challenges = self.challenges - part.challenges;
        self.matches = self.matches - part.matches;
        self.points = self.points.saturating_sub(part.points);
        self.limited_points = self.limited_points.saturating_sub(part.limited_points);
        self.choices = self.choices.saturating_sub(part.choices);
        self.tournaments.retain(|number, score| {
            let less = part.tournaments.get(number).copied().unwrap_or_default();
            score.matches = score.matches.saturating_sub(less.matches);
            score.points = score.points.saturating_sub(less.points);
            score.matches > 0
        });
    }
}

/// The figures of one lesson. The class keeps one for the lesson in progress, and the data file
/// keeps one for every lesson; both count with [`count`](Self::count), so they agree.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Ledger {
    /// This has only the players who have a game in the lesson, or after it.
    by_player: FxHashMap<PlayerId, Box<Progress>>,
    charts: Charts,
}

impl Ledger {
    /// A ledger from stored figures. [`insert`](Self::insert) adds its players.
    pub(crate) fn with_charts(charts: Charts) -> Self {
        Self {
            charts,
            ..Self::default()
        }
    }

    pub(crate) fn insert(&mut self, id: PlayerId, progress: Progress) {
        self.by_player.insert(id, Box::new(progress));
    }

    pub(super) fn remove(&mut self, id: PlayerId) {
        self.by_player.remove(&id);
    }

    /// Games must be counted in the order in which they ended.
    pub(crate) fn count(&mut self, game: &FinishedGame) {
        for (id, side) in game.sides() {
            self.by_player
                .entry(id)
                .or_default()
                .part_for(game)
                .count(game, side);
        }
        if !game.hinted && !game.is_after_lesson {
            self.charts.count(&game.record);
        }
    }

    /// Takes a deleted game out again. Streaks stay, since the only games that a player who remains
    /// can lose in this way are matches.
    pub(crate) fn uncount(&mut self, game: &FinishedGame) {
        for (id, side) in game.sides() {
            if let Some(progress) = self.by_player.get_mut(&id) {
                progress
                    .part_for(game)
                    .subtract(&Progress::of_game(game, side));
                progress.afterwards.take_if(|it| !it.has_games());
                if !progress.has_games() && progress.afterwards.is_none() {
                    self.remove(id);
                }
            }
        }
        if !game.hinted && !game.is_after_lesson {
            self.charts.uncount(&game.record);
        }
    }

    pub(crate) fn charts(&self) -> &Charts {
        &self.charts
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = (PlayerId, &Progress)> {
        self.by_player
            .iter()
            .map(|(&id, progress)| (id, &**progress))
    }

    pub(crate) fn has_games_of(&self, id: PlayerId) -> bool {
        self.by_player.contains_key(&id)
    }

    /// All figures are zero for a player with no games.
    pub(crate) fn of(&self, id: PlayerId) -> &Progress {
        self.by_player
            .get(&id)
            .map_or(&NO_GAMES, |progress| progress)
    }
}
