//! The pages and their files, compiled in. Each page has a folder, and `shared` has what more than
//! one of them uses. `languages` has a catalogue for each language. Cargo does not notice a new file,
//! so touch this one after adding one.

use axum::Router;
use axum::body::Bytes;
use axum::http::header;
use axum::routing::get;
use include_dir::{Dir, File, include_dir};
use serde_json::Value;

static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/classroom/web/assets");

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let json = [(header::CONTENT_TYPE, "application/json")];
    let languages = Router::new().route(
        "/assets/languages.json",
        get((json, Bytes::from(catalogues().to_string()))),
    );
    let files = ASSETS.dirs().flat_map(Dir::files);
    files
        .filter_map(|file| Some((file, route_and_type(file)?)))
        .fold(languages, |router, (file, (route, content_type))| {
            let headers = [(header::CONTENT_TYPE, content_type)];
            router.route(&route, get((headers, file.contents())))
        })
}

/// Every language's messages, under the language tag that its file is named after.
fn catalogues() -> Value {
    let files = ASSETS.get_dir("languages").into_iter().flat_map(Dir::files);
    let read = |file: &'static File<'_>| {
        let tag = file.path().file_name()?.to_str()?.strip_suffix(".json")?;
        let messages: Value =
            serde_json::from_slice(file.contents()).expect("a test reads every catalogue");
        Some((tag, messages))
    };
    files.filter_map(read).collect()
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

#[test]
fn every_catalogue_has_the_same_ids_and_placeholders() {
    use std::collections::{BTreeMap, BTreeSet};
    let placeholders = |message: &Value| -> BTreeSet<String> {
        // A language may word "one" without its count.
        let text = message.as_str().or(message["other"].as_str()).unwrap();
        text.split(['{', '}'])
            .skip(1)
            .step_by(2)
            .map(String::from)
            .collect()
    };
    let outline = |catalogue: &Value| -> BTreeMap<_, _> {
        let messages = catalogue.as_object().unwrap().iter();
        messages
            .map(|(id, message)| (id.clone(), placeholders(message)))
            .collect()
    };
    let catalogues = catalogues();
    let english = outline(&catalogues["en"]);
    assert!(catalogues["zh-Hant"].is_object());
    for (tag, catalogue) in catalogues.as_object().unwrap() {
        let own = outline(catalogue);
        for id in own.keys().chain(english.keys()) {
            assert_eq!(own.get(id), english.get(id), "{id} in {tag}");
        }
    }
}
