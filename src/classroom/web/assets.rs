//! The pages and their files, compiled in. Each page has a folder, and `shared` has what more than
//! one of them uses. Cargo does not notice a new file, so touch this one after adding one.

use axum::Router;
use axum::http::header;
use axum::routing::get;
use include_dir::{Dir, File, include_dir};

static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/classroom/web/assets");

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let files = ASSETS.dirs().flat_map(Dir::files);
    files
        .filter_map(|file| Some((file, route_and_type(file)?)))
        .fold(Router::new(), |router, (file, (route, content_type))| {
            let headers = [(header::CONTENT_TYPE, content_type)];
            router.route(&route, get((headers, file.contents())))
        })
}

/// A page is served under its folder's name, the play page at `/`, and any other file at its path
/// under `/assets/`. A file of an unknown type, such as an editor's backup, is not served.
fn route_and_type(file: &File<'_>) -> Option<(String, &'static str)> {
    let folder = file.path().parent()?.to_str()?;
    let name = file.path().file_name()?.to_str()?;
    let asset = format!("/assets/{folder}/{name}");
    Some(match name.rsplit_once('.')? {
        ("play", "html") => ("/".into(), "text/html; charset=utf-8"),
        (page, "html") => (format!("/{page}"), "text/html; charset=utf-8"),
        (_, "css") => (asset, "text/css; charset=utf-8"),
        (_, "js") => (asset, "text/javascript; charset=utf-8"),
        (_, "svg") => (asset, "image/svg+xml"),
        _ => return None,
    })
}
