//! What each of the teacher's commands does to a class.

mod lessons;
mod roster;
mod tasks;

pub(super) use lessons::{advance_tournament, follow_clock};

use super::lesson::Lesson;
use super::play::Play;
use super::proposal::Action;
use super::step::StepContext;
use super::{
    Adjustment, Commit, Deleted, Deletion, NewTask, PlayerId, PlayerRecord, Reply, TeacherCommand,
    TeacherError,
};
use crate::classroom::protocol::{ClassNotice, TaskKind, Voided, dismissed};
use roster::known;

/// Each arm checks all that can be refused before it changes anything. It then either proposes a
/// change, which [`commit`] makes, or changes the lesson and has that saved with
/// [`StepContext::save_lesson`].
pub(super) fn handle(
    command: TeacherCommand,
    play: &mut Play,
    step: &mut StepContext<'_>,
) -> Result<Reply, TeacherError> {
    match command {
        TeacherCommand::StartLesson { title } => {
            step.lesson.check_room_for_next()?;
            lessons::start(Some(Lesson::check_title(&title)?), play, step);
        }
        TeacherCommand::EndLesson => lessons::end(step.now, play, step),
        TeacherCommand::Adjust(change) => adjust(change, play, step)?,
        TeacherCommand::Pause { message } => {
            let message = step.lesson.pause(&message)?;
            step.people.tell_everybody(|_, _| ClassNotice::Paused {
                teacher_message: message.to_owned(),
            });
            step.save_lesson();
        }
        TeacherCommand::Resume => lessons::resume(play, step),
        TeacherCommand::StartTournament { minutes } => {
            lessons::start_tournament(minutes, play, step)?
        }
        TeacherCommand::EndTournament => lessons::end_tournament(step),
        TeacherCommand::ClearPodium => {
            step.tournament.clear_podium();
            step.save_lesson();
        }
        TeacherCommand::Demonstrate(what) => step.demonstration.apply(what, step.lesson.game())?,
        TeacherCommand::SetTask(request) => return tasks::propose_new(request, false, step),
        TeacherCommand::SetQuiz => {
            return tasks::propose_new(NewTask::of_kind(TaskKind::Quiz), true, step);
        }
        TeacherCommand::AmendTask(task, change) => {
            return tasks::propose_amendment(task, change, step);
        }
        TeacherCommand::DeleteTask(task) => return tasks::propose_deletion(task, step),
        TeacherCommand::AllowRetake(task, id) => {
            return tasks::propose_retake(task, known(id, step)?, step);
        }
        TeacherCommand::Amend(id, change) => return roster::propose_amendment(id, change, step),
        TeacherCommand::IssueCode(id) => return roster::propose_code(id, step),
        TeacherCommand::Enlist(comparison) => return roster::propose_list(comparison, step),
        TeacherCommand::UndoImport => return roster::propose_undo(play, step),
        TeacherCommand::IssueCards {
            players,
            keeps_codes,
        } => return roster::propose_cards(players, keeps_codes, step),
        TeacherCommand::DeletePlayer(id) => {
            return Ok(Reply::Delete(Deletion::Players(vec![known(id, step)?])));
        }
        TeacherCommand::DeleteSimulated => {
            return Ok(delete_everybody_who(|player| player.simulated, step));
        }
        TeacherCommand::DeleteUnplayed => {
            let has_no_game =
                |player: &PlayerRecord| !player.is_listed() && !has_played(player.id, play, step);
            return Ok(delete_everybody_who(has_no_game, step));
        }
        // Only the store knows which earlier lessons there are.
        TeacherCommand::DeleteLesson(id) => return Ok(Reply::Delete(Deletion::Lesson(id))),
    }
    Ok(Reply::Done)
}

/// The second half of a proposal, once the store has saved it.
pub(super) fn commit(Commit(action): Commit, play: &mut Play, step: &mut StepContext<'_>) -> Reply {
    match action {
        Action::Players { records, answer } => return roster::commit(records, answer, play, step),
        Action::SetTask {
            record,
            starts_at_once,
        } => return tasks::set(record, starts_at_once, play, step),
        Action::AmendTask(record, amendment) => {
            return tasks::amend(record, &amendment, play, step);
        }
        Action::DeleteTask(task) => tasks::delete(task, play, step),
        Action::AllowRetake(task, id) => tasks::allow_retake(task, id, play, step),
    }
    Reply::Done
}

/// The second half of a deletion, once the store has made it.
pub(super) fn forget(deleted: Deleted, play: &mut Play, step: &mut StepContext<'_>) {
    match deleted {
        Deleted::Players(ids) => ids.into_iter().for_each(|id| forget_player(id, play, step)),
        Deleted::Lesson(id, tallies) => {
            if id == step.lesson.id() {
                lessons::start(None, play, step);
            }
            step.lesson.forget_earlier();
            for (player, tally) in tallies {
                step.scores.forget_earlier(player, tally);
                step.shared.scoreboard.strike_off(tally);
            }
        }
        Deleted::Class(_) => {
            play.end_lesson(step);
            for id in step.people.connections().everybody() {
                play.depart(id, dismissed::REMOVED, step);
            }
            // The class is about to be dropped, so its indexes need not be emptied.
            for record in step.people.roster().starting_at(PlayerId(0)) {
                step.shared.scoreboard.strike_off(step.scores.tally(record));
            }
        }
        Deleted::Games(games) => {
            for game in games {
                step.scores.forget_game(&game, step.lesson.id());
                step.shared.scoreboard.strike_off(game.tally());
                game.sides().for_each(|(id, _)| step.relist(id));
            }
        }
    }
}

fn adjust(
    change: Adjustment,
    play: &mut Play,
    step: &mut StepContext<'_>,
) -> Result<(), TeacherError> {
    let aliases = change
        .aliases
        .filter(|&aliases| aliases != step.people.uses_aliases());
    step.lesson.adjust(change, step.shared)?;
    step.demonstration.follow(step.lesson.game());
    if let Some(aliases) = aliases {
        play.lobby_mut().expire_invitations(None, step.people);
        step.people.use_aliases(aliases);
        for id in step.people.connections().everybody() {
            roster::announce_opponent_to(id, play, step);
        }
        step.people.tell_everybody(|people, id| ClassNotice::Alias {
            alias: aliases.then(|| people.shown_name(id)),
        });
    }
    step.save_lesson();
    Ok(())
}

fn has_played(id: PlayerId, play: &Play, step: &StepContext<'_>) -> bool {
    step.scores.has_games(id)
        || step.studies.of(id).has_quiz_mark()
        || play.games().of(id).is_some()
        || step.tasks.has_mark_for(id)
}

fn delete_everybody_who(is_meant: impl Fn(&PlayerRecord) -> bool, step: &StepContext<'_>) -> Reply {
    let everybody = step.people.roster().starting_at(PlayerId(0));
    Reply::Delete(Deletion::Players(
        everybody
            .filter(|it| is_meant(it))
            .map(|it| it.id)
            .collect(),
    ))
}

fn forget_player(id: PlayerId, play: &mut Play, step: &mut StepContext<'_>) {
    let Some(record) = step.people.roster().get(id) else {
        return;
    };
    if record.simulated {
        play.games_mut()
            .void_match(id, Voided::OpponentDeleted, step);
    }
    play.depart(id, dismissed::REMOVED, step);
    step.shared
        .scoreboard
        .strike_off(step.scores.tally(step.people.roster().record(id)));
    step.scores.forget_player(id);
    step.studies.forget(id);
    step.tasks.forget_player(id);
    step.lesson.attendance_mut().forget(id);
    play.games_mut().forget(id);
    step.people.delete(id);
    step.relist(id);
}
