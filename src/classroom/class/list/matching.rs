//! Which player each row of a file is.
//!
//! A row is matched by its id, and failing that by its name. Wherever those disagree, or leave a choice
//! between players, the row is a [`Conflict`] until the teacher has settled it.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::likeness::{Words, id_key, name_key};
use super::{ListEntry, ListedPupil};
use crate::classroom::class::people::Roster;
use crate::classroom::class::{PlayerId, PlayerRecord, TeacherError};

/// A conflict offers at most this many players.
const MOST_CANDIDATES: usize = 8;

/// A new name is compared with this many missing pupils for each of its words, which keeps it linear.
const MOST_COMPARED: usize = 50;

/// What decides where a row's id and name disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MatchBy {
    Id,
    Name,
}

/// The teacher's answers to conflicts.
#[derive(Debug, Default)]
pub(crate) struct Settlement {
    /// For a row's number, the player who it is, or `None` for somebody new.
    pub(crate) rows: HashMap<usize, Option<PlayerId>>,
    /// This settles all the other rows.
    pub(crate) rest: Option<MatchBy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Conflict {
    /// The id is known under a clearly different name.
    OtherName,
    /// The name is known under another id.
    OtherId,
    /// Several pupils have the name, and nothing says which is which.
    Namesakes,
    /// The name is new, but is like that of a pupil who is missing from the file.
    Renamed,
}

#[derive(Clone, Debug)]
pub(super) enum Match<'a> {
    New,
    Same(&'a PlayerRecord),
    /// It has the players whom the row could be.
    Conflict(Conflict, Vec<&'a PlayerRecord>),
}

/// Returns a match for each row. No two rows are the same player.
pub(super) fn find<'a>(
    rows: &[ListedPupil],
    roster: &'a Roster,
    settlement: &Settlement,
) -> Result<Vec<Match<'a>>, TeacherError> {
    let players = roster.starting_at(PlayerId(0)).filter(|it| !it.simulated);
    let mut matching = Matching {
        rows,
        players: players.sorted_by_key(|it| it.list_order()).collect(),
        matches: vec![None; rows.len()],
        claimed: HashSet::new(),
        rule: settlement.rest,
    };
    for (index, row) in rows.iter().enumerate() {
        match settlement.rows.get(&row.row) {
            Some(&Some(id)) if matching.claimed.contains(&id) => {
                return Err(TeacherError::PlayerInTwoRows);
            }
            Some(&Some(id)) => matching.claim(
                index,
                roster
                    .get(id)
                    .filter(|it| !it.simulated)
                    .ok_or(TeacherError::NoSuchPlayer)?,
            ),
            Some(None) => matching.matches[index] = Some(Match::New),
            None => {}
        }
    }
    matching.by_id();
    // The other name tells namesakes apart, so it goes first.
    let both_names = |entry: &ListEntry| {
        Some(format!(
            "{} {}",
            name_key(&entry.name),
            name_key(entry.other_name.as_ref()?)
        ))
    };
    matching.by_key(both_names, |player| both_names(player.entry()?));
    let name = |entry: &ListEntry| Some(name_key(&entry.name));
    matching.by_key(name, |player| name(player.entry()?));
    matching.by_key(name, |player| player.other_name().map(name_key));
    matching.by_key(name, |player| Some(name_key(player.name.text())));
    matching.by_key(
        |entry| entry.other_name.as_deref().map(name_key),
        |player| Some(name_key(listed_name(player))),
    );
    if matching.rule.is_none() {
        matching.by_likeness();
    }
    Ok(matching
        .matches
        .into_iter()
        .map(|it| it.unwrap_or(Match::New))
        .collect())
}

struct Matching<'r, 'a> {
    rows: &'r [ListedPupil],
    /// These are in the list's order.
    players: Vec<&'a PlayerRecord>,
    /// A row that is still open has `None`.
    matches: Vec<Option<Match<'a>>>,
    claimed: HashSet<PlayerId>,
    rule: Option<MatchBy>,
}

impl<'r, 'a> Matching<'r, 'a> {
    fn claim(&mut self, index: usize, player: &'a PlayerRecord) {
        self.claimed.insert(player.id);
        self.matches[index] = Some(Match::Same(player));
    }

    fn ask(
        &mut self,
        index: usize,
        conflict: Conflict,
        candidates: impl IntoIterator<Item = &'a PlayerRecord>,
    ) {
        let candidates = candidates
            .into_iter()
            .unique_by(|it| it.id)
            .take(MOST_CANDIDATES);
        self.matches[index] = Some(Match::Conflict(conflict, candidates.collect()));
    }

    fn open_rows(&self) -> Vec<(usize, &'r ListEntry)> {
        let entries = self.rows.iter().map(|row| &row.entry).enumerate();
        entries
            .filter(|&(index, _)| self.matches[index].is_none())
            .collect()
    }

    fn unclaimed_by(
        &self,
        key: impl Fn(&PlayerRecord) -> Option<String>,
    ) -> HashMap<String, Vec<&'a PlayerRecord>> {
        let unclaimed = self
            .players
            .iter()
            .filter(|it| !self.claimed.contains(&it.id));
        unclaimed
            .filter_map(|&player| Some((key(player)?, player)))
            .into_group_map()
    }

    fn by_id(&mut self) {
        let by_id = self.unclaimed_by(|player| player.student_id().map(id_key));
        let by_name = self.unclaimed_by(|player| Some(name_key(&player.entry()?.name)));
        let names_in_file: HashSet<_> = self
            .rows
            .iter()
            .map(|row| name_key(&row.entry.name))
            .collect();
        for (index, entry) in self.open_rows() {
            let holders = entry
                .student_id
                .as_deref()
                .and_then(|id| by_id.get(&id_key(id)));
            let unclaimed = holders
                .into_iter()
                .flatten()
                .filter(|it| !self.claimed.contains(&it.id));
            let Some(&player) =
                unclaimed.max_by_key(|it| it.student_id() == entry.student_id.as_deref())
            else {
                continue;
            };
            let key = name_key(&entry.name);
            let namesakes = by_name.get(&key).into_iter().flatten().copied();
            // A shorter or longer form of the name will do, unless either form is also somebody else's.
            let is_other_form = names_of(player)
                .any(|name| Words::of(name).fits(&Words::of(&entry.name)))
                && !by_name.contains_key(&key)
                && !names_in_file.contains(&name_key(listed_name(player)));
            let has_name = |name: &str| names_of(player).map(name_key).contains(&name_key(name));
            let agrees = has_name(&entry.name)
                || entry.other_name.as_deref().is_some_and(has_name)
                || is_other_form;
            if agrees || self.rule == Some(MatchBy::Id) {
                self.claim(index, player);
            } else if self.rule.is_none() {
                self.ask(
                    index,
                    Conflict::OtherName,
                    [player].into_iter().chain(namesakes),
                );
            }
        }
    }

    /// Matches the open rows with the unclaimed players who have the same key.
    fn by_key(
        &mut self,
        of_row: impl Fn(&ListEntry) -> Option<String>,
        of_player: impl Fn(&PlayerRecord) -> Option<String>,
    ) {
        let mut players = self.unclaimed_by(of_player);
        let groups = self
            .open_rows()
            .into_iter()
            .filter_map(|row| Some((of_row(row.1)?, row)))
            .into_group_map();
        for (key, mut rows) in groups {
            let mut players = players.remove(&key).unwrap_or_default();
            // Anybody can type a listed pupil's name.
            if players.iter().any(|it| it.is_listed()) {
                players.retain(|it| it.is_listed());
            }
            rows.sort_by_key(|(_, entry)| entry.number);
            match conflict_among(&rows, &players).filter(|_| self.rule.is_none()) {
                Some(conflict) => rows
                    .iter()
                    .for_each(|&(index, _)| self.ask(index, conflict, players.iter().copied())),
                None => self.pair_in_order(rows, players),
            }
        }
    }

    fn pair_in_order(
        &mut self,
        rows: Vec<(usize, &ListEntry)>,
        mut players: Vec<&'a PlayerRecord>,
    ) {
        for (index, entry) in rows {
            let may_be = |player: &&PlayerRecord| {
                self.rule != Some(MatchBy::Id) || !both_have_ids(entry, player)
            };
            if let Some(place) = players.iter().position(may_be) {
                self.claim(index, players.remove(place));
            }
        }
    }

    /// Without ids, a pupil whose name has changed looks like one who has left and one who is new.
    fn by_likeness(&mut self) {
        let listed = self
            .players
            .iter()
            .filter(|it| it.is_listed() && !it.removed)
            .collect_vec();
        // A file of a few newcomers lacks everybody else, and says nothing by that.
        let is_whole_class = 2 * self.rows.len() >= listed.len() && !self.claimed.is_empty();
        let missing = listed
            .into_iter()
            .filter(|it| !self.claimed.contains(&it.id));
        let missing = missing
            .map(|&player| (player, Words::of(listed_name(player))))
            .collect_vec();
        let by_word = missing
            .iter()
            .flat_map(|pupil| pupil.1.iter().map(move |word| (word, pupil)))
            .into_group_map();
        for (index, entry) in self.open_rows() {
            let words = Words::of(&entry.name);
            let sharing = words
                .iter()
                .filter_map(|word| by_word.get(word))
                .flat_map(|it| it.iter().take(MOST_COMPARED));
            let alike = sharing.filter(|(player, theirs)| {
                !both_have_ids(entry, player)
                    && (words.fits(theirs) || (is_whole_class && words.is_near(theirs)))
            });
            let alike = alike
                .map(|(player, _)| *player)
                .take(MOST_COMPARED)
                .collect_vec();
            if !alike.is_empty() {
                self.ask(index, Conflict::Renamed, alike);
            }
        }
    }
}

/// Why rows and players of one name, each in the order of their numbers, cannot simply be paired.
fn conflict_among(rows: &[(usize, &ListEntry)], players: &[&PlayerRecord]) -> Option<Conflict> {
    let entries = || rows.iter().map(|&(_, entry)| entry);
    let has_other_names = |(entry, player): (&ListEntry, &&PlayerRecord)| {
        entry
            .other_name
            .as_deref()
            .zip(player.other_name())
            .is_some_and(|(a, b)| name_key(a) != name_key(b))
    };
    let is_one_each = rows.len() == 1 && players.len() == 1;
    let keep_their_numbers = entries().all(|it| it.number.is_some())
        && entries()
            .map(|it| it.number)
            .eq(players.iter().map(|it| it.number()));
    // Rows that are all alike can be given out in any order.
    let are_interchangeable = entries().all_equal() && rows.len() >= players.len();
    if players.is_empty() {
        None
    } else if entries().any(|it| it.student_id.is_some())
        && players.iter().any(|it| it.student_id().is_some())
    {
        Some(Conflict::OtherId)
    } else if entries().zip(players).any(has_other_names)
        || !(is_one_each || keep_their_numbers || are_interchangeable)
    {
        Some(Conflict::Namesakes)
    } else {
        None
    }
}

/// It is asked only once equal ids have been matched.
fn both_have_ids(entry: &ListEntry, player: &PlayerRecord) -> bool {
    entry.student_id.is_some() && player.student_id().is_some()
}

fn listed_name(player: &PlayerRecord) -> &str {
    player
        .entry()
        .map_or(player.name.text(), |entry| &entry.name)
}

fn names_of(player: &PlayerRecord) -> impl Iterator<Item = &str> {
    [listed_name(player), player.name.text()]
        .into_iter()
        .chain(player.other_name())
}
