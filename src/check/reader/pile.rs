//! Finds the drawn pile among boxes, banners and separators that also use `|`.

use itertools::Itertools;

/// The last pile that a reply draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) struct Drawing {
    /// The bars in its last row. Tall sticks repeat that row.
    last_row: i64,
    /// The bars in all its rows, for a pile that wraps.
    all_rows: i64,
}

impl Drawing {
    pub(in crate::check) fn read(text: &str) -> Option<Self> {
        let mut last = None;
        let mut rows_above = 0;
        for line in text.lines() {
            let bars = bars_in(line);
            if let Some(last_row) = bars {
                let all_rows = rows_above + last_row;
                last = Some(Self { last_row, all_rows });
            }
            rows_above = bars.map_or(0, |bars| rows_above + bars);
        }
        last
    }

    /// The number of sticks, in the reading that is nearer to `expected`.
    pub(in crate::check) fn count(self, expected: i64) -> i64 {
        if (self.all_rows - expected).abs() < (self.last_row - expected).abs() {
            self.all_rows
        } else {
            self.last_row
        }
    }
}

/// Whether a line of `text` is `count` copies of any one symbol, as a picture of so many candies is.
pub(in crate::check) fn pictures(text: &str, count: i64) -> bool {
    text.lines().any(|line| {
        let symbols = line.chars().filter(|c| !c.is_whitespace()).counts();
        // A symbol may be several characters, as "(o)" and some emoji are.
        (1..=3).contains(&symbols.len()) && symbols.values().all(|&copies| copies as i64 == count)
    })
}

fn bars_in(line: &str) -> Option<i64> {
    /// Bars that are further apart than this are the sides of a box.
    const WIDEST_GAP: usize = 4;
    let (before, rest) = line.split_once('|')?;
    let (inside, after) = rest.rsplit_once('|').unwrap_or(("", rest));
    let is_gap = |gap: &str| gap.len() <= WIDEST_GAP && gap.chars().all(|c| " ,'[]".contains(c));
    if !inside.split('|').all(is_gap) {
        let is_boxed = before.trim().is_empty() && after.trim().is_empty();
        let is_whole = |gap: &str| gap.trim().is_empty() || !gap.contains(['_', '-', '=']);
        let has_run = inside.contains("||") || inside.contains("| |");
        let is_boxed_pile = is_boxed && has_run && inside.split('|').all(is_whole);
        return is_boxed_pile
            .then(|| bars_in(inside.trim_matches('|')))
            .flatten();
    }
    let bars = line.matches('|').count();
    let is_art = line.contains(['\\', '_']) && !line.contains(char::is_alphabetic);
    (!is_art && (bars > 1 || !is_separator(before, after))).then_some(bars as i64)
}

/// Whether a lone bar stands between two pieces of text, as in "Won 1 | Lost 2".
fn is_separator(before: &str, after: &str) -> bool {
    let has_text = |side: &str| side.contains(char::is_alphanumeric);
    let is_labelled = before
        .trim_end()
        .ends_with([':', '[', '(', '=', '>', ']', ')'])
        || after.trim_start().starts_with(['(', '[', '<']);
    has_text(before) && has_text(after) && !is_labelled
}
