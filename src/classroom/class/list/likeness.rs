//! How far two names, or two student ids, are the same pupil's.

use icu_properties::props::{EnumeratedProperty, Script};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::classroom::class::Name;

/// Names with one key are the same name. Case, spaces, punctuation and a number in brackets are left out.
pub(super) fn name_key(name: &str) -> String {
    let name = Name::trusted(name);
    let letters = name.without_number().nfkc().filter(|&c| is_in_a_word(c));
    letters.collect::<String>().to_lowercase()
}

/// A spreadsheet drops an id's leading zeros.
pub(super) fn id_key(id: &str) -> String {
    id.trim_start_matches('0').to_lowercase()
}

fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c)
}

/// A name's words without their accents. Each Chinese or Korean character is a word.
pub(super) struct Words(Vec<String>);

impl Words {
    pub(super) fn of(name: &str) -> Self {
        let is_accent = |c: &char| Script::for_char(*c) == Script::Inherited;
        let name = Name::trusted(name).without_number().to_lowercase();
        let mut spaced = String::new();
        for c in name.nfkd().filter(|c| !is_accent(c)).nfc() {
            match Script::for_char(c) {
                Script::Han | Script::Hangul => spaced.extend([' ', c, ' ']),
                _ => spaced.push(c),
            }
        }
        let words = spaced
            .split(|c| !is_in_a_word(c))
            .filter(|word| !word.is_empty());
        Self(words.map(str::to_owned).collect())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// Whether one is a shorter form of the other, in any order: "M. Ali" of "Ali Mohammed".
    pub(super) fn fits(&self, other: &Self) -> bool {
        let (own, others) = self.differences(other);
        let is_initial = |letter: &str, word: &str| letter.len() == 1 && word.starts_with(letter);
        let has_initial =
            |a: &&str, among: &[&str]| among.iter().any(|b| is_initial(a, b) || is_initial(b, a));
        own.len() < self.0.len()
            && (own.iter().all(|word| has_initial(word, &others))
                || others.iter().all(|word| has_initial(word, &own)))
    }

    /// Whether one could have become the other by the change of one word, as at a marriage or a correction.
    pub(super) fn is_near(&self, other: &Self) -> bool {
        let (own, others) = self.differences(other);
        own.len() < self.0.len() && own.len().max(others.len()) <= 1
    }

    /// The words that only this has, and those that only the other has.
    fn differences<'a>(&'a self, other: &'a Self) -> (Vec<&'a str>, Vec<&'a str>) {
        let mut others = other.iter().collect_vec();
        let is_shared = |word: &&str| {
            others
                .iter()
                .position(|it| it == word)
                .map(|at| others.swap_remove(at))
                .is_some()
        };
        let (_, own): (Vec<_>, Vec<_>) = self.iter().partition(is_shared);
        (own, others)
    }
}
