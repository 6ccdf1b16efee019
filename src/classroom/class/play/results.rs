//! Counting the games that end.

use std::sync::Arc;

use super::awards::award;
use super::matches::MatchResult;
use crate::classroom::class::step::StepContext;
use crate::classroom::class::{Award, FinishedGame, PlayerId};
use crate::classroom::protocol::{ClassNotice, NoPoint};
use crate::game::{Kind, Record, Side};
use crate::protocol::Event;
use crate::session::Terms;

/// A player is pointed to what would help after this many losses in a lesson, and only then.
const LOSSES_UNTIL_ADVICE: u64 = 3;

/// Counts a game against the computer. An abandoned one is kept only if it was a challenge, since
/// that ends a streak.
pub(super) fn record_solo(
    id: PlayerId,
    record: Arc<Record>,
    terms: Terms,
    step: &mut StepContext<'_>,
) {
    if record.winner.is_none() && terms.kind != Kind::Challenge {
        return;
    }
    let no_point = if record.game.variant().is_private {
        Some(NoPoint::OwnRules)
    } else {
        step.lesson.has_ended().then_some(NoPoint::BetweenLessons)
    };
    if let Some(reason) = no_point
        && terms.kind == Kind::Challenge
        && record.winner == Some(Side::Player)
    {
        step.people.tell(id, ClassNotice::NoPoint { reason });
    }
    let game = FinishedGame {
        record,
        kind: terms.kind,
        people: [Some(id), None],
        computer: Some(terms.level),
        hinted: terms.hinted,
        lesson: step.lesson.id(),
        is_after_lesson: step.lesson.has_ended(),
        tournament: step.tournament.note_end(id),
        award: if no_point.is_some() {
            Award::Nothing
        } else {
            Award::Point
        },
    };
    record_game(game, step);
}

/// Counts a match between two people. One that was void has no winner, and is not kept.
pub(super) fn record_match(result: MatchResult, step: &mut StepContext<'_>) {
    let [tournament, _] = result.players.map(|id| step.tournament.note_end(id));
    let Some([winner, loser]) = result.winner_and_loser() else {
        return;
    };
    let award = if step.lesson.has_ended() {
        Err(NoPoint::BetweenLessons)
    } else {
        award(&result, [winner, loser], step.scores.this_lesson())
    };
    let award = award.unwrap_or_else(|reason| {
        step.people.tell(winner, ClassNotice::NoPoint { reason });
        Award::Nothing
    });
    let game = FinishedGame {
        record: result.record,
        kind: Kind::Match,
        people: result.players.map(Some),
        computer: None,
        hinted: false,
        lesson: step.lesson.id(),
        is_after_lesson: step.lesson.has_ended(),
        tournament,
        award,
    };
    record_game(game, step);
}

/// The one place where a named player's game is counted.
fn record_game(game: FinishedGame, step: &mut StepContext<'_>) {
    let variant = game.record.game.variant();
    let challenger = game.people[0].filter(|_| game.kind == Kind::Challenge);
    let streak_of = |step: &StepContext<'_>, id| step.progress_of(id).streaks().of(variant);
    let before = challenger.map(|id| (id, streak_of(step, id)));
    step.scores.count(&game);
    if let (Some(_), [Some(chooser), opponent]) = (game.tournament, game.people) {
        step.tournament.note_played((chooser, opponent));
    }
    if let Some((id, before)) = before {
        let event = Event::streak(&variant.name, before, streak_of(step, id));
        step.people.outbox(id).push(event.into());
    }
    for (id, side) in game.sides() {
        if let Some(winner) = game.record.winner {
            step.shared.scoreboard.count_named(winner == side);
        }
        let progress = step.progress_of(id);
        let points = game
            .tournament
            .and_then(|number| progress.points_in(number));
        if game.tally_of(side).lost > 0 && progress.games().lost == LOSSES_UNTIL_ADVICE {
            step.people.tell(
                id,
                ClassNotice::Advice {
                    can_review: step.lesson.settings().hints,
                },
            );
        }
        if let Some(points) = points {
            step.people
                .tell(id, ClassNotice::TournamentPoints { points });
        }
    }
    step.changes.games.push(game);
}
