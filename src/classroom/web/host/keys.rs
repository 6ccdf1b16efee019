//! Who a request is from, going by its key.

use axum::extract::Request;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::classroom::guesses::Secret;
use crate::classroom::web::ClassRoute;
use crate::classroom::web::attempt::Attempt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// They have the server's own key, which opens everything.
    Owner,
    /// They have the key of the class that the request is for.
    Teacher,
}

pub(super) async fn require_teacher(route: ClassRoute, request: Request, next: Next) -> Response {
    require(Role::Teacher, route, request, next).await
}

pub(super) async fn require_owner(route: ClassRoute, request: Request, next: Next) -> Response {
    require(Role::Owner, route, request, next).await
}

async fn require(needed: Role, route: ClassRoute, request: Request, next: Next) -> Response {
    let (mut request, body) = request.into_parts();
    let Some(key) = key_in(&request.headers) else {
        return refuse(needed);
    };
    let attempt = match Attempt::begin(&route.site, &request, Secret::Key, key).await {
        Ok(attempt) => attempt,
        Err(refusal) => return refusal.into_response(),
    };
    let Some(role) = role_of(key, &route) else {
        return refuse(needed);
    };
    let pass = attempt.succeed();
    if role != needed && role != Role::Owner {
        return refuse(needed);
    }
    request.extensions.insert(role);
    pass.add_to(next.run(Request::from_parts(request, body)).await)
}

fn key_in(headers: &HeaderMap) -> Option<&str> {
    let credentials = headers.get(header::AUTHORIZATION)?.to_str().ok()?;
    let (scheme, key) = credentials.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| key.trim())
}

fn role_of(key: &str, route: &ClassRoute) -> Option<Role> {
    // Comparing hashes keeps even the key's length out of the timing.
    let offered = Sha256::digest(key);
    let is = |hash: &[u8]| bool::from(offered.as_slice().ct_eq(hash));
    if is(&Sha256::digest(route.site.classroom.host_key.get().0)) {
        Some(Role::Owner)
    } else {
        // The key may have been withdrawn while the request waited for its turn.
        let class = route.site.classroom.classes.get(route.id())?;
        class
            .record
            .key
            .filter(|hash| is(hash))
            .map(|_| Role::Teacher)
    }
}

fn refuse(needed: Role) -> Response {
    let advice = match needed {
        Role::Owner => "This needs the owner's key, from the link that `laststick key` shows.",
        Role::Teacher => "This needs the key from the teacher's link, which `laststick key` shows.",
    };
    (
        StatusCode::UNAUTHORIZED,
        [(header::WWW_AUTHENTICATE, "Bearer")],
        advice,
    )
        .into_response()
}
