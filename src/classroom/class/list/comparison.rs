//! What importing a file would do, for the teacher to confirm.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::likeness::{Words, id_key, name_key};
use super::matching::{self, Conflict, Match, Settlement};
use super::naming::{NameChanges, Namer};
use super::{Enrolled, ListEntry, ListedPupil, MOST_LISTED_PUPILS};
use crate::classroom::class::people::{People, Roster};
use crate::classroom::class::{PlayerId, PlayerRecord, TeacherError};

/// A copy of a class's roster, so that a list is compared with it outside the class's actor.
pub(crate) struct ListMatcher {
    roster: Roster,
    max_players: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Comparison {
    /// These are in the file's order.
    pub(crate) rows: Vec<(Enrolled, RowComparison)>,
    /// The first of the listed pupils who are not in the file. They stay in the class.
    pub(crate) missing: Vec<Enrolled>,
}

/// How one row of a file stands to the class.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RowComparison {
    row: usize,
    change: Change,
    /// Why the teacher has to say who this is, and the players whom it could be.
    conflict: Option<Conflict>,
    candidates: Vec<Enrolled>,
    /// Somebody has typed this name. They keep their results, and their code is replaced by the card's.
    pub(super) linked: bool,
    /// What the pupil is called until now, if the list changes that.
    renamed_from: Option<Arc<str>>,
    #[serde(flatten)]
    name_changes: NameChanges,
    /// The entry that the class list gets.
    #[serde(skip)]
    pub(super) entry: ListEntry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Change {
    New,
    Same,
    Conflict,
}

impl ListMatcher {
    pub(in crate::classroom::class) fn new(people: &People) -> Self {
        Self {
            roster: people.roster().clone(),
            max_players: people.max_players(),
        }
    }

    /// It takes time in proportion to the list and the class, and gives up once it `is_out_of_time`.
    pub(crate) fn compare(
        mut self,
        rows: &[ListedPupil],
        settlement: &Settlement,
        is_out_of_time: &dyn Fn() -> bool,
    ) -> Result<Comparison, TeacherError> {
        let matches = matching::find(rows, &self.roster, settlement)?;
        let mut comparison = Comparison {
            missing: missing(&self.roster, &matches),
            rows: rows
                .iter()
                .zip(matches)
                .map(|(row, found)| compare_row(row, found))
                .collect(),
        };
        let is_new = |row: &RowComparison| row.change == Change::New;
        if self.roster.len()
            + comparison
                .rows
                .iter()
                .filter(|(_, row)| is_new(row))
                .count()
            > self.max_players
        {
            return Err(TeacherError::ClassFull {
                limit: self.max_players,
            });
        }
        // A name that one pupil gives up is free for another.
        let renamed = comparison
            .rows
            .iter()
            .filter(|(_, row)| row.renamed_from.is_some());
        renamed
            .filter_map(|(pupil, _)| pupil.id)
            .for_each(|id| self.roster.remove(id));
        let mut namer = Namer::new(&self.roster, is_out_of_time);
        for (pupil, row) in &mut comparison.rows {
            if is_new(row) || row.renamed_from.is_some() {
                let (name, changes) = namer.give(&row.entry.name)?;
                (pupil.name, row.name_changes) = (Arc::clone(name.text()), changes);
            }
        }
        Ok(comparison)
    }
}

impl Comparison {
    /// A comparison with a conflict cannot be imported.
    pub(crate) fn check_settled(&self) -> Result<(), TeacherError> {
        let conflicts = self
            .rows
            .iter()
            .filter_map(|(pupil, row)| Some((pupil, row, row.conflict?)));
        let Some((pupil, row, conflict)) = conflicts.clone().next() else {
            return Ok(());
        };
        let (name, known) = (&pupil.name, row.candidates.iter().map(|it| &it.name).next());
        let known = known.unwrap_or(name);
        let cause = match conflict {
            Conflict::OtherName => format!("{name} has the id that the class has for {known}"),
            Conflict::OtherId => format!("the class has {name} under another id"),
            Conflict::Namesakes => format!("more than one pupil is called {name}"),
            Conflict::Renamed => format!("{name} may be {known}, who is not in the file"),
        };
        Err(TeacherError::ListConflict {
            row: row.row,
            cause,
            count: conflicts.count(),
        })
    }
}

fn missing(roster: &Roster, matches: &[Match<'_>]) -> Vec<Enrolled> {
    let in_file = matches.iter().flat_map(|found| match found {
        Match::New => &[],
        Match::Same(player) => std::slice::from_ref(player),
        Match::Conflict(_, candidates) => candidates,
    });
    let in_file: HashSet<_> = in_file.map(|player| player.id).collect();
    let is_missing =
        |it: &&PlayerRecord| it.is_listed() && !it.removed && !in_file.contains(&it.id);
    let missing = roster
        .starting_at(PlayerId(0))
        .filter(is_missing)
        .sorted_by_key(|it| it.list_order());
    missing
        .take(MOST_LISTED_PUPILS)
        .map(|player| Enrolled::of(player, None))
        .collect()
}

fn compare_row(
    ListedPupil { row, entry }: &ListedPupil,
    found: Match<'_>,
) -> (Enrolled, RowComparison) {
    let mut row = RowComparison {
        row: *row,
        change: Change::New,
        conflict: None,
        candidates: Vec::new(),
        linked: false,
        renamed_from: None,
        name_changes: NameChanges::default(),
        entry: entry.clone(),
    };
    let (mut id, mut name) = (None, &entry.name);
    match found {
        Match::New => {}
        Match::Conflict(conflict, candidates) => {
            (row.change, row.conflict) = (Change::Conflict, Some(conflict));
            row.candidates = candidates
                .into_iter()
                .map(|player| Enrolled::of(player, None))
                .collect();
        }
        Match::Same(player) => {
            (id, name) = (Some(player.id), player.name.text());
            (row.change, row.linked) = (Change::Same, !player.is_listed());
            row.entry = player.entry().map_or(row.entry, |old| updated(old, entry));
            row.renamed_from = takes_listed_name(player, &row.entry).then(|| Arc::clone(name));
        }
    }
    (Enrolled::new(id, name, Some(&row.entry)), row)
}

/// What a file lacks, or has only in a poorer form, stays as it was.
fn updated(old: &ListEntry, new: &ListEntry) -> ListEntry {
    let is_abridged = Words::of(&new.name).fits(&Words::of(&old.name))
        && name_key(&new.name).len() < name_key(&old.name).len();
    let is_other_name = new.other_name.is_none()
        && old.other_name.as_deref().map(name_key) == Some(name_key(&new.name));
    let has_lost_zeros = |old: &&Arc<str>| {
        new.student_id
            .as_ref()
            .is_none_or(|new| id_key(new) == id_key(old) && new.len() < old.len())
    };
    ListEntry {
        name: Arc::clone(if is_abridged || is_other_name {
            &old.name
        } else {
            &new.name
        }),
        other_name: new.other_name.as_ref().or(old.other_name.as_ref()).cloned(),
        student_id: old
            .student_id
            .as_ref()
            .filter(has_lost_zeros)
            .or(new.student_id.as_ref())
            .cloned(),
        number: new.number.or(old.number),
    }
}

/// A name that the teacher has chosen stays for as long as the list's own does.
fn takes_listed_name(player: &PlayerRecord, entry: &ListEntry) -> bool {
    let key = name_key(&entry.name);
    name_key(player.name.text()) != key
        && player.entry().is_none_or(|old| name_key(&old.name) != key)
}
