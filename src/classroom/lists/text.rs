//! A list in CSV, or pasted from a spreadsheet, as rows of cells.

use csv::ReaderBuilder;
use itertools::Itertools;

use super::{ListError, ListRow, MOST_ROWS, header};

/// Where two read a file equally well, the earlier wins: names have commas in them, but no tabs.
const SEPARATORS: [u8; 4] = *b"\t;|,";

pub(super) fn rows(file: &[u8]) -> Result<Vec<ListRow>, ListError> {
    // This reads UTF-8, or whichever Unicode encoding a byte order mark names.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    if is_malformed || text.contains('\0') {
        return Err(ListError::NotUnicode);
    }
    let readings = SEPARATORS.map(|separator| split(&text, separator));
    Ok(readings
        .into_iter()
        .rev()
        .max_by_key(|rows| fit(rows))
        .unwrap_or_default())
}

/// How well a separator suits the file: by the headings that it brings out, and failing those, by the
/// rows that it splits.
fn fit(rows: &[ListRow]) -> (usize, usize) {
    match header::find(rows) {
        Some(header) => (header.known_headings(), 0),
        None => (0, rows.iter().filter(|row| row.cells.len() > 1).count()),
    }
}

/// It stops after one row too many.
fn split(text: &str, separator: u8) -> Vec<ListRow> {
    // The reader counts lines by LF, and passes over empty ones without counting them as its own.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let rows = reader.records().map_while(Result::ok).filter_map(|record| {
        let position = record.position()?;
        let empty_lines = text.as_bytes()[position.byte() as usize..]
            .iter()
            .take_while(|&&byte| byte == b'\n');
        let cells = record.iter().map(mark_line_breaks);
        ListRow::new(position.line() as usize + empty_lines.count(), cells)
    });
    rows.take(MOST_ROWS + 1).collect_vec()
}

/// A quotation mark that is never closed makes one cell of many rows. Marking where they met keeps
/// that cell from passing for a name.
fn mark_line_breaks(cell: &str) -> String {
    cell.trim().replace('\n', " ¶ ")
}
