//! What the projector shows. Every list is bounded, and nothing here looks at past games.

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::chart::Chart;
use super::tournament::Standings;
use super::{Class, PlayerId};
use crate::game::{Game, Kind, Piles, Side};
use crate::protocol::{Standing, rules};

const MOST_NAMES: usize = 60;
const MOST_MATCHES: usize = 16;

#[derive(Debug, Serialize)]
pub(crate) struct Board {
    won: u64,
    lost: u64,
    online: usize,
    game: String,
    rules: String,
    /// How many of those online have a name, listed or not.
    named: usize,
    players: Vec<Arc<str>>,
    top: Vec<Standing>,
    matches_in_progress: usize,
    matches: Vec<Glimpse>,
    lesson: String,
    pause: Option<String>,
    tournament: Option<Standings>,
    /// Only once the teacher has revealed it.
    chart: Option<Chart>,
}

#[derive(Debug, Serialize)]
struct Glimpse {
    players: [Arc<str>; 2],
    piles: Piles,
    /// An index into `players`.
    to_move: usize,
}

impl Glimpse {
    fn new(players: [Arc<str>; 2], game: &Game) -> Self {
        Self {
            players,
            piles: game.piles(),
            to_move: usize::from(game.to_move() == Side::Rival),
        }
    }
}

impl Class {
    pub(crate) fn board(&self) -> Board {
        let (totals, variant) = (self.shared.scoreboard.totals(), self.shared.lesson_game());
        let here = self.roster.connected();
        let between_people = self
            .matches
            .values()
            .map(|bout| Glimpse::new(bout.players.map(|id| self.shown(id)), &bout.game));
        let against_computer = self.roster.iter().filter_map(|player| {
            let game = player
                .session
                .game()
                .filter(|_| player.session.kind() == Some(Kind::Match))?;
            Some(Glimpse::new(
                [self.shown(player.entry.id), "Computer".into()],
                game,
            ))
        });
        let mut glimpses = between_people.chain(against_computer);
        let matches = glimpses.by_ref().take(MOST_MATCHES).collect_vec();
        Board {
            won: totals.won,
            lost: totals.lost,
            online: self.shared.scoreboard.online(),
            game: variant.name.clone(),
            rules: rules(variant, variant.piles),
            named: self.roster.online(),
            players: here
                .take(MOST_NAMES)
                .map(|player| self.shown(player.entry.id))
                .collect(),
            top: self.rank_kindly(self.scores()),
            matches_in_progress: matches.len() + glimpses.count(),
            matches,
            lesson: self.lesson.title.clone(),
            pause: self.lesson.pause.clone(),
            tournament: self.standings(),
            chart: self
                .lesson
                .chart_revealed
                .then(|| self.ledger.chart(variant)),
        }
    }

    /// The best ten, less whoever is last: in a small class the list would otherwise end with them.
    pub(super) fn rank_kindly(
        &self,
        scores: impl Iterator<Item = (PlayerId, u64)>,
    ) -> Vec<Standing> {
        let scores = scores.collect_vec();
        let spread = scores
            .iter()
            .map(|&(_, points)| points)
            .minmax()
            .into_option();
        let last = spread
            .filter(|(least, most)| least < most)
            .map(|(least, _)| least);
        self.rank(
            scores
                .into_iter()
                .filter(|&(_, points)| Some(points) != last),
        )
    }
}
