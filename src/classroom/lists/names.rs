//! A pupil's names, id and class number, from the cells of their row.

use icu_properties::props::{EnumeratedProperty, Script};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::Columns;
use super::sheet::ListRow;
use crate::classroom::class::ListEntry;

/// After a comma these go on a name, and do not turn it round.
const SUFFIXES: [&str; 6] = ["jr", "jnr", "sr", "ii", "iii", "iv"];

pub(super) fn entry_in(row: &ListRow, columns: Columns) -> ListEntry {
    let (number, whole) = split_numbering(row.cell(columns.name));
    let name = match columns.name {
        Some(_) => whole_name(whole),
        None => joined(
            row.cell(columns.given),
            &[row.cell(columns.middle), row.cell(columns.family)],
        ),
    };
    let other_name = whole_name(row.cell(columns.other_name));
    let mut names = [name, other_name]
        .into_iter()
        .filter(|name| !name.is_empty());
    let id = plain_id(row.cell(columns.student_id));
    ListEntry {
        name: names.next().unwrap_or_default().into(),
        other_name: names.next().filter(|name| !is_error(name)).map(Into::into),
        student_id: (!id.is_empty() && !is_error(id)).then(|| id.into()),
        number: class_number(row.cell(columns.number)).or(number),
    }
}

/// A spreadsheet shows a formula that failed as `#N/A`, `#REF!` and the like.
pub(super) fn is_error(cell: &str) -> bool {
    cell.starts_with('#') && cell.contains(['/', '!', '?'])
}

/// Up to three digits, as in "7", "07" or "7.".
pub(super) fn class_number(cell: &str) -> Option<u16> {
    let digits: String = cell.nfkc().collect();
    let digits = without_decimals(&digits).trim_matches(['.', '(', ')', '、']);
    digits.parse().ok().filter(|_| digits.len() <= 3)
}

/// Whether this is a Chinese, Japanese or Korean name, or a part of one. A name that is all katakana is
/// a foreign one.
pub(super) fn is_east_asian(text: &str) -> bool {
    let scripts = || text.chars().map(Script::for_char);
    let is_native = |script| matches!(script, Script::Han | Script::Hangul | Script::Hiragana);
    scripts().any(is_native)
        && scripts()
            .all(|script| is_native(script) || matches!(script, Script::Katakana | Script::Common))
}

/// Whether this has less than a given and a family name.
pub(super) fn is_one_word(name: &str) -> bool {
    !name.contains([' ', ',']) && (!is_east_asian(name) || name.chars().count() < 2)
}

/// "1. Ann Lee" is number 1, Ann Lee.
fn split_numbering(cell: &str) -> (Option<u16>, &str) {
    let name = cell.trim_start_matches(|c: char| c.is_numeric() || ".()、 ".contains(c));
    let numbering = &cell[..cell.len() - name.len()];
    let is_set_apart = !numbering.ends_with(char::is_numeric) || is_east_asian(name);
    match class_number(numbering.trim()) {
        Some(number) if is_set_apart && !name.is_empty() => (Some(number), name),
        _ => (None, cell.trim_start_matches(['•', '-', '*', ' '])),
    }
}

fn whole_name(cell: &str) -> String {
    match cell.split([',', '，']).map(str::trim).collect_vec()[..] {
        [family, given] if !is_suffix(given) => joined(given, &[family]),
        [family, suffix, given] if is_suffix(suffix) => joined(given, &[family, suffix]),
        [family, given, suffix] if is_suffix(suffix) => joined(given, &[family, suffix]),
        _ => joined(cell, &[]),
    }
}

/// The given name comes first, except in Chinese, Japanese and Korean, which also have no spaces.
fn joined(given: &str, family: &[&str]) -> String {
    let family_first = format!("{}{given}", family.concat()).replace(' ', "");
    if is_east_asian(&family_first) && !family_first.contains(char::is_numeric) {
        family_first
    } else {
        [given]
            .iter()
            .chain(family)
            .filter(|part| !part.is_empty())
            .join(" ")
    }
}

fn is_suffix(part: &str) -> bool {
    SUFFIXES.contains(&part.trim_end_matches('.').to_lowercase().as_str())
}

/// Systems write `="0071"` or `'0071` to keep a spreadsheet from dropping the zeros.
fn plain_id(cell: &str) -> &str {
    let in_formula = cell
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'));
    in_formula
        .or(cell.strip_prefix('\''))
        .unwrap_or(without_decimals(cell))
}

/// Some programs write every number with a decimal point.
fn without_decimals(cell: &str) -> &str {
    let whole = cell.strip_suffix(".0").or(cell.strip_suffix(".00"));
    whole
        .filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()))
        .unwrap_or(cell)
}
