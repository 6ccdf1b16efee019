//! The routes that set tasks and show how far pupils have got with them.

use axum::Json;
use axum::extract::Path;

use super::{Answer, Failure, carry_out};
use crate::classroom::class::{
    NewTask, TaskAmendment, TaskDetails, TaskSummary, TeacherCommand, TeacherError,
};
use crate::classroom::web::ClassRoute;

pub(super) async fn list(route: ClassRoute) -> Result<Json<Vec<TaskSummary>>, Failure> {
    Ok(Json(
        route.handle().read(|class| class.task_summaries()).await?,
    ))
}

pub(super) async fn details(
    route: ClassRoute,
    Path(number): Path<u32>,
) -> Result<Json<TaskDetails>, Failure> {
    let id = route.id().task(number);
    let details = route
        .handle()
        .read(move |class| class.task_details(id))
        .await?;
    // The teacher is not shown a mark that a crash could still take back.
    route.handle().storage().await?;
    details
        .map(Json)
        .ok_or(Failure::Refused(TeacherError::NoSuchTask))
}

pub(super) async fn set(route: ClassRoute, Json(task): Json<NewTask>) -> Answer {
    carry_out(&route, TeacherCommand::SetTask(task)).await
}

pub(super) async fn set_quiz(route: ClassRoute) -> Answer {
    carry_out(&route, TeacherCommand::SetQuiz).await
}

pub(super) async fn amend(
    route: ClassRoute,
    Path(number): Path<u32>,
    Json(change): Json<TaskAmendment>,
) -> Answer {
    carry_out(
        &route,
        TeacherCommand::AmendTask(route.id().task(number), change),
    )
    .await
}

pub(super) async fn delete(route: ClassRoute, Path(number): Path<u32>) -> Answer {
    carry_out(&route, TeacherCommand::DeleteTask(route.id().task(number))).await
}

pub(super) async fn allow_retake(
    route: ClassRoute,
    Path((task, player)): Path<(u32, u32)>,
) -> Answer {
    carry_out(
        &route,
        TeacherCommand::AllowRetake(route.id().task(task), route.id().player(player)),
    )
    .await
}
