//! The routes that run a lesson.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;

use super::{Done, Failure, SiteState, check_saving};
use crate::class::{Adjustment, Class, LessonId, Overview};
use crate::service::{Closed, Office};
use crate::store::{self, Deletion, LessonHeading, Sheet};

#[derive(Serialize)]
pub(super) struct Report {
    #[serde(flatten)]
    overview: Overview,
    saving: bool,
    url: String,
}

pub(super) async fn overview(State(site): SiteState) -> Result<Json<Report>, Failure> {
    let url = site.url();
    site.in_office(|office| {
        Ok(Json(Report {
            overview: office.class.overview(),
            saving: office.is_saving(),
            url,
        }))
    })
    .await
}

pub(super) async fn adjust(State(site): SiteState, Json(change): Json<Adjustment>) -> Done {
    site.order(|office| Ok(office.class.adjust(change)?)).await
}

pub(super) async fn list(State(site): SiteState) -> Result<Json<Vec<LessonHeading>>, Failure> {
    site.in_office(|office| Ok(Json(office.store.lessons()?)))
        .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewLesson {
    #[serde(default)]
    title: String,
}

pub(super) async fn start(State(site): SiteState, Json(new): Json<NewLesson>) -> Done {
    site.order(move |office| Ok(office.class.start_lesson(&new.title)?))
        .await
}

/// There is always a lesson in progress, so deleting that one starts the next.
pub(super) async fn delete(State(site): SiteState, Path(id): Path<LessonId>) -> Done {
    site.order(move |office| {
        check_known(office, id)?;
        check_saving(office)?;
        if office.class.lesson_id() == id {
            office.class.start_lesson("")?;
        }
        Ok(office.delete(&Deletion::Lesson(id))?)
    })
    .await
}

fn check_known(office: &mut Office, id: LessonId) -> Result<(), Failure> {
    let is_known = office.store.lessons()?.iter().any(|lesson| lesson.id == id);
    is_known.then_some(()).ok_or(Failure::NoSuchLesson)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pause {
    #[serde(default)]
    message: String,
}

pub(super) async fn pause(State(site): SiteState, Json(pause): Json<Pause>) -> Done {
    site.order(move |office| Ok(office.class.pause(&pause.message)?))
        .await
}

pub(super) async fn resume(State(site): SiteState) -> Done {
    site.step(Class::resume).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewTournament {
    minutes: f64,
}

pub(super) async fn start_tournament(
    State(site): SiteState,
    Json(new): Json<NewTournament>,
) -> Done {
    site.order(move |office| Ok(office.class.start_tournament(new.minutes)?))
        .await
}

pub(super) async fn end_tournament(State(site): SiteState) -> Done {
    site.step(Class::end_tournament).await
}

pub(super) async fn clear_podium(State(site): SiteState) -> Done {
    site.step(Class::clear_podium).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Selection {
    lesson: Option<LessonId>,
    #[serde(default)]
    games: bool,
}

/// Reads on a connection and a thread of its own, so a long export holds up no player.
pub(super) async fn export(
    State(site): SiteState,
    Query(Selection { lesson, games }): Query<Selection>,
) -> Result<impl IntoResponse, Failure> {
    if let Some(id) = lesson {
        site.in_office(move |office| check_known(office, id))
            .await?;
    }
    let sheet = if games { Sheet::Games } else { Sheet::Players };
    let csv = spawn_blocking(move || store::export(&site.service.data, sheet, lesson))
        .await
        .or(Err(Closed))??;
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment"),
    ];
    Ok((headers, csv))
}
