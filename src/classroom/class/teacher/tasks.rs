//! Setting, changing and deleting tasks, and telling the pupils.

use std::sync::Arc;

use crate::classroom::class::play::Play;
use crate::classroom::class::proposal::Action;
use crate::classroom::class::step::StepContext;
use crate::classroom::class::views::TaskSummary;
use crate::classroom::class::{
    Changes, Commit, NewTask, PlayerId, Proposal, Reply, TaskAmendment, TaskId, TaskRecord,
    TeacherError, Work,
};
use crate::classroom::protocol::{ClassNotice, TaskChange, TaskKind, TaskState};

pub(super) fn propose_new(
    request: NewTask,
    starts_at_once: bool,
    step: &StepContext<'_>,
) -> Result<Reply, TeacherError> {
    let record =
        step.tasks
            .check_new(request, step.lesson.game(), &step.shared.catalog, step.now)?;
    Ok(propose_task(
        record.id,
        Some(record.clone()),
        Action::SetTask {
            record,
            starts_at_once,
        },
    ))
}

pub(super) fn propose_amendment(
    task: TaskId,
    amendment: TaskAmendment,
    step: &StepContext<'_>,
) -> Result<Reply, TeacherError> {
    let record = step
        .tasks
        .check_amendment(task, &amendment, step.people.roster().last_id())?;
    Ok(propose_task(
        task,
        Some(record.clone()),
        Action::AmendTask(record, amendment),
    ))
}

pub(super) fn propose_deletion(
    task: TaskId,
    step: &StepContext<'_>,
) -> Result<Reply, TeacherError> {
    step.tasks.get(task).ok_or(TeacherError::NoSuchTask)?;
    Ok(propose_task(task, None, Action::DeleteTask(task)))
}

pub(super) fn propose_retake(
    task: TaskId,
    id: PlayerId,
    step: &StepContext<'_>,
) -> Result<Reply, TeacherError> {
    step.tasks.get(task).ok_or(TeacherError::NoSuchTask)?;
    let mut changes = Changes::default();
    changes.tasks.work.insert((task, id), Some(Work::default()));
    Ok(Reply::Propose(Box::new(Proposal {
        changes,
        commit: Commit(Action::AllowRetake(task, id)),
    })))
}

fn propose_task(task: TaskId, record: Option<TaskRecord>, action: Action) -> Reply {
    let mut changes = Changes::default();
    changes.tasks.tasks.insert(task, record);
    Reply::Propose(Box::new(Proposal {
        changes,
        commit: Commit(action),
    }))
}

pub(super) fn set(
    record: TaskRecord,
    starts_at_once: bool,
    play: &mut Play,
    step: &mut StepContext<'_>,
) -> Reply {
    let task = record.id;
    step.tasks.insert(record);
    play.move_on();
    for id in step.people.connections().everybody() {
        step.tell_of_task(id, task, TaskChange::Set);
        if starts_at_once {
            play.start_when_free(id, task);
        }
        if starts_at_once && play.games().of(id).is_some() {
            step.people.tell(id, ClassNotice::QuizSet);
        }
    }
    if starts_at_once {
        Reply::Done
    } else {
        reply_with(task, step)
    }
}

pub(super) fn amend(
    record: TaskRecord,
    amendment: &TaskAmendment,
    play: &mut Play,
    step: &mut StepContext<'_>,
) -> Reply {
    let (task, kind, game) = (record.id, record.kind, Arc::clone(&record.game));
    let Some(before) = step.tasks.get(task) else {
        return Reply::Done;
    };
    let was_open = before.record.is_open();
    let unfinished = before
        .work
        .iter()
        .filter(|(_, work)| work.state == TaskState::Started);
    let unfinished: Vec<_> = unfinished.map(|(&id, work)| (id, work.right)).collect();
    let connected = step.people.connections().everybody().into_iter();
    let connected: Vec<_> = connected
        .map(|id| (id, before.can_be_done_by(id)))
        .collect();

    step.tasks.replace(
        record,
        amendment.open == Some(false),
        &mut step.changes.tasks,
    );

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
    reply_with(task, step)
}

/// Pupils may have worked on the task since its deletion was saved, so that is saved once more.
pub(super) fn delete(task: TaskId, play: &mut Play, step: &mut StepContext<'_>) {
    for id in step.people.connections().everybody() {
        if step
            .tasks
            .get(task)
            .is_some_and(|task| task.record.is_open() || task.can_be_done_by(id))
        {
            step.tell_of_task(id, task, TaskChange::Deleted);
        }
    }
    play.release_from(task, None);
    step.tasks.delete(task, &mut step.changes.tasks);
}

pub(super) fn allow_retake(
    task: TaskId,
    id: PlayerId,
    play: &mut Play,
    step: &mut StepContext<'_>,
) {
    if step.people.roster().get(id).is_some() {
        play.release_from(task, Some(id));
        step.tasks.allow_retake(task, id, &mut step.changes.tasks);
        step.tell_of_task(id, task, TaskChange::Set);
    }
}

fn reply_with(task: TaskId, step: &StepContext<'_>) -> Reply {
    let summary = TaskSummary::of_each(step.tasks.get(task), step.tasks, step.people).next();
    summary.map_or(Reply::Done, |summary| Reply::Task(Box::new(summary)))
}
