//! The route that takes a class list.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::Bytes;
use axum::extract::Query;
use axum::extract::rejection::BytesRejection;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use tokio::runtime::Handle;

use super::cards::{EnrolledPupil, pupils_of};
use super::{Failure, with_permit};
use crate::classroom::class::{ListedPupil, Reply, TeacherCommand};
use crate::classroom::lists::{self, Columns, Layout, ListError, Picks};
use crate::classroom::web::ClassRoute;

pub(super) const LARGEST_FILE: usize = 1 << 20;

/// Reading a file, and matching it with the class, each give up after this long. An ordinary list takes
/// milliseconds. An unoptimised build is about ten times as slow.
const LONGEST_WORK: Duration = Duration::from_millis(if cfg!(debug_assertions) {
    15_000
} else {
    1_500
});

/// Sheets, rows and columns count from 1, as in a spreadsheet.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Options {
    #[serde(default)]
    preview: bool,
    sheet: Option<usize>,
    first_row: Option<usize>,
    name: Option<usize>,
    given: Option<usize>,
    family: Option<usize>,
    student_id: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ListReport {
    pupils: Vec<EnrolledPupil>,
    /// In a preview, this says why the teacher has to pick the sheet or the columns.
    problem: Option<String>,
    #[serde(flatten)]
    layout: Layout,
}

pub(super) async fn import(
    route: ClassRoute,
    Query(options): Query<Options>,
    body: Result<Bytes, BytesRejection>,
) -> Result<Json<ListReport>, Failure> {
    let file = body.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => ListError::TooLarge {
            mebibytes: LARGEST_FILE >> 20,
        },
        _ => ListError::CutShort,
    })?;
    let Options {
        preview,
        sheet,
        first_row,
        name,
        given,
        family,
        student_id,
    } = options;
    let picks = Picks {
        sheet,
        first_row,
        columns: Columns {
            name,
            given,
            family,
            student_id,
        },
    };
    let (layout, pupils) =
        with_permit(&route, move || Ok(lists::read(&file, picks, &deadline())?)).await?;
    Ok(Json(match pupils {
        Ok(pupils) => ListReport {
            pupils: pupils_of(&route, enlist(&route, pupils, preview).await?).await?,
            problem: None,
            layout,
        },
        Err(doubt) if preview => ListReport {
            pupils: Vec::new(),
            problem: Some(doubt.to_string()),
            layout,
        },
        Err(doubt) => return Err(ListError::from(doubt).into()),
    }))
}

/// Matches the list with a copy of the roster, outside the class's actor, and adds its pupils unless
/// this is a `preview`. The roster cannot change between the two.
async fn enlist(
    route: &ClassRoute,
    pupils: Vec<ListedPupil>,
    preview: bool,
) -> Result<Reply, Failure> {
    let class = route.handle();
    let guard = if preview {
        None
    } else {
        Some(class.lock_roster().await.map_err(Failure::Refused)?)
    };
    // The copy is made only once it can be used, so that waiting requests hold no memory.
    let handle = Arc::clone(&route.class.handle);
    let plan = with_permit(route, move || {
        let matcher = Handle::current().block_on(handle.read(|class| class.list_matcher()))?;
        matcher.plan(pupils, &deadline()).map_err(Failure::Refused)
    })
    .await?;
    Ok(match guard {
        Some(guard) => class.propose(TeacherCommand::Enlist(plan), guard).await?,
        None => Reply::Pupils(plan),
    })
}

/// Returns what tells whether [`LONGEST_WORK`] has passed since now.
fn deadline() -> impl Fn() -> bool {
    let start = Instant::now();
    move || start.elapsed() > LONGEST_WORK
}
