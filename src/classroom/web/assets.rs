//! The pages and their files, compiled in. Each page has a folder, and `shared` has what more than
//! one of them uses.

use std::sync::Arc;

use axum::Router;
use axum::http::header;
use axum::routing::get;

use super::Site;

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
const SVG: &str = "image/svg+xml";

struct Asset {
    route: &'static str,
    content_type: &'static str,
    text: &'static str,
}

/// A file of `assets/`. Unless it is given a route, it is served at its path under `/assets/`.
macro_rules! asset {
    ($content_type:ident, $file:literal) => {
        asset!($content_type, $file, concat!("/assets/", $file))
    };
    ($content_type:ident, $file:literal, $route:expr) => {
        Asset {
            route: $route,
            content_type: $content_type,
            text: include_str!(concat!("assets/", $file)),
        }
    };
}

const ASSETS: &[Asset] = &[
    asset!(HTML, "play/play.html", "/"),
    asset!(CSS, "play/game.css"),
    asset!(CSS, "play/menu.css"),
    asset!(CSS, "play/piles.css"),
    asset!(CSS, "play/play.css"),
    asset!(CSS, "play/study.css"),
    asset!(JAVASCRIPT, "play/address.js"),
    asset!(JAVASCRIPT, "play/connection.js"),
    asset!(JAVASCRIPT, "play/controls.js"),
    asset!(JAVASCRIPT, "play/drawing.js"),
    asset!(JAVASCRIPT, "play/kept.js"),
    asset!(JAVASCRIPT, "play/model-study.js"),
    asset!(JAVASCRIPT, "play/model.js"),
    asset!(JAVASCRIPT, "play/play.js"),
    asset!(JAVASCRIPT, "play/step.js"),
    asset!(JAVASCRIPT, "play/storage.js"),
    asset!(JAVASCRIPT, "play/update-arrival.js"),
    asset!(JAVASCRIPT, "play/update-claims.js"),
    asset!(JAVASCRIPT, "play/update-events.js"),
    asset!(JAVASCRIPT, "play/update-game.js"),
    asset!(JAVASCRIPT, "play/update-identity.js"),
    asset!(JAVASCRIPT, "play/update-link.js"),
    asset!(JAVASCRIPT, "play/update-lobby.js"),
    asset!(JAVASCRIPT, "play/update-moves.js"),
    asset!(JAVASCRIPT, "play/update-quiz.js"),
    asset!(JAVASCRIPT, "play/update-rules.js"),
    asset!(JAVASCRIPT, "play/update.js"),
    asset!(JAVASCRIPT, "play/view-claims.js"),
    asset!(JAVASCRIPT, "play/view-game.js"),
    asset!(JAVASCRIPT, "play/view-menu.js"),
    asset!(JAVASCRIPT, "play/view-notices.js"),
    asset!(JAVASCRIPT, "play/view-piles.js"),
    asset!(JAVASCRIPT, "play/view-quiz.js"),
    asset!(JAVASCRIPT, "play/view-what-if.js"),
    asset!(JAVASCRIPT, "play/view.js"),
    asset!(JAVASCRIPT, "play/wording.js"),
    asset!(HTML, "board/board.html", "/board"),
    asset!(CSS, "board/board.css"),
    asset!(CSS, "board/narrow.css"),
    asset!(CSS, "board/podium.css"),
    asset!(CSS, "board/stage.css"),
    asset!(JAVASCRIPT, "board/board.js"),
    asset!(JAVASCRIPT, "board/claims.js"),
    asset!(JAVASCRIPT, "board/demonstration.js"),
    asset!(JAVASCRIPT, "board/fit.js"),
    asset!(JAVASCRIPT, "board/lists.js"),
    asset!(JAVASCRIPT, "board/podium.js"),
    asset!(JAVASCRIPT, "board/stage.js"),
    asset!(HTML, "host/host.html", "/host"),
    asset!(CSS, "host/cards.css"),
    asset!(CSS, "host/classes.css"),
    asset!(CSS, "host/conjectures.css"),
    asset!(CSS, "host/host.css"),
    asset!(CSS, "host/lan.css"),
    asset!(CSS, "host/list.css"),
    asset!(CSS, "host/pupil.css"),
    asset!(CSS, "host/register.css"),
    asset!(JAVASCRIPT, "host/actions.js"),
    asset!(JAVASCRIPT, "host/address.js"),
    asset!(JAVASCRIPT, "host/api.js"),
    asset!(JAVASCRIPT, "host/cards.js"),
    asset!(JAVASCRIPT, "host/claims.js"),
    asset!(JAVASCRIPT, "host/class-consequences.js"),
    asset!(JAVASCRIPT, "host/class-settings.js"),
    asset!(JAVASCRIPT, "host/classes.js"),
    asset!(JAVASCRIPT, "host/confirm.js"),
    asset!(JAVASCRIPT, "host/consequences.js"),
    asset!(JAVASCRIPT, "host/demonstration.js"),
    asset!(JAVASCRIPT, "host/downloads.js"),
    asset!(JAVASCRIPT, "host/evidence.js"),
    asset!(JAVASCRIPT, "host/gradebook.js"),
    asset!(JAVASCRIPT, "host/host.js"),
    asset!(JAVASCRIPT, "host/key.js"),
    asset!(JAVASCRIPT, "host/lan.js"),
    asset!(JAVASCRIPT, "host/lesson.js"),
    asset!(JAVASCRIPT, "host/list-picks.js"),
    asset!(JAVASCRIPT, "host/list-preview.js"),
    asset!(JAVASCRIPT, "host/list.js"),
    asset!(JAVASCRIPT, "host/marks.js"),
    asset!(JAVASCRIPT, "host/pupil.js"),
    asset!(JAVASCRIPT, "host/pupils.js"),
    asset!(JAVASCRIPT, "host/qr.js"),
    asset!(JAVASCRIPT, "host/quiz.js"),
    asset!(JAVASCRIPT, "host/rules.js"),
    asset!(JAVASCRIPT, "host/search.js"),
    asset!(JAVASCRIPT, "host/state.js"),
    asset!(JAVASCRIPT, "host/tournament.js"),
    asset!(SVG, "shared/icon.svg"),
    asset!(CSS, "shared/chart.css"),
    asset!(CSS, "shared/style.css"),
    asset!(JAVASCRIPT, "shared/chart.js"),
    asset!(JAVASCRIPT, "shared/claims.js"),
    asset!(JAVASCRIPT, "shared/demonstration.js"),
    asset!(JAVASCRIPT, "shared/digits.js"),
    asset!(JAVASCRIPT, "shared/dom.js"),
    asset!(JAVASCRIPT, "shared/request.js"),
    asset!(JAVASCRIPT, "shared/too-old.js"),
];

pub(super) fn routes() -> Router<Arc<Site>> {
    ASSETS.iter().fold(Router::new(), |router, asset| {
        let headers = [(header::CONTENT_TYPE, asset.content_type)];
        router.route(asset.route, get((headers, asset.text)))
    })
}
