//! The routes about one player, or all of them.

use axum::Json;
use axum::extract::{Path, State};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Done, Failure, SiteState, check_saving};
use crate::class::{PlayerId, Pupil};
use crate::game::Step;
use crate::protocol::MarkedMove;
use crate::service::Office;
use crate::store::{Deletion, Stored};

pub(super) async fn list(State(site): SiteState) -> Result<Json<Vec<Pupil>>, Failure> {
    site.in_office(|office| Ok(Json(office.class.pupils())))
        .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Amendment {
    name: Option<String>,
    removed: Option<bool>,
}

pub(super) async fn amend(
    State(site): SiteState,
    Path(id): Path<PlayerId>,
    Json(change): Json<Amendment>,
) -> Done {
    site.order(move |office| {
        office.class.check_known(id)?;
        change
            .name
            .map(|name| office.class.rename(id, &name))
            .transpose()?;
        change
            .removed
            .map(|removed| office.class.set_removed(id, removed))
            .transpose()?;
        Ok(())
    })
    .await
}

pub(super) async fn new_code(
    State(site): SiteState,
    Path(id): Path<PlayerId>,
) -> Result<Json<Value>, Failure> {
    site.in_office(move |office| Ok(Json(json!({"code": office.class.reissue_code(id)?}))))
        .await
}

pub(super) async fn delete(State(site): SiteState, Path(id): Path<PlayerId>) -> Done {
    site.order(move |office| delete_all(office, vec![id])).await
}

pub(super) async fn delete_simulated(State(site): SiteState) -> Done {
    site.order(|office| delete_all(office, office.class.simulated()))
        .await
}

fn delete_all(office: &mut Office, ids: Vec<PlayerId>) -> Result<(), Failure> {
    check_saving(office)?;
    for &id in &ids {
        office.class.set_removed(id, true)?;
    }
    Ok(office.delete(&Deletion::Players(ids))?)
}

pub(super) async fn games(
    State(site): SiteState,
    Path(id): Path<PlayerId>,
) -> Result<Json<Vec<Value>>, Failure> {
    let games = site.in_office(move |office| {
        office.class.check_known(id)?;
        Ok(office.store.games_of(id, office.class.lesson_id())?)
    });
    Ok(Json(
        games
            .await?
            .iter()
            .filter_map(|stored| marked_game(stored, id))
            .collect(),
    ))
}

fn marked_game(
    Stored {
        id,
        ended_at,
        played,
    }: &Stored,
    player: PlayerId,
) -> Option<Value> {
    let (_, side) = played.sides().find(|&(it, _)| it == player)?;
    let game = &played.record.game;
    let mark = |step: Step<'_>| {
        let mut fields = json!(MarkedMove::from(&step));
        fields["own"] = (step.side == side).into();
        fields["chance"] = step.is_chance().into();
        fields
    };
    Some(json!({
        "id": id,
        "ended_at": ended_at,
        "kind": <&str>::from(played.kind),
        "game": game.variant().name,
        "opponent": played.sides().find(|&(it, _)| it != player).map(|(it, _)| it),
        "computer": played.computer.map(<&str>::from),
        "result": played.record.result(side),
        "reason": <&str>::from(played.record.ending),
        "hint_used": played.hinted,
        "moves": game.steps().map(mark).collect_vec(),
    }))
}
