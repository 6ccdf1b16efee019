//! From the rows of a list to its pupils.

use std::collections::HashMap;

use itertools::Itertools;

use super::header::{self, Columns};
use super::{Doubt, Layout, ListRow, Picks, Pupils};
use crate::classroom::class::ListedPupil;

/// What systems put among their pupils, in lower case.
const NOT_PUPILS: [&str; 7] = [
    "total",
    "totals",
    "average",
    "count",
    "points possible",
    "student, test",
    "test student",
];

/// After a comma these go on a name, and do not turn it round.
const SUFFIXES: [&str; 6] = ["jr", "jnr", "sr", "ii", "iii", "iv"];

/// Notes in `layout` what it has used and what it has passed over.
pub(super) fn find(rows: &[ListRow], picks: Picks, layout: &mut Layout) -> Pupils {
    let header = header::find(rows);
    let is_one_column = rows.iter().all(|row| row.cells.len() == 1);
    let is_picked = picks.columns.has_names();
    let after_header = header.as_ref().map(|header| header.row.number + 1);
    layout.first_row = picks
        .first_row
        .or(after_header)
        .or(is_one_column.then_some(1));
    layout.columns = match &header {
        _ if is_picked => picks.columns,
        Some(header) => header.columns()?,
        None if is_one_column => Columns {
            name: Some(1),
            ..Columns::default()
        },
        None => return Err(Doubt::WhichColumns),
    };
    layout.columns.student_id = picks.columns.student_id.or(layout.columns.student_id);
    let columns = layout.columns;
    let first_row = layout.first_row.ok_or(Doubt::WhichRow)?;

    let body = &rows[rows.partition_point(|row| row.number < first_row)..];
    // "Class 7B" at the top of a column of names is no pupil, but in a list of "Pupil 1" and so on, it may be.
    let is_odd =
        |row: &ListRow| name_in(row, columns).contains(|c: char| c.is_numeric() || c == ':');
    let odd_ones_are_few = 2 * body.iter().filter(|row| is_odd(row)).count() <= body.len();
    let is_title_or_footer = |row: &ListRow| {
        odd_ones_are_few
            && is_odd(row)
            && (body.last() == Some(row) || (header.is_none() && body.first() == Some(row)))
    };

    let mut pupils = Vec::new();
    let mut rows_by_id: HashMap<&str, (usize, String)> = HashMap::new();
    for row in body {
        let name = name_in(row, columns);
        let id = plain_id(row.cell(columns.student_id));
        let has_letters = name.contains(char::is_alphabetic);
        let repeats_header = header
            .as_ref()
            .is_some_and(|header| header.row.cells == row.cells);
        if repeats_header || is_note(row, columns) || (!has_letters && !looks_like_an_id(id)) {
            layout.skipped.push(row.clone());
            continue;
        } else if !has_letters {
            return Err(Doubt::NoName(row.number));
        } else if name.contains('¶')
            || (!is_picked
                && header
                    .as_ref()
                    .is_some_and(|header| row.cells.len() > header.row.cells.len()))
        {
            return Err(Doubt::Misshapen(row.number));
        } else if !is_picked && id.is_empty() && is_title_or_footer(row) {
            return Err(Doubt::NotAName(row.number));
        } else if id.contains("E+") {
            return Err(Doubt::RoundedId(row.number));
        }
        match rows_by_id
            .insert(id, (row.number, name.clone()))
            .filter(|_| !id.is_empty())
        {
            Some((earlier, other)) if other != name => {
                return Err(Doubt::SameId(earlier, row.number));
            }
            // A pupil in two groups can be listed twice.
            Some(_) => layout.skipped.push(row.clone()),
            None => pupils.push(ListedPupil {
                name,
                student_id: (!id.is_empty()).then(|| id.into()),
            }),
        }
    }
    if pupils.is_empty() {
        Err(Doubt::NoPupils)
    } else {
        Ok(pupils)
    }
}

/// The given name comes first.
fn name_in(row: &ListRow, columns: Columns) -> String {
    let parts = match row
        .cell(columns.name)
        .split(',')
        .map(str::trim)
        .collect_vec()[..]
    {
        _ if columns.name.is_none() => vec![row.cell(columns.given), row.cell(columns.family)],
        [family, given] if !is_suffix(given) => vec![given, family],
        [family, suffix, given] if is_suffix(suffix) => vec![given, family, suffix],
        [family, given, suffix] if is_suffix(suffix) => vec![given, family, suffix],
        _ => vec![row.cell(columns.name)],
    };
    parts.into_iter().filter(|part| !part.is_empty()).join(" ")
}

fn is_suffix(part: &str) -> bool {
    SUFFIXES.contains(&part.trim_end_matches('.').to_lowercase().as_str())
}

/// Whether a row is a comment, a total or the like.
fn is_note(row: &ListRow, columns: Columns) -> bool {
    let is_label = |cell: &str| {
        let label = cell.trim_end_matches(|c: char| !c.is_alphabetic());
        NOT_PUPILS.contains(&label.to_lowercase().as_str())
    };
    let first = row
        .cells
        .iter()
        .find(|cell| !cell.is_empty())
        .map_or("", String::as_str);
    first.starts_with("# ") || is_label(first) || is_label(row.cell(columns.name))
}

fn looks_like_an_id(cell: &str) -> bool {
    cell.contains(char::is_numeric) && !cell.contains(' ')
}

/// Systems write `="0071"` or `'0071` to keep a spreadsheet from dropping the zeros.
fn plain_id(cell: &str) -> &str {
    let in_formula = cell
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'));
    in_formula.or(cell.strip_prefix('\'')).unwrap_or(cell)
}
