//! Numbers as people type them, on any keyboard.

use icu_properties::props::{
    BinaryProperty, EnumeratedProperty, GeneralCategory, GeneralCategoryGroup, SentenceTerminal,
    TerminalPunctuation,
};

/// A whole number in the decimal digits of any script. It saturates, so any length keeps its sign.
pub(crate) fn number(text: &str) -> Option<i64> {
    let (sign, digits) = split_sign(text);
    let mut value: Option<i64> = None;
    for c in digits.chars() {
        let tens = value.unwrap_or(0).saturating_mul(10);
        value = Some(tens.saturating_add(digit(c)?.into()));
    }
    value.map(|value| sign * value)
}

/// Whether `text` is a number but for its fraction or its groups: `1.5`, `1,000` or `1 000`.
pub(super) fn is_punctuated(text: &str) -> bool {
    let (_, text) = split_sign(text);
    let is_inside = |c| is_digit(c) || is_punctuation(c);
    let mut words = text.split_whitespace();
    text.ends_with(is_digit)
        && !text.chars().all(is_digit)
        && words.next().is_some_and(|word| word.chars().all(is_inside))
        && words.all(is_three_digits)
}

/// Whether a list of numbers may well be one number in thousands.
///
/// Nobody writes a pile as `000` or `050`, and `1,500` can be read both ways. A list such as
/// `50,100` or `100,200,300` is taken as a list.
pub(super) fn has_thousands(list: &str) -> bool {
    let is_padded =
        |item: &str| is_three_digits(item) && item.chars().next().and_then(digit) == Some(0);
    let is_ambiguous = |word: &str| {
        word.split_once(is_comma).is_some_and(|(first, rest)| {
            matches!(number(first), Some(1..=9)) && is_three_digits(rest)
        })
    };
    items(list).skip(1).any(is_padded) || list.split_whitespace().any(is_ambiguous)
}

/// The parts of a list that has spaces or commas between them.
pub(super) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(is_separator).filter(|item| !item.is_empty())
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_comma(c)
}

/// Unicode has no property for commas alone. This is the punctuation that ends a clause but not a
/// sentence, so it takes in semicolons and colons too.
fn is_comma(c: char) -> bool {
    TerminalPunctuation::for_char(c) && !SentenceTerminal::for_char(c)
}

fn is_punctuation(c: char) -> bool {
    GeneralCategoryGroup::Punctuation.contains(GeneralCategory::for_char(c))
}

fn split_sign(text: &str) -> (i64, &str) {
    match text.strip_prefix(['-', '－', '−']) {
        Some(digits) => (-1, digits),
        None => (1, text.strip_prefix(['+', '＋']).unwrap_or(text)),
    }
}

fn is_three_digits(text: &str) -> bool {
    text.chars().count() == 3 && text.chars().all(is_digit)
}

fn is_digit(c: char) -> bool {
    GeneralCategory::for_char(c) == GeneralCategory::DecimalNumber
}

#[inline]
fn digit(c: char) -> Option<u32> {
    if c.is_ascii() {
        c.to_digit(10)
    } else {
        other_digit(c)
    }
}

/// Unicode promises to encode each set of decimal digits in a row, from zero to nine. Some sets
/// follow each other directly, so a digit's value is its place in the row, modulo ten.
#[cold]
fn other_digit(c: char) -> Option<u32> {
    let row = ('\0'..=c).rev().take_while(|&c| is_digit(c));
    let place = row.count().checked_sub(1)?;
    Some((place % 10) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_whole_and_decimal() {
        for seven in ["7", "+7", "07", "７", "＋０７", "٧", "۷", "७", "๗", "𝟩"] {
            assert_eq!(number(seven), Some(7), "{seven}");
        }
        assert_eq!(number("١٠٩"), Some(109));
        for other in [
            "", "+", "-", "7.0", "1e1", "seven", "0x7", "1 0", "+-7", "²", "½", "Ⅶ",
        ] {
            assert_eq!(number(other), None, "{other}");
        }
    }

    #[test]
    fn every_set_of_digits_counts_from_zero_to_nine() {
        let values: Vec<u32> = ('\0'..'\u{20000}').filter_map(digit).collect();
        assert!(values.len() > 700);
        assert!(values.chunks(10).all(|set| set.iter().copied().eq(0..10)));
    }

    #[test]
    fn huge_numbers_keep_their_sign() {
        let digits = "9".repeat(255);
        assert_eq!(number(&digits), Some(i64::MAX));
        assert_eq!(number(&format!("-{digits}")), Some(-i64::MAX));
    }
}
