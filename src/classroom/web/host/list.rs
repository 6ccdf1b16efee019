//! The route that takes a class list.

use axum::Json;
use axum::body::Bytes;
use axum::extract::Query;
use axum::extract::rejection::BytesRejection;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};

use super::cards::{EnrolledPupil, pupils_of};
use super::{Failure, with_permit};
use crate::classroom::class::TeacherCommand;
use crate::classroom::lists::{self, Columns, Layout, ListError, Picks};
use crate::classroom::web::ClassRoute;

pub(super) const LARGEST_FILE: usize = 1 << 20;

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
    let (layout, pupils) = with_permit(move || Ok(lists::read(&file, picks)?)).await?;
    Ok(Json(match pupils {
        Ok(pupils) => ListReport {
            pupils: pupils_of(&route, TeacherCommand::Enlist { pupils, preview }).await?,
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
