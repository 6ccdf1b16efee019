//! The routes that hand out the gradebook and backups.
//!
//! Each is written to a temporary file on a thread of its own, and sent from there. So its size
//! costs no memory, no player waits for it, and a slow download does not keep the data file busy.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

use axum::body::Body;
use axum::extract::Query;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures::StreamExt;
use serde::Deserialize;
use tempfile::{NamedTempFile, SpooledData, SpooledTempFile};
use tokio_util::io::ReaderStream;

use super::{Failure, read_with_permit};
use crate::classroom::store::{Export, Format, Sheet, back_up};
use crate::classroom::web::ClassRoute;

/// A smaller export stays in memory, so that a gradebook can be had even from a full disk.
const LARGEST_IN_MEMORY: usize = 4 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Selection {
    lesson: Option<u32>,
    #[serde(default)]
    games: bool,
    #[serde(default)]
    term: bool,
    #[serde(default)]
    marks: bool,
    #[serde(default)]
    saved_only: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BackupOptions {
    #[serde(default)]
    saved_only: bool,
}

pub(super) async fn csv(
    route: ClassRoute,
    Query(selection): Query<Selection>,
) -> Result<Response, Failure> {
    let body = export(&route, selection, Format::Csv).await?;
    Ok(attachment("text/csv; charset=utf-8", body))
}

pub(super) async fn xlsx(
    route: ClassRoute,
    Query(selection): Query<Selection>,
) -> Result<Response, Failure> {
    let body = export(&route, selection, Format::Xlsx).await?;
    Ok(attachment(
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        body,
    ))
}

pub(super) async fn backup(
    route: ClassRoute,
    Query(options): Query<BackupOptions>,
) -> Result<Response, Failure> {
    check_complete(&route, options.saved_only).await?;
    let copy = read_with_permit(&route, |location| {
        let (file, path) = NamedTempFile::new()?.into_parts();
        back_up(location, &path)?;
        // The file's name goes with `path`, and its bytes once `file` has been sent.
        Ok(file)
    });
    Ok(attachment("application/vnd.sqlite3", stream(copy.await?)))
}

async fn export(route: &ClassRoute, selection: Selection, format: Format) -> Result<Body, Failure> {
    check_complete(route, selection.saved_only).await?;
    let export = Export {
        class: route.id(),
        sheet: Sheet::chosen(selection.games, selection.term, selection.marks),
        lesson: selection.lesson.map(|number| route.id().lesson(number)),
        format,
    };
    let written = read_with_permit(route, move |location| {
        let mut file = BufWriter::new(SpooledTempFile::new(LARGEST_IN_MEMORY));
        export.write(location, &mut file)?;
        file.flush()?;
        file.rewind()?;
        Ok(file.into_inner().map_err(io::Error::from)?.into_inner())
    });
    Ok(match written.await? {
        SpooledData::InMemory(bytes) => bytes.into_inner().into(),
        SpooledData::OnDisk(file) => stream(file),
    })
}

/// A download comes from the data file, so it must not pass for the figures on the page while
/// those include results that are not saved.
async fn check_complete(route: &ClassRoute, saved_only: bool) -> Result<(), Failure> {
    let status = route.handle().storage().await?;
    match status.problem {
        Some(problem) if !status.is_complete && !saved_only => Err(Failure::Incomplete(problem)),
        _ => Ok(()),
    }
}

fn stream(file: File) -> Body {
    let closer = BlockingClose(file.try_clone().ok());
    let chunks = ReaderStream::with_capacity(tokio::fs::File::from_std(file), 64 * 1024);
    Body::from_stream(chunks.inspect(move |_| {
        let _held = &closer;
    }))
}

/// Closing the last handle of a large temporary file frees its blocks, which takes long enough to hold
/// up every move on a runtime thread. This holds a handle, and closes it on a blocking one.
struct BlockingClose(Option<File>);

impl Drop for BlockingClose {
    fn drop(&mut self) {
        let file = self.0.take();
        tokio::task::spawn_blocking(move || drop(file));
    }
}

fn attachment(content_type: &'static str, body: Body) -> Response {
    (
        [
            (header::CONTENT_TYPE, content_type),
            (header::CONTENT_DISPOSITION, "attachment"),
        ],
        body,
    )
        .into_response()
}
