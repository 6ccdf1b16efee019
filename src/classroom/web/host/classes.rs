//! The owner's routes, which list, make, change and delete classes.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};

use super::{Answer, Failure, answer};
use crate::classroom::actor::{ClassAmendment, OwnerCommand};
use crate::classroom::class::{ClassCode, ClassId, ClassRecord, TeacherError};
use crate::classroom::web::Site;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ClassReport {
    code: ClassCode,
    title: String,
    /// This is the address that its pupils are given.
    url: String,
    /// The first class is also at `/`, and cannot be deleted.
    first: bool,
    /// Only a hash of a key is stored, so it is shown just once, as it is issued.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    key: Option<String>,
}

impl ClassReport {
    fn new(site: &Site, class: &ClassRecord, key: Option<String>) -> Self {
        Self {
            code: class.code.clone(),
            title: class.title.clone(),
            url: site.url_of(class),
            first: class.id == ClassId::FIRST,
            key,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewClass {
    title: String,
}

pub(super) async fn list(State(site): State<Arc<Site>>) -> Json<Vec<ClassReport>> {
    Json(
        site.classroom
            .classes
            .all()
            .iter()
            .map(|class| ClassReport::new(&site, class, None))
            .collect(),
    )
}

pub(super) async fn create(
    State(site): State<Arc<Site>>,
    Json(NewClass { title }): Json<NewClass>,
) -> Result<Json<ClassReport>, Failure> {
    carry_out(&site, OwnerCommand::Create { title }).await
}

pub(super) async fn amend(
    State(site): State<Arc<Site>>,
    Path(code): Path<String>,
    Json(change): Json<ClassAmendment>,
) -> Result<Json<ClassReport>, Failure> {
    carry_out(&site, OwnerCommand::Amend(find(&site, &code)?, change)).await
}

pub(super) async fn delete(State(site): State<Arc<Site>>, Path(code): Path<String>) -> Answer {
    answer(site.classroom.classes.delete(find(&site, &code)?).await?)
}

fn find(site: &Site, code: &str) -> Result<ClassId, Failure> {
    let class = site.classroom.classes.with_code(code);
    class
        .map(|class| class.record.id)
        .ok_or(Failure::Refused(TeacherError::NoSuchClass))
}

async fn carry_out(site: &Site, command: OwnerCommand) -> Result<Json<ClassReport>, Failure> {
    let (class, key) = site
        .classroom
        .classes
        .command(command)
        .await?
        .map_err(Failure::Refused)?;
    Ok(Json(ClassReport::new(site, &class, key)))
}
