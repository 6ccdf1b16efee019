//! An xlsx workbook's sheets, as rows of cells.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Reader, SheetVisible, Xlsx, XlsxError};
use zip::ZipArchive;

use super::{ListError, ListRow, MOST_COLUMNS, MOST_ROWS, clean};

pub(super) const MOST_UNPACKED: u64 = 8 << 20;

/// Sheets after these are ignored.
const MOST_SHEETS: usize = 20;

/// Reading a sheet stops after this many cells with a value, even a blank one, which bounds its cost.
pub(super) const MOST_CELLS: usize = 20_000;

/// An xlsx file is a zip archive.
pub(super) fn is_one(file: &[u8]) -> bool {
    file.starts_with(b"PK\x03\x04")
}

/// The name and rows of each sheet that is not hidden or empty.
pub(super) fn sheets(
    file: &[u8],
    is_out_of_time: &dyn Fn() -> bool,
) -> Result<Vec<(String, Vec<ListRow>)>, ListError> {
    if unpacked_size(file).or(Err(ListError::NotAWorkbook))? > MOST_UNPACKED {
        return Err(ListError::UnpacksTooLarge);
    }
    let mut workbook = Xlsx::new(Cursor::new(file)).or(Err(ListError::NotAWorkbook))?;
    let shown = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.visible == SheetVisible::Visible);
    let names: Vec<_> = shown
        .take(MOST_SHEETS)
        .map(|sheet| sheet.name.clone())
        .collect();
    let mut sheets = Vec::new();
    for name in names {
        match rows(&mut workbook, &name, is_out_of_time) {
            Ok(None) if is_out_of_time() => return Err(ListError::TooSlow),
            Ok(None) => return Err(ListError::TooManyCells),
            Ok(Some(rows)) => sheets.extend((!rows.is_empty()).then(|| (clean(&name), rows))),
            // A sheet that holds only a chart has no cells.
            Err(XlsxError::NotAWorksheet(_)) => {}
            Err(_) => return Err(ListError::NotAWorkbook),
        }
    }
    Ok(sheets)
}

/// An archive can lie about its sizes, so this unpacks it, but only to just past the limit.
fn unpacked_size(file: &[u8]) -> io::Result<u64> {
    let mut archive = ZipArchive::new(Cursor::new(file))?;
    let mut size = 0;
    for index in 0..archive.len() {
        size += io::copy(
            &mut archive.by_index(index)?.take(MOST_UNPACKED + 1 - size),
            &mut io::sink(),
        )?;
    }
    Ok(size)
}

/// Nothing, if the sheet has too many cells or time runs out. They are read one by one, since the library's own grid
/// would be as large as the furthest cell is far.
fn rows(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
    is_out_of_time: &dyn Fn() -> bool,
) -> Result<Option<Vec<ListRow>>, XlsxError> {
    let mut reader = workbook.worksheet_cells_reader(sheet)?;
    let mut by_row: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    let mut count = 0;
    while let Some(cell) = reader.next_cell()?.filter(|_| by_row.len() <= MOST_ROWS) {
        let (row, column) = cell.get_position();
        // Every cell may share one enormous string, so that is never copied.
        let text = match cell.get_value() {
            DataRef::SharedString(shared) => clean(shared),
            own => clean(&Data::from(own.clone()).to_string()),
        };
        count += usize::from(*cell.get_value() != DataRef::Empty);
        if !text.is_empty() && (column as usize) < MOST_COLUMNS {
            let cells = by_row.entry(row).or_default();
            cells.resize(cells.len().max(column as usize + 1), String::new());
            cells[column as usize] = text;
        }
        if count > MOST_CELLS || is_out_of_time() {
            return Ok(None);
        }
    }
    Ok(Some(
        by_row
            .into_iter()
            .filter_map(|(row, cells)| ListRow::new(row as usize + 1, cells))
            .collect(),
    ))
}
