//! The route about the address that pupils are given.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{MethodRouter, get};
use serde::{Deserialize, Serialize};

use super::lan::LanOffer;
use crate::classroom::web::Site;

pub(super) fn methods() -> MethodRouter<Arc<Site>> {
    get(report).put(choose)
}

/// The address that pupils are given, and those that the teacher may choose in its place.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AddressReport {
    url: String,
    nc: String,
    chosen: Option<IpAddr>,
    choices: Vec<AddressChoice>,
    /// This is null unless the server offers to let the class in.
    lan: Option<LanOffer>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AddressChoice {
    address: IpAddr,
    interface: String,
}

async fn report(State(site): State<Arc<Site>>) -> Json<AddressReport> {
    let choices = site
        .address
        .choices()
        .into_iter()
        .map(|local| AddressChoice {
            address: local.ip,
            interface: local.interface,
        });
    Json(AddressReport {
        url: site.url(),
        nc: site.nc_line(),
        chosen: site.address.chosen(),
        choices: choices.collect(),
        lan: LanOffer::of(&site),
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Decision {
    /// `None` leaves the choice to the server.
    address: Option<IpAddr>,
}

async fn choose(
    State(site): State<Arc<Site>>,
    Json(decision): Json<Decision>,
) -> Result<StatusCode, (StatusCode, String)> {
    match site.address.choose(decision.address) {
        Ok(()) => Ok(StatusCode::NO_CONTENT),
        Err(error) => Err((StatusCode::UNPROCESSABLE_ENTITY, error.to_string())),
    }
}
