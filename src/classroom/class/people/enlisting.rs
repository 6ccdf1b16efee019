//! Matching a class list with the roster, and telling apart pupils who share a name.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::roster::Roster;
use crate::classroom::class::names::NameIndex;
use crate::classroom::class::{Name, PlayerId, PlayerRecord, TeacherError};
use crate::classroom::protocol::{ClassRefusal, NameFault};

/// A list, and a batch of cards, has at most this many pupils.
pub(crate) const MOST_LISTED_PUPILS: usize = 500;

/// One row of a class list. No two rows have the same student id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListedPupil {
    pub(crate) name: String,
    pub(crate) student_id: Option<Arc<str>>,
}

/// A pupil of a class list or of a batch of cards, as the class has them or would have them.
#[derive(Debug)]
pub(crate) struct Enrolled {
    /// A preview has none for a pupil who would be new.
    pub(crate) id: Option<PlayerId>,
    pub(crate) name: Name,
    pub(crate) student_id: Option<Arc<str>>,
    /// This is set if a code has just been issued.
    pub(crate) code: Option<String>,
    pub(crate) changes: NameChanges,
}

/// How a new pupil's name differs from the one in the class list. Both are false for other pupils.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NameChanges {
    /// A number has been appended, because the name was taken or reserved.
    told_apart: bool,
    /// The name has been cut to the length limit.
    shortened: bool,
}

/// After this many forms of one name, a row goes on from the highest number that any name like it has
/// reached. Otherwise 500 long names that begin alike would each try all the numbers before their own.
const MOST_TRIED_IN_ORDER: usize = 3;

/// A copy of a class's roster, so that a list is matched with it outside the class's actor.
pub(crate) struct ListMatcher {
    pub(super) roster: Roster,
    pub(super) max_players: usize,
}

impl ListMatcher {
    /// Finds each pupil on the roster, by student id or else by name, or gives them a free name. It
    /// takes time in proportion to the list, and gives up once it `is_out_of_time`.
    ///
    /// A second Sam Lee becomes "Sam Lee (2)". The same list always comes to the same names, which is how
    /// a later import finds them again even without ids.
    pub(crate) fn plan(
        &self,
        pupils: Vec<ListedPupil>,
        is_out_of_time: &dyn Fn() -> bool,
    ) -> Result<Vec<Enrolled>, TeacherError> {
        let plan = plan(pupils, &self.roster, is_out_of_time)?;
        if self.roster.len() + plan.iter().filter(|it| it.id.is_none()).count() > self.max_players {
            return Err(TeacherError::ClassFull {
                limit: self.max_players,
            });
        }
        Ok(plan)
    }
}

fn plan(
    pupils: Vec<ListedPupil>,
    roster: &Roster,
    is_out_of_time: &dyn Fn() -> bool,
) -> Result<Vec<Enrolled>, TeacherError> {
    let everybody = roster.starting_at(PlayerId(0));
    let by_student_id: HashMap<_, _> = everybody
        .filter_map(|it| Some((it.student_id.as_ref()?, it)))
        .collect();
    let with_same_id = |pupil: &ListedPupil| by_student_id.get(pupil.student_id.as_ref()?).copied();
    let mut planner = Planner {
        roster,
        claimed: pupils
            .iter()
            .filter_map(with_same_id)
            .map(|it| it.id)
            .collect(),
        new_names: Vec::new(),
        new_index: NameIndex::default(),
        tried: HashMap::new(),
        tried_alike: HashMap::new(),
        is_out_of_time,
    };
    let place = |pupil: ListedPupil| match with_same_id(&pupil) {
        Some(player) => Ok(as_player(player, pupil)),
        None => planner.place_by_name(pupil),
    };
    pupils.into_iter().map(place).collect()
}

struct Planner<'a> {
    roster: &'a Roster,
    /// The players whom a row of the list has already been taken to mean.
    claimed: HashSet<PlayerId>,
    /// The names that earlier rows will add. The index has them under their places in this.
    new_names: Vec<Name>,
    new_index: NameIndex,
    /// How many forms of each name earlier rows have used up.
    tried: HashMap<String, usize>,
    /// The same for each group of names whose numbered forms pass for each other.
    tried_alike: HashMap<String, usize>,
    is_out_of_time: &'a dyn Fn() -> bool,
}

impl Planner<'_> {
    fn place_by_name(&mut self, pupil: ListedPupil) -> Result<Enrolled, TeacherError> {
        let alike = Name::fitted(&pupil.name, " (2)")
            .map(|name| name.outline())
            .unwrap_or_default();
        while !(self.is_out_of_time)() {
            let count = self.tried.entry(pupil.name.clone()).or_default();
            let count_alike = self.tried_alike.entry(alike.clone()).or_default();
            *count = 1 + if *count < MOST_TRIED_IN_ORDER {
                *count
            } else {
                *count_alike
            };
            *count_alike = (*count_alike).max(*count);
            let suffix = if *count == 1 {
                String::new()
            } else {
                format!(" ({count})")
            };
            let name = match Name::fitted(&pupil.name, &suffix) {
                Err(ClassRefusal::BadName(NameFault::Reserved)) => continue,
                Err(refusal) => {
                    return Err(TeacherError::BadListedName {
                        name: pupil.name,
                        refusal,
                    });
                }
                Ok(name) => name,
            };
            let could_be_them = |it: &&PlayerRecord| {
                !it.simulated
                    && !self.claimed.contains(&it.id)
                    && (it.student_id.is_none() || pupil.student_id.is_none())
            };
            if let Some(player) = self.roster.with_name(&name).find(could_be_them) {
                self.claimed.insert(player.id);
                return Ok(as_player(player, pupil));
            } else if self.take_if_free(&name) {
                let changes = NameChanges {
                    told_apart: !suffix.is_empty(),
                    // `fitted` keeps any name that is valid in full.
                    shortened: Name::parse(&format!("{}{suffix}", pupil.name)).is_err(),
                };
                return Ok(Enrolled {
                    id: None,
                    name,
                    student_id: pupil.student_id,
                    code: None,
                    changes,
                });
            }
        }
        Err(TeacherError::ListTooSlow)
    }

    fn take_if_free(&mut self, name: &Name) -> bool {
        let place = PlayerId(self.new_names.len() as u64);
        let is_free = self.roster.check_free(name, self.roster.next_id()).is_ok()
            && self
                .new_index
                .check_free(name.text(), place, |id| {
                    self.new_names[id.0 as usize].text()
                })
                .is_ok();
        if is_free {
            self.new_index.insert(place, name.text());
            self.new_names.push(name.clone());
        }
        is_free
    }
}

/// A player keeps their name, which the teacher may have chosen, and any id that they have.
fn as_player(player: &PlayerRecord, pupil: ListedPupil) -> Enrolled {
    Enrolled {
        id: Some(player.id),
        name: player.name.clone(),
        student_id: player.student_id.clone().or(pupil.student_id),
        code: None,
        changes: NameChanges::default(),
    }
}
