//! The changes that wait to be saved, within a bound on their memory that the classes share fairly.

use rustc_hash::FxHashMap;

use super::quota::is_within_share;
use crate::classroom::class::{Changes, ClassId, FinishedGame};

/// While saving fails, a class keeps up to half of what the others leave of this many games. Further
/// ones still count, but are never saved.
const MOST_GAMES: u64 = 20_000;

/// A long game counts as one more for each this many moves.
const MOVES_IN_A_GAME: usize = 800;

/// Players and lessons need no limit here, since a later record replaces an earlier one.
#[derive(Debug, Default)]
pub(crate) struct Backlog {
    changes: Changes,
    /// How many games each class has here, and their sum, with long games counted as several.
    weights: FxHashMap<ClassId, u64>,
    total_weight: u64,
    /// How many of each class's games have been dropped since the server started.
    dropped: FxHashMap<ClassId, u64>,
}

impl Backlog {
    /// With `is_failing`, nothing is being taken away, so this drops the games that do not fit.
    pub(crate) fn add(&mut self, mut changes: Changes, is_failing: bool) {
        for game in std::mem::take(&mut changes.games) {
            let class = game.lesson.class();
            let own = self.weights.entry(class).or_default();
            if is_failing && !is_within_share(*own, self.total_weight, MOST_GAMES) {
                *self.dropped.entry(class).or_default() += 1;
            } else {
                *own += weight(&game);
                self.total_weight += weight(&game);
                self.changes.games.push(game);
            }
        }
        self.changes.append(changes);
    }

    pub(crate) fn take(&mut self) -> Changes {
        self.weights.clear();
        self.total_weight = 0;
        std::mem::take(&mut self.changes)
    }

    /// Puts changes that could not be saved back, before those that have come since.
    pub(crate) fn put_back(&mut self, earlier: Changes) {
        let later = self.take();
        self.add(earlier, false);
        self.add(later, true);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub(crate) fn games(&self) -> usize {
        self.changes.games.len()
    }

    pub(crate) fn dropped(&self) -> u64 {
        self.dropped.values().sum()
    }

    pub(crate) fn dropped_of(&self, class: ClassId) -> u64 {
        self.dropped.get(&class).copied().unwrap_or(0)
    }
}

fn weight(game: &FinishedGame) -> u64 {
    1 + (game.record.game.moves().len() / MOVES_IN_A_GAME) as u64
}

#[test]
fn a_class_that_fills_the_backlog_costs_another_nothing() {
    use crate::classroom::class::tests::{Room, policy};
    use crate::classroom::protocol::ClassCommand;
    let mut room = Room::new(policy(), 1);
    let ann = room.enter(ClassCommand::Join("Ann".into())).unwrap();
    ["7", "resign"]
        .into_iter()
        .for_each(|line| room.type_line(ann, line));
    let games = |class: u32, count| Changes {
        games: vec![
            FinishedGame {
                lesson: ClassId(class).lesson(1),
                ..room.unsaved.games[0].clone()
            };
            count
        ],
        ..Changes::default()
    };

    let mut backlog = Backlog::default();
    backlog.add(games(1, 10_000), true);
    assert_eq!(backlog.dropped(), 0);
    backlog.add(games(1, 1), true);
    backlog.add(games(2, 5_000), true);
    assert_eq!(
        [1, 2].map(|class| backlog.dropped_of(ClassId(class))),
        [1, 0]
    );
}
