//! The teacher's API. One layer checks the key, for every route and for those that do not exist.

mod address;
mod downloads;
mod lesson;
mod players;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, delete, get, patch, post, put};
use axum::{Json, Router};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use super::Site;
use crate::class::{Reply, TeacherCommand, TeacherError};
use crate::service::Stopped;
use crate::store::{DataLocation, StoreError};

const LARGEST_BODY: usize = 4096;

fn routes() -> [(&'static str, MethodRouter<Arc<Site>>); 16] {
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
        ("/export.csv", get(downloads::csv)),
        ("/export.xlsx", get(downloads::xlsx)),
        ("/backup", get(downloads::backup)),
        ("/players", get(players::list)),
        (
            "/players/{id}",
            patch(players::amend).delete(players::delete),
        ),
        ("/players/{id}/code", post(players::new_code)),
        ("/players/{id}/games", get(players::games)),
        ("/unplayed", delete(players::delete_unplayed)),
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

type SiteState = State<Arc<Site>>;
type Answer = Result<Response, Failure>;

/// Why a request failed. The body of the response is this, in words for the teacher.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Refused(TeacherError),
    #[error("{0} A download would lack what is not saved.")]
    Incomplete(String),
    #[error("The data could not be read: {0}.")]
    Unreadable(String),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        if error.is_no_such_lesson() {
            Self::Refused(TeacherError::NoSuchLesson)
        } else if error.is_no_such_player() {
            Self::Refused(TeacherError::NoSuchPlayer)
        } else {
            Self::Unreadable(error.cause())
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        use TeacherError::{NameTaken, NoSuchLesson, NoSuchPlayer, NotDeleted, TournamentRunning};
        let status = match self {
            Self::Refused(NoSuchPlayer | NoSuchLesson) => StatusCode::NOT_FOUND,
            Self::Refused(NameTaken | TournamentRunning) => StatusCode::CONFLICT,
            Self::Refused(NotDeleted { .. }) | Self::Incomplete(_) | Self::Stopped(_) => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            Self::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Unreadable(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, self.to_string()).into_response()
    }
}

/// Gives the class a command, and answers once what it changed is saved.
async fn carry_out(State(site): SiteState, command: TeacherCommand) -> Answer {
    match site.service.class.command(command).await? {
        Reply::TeacherRefused(error) => Err(Failure::Refused(error)),
        Reply::NewCode(code) => Ok(Json(serde_json::json!({"code": code})).into_response()),
        _ => Ok(StatusCode::NO_CONTENT.into_response()),
    }
}

/// Does slow work on a thread of its own. Few such jobs run at once, which bounds their memory.
async fn in_turn<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    /// With three, the teacher's page stays live during an export and a backup.
    static TURNS: Semaphore = Semaphore::const_new(3);
    let turn = TURNS.acquire().await.or(Err(Stopped))?;
    let job = spawn_blocking(move || {
        let _turn = turn;
        work()
    });
    job.await.map_err(io::Error::from)?
}

async fn read_in_turn<T: Send + 'static>(
    site: &Site,
    read: impl FnOnce(&DataLocation) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let location = site.service.data.clone();
    in_turn(move || read(&location)).await
}
