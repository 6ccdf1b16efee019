//! The routes about one player, or all of them.

use axum::Json;
use axum::extract::{Path, Query};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};

use super::{Answer, Failure, carry_out, read_with_permit, with_permit};
use crate::classroom::class::{Amendment, PlayerId, Pupil, TeacherCommand};
use crate::classroom::store::{
    PupilRecord, StoredGame, evidence_of, record_of, visit_latest_games,
};
use crate::classroom::web::ClassRoute;
use crate::game::Step;
use crate::protocol::MarkedMove;

/// One reply lists at most this many players, which keeps it to a few megabytes.
const MOST_LISTED: usize = 25_000;

/// Of a longer game only the end is shown. No dealt game is that long.
const MOST_MOVES_SHOWN: usize = 200;

#[derive(Deserialize)]
pub(super) struct Page {
    /// Only players with a higher id than this are listed.
    #[serde(default)]
    after: u32,
}

pub(super) async fn list(route: ClassRoute, Query(page): Query<Page>) -> Answer {
    let first = route.id().player(page.after.saturating_add(1));
    let mut pupils = route.handle().pupils(first, MOST_LISTED).await?;
    with_permit(&route, move || {
        pupils.sort_by_key(Pupil::need_for_help);
        Ok(Json(pupils).into_response())
    })
    .await
}

pub(super) async fn amend(
    route: ClassRoute,
    Path(number): Path<u32>,
    Json(change): Json<Amendment>,
) -> Answer {
    carry_out(
        &route,
        TeacherCommand::Amend(route.id().player(number), change),
    )
    .await
}

pub(super) async fn new_code(route: ClassRoute, Path(number): Path<u32>) -> Answer {
    carry_out(&route, TeacherCommand::IssueCode(route.id().player(number))).await
}

pub(super) async fn delete(route: ClassRoute, Path(number): Path<u32>) -> Answer {
    carry_out(
        &route,
        TeacherCommand::DeletePlayer(route.id().player(number)),
    )
    .await
}

pub(super) async fn delete_simulated(route: ClassRoute) -> Answer {
    carry_out(&route, TeacherCommand::DeleteSimulated).await
}

pub(super) async fn delete_unplayed(route: ClassRoute) -> Answer {
    carry_out(&route, TeacherCommand::DeleteUnplayed).await
}

#[derive(Deserialize)]
pub(super) struct WhichLesson {
    /// Without this, it is the current one.
    lesson: Option<u32>,
}

pub(super) async fn evidence(
    route: ClassRoute,
    Path(number): Path<u32>,
    Query(which): Query<WhichLesson>,
) -> Answer {
    let (id, lesson) = (
        route.id().player(number),
        which.lesson.map(|number| route.id().lesson(number)),
    );
    route.handle().storage().await?;
    read_with_permit(&route, move |location| {
        Ok(Json(evidence_of(location, id, lesson)?).into_response())
    })
    .await
}

pub(super) async fn record(
    route: ClassRoute,
    Path(number): Path<u32>,
) -> Result<Json<PupilRecord>, Failure> {
    let id = route.id().player(number);
    route.handle().storage().await?;
    read_with_permit(&route, move |location| Ok(Json(record_of(location, id)?))).await
}

pub(super) async fn games(
    route: ClassRoute,
    Path(number): Path<u32>,
    Query(which): Query<WhichLesson>,
) -> Answer {
    let (id, lesson) = (
        route.id().player(number),
        which.lesson.map(|number| route.id().lesson(number)),
    );
    // This waits for the games that the player has just been told of.
    route.handle().storage().await?;
    read_with_permit(&route, move |location| {
        let mut games = Vec::new();
        visit_latest_games(location, id, lesson, |stored| {
            games.extend(MarkedGame::new(stored, id))
        })?;
        Ok::<_, Failure>(Json(games).into_response())
    })
    .await
}

/// A game as one of its players saw it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MarkedGame {
    id: i64,
    ended_at: String,
    kind: &'static str,
    game: String,
    opponent: Option<PlayerId>,
    computer: Option<&'static str>,
    result: &'static str,
    reason: &'static str,
    hint_used: bool,
    moves: Vec<JudgedMove>,
    /// How many moves came before those.
    moves_skipped: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct JudgedMove {
    #[serde(flatten)]
    marked: MarkedMove,
    own: bool,
    chance: bool,
}

impl MarkedGame {
    fn new(stored: StoredGame, player: PlayerId) -> Option<Self> {
        let finished = &stored.game;
        let (_, side) = finished.sides().find(|&(id, _)| id == player)?;
        let game = &finished.record.game;
        let judge = |step: Step<'_>| JudgedMove {
            marked: MarkedMove::from(&step),
            own: step.side == side,
            chance: step.is_chance(),
        };
        Some(Self {
            id: stored.id,
            kind: finished.kind.into(),
            game: game.variant().name.clone(),
            opponent: finished.sides().map(|(id, _)| id).find(|&id| id != player),
            computer: finished.computer.map(Into::into),
            result: finished.record.result(side),
            reason: finished.record.ending.into(),
            hint_used: finished.hinted,
            moves: game.last_steps(MOST_MOVES_SHOWN).map(judge).collect(),
            moves_skipped: game.moves().len().saturating_sub(MOST_MOVES_SHOWN),
            ended_at: stored.ended_at,
        })
    }
}
