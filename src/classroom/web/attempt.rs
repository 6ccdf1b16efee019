//! Applies the [limit on guessing](crate::classroom::guesses) to a request's class code or key.
//!
//! A page sends its class's code with every file and every poll, and could not wait its turn for
//! each. So a right try is answered with a *pass*: a cookie that lets the same code or key skip the
//! queue. A pass opens nothing by itself, and is of no use for trying anything else.

use std::net::{Ipv4Addr, SocketAddr};

use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::Site;
use super::shared_stream::Presence;
use crate::classroom::class::ClassId;
use crate::classroom::guesses::{Secret, Turn};

/// A code or key that may now be checked. It counts as wrong unless it is said to [succeed](Self::succeed).
pub(super) struct Attempt {
    /// `None` if the request had the pass.
    turn: Option<Turn>,
    pass: String,
}

/// The cookie to add to the response, if the client lacks it.
pub(super) struct NewPass(Option<HeaderValue>);

/// The request's turn did not come, so its code or key was not checked.
pub(super) struct TooManyGuesses;

impl IntoResponse for TooManyGuesses {
    fn into_response(self) -> Response {
        (
            StatusCode::TOO_MANY_REQUESTS,
            [(header::RETRY_AFTER, "1")],
            "Too many wrong codes or keys are coming from your network. Please try again.\n",
        )
            .into_response()
    }
}

impl Attempt {
    /// Waits until `offered` may be checked.
    pub(super) async fn begin(
        site: &Site,
        request: &Parts,
        secret: Secret,
        offered: &str,
    ) -> Result<Self, TooManyGuesses> {
        let pass = pass_for(site, secret, offered);
        if has_cookie(request, &pass) {
            return Ok(Self { turn: None, pass });
        }
        let peer = request.extensions.get::<SocketAddr>();
        let address = peer.map_or(Ipv4Addr::UNSPECIFIED.into(), SocketAddr::ip);
        let presence = request.extensions.get::<Presence>();
        let has_left = || presence.is_some_and(Presence::has_hung_up);
        let turn = site.classroom.guesses.turn(address, secret, has_left).await;
        Ok(Self {
            turn: Some(turn.ok_or(TooManyGuesses)?),
            pass,
        })
    }

    pub(super) fn succeed(self) -> NewPass {
        let Some(turn) = self.turn else {
            return NewPass(None);
        };
        turn.refund();
        // With no `Path`, the cookie is for the request's folder, wherever a proxy has put that.
        NewPass(
            format!("{}; HttpOnly; SameSite=Lax", self.pass)
                .try_into()
                .ok(),
        )
    }
}

impl NewPass {
    pub(super) fn add_to(self, mut response: Response) -> Response {
        if let Some(cookie) = self.0 {
            response.headers_mut().append(header::SET_COOKIE, cookie);
        }
        response
    }
}

/// The cookie's `name=value`. It is keyed with the first class's salt, which no client sees and
/// which outlasts a restart. Half of the hash is left out, so that it cannot be extended.
fn pass_for(site: &Site, secret: Secret, offered: &str) -> String {
    let kind: &str = secret.into();
    let first = site.classroom.classes.get(ClassId::FIRST);
    let salt = first.map(|class| class.record.salt).unwrap_or_default();
    let hash = Sha256::new()
        .chain_update(salt)
        .chain_update(format!("pass:{kind}:{offered}"))
        .finalize();
    let value = hash[..16].iter().map(|byte| format!("{byte:02x}"));
    format!("laststick_{kind}_pass={}", String::from_iter(value))
}

fn has_cookie(request: &Parts, wanted: &str) -> bool {
    let lines = request.headers.get_all(header::COOKIE).into_iter();
    lines
        .flat_map(|line| line.as_bytes().split(|&byte| byte == b';'))
        .any(|cookie| cookie.trim_ascii().ct_eq(wanted.as_bytes()).into())
}
