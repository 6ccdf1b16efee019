//! What each of the teacher's commands does to a class.

mod lessons;
mod tasks;

use itertools::Itertools;

pub(super) use lessons::{advance_tournament, follow_clock};

use super::lesson::Lesson;
use super::play::Play;
use super::step::StepContext;
use super::{
    Adjustment, Amendment, Deleted, Deletion, Enrolled, MOST_LISTED_PUPILS, NameChanges, PlayerId,
    PlayerRecord, Reply, TeacherCommand, TeacherError,
};
use crate::classroom::protocol::{ClassNotice, Voided, dismissed};

/// Each arm checks all that can be refused before it changes anything, and has what it changed saved
/// with [`StepContext::save_lesson`] or [`StepContext::save_player`].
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
        TeacherCommand::SetTask(request) => {
            return tasks::reply_with(tasks::set(request, play, step)?, step);
        }
        TeacherCommand::SetQuiz => tasks::set_quiz(play, step)?,
        TeacherCommand::AmendTask(task, amendment) => {
            tasks::amend(task, &amendment, play, step)?;
            return tasks::reply_with(task, step);
        }
        TeacherCommand::DeleteTask(task) => tasks::delete(task, play, step)?,
        TeacherCommand::AllowRetake(task, id) => {
            tasks::allow_retake(task, known(id, step)?, play, step)?
        }
        TeacherCommand::Demonstrate(what) => step.demonstration.apply(what, step.lesson.game())?,
        TeacherCommand::Amend(id, change) => amend(known(id, step)?, change, play, step)?,
        TeacherCommand::IssueCode(id) => {
            return Ok(Reply::NewCode(issue_code(known(id, step)?, step)));
        }
        TeacherCommand::Enlist { pupils, preview } => {
            // A newcomer to a list was not absent from a lesson that the others have worked in already.
            let has_list = step
                .people
                .roster()
                .starting_at(PlayerId(0))
                .any(|it| it.listed);
            let is_under_way = step.scores.this_lesson().players().next().is_some()
                || step.studies.players().next().is_some();
            let enrolled = step.people.enlist(
                pupils,
                preview,
                step.lesson.first_for(has_list && is_under_way),
            )?;
            enrolled
                .iter()
                .filter_map(|it| it.id)
                .filter(|_| !preview)
                .for_each(|id| step.save_player(id));
            return Ok(Reply::Pupils(enrolled));
        }
        TeacherCommand::IssueCards(chosen) => return issue_cards(chosen, step).map(Reply::Pupils),
        TeacherCommand::DeletePlayer(id) => {
            return Ok(Reply::Delete(Deletion::Players(vec![known(id, step)?])));
        }
        TeacherCommand::DeleteSimulated => {
            return Ok(delete_everybody_who(|player| player.simulated, step));
        }
        TeacherCommand::DeleteUnplayed => {
            let has_no_game = |player: &PlayerRecord| {
                !player.listed
                    && !step.scores.has_games(player.id)
                    && !step.studies.has(player.id)
                    && play.games().of(player.id).is_none()
                    && !step.tasks.has_work_of(player.id)
            };
            return Ok(delete_everybody_who(has_no_game, step));
        }
        // Only the store knows which earlier lessons there are.
        TeacherCommand::DeleteLesson(id) => return Ok(Reply::Delete(Deletion::Lesson(id))),
    }
    Ok(Reply::Done)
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
            let everybody: Vec<_> = step
                .people
                .roster()
                .starting_at(PlayerId(0))
                .map(|it| it.id)
                .collect();
            everybody
                .into_iter()
                .for_each(|id| forget_player(id, play, step));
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

fn known(id: PlayerId, step: &StepContext<'_>) -> Result<PlayerId, TeacherError> {
    step.people
        .roster()
        .get(id)
        .map(|_| id)
        .ok_or(TeacherError::NoSuchPlayer)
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
            announce_opponent_to(id, play, step);
        }
        step.people.tell_everybody(|people, id| ClassNotice::Alias {
            alias: aliases.then(|| people.shown_name(id)),
        });
    }
    step.save_lesson();
    Ok(())
}

fn amend(
    id: PlayerId,
    change: Amendment,
    play: &mut Play,
    step: &mut StepContext<'_>,
) -> Result<(), TeacherError> {
    if let Some(typed) = change.name {
        let name = step.people.check_new_name(id, &typed)?;
        play.lobby_mut().expire_invitations(Some(id), step.people);
        step.people.rename(id, name);
        if let Some(opponent) = play
            .games()
            .opponent_of(id)
            .filter(|_| !step.people.uses_aliases())
        {
            announce_opponent_to(opponent, play, step);
        }
    }
    if let Some(removed) = change.removed {
        if removed {
            play.depart(id, dismissed::REMOVED, step);
        }
        step.people.set_removed(id, removed);
        step.relist(id);
    }
    step.save_player(id);
    Ok(())
}

fn issue_code(id: PlayerId, step: &mut StepContext<'_>) -> String {
    let code = step.people.replace_code(id);
    step.people
        .tell(id, ClassNotice::NewCode { code: code.clone() });
    step.save_player(id);
    code
}

fn issue_cards(
    chosen: Option<Vec<PlayerId>>,
    step: &mut StepContext<'_>,
) -> Result<Vec<Enrolled>, TeacherError> {
    let pupils = || {
        step.people
            .roster()
            .starting_at(PlayerId(0))
            .filter(|it| !it.simulated && !it.removed)
    };
    let has_list = pupils().any(|it| it.listed);
    let ids: Vec<_> = match chosen {
        Some(ids) => ids
            .into_iter()
            .unique()
            .map(|id| known(id, step))
            .try_collect()?,
        None => pupils()
            .filter(|it| it.listed || !has_list)
            .map(|it| it.id)
            .collect(),
    };
    if ids.len() > MOST_LISTED_PUPILS {
        return Err(TeacherError::TooManyCards {
            limit: MOST_LISTED_PUPILS,
        });
    }
    let card = |id| {
        let code = Some(issue_code(id, step));
        let player = step.people.roster().record(id);
        Enrolled {
            id: Some(id),
            name: player.name.clone(),
            student_id: player.student_id.clone(),
            code,
            changes: NameChanges::default(),
        }
    };
    Ok(ids.into_iter().map(card).collect())
}

/// Tells a player what their opponent, if they have one, is called from now on.
fn announce_opponent_to(listener: PlayerId, play: &Play, step: &mut StepContext<'_>) {
    if let Some(opponent) = play.games().opponent_of(listener) {
        step.people.tell(
            listener,
            ClassNotice::OpponentRenamed {
                name: step.people.shown_name(opponent),
            },
        );
    }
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
    if step.people.roster().record(id).simulated {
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
