//! The rest of the class, as play needs it for one step.

use std::sync::Arc;

use crate::class::lesson::{Lesson, Tournament};
use crate::class::people::People;
use crate::class::scores::Scores;
use crate::class::{Award, FinishedGame, PlayerId};
use crate::game::{Kind, Record};
use crate::protocol::{ClassNotice, Event};
use crate::session::{Shared, Terms, score_event, streak_event};

/// The parts that [`Play`](super::Play) borrows, and where it puts the games that end.
pub(in crate::class) struct Context<'a> {
    pub(in crate::class) shared: &'a Shared,
    pub(in crate::class) lesson: &'a Lesson,
    pub(in crate::class) people: &'a mut People,
    pub(in crate::class) scores: &'a mut Scores,
    pub(in crate::class) tournament: &'a mut Tournament,
    pub(in crate::class) finished: &'a mut Vec<FinishedGame>,
}

impl Context<'_> {
    pub(super) fn score_of(&self, id: PlayerId) -> Event {
        score_event(
            self.scores.tally(self.people.roster().record(id)),
            self.shared,
        )
    }

    /// Counts a game against the computer. An abandoned one is kept only if it was a challenge,
    /// since that ends a streak.
    pub(super) fn record_solo(&mut self, id: PlayerId, record: Arc<Record>, terms: Terms) {
        if record.winner.is_none() && terms.kind != Kind::Challenge {
            return;
        }
        let game = FinishedGame {
            record,
            kind: terms.kind,
            people: [Some(id), None],
            computer: Some(terms.level),
            hinted: terms.hinted,
            lesson: self.lesson.id(),
            tournament: self.tournament.note_end(id),
            award: Award::Point,
        };
        self.record_game(game);
    }

    pub(super) fn record_match(&mut self, players: [PlayerId; 2], record: Arc<Record>) {
        let [tournament, _] = players.map(|id| self.tournament.note_end(id));
        self.record_game(FinishedGame {
            record,
            kind: Kind::Match,
            people: players.map(Some),
            computer: None,
            hinted: false,
            lesson: self.lesson.id(),
            tournament,
            award: Award::Point,
        });
    }

    /// The one place where a named player's game is counted.
    fn record_game(&mut self, game: FinishedGame) {
        let name = &game.record.game.variant().name;
        let challenger = game.people[0].filter(|_| game.kind == Kind::Challenge);
        let streak_of = |scores: &Scores, id| scores.this_lesson().of(id).streaks().of(name);
        let before = challenger.map(|id| (id, streak_of(self.scores, id)));
        self.scores.count(&game);
        if let Some((id, before)) = before {
            let event = streak_event(name, before, streak_of(self.scores, id));
            self.people.outbox(id).push(event);
        }
        for (id, side) in game.sides() {
            if let Some(winner) = game.record.winner {
                self.shared.scoreboard.count_named(winner == side);
            }
            let progress = self.scores.this_lesson().of(id);
            if let Some(points) = game
                .tournament
                .and_then(|number| progress.points_in(number))
            {
                self.people.tell(id, ClassNotice::TournamentPoints(points));
            }
        }
        self.finished.push(game);
    }
}
