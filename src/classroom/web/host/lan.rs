//! The route that opens a running server to the network, as `--lan` does at the start.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use serde::Serialize;
use tokio::task::spawn_blocking;
use tracing::info;

use crate::classroom::networks::Networks;
use crate::classroom::web::Site;
use crate::server::Widener;

/// How the offer to let the class in stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LanOffer {
    accepted: bool,
    /// The server's operating system, such as `windows` or `macos`, whose firewall may ask.
    system: &'static str,
}

impl LanOffer {
    pub(super) fn of(site: &Site) -> Option<Self> {
        site.offers_lan().then(|| Self {
            accepted: site.address.is_widened(),
            system: std::env::consts::OS,
        })
    }
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(
        "This server's addresses were fixed as it started. To change them, start it with --lan."
    )]
    NotOffered,
    #[error("The class could not be let in, because the server cannot listen on the network: {0}.")]
    Listen(std::io::Error),
}

pub(super) async fn let_class_in(
    State(site): State<Arc<Site>>,
) -> Result<StatusCode, (StatusCode, String)> {
    let refuse = |failure: Failure| (StatusCode::CONFLICT, failure.to_string());
    let listeners = site
        .lan
        .clone()
        .ok_or_else(|| refuse(Failure::NotOffered))?;
    // In a task of its own, so that a request that is dropped cannot leave the job half done.
    let widening = tokio::spawn(async move {
        // If the scan fails, the next regular one makes up for it.
        let networks = spawn_blocking(Networks::scan).await.unwrap_or_default();
        Widener::widen_all(&listeners).await?;
        site.address.widen(networks);
        info!(url = site.url(), "the teacher has let the class in");
        Ok(StatusCode::NO_CONTENT)
    });
    let widened = widening.await.unwrap_or_else(|crash| Err(crash.into()));
    widened.map_err(|error| refuse(Failure::Listen(error)))
}
