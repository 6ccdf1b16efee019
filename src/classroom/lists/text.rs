//! A list in CSV, or pasted from a spreadsheet, as rows of cells.

use csv::ReaderBuilder;
use itertools::Itertools;

use super::sheet::{ListRow, MOST_ROWS, Sheet};
use super::{ListError, header};

/// Where two read a file equally well, the earlier wins: names have commas in them, but no tabs.
const SEPARATORS: [u8; 4] = *b"\t;|,";

pub(super) fn sheet(file: &[u8]) -> Result<Sheet, ListError> {
    // This reads UTF-8, or whichever Unicode encoding a byte order mark names.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(file);
    if text.trim_start().starts_with('<') {
        return Err(ListError::WebPage);
    } else if is_malformed || text.contains('\0') {
        return Err(ListError::NotUnicode);
    }
    let readings = SEPARATORS.into_iter().filter_map(|separator| {
        let rows = split(&text, separator);
        let splits_names =
            separator == b',' && header::find(&rows).is_none() && has_commas_in_names(&text);
        (!splits_names).then_some(rows)
    });
    let rows = readings.rev().max_by_key(|rows| fit(rows));
    Ok(Sheet {
        rows: rows.unwrap_or_default(),
        ..Sheet::default()
    })
}

/// How well a separator suits the file: by the headings that it brings out, and failing those, by the
/// rows that it splits.
fn fit(rows: &[ListRow]) -> (usize, usize) {
    match header::find(rows) {
        Some(header) => (header.known_headings(), 0),
        None => (0, rows.iter().filter(|row| row.cells.len() > 1).count()),
    }
}

/// Whether the commas are those of "Lee, Ann": a program puts no space after a separator.
fn has_commas_in_names(text: &str) -> bool {
    let is_one_name = |(family, given): (&str, &str)| {
        let is_two_people = family.trim().contains(' ') && given.trim().contains(' ');
        given.starts_with(' ')
            && !given.contains(|c: char| c.is_numeric() || c == '@' || c == ',')
            && given.trim().chars().count() > 1
            && !is_two_people
    };
    let lines = text
        .split(['\r', '\n'])
        .filter_map(|line| line.split_once(','));
    let (names, others): (Vec<_>, Vec<_>) = lines.partition(|&line| is_one_name(line));
    names.len() > 2 * others.len()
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
