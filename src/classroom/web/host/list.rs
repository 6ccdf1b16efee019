//! The routes that take a class list, and undo that.

use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::Bytes;
use axum::extract::Query;
use axum::extract::rejection::BytesRejection;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use tokio::runtime::Handle;

use super::cards::{Card, cards_of};
use super::{Answer, Failure, carry_out, comma_list, with_permit};
use crate::classroom::class::{
    Comparison, Enrolled, ListedPupil, MatchBy, Reply, RowComparison, Settlement, TeacherCommand,
};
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
    middle: Option<usize>,
    family: Option<usize>,
    other_name: Option<usize>,
    student_id: Option<usize>,
    number: Option<usize>,
    #[serde(default, with = "comma_list")]
    keep: Vec<usize>,
    #[serde(default, with = "comma_list")]
    leave_out: Vec<usize>,
    match_by: Option<MatchBy>,
    #[serde(default, with = "comma_list")]
    who: Vec<RowAnswer>,
}

/// `7:12` says that row 7 is the player with the id 12, and `7:new` that it is somebody new.
struct RowAnswer(usize, Option<u32>);

impl FromStr for RowAnswer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(row, player): (&str, &str)| match player {
            "new" => Some(Self(row.parse().ok()?, None)),
            _ => Some(Self(row.parse().ok()?, Some(player.parse().ok()?))),
        };
        text.split_once(':')
            .and_then(parse)
            .ok_or("write ROW:PLAYER or ROW:new")
    }
}

impl Options {
    fn picks(&self) -> Picks {
        let Self {
            name,
            given,
            middle,
            family,
            other_name,
            student_id,
            number,
            ..
        } = *self;
        Picks {
            sheet: self.sheet,
            first_row: self.first_row,
            columns: Columns {
                name,
                given,
                middle,
                family,
                other_name,
                student_id,
                number,
            },
            keep: self.keep.clone(),
            leave_out: self.leave_out.clone(),
        }
    }

    fn settlement(&self, route: &ClassRoute) -> Settlement {
        let player = |number| route.id().player(number);
        Settlement {
            rows: self
                .who
                .iter()
                .map(|&RowAnswer(row, number)| (row, number.map(player)))
                .collect(),
            rest: self.match_by,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ListReport {
    pupils: Vec<ComparedPupil>,
    /// The pupils on the class list who are not in the file.
    missing: Vec<Enrolled>,
    /// In a preview, this says what the teacher has to pick or settle.
    problem: Option<String>,
    #[serde(flatten)]
    layout: Layout,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ComparedPupil {
    #[serde(flatten)]
    card: Card,
    #[serde(flatten)]
    comparison: RowComparison,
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
    let picks = options.picks();
    let (layout, pupils) =
        with_permit(&route, move || Ok(lists::read(&file, &picks, &deadline())?)).await?;
    let rows = match pupils {
        Ok(rows) => rows,
        Err(doubt) if options.preview => {
            let problem = Some(doubt.to_string());
            return Ok(Json(ListReport {
                pupils: Vec::new(),
                missing: Vec::new(),
                problem,
                layout,
            }));
        }
        Err(doubt) => return Err(ListError::from(doubt).into()),
    };

    // For an import, the roster must not change between the comparison and the saving.
    let guard = if options.preview {
        None
    } else {
        Some(
            route
                .handle()
                .lock_roster()
                .await
                .map_err(Failure::Refused)?,
        )
    };
    let comparison = compare(&route, rows, options.settlement(&route)).await?;
    let problem = comparison.check_settled().err().map(|it| it.to_string());
    let (previewed, rows): (Vec<_>, Vec<_>) = comparison.rows.iter().cloned().unzip();
    let missing = comparison.missing.clone();
    let reply = match guard {
        Some(guard) => {
            route
                .handle()
                .propose(TeacherCommand::Enlist(comparison), guard)
                .await?
        }
        None => Reply::Pupils(previewed),
    };
    let pupils = cards_of(&route, reply).await?.into_iter().zip(rows);
    let pupils = pupils
        .map(|(card, comparison)| ComparedPupil { card, comparison })
        .collect();
    Ok(Json(ListReport {
        pupils,
        missing,
        problem,
        layout,
    }))
}

pub(super) async fn undo(route: ClassRoute) -> Answer {
    carry_out(&route, TeacherCommand::UndoImport).await
}

/// Compares the list with a copy of the roster, outside the class's actor.
async fn compare(
    route: &ClassRoute,
    rows: Vec<ListedPupil>,
    settlement: Settlement,
) -> Result<Comparison, Failure> {
    // The copy is made only once it can be used, so that waiting requests hold no memory.
    let handle = Arc::clone(&route.class.handle);
    with_permit(route, move || {
        let matcher = Handle::current().block_on(handle.read(|class| class.list_matcher()))?;
        matcher
            .compare(&rows, &settlement, &deadline())
            .map_err(Failure::Refused)
    })
    .await
}

/// Returns what tells whether [`LONGEST_WORK`] has passed since now.
fn deadline() -> impl Fn() -> bool {
    let start = Instant::now();
    move || start.elapsed() > LONGEST_WORK
}
