//! The teacher's and the owner's API. A layer checks the key, for every route and for those that do
//! not exist.

mod address;
mod cards;
mod classes;
mod comma_list;
mod downloads;
mod keys;
mod lan;
mod lesson;
mod list;
mod owner_key;
mod players;
mod tasks;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, delete, get, patch, post, put};
use axum::{Json, Router};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use super::{ClassRoute, Site};
use crate::classroom::actor::Stopped;
use crate::classroom::class::{Reply, TeacherCommand, TeacherError};
use crate::classroom::lists::ListError;
use crate::classroom::store::{DataLocation, StoreError};

const LARGEST_BODY: usize = 4096;

type Routes = Vec<(&'static str, MethodRouter<Arc<Site>>)>;

/// A class's own key opens these for that class.
fn teacher_routes() -> Routes {
    vec![
        ("/lesson", get(lesson::overview).patch(lesson::adjust)),
        ("/lessons", get(lesson::list).post(lesson::start)),
        ("/lessons/{id}", delete(lesson::delete)),
        ("/pause", put(lesson::pause).delete(lesson::resume)),
        (
            "/tournament",
            put(lesson::start_tournament).delete(lesson::end_tournament),
        ),
        ("/lesson/end", post(lesson::end)),
        ("/tasks", get(tasks::list).post(tasks::set)),
        (
            "/tasks/{id}",
            get(tasks::details)
                .patch(tasks::amend)
                .delete(tasks::delete),
        ),
        ("/tasks/{id}/pupils/{player}", delete(tasks::allow_retake)),
        ("/quiz", post(tasks::set_quiz)),
        ("/demonstration", post(lesson::demonstrate)),
        ("/podium", delete(lesson::clear_podium)),
        ("/export.csv", get(downloads::csv)),
        ("/export.xlsx", get(downloads::xlsx)),
        ("/players", get(players::list)),
        (
            "/players/{id}",
            patch(players::amend).delete(players::delete),
        ),
        ("/players/{id}/code", post(players::new_code)),
        ("/players/{id}/games", get(players::games)),
        ("/players/{id}/evidence", get(players::evidence)),
        ("/players/{id}/record", get(players::record)),
        ("/unplayed", delete(players::delete_unplayed)),
        ("/simulated", delete(players::delete_simulated)),
        (
            "/list",
            post(list::import)
                .delete(list::undo)
                .layer(DefaultBodyLimit::max(list::LARGEST_FILE)),
        ),
        ("/cards", post(cards::issue).get(cards::reprint)),
    ]
}

/// These concern the whole server.
fn owner_routes() -> Routes {
    vec![
        ("/address", address::methods()),
        ("/lan", put(lan::let_class_in)),
        ("/key", post(owner_key::replace)),
        ("/backup", get(downloads::backup)),
        ("/classes", get(classes::list).post(classes::create)),
        (
            "/classes/{id}",
            patch(classes::amend).delete(classes::delete),
        ),
    ]
}

pub(super) fn router(site: Arc<Site>) -> Router<Arc<Site>> {
    let router = |routes: Routes| {
        routes
            .into_iter()
            .fold(Router::new(), |router, (path, methods)| {
                router.route(path, methods)
            })
    };
    let for_teachers = router(teacher_routes())
        .route_layer(from_fn_with_state(Arc::clone(&site), keys::require_teacher));
    router(owner_routes())
        .fallback(StatusCode::NOT_FOUND)
        .layer(from_fn_with_state(site, keys::require_owner))
        .merge(for_teachers)
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
}

type Answer = Result<Response, Failure>;

/// Why a request failed. The body of the response is this, in words for the teacher.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Refused(TeacherError),
    #[error(transparent)]
    List(#[from] ListError),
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
        let status = match &self {
            Self::Refused(error) => status_of(error),
            Self::List(ListError::TooLarge { .. }) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::List(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Incomplete(_) | Self::Stopped(_) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Unreadable(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, self.to_string()).into_response()
    }
}

fn status_of(error: &TeacherError) -> StatusCode {
    use TeacherError::*;
    match error {
        NoSuchPlayer | NoSuchLesson | NoSuchTask | NoSuchClass => StatusCode::NOT_FOUND,
        NameTaken | TournamentRunning | FirstClass | NoDemonstration | NothingToUndo => {
            StatusCode::CONFLICT
        }
        NotDeleted { .. } | NotSaved { .. } => StatusCode::SERVICE_UNAVAILABLE,
        NoSuchGame
        | BadName(_)
        | BadListedName { .. }
        | BadMinutes
        | ListTooSlow
        | ListConflict { .. }
        | PlayerInTwoRows
        | BadRules(_)
        | BadPiles
        | BadMove(_)
        | NoTitle
        | TooLong { .. }
        | ClassFull { .. }
        | TooManyCards { .. }
        | GameAndRules
        | ClaimOfSeveralPiles { .. }
        | BadDueDate
        | BadWeight { .. }
        | TooManyTasks { .. }
        | TooManyLessons { .. }
        | TooManyClasses { .. } => StatusCode::UNPROCESSABLE_ENTITY,
    }
}

/// Gives the class a command, and answers once what it changed is saved.
async fn carry_out(route: &ClassRoute, command: TeacherCommand) -> Answer {
    answer(route.handle().command(command).await?)
}

fn answer(reply: Reply) -> Answer {
    match reply {
        Reply::TeacherRefused(error) => Err(Failure::Refused(error)),
        Reply::NewCode(code) => Ok(Json(serde_json::json!({"code": code})).into_response()),
        Reply::Task(task) => Ok(Json(task).into_response()),
        _ => Ok(StatusCode::NO_CONTENT.into_response()),
    }
}

/// Does slow work on a thread of its own. Few such jobs run at once, which bounds their memory, and a
/// class waits for its own earlier jobs before it takes a place that another class could have.
async fn with_permit<T: Send + 'static>(
    route: &ClassRoute,
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    static PERMITS: Semaphore = Semaphore::const_new(8);
    let permits = (
        route.handle().slow_job_permit().await?,
        PERMITS.acquire().await.or(Err(Stopped))?,
    );
    let job = spawn_blocking(move || {
        let _permits = permits;
        work()
    });
    job.await.map_err(io::Error::from)?
}

async fn read_with_permit<T: Send + 'static>(
    route: &ClassRoute,
    read: impl FnOnce(&DataLocation) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let location = route.site.classroom.data.clone();
    with_permit(route, move || read(&location)).await
}
