//! The class list: comparing a file with it, bringing it up to date, and undoing that.

mod comparison;
mod likeness;
mod matching;
mod naming;
#[cfg(test)]
mod tests;
mod update;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use comparison::{Comparison, ListMatcher, RowComparison};
pub(crate) use matching::{MatchBy, Settlement};
pub(super) use update::{records_for_import, records_for_undo};

use super::{PlayerId, PlayerRecord};

/// A list, and a batch of cards, has at most this many pupils.
pub(crate) const MOST_LISTED_PUPILS: usize = 500;

/// A pupil as their school lists them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ListEntry {
    /// This stays as it is when the teacher renames the player, so that the next list finds them.
    pub(crate) name: Arc<str>,
    pub(crate) other_name: Option<Arc<str>>,
    pub(crate) student_id: Option<Arc<str>>,
    /// Their seat or row, which changes from list to list and so identifies nobody.
    pub(crate) number: Option<u16>,
}

/// One row of a file. No two rows have the same student id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListedPupil {
    pub(crate) row: usize,
    pub(crate) entry: ListEntry,
}

/// A player's part of the class list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Listing {
    pub(crate) entry: ListEntry,
    /// The register, the cards and the gradebook are in the order of this.
    pub(crate) place: u32,
}

/// What undoing the latest import makes of a player. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum BeforeImport {
    Absent,
    Present {
        name: Arc<str>,
        listing: Option<Box<Listing>>,
    },
}

/// A pupil of a class list or of a batch of cards, as the class has them or would have them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Enrolled {
    /// In a preview, this is null for a pupil who would be added or is in conflict.
    pub(crate) id: Option<PlayerId>,
    pub(crate) name: Arc<str>,
    pub(crate) other_name: Option<Arc<str>>,
    pub(crate) student_id: Option<Arc<str>>,
    pub(crate) number: Option<u16>,
    /// This is there if they get a card.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(crate) code: Option<String>,
}

impl Enrolled {
    fn new(id: Option<PlayerId>, name: &Arc<str>, entry: Option<&ListEntry>) -> Self {
        let ListEntry {
            other_name,
            student_id,
            number,
            ..
        } = entry.cloned().unwrap_or_default();
        Self {
            id,
            name: Arc::clone(name),
            other_name,
            student_id,
            number,
            code: None,
        }
    }

    pub(super) fn of(player: &PlayerRecord, code: Option<String>) -> Self {
        Self {
            code,
            ..Self::new(Some(player.id), player.name.text(), player.entry())
        }
    }
}
