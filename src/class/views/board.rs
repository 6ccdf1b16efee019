//! What the projector shows.

use std::sync::Arc;

use serde::Serialize;

use super::listings::Ranking;
use super::{MOST_RANKED, View};
use crate::class::scores::Chart;
use crate::game::{Game, Piles, Side};
use crate::protocol::{Standing, rules};

const MOST_NAMES: usize = 60;
const MOST_MATCHES: usize = 16;

/// The board's data. Every name in it is the one that pupils may see.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    matches: Vec<MatchSummary>,
    lesson: String,
    pause: Option<String>,
    tournament: Option<Standings>,
    /// This is null until the teacher reveals it.
    chart: Option<Chart>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MatchSummary {
    players: [Arc<str>; 2],
    #[cfg_attr(test, ts(as = "Vec<u32>"))]
    piles: Piles,
    /// An index into `players`.
    to_move: usize,
}

impl MatchSummary {
    fn new(players: [Arc<str>; 2], game: &Game) -> Self {
        Self {
            players,
            piles: game.piles(),
            to_move: usize::from(game.to_move() == Side::Rival),
        }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Standings {
    /// This is 0 once the tournament is over.
    seconds_left: u64,
    standings: Vec<Standing>,
}

impl View<'_> {
    pub(crate) fn board(self) -> Board {
        let totals = self.shared.scoreboard.totals();
        let variant = self.shared.game_of(self.lesson.settings());
        let name = |id| self.people.shown_name(id);
        let between_people = self
            .play
            .matches()
            .map(|it| MatchSummary::new(it.players().map(name), it.game()));
        let against_computer = self.listings.against_computer();
        let matches_in_progress = between_people.len() + against_computer.len();
        let against_computer = against_computer.iter().filter_map(|&id| {
            Some(MatchSummary::new(
                [name(id), "Computer".into()],
                self.play.game_of(id)?,
            ))
        });
        let connected = self.listings.connected();
        let charts = self.scores.this_lesson().charts();
        Board {
            won: totals.won,
            lost: totals.lost,
            online: self.shared.scoreboard.online(),
            game: variant.name.clone(),
            rules: rules(variant, variant.piles),
            named: connected.len(),
            players: connected
                .iter()
                .copied()
                .take(MOST_NAMES)
                .map(name)
                .collect(),
            top: self.best_but_never_last(self.listings.leaderboard()),
            matches_in_progress,
            matches: between_people
                .chain(against_computer)
                .take(MOST_MATCHES)
                .collect(),
            lesson: self.lesson.title().to_owned(),
            pause: self.lesson.pause_message().map(str::to_owned),
            tournament: self.standings(),
            chart: self.lesson.is_chart_revealed().then(|| charts.of(variant)),
        }
    }

    /// The tournament's standings, while it is on the board.
    pub(super) fn standings(self) -> Option<Standings> {
        let tournament = self.tournament.record();
        tournament.on_board.then(|| Standings {
            seconds_left: tournament.left.as_millis().div_ceil(1000) as u64,
            standings: self.best_but_never_last(self.listings.standings()),
        })
    }

    /// The best ten, less whoever is last: in a small class the list would otherwise end with them.
    fn best_but_never_last(self, ranking: &Ranking) -> Vec<Standing> {
        let fewest = match (ranking.first(), ranking.last()) {
            (Some((most, _)), Some((least, _))) if most != least => least.0 + 1,
            _ => 1,
        };
        self.rank(ranking, fewest).take(MOST_RANKED).collect()
    }
}
