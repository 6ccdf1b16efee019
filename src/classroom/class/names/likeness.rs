//! How two names compare: spelled the same, alike to the eye, or alike to a hasty typist.

use caseless::Caseless;
use icu_properties::props::{EnumeratedProperty, GeneralCategory, GeneralCategoryGroup, Script};
use itertools::Itertools;
use smallvec::{SmallVec, smallvec};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::invisible::is_invisible;

/// Equal for names that differ only in case, Unicode form, joiners or the width of their spaces.
pub(super) fn spelling(name: &str) -> String {
    let name = decomposed(name);
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    // The standard library can know of newer capitals than the tables for folding do.
    let lowered = name.chars().flat_map(char::to_lowercase);
    lowered.default_case_fold().nfkd().collect()
}

/// `name` in NFKD, with single spaces and nothing invisible.
fn decomposed(name: &str) -> String {
    let visible = name
        .chars()
        .filter(|&c| c.is_whitespace() || !is_invisible(c));
    visible
        .nfkd()
        .collect::<String>()
        .split_whitespace()
        .join(" ")
}

/// What a name looks like, whatever its case.
///
/// It holds up to two readings, since letters of different scripts can match in one case only:
/// Cyrillic `В` looks like `B`, but `в` does not look like `b`.
pub(super) struct Appearance {
    readings: SmallVec<[Vec<Glyph>; 2]>,
}

impl Appearance {
    pub(super) fn of(name: &str) -> Self {
        let name = decomposed(name);
        let mut written = Vec::with_capacity(name.len());
        let mut lowered = Vec::with_capacity(name.len());
        for word in name.split_inclusive(is_separator) {
            let style = WordStyle::of(word);
            for c in word.chars() {
                let start = written.len();
                style.draw(c, &mut written);
                // An ASCII capital is never lowered, so that L is not taken for the bar that l is.
                if c.is_uppercase() && !c.is_ascii() {
                    c.to_lowercase().for_each(|c| style.draw(c, &mut lowered));
                } else {
                    lowered.extend_from_slice(&written[start..]);
                }
            }
        }
        let mut readings: SmallVec<_> = smallvec![written, lowered];
        readings.dedup();
        Self { readings }
    }

    /// Whether a reader could take one name for the other.
    pub(super) fn resembles(&self, other: &Self) -> bool {
        self.pairs(other).any(|(ours, theirs)| {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| a.resembles(*b))
        })
    }

    /// Whether the names have the same letters, leaving aside accents, spaces and punctuation.
    pub(super) fn has_letters_of(&self, other: &Self) -> bool {
        self.pairs(other).any(|(ours, theirs)| {
            letters(ours).next().is_some() && letters(ours).eq(letters(theirs))
        })
    }

    /// Coarse keys for an index. Names that pass either comparison share at least one.
    pub(super) fn outlines(&self) -> impl Iterator<Item = String> {
        let merge_bars = |c| if matches!(c, 'i' | '1') { 'l' } else { c };
        self.readings
            .iter()
            .map(move |reading| letters(reading).map(merge_bars).collect())
    }

    fn pairs<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a Vec<Glyph>, &'a Vec<Glyph>)> {
        self.readings.iter().cartesian_product(&other.readings)
    }
}

/// One shape on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Glyph {
    /// The lower-case character that stands for all that look like it.
    letter: char,
    stroke: Stroke,
}

/// Capital `I` and small `l` look the same, while `i` and `L` do not. So `Ian` resembles `lan`,
/// which is `Lan`, and yet `Ian` does not resemble `Lan`. No single key can express that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stroke {
    /// Anything but a plain upright bar.
    Distinct,
    /// A bar that a reader takes for what it is, such as the first letter of `Ian`.
    Bar,
    /// A bar that may stand for `i` or for `l`, such as the second letter of `LlLY` or `L1ly`.
    DoubtfulBar,
}

impl Glyph {
    fn distinct(letter: char) -> Self {
        Self {
            letter,
            stroke: Stroke::Distinct,
        }
    }

    fn bar(letter: char, is_doubtful: bool) -> Self {
        let stroke = if is_doubtful {
            Stroke::DoubtfulBar
        } else {
            Stroke::Bar
        };
        Self { letter, stroke }
    }

    fn resembles(self, other: Self) -> bool {
        use Stroke::*;
        match (self.stroke, other.stroke) {
            (Bar | DoubtfulBar, Bar | DoubtfulBar) => true,
            (DoubtfulBar, Distinct) => matches!(other.letter, 'i' | 'l'),
            (Distinct, DoubtfulBar) => matches!(self.letter, 'i' | 'l'),
            _ => self.letter == other.letter,
        }
    }
}

/// What a reader goes by to tell which letter a bar in a word is.
#[derive(Clone, Copy)]
struct WordStyle {
    /// The word is written in none of the usual ways: `lily`, `Lily` or `LILY`.
    has_odd_case: bool,
    has_letters: bool,
}

impl WordStyle {
    fn of(word: &str) -> Self {
        Self {
            has_odd_case: word.contains(char::is_lowercase)
                && word.chars().skip(1).any(char::is_uppercase),
            has_letters: word.contains(char::is_alphabetic),
        }
    }

    /// Adds to `glyphs` what `c` looks like in a word of this style.
    fn draw(self, c: char, glyphs: &mut Vec<Glyph>) {
        match c {
            'I' => glyphs.push(Glyph::bar('i', self.has_odd_case)),
            'l' => glyphs.push(Glyph::bar('l', self.has_odd_case)),
            '1' => glyphs.push(Glyph::bar('1', self.has_letters)),
            _ => {
                for shape in prototype(c) {
                    match shape {
                        'l' => glyphs.push(Glyph::bar('l', self.has_letters)),
                        _ => glyphs.extend(lower_case(shape).into_iter().map(Glyph::distinct)),
                    }
                }
            }
        }
    }
}

type Chars = SmallVec<[char; 4]>;

/// The characters that `c` can be confused with, according to UTS 39.
///
/// That standard also reads `m` as `rn`, which would keep `Arnie` out of a class with an `Amie`.
/// Here an ASCII letter is always itself.
fn prototype(c: char) -> Chars {
    if c.is_ascii_alphabetic() || c == ' ' {
        return smallvec![c];
    }
    let shapes: Chars = skeleton(c.encode_utf8(&mut [0; 4])).collect();
    if shapes[..] == ['r', 'n'] {
        smallvec!['m']
    } else {
        shapes
    }
}

/// Folding the case of a prototype can give a character that has a prototype of its own.
fn lower_case(shape: char) -> Chars {
    if shape.is_ascii() {
        return smallvec![shape.to_ascii_lowercase()];
    }
    let folded: Chars = std::iter::once(shape).default_case_fold().collect();
    if folded[..] == [shape] {
        return folded;
    }
    let shapes = folded.into_iter().flat_map(prototype);
    shapes.map(|c| c.to_ascii_lowercase()).collect()
}

fn letters(reading: &[Glyph]) -> impl Iterator<Item = char> {
    let all = reading.iter().map(|glyph| glyph.letter);
    all.filter(|&c| !is_separator(c) && !is_accent(c))
}

fn is_separator(c: char) -> bool {
    c == ' ' || GeneralCategoryGroup::Punctuation.contains(GeneralCategory::for_char(c))
}

/// Accents are the marks that scripts share. A script's own marks, such as the vowel signs of
/// Devanagari or Thai, are as much a part of a name as its letters.
fn is_accent(c: char) -> bool {
    !c.is_ascii() && Script::for_char(c) == Script::Inherited
}
