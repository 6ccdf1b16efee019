//! Characters that draw nothing, and the places where one of them changes what is drawn.

use icu_properties::props::{
    BinaryProperty, CanonicalCombiningClass, DefaultIgnorableCodePoint, Emoji, EmojiModifier,
    EnumeratedProperty, ExtendedPictographic, GeneralCategory, GeneralCategoryGroup, Ideographic,
    IndicSyllabicCategory, JoiningType, Script, VariationSelector,
};

const NON_JOINER: char = '\u{200c}';
const JOINER: char = '\u{200d}';
const TEXT_STYLE: char = '\u{fe0e}';
const EMOJI_STYLE: char = '\u{fe0f}';
const KEYCAP: char = '\u{20e3}';
const BLACK_FLAG: char = '\u{1f3f4}';

/// Unicode counts these as symbols: the empty Braille cell, the mark of a lost object and the
/// null notehead.
const BLANK_SYMBOLS: [char; 3] = ['\u{2800}', '\u{fffc}', '\u{1d159}'];

/// No rule looks further back than this many characters, which is enough for a flag's tags.
const LOOK_BACK: usize = 8;

/// Whether `c` is a control, a format character, private, unassigned or blank.
pub(super) fn is_invisible(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_control();
    }
    GeneralCategoryGroup::Other.contains(GeneralCategory::for_char(c))
        || DefaultIgnorableCodePoint::for_char(c)
        || BLANK_SYMBOLS.contains(&c)
}

/// `text` with only those invisible characters that shape the visible ones beside them.
pub(super) fn without_strays(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied().filter(|&next| !is_invisible(next));
        if !is_invisible(c) || has_effect(&kept, c, next) {
            kept.push(c);
        }
    }
    kept
}

/// Whether the invisible `c` does something between `before` and the visible `next`.
///
/// The rules for joiners follow those of UAX 31, widened to what people type: Persian writers
/// put a non-joiner between the parts of a name whether or not the letters would have joined.
fn has_effect(before: &str, c: char, next: Option<char>) -> bool {
    let Some(last) = before.chars().next_back() else {
        return false;
    };
    match c {
        JOINER if next.is_some_and(ExtendedPictographic::for_char) => {
            looking_back(before, |c| c == EMOJI_STYLE || EmojiModifier::for_char(c))
                .is_some_and(ExtendedPictographic::for_char)
        }
        _ if is_tag(c) => looking_back(before, is_tag) == Some(BLACK_FLAG),
        _ if is_invisible(last) => false,
        JOINER | NON_JOINER => {
            is_virama(last)
                || (is_consonant(last) && next.is_some_and(is_virama))
                || looking_back(before, is_transparent).is_some_and(is_cursive)
        }
        // Digits count as emoji, but only as keycaps are they drawn differently.
        TEXT_STYLE | EMOJI_STYLE if last.is_ascii() => {
            Emoji::for_char(last) && next == Some(KEYCAP)
        }
        TEXT_STYLE | EMOJI_STYLE => Emoji::for_char(last),
        _ if is_mongolian(c) => is_mongolian(last),
        _ => VariationSelector::for_char(c) && Ideographic::for_char(last),
    }
}

/// The last character of `text` that is not to be skipped, if it is near the end.
fn looking_back(text: &str, skip: impl Fn(char) -> bool) -> Option<char> {
    text.chars().rev().take(LOOK_BACK).find(|&c| !skip(c))
}

/// Tags spell the region of a flag such as Scotland's.
fn is_tag(c: char) -> bool {
    ('\u{e0020}'..='\u{e007f}').contains(&c)
}

fn is_virama(c: char) -> bool {
    CanonicalCombiningClass::for_char(c) == CanonicalCombiningClass::Virama
}

fn is_consonant(c: char) -> bool {
    IndicSyllabicCategory::for_char(c) == IndicSyllabicCategory::Consonant
}

fn is_transparent(c: char) -> bool {
    JoiningType::for_char(c) == JoiningType::Transparent
}

fn is_cursive(c: char) -> bool {
    matches!(
        JoiningType::for_char(c),
        JoiningType::DualJoining | JoiningType::LeftJoining | JoiningType::RightJoining
    )
}

fn is_mongolian(c: char) -> bool {
    Script::for_char(c) == Script::Mongolian
}
