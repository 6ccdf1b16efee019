//! The route about the address that pupils are given.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::routing::{MethodRouter, get};
use serde_json::json;

use crate::web::Site;

pub(super) fn methods() -> MethodRouter<Arc<Site>> {
    get(async |State(site): State<Arc<Site>>| Json(json!({"url": site.url()})))
}
