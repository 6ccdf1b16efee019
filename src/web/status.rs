//! What anybody may ask about the class: the board's data, and whether the server is well.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::Site;
use crate::class::Board;
use crate::service::Closed;

impl IntoResponse for Closed {
    fn into_response(self) -> Response {
        (StatusCode::SERVICE_UNAVAILABLE, "The server is stopping.").into_response()
    }
}

pub(super) async fn board(State(site): State<Arc<Site>>) -> Result<Response, Closed> {
    #[derive(Serialize)]
    struct Page {
        #[serde(flatten)]
        board: Board,
        url: String,
        nc: String,
        local_only: bool,
    }
    let board = site.service.desk.ask(|office| office.class.board()).await?;
    let page = Page {
        board,
        url: site.url(),
        nc: site.nc_line(),
        local_only: site.is_local(),
    };
    Ok(Json(page).into_response())
}

pub(super) async fn health() -> &'static str {
    "ok\n"
}
