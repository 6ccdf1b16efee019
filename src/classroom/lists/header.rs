//! Finding the header of a table.

use itertools::Itertools;

use super::sheet::ListRow;
use super::vocabulary::Heading;

/// A header comes after at most this many rows of titles.
const MOST_ROWS_ABOVE: usize = 20;

/// A row that heads a column of names.
pub(super) struct Header<'a> {
    pub(super) row: &'a ListRow,
    headings: Vec<Option<Heading>>,
}

/// The header of the first table. A title such as "Students" or "Name: Ms Lam" has fewer known
/// headings than the header below it, and so does not pass for it.
pub(super) fn find(rows: &[ListRow]) -> Option<Header<'_>> {
    let candidates = rows
        .iter()
        .take(MOST_ROWS_ABOVE + 1)
        .filter_map(Header::of)
        .collect_vec();
    let most = candidates.iter().map(Header::known_headings).max()?;
    let rank = |header: &Header<'_>| match header.known_headings() {
        known if header.is_unmistakable() && 2 * known >= most => (usize::MAX, 0),
        known => (known, header.headings.len()),
    };
    // Of equal ranks, the first wins.
    candidates.into_iter().rev().max_by_key(rank)
}

impl<'a> Header<'a> {
    pub(super) fn of(row: &'a ListRow) -> Option<Self> {
        let headings = row.cells.iter().map(|cell| Heading::of(cell)).collect_vec();
        let has_names = headings.iter().flatten().any(|it| it.is_of_names());
        // A pupil's row may say "Student" too, as their role.
        let has_data = row.cells.iter().any(|cell| cell.contains('@'));
        (has_names && !has_data).then_some(Self { row, headings })
    }

    /// Whether this could be neither a title nor a pupil's row.
    pub(super) fn is_unmistakable(&self) -> bool {
        self.known_headings() >= 2 && !self.row.cells.iter().any(|cell| cell.ends_with(':'))
    }

    pub(super) fn known_headings(&self) -> usize {
        self.headings.iter().flatten().count()
    }

    /// Columns count from 1.
    pub(super) fn heading(&self, column: usize) -> Option<Heading> {
        *self.headings.get(column - 1)?
    }
}
