//! Setting, changing and deleting tasks, and telling the pupils.

use std::sync::Arc;

use crate::classroom::class::play::Play;
use crate::classroom::class::step::StepContext;
use crate::classroom::class::views::TaskSummary;
use crate::classroom::class::{NewTask, PlayerId, Reply, TaskAmendment, TaskId, TeacherError};
use crate::classroom::protocol::{ClassNotice, TaskChange, TaskKind, TaskState};

pub(super) fn set(
    request: NewTask,
    play: &mut Play,
    step: &mut StepContext<'_>,
) -> Result<TaskId, TeacherError> {
    let task = step.tasks.set(
        request,
        step.lesson.game(),
        &step.shared.catalog,
        step.now,
        &mut step.changes.tasks,
    )?;
    play.move_on();
    for id in step.people.connections().everybody() {
        step.tell_of_task(id, task, TaskChange::Set);
    }
    Ok(task)
}

/// Sets a quiz, and starts it for everybody who is connected.
pub(super) fn set_quiz(play: &mut Play, step: &mut StepContext<'_>) -> Result<(), TeacherError> {
    let task = set(NewTask::of_kind(TaskKind::Quiz), play, step)?;
    for id in step.people.connections().everybody() {
        play.start_when_free(id, task);
        if play.games().of(id).is_some() {
            step.people.tell(id, ClassNotice::QuizSet);
        }
    }
    Ok(())
}

pub(super) fn amend(
    task: TaskId,
    amendment: &TaskAmendment,
    play: &mut Play,
    step: &mut StepContext<'_>,
) -> Result<(), TeacherError> {
    let before = step.tasks.get(task).ok_or(TeacherError::NoSuchTask)?;
    let (was_open, kind, game) = (
        before.record.is_open(),
        before.record.kind,
        Arc::clone(&before.record.game),
    );
    let unfinished = before
        .work
        .iter()
        .filter(|(_, work)| work.state == TaskState::Started);
    let unfinished: Vec<_> = unfinished.map(|(&id, work)| (id, work.right)).collect();
    let connected = step.people.connections().everybody().into_iter();
    let connected: Vec<_> = connected
        .map(|id| (id, before.can_be_done_by(id)))
        .collect();

    step.tasks.amend(
        task,
        amendment,
        step.people.roster().last_id(),
        &mut step.changes.tasks,
    )?;

    if amendment.open == Some(false) {
        play.release_from(task, None);
        for (id, right) in unfinished {
            step.relist(id);
            if kind == TaskKind::Quiz {
                step.change_study(id, &game, |study| study.add_task_quiz(&game, right as u8));
            }
        }
    }
    let is_reworded = amendment.title.is_some() || amendment.due.is_some();
    for (id, could_do) in connected {
        let can_do = step
            .tasks
            .get(task)
            .is_some_and(|task| task.can_be_done_by(id));
        let change = match amendment.open {
            Some(false) if was_open || could_do => TaskChange::Closed,
            _ if can_do && !could_do => TaskChange::Set,
            _ if can_do && is_reworded => TaskChange::Amended,
            _ => continue,
        };
        step.tell_of_task(id, task, change);
    }
    Ok(())
}

pub(super) fn delete(
    task: TaskId,
    play: &mut Play,
    step: &mut StepContext<'_>,
) -> Result<(), TeacherError> {
    let found = step.tasks.get(task).ok_or(TeacherError::NoSuchTask)?;
    let mut concerned = step.people.connections().everybody();
    concerned.retain(|&id| found.record.is_open() || found.can_be_done_by(id));
    for id in concerned {
        step.tell_of_task(id, task, TaskChange::Deleted);
    }
    play.release_from(task, None);
    step.tasks.delete(task, &mut step.changes.tasks);
    Ok(())
}

pub(super) fn allow_retake(
    task: TaskId,
    id: PlayerId,
    play: &mut Play,
    step: &mut StepContext<'_>,
) -> Result<(), TeacherError> {
    step.tasks.get(task).ok_or(TeacherError::NoSuchTask)?;
    play.release_from(task, Some(id));
    step.tasks.allow_retake(task, id, &mut step.changes.tasks);
    step.tell_of_task(id, task, TaskChange::Set);
    Ok(())
}

pub(super) fn reply_with(task: TaskId, step: &StepContext<'_>) -> Result<Reply, TeacherError> {
    let task = step.tasks.get(task).ok_or(TeacherError::NoSuchTask)?;
    let summary = TaskSummary::of_each([task], step.tasks, step.people).next();
    Ok(summary.map_or(Reply::Done, |summary| Reply::Task(Box::new(summary))))
}
