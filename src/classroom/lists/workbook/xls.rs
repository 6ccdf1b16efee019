//! Excel's older xls.
//!
//! The library reads every sheet at once, copies a shared string for each cell that uses it, and does
//! not say which rows are hidden. So the file's records (see MS-XLS) are looked over first.

use std::collections::HashSet;
use std::io::{Cursor, Read};
use std::panic::catch_unwind;

use calamine::{Reader, SheetVisible, Xls, XlsError, XlsOptions};
use cfb::CompoundFile;
use itertools::Itertools;

use super::{ListError, MOST_CELLS, MOST_SHEETS, MOST_UNPACKED, Sheet, SheetBuilder};

const FORMULA: u16 = 0x0006;
const END_OF_PART: u16 = 0x000A;
const PASSWORD: u16 = 0x002F;
const SHEET: u16 = 0x0085;
const SHARED_STRING_CELL: u16 = 0x00FD;
const ROW: u16 = 0x0208;
const ARRAY_FORMULA: u16 = 0x0221;
const SHARED_FORMULA: u16 = 0x04BC;
const START_OF_PART: u16 = 0x0809;

/// A formula's text is up to this many times as long as its record.
const FORMULA_GROWTH: u64 = 50;

/// The most that the library could copy. Real files use a small part of what is reckoned for them.
const MOST_COPIED: u64 = 16 * MOST_UNPACKED;

pub(super) fn sheets(
    file: &[u8],
    is_out_of_time: &dyn Fn() -> bool,
) -> Result<Vec<Sheet>, ListError> {
    let hidden = look_over(&workbook_stream(file)?)?;
    let mut options = XlsOptions::default();
    options.max_cells = MOST_CELLS * MOST_SHEETS;
    // The library indexes past the end of some damaged records.
    let opened = catch_unwind(|| Xls::new_with_options(Cursor::new(file), options));
    let mut workbook = match opened {
        Ok(Ok(workbook)) => workbook,
        Ok(Err(XlsError::CellLimitExceeded { .. })) => return Err(ListError::TooManyCells),
        _ => return Err(ListError::NotAWorkbook),
    };
    let all = workbook.sheets_metadata().to_vec().into_iter().zip(hidden);
    let shown = all.filter(|(sheet, _)| sheet.visible == SheetVisible::Visible);
    let read = |(sheet, hidden): (calamine::Sheet, HashSet<usize>)| {
        let range = workbook
            .worksheet_range(&sheet.name)
            .or(Err(ListError::NotAWorkbook))?;
        let (top, left) = range.start().unwrap_or_default();
        let mut builder = SheetBuilder::new(is_out_of_time);
        for (row, column, value) in range.used_cells() {
            let (row, column) = (top as usize + row, left as usize + column);
            builder.put((row, column), &value.to_string(), hidden.contains(&row))?;
        }
        Ok(builder.finish(&sheet.name))
    };
    shown.take(MOST_SHEETS).map(read).collect()
}

fn workbook_stream(file: &[u8]) -> Result<Vec<u8>, ListError> {
    let mut container = CompoundFile::open(Cursor::new(file)).or(Err(ListError::NotAWorkbook))?;
    // An xlsx file with a password is wrapped in the same kind of container.
    if container.exists("EncryptedPackage") {
        return Err(ListError::Password);
    }
    let stream = container
        .open_stream("Workbook")
        .or_else(|_| container.open_stream("Book"));
    let mut bytes = Vec::new();
    let read = stream.and_then(|stream| stream.take(file.len() as u64).read_to_end(&mut bytes));
    read.map(|_| bytes).or(Err(ListError::NotAWorkbook))
}

/// Refuses a file that the library would take too much memory for, and returns each sheet's hidden rows.
fn look_over(stream: &[u8]) -> Result<Vec<HashSet<usize>>, ListError> {
    let globals = records(stream)
        .take_while(|&(kind, _)| kind != END_OF_PART)
        .collect_vec();
    if globals.iter().any(|&(kind, _)| kind == PASSWORD) {
        return Err(ListError::Password);
    }
    // The shared strings are among these bytes.
    let shared_bytes = size(&globals);
    let (mut copied, mut hidden_rows) = (0, Vec::new());
    for (_, sheet) in globals.iter().filter(|&&(kind, _)| kind == SHEET) {
        let start = sheet
            .first_chunk()
            .map(|&bytes| u32::from_le_bytes(bytes) as usize);
        let records = part(
            start
                .and_then(|start| stream.get(start..))
                .ok_or(ListError::NotAWorkbook)?,
        );
        let of_kind = |wanted| {
            records
                .iter()
                .filter(move |&&(kind, _)| kind == wanted)
                .map(|&(_, data)| data)
        };

        let uses = of_kind(SHARED_STRING_CELL).counts_by(|cell| cell.get(6..10));
        let longest_formula = [FORMULA, SHARED_FORMULA, ARRAY_FORMULA]
            .into_iter()
            .flat_map(of_kind)
            .map(<[u8]>::len)
            .max();
        copied += uses.into_values().max().unwrap_or(0) as u64 * shared_bytes
            + (of_kind(FORMULA).count() * longest_formula.unwrap_or(0)) as u64 * FORMULA_GROWTH
            + size(&records) * MOST_SHEETS as u64;
        if copied > MOST_COPIED {
            return Err(ListError::UnpacksTooLarge);
        }
        let is_hidden = |row: &&[u8]| row.get(12).is_some_and(|flags| flags & 0x20 != 0);
        let hidden = of_kind(ROW)
            .filter(is_hidden)
            .map(|row| u16::from_le_bytes([row[0], row[1]]).into());
        hidden_rows.push(hidden.collect());
    }
    Ok(hidden_rows)
}

/// The records of the sheet that begins here, with those of any chart in it.
fn part(stream: &[u8]) -> Vec<(u16, &[u8])> {
    let (mut has_started, mut charts_open) = (false, 0);
    let is_inside = |&(kind, _): &(u16, &[u8])| {
        match kind {
            START_OF_PART if has_started => charts_open += 1,
            START_OF_PART => has_started = true,
            END_OF_PART => charts_open -= 1,
            _ => {}
        }
        charts_open >= 0
    };
    records(stream).take_while(is_inside).collect()
}

/// Each record is its kind, its length, and that many bytes.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (&[a, b, c, d], rest) = stream.split_first_chunk()?;
        let data;
        (data, stream) = rest.split_at_checked(u16::from_le_bytes([c, d]).into())?;
        Some((u16::from_le_bytes([a, b]), data))
    })
}

fn size(records: &[(u16, &[u8])]) -> u64 {
    records.iter().map(|(_, data)| 4 + data.len() as u64).sum()
}
