//! A workbook's sheets, read within limits on memory and time whatever the file claims.

mod ods;
mod xls;
mod xlsx;
mod xml;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::ListError;
use super::sheet::{ListRow, MOST_COLUMNS, MOST_ROWS, Sheet, clean};

pub(super) const MOST_UNPACKED: u64 = 8 << 20;

/// Sheets after these are ignored.
const MOST_SHEETS: usize = 20;

/// Reading a sheet stops after this many cells with a value, even a blank one, which bounds its cost.
pub(super) const MOST_CELLS: usize = 20_000;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// The sheets that are not hidden or empty, or nothing if the file is no kind of workbook.
pub(super) fn sheets(
    file: &[u8],
    is_out_of_time: &dyn Fn() -> bool,
) -> Result<Option<Vec<Sheet>>, ListError> {
    let mut sheets = if file.starts_with(b"PK\x03\x04") {
        let mut archive = ZipArchive::new(Cursor::new(file)).or(Err(ListError::NotAWorkbook))?;
        if unpacked_size(&mut archive).or(Err(ListError::NotAWorkbook))? > MOST_UNPACKED {
            return Err(ListError::UnpacksTooLarge);
        } else if ods::has_password(&mut archive) {
            return Err(ListError::Password);
        } else if archive.index_for_name("content.xml").is_some() {
            ods::sheets(&mut archive, is_out_of_time)?
        } else {
            xlsx::sheets(file, &mut archive, is_out_of_time)?
        }
    } else if file.starts_with(b"\xD0\xCF\x11\xE0") {
        xls::sheets(file, is_out_of_time)?
    } else {
        return Ok(None);
    };
    sheets.retain(|sheet| !sheet.rows.is_empty());
    Ok(Some(sheets))
}

/// An archive can lie about its sizes, so this unpacks it, but only to just past the limit.
fn unpacked_size(archive: &mut Archive<'_>) -> io::Result<u64> {
    let mut size = 0;
    for index in 0..archive.len() {
        size += io::copy(
            &mut archive.by_index(index)?.take(MOST_UNPACKED + 1 - size),
            &mut io::sink(),
        )?;
    }
    Ok(size)
}

/// Gathers one sheet's cells. A library's own grid would be as large as the furthest cell is far.
struct SheetBuilder<'a> {
    by_row: BTreeMap<usize, Vec<String>>,
    hidden_rows: BTreeSet<usize>,
    cells: usize,
    is_out_of_time: &'a dyn Fn() -> bool,
}

impl<'a> SheetBuilder<'a> {
    fn new(is_out_of_time: &'a dyn Fn() -> bool) -> Self {
        Self {
            by_row: BTreeMap::new(),
            hidden_rows: BTreeSet::new(),
            cells: 0,
            is_out_of_time,
        }
    }

    /// Rows and columns count from 0. A hidden row is only counted.
    fn put(
        &mut self,
        (row, column): (usize, usize),
        text: &str,
        is_hidden: bool,
    ) -> Result<(), ListError> {
        if (self.is_out_of_time)() {
            return Err(ListError::TooSlow);
        } else if is_hidden {
            self.hidden_rows.insert(row);
            return Ok(());
        }
        self.cells += 1;
        let text = clean(text);
        if !text.is_empty() && column < MOST_COLUMNS && self.by_row.len() <= MOST_ROWS {
            let cells = self.by_row.entry(row).or_default();
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = text;
        }
        if self.cells > MOST_CELLS {
            Err(ListError::TooManyCells)
        } else {
            Ok(())
        }
    }

    fn finish(self, name: &str) -> Sheet {
        let rows = self.by_row.into_iter();
        Sheet {
            name: clean(name),
            rows: rows
                .filter_map(|(row, cells)| ListRow::new(row + 1, cells))
                .collect(),
            hidden_rows: self.hidden_rows.len(),
        }
    }
}
