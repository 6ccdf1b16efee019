//! The cards from which pupils sign in.

use std::sync::Arc;

use axum::Json;
use qrcode::{Color, QrCode};
use serde::{Deserialize, Serialize};

use super::{Failure, with_permit};
use crate::classroom::class::{Enrolled, NameChanges, PlayerId, Reply, TeacherCommand};
use crate::classroom::web::ClassRoute;

/// A pupil of a class list or of a batch of cards.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct EnrolledPupil {
    name: Arc<str>,
    student_id: Option<Arc<str>>,
    /// In a preview, this is null for a pupil who would be added.
    id: Option<PlayerId>,
    #[serde(flatten)]
    changes: NameChanges,
    /// These three come only with a code that has just been issued, since only its hash is stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    code: Option<String>,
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Cards {
    pupils: Vec<EnrolledPupil>,
}

pub(super) async fn issue(
    route: ClassRoute,
    Json(choice): Json<Choice>,
) -> Result<Json<Cards>, Failure> {
    let players = choice.players.map(|numbers| {
        numbers
            .into_iter()
            .map(|number| route.id().player(number))
            .collect()
    });
    Ok(Json(Cards {
        pupils: pupils_of(
            &route,
            route
                .handle()
                .command(TeacherCommand::IssueCards(players))
                .await?,
        )
        .await?,
    }))
}

/// The pupils that a command has answered with, and a card for each new code.
pub(super) async fn pupils_of(
    route: &ClassRoute,
    reply: Reply,
) -> Result<Vec<EnrolledPupil>, Failure> {
    let pupils = match reply {
        Reply::TeacherRefused(error) => return Err(Failure::Refused(error)),
        Reply::Pupils(pupils) => pupils,
        _ => Vec::new(),
    };
    let url = route.url();
    with_permit(route, move || {
        Ok(pupils
            .into_iter()
            .map(|pupil| EnrolledPupil::new(pupil, &url))
            .collect())
    })
    .await
}

impl EnrolledPupil {
    fn new(pupil: Enrolled, class_url: &str) -> Self {
        let link = pupil
            .code
            .as_ref()
            .map(|code| format!("{class_url}#code={code}"));
        Self {
            name: Arc::clone(pupil.name.text()),
            student_id: pupil.student_id,
            id: pupil.id,
            changes: pupil.changes,
            code: pupil.code,
            qr: link.as_deref().and_then(qr_rows),
            link,
        }
    }
}

/// Nothing, if the link is too long for a QR code.
fn qr_rows(link: &str) -> Option<Vec<String>> {
    let code = QrCode::new(link).ok()?;
    let spell = |row: &[Color]| row.iter().map(|color| color.select('1', '0')).collect();
    Some(code.to_colors().chunks(code.width()).map(spell).collect())
}
