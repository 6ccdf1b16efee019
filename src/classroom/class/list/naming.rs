//! Giving listed pupils names that are valid, and that nobody else in the class has.

use std::collections::HashMap;

use serde::Serialize;

use crate::classroom::class::names::NameIndex;
use crate::classroom::class::people::Roster;
use crate::classroom::class::{Name, PlayerId, TeacherError};
use crate::classroom::protocol::{ClassRefusal, NameFault};

/// After this many forms of one name, a row goes on from the highest number that any name like it has
/// reached. Otherwise 500 long names that begin alike would each try all the numbers before their own.
const MOST_TRIED_IN_ORDER: usize = 3;

/// How a name that has just been given differs from the one in the class list.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct NameChanges {
    /// A number has been appended, because the name was taken or reserved.
    told_apart: bool,
    /// The name has been cut to the length limit.
    shortened: bool,
}

pub(super) struct Namer<'a> {
    roster: &'a Roster,
    /// The names that have been given. The index has them under their places in this.
    given: Vec<Name>,
    index: NameIndex,
    /// How many forms of each name have been used up.
    tried: HashMap<String, usize>,
    /// The same for each group of names whose numbered forms pass for each other.
    tried_alike: HashMap<String, usize>,
    is_out_of_time: &'a dyn Fn() -> bool,
}

impl<'a> Namer<'a> {
    pub(super) fn new(roster: &'a Roster, is_out_of_time: &'a dyn Fn() -> bool) -> Self {
        Self {
            roster,
            given: Vec::new(),
            index: NameIndex::default(),
            tried: HashMap::new(),
            tried_alike: HashMap::new(),
            is_out_of_time,
        }
    }

    /// A second Sam Lee becomes "Sam Lee (2)".
    pub(super) fn give(&mut self, listed: &str) -> Result<(Name, NameChanges), TeacherError> {
        let alike = Name::fitted(listed, " (2)")
            .map(|name| name.outline())
            .unwrap_or_default();
        while !(self.is_out_of_time)() {
            let count = self.tried.entry(listed.to_owned()).or_default();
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
            match Name::fitted(listed, &suffix) {
                Ok(name) if self.take_if_free(&name) => {
                    let changes = NameChanges {
                        told_apart: !suffix.is_empty(),
                        // `fitted` keeps any name that is valid in full.
                        shortened: Name::parse(&format!("{listed}{suffix}")).is_err(),
                    };
                    return Ok((name, changes));
                }
                Ok(_) | Err(ClassRefusal::BadName(NameFault::Reserved)) => {}
                Err(refusal) => {
                    return Err(TeacherError::BadListedName {
                        name: listed.to_owned(),
                        refusal,
                    });
                }
            }
        }
        Err(TeacherError::ListTooSlow)
    }

    fn take_if_free(&mut self, name: &Name) -> bool {
        let place = PlayerId(self.given.len() as u64);
        let given = |id: PlayerId| &**self.given[id.0 as usize].text();
        let is_free = self.roster.check_free(name, self.roster.next_id()).is_ok()
            && self.index.check_free(name.text(), place, given).is_ok();
        if is_free {
            self.index.insert(place, name.text());
            self.given.push(name.clone());
        }
        is_free
    }
}
