//! The records that an import, and its undoing, put on the roster. Nothing here changes the class.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use super::likeness::name_key;
use super::{BeforeImport, Comparison, Enrolled, Listing};
use crate::classroom::class::people::{People, Roster};
use crate::classroom::class::{LessonId, Name, PlayerId, PlayerRecord};

/// Returns the records that differ from the roster's, and the file's pupils with any new codes. Those
/// who are new are expected from `lesson` on.
pub(in crate::classroom::class) fn records_for_import(
    comparison: Comparison,
    lesson: LessonId,
    people: &mut People,
) -> (Vec<PlayerRecord>, Vec<Enrolled>) {
    let mut next_id = people.roster().next_id();
    let (mut in_file, mut pupils) = (Vec::new(), Vec::new());
    for (pupil, row) in comparison.rows {
        let name = Name::trusted(&pupil.name);
        let with_code = |(record, code)| (record, Some(code));
        let (mut record, code) = match pupil.id.and_then(|id| people.roster().get(id)) {
            Some(player) if row.linked => with_code(people.record_with_new_code(player.id)),
            Some(player) => (player.clone(), None),
            None => {
                next_id.0 += 1;
                with_code(people.new_record(PlayerId(next_id.0 - 1), name.clone(), lesson))
            }
        };
        (record.name, record.listing) = (
            name,
            Some(Box::new(Listing {
                entry: row.entry,
                place: 0,
            })),
        );
        pupils.push(Enrolled::of(&record, code));
        in_file.push(record);
    }
    (
        changed_records(whole_list(in_file, people.roster()), people.roster()),
        pupils,
    )
}

/// The file's pupils and the listed ones that it lacks, each with their new place.
fn whole_list(in_file: Vec<PlayerRecord>, roster: &Roster) -> Vec<PlayerRecord> {
    let ids: HashSet<_> = in_file.iter().map(|it| it.id).collect();
    let student_ids: HashSet<_> = in_file
        .iter()
        .filter_map(|it| it.student_id().map(str::to_owned))
        .collect();
    // In a file of several forms, each has its own number 1.
    let is_numbered = in_file.iter().filter_map(PlayerRecord::number).all_unique();

    // A pupil whom the file lacks stays behind the one that they followed.
    let mut following: HashMap<Option<PlayerId>, Vec<PlayerRecord>> = HashMap::new();
    let mut previous = None;
    for player in roster
        .starting_at(PlayerId(0))
        .filter(|it| it.is_listed())
        .sorted_by_key(|it| it.list_order())
    {
        if ids.contains(&player.id) {
            previous = Some(player.id);
        } else {
            let kept = without_id_if(player.clone(), |id| student_ids.contains(id));
            following.entry(previous).or_default().push(kept);
        }
    }
    let mut list = following.remove(&None).unwrap_or_default();
    for record in in_file {
        let followers = following.remove(&Some(record.id));
        list.extend([record].into_iter().chain(followers.into_iter().flatten()));
    }
    if is_numbered {
        list.sort_by_key(|it| it.number().unwrap_or(u16::MAX));
    }
    for (listing, place) in list
        .iter_mut()
        .filter_map(|it| it.listing.as_mut())
        .zip(1..)
    {
        listing.place = place;
    }
    list
}

/// Keeps the records that differ from the roster's, and makes them those of the latest import. One that
/// changes nothing, as when a teacher tries again, leaves the import before it to be undone.
fn changed_records(list: Vec<PlayerRecord>, roster: &Roster) -> Vec<PlayerRecord> {
    let changed = list
        .into_iter()
        .filter(|record| roster.get(record.id) != Some(record))
        .collect_vec();
    if changed.is_empty() {
        return changed;
    }
    let earlier = of_latest_import(roster).map(|(player, _)| PlayerRecord {
        before_import: None,
        ..player.clone()
    });
    let mut records: BTreeMap<_, _> = earlier.map(|record| (record.id, record)).collect();
    for mut record in changed {
        let before =
            roster
                .get(record.id)
                .map_or(BeforeImport::Absent, |old| BeforeImport::Present {
                    name: Arc::clone(old.name.text()),
                    listing: old.listing.clone(),
                });
        record.before_import = Some(Box::new(before));
        records.insert(record.id, record);
    }
    records.into_values().collect()
}

/// Returns the records that undo the latest import's changes, and the players whom it added and who are
/// to be deleted. Those keep their mark until they are, so that a deletion that fails can be tried again.
pub(in crate::classroom::class) fn records_for_undo(
    roster: &Roster,
    has_played: impl Fn(PlayerId) -> bool,
) -> (Vec<PlayerRecord>, Vec<PlayerId>) {
    let gives_up_name = |player: &PlayerRecord| match player.before_import.as_deref() {
        Some(BeforeImport::Absent) => !has_played(player.id),
        Some(BeforeImport::Present { name, .. }) => name != player.name.text(),
        None => false,
    };
    let (mut records, mut staying, mut unplayed) = (Vec::new(), Vec::new(), Vec::new());
    for (player, before) in of_latest_import(roster) {
        let mut record = PlayerRecord {
            before_import: None,
            ..player.clone()
        };
        match before {
            BeforeImport::Absent if has_played(player.id) => staying.push(record),
            BeforeImport::Absent => unplayed.push(player.id),
            BeforeImport::Present { name, listing } => {
                // A name that the teacher has given since is not the import's doing.
                let is_imported = player
                    .entry()
                    .is_some_and(|it| name_key(&it.name) == name_key(player.name.text()));
                let old_name = Name::trusted(name);
                if is_imported && roster.with_name(&old_name).all(gives_up_name) {
                    record.name = old_name;
                }
                record.listing.clone_from(listing);
                records.push(record);
            }
        }
    }
    let restored: HashSet<_> = records
        .iter()
        .filter_map(|it| it.student_id().map(str::to_owned))
        .collect();
    records.extend(
        staying
            .into_iter()
            .map(|record| without_id_if(record, |id| restored.contains(id))),
    );
    (records, unplayed)
}

fn of_latest_import(roster: &Roster) -> impl Iterator<Item = (&PlayerRecord, &BeforeImport)> {
    roster
        .starting_at(PlayerId(0))
        .filter_map(|player| Some((player, player.before_import.as_deref()?)))
}

/// No two pupils have one student id, so whoever held one that another has been given loses it.
fn without_id_if(mut record: PlayerRecord, is_given_away: impl Fn(&str) -> bool) -> PlayerRecord {
    if let Some(listing) = &mut record.listing {
        listing.entry.student_id.take_if(|id| is_given_away(id));
    }
    record
}
