//! Names: which are allowed, and which count as the same.

mod index;
mod invisible;
mod likeness;
#[cfg(any(test, fuzzing))]
pub(super) mod properties;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

pub(super) use index::NameIndex;
use invisible::{is_invisible, without_strays};
use likeness::Appearance;

use crate::classroom::protocol::{ClassRefusal, NameFault};
use crate::protocol::LONGEST_LINE;

/// The most characters in a name, as a reader counts them: a letter with its accents is one.
const MOST_CHARACTERS: usize = 48;

/// Whoever gives a name, it has to fit on a line after `join` or `match`.
const MOST_BYTES: usize = LONGEST_LINE - "match ".len();

/// This many marks on one letter make a Tibetan stack, but cannot scribble over other lines.
const MOST_MARKS: usize = 5;

/// Names that would make a line of the dialogue say something else, without their spaces.
const RESERVED: [&str; 4] = ["computer", "thecomputer", "you", "teacher"];

/// A name as it is shown: composed, and with single spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Name(Arc<str>);

impl Name {
    /// Checks the rules that a name must meet by itself. [`NameIndex`] says whether it is free.
    pub(crate) fn parse(typed: &str) -> Result<Self, ClassRefusal> {
        let text: String = typed.split_whitespace().join(" ").nfc().collect();
        let fault = if !(1..=MOST_CHARACTERS).contains(&text.graphemes(true).count()) {
            NameFault::Length {
                most: MOST_CHARACTERS,
            }
        } else if text.len() > MOST_BYTES {
            NameFault::TooManyBytes { most: MOST_BYTES }
        } else if without_strays(&text) != text {
            NameFault::Invisible
        } else if has_loose_marks(&text) {
            NameFault::LooseMarks
        } else if is_reserved(&text) {
            NameFault::Reserved
        } else {
            return Ok(Self(text.into()));
        };
        Err(ClassRefusal::BadName(fault))
    }

    /// A name from a class list with `suffix` after it, shortened if both do not fit.
    pub(super) fn fitted(text: &str, suffix: &str) -> Result<Self, ClassRefusal> {
        let is_too_long = |name: &Result<Self, ClassRefusal>| {
            matches!(
                name,
                Err(ClassRefusal::BadName(
                    NameFault::Length { .. } | NameFault::TooManyBytes { .. }
                ))
            )
        };
        let whole = Self::parse(&format!("{text}{suffix}"));
        let cuts: Vec<_> = text
            .grapheme_indices(true)
            .skip(1)
            .take(MOST_CHARACTERS)
            .collect();
        let shortened = cuts
            .iter()
            .rev()
            .map(|&(end, _)| Self::parse(&format!("{}…{suffix}", &text[..end])));
        [whole.clone()]
            .into_iter()
            .chain(shortened)
            .find(|name| !is_too_long(name))
            .unwrap_or(whole)
    }

    /// The name without the number in brackets that tells it from a namesake, if it has one.
    pub(super) fn without_number(&self) -> &str {
        let (stem, number) = self
            .0
            .strip_suffix(')')
            .and_then(|text| text.rsplit_once(" ("))
            .unwrap_or_default();
        if number.parse::<u32>().is_ok() {
            stem
        } else {
            &self.0
        }
    }

    /// A coarse key that is the same for names which may pass for each other.
    pub(super) fn outline(&self) -> String {
        Appearance::of(&self.0)
            .outlines()
            .last()
            .unwrap_or_default()
    }

    /// A name that was allowed once. It stays so, whatever later rules or a later Unicode say.
    pub(crate) fn trusted(text: &str) -> Self {
        Self(text.into())
    }

    pub(crate) fn text(&self) -> &Arc<str> {
        &self.0
    }
}

/// A teacher's title or message as one line that is safe on a terminal. Invisible characters, which
/// come with pasting, are dropped unless they shape a word or an emoji. It is `None` if more than
/// `limit` code points remain.
pub(crate) fn plain_text(text: &str, limit: usize) -> Option<String> {
    let words = text.split_whitespace().map(without_strays);
    let text = words.filter(|word| !word.is_empty()).join(" ");
    (text.chars().count() <= limit).then_some(text)
}

/// Whether a word begins with a mark, or a letter carries too many.
fn has_loose_marks(text: &str) -> bool {
    let visible = text.replace(is_invisible, "");
    let mut runs = visible.split(|c| !is_combining_mark(c));
    runs.any(|marks| marks.chars().count() > MOST_MARKS)
        || visible
            .split(' ')
            .any(|word| word.starts_with(is_combining_mark))
}

/// Nobody is really called `Cornputer` or `Y ou`, so this is stricter than the rule between names.
fn is_reserved(text: &str) -> bool {
    let appearance = Appearance::of(&text.replace(' ', "").replace("rn", "m"));
    RESERVED
        .iter()
        .any(|reserved| appearance.resembles(&Appearance::of(reserved)))
}
