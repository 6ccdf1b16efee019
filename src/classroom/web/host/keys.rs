//! Who a request is from, going by its key.

use axum::extract::Request;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::classroom::web::ClassRoute;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// They have the key that the server printed, which opens everything.
    Owner,
    /// They have the key of the class that the request is for.
    Teacher,
}

pub(super) async fn require_teacher(
    route: ClassRoute,
    mut request: Request,
    next: Next,
) -> Response {
    let Some(role) = role_of(request.headers(), &route) else {
        return refuse(
            "This needs the key from the teacher's link, which the server printed as it started.",
        );
    };
    request.extensions_mut().insert(role);
    next.run(request).await
}

pub(super) async fn require_owner(route: ClassRoute, request: Request, next: Next) -> Response {
    match role_of(request.headers(), &route) {
        Some(Role::Owner) => next.run(request).await,
        _ => refuse(
            "This needs the owner's key, from the link that the server printed as it started.",
        ),
    }
}

fn role_of(headers: &HeaderMap, route: &ClassRoute) -> Option<Role> {
    let (scheme, key) = headers
        .get(header::AUTHORIZATION)?
        .to_str()
        .ok()?
        .split_once(' ')?;
    // Comparing hashes keeps even the key's length out of the timing.
    let offered = Sha256::digest(key.trim());
    let is = |hash: &[u8]| bool::from(offered.as_slice().ct_eq(hash));
    if !scheme.eq_ignore_ascii_case("bearer") {
        None
    } else if is(&Sha256::digest(&route.site.classroom.host_key.0)) {
        Some(Role::Owner)
    } else {
        route
            .class
            .record
            .key
            .filter(|hash| is(hash))
            .map(|_| Role::Teacher)
    }
}

fn refuse(advice: &'static str) -> Response {
    (
        StatusCode::UNAUTHORIZED,
        [(header::WWW_AUTHENTICATE, "Bearer")],
        advice,
    )
        .into_response()
}
