//! The teacher's changes to pupils: renaming, removing, new codes and class lists.

use std::sync::Arc;

use itertools::Itertools;

use crate::classroom::class::play::Play;
use crate::classroom::class::proposal::{Action, PlayersAnswer};
use crate::classroom::class::step::StepContext;
use crate::classroom::class::{
    Amendment, Changes, Commit, Enrolled, MOST_LISTED_PUPILS, NameChanges, PlayerId, PlayerRecord,
    Proposal, Reply, TeacherError,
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
    Ok(propose(vec![record], PlayersAnswer::NewCode(id, code)))
}

pub(super) fn propose_list(mut pupils: Vec<Enrolled>, step: &mut StepContext<'_>) -> Reply {
    // A newcomer to a list was not absent from a lesson that the others have worked in already.
    let has_list = step
        .people
        .roster()
        .starting_at(PlayerId(0))
        .any(|it| it.listed);
    let is_under_way = step.scores.this_lesson().players().next().is_some()
        || step.studies.players().next().is_some();
    let records = step
        .people
        .records_for_list(&mut pupils, step.lesson.first_for(has_list && is_under_way));
    propose(records, PlayersAnswer::Pupils(pupils))
}

pub(super) fn propose_cards(
    chosen: Option<Vec<PlayerId>>,
    step: &mut StepContext<'_>,
) -> Result<Reply, TeacherError> {
    let pupils = || {
        step.people
            .roster()
            .starting_at(PlayerId(0))
            .filter(|it| !it.simulated && !it.removed)
    };
    let has_list = pupils().any(|it| it.listed);
    let ids: Vec<_> = match chosen {
        Some(ids) => ids
            .into_iter()
            .unique()
            .map(|id| known(id, step))
            .try_collect()?,
        None => pupils()
            .filter(|it| it.listed || !has_list)
            .map(|it| it.id)
            .collect(),
    };
    if ids.len() > MOST_LISTED_PUPILS {
        return Err(TeacherError::TooManyCards {
            limit: MOST_LISTED_PUPILS,
        });
    }
    let with_card = |id| {
        let (record, code) = step.people.record_with_new_code(id);
        let card = Enrolled {
            id: Some(id),
            name: record.name.clone(),
            student_id: record.student_id.clone(),
            code: Some(code),
            changes: NameChanges::default(),
        };
        (record, card)
    };
    let (records, cards) = ids.into_iter().map(with_card).unzip();
    Ok(propose(records, PlayersAnswer::Pupils(cards)))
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
    for record in records {
        put(record, play, step);
    }
    let mut show_code = |id, code: &String| {
        if step.people.is_connected(id) {
            step.people
                .tell(id, ClassNotice::NewCode { code: code.clone() });
        }
    };
    match answer {
        PlayersAnswer::Done => Reply::Done,
        PlayersAnswer::NewCode(id, code) => {
            show_code(id, &code);
            Reply::NewCode(code)
        }
        PlayersAnswer::Pupils(pupils) => {
            pupils
                .iter()
                .filter_map(|it| it.id.zip(it.code.as_ref()))
                .for_each(|(id, code)| show_code(id, code));
            Reply::Pupils(pupils)
        }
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
