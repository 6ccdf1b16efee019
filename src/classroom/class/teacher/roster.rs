//! The teacher's changes to pupils: renaming, removing, new codes and class lists.

use std::sync::Arc;

use itertools::Itertools;

use super::has_played;
use crate::classroom::class::list::{records_for_import, records_for_undo};
use crate::classroom::class::play::Play;
use crate::classroom::class::proposal::{Action, PlayersAnswer};
use crate::classroom::class::step::StepContext;
use crate::classroom::class::{
    Amendment, Changes, Commit, Comparison, Deletion, Enrolled, MOST_LISTED_PUPILS, PlayerId,
    PlayerRecord, Proposal, Reply, TeacherError,
};
use crate::classroom::protocol::{ClassNotice, dismissed};

pub(super) fn known(id: PlayerId, step: &StepContext<'_>) -> Result<PlayerId, TeacherError> {
    step.people
        .roster()
        .get(id)
        .map(|_| id)
        .ok_or(TeacherError::NoSuchPlayer)
}

pub(super) fn propose_amendment(
    id: PlayerId,
    change: Amendment,
    step: &StepContext<'_>,
) -> Result<Reply, TeacherError> {
    let mut record = step.people.roster().record(known(id, step)?).clone();
    if let Some(typed) = change.name {
        record.name = step.people.check_new_name(id, &typed)?;
    }
    record.removed = change.removed.unwrap_or(record.removed);
    Ok(propose(vec![record], PlayersAnswer::Done))
}

pub(super) fn propose_code(
    id: PlayerId,
    step: &mut StepContext<'_>,
) -> Result<Reply, TeacherError> {
    let (record, code) = step.people.record_with_new_code(known(id, step)?);
    Ok(propose(vec![record], PlayersAnswer::NewCode(code)))
}

pub(super) fn propose_list(
    comparison: Comparison,
    step: &mut StepContext<'_>,
) -> Result<Reply, TeacherError> {
    comparison.check_settled()?;
    // A newcomer to a list was not absent from a lesson that the others have worked in already.
    let has_list = step
        .people
        .roster()
        .starting_at(PlayerId(0))
        .any(|it| it.is_listed());
    let is_under_way = step.scores.this_lesson().players().next().is_some()
        || step.studies.players().next().is_some();
    let lesson = step.lesson.first_for(has_list && is_under_way);
    let (records, pupils) = records_for_import(comparison, lesson, step.people);
    Ok(propose(records, PlayersAnswer::Imported(pupils)))
}

pub(super) fn propose_undo(play: &Play, step: &StepContext<'_>) -> Result<Reply, TeacherError> {
    let (records, unplayed) =
        records_for_undo(step.people.roster(), |id| has_played(id, play, step));
    if records.is_empty() && unplayed.is_empty() {
        return Err(TeacherError::NothingToUndo);
    }
    Ok(propose(records, PlayersAnswer::Delete(unplayed)))
}

pub(super) fn propose_cards(
    chosen: Option<Vec<PlayerId>>,
    keeps_codes: bool,
    step: &mut StepContext<'_>,
) -> Result<Reply, TeacherError> {
    let pupils = || {
        step.people
            .roster()
            .starting_at(PlayerId(0))
            .filter(|it| !it.simulated && !it.removed)
    };
    let has_list = pupils().any(|it| it.is_listed());
    let ids: Vec<_> = match chosen {
        Some(ids) => ids
            .into_iter()
            .unique()
            .map(|id| known(id, step))
            .try_collect()?,
        None => pupils()
            .filter(|it| it.is_listed() || !has_list)
            .sorted_by_key(|it| it.list_order())
            .map(|it| it.id)
            .collect(),
    };
    if ids.len() > MOST_LISTED_PUPILS {
        return Err(TeacherError::TooManyCards {
            limit: MOST_LISTED_PUPILS,
        });
    }
    let (mut records, mut cards) = (Vec::new(), Vec::new());
    for id in ids {
        let player = step.people.roster().record(id);
        if let Some(seed) = player.code_seed.filter(|_| keeps_codes) {
            cards.push(Enrolled::of(player, Some(seed.code())));
        } else {
            let (record, code) = step.people.record_with_new_code(id);
            cards.push(Enrolled::of(&record, Some(code)));
            records.push(record);
        }
    }
    Ok(propose(records, PlayersAnswer::Cards(cards)))
}

fn propose(records: Vec<PlayerRecord>, answer: PlayersAnswer) -> Reply {
    let changes = Changes {
        players: records
            .iter()
            .map(|record| (record.id, record.clone()))
            .collect(),
        ..Changes::default()
    };
    Reply::Propose(Box::new(Proposal {
        changes,
        commit: Commit(Action::Players { records, answer }),
    }))
}

pub(super) fn commit(
    records: Vec<PlayerRecord>,
    answer: PlayersAnswer,
    play: &mut Play,
    step: &mut StepContext<'_>,
) -> Reply {
    let shows_codes = matches!(answer, PlayersAnswer::NewCode(_) | PlayersAnswer::Cards(_));
    for record in records {
        let (id, seed) = (record.id, record.code_seed);
        put(record, play, step);
        if let Some(seed) = seed.filter(|_| shows_codes && step.people.is_connected(id)) {
            step.people
                .tell(id, ClassNotice::NewCode { code: seed.code() });
        }
    }
    match answer {
        PlayersAnswer::Done => Reply::Done,
        PlayersAnswer::NewCode(code) => Reply::NewCode(code),
        PlayersAnswer::Cards(pupils) | PlayersAnswer::Imported(pupils) => Reply::Pupils(pupils),
        PlayersAnswer::Delete(ids) => Reply::Delete(Deletion::Players(ids)),
    }
}

/// Puts a record on the roster, and acts on how it differs from the old one.
fn put(record: PlayerRecord, play: &mut Play, step: &mut StepContext<'_>) {
    let id = record.id;
    let Some(old) = step.people.roster().get(id) else {
        // A player with a lower id has been deleted since the proposal.
        if id > step.people.roster().last_id() {
            step.people.put(record);
        }
        return;
    };
    let (new_name, is_removed) = (
        (old.name != record.name).then(|| Arc::clone(record.name.text())),
        record.removed,
    );
    if new_name.is_some() {
        play.lobby_mut().expire_invitations(Some(id), step.people);
    }
    step.people.put(record);
    if let Some(name) = new_name {
        step.people.tell(id, ClassNotice::Renamed { name });
        if let Some(opponent) = play
            .games()
            .opponent_of(id)
            .filter(|_| !step.people.uses_aliases())
        {
            announce_opponent_to(opponent, play, step);
        }
    }
    if is_removed {
        play.depart(id, dismissed::REMOVED, step);
    }
    step.relist(id);
}

/// Tells a player what their opponent, if they have one, is called from now on.
pub(super) fn announce_opponent_to(listener: PlayerId, play: &Play, step: &mut StepContext<'_>) {
    if let Some(opponent) = play.games().opponent_of(listener) {
        step.people.tell(
            listener,
            ClassNotice::OpponentRenamed {
                name: step.people.shown_name(opponent),
            },
        );
    }
}
