//! What anybody may ask about the class: the board's data, and whether the server is well.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::time::timeout;

use super::ClassRoute;
use crate::classroom::actor::Stopped;
use crate::classroom::class::{Board, ClassCode, Lobby};

/// A class that takes longer than this to answer and to save what it has is stuck.
const LONGEST_HEALTH_CHECK: Duration = Duration::from_secs(3);

pub(super) const DRAINING: (StatusCode, &str) = (
    StatusCode::SERVICE_UNAVAILABLE,
    "the server is stopping, and starts no more games\n",
);

impl IntoResponse for Stopped {
    fn into_response(self) -> Response {
        (StatusCode::SERVICE_UNAVAILABLE, self.to_string()).into_response()
    }
}

/// The class's board, and how to join.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BoardReport {
    #[serde(flatten)]
    board: Arc<Board>,
    url: String,
    nc: String,
    local_only: bool,
    /// This is what a terminal has to type after `class`. It is null for the first class.
    class_code: Option<ClassCode>,
    /// This is null while the server has only one class.
    class_title: Option<String>,
}

pub(super) async fn board(route: ClassRoute) -> Result<Json<BoardReport>, Stopped> {
    let site = &route.site;
    Ok(Json(BoardReport {
        board: route.handle().board().await?,
        url: route.url(),
        nc: site.nc_line(),
        local_only: site.is_local(),
        class_code: route.needed_code(),
        class_title: site
            .classroom
            .classes
            .has_several()
            .then(|| route.class.record.title.clone()),
    }))
}

pub(super) async fn lobby(route: ClassRoute) -> Result<Json<Arc<Lobby>>, Stopped> {
    route.handle().lobby().await.map(Json)
}

/// A save that fails leaves the server healthy, since play goes on and a restart would lose the
/// results that are waiting.
pub(super) async fn health(route: ClassRoute) -> (StatusCode, &'static str) {
    match timeout(LONGEST_HEALTH_CHECK, route.handle().storage()).await {
        Ok(Ok(storage)) if !storage.is_stuck => (StatusCode::OK, "ok\n"),
        _ => (
            StatusCode::SERVICE_UNAVAILABLE,
            "the class or its disk is not answering\n",
        ),
    }
}

/// Tells a balancer whether to send new players here. Guests need neither the disk nor the shared
/// scoreboard, so only a drain makes the answer no.
pub(super) async fn readiness(route: ClassRoute) -> (StatusCode, &'static str) {
    if route.site.classroom.server.shutdown.is_draining() {
        DRAINING
    } else {
        (StatusCode::OK, "ready\n")
    }
}
