//! The cards from which pupils sign in.

use axum::Json;
use axum::extract::Query;
use qrcode::{Color, QrCode};
use serde::{Deserialize, Serialize};

use super::{Failure, comma_list, with_permit};
use crate::classroom::class::{Enrolled, Reply, TeacherCommand};
use crate::classroom::web::ClassRoute;

/// A pupil, and if they come with a code, the rest of their card.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Card {
    #[serde(flatten)]
    pupil: Enrolled,
    /// The code is in the fragment, which a browser sends to no proxy or log.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    link: Option<String>,
    /// This is the link's QR code, as rows of `1` for dark and `0` for light, with no margin.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    qr: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Choice {
    /// Without this, the whole class gets cards.
    players: Option<Vec<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ChoiceInQuery {
    #[serde(default, with = "comma_list")]
    players: Vec<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Cards {
    pupils: Vec<Card>,
}

pub(super) async fn issue(
    route: ClassRoute,
    Json(choice): Json<Choice>,
) -> Result<Json<Cards>, Failure> {
    make(&route, choice.players, false).await
}

pub(super) async fn reprint(
    route: ClassRoute,
    Query(choice): Query<ChoiceInQuery>,
) -> Result<Json<Cards>, Failure> {
    make(
        &route,
        Some(choice.players).filter(|it| !it.is_empty()),
        true,
    )
    .await
}

async fn make(
    route: &ClassRoute,
    numbers: Option<Vec<u32>>,
    keeps_codes: bool,
) -> Result<Json<Cards>, Failure> {
    let players = numbers.map(|numbers| {
        numbers
            .into_iter()
            .map(|it| route.id().player(it))
            .collect()
    });
    let reply = route
        .handle()
        .command(TeacherCommand::IssueCards {
            players,
            keeps_codes,
        })
        .await?;
    Ok(Json(Cards {
        pupils: cards_of(route, reply).await?,
    }))
}

/// The pupils that a command has answered with.
pub(super) async fn cards_of(route: &ClassRoute, reply: Reply) -> Result<Vec<Card>, Failure> {
    let pupils = match reply {
        Reply::TeacherRefused(error) => return Err(Failure::Refused(error)),
        Reply::Pupils(pupils) => pupils,
        _ => Vec::new(),
    };
    let url = route.url();
    let card = move |pupil: Enrolled| {
        let link = pupil.code.as_ref().map(|code| format!("{url}#code={code}"));
        Card {
            pupil,
            qr: link.as_deref().and_then(qr_rows),
            link,
        }
    };
    with_permit(route, move || Ok(pupils.into_iter().map(card).collect())).await
}

/// Nothing, if the link is too long for a QR code.
fn qr_rows(link: &str) -> Option<Vec<String>> {
    let code = QrCode::new(link).ok()?;
    let spell = |row: &[Color]| row.iter().map(|color| color.select('1', '0')).collect();
    Some(code.to_colors().chunks(code.width()).map(spell).collect())
}
