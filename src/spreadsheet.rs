//! Text that is written into a CSV file, and must stay text in a spreadsheet.

use itertools::Itertools;

/// Puts an apostrophe before whatever would start a formula. In much of Europe a spreadsheet
/// splits cells at semicolons, so each part after one is treated as a cell too.
pub(crate) fn without_formulas(text: &str) -> String {
    let defused = |cell: &str| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let runs = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{cell}", if runs { "'" } else { "" })
    };
    text.split(';').map(defused).join(";")
}
