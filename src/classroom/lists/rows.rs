//! Telling a table's pupils from its other rows, by what most of its rows have.

use itertools::Itertools;
use serde::Serialize;

use super::Columns;
use super::header::Header;
use super::names::{entry_in, is_error, is_one_word};
use super::sheet::ListRow;
use super::vocabulary::{Heading, is_label, is_pupils_role};
use crate::classroom::class::ListEntry;

/// Why a row is not a pupil.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Reason {
    /// It is above the first pupil, or heads a later table.
    Heading,
    /// It is a total, a comment or a system's test pupil.
    Note,
    NoName,
    /// The name is a formula's error, such as `#N/A`.
    Error,
    /// It has half a name, and nothing else of what the pupils' rows have.
    Incomplete,
    /// It is a teacher's, a guardian's, or that of a pupil who has left.
    Role,
    /// The same pupil is in an earlier row.
    Repeated,
    /// The teacher has said so.
    Picked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Pupil,
    Doubtful,
    LeftOut(Reason),
}

/// Judges each row of one table. Titles and footers are at its ends, so a row that lacks something is
/// trusted more between two pupils.
pub(super) fn judge(
    body: &[ListRow],
    header: Option<&Header<'_>>,
    columns: Columns,
) -> Vec<(ListEntry, Verdict)> {
    let entries = body.iter().map(|row| entry_in(row, columns)).collect_vec();
    let pattern = Pattern::new(body, &entries, header, columns);
    let verdicts = body
        .iter()
        .zip(&entries)
        .map(|(row, entry)| pattern.judge(row, entry))
        .collect_vec();
    let sure = verdicts
        .iter()
        .positions(|it| it.at_an_end == Verdict::Pupil);
    let (first, last) = sure.minmax().into_option().unwrap_or_default();
    let placed = verdicts.iter().enumerate().map(|(index, verdicts)| {
        if first < index && index < last {
            verdicts.between_pupils
        } else {
            verdicts.at_an_end
        }
    });
    entries.into_iter().zip(placed).collect()
}

/// What two rows with no id share only if they are one pupil's. Without an e-mail address or a class
/// number there is no telling, since two pupils may have one name.
pub(super) fn identity(row: &ListRow, entry: &ListEntry) -> Option<String> {
    let address = row.filled_cells().find(|cell| cell.contains('@'));
    let key = address
        .map(str::to_owned)
        .or(entry.number.map(|it| it.to_string()))?;
    Some(format!("{} {key}", entry.name))
}

struct Verdicts {
    at_an_end: Verdict,
    between_pupils: Verdict,
}

/// What most of a table's rows have.
struct Pattern {
    columns: Columns,
    has_ids: bool,
    /// Whether the ids are too long for a count of pupils to pass for one.
    has_long_ids: bool,
    has_numbers: bool,
    has_addresses: bool,
    has_whole_names: bool,
    /// In a list of "Pupil 1" and so on, a digit in a name means nothing.
    has_plain_names: bool,
    /// The unused columns in which most rows have a word, such as their form.
    worded: Vec<usize>,
    role: Option<usize>,
}

impl Pattern {
    fn new(
        body: &[ListRow],
        entries: &[ListEntry],
        header: Option<&Header<'_>>,
        columns: Columns,
    ) -> Self {
        let is_whole = |(row, entry): &(&ListRow, &ListEntry)| !is_partial(row, entry, columns);
        let all = body
            .iter()
            .zip(entries)
            .filter(|(_, entry)| has_letters(&entry.name))
            .collect_vec();
        let whole = all.iter().copied().filter(is_whole).collect_vec();
        let has_whole_names = match columns.name {
            // A teacher's own list may mix whole names with given names.
            Some(_) => whole.len() >= 5 && 5 * whole.len() >= 4 * all.len(),
            None => !whole.is_empty(),
        };
        let typical = if has_whole_names { whole } else { all };
        let mostly = |test: &dyn Fn(&ListRow, &ListEntry) -> bool| {
            2 * typical
                .iter()
                .filter(|(row, entry)| test(row, entry))
                .count()
                > typical.len()
        };
        let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let unused = (1..=width).filter(|&column| !columns.uses(column));
        let has_roles = |&column: &usize| {
            let is_headed = header.is_some_and(|it| it.heading(column) == Some(Heading::Role));
            let roles = body
                .iter()
                .filter_map(|row| is_pupils_role(row.cell(column)));
            // "Parent" in every row is about somebody else than the row's pupil.
            roles.clone().contains(&false) && (is_headed || roles.clone().contains(&true))
        };
        Self {
            columns,
            has_ids: mostly(&|_, entry| entry.student_id.is_some()),
            has_long_ids: mostly(&|_, entry| {
                entry.student_id.as_ref().is_some_and(|id| id.len() > 2)
            }),
            has_numbers: mostly(&|_, entry| entry.number.is_some()),
            has_addresses: mostly(&|row, _| has_address(row)),
            has_whole_names,
            has_plain_names: !mostly(&|_, entry| !is_plain(&entry.name)),
            worded: unused
                .clone()
                .filter(|&column| mostly(&|row, _| has_letters(row.cell(column))))
                .collect(),
            role: unused.clone().find(has_roles),
        }
    }

    fn judge(&self, row: &ListRow, entry: &ListEntry) -> Verdicts {
        use Verdict::{Doubtful, LeftOut, Pupil};
        let anywhere = |verdict| Verdicts {
            at_an_end: verdict,
            between_pupils: verdict,
        };
        let first = row.filled_cells().next().unwrap_or_default();
        let role = row.cell(self.role);
        let has_key = self.has_key(row, entry);
        let lacks_key = (self.has_ids || self.has_numbers || self.has_addresses) && !has_key;
        let is_partial = self.has_whole_names && is_partial(row, entry, self.columns);
        let has_words = self
            .worded
            .iter()
            .any(|&column| has_letters(row.cell(column)));

        if self
            .columns
            .of_names()
            .any(|column| is_error(row.cell(column)))
            && entry.name.contains('#')
        {
            anywhere(LeftOut(Reason::Error))
        } else if first.starts_with("# ") || is_label(&entry.name) || (is_label(first) && !has_key)
        {
            anywhere(LeftOut(Reason::Note))
        } else if !has_letters(&entry.name) {
            // With an id, this may be a pupil whose name is in another column.
            anywhere(if has_key && entry.student_id.is_some() {
                Doubtful
            } else {
                LeftOut(Reason::NoName)
            })
        } else if !role.is_empty() {
            anywhere(is_pupils_role(role).map_or(Doubtful, |is_pupil| {
                if is_pupil {
                    Pupil
                } else {
                    LeftOut(Reason::Role)
                }
            }))
        } else if has_key {
            anywhere(Pupil)
        } else if lacks_key && is_partial && !has_words && self.columns.name.is_none() {
            Verdicts {
                at_an_end: LeftOut(Reason::Incomplete),
                between_pupils: Doubtful,
            }
        } else if self.has_plain_names && !is_plain(&entry.name) {
            let at_an_end = if lacks_key && !has_words {
                LeftOut(Reason::Note)
            } else {
                Doubtful
            };
            Verdicts {
                at_an_end,
                between_pupils: Doubtful,
            }
        } else if !has_words && (lacks_key || is_partial || !self.worded.is_empty()) {
            Verdicts {
                at_an_end: Doubtful,
                between_pupils: Pupil,
            }
        } else {
            anywhere(Pupil)
        }
    }

    /// Whether the row has what tells one pupil from another in this table.
    fn has_key(&self, row: &ListRow, entry: &ListEntry) -> bool {
        let is_like_an_id = |id: &str| {
            !id.contains(' ')
                && (id.len() > 2 || !self.has_long_ids)
                && (id.contains(char::is_numeric) || has_letters(&entry.name))
        };
        entry.student_id.as_deref().is_some_and(is_like_an_id)
            || (self.has_numbers && entry.number.is_some())
            || (self.has_addresses && has_address(row))
    }
}

fn is_partial(row: &ListRow, entry: &ListEntry, columns: Columns) -> bool {
    match columns.name {
        Some(_) => is_one_word(&entry.name),
        None => {
            row.cell(columns.given).is_empty()
                || [columns.middle, columns.family]
                    .iter()
                    .all(|&it| row.cell(it).is_empty())
        }
    }
}

/// "Class 7B" and "Teacher: Ms Lam" are not, but "Sam Lee (2)" is.
fn is_plain(name: &str) -> bool {
    let (name, _) = name.split_once(" (").unwrap_or((name, ""));
    !name.contains(|c: char| c.is_numeric() || matches!(c, ':' | '：'))
}

fn has_address(row: &ListRow) -> bool {
    row.cells.iter().any(|cell| cell.contains('@'))
}

pub(super) fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}
