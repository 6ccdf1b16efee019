//! Which class a request is for. Under `/c/CODE/` each class has the routes that the first has under `/`.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::NO_SUCH_PAGE;
use super::attempt::{Attempt, TooManyGuesses};
use super::site::Site;
use crate::classroom::actor::{ClassHandle, FoundClass};
use crate::classroom::class::{ClassCode, ClassId};
use crate::classroom::guesses::Secret;

const NO_SUCH_CLASS: (StatusCode, &str) = (
    StatusCode::NOT_FOUND,
    "No class has that code. Check the address on the board.\n",
);

/// The server and the class that a request is for.
#[derive(Clone)]
pub(super) struct ClassRoute {
    pub(super) site: Arc<Site>,
    pub(super) class: FoundClass,
}

impl ClassRoute {
    pub(super) fn handle(&self) -> &ClassHandle {
        &self.class.handle
    }

    pub(super) fn id(&self) -> ClassId {
        self.class.record.id
    }

    /// The code that pupils need. The first class has one too, but is found without it.
    pub(super) fn needed_code(&self) -> Option<ClassCode> {
        (self.id() != ClassId::FIRST).then(|| self.class.record.code.clone())
    }

    /// The address of the class's play page. It ends with a slash.
    pub(super) fn url(&self) -> String {
        self.site.url_of(&self.class.record)
    }
}

impl FromRequestParts<Arc<Site>> for ClassRoute {
    type Rejection = (StatusCode, &'static str);

    async fn from_request_parts(
        parts: &mut Parts,
        site: &Arc<Site>,
    ) -> Result<Self, Self::Rejection> {
        let named = parts.extensions.get::<FoundClass>().cloned();
        let class = named
            .or_else(|| site.classroom.classes.get(ClassId::FIRST))
            .ok_or(NO_SUCH_CLASS)?;
        Ok(Self {
            site: Arc::clone(site),
            class,
        })
    }
}

/// Takes `/c/CODE` off the front of a path before it is routed, and notes the class.
pub(super) async fn strip_class(
    State(site): State<Arc<Site>>,
    request: Request,
    next: Next,
) -> Result<Response, TooManyGuesses> {
    let (mut request, body) = request.into_parts();
    let Some(after_prefix) = request.uri.path().strip_prefix("/c/") else {
        return Ok(next.run(Request::from_parts(request, body)).await);
    };
    let (code, path) = after_prefix.split_at(after_prefix.find('/').unwrap_or(after_prefix.len()));
    let attempt = Attempt::begin(&site, &request, Secret::ClassCode, code).await?;
    let Some(class) = site.classroom.classes.with_code(code) else {
        return Ok(NO_SUCH_CLASS.into_response());
    };
    let pass = attempt.succeed();
    let query = request
        .uri
        .query()
        .map(|query| format!("?{query}"))
        .unwrap_or_default();
    match format!("{path}{query}").parse::<Uri>() {
        // The metrics are the whole server's, and a proxy that hides them knows only their one path.
        Ok(rest) if rest.path() == "/metrics" => return Ok(NO_SUCH_PAGE.into_response()),
        Ok(rest) if !path.is_empty() => request.uri = rest,
        // The pages' relative links need the slash.
        _ => {
            let redirect = Redirect::temporary(&format!("{}/", class.record.code.as_str()));
            return Ok(pass.add_to(redirect.into_response()));
        }
    }
    request.extensions.insert(class);
    Ok(pass.add_to(next.run(Request::from_parts(request, body)).await))
}
