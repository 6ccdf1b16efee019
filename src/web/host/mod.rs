//! The teacher's API. One layer checks the key, for every route and for those that do not exist.

mod address;
mod lesson;
mod players;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, delete, get, patch, post, put};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::Site;
use crate::class::{Class, HostError};
use crate::service::{Closed, Office};
use crate::store::StoreError;

const LARGEST_BODY: usize = 4096;

fn routes() -> [(&'static str, MethodRouter<Arc<Site>>); 13] {
    [
        ("/address", address::methods()),
        ("/lesson", get(lesson::overview).patch(lesson::adjust)),
        ("/lessons", get(lesson::list).post(lesson::start)),
        ("/lessons/{id}", delete(lesson::delete)),
        ("/pause", put(lesson::pause).delete(lesson::resume)),
        (
            "/tournament",
            put(lesson::start_tournament).delete(lesson::end_tournament),
        ),
        ("/podium", delete(lesson::clear_podium)),
        ("/export.csv", get(lesson::export)),
        ("/players", get(players::list)),
        (
            "/players/{id}",
            patch(players::amend).delete(players::delete),
        ),
        ("/players/{id}/code", post(players::new_code)),
        ("/players/{id}/games", get(players::games)),
        ("/simulated", delete(players::delete_simulated)),
    ]
}

pub(super) fn router(site: Arc<Site>) -> Router<Arc<Site>> {
    routes()
        .into_iter()
        .fold(Router::new(), |router, (path, methods)| {
            router.route(path, methods)
        })
        .fallback(StatusCode::NOT_FOUND)
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn_with_state(site, require_key))
}

async fn require_key(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let credentials = request
        .headers()
        .get(header::AUTHORIZATION)
        .and_then(|value| value.to_str().ok()?.split_once(' '));
    let offered = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    // Comparing hashes keeps even the key's length out of the timing.
    let is_key = |(_, key): (&str, &str)| {
        Sha256::digest(key.trim())
            .ct_eq(&Sha256::digest(&site.service.host_key.0))
            .into()
    };
    if offered.is_some_and(is_key) {
        return next.run(request).await;
    }
    let advice =
        "This needs the key from the teacher's link, which the server printed as it started.";
    (
        StatusCode::UNAUTHORIZED,
        [(header::WWW_AUTHENTICATE, "Bearer")],
        advice,
    )
        .into_response()
}

/// Its body is one sentence for the teacher.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Refused(#[from] HostError),
    #[error("There is no such lesson.")]
    NoSuchLesson,
    #[error("Nothing can be deleted while results are not being saved.")]
    NotSaving,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Closed(#[from] Closed),
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Refused(HostError::NoSuchPlayer) | Self::NoSuchLesson => StatusCode::NOT_FOUND,
            Self::Refused(HostError::NameTaken | HostError::TournamentRunning) => {
                StatusCode::CONFLICT
            }
            Self::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Store(_) => StatusCode::INTERNAL_SERVER_ERROR,
            Self::NotSaving | Self::Closed(_) => StatusCode::SERVICE_UNAVAILABLE,
        };
        (status, self.to_string()).into_response()
    }
}

/// A deletion begins by changing the class, so one that is bound to fail must not begin.
fn check_saving(office: &Office) -> Result<(), Failure> {
    office.is_saving().then_some(()).ok_or(Failure::NotSaving)
}

impl Site {
    async fn in_office<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Office) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        self.service.desk.ask(job).await?
    }

    /// For a job that has nothing to say but that it is done.
    async fn order(
        &self,
        job: impl FnOnce(&mut Office) -> Result<(), Failure> + Send + 'static,
    ) -> Done {
        self.in_office(job).await.map(|()| StatusCode::NO_CONTENT)
    }

    /// For a step of the class that cannot be refused.
    async fn step(&self, step: fn(&mut Class)) -> Done {
        self.service
            .desk
            .ask(move |office| step(&mut office.class))
            .await?;
        Ok(StatusCode::NO_CONTENT)
    }
}

type Done = Result<StatusCode, Failure>;
type SiteState = State<Arc<Site>>;
