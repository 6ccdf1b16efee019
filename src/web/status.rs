//! What anybody may ask about the class: the board's data, and whether the server is well.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::time::timeout;

use super::Site;
use crate::class::{Board, Lobby};
use crate::service::Stopped;

/// A class that takes longer than this to answer and to save what it has is stuck.
const LONGEST_HEALTH_CHECK: Duration = Duration::from_secs(3);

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
}

pub(super) async fn board(State(site): State<Arc<Site>>) -> Result<Json<BoardReport>, Stopped> {
    Ok(Json(BoardReport {
        board: site.service.class.board().await?,
        url: site.url(),
        nc: site.nc_line(),
        local_only: site.is_local(),
    }))
}

pub(super) async fn lobby(State(site): State<Arc<Site>>) -> Result<Json<Arc<Lobby>>, Stopped> {
    site.service.class.lobby().await.map(Json)
}

/// A save that fails leaves the server healthy, since play goes on and a restart would lose the
/// results that are waiting.
pub(super) async fn health(State(site): State<Arc<Site>>) -> (StatusCode, &'static str) {
    match timeout(LONGEST_HEALTH_CHECK, site.service.class.storage()).await {
        Ok(Ok(storage)) if !storage.is_stuck => (StatusCode::OK, "ok\n"),
        _ => (
            StatusCode::SERVICE_UNAVAILABLE,
            "the class or its disk is not answering\n",
        ),
    }
}
