//! The pages and their files, compiled in.

use std::sync::Arc;

use axum::Router;
use axum::http::header;
use axum::routing::get;

use super::Site;

const HTML: &str = "text/html; charset=utf-8";

/// Each file's route, type and text.
macro_rules! files {
    ($kind:literal: $($name:literal),+) => {
        &[$((concat!("/assets/", $name), $kind, include_str!(concat!("assets/", $name)))),+]
    };
}

const FILES: [&[(&str, &str, &str)]; 4] = [
    &[
        ("/", HTML, include_str!("assets/play.html")),
        ("/board", HTML, include_str!("assets/board.html")),
        ("/host", HTML, include_str!("assets/host.html")),
    ],
    files!("image/svg+xml": "icon.svg"),
    files!("text/css; charset=utf-8": "style.css", "play.css", "board.css", "host.css"),
    files!("text/javascript; charset=utf-8":
        "dom.js", "link.js", "table.js", "game.js", "menu.js", "people.js", "play.js", "board.js",
        "chart.js", "api.js", "pupils.js", "pupil.js", "host.js"),
];

pub(super) fn routes() -> Router<Arc<Site>> {
    FILES
        .into_iter()
        .flatten()
        .fold(Router::new(), |router, &(path, kind, text)| {
            router.route(path, get(([(header::CONTENT_TYPE, kind)], text)))
        })
}
