//! What the simulation reads from a [`Room`]'s class, to check its properties.

use itertools::Itertools;

use super::*;
use crate::classroom::class::views::Listings;
use crate::scoreboard::Tally;

impl Room {
    pub(crate) fn lesson(&self) -> LessonId {
        self.view().lesson.id()
    }

    pub(crate) fn is_connected(&self, id: PlayerId) -> bool {
        self.view().people.is_connected(id)
    }

    pub(crate) fn has_game(&self, id: PlayerId) -> bool {
        self.view().play.games().of(id).is_some()
    }

    pub(crate) fn matches(&self) -> Vec<[PlayerId; 2]> {
        self.view()
            .play
            .games()
            .between_people()
            .map(|it| it.players())
            .collect()
    }

    pub(crate) fn tally(&self, id: PlayerId) -> Tally {
        let view = self.view();
        view.scores.tally(view.people.roster().record(id))
    }

    pub(crate) fn totals(&self) -> Tally {
        self.view().shared.scoreboard.totals()
    }

    pub(crate) fn tournament_left(&self) -> Duration {
        self.view().tournament.record().left
    }

    /// Every fact that must outlast a restart, but for the tournament's countdown.
    pub(crate) fn lasting_facts(&self) -> Vec<String> {
        let view = self.view();
        let tournament = TournamentRecord {
            left: Duration::ZERO,
            ..view.tournament.record()
        };
        let lesson = view.lesson.record(view.people.alias_choice(), tournament);
        let ledger = view.scores.this_lesson();
        let players = view.people.roster().starting_at(PlayerId(0));
        let players = players.map(|player| {
            let mut progress = serde_json::to_value(ledger.of(player.id)).unwrap();
            // What a deleted opponent gave can never matter again, and the file may not know who it was.
            let by_opponent = progress["limited_by_opponent"].as_object_mut().unwrap();
            by_opponent.retain(|id, _| {
                view.people
                    .roster()
                    .get(view.lesson.id().class().player(id.parse().unwrap()))
                    .is_some()
            });
            format!(
                "{player:?} {:?} {progress} {:?}",
                self.tally(player.id),
                view.studies.of(player.id)
            )
        });
        let rest = [
            format!("{lesson:?} {:?}", view.lesson.settings()),
            format!("{:?}", ledger.charts()),
            format!("{:?}", self.totals()),
        ];
        let tasks = view.tasks.all().map(|Task { record, work }| {
            let work = work.iter().sorted_by_key(|&(id, _)| id).collect_vec();
            let TaskRecord {
                id,
                kind,
                game,
                title,
                set_at,
                due,
                weight,
                closed_after,
            } = record;
            format!(
                "{:?}",
                (
                    id,
                    kind,
                    &game.key,
                    game.rules(),
                    game.piles,
                    title,
                    set_at,
                    due,
                    weight,
                    closed_after,
                    work
                )
            )
        });
        players.chain(rest).chain(tasks).collect()
    }

    pub(crate) fn has_lesson_ended(&self) -> bool {
        self.view().lesson.has_ended()
    }

    pub(crate) fn task_ids(&self) -> Vec<TaskId> {
        self.view().tasks.all().map(|task| task.record.id).collect()
    }

    /// Every piece of work that is done.
    pub(crate) fn finished_work(&self) -> impl Iterator<Item = ((TaskId, PlayerId), &Work)> {
        let all = self.view().tasks.all().flat_map(|task| {
            task.work
                .iter()
                .map(|(&id, work)| ((task.record.id, id), work))
        });
        all.filter(|(_, work)| work.state == crate::classroom::protocol::TaskState::Done)
    }

    /// The lists that are kept up step by step must be what a look at everybody gives.
    pub(crate) fn check_listings(&self) {
        let view = self.view();
        let mut afresh = Listings::default();
        for player in view.people.roster().starting_at(PlayerId(0)) {
            afresh.update(player.id, view.listing_of(player.id));
        }
        assert_eq!(view.listings, &afresh);
    }
}
