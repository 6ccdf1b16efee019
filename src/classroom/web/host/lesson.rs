//! The routes that run a lesson.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Extension, Path};
use serde::{Deserialize, Serialize};

use super::keys::Role;
use super::{Answer, Failure, carry_out};
use crate::classroom::class::{Adjustment, ClassCode, DemonstrationStep, Overview, TeacherCommand};
use crate::classroom::store::LessonHeading;
use crate::classroom::web::ClassRoute;

/// The current lesson, and how the server is doing.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LessonReport {
    #[serde(flatten)]
    overview: Overview,
    saving: bool,
    /// What the teacher should know about the data file, in whole sentences.
    storage_problem: Option<String>,
    /// Whether the server has no data file, and so forgets everything when it stops.
    in_memory: bool,
    url: String,
    class_code: ClassCode,
    class_title: String,
    /// Whether the request had the owner's key, and not only this class's own.
    is_owner: bool,
}

pub(super) async fn overview(
    route: ClassRoute,
    Extension(role): Extension<Role>,
) -> Result<Json<LessonReport>, Failure> {
    let storage = route.handle().storage().await?;
    Ok(Json(LessonReport {
        overview: route.handle().overview().await?,
        saving: storage.is_saving,
        storage_problem: storage.problem,
        in_memory: route.site.classroom.data.path().is_none(),
        url: route.url(),
        class_code: route.class.record.code.clone(),
        class_title: route.class.record.title.clone(),
        is_owner: role == Role::Owner,
    }))
}

pub(super) async fn adjust(route: ClassRoute, Json(change): Json<Adjustment>) -> Answer {
    carry_out(&route, TeacherCommand::Adjust(change)).await
}

pub(super) async fn list(route: ClassRoute) -> Result<Json<Arc<[LessonHeading]>>, Failure> {
    Ok(Json(route.handle().storage().await?.lessons))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewLesson {
    #[serde(default)]
    title: String,
}

pub(super) async fn start(route: ClassRoute, Json(NewLesson { title }): Json<NewLesson>) -> Answer {
    carry_out(&route, TeacherCommand::StartLesson { title }).await
}

pub(super) async fn delete(route: ClassRoute, Path(number): Path<u32>) -> Answer {
    carry_out(
        &route,
        TeacherCommand::DeleteLesson(route.id().lesson(number)),
    )
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pause {
    #[serde(default)]
    message: String,
}

pub(super) async fn pause(route: ClassRoute, Json(Pause { message }): Json<Pause>) -> Answer {
    carry_out(&route, TeacherCommand::Pause { message }).await
}

pub(super) async fn resume(route: ClassRoute) -> Answer {
    carry_out(&route, TeacherCommand::Resume).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewTournament {
    minutes: f64,
}

pub(super) async fn start_tournament(
    route: ClassRoute,
    Json(NewTournament { minutes }): Json<NewTournament>,
) -> Answer {
    carry_out(&route, TeacherCommand::StartTournament { minutes }).await
}

pub(super) async fn end_tournament(route: ClassRoute) -> Answer {
    carry_out(&route, TeacherCommand::EndTournament).await
}

pub(super) async fn clear_podium(route: ClassRoute) -> Answer {
    carry_out(&route, TeacherCommand::ClearPodium).await
}

pub(super) async fn end(route: ClassRoute) -> Answer {
    carry_out(&route, TeacherCommand::EndLesson).await
}

pub(super) async fn demonstrate(route: ClassRoute, Json(step): Json<DemonstrationStep>) -> Answer {
    carry_out(&route, TeacherCommand::Demonstrate(step)).await
}
