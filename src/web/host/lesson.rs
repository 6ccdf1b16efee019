//! The routes that run a lesson.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};

use super::{Answer, Failure, SiteState, carry_out};
use crate::class::{Adjustment, LessonId, Overview, TeacherCommand};
use crate::store::LessonHeading;

/// The lesson in progress, and how the server is doing.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LessonReport {
    #[serde(flatten)]
    overview: Overview,
    saving: bool,
    /// What the teacher should know about the data file, in whole sentences.
    storage_problem: Option<String>,
    url: String,
}

pub(super) async fn overview(State(site): SiteState) -> Result<Json<LessonReport>, Failure> {
    let storage = site.service.class.storage().await?;
    Ok(Json(LessonReport {
        overview: site.service.class.overview().await?,
        saving: storage.is_saving,
        storage_problem: storage.problem,
        url: site.url(),
    }))
}

pub(super) async fn adjust(site: SiteState, Json(change): Json<Adjustment>) -> Answer {
    carry_out(site, TeacherCommand::Adjust(change)).await
}

pub(super) async fn list(State(site): SiteState) -> Result<Json<Arc<[LessonHeading]>>, Failure> {
    Ok(Json(site.service.class.storage().await?.lessons))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewLesson {
    #[serde(default)]
    title: String,
}

pub(super) async fn start(site: SiteState, Json(NewLesson { title }): Json<NewLesson>) -> Answer {
    carry_out(site, TeacherCommand::StartLesson { title }).await
}

pub(super) async fn delete(site: SiteState, Path(id): Path<LessonId>) -> Answer {
    carry_out(site, TeacherCommand::DeleteLesson(id)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pause {
    #[serde(default)]
    message: String,
}

pub(super) async fn pause(site: SiteState, Json(Pause { message }): Json<Pause>) -> Answer {
    carry_out(site, TeacherCommand::Pause { message }).await
}

pub(super) async fn resume(site: SiteState) -> Answer {
    carry_out(site, TeacherCommand::Resume).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewTournament {
    minutes: f64,
}

pub(super) async fn start_tournament(
    site: SiteState,
    Json(NewTournament { minutes }): Json<NewTournament>,
) -> Answer {
    carry_out(site, TeacherCommand::StartTournament { minutes }).await
}

pub(super) async fn end_tournament(site: SiteState) -> Answer {
    carry_out(site, TeacherCommand::EndTournament).await
}

pub(super) async fn clear_podium(site: SiteState) -> Answer {
    carry_out(site, TeacherCommand::ClearPodium).await
}
