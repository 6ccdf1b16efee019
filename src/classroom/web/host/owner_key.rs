//! The route that replaces the owner's key.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tracing::info;

use crate::classroom::actor::Stopped;
use crate::classroom::owner_key::ReplaceError;
use crate::classroom::web::{Site, host_link};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct NewKey {
    key: String,
    /// This opens the owner's page.
    link: String,
}

impl IntoResponse for ReplaceError {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Configured => StatusCode::CONFLICT,
            Self::NotSaved | Self::Stopped(_) => StatusCode::SERVICE_UNAVAILABLE,
        };
        (status, self.to_string()).into_response()
    }
}

pub(super) async fn replace(State(site): State<Arc<Site>>) -> Result<Json<NewKey>, ReplaceError> {
    let classroom = Arc::clone(&site.classroom);
    // In a task of its own it runs to its end, even if this connection is closed.
    let replacing =
        tokio::spawn(async move { classroom.host_key.replace(&classroom.classes).await });
    let key = replacing.await.or(Err(Stopped))??;
    info!("the owner's key has been replaced");
    Ok(Json(NewKey {
        link: host_link(&site.url(), &key),
        key: key.0,
    }))
}
