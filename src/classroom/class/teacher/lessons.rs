//! Starting, pausing and ending lessons and tournaments.

use std::time::Duration;

use jiff::Timestamp;

use crate::classroom::class::lesson::{Countdown, Demonstration, Tournament};
use crate::classroom::class::play::Play;
use crate::classroom::class::scores::{Studies, main_game};
use crate::classroom::class::step::{Relisted, StepContext};
use crate::classroom::class::{Attendee, PlayerId, TeacherError};
use crate::classroom::protocol::ClassNotice;
use crate::protocol::Event;

/// Ends the current lesson and the games in hand, and starts the figures again, with the same players
/// and the same game. With no `title`, the new lesson is an automatic one.
pub(super) fn start(title: Option<String>, play: &mut Play, step: &mut StepContext<'_>) {
    play.end_lesson(step);
    end(step.now, play, step);
    resume(play, step);
    *step.lesson = step.lesson.next(title, step.now);
    step.tasks.carry_over();
    *step.tournament = Tournament::default();
    step.scores.start_lesson();
    *step.studies = Studies::default();
    *step.demonstration = Demonstration::default();
    step.save_lesson();
    for id in step.people.connections().everybody() {
        step.mark_present(id);
    }
    step.relisted = Relisted::Everybody;
}

/// Fixes the lesson's attendance, points and labels, unless it has ended already. Games in hand go
/// on, and count as games between lessons.
pub(super) fn end(at: Timestamp, play: &Play, step: &mut StepContext<'_>) {
    if step.lesson.has_ended() {
        return;
    }
    end_tournament(step);
    resume(play, step);
    step.tasks.carry_over();
    let removed = step
        .people
        .roster()
        .starting_at(PlayerId(0))
        .filter(|it| it.removed && !step.lesson.attendance().was_present(it.id));
    step.changes
        .attendance
        .extend(removed.map(|it| ((step.lesson.id(), it.id), Attendee::Removed)));
    step.lesson.end(
        at,
        main_game(step.studies.all(), step.scores.this_lesson().charts()),
    );
    step.save_lesson();
}

/// Ends a lesson that nobody has attended for too long. This comes before every input, so that a pupil
/// who signs in days later is not counted in it. Only a tick saves the time, so that no move waits for that.
pub(in crate::classroom::class) fn follow_clock(
    is_tick: bool,
    play: &Play,
    step: &mut StepContext<'_>,
) {
    if let Some(at) = step.lesson.attendance().timed_out_at(step.now) {
        end(at, play, step);
    } else if step.people.connections().count() > 0 {
        step.lesson.attendance_mut().note_activity(step.now);
    }
    if is_tick && step.lesson.attendance_mut().take_unsaved_activity() {
        step.save_lesson();
    }
}

pub(super) fn resume(play: &Play, step: &mut StepContext<'_>) {
    if !step.lesson.resume() {
        return;
    }
    for id in step.people.connections().everybody() {
        step.people.tell(id, ClassNotice::Resumed);
        step.people
            .outbox(id)
            .extend(play.games().of(id).map(|game| Event::table(game).into()));
    }
    step.save_lesson();
}

/// A tournament is played for points, so between lessons it starts the next one.
pub(super) fn start_tournament(
    minutes: f64,
    play: &mut Play,
    step: &mut StepContext<'_>,
) -> Result<(), TeacherError> {
    if step.lesson.has_ended() {
        Tournament::check_length(minutes)?;
        step.lesson.check_room_for_next()?;
        start(Some(String::new()), play, step);
    }
    step.tournament.start(minutes)?;
    play.move_on();
    // The standings need the board, which these would cover.
    step.lesson.clear_board();
    *step.demonstration = Demonstration::default();
    play.lobby_mut().start_tournament();
    step.people.tell_everybody(|_, _| ClassNotice::Tournament {
        seconds: step.tournament.record().left.into(),
    });
    step.save_lesson();
    step.relisted = Relisted::Everybody;
    Ok(())
}

pub(super) fn end_tournament(step: &mut StepContext<'_>) {
    if !step.tournament.is_running() {
        return;
    }
    step.tournament.end();
    let number = step.tournament.record().number;
    let points = |id| {
        step.scores
            .this_lesson()
            .of(id)
            .points_in(number)
            .unwrap_or(0)
    };
    step.people
        .tell_everybody(|_, id| ClassNotice::TournamentOver { points: points(id) });
    step.save_lesson();
}

/// Runs the tournament's countdown, and ends it as the teacher would when time is up.
pub(in crate::classroom::class) fn advance_tournament(
    elapsed: Duration,
    step: &mut StepContext<'_>,
) {
    match step.tournament.advance(elapsed) {
        Countdown::Unremarkable => {}
        Countdown::DueForSaving => step.save_lesson(),
        Countdown::Over => end_tournament(step),
    }
}
