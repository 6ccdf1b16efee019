//! Rows of plain text, whatever kind of file they came from.

use serde::Serialize;

use crate::classroom::class::{MOST_LISTED_PUPILS, plain_text};

/// Rows with something in them. This leaves room for titles and totals around the largest list.
pub(super) const MOST_ROWS: usize = 2 * MOST_LISTED_PUPILS;

/// Cells further to the right than this are ignored.
pub(super) const MOST_COLUMNS: usize = 200;

/// No name or id is longer than this, so the rest of a cell is dropped.
const LONGEST_CELL: usize = 200;

/// Nothing further into a cell than this is looked at, even if it is all spaces up to there.
const LONGEST_PADDED_CELL: usize = 2 * LONGEST_CELL;

#[derive(Debug, Default)]
pub(super) struct Sheet {
    pub(super) name: String,
    pub(super) rows: Vec<ListRow>,
    pub(super) hidden_rows: usize,
}

/// One row that has something in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ListRow {
    /// This counts from 1, empty rows included, as a spreadsheet does.
    pub(super) number: usize,
    /// These are plain text, and the last is not empty.
    pub(super) cells: Vec<String>,
}

impl ListRow {
    /// Nothing, if every cell is empty.
    pub(super) fn new(
        number: usize,
        cells: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Option<Self> {
        let cells = cells.into_iter().take(MOST_COLUMNS);
        let mut cells: Vec<String> = cells.map(|cell| clean(cell.as_ref())).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Self { number, cells })
    }

    /// Columns count from 1. One that is not there is empty.
    pub(super) fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        let cell = column
            .into()
            .and_then(|column| self.cells.get(column.checked_sub(1)?));
        cell.map_or("", String::as_str)
    }

    pub(super) fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells
            .iter()
            .map(String::as_str)
            .filter(|cell| !cell.is_empty())
    }
}

pub(super) fn clean(cell: &str) -> String {
    let start: String = cell
        .chars()
        .take(LONGEST_PADDED_CELL)
        .skip_while(|c| c.is_whitespace())
        .take(LONGEST_CELL)
        .collect();
    plain_text(&start, LONGEST_CELL).unwrap_or_default()
}
