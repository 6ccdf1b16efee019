//! What the projector shows.

use std::sync::Arc;

use serde::Serialize;

use super::conjectures::{ClassClaims, DemonstratedGame};
use super::ranking::{Place, Ranking};
use super::{ClassView, MOST_RANKED};
use crate::classroom::class::scores::Chart;
use crate::classroom::protocol::{Standing, TaskKind, TaskState};
use crate::game::{Game, Piles, Side};
use crate::protocol::ListedGame;
use crate::protocol::phrases::rules;

const MOST_NAMES: usize = 60;
const MOST_MATCHES: usize = 16;

/// A task's progress is that of at most this many pupils, which is the longest class list.
const MOST_COUNTED: usize = 500;

/// The board's data. Every name in it is the one that pupils may see.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Board {
    won: u64,
    lost: u64,
    online: usize,
    game: String,
    rules: String,
    /// The same game as data, from which a page words it in any language.
    description: ListedGame,
    /// This is null if no task is open, or if the current one is left over from an earlier lesson.
    task: Option<TaskProgress>,
    /// How many of those online have a name, listed or not.
    named: usize,
    players: Vec<Arc<str>>,
    top: Vec<Standing>,
    /// This many more share the last place in `top`.
    top_more: usize,
    matches_in_progress: usize,
    matches: Vec<MatchSummary>,
    lesson: String,
    pause: Option<String>,
    tournament: Option<Standings>,
    /// This is null until the teacher reveals it.
    chart: Option<Chart>,
    /// These are null unless the teacher has put them on the board.
    claims: Option<ClassClaims>,
    demonstration: Option<DemonstratedGame>,
    door_closed: bool,
    list_only: bool,
    /// `online` is the whole server's. This class has `named` players and these guests.
    guests: usize,
}

/// The current task, and how far those who are connected have got with it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TaskProgress {
    kind: TaskKind,
    /// This is null unless the teacher has given it one.
    title: Option<String>,
    description: ListedGame,
    /// Of this many pupils, `started` have begun and not finished.
    pupils: usize,
    started: usize,
    done: usize,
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
    /// This many more share the last place in `standings`.
    more: usize,
}

impl ClassView<'_> {
    pub(crate) fn board(self) -> Board {
        let totals = self.shared.scoreboard.totals_everywhere();
        let variant = self.lesson.game();
        let name = |id| self.people.shown_name(id);
        let between_people = self
            .play
            .games()
            .between_people()
            .map(|it| MatchSummary::new(it.players().map(name), it.game()));
        let against_computer = self.listings.against_computer();
        let matches_in_progress = between_people.len() + against_computer.len();
        let against_computer = against_computer.iter().filter_map(|&id| {
            Some(MatchSummary::new(
                [name(id), "Computer".into()],
                self.play.games().of(id)?,
            ))
        });
        let connected = self.listings.connected();
        let charts = self.scores.this_lesson().charts();
        let (top, top_more) =
            self.name_places(never_the_last(self.listings.leaderboard()).take(MOST_RANKED));
        let podium =
            never_the_last(self.listings.standings()).take_while(|place| place.rank <= MOST_RANKED);
        let mut players: Vec<_> = connected
            .iter()
            .copied()
            .take(MOST_NAMES)
            .map(name)
            .collect();
        self.hide_order(&mut players, Arc::clone);
        let mut matches: Vec<_> = between_people
            .chain(against_computer)
            .take(MOST_MATCHES)
            .collect();
        self.hide_order(&mut matches, |it| Arc::clone(&it.players[0]));
        Board {
            won: totals.won,
            lost: totals.lost,
            online: self.shared.scoreboard.online_everywhere(),
            game: variant.name.clone(),
            rules: rules(variant, variant.piles),
            description: ListedGame::new(variant),
            task: self.task_progress(),
            named: connected.len(),
            players,
            top,
            top_more,
            matches_in_progress,
            matches,
            lesson: self.lesson.title().to_owned(),
            pause: self.lesson.pause_message().map(str::to_owned),
            tournament: self.standings(podium.take(MOST_NAMES)),
            claims: self.claims_for_board(self.lesson.claims_shown()),
            demonstration: self.demonstrated_game(),
            door_closed: self.lesson.is_door_closed(),
            list_only: self.lesson.is_list_only(),
            guests: self.guests(),
            chart: self.lesson.is_chart_revealed().then(|| charts.of(variant)),
        }
    }

    fn task_progress(self) -> Option<TaskProgress> {
        let task = self.tasks.on_board()?;
        let counted = || self.listings.connected().iter().take(MOST_COUNTED);
        let count = |state| {
            let work = counted().filter_map(|&id| task.work_of(id));
            work.filter(|work| work.state == state).count()
        };
        Some(TaskProgress {
            kind: task.record.kind,
            title: task.record.teachers_title().map(str::to_owned),
            description: ListedGame::new(&task.record.game),
            pupils: counted().len(),
            started: count(TaskState::Started),
            done: count(TaskState::Done),
        })
    }

    /// These places in the tournament, while it is on the board.
    pub(super) fn standings(self, places: impl Iterator<Item = Place>) -> Option<Standings> {
        let tournament = self.tournament.record();
        tournament.on_board.then(|| {
            let (standings, more) = self.name_places(places);
            Standings {
                seconds_left: tournament.left.as_millis().div_ceil(1000) as u64,
                standings,
                more,
            }
        })
    }
}

/// Everybody with a point, less whoever is last: in a small class the board would end with them.
fn never_the_last(ranking: &Ranking) -> impl Iterator<Item = Place> {
    ranking.places(ranking.points_of_last().unwrap_or(0) + 1)
}
